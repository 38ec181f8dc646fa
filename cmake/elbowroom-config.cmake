# The libraries are static, so a program that links them also links what they use.
include(CMakeFindDependencyMacro)
find_dependency(hwy)
find_dependency(TBB)
find_dependency(fmt)
find_dependency(simdjson)
find_dependency(Freetype)
find_dependency(Iconv)
include(${CMAKE_CURRENT_LIST_DIR}/elbowroom-targets.cmake)
