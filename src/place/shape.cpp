#include <algorithm>

#include "core/convex.hpp"
#include "core/disjoint_sets.hpp"
#include "core/turn.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/placement.hpp"
#include "place/footprint.hpp"

namespace elbowroom {
namespace {

/// What two anticlockwise convex polygons on either side of a line share of it, in the direction of the first.
std::optional<Segment> seam_between(std::span<const Point> first, std::span<const Point> second) {
  for (const Corner ours : corners(first)) {
    for (const Corner theirs : corners(second)) {
      const bool rising = ours.at < ours.after;
      if (rising == (theirs.at < theirs.after)) continue;
      const Point low = rising ? std::max(ours.at, theirs.after) : std::max(ours.after, theirs.at);
      const Point high = rising ? std::min(ours.after, theirs.at) : std::min(ours.at, theirs.after);
      if (low < high && turn(ours.at, ours.after, theirs.at) == 0 && turn(ours.at, ours.after, theirs.after) == 0)
        return rising ? Segment{low, high} : Segment{high, low};
    }
  }
  return std::nullopt;
}

/// Area over perimeter: between a half and the whole of the radius of the largest circle inside.
double fatness(std::span<const Point> convex) {
  double area = 0;
  double perimeter = 0;
  for (const Corner corner : corners(convex)) {
    area += cross(corner.at - convex[0], corner.after - convex[0]) / 2;
    perimeter += distance(corner.at, corner.after);
  }
  return area / perimeter;
}

}  // namespace

void Shape::decompose(const Region& region) {
  std::vector<Box> boxes;
  for (const Region& convex : convex_pieces(region)) {
    corners_.insert(corners_.end(), convex.ring(0).begin(), convex.ring(0).end());
    ends_.push_back(static_cast<std::uint32_t>(corners_.size()));
    boxes.push_back(convex.bounds());
  }
  const BoxIndex index(boxes);
  std::vector<BoxIndex::Pair> pairs;
  for (std::size_t batch = 0; batch < index.batch_count(); ++batch) index.add_pairs(batch, pairs);
  DisjointSets bodies(size());
  for (const auto [first, second] : pairs) {
    if (seal(first, second)) bodies.join(first, second);
  }
  std::vector<std::optional<std::uint32_t>> fattest(size());
  for (std::uint32_t each = 0; each < size(); ++each) {
    std::optional<std::uint32_t>& best = fattest[bodies.find(each)];
    if (!best || fatness(piece(each)) > fatness(piece(*best))) best = each;
  }
  for (std::uint32_t each = 0; each < size(); ++each) follows_.push_back(fattest[bodies.find(each)] != each);
}

bool Shape::seal(std::size_t first, std::size_t second) {
  const std::optional<Segment> seam = seam_between(piece(first), piece(second));
  if (!seam) return false;
  const Point middle = seam->at(0.5);
  const Segment left{middle, middle_of(piece(first))};
  const Segment right{middle, middle_of(piece(second))};
  // A kite that reaches too far into slanting pieces is not convex.
  for (int halvings = 0; halvings < 50; ++halvings) {
    const double share = 1 / static_cast<double>(std::uint64_t{1} << halvings);
    const std::array kite{seam->from, right.at(share), seam->to, left.at(share)};
    if (convex_direction(kite) <= 0) continue;
    seals_.push_back(kite);
    return true;
  }
  return false;
}

Shape::Shape(const Box& rectangle) {
  const auto [low, high] = rectangle;
  const Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
  add(corners);
}

void Shape::add(std::span<const Point> corners) {
  require_finite(corners, "a shape");
  if (!append_if_convex(corners, corners_)) throw Error("a piece of a shape is not convex, or has no area");
  ends_.push_back(static_cast<std::uint32_t>(corners_.size()));
  for (std::size_t earlier = 0; earlier + 1 < size(); ++earlier) seal(earlier, size() - 1);
}

Shape Shape::transformed(const Transform& transform) const {
  if (transform.determinant() == 0) throw Error("this transform flattens the shape");
  // Rounding may dent a straight angle by a hair, which does no harm and so is not checked.
  Shape result = *this;
  for (Point& corner : result.corners_) corner = transform(corner);
  for (auto& kite : result.seals_) std::ranges::transform(kite, kite.begin(), transform);
  require_finite(result.corners_, "a shape");
  if (transform.determinant() < 0) {
    for (std::size_t index = 0; index < size(); ++index) {
      reverse_keeping_first_edge(std::span(result.corners_).first(ends_[index]).last(piece(index).size()));
    }
  }
  return result;
}

}  // namespace elbowroom
