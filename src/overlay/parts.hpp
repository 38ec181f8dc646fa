// Large jobs go in parts that stay in the cache, and on threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::overlay {

/// The work on this many small polygons stays in the cache, which repays a second pass over what is left of them.
inline constexpr std::size_t polygons_in_cache = 1000;

using Members = std::span<const std::uint32_t>;

struct Polygon {
  Polygon(const Region& whole, std::uint32_t position)
      : region(&whole), number(position), shell(whole.closed_ring(whole.rings_of(position).shell)) {}

  /// Of the shell and the holes.
  [[nodiscard]] std::span<const Point> points() const {
    return {shell.begin(), region->closed_ring(region->rings_of(number).end - 1).end()};
  }

  const Region* region;
  std::uint32_t number;
  std::span<const Point> shell;
};

/// The polygons of some regions, numbered through.
class Polygons {
 public:
  explicit Polygons(std::span<const Region> regions);
  void add(const Region& region, std::uint32_t number);

  [[nodiscard]] std::size_t size() const { return polygons_.size(); }
  [[nodiscard]] const Polygon& operator[](std::size_t number) const { return polygons_[number]; }
  [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }

  /// Neighbours in the plane may be far apart in memory, so each is fetched ahead of its turn.
  template <class Visit>
  void for_each(Members members, Visit visit) const {
    const auto ahead = [&](std::size_t at) { return &polygons_[members[std::min(at, members.size() - 1)]]; };
    for (std::size_t i = 0; i < members.size(); ++i) {
      __builtin_prefetch(ahead(i + 16));
      const Polygon& soon = *ahead(i + 8);
      for (std::size_t at = 0; at < sizeof(Region); at += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(soon.region) + at);
      for (std::size_t at = 0; at < std::min<std::size_t>(soon.shell.size(), 40); at += 4)
        __builtin_prefetch(&soon.shell[at]);
      visit(polygons_[members[i]]);
    }
  }

 private:
  std::vector<Polygon> polygons_;
  std::vector<Box> boxes_;
};

/// Cuts `members` into `count` even parts, and returns what `work` makes of each.
[[nodiscard]] std::vector<Region> work_in_parts(Members members, std::size_t count,
                                                const std::function<Region(Members)>& work);

/// The union of valid and canonical regions. Polygons that are far from those of the others are only copied.
[[nodiscard]] Region unite_parts(std::span<const Region> parts);

}  // namespace elbowroom::overlay
