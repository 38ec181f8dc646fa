cmake_minimum_required(VERSION 3.25)
project(elbowroom VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Exact, fast 2D geometry: what is inside, what collides, where does it fit")

option(ELBOWROOM_TESTS "Build the tests" OFF)
option(ELBOWROOM_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(ELBOWROOM_FUZZ "Build the fuzz targets, which need clang" OFF)
option(ELBOWROOM_PYTHON "Build the Python package, which needs nanobind" OFF)
option(ELBOWROOM_WERROR "Treat warnings as errors" OFF)
set(ELBOWROOM_SANITIZE "" CACHE STRING "Sanitizers for the libraries and the command, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/targets.cmake)
include(cmake/review_page.cmake)
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_subdirectory(web)
  return()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

# A folder includes only from those named before it.
elbowroom_library(geometry core index polygon overlay mesh collide place)
target_link_libraries(elbowroom_geometry PRIVATE hwy::hwy TBB::tbb fmt::fmt)
# g++ would pack a point's two registers into one by way of the stack, which stalls for longer than `unit` takes.
set_source_files_properties(
  src/core/primitives.cpp src/polygon/measures.cpp src/collide/closest.cpp src/collide/collider.cpp
  src/collide/queries.cpp src/collide/sweep.cpp src/collide/world/edits.cpp src/collide/world/queries.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# Packing neighbouring indices into vector registers only lengthens the chain of loads that this file waits for.
set_source_files_properties(src/mesh/inserter.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize>)

elbowroom_library(drawing formats text dxf drawing)
target_link_libraries(elbowroom_drawing
  PUBLIC elbowroom::geometry
  PRIVATE hwy::hwy fmt::fmt simdjson::simdjson Freetype::Freetype Iconv::Iconv elbowroom_csv
          $<BUILD_INTERFACE:FastFloat::fast_float>)
elbowroom_embed_review_page(elbowroom_drawing)

if(NOT PROJECT_IS_TOP_LEVEL)
  # A project that fetches this one builds only the library that it links, and installs nothing of it.
  set_target_properties(elbowroom_geometry elbowroom_drawing PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

elbowroom_dependency(CLI11 CLIUtils/CLI11 v2.4.2)
add_subdirectory(cli)

include(cmake/install.cmake)
include(cmake/package.cmake)

if(ELBOWROOM_PYTHON)
  add_subdirectory(python)
endif()
if(ELBOWROOM_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(ELBOWROOM_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(ELBOWROOM_FUZZ)
  add_subdirectory(fuzz)
endif()
