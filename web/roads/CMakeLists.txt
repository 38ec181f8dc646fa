# roads.wasm: a few of the library's sources, built for size. With its JavaScript it must stay within 13 KiB gzipped,
# which tests/roads_module.test.js checks. The headers in stand_ins/ hide those of the same names.
set(library_sources
    core/angles core/circle_side core/convex core/crossing core/exact core/predicates core/primitives core/turn
    index/hilbert polygon/circumcentre mesh/conflict mesh/inserter mesh/mesh mesh/relaxation mesh/roads mesh/tiling
    mesh/triangulate mesh/voronoi_cells mesh/voronoi_tiling)
list(TRANSFORM library_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")

# The compiler and the linker both generate code. Points and spans are passed in registers, and the optimisations that
# lengthen code, or make it less alike from place to place, are off.
set(code_options -target-abi=experimental-mv -inline-threshold=0 -enable-pre=false -enable-load-pre=false
    -disable-licm-promotion -disable-machine-cse -vectorize-slp=false -vectorize-loops=false)
list(TRANSFORM code_options PREPEND "-mllvm=" OUTPUT_VARIABLE link_options)
list(POP_FRONT code_options)
list(TRANSFORM code_options PREPEND "SHELL:-mllvm " OUTPUT_VARIABLE compile_options)

add_library(roads_code OBJECT entries.cpp runtime.cpp maths.cpp ${library_sources})
target_include_directories(roads_code PRIVATE stand_ins ${PROJECT_SOURCE_DIR}/include)
target_include_directories(roads_code SYSTEM PRIVATE ${ELBOWROOM_WEB_HEADERS})
elbowroom_configure(roads_code)
target_compile_definitions(roads_code PRIVATE ELBOWROOM_COMPACT NDEBUG)
target_compile_options(roads_code PRIVATE -Oz -flto -fno-rtti -fno-strict-aliasing -fno-delete-null-pointer-checks
                       -fno-slp-vectorize -fno-vectorize -msimd128 -mbulk-memory -mmultivalue
                       "SHELL:-Xclang -target-abi -Xclang experimental-mv" ${compile_options})
set_target_properties(roads_code PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)

# Emscripten's own link step would bring in its libraries and its start-up code.
add_custom_command(
  OUTPUT ${package_dir}/roads.wasm
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package_dir}
  COMMAND ${LLVM_ROOT}/wasm-ld $<TARGET_OBJECTS:roads_code> -o linked.wasm --no-entry --stack-first -z stack-size=524288
          -mllvm=-disable-lsr ${link_options}
  COMMAND ${BINARYEN_ROOT}/bin/wasm-opt linked.wasm -o ${package_dir}/roads.wasm --low-memory-unused --zero-filled-memory
          --traps-never-happen --converge -Oz --gufa -Oz --flatten --rereloop -Oz -Oz --coalesce-locals-learning
          --merge-locals --generate-global-effects -Oz --dealign --strip-debug --strip-producers --strip-target-features
  DEPENDS roads_code $<TARGET_OBJECTS:roads_code>
  VERBATIM)
add_custom_target(roads ALL DEPENDS ${package_dir}/roads.wasm)
