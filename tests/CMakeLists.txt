find_package(GTest REQUIRED)
find_package(Boost REQUIRED)
find_package(pugixml REQUIRED)
include(GoogleTest)

# One program a folder, named after the folder of src/ that it tests.
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM all_sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  set(sources ${all_sources})
  list(FILTER sources INCLUDE REGEX "^${folder}/")
  add_executable(test_${folder} ${sources})
  elbowroom_configure(test_${folder})
  target_include_directories(test_${folder} PRIVATE .)
  # The tests take longer to compile than to run.
  target_compile_options(test_${folder} PRIVATE -O1)
  target_link_libraries(test_${folder} PRIVATE elbowroom::drawing GTest::gtest_main GTest::gmock Boost::headers
                                               hwy::hwy fmt::fmt)
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST)
endforeach()
target_link_libraries(test_suites PRIVATE pugixml::pugixml)

add_test(NAME Install.ThePackageServesAnOutsideProject
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/install
                 -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake)
