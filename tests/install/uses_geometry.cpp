#include <elbowroom/placement.hpp>

int main() {
  using namespace elbowroom;
  const Point wall[] = {{1, -5}, {1, 5}};
  const Point guide[] = {{0, 0}, {9, 0}};
  ObstacleList list;
  list.add_line(wall);
  return first_free(Shape(Box{{0, 0}, {2, 1}}), Obstacles(list), guide) == Point{1, 0} ? 0 : 1;
}
