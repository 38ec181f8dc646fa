elbowroom_benchmark()
