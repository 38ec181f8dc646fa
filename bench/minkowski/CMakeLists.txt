# CGAL's own package would change the compiler's flags. Its exact numbers need GMP and MPFR.
find_package(Boost REQUIRED)
elbowroom_benchmark(peer_atlas peer_clipper2 Boost::headers mpfr gmp)
set_source_files_properties(cgal.cpp PROPERTIES COMPILE_OPTIONS -frounding-math)
