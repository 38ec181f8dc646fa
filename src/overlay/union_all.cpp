#include <algorithm>
#include <cmath>
#include <optional>

#include "core/checkpoint.hpp"
#include "core/parallel.hpp"
#include "core/turn.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/predicates.hpp"
#include "overlay/overlay.hpp"
#include "overlay/parts.hpp"
#include "overlay/patchworks.hpp"
#include "overlay/shared_edges.hpp"
#include "overlay/tangles.hpp"
#include "overlay/tiles.hpp"

namespace elbowroom {
namespace {

using overlay::Members;
using overlay::Overlay;
using overlay::Paths;
using overlay::Polygon;
using overlay::Polygons;
using overlay::polygons_in_cache;

/// A pile is united in this many parts, each of which is split likewise.
constexpr std::size_t parts_of_a_pile = 6;
/// Polygons are a pile if the box of each meets more than this many others, on average.
constexpr std::size_t most_neighbours = 12;
/// About this many places are looked at, to tell what kind of input it is.
constexpr std::size_t samples = 16;
/// So few points are taken as they come, since to look at them first would cost more than it could save.
constexpr std::size_t points_on_trust = 128;

Region unite_at_once(std::span<const Region> regions) {
  Overlay job;
  for (const Region& region : regions) job.add(region);
  return job.finish();
}

/// Whether an edge crosses about one other or more, or touches many. What is left of tiles may touch, but seldom
/// crosses.
bool are_piled(const Paths& outlines) {
  if (outlines.points.size() <= points_on_trust) return false;
  constexpr std::size_t most_each = 2 * most_neighbours;
  const auto weigh = [](const Segment& a, const Segment& b) {
    return cross_properly(a, b) ? most_each : std::size_t{intersects(a, b)};
  };
  // A pile that is small enough to be missed has only a few pairs of edges for each point.
  const auto enough = static_cast<std::size_t>(std::sqrt(static_cast<double>(outlines.points.size())) / 4);
  return overlay::edges_meet_often(outlines, weigh, most_each, enough);
}

std::optional<Region> unite_unless_piled(overlay::Tiles& tiles) {
  Overlay job;
  tiles.add_outlines(job);
  if (are_piled(job.paths())) return std::nullopt;
  return job.finish();
}

/// So few would be united at once, though in parts most of their crossings might have been hidden.
bool are_few_but_piled(std::span<const Region> patchworks) {
  if (patchworks.size() > most_neighbours) return false;
  Paths outlines;
  for (const Region& patchwork : patchworks) {
    for (std::size_t ring = 0; ring < patchwork.ring_count(); ++ring) outlines.add(patchwork.closed_ring(ring));
  }
  return are_piled(outlines);
}

/// Tiles mostly come beside those before them, and then need no index. It gives up as soon as few edges have cancelled,
/// or if what is left of them is a pile.
std::optional<Region> unite_tiles_in_order(std::span<const Region> regions, std::size_t points) {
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
  std::optional<Region> united = unite_unless_piled(tiles);
  if (united) stage.advance();
  return united;
}

class Uniter {
 public:
  explicit Uniter(const Polygons& polygons) : polygons_(polygons), index_(polygons.boxes()) {}

  [[nodiscard]] Region unite_all() const {
    const Members all = index_.spatial_order();
    const Way way = way_for(all);
    if (way == Way::as_pile || way == Way::in_parts) {
      // An edge that two parts shared might be bent in only one of them, which would leave a hairline between them.
      std::vector<std::uint32_t> others;
      const std::vector<Region> patchworks = unite_patchworks(others);
      if (!patchworks.empty() && !are_few_but_piled(patchworks)) {
        Polygons rest(patchworks);
        for (const std::uint32_t member : others) rest.add(*polygons_[member].region, polygons_[member].number);
        return Uniter(rest).unite_as_they_are();
      }
    }
    Stage stage("uniting", all.size());
    return unite(all, way, stage);
  }

 private:
  enum class Way : std::uint8_t { at_once, as_tiles, in_parts, as_pile };

  [[nodiscard]] Way way_for(Members members) const {
    if (is_pile(members)) return Way::as_pile;
    if (members.size() > most_neighbours && share_edges(members)) return Way::as_tiles;
    return members.size() > 4 * polygons_in_cache ? Way::in_parts : Way::at_once;
  }

  [[nodiscard]] Region unite_as_they_are() const {
    const Members all = index_.spatial_order();
    Stage stage("uniting", all.size());
    return unite(all, way_for(all), stage);
  }

  [[nodiscard]] Region unite(Members members, Way way, Stage& stage) const {
    const auto in_parts = [&](std::size_t count) {
      return overlay::work_in_parts(members, count, [&](Members part) { return unite(part, way_for(part), stage); });
    };
    if (way == Way::as_pile) return unite_at_once(in_parts(parts_of_a_pile));
    if (way == Way::in_parts) return overlay::unite_parts(in_parts(members.size() / polygons_in_cache));
    Overlay job;
    if (way == Way::as_tiles) {
      tiles_of(members).add_outlines(job);
    } else {
      polygons_.for_each(members, [&](const Polygon& polygon) { job.add_polygon(*polygon.region, polygon.number); });
    }
    Region united = job.finish();
    stage.advance(members.size());
    return united;
  }

  /// Unites each patchwork that is not a pile in itself, and lists the other polygons.
  [[nodiscard]] std::vector<Region> unite_patchworks(std::vector<std::uint32_t>& others) const {
    Stage stage("gluing", polygons_.size());
    overlay::Patchworks found = overlay::find_patchworks(polygons_, index_.spatial_order());
    std::vector<std::optional<Region>> results(found.groups.size());
    parallel_for(results.size(), 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t group = begin; group < end; ++group) {
        overlay::Tiles tiles = tiles_of(found.groups[group]);
        results[group] = unite_unless_piled(tiles);
        stage.advance(found.groups[group].size());
      }
    });
    others = std::move(found.loose);
    std::vector<Region> united;
    for (std::size_t group = 0; group < results.size(); ++group) {
      if (std::optional<Region>& result = results[group]) {
        united.push_back(std::move(*result));
      } else {
        others.insert(others.end(), found.groups[group].begin(), found.groups[group].end());
      }
    }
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

  [[nodiscard]] overlay::Tiles tiles_of(Members members) const {
    std::size_t points = 0;
    for (const std::uint32_t member : members) points += polygons_[member].shell.size();
    overlay::Tiles tiles(points);
    polygons_.for_each(members, [&](const Polygon& polygon) { tiles.add(*polygon.region, polygon.number); });
    return tiles;
  }

  const Polygons& polygons_;
  BoxIndex index_;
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
  return Uniter(Polygons(regions)).unite_all();
}

}  // namespace elbowroom
