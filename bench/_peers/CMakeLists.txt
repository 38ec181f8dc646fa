# The peers that topics share. Each is a target peer_<name> with a header beside this file, and is built only for a
# topic that links it.
find_path(GEOS_INCLUDE_DIR geos_c.h)
find_library(GEOS_LIBRARY geos_c)
if(GEOS_INCLUDE_DIR AND GEOS_LIBRARY)
  add_library(peer_geos INTERFACE)
  target_include_directories(peer_geos SYSTEM INTERFACE ${GEOS_INCLUDE_DIR})
  target_link_libraries(peer_geos INTERFACE ${GEOS_LIBRARY})
endif()

add_library(peer_atlas INTERFACE)
target_link_libraries(peer_atlas INTERFACE simdjson::simdjson)

# ./run bench puts the crates of Cargo.toml here.
set(crates ${PROJECT_BINARY_DIR}/peers/crates)
if(NOT EXISTS ${crates})
  return()
endif()

add_library(peer_tg STATIC EXCLUDE_FROM_ALL ${crates}/tg-geom-sys/tg/tg.c)
target_include_directories(peer_tg SYSTEM PUBLIC ${crates}/tg-geom-sys/tg)

set(clipper2 ${crates}/clipper2c-sys/clipper2c/vendor/Clipper2/CPP/Clipper2Lib)
add_library(peer_clipper2 STATIC EXCLUDE_FROM_ALL ${clipper2}/src/clipper.engine.cpp ${clipper2}/src/clipper.offset.cpp)
target_compile_features(peer_clipper2 PUBLIC cxx_std_17)
target_include_directories(peer_clipper2 SYSTEM PUBLIC ${clipper2}/include)

set(rust_build ${PROJECT_BINARY_DIR}/peers/rust)
add_custom_target(ioverlay_library
                  COMMAND cargo build --quiet --release --target-dir ${rust_build}
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                  BYPRODUCTS ${rust_build}/release/libioverlay.a)
add_library(peer_ioverlay INTERFACE)
add_dependencies(peer_ioverlay ioverlay_library)
target_link_libraries(peer_ioverlay INTERFACE ${rust_build}/release/libioverlay.a ${CMAKE_DL_LIBS})
