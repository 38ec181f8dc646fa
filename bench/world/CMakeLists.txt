find_package(Boost REQUIRED)
find_package(box2d REQUIRED)
elbowroom_benchmark(Boost::headers box2d::box2d)
target_compile_definitions(bench_world PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
