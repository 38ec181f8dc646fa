find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(elbowroom_python NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK ${sources})
elbowroom_configure(elbowroom_python)
target_link_libraries(elbowroom_python PRIVATE elbowroom::drawing elbowroom_cli fmt::fmt ${CMAKE_DL_LIBS})
target_compile_definitions(elbowroom_python PRIVATE ELBOWROOM_VERSION="${PROJECT_VERSION}")
if(LINUX)
  target_link_options(elbowroom_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS elbowroom_python LIBRARY DESTINATION elbowroom COMPONENT python EXCLUDE_FROM_ALL)

# With this folder of the build on its path, Python can import the package.
set(package ${CMAKE_CURRENT_BINARY_DIR}/elbowroom)
set_target_properties(elbowroom_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/elbowroom elbowroom/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/elbowroom/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()
