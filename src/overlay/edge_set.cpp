#include "overlay/edge_set.hpp"

#include "core/convex.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t few_edges = 48;
/// Building an index costs about as much as this many scans of all edges.
constexpr std::size_t few_scans = 16;

}  // namespace

Operand::Operand(const Geometry& whole)
    : region(whole.region), bounds(whole.region.bounds()), lines_(&whole.lines), points_(whole.points) {
  if (points_.empty() && lines_->empty()) return;
  require_finite(points_, "a geometry");
  bounds.add(elbowroom::bounds(points_));
  bounds.add(elbowroom::bounds(lines_->points()));
}

void EdgeSet::add(const Operand& shape, std::uint8_t operand, const Box& window) {
  edges_.reserve(few_edges);
  boxes_.reserve(few_edges);
  shape.for_each_edge(window, [&](const Segment& segment, std::uint32_t ring) {
    edges_.push_back({segment, ring, operand});
    boxes_.push_back(bounds(segment));
  });
}

std::span<const std::uint32_t> EdgeSet::find(const Box& window) {
  if (edges_.size() > few_edges && ++scans_ > few_scans) {
    if (index_.size() == 0) index_ = BoxIndex(boxes_);
    index_.query(window, found_);
    return found_;
  }
  found_.clear();
  for (std::uint32_t edge = 0; edge < boxes_.size(); ++edge) {
    if (boxes_[edge].intersects(window)) found_.push_back(edge);
  }
  return found_;
}

}  // namespace elbowroom::overlay
