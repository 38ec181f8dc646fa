find_package(Boost REQUIRED)
elbowroom_benchmark(Boost::headers peer_atlas peer_geos peer_ioverlay)
