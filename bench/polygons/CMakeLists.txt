# CGAL's own package would change the compiler's flags, and its hull needs only headers.
find_package(Boost REQUIRED)
elbowroom_benchmark(peer_atlas peer_geos Boost::headers)
target_compile_definitions(bench_polygons PRIVATE CGAL_DISABLE_GMP=1)
set_source_files_properties(cgal.cpp PROPERTIES COMPILE_OPTIONS -frounding-math)
