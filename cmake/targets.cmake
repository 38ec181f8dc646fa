# The compiler settings of every target of ours.
function(elbowroom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT MSVC)
    # A fused multiply-add rounds differently, so with it results would depend on the CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
                           $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT EMSCRIPTEN)
    # Clang blames its caller for what std::stable_sort of libstdc++ 12 uses inside.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^1[12][.]")
    # With this analysis, g++ 12.2 has dropped stores to a temporary that was passed by reference.
    target_compile_options(${target} PRIVATE -fno-ipa-modref)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # g++ would clear a struct such as Region with `rep stos`, which is slower to start than a call of memset.
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${ELBOWROOM_WERROR})
endfunction()

# The tests' own oracles stay as they are: instrumented, they would take far longer than the code under test.
function(elbowroom_sanitize target)
  if(ELBOWROOM_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${ELBOWROOM_SANITIZE} -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=${ELBOWROOM_SANITIZE})
  endif()
endfunction()

# elbowroom::<name>, from the sources in the given folders of src/.
function(elbowroom_library name)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(elbowroom_${name} STATIC ${sources})
  add_library(elbowroom::${name} ALIAS elbowroom_${name})
  set_target_properties(elbowroom_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(elbowroom_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  elbowroom_configure(elbowroom_${name})
  elbowroom_sanitize(elbowroom_${name})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT MSVC)
    # A project that fetches this one, and has chosen no build type, still wants it fast.
    target_compile_options(elbowroom_${name} PRIVATE -O3 -DNDEBUG)
  endif()
endfunction()
