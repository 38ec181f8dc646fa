find_library(BOX2D_LIBRARY box2d REQUIRED)
elbowroom_benchmark(peer_atlas peer_tg peer_geos ${BOX2D_LIBRARY})
