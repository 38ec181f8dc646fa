foreach(name car borders)
  add_executable(example_${name} ${name}.cpp)
  elbowroom_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE elbowroom::geometry)
  add_test(NAME Example.${name} COMMAND example_${name})
endforeach()

# The C++ of the manual and the site, as one program that tests/docs runs.
find_package(Python3 REQUIRED)
file(GLOB texts CONFIGURE_DEPENDS ../README.md ../docs/*.md ../web/site/snippets/*.cpp)
set(joiner ${PROJECT_SOURCE_DIR}/tests/docs/manual.py)
add_custom_command(OUTPUT manual_examples.cpp COMMAND Python3::Interpreter ${joiner} manual_examples.cpp
                   DEPENDS ${joiner} ${texts})
add_executable(manual_examples ${CMAKE_CURRENT_BINARY_DIR}/manual_examples.cpp)
elbowroom_configure(manual_examples)
target_compile_options(manual_examples PRIVATE -O0)
target_link_libraries(manual_examples PRIVATE elbowroom::drawing)
