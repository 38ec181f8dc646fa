# CGAL is slow to compile and slower to lint, so it has a target of its own that clang-tidy is not told of.
add_library(peer_cgal_delaunay STATIC EXCLUDE_FROM_ALL cgal/peer.cpp)
target_compile_features(peer_cgal_delaunay PRIVATE cxx_std_20)
target_compile_options(peer_cgal_delaunay PRIVATE -frounding-math)
target_include_directories(peer_cgal_delaunay PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(peer_cgal_delaunay PRIVATE mpfr gmp)
set_target_properties(peer_cgal_delaunay PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

elbowroom_benchmark(peer_atlas peer_cgal_delaunay)
