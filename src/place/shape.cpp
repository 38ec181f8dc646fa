#include "core/convex.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/placement.hpp"

namespace elbowroom {

Shape::Shape(const Box& rectangle) {
  const auto [low, high] = rectangle;
  const Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
  add(corners);
}

void Shape::add(std::span<const Point> corners) {
  require_finite(corners, "a shape");
  if (!append_if_convex(corners, corners_)) throw Error("a piece of a shape is not convex, or has no area");
  ends_.push_back(static_cast<std::uint32_t>(corners_.size()));
}

Shape Shape::transformed(const Transform& transform) const {
  if (transform.determinant() == 0) throw Error("this transform flattens the shape");
  // Rounding may dent a straight angle by a hair, which does no harm and so is not checked.
  Shape result = *this;
  for (Point& corner : result.corners_) corner = transform(corner);
  require_finite(result.corners_, "a shape");
  if (transform.determinant() < 0) {
    for (std::size_t index = 0; index < size(); ++index) {
      reverse_keeping_first_edge(std::span(result.corners_).first(ends_[index]).last(piece(index).size()));
    }
  }
  return result;
}

}  // namespace elbowroom
