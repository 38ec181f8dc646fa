# The WebAssembly modules of the npm package. They have no JavaScript from Emscripten: the package loads them itself.
set(ELBOWROOM_WEB_HEADERS "" CACHE PATH "A folder with the headers of Highway 1.4, fmt and fast_float, and no system's")
set(package_dir ${CMAKE_CURRENT_SOURCE_DIR}/package/dist)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp binding/*.cpp)
# binding/platform.cpp stands in for what is needed of these.
list(FILTER sources EXCLUDE REGEX
     "/(parallel|utf8|json|csv[a-z_]*|point_table|font_files|[a-z]*_fonts|feature_files|read_labels)[.]cpp$")

# The engine may be 600 KiB gzipped, which leaves room to favour speed only where the time goes.
set(fast_overlay "graph|noder|offset|pairs|plain_pair|rings|shortcut|simplify|winding")
set(fast_mesh "conflict|delaunay|inserter|mesh|small_ring|sweep|triangulate")
set(fast_polygon "convex_hull|extent|moments|pole|region|locate/crossings")
set(fast_collide "queries|small_polygons")
string(JOIN "|" fast "src/core/.*" "src/index/.*" "src/overlay/(${fast_overlay})" "src/mesh/(${fast_mesh})"
       "src/polygon/(${fast_polygon})" "src/collide/(${fast_collide})" "formats/(numbers|text_writer)" "dxf/tags"
       "src/place/(collision_space|footprint|rim|labels/(outline|slider))" "binding/(collision|values)")
string(JOIN "|" middling "mesh/(constrained_mesh|triangulation|voronoi_cells|voronoi_tiling)" "polygon/locate/.*"
       "overlay/(plain_crossings|simple_ring|weave)" "collide/world/(edits|queries)" "binding/world"
       "place/(shape|labels/scout)" "drawing/report")

# Of the copies of an inline function the linker keeps the first, so the fastest sources come first.
set(ordered_sources)
macro(optimise level pattern)
  set(chosen ${sources})
  list(FILTER chosen INCLUDE REGEX "/(${pattern})[.]cpp$")
  list(REMOVE_ITEM sources ${chosen})
  list(APPEND ordered_sources ${chosen})
  set_source_files_properties(${chosen} PROPERTIES COMPILE_OPTIONS "${level}")
endmacro()
# Loops that the compiler vectorises or partly unrolls by itself add much to the size, and little to the speed.
optimise("-O2;-fno-vectorize;-mllvm=-unroll-runtime=false;-mllvm=-unroll-allow-partial=false" "${fast}")
optimise(-Os "${middling}")
optimise(-Oz ".*")

find_package(Python3 REQUIRED)
set(make_code_pages ${PROJECT_SOURCE_DIR}/tools/make_code_pages.py)
add_custom_command(OUTPUT code_pages.inc COMMAND Python3::Interpreter ${make_code_pages} code_pages.inc
                   DEPENDS ${make_code_pages})
set_source_files_properties(binding/iconv.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

add_executable(engine ${ordered_sources} code_pages.inc)
elbowroom_configure(engine)
elbowroom_embed_review_page(engine)
target_include_directories(engine PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(engine SYSTEM PRIVATE ${ELBOWROOM_WEB_HEADERS})
target_compile_definitions(engine PRIVATE HWY_COMPILE_ONLY_STATIC FMT_HEADER_ONLY FMT_OPTIMIZE_SIZE=2
                           FMT_BUILTIN_TYPES=0 FMT_USE_FULL_CACHE_DRAGONBOX=0)
target_compile_options(engine PRIVATE -O2 -msimd128 -fno-sized-deallocation -fwasm-exceptions -fno-rtti
                       -fno-threadsafe-statics -fno-c++-static-destructors
                       "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/binding/small_sort.hpp")
target_link_options(engine PRIVATE -Oz -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB -Wno-version-check)
# binding/platform.cpp answers for std::filesystem::status, which would bring in printf and all the system's messages.
target_link_options(engine PRIVATE LINKER:--wrap=_ZNSt3__210filesystem8__statusERKNS0_4pathEPNS_10error_codeE)
# Functions that are alike compress well while they are not inlined, and stand together.
target_link_options(engine PRIVATE
                    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=15,--generate-global-effects,-Oz,-Oz)
foreach(root LLVM_ROOT BINARYEN_ROOT)
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config ${root} OUTPUT_VARIABLE ${root}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
add_custom_command(TARGET engine POST_BUILD
                   COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/order_functions.js
                           $<TARGET_FILE:engine> ${BINARYEN_ROOT}/bin/wasm-opt)
set_target_properties(engine PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package_dir})

add_subdirectory(roads)
