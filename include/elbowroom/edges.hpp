// Edges and corners as ranges. Each views its shape's points, and must not outlive them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// A vertex of a ring, with its neighbours.
struct Corner {
  Point before;
  Point at;
  Point after;
};

/// A forward range. Its `Cursor` is a position that can be compared, and has `get` and `advance`.
template <class Cursor>
class Walk {
 public:
  struct iterator {
    using value_type = decltype(Cursor().get());
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::forward_iterator_tag;

    Cursor cursor;

    value_type operator*() const { return cursor.get(); }
    iterator& operator++() {
      cursor.advance();
      return *this;
    }
    iterator operator++(int) {
      const iterator before = *this;
      cursor.advance();
      return before;
    }
    bool operator==(const iterator& other) const { return cursor.index == other.cursor.index; }
  };

  Walk(Cursor first, std::size_t end) : first_(first), end_(first) { end_.index = end; }
  [[nodiscard]] iterator begin() const { return {first_}; }
  [[nodiscard]] iterator end() const { return {end_}; }

 private:
  Cursor first_;
  Cursor end_;
};

namespace detail {

struct EdgeCursor {
  std::span<const Point> points;
  const std::uint32_t* path_end = nullptr;
  std::size_t index = 0;

  [[nodiscard]] Segment get() const { return {points[index], points[index + 1]}; }
  void advance() {
    ++index;
    *this = at_an_edge();
  }
  /// No edge starts at the last point of a path.
  [[nodiscard]] EdgeCursor at_an_edge() const {
    EdgeCursor next = *this;
    for (; next.index < points.size() && next.index + 1 == *next.path_end; ++next.path_end) ++next.index;
    return next;
  }
};

struct CornerCursor {
  std::span<const Point> ring;
  std::size_t index = 0;

  [[nodiscard]] Corner get() const {
    return {ring[(index == 0 ? ring.size() : index) - 1], ring[index], ring[index + 1 == ring.size() ? 0 : index + 1]};
  }
  void advance() { ++index; }
};

}  // namespace detail

/// The `Segment`s of all rings, in order.
[[nodiscard]] inline Walk<detail::EdgeCursor> edges(const Region& region) {
  return {detail::EdgeCursor{region.points(), region.ring_ends().data()}.at_an_edge(), region.points().size()};
}
[[nodiscard]] inline Walk<detail::EdgeCursor> edges(const Lines& lines) {
  return {detail::EdgeCursor{lines.points(), lines.ends().data()}.at_an_edge(), lines.points().size()};
}
void edges(Region&&) = delete;
void edges(Lines&&) = delete;

/// A `Corner` for each vertex of a ring, which may repeat its first point at its end, or not.
[[nodiscard]] inline Walk<detail::CornerCursor> corners(std::span<const Point> ring) {
  if (ring.size() > 1 && ring.front() == ring.back()) ring = ring.first(ring.size() - 1);
  return {{ring}, ring.size()};
}

}  // namespace elbowroom
