#include "overlay/box_pair.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "overlay/ring_set.hpp"

namespace elbowroom::overlay {
namespace {

/// With a -0 it is not, since that vertex must keep its bits.
bool is_upright_rectangle(const Region& region) {
  const std::span<const Point> points = region.points();
  if (points.size() != 5 || region.ring_count() != 1) return false;
  const auto same = [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b + 0.0);
  };
  const auto is_corner = [&](Point corner, Point with_x, Point with_y) {
    return same(corner.x, with_x.x) && same(corner.y, with_y.y);
  };
  const std::size_t level = points[1].y == points[0].y ? 1 : 3;
  return is_corner(points[level], points[2], points[0]) && is_corner(points[4 - level], points[0], points[2]) &&
         is_corner(points[0], points[0], points[0]) && is_corner(points[2], points[2], points[2]) &&
         points[0].x != points[2].x && points[0].y != points[2].y;
}

/// The different coordinates of two boxes along one axis. Cell n lies between lines n and n + 1, from 1 up.
struct Lattice {
  Lattice(const Box& a, const Box& b, double Point::*axis) {
    const double inner_low = std::max(a.min.*axis, b.min.*axis);
    const double inner_high = std::min(a.max.*axis, b.max.*axis);
    lines[1] = std::min(a.min.*axis, b.min.*axis);
    std::size_t last = 1;
    for (const double next :
         {std::min(inner_low, inner_high), std::max(inner_low, inner_high), std::max(a.max.*axis, b.max.*axis)}) {
      last += static_cast<std::size_t>(next > lines[last]);
      lines[last] = next;
    }
  }

  [[nodiscard]] int line_at(double value) const {
    return 1 + static_cast<int>(lines[1] < value) + static_cast<int>(lines[2] < value) +
           static_cast<int>(lines[3] < value);
  }

  std::array<double, 5> lines{infinity, infinity, infinity, infinity, infinity};
};

/// A byte for each column, with a bit for each row.
std::uint64_t cells_of(const Box& box, const Lattice& x, const Lattice& y) {
  const auto bits = [](int first, int end) { return (std::uint64_t{1} << end) - (std::uint64_t{1} << first); };
  return bits(8 * x.line_at(box.min.x), 8 * x.line_at(box.max.x)) &
         bits(y.line_at(box.min.y), y.line_at(box.max.y)) * 0x0101010101010101;
}

/// Follows each border with its cells on the left, by the sharpest turn. If there is a hole, there is just one shell.
Region region_of(std::uint64_t cells, const Lattice& x, const Lattice& y) {
  // Eastwards, northwards and so on: the step to the next cell, and from a cell to the corner where its side ends.
  constexpr std::array steps{8, 1, -8, -1};
  constexpr std::array corners{8, 9, 1, 0};
  const auto is_taken = [cells](int cell) { return (cells >> cell & 1) != 0; };
  thread_local RingSet rings;
  rings.clear();
  for (std::uint64_t floors = cells & ~(cells << 1); floors != 0; rings.end_ring(0)) {
    const int first = std::countr_zero(floors);
    int cell = first;
    std::size_t heading = 0;
    do {
      if (heading == 0) floors &= ~(std::uint64_t{1} << cell);
      const int ahead = cell + steps[heading];
      const int on_right = ahead + steps[(heading + 3) % 4];
      if (is_taken(ahead) && !is_taken(on_right)) {
        cell = ahead;
        continue;
      }
      const int corner = cell + corners[heading];
      rings.points.push_back({x.lines[corner / 8], y.lines[corner % 8]});
      cell = is_taken(ahead) ? on_right : cell;
      heading = (heading + (is_taken(ahead) ? 3 : 1)) % 4;
    } while (cell != first || heading != 0);
  }
  return rings.assemble();
}

}  // namespace

std::optional<Region> combine_box_pair(const Region& a, const Region& b, Operation operation) {
  if (!is_upright_rectangle(a) || !is_upright_rectangle(b)) return std::nullopt;
  const Lattice x(a.bounds(), b.bounds(), &Point::x);
  const Lattice y(a.bounds(), b.bounds(), &Point::y);
  const std::uint64_t in_a = cells_of(a.bounds(), x, y);
  const std::uint64_t in_b = cells_of(b.bounds(), x, y);
  const auto if_taken = [operation](unsigned cover, std::uint64_t cells) {
    return takes(operation, cover) ? cells : 0;
  };
  return region_of(if_taken(in_first, in_a & ~in_b) | if_taken(in_second, in_b & ~in_a) |
                       if_taken(in_first | in_second, in_a & in_b),
                   x, y);
}

}  // namespace elbowroom::overlay
