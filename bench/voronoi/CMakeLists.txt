find_package(Boost REQUIRED)
elbowroom_benchmark(Boost::headers peer_ioverlay)
