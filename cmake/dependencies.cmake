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
elbowroom_dependency(CLI11 CLIUtils/CLI11 v2.4.2)
find_package(Iconv REQUIRED)

# These two name their targets differently when they are built in place.
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
if(NOT TARGET Freetype::Freetype)
  add_library(Freetype::Freetype ALIAS freetype)
endif()
