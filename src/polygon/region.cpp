#include "elbowroom/region.hpp"

#include <algorithm>
#include <utility>

#include "core/convex.hpp"
#include "elbowroom/error.hpp"
#include "polygon/extent.hpp"

namespace elbowroom {
namespace {

std::uint32_t as_index(std::size_t count) {
  if (count >= std::uint32_t{1} << 31) throw Error("a shape has more than 2,147,483,647 points");
  return static_cast<std::uint32_t>(count);
}

/// Whether `ends` rises by at least `step` each time, up to `total`.
bool partitions(std::span<const std::uint32_t> ends, std::size_t step, std::size_t total) {
  std::size_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (end < std::exchange(begin, end) + step) return false;
  }
  return begin == as_index(total);
}

}  // namespace

Region::Ends::Ends(std::vector<std::uint32_t> ends) {
  if (ends.size() == 1) {
    only_ = ends[0];
  } else {
    many_ = std::move(ends);
  }
}

void Region::Ends::add(std::uint32_t end) {
  if (size() == 0) {
    only_ = end;
  } else if (only_ != 0) {
    many_ = {only_, end};
    only_ = 0;
  } else {
    many_.push_back(end);
  }
}

Region::Region(const Box& box) {
  if (box.empty()) return;
  const Point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
  add_polygon(corners);
}

Region::Region(std::vector<Point> points, std::vector<std::uint32_t> ring_ends, std::vector<std::uint32_t> polygon_ends)
    : points_(std::move(points)) {
  if (!partitions(ring_ends, 2, points_.size()) || !partitions(polygon_ends, 1, ring_ends.size())) {
    throw Error("the ends of a region's rings or polygons do not match its points");
  }
  ring_ends_ = Ends(std::move(ring_ends));
  polygon_ends_ = Ends(std::move(polygon_ends));
  // After the first, a few rings at a time, so that a large region is read from memory only once.
  const std::span<const std::uint32_t> ends = ring_ends_.all();
  for (std::size_t first = 0, batch = 1, begin = 0; first < ends.size(); first += std::exchange(batch, 256)) {
    const std::span<const std::uint32_t> own = ends.subspan(first, std::min(batch, ends.size() - first));
    bound(std::span(points_).first(own.back()).subspan(begin), first == 0);
    for (const std::uint32_t end : own) {
      if (points_[std::exchange(begin, end)] != points_[end - 1]) throw Error("a region's ring is not closed");
    }
  }
}

void Region::bound(std::span<const Point> points, bool is_first_ring) {
  if (is_first_ring) {
    filled_sides_ = static_cast<std::uint8_t>(bound_ring(points, bounds_));
    if (bounds_.empty()) require_finite(points, "a region");
    return;
  }
  const Box box = finite_bounds(points);
  if (box.empty()) require_finite(points, "a region");
  filled_sides_ &= sides_beyond(bounds_, box);
  bounds_.add(box);
}

void Region::add_ring(std::span<const Point> ring) {
  const Point first = ring.front();
  const bool closed = ring.size() > 1 && first == ring.back();
  const std::uint32_t end = as_index(points_.size() + ring.size() + (closed ? 0 : 1));
  bound(ring, empty());
  if (points_.empty()) points_.reserve(end);
  points_.insert(points_.end(), ring.begin(), ring.end());
  if (!closed) points_.push_back(first);
  ring_ends_.add(end);
}

void Region::add_polygon(std::span<const Point> shell) {
  if (shell.empty()) return;
  add_ring(shell);
  polygon_ends_.add(as_index(ring_count()));
}

void Region::add_hole(std::span<const Point> hole) {
  if (hole.empty()) return;
  if (empty()) throw Error("a hole needs a polygon to be cut from");
  add_ring(hole);
  ++polygon_ends_.last();
}

void Region::add(const Region& other) {
  if (&other == this) return add(Region(other));
  const std::uint32_t rings_before = as_index(ring_count());
  for (std::size_t index = 0; index < other.ring_count(); ++index) add_ring(other.closed_ring(index));
  for (const std::uint32_t end : other.polygon_ends()) polygon_ends_.add(rings_before + end);
}

Region Region::polygon(std::size_t index) const {
  const auto [shell, end] = rings_of(index);
  Region part(closed_ring(shell));
  for (std::uint32_t hole = shell + 1; hole < end; ++hole) part.add_hole(closed_ring(hole));
  return part;
}

void Lines::add(std::span<const Point> line) {
  if (line.empty()) return;
  require_finite(line, "a line");
  ends_.push_back(as_index(points_.size() + line.size()));
  points_.insert(points_.end(), line.begin(), line.end());
}

}  // namespace elbowroom
