find_package(Boost REQUIRED)
elbowroom_benchmark(Boost::headers)
