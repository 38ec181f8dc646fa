# Each folder is a topic, with a target bench_<topic>. Only the chosen topics look for their peers.
file(GLOB all_topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */needs.txt)
list(TRANSFORM all_topics REPLACE "/.*" "")
set(ELBOWROOM_BENCH_TOPICS "" CACHE STRING "The benchmark topics to build, if not all")
if(NOT ELBOWROOM_BENCH_TOPICS)
  set(ELBOWROOM_BENCH_TOPICS ${all_topics})
endif()

# The program of the topic in the current folder, linked to the given peers.
function(elbowroom_benchmark)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME topic)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(bench_${topic} ${sources})
  elbowroom_configure(bench_${topic})
  target_include_directories(bench_${topic} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_link_libraries(bench_${topic} PRIVATE elbowroom::drawing fmt::fmt ${ARGN})
  set_target_properties(bench_${topic} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_subdirectory(_peers)

foreach(topic IN LISTS ELBOWROOM_BENCH_TOPICS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${topic}/CMakeLists.txt)
    add_subdirectory(${topic})
  else()
    add_custom_target(bench_${topic} DEPENDS elbowroom)
  endif()
endforeach()
