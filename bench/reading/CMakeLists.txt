elbowroom_benchmark(peer_atlas peer_tg elbowroom::drawing)
