# Two empty programs: one loads only the C++ runtime, and one also the libraries that the command loads.
add_executable(empty_program empty.cpp)
add_executable(empty_program_with_libraries empty.cpp)
target_link_libraries(empty_program_with_libraries
                      PRIVATE TBB::tbb fmt::fmt simdjson::simdjson Freetype::Freetype elbowroom_csv)
set_target_properties(empty_program empty_program_with_libraries
                      PROPERTIES LINK_OPTIONS LINKER:--no-as-needed RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_target(bench_command DEPENDS elbowroom empty_program empty_program_with_libraries)
