# An installed copy of each library wins. One that is missing is fetched at a pinned tag.
include(FetchContent)

function(elbowroom_dependency package repository tag)
  FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW ON SYSTEM FIND_PACKAGE_ARGS GLOBAL)
  # Switches for a fetched copy, as NAME=VALUE.
  foreach(setting IN LISTS ARGN)
    string(REPLACE "=" ";" setting ${setting})
    set(${setting} CACHE BOOL "")
  endforeach()
  FetchContent_MakeAvailable(${package})
endfunction()

elbowroom_dependency(hwy google/highway 1.2.0 HWY_ENABLE_TESTS=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_CONTRIB=OFF)
elbowroom_dependency(TBB uxlfoundation/oneTBB v2021.13.0 TBB_TEST=OFF TBB_STRICT=OFF)
elbowroom_dependency(fmt fmtlib/fmt 10.2.1 FMT_INSTALL=ON)
elbowroom_dependency(FastFloat fastfloat/fast_float v6.1.6)
elbowroom_dependency(simdjson simdjson/simdjson v3.10.1)
elbowroom_dependency(Freetype freetype/freetype VER-2-13-3)
find_package(Iconv REQUIRED)

# libcsv is one C file, and has no CMake package.
find_library(CSV_LIBRARY csv)
find_path(CSV_INCLUDE_DIR csv.h)
add_library(elbowroom_csv INTERFACE)
if(CSV_LIBRARY AND CSV_INCLUDE_DIR)
  target_include_directories(elbowroom_csv SYSTEM INTERFACE $<BUILD_INTERFACE:${CSV_INCLUDE_DIR}>)
  target_link_libraries(elbowroom_csv INTERFACE ${CSV_LIBRARY})
else()
  FetchContent_Declare(libcsv GIT_REPOSITORY https://github.com/rgamble/libcsv.git
                       GIT_TAG 44f79cf45e17175c2549689e2a9d2784de568456 SOURCE_SUBDIR no-cmake)
  FetchContent_MakeAvailable(libcsv)
  target_include_directories(elbowroom_csv SYSTEM INTERFACE $<BUILD_INTERFACE:${libcsv_SOURCE_DIR}>)
  target_sources(elbowroom_csv INTERFACE $<BUILD_INTERFACE:${libcsv_SOURCE_DIR}/libcsv.c>)
endif()

# These two name their targets differently when they are built in place.
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
if(NOT TARGET Freetype::Freetype)
  add_library(Freetype::Freetype ALIAS freetype)
endif()
