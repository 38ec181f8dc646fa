# All but what belongs to the process is a library, so that other front ends can offer the same command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|cpu_targets|huge_pages)\\.cpp$")
add_library(elbowroom_cli STATIC ${sources})
elbowroom_configure(elbowroom_cli)
elbowroom_sanitize(elbowroom_cli)
target_include_directories(elbowroom_cli PUBLIC .)
target_link_libraries(elbowroom_cli PRIVATE elbowroom::drawing CLI11::CLI11 fmt::fmt)
# CLI11 is slow to compile, and reading a few arguments needs no speed.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_DEFINITIONS ELBOWROOM_VERSION="${PROJECT_VERSION}"
                                                  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)

add_executable(elbowroom main.cpp cpu_targets.cpp huge_pages.cpp)
elbowroom_configure(elbowroom)
target_link_libraries(elbowroom PRIVATE elbowroom_cli hwy::hwy)
set_target_properties(elbowroom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS elbowroom)
