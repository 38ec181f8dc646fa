#include <algorithm>
#include <cmath>
#include <optional>

#include "core/checkpoint.hpp"
#include "core/turn.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/overlay.hpp"
#include "overlay/parts.hpp"
#include "overlay/shared_edges.hpp"
#include "overlay/tangles.hpp"
#include "overlay/tiles.hpp"

namespace elbowroom {
namespace {

using overlay::Members;
using overlay::Overlay;
using overlay::Paths;
using overlay::Polygon;
using overlay::polygons_in_cache;

/// A pile is united in this many parts, each of which is split likewise.
constexpr std::size_t parts_of_a_pile = 6;
/// Polygons are a pile if the box of each meets more than this many others, on average.
constexpr std::size_t most_neighbours = 12;
/// About this many places are looked at, to tell what kind of input it is.
constexpr std::size_t samples = 16;

Region unite_at_once(std::span<const Region> regions) {
  Overlay job;
  for (const Region& region : regions) job.add(region);
  return job.finish();
}

/// Whether an edge crosses about one other or more, or touches many. What is left of tiles may touch, but seldom
/// crosses.
bool are_piled(const Paths& outlines) {
  constexpr std::size_t most_each = 2 * most_neighbours;
  const auto weigh = [](const Segment& a, const Segment& b) {
    return cross_properly(a, b) ? most_each : std::size_t{intersects(a, b)};
  };
  // A pile that is small enough to be missed has only a few pairs of edges for each point.
  const auto enough = static_cast<std::size_t>(std::sqrt(static_cast<double>(outlines.points.size())) / 4);
  return overlay::edges_meet_often(outlines, weigh, most_each, enough);
}

/// Tiles mostly come beside those before them, and then need no index. It gives up as soon as few edges have cancelled,
/// or if what is left of them is a pile.
std::optional<Region> unite_tiles_in_order(std::span<const Region> regions, std::size_t points) {
  constexpr std::size_t points_on_trust = 128;
  constexpr std::size_t points_for_a_cancelled_edge = 8;
  Stage stage("uniting", 1);
  overlay::Tiles tiles(points);
  for (const Region& region : regions) {
    for (std::uint32_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      if (tiles.point_count() + Polygon(region, polygon).points().size() >
          points_on_trust + points_for_a_cancelled_edge * tiles.cancelled_count())
        return std::nullopt;
      tiles.add(region, polygon);
    }
  }
  Overlay job;
  tiles.add_outlines(job);
  if (job.paths().points.size() > points_on_trust && are_piled(job.paths())) return std::nullopt;
  Region united = job.finish();
  stage.advance();
  return united;
}

class Uniter {
 public:
  explicit Uniter(std::span<const Region> regions)
      : polygons_(regions), index_(polygons_.boxes()), stage_("uniting", index_.size()) {}

  [[nodiscard]] Region unite_all() const { return unite(index_.spatial_order()); }

 private:
  [[nodiscard]] Region unite(Members members) const {
    const auto in_parts = [&](std::size_t count) {
      return overlay::work_in_parts(members, count, [this](Members part) { return unite(part); });
    };
    if (is_pile(members)) return unite_at_once(in_parts(parts_of_a_pile));
    const bool are_tiles = members.size() > most_neighbours && share_edges(members);
    if (!are_tiles && members.size() > 4 * polygons_in_cache)
      return overlay::unite_parts(in_parts(members.size() / polygons_in_cache));
    Overlay job;
    if (are_tiles) {
      add_tiles(members, job);
    } else {
      polygons_.for_each(members, [&](const Polygon& polygon) { job.add_polygon(*polygon.region, polygon.number); });
    }
    Region united = job.finish();
    stage_.advance(members.size());
    return united;
  }

  [[nodiscard]] bool is_pile(Members members) const {
    if (members.size() <= most_neighbours) return false;
    // Each sample stands for its stretch of the input. A deep pile among many loose polygons weighs by its depth.
    // One that is small enough to be missed has fewer pairs than there are members.
    const auto stride = static_cast<std::size_t>(std::max(4.0, std::sqrt(static_cast<double>(members.size())) / 2));
    std::vector<std::uint32_t> found;
    std::size_t allowance = (members.size() + stride - 1) / stride * (most_neighbours + 1);
    for (std::size_t i = 0; i < members.size() && allowance > 0; i += stride) {
      index_.query(polygons_.boxes()[members[i]], found, allowance);
      allowance -= found.size();
    }
    return allowance == 0;
  }

  [[nodiscard]] bool share_edges(Members members) const {
    constexpr std::size_t neighbours = 4;
    Paths shells;
    const std::size_t stride = 4 * neighbours + members.size() / samples;
    for (std::size_t first = 0; first + neighbours <= members.size(); first += stride) {
      for (const std::uint32_t member : members.subspan(first, neighbours)) shells.add(polygons_[member].shell);
    }
    return overlay::count_repeated_edges(shells) > shells.points.size() / 64;
  }

  void add_tiles(Members members, Overlay& job) const {
    std::size_t points = 0;
    for (const std::uint32_t member : members) points += polygons_[member].shell.size();
    overlay::Tiles tiles(points);
    polygons_.for_each(members, [&](const Polygon& polygon) { tiles.add(*polygon.region, polygon.number); });
    tiles.add_outlines(job);
  }

  overlay::Polygons polygons_;
  BoxIndex index_;
  mutable Stage stage_;
};

}  // namespace

Region union_all(std::span<const Region> regions) {
  std::size_t polygons = 0;
  std::size_t points = 0;
  for (const Region& region : regions) {
    polygons += region.polygon_count();
    points += region.points().size();
  }
  if (polygons <= most_neighbours) return unite_at_once(regions);
  if (std::optional<Region> united = unite_tiles_in_order(regions, points)) return std::move(*united);
  return Uniter(regions).unite_all();
}

}  // namespace elbowroom
