#include <algorithm>

#include "core/checkpoint.hpp"
#include "core/parallel.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "overlay/oriented.hpp"
#include "overlay/overlay.hpp"
#include "overlay/shared_edges.hpp"

namespace elbowroom {
namespace {

using overlay::Overlay;
using overlay::Paths;

/// A pile is united in this many parts, each of which is split likewise.
constexpr std::size_t parts_of_a_pile = 6;
/// Polygons are a pile if the box of each meets more than this many others, on average.
constexpr std::size_t most_neighbours = 12;
/// The work on this many small polygons stays in the cache, which repays a second pass over what is left of them.
constexpr std::size_t members_in_cache = 1000;
/// About this many places are looked at, to tell what kind of input it is.
constexpr std::size_t samples = 16;

std::size_t polygon_count(std::span<const Region> regions) {
  std::size_t count = 0;
  for (const Region& region : regions) count += region.polygon_count();
  return count;
}

class Uniter {
 public:
  explicit Uniter(std::span<const Region> regions) : stage_("uniting", polygon_count(regions)) {
    polygons_.reserve(regions.size());
    boxes_.reserve(regions.size());
    for (const Region& region : regions) {
      for (std::uint32_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
        polygons_.push_back({&region, polygon});
        boxes_.push_back(region.polygon_count() == 1 ? region.bounds() : bounds(shell_of(polygons_.back())));
      }
    }
    index_ = BoxIndex(boxes_);
  }

  [[nodiscard]] Region unite_all() const { return unite(index_.spatial_order()); }

 private:
  using Members = std::span<const std::uint32_t>;
  struct Polygon {
    const Region* region;
    std::uint32_t number;
  };

  [[nodiscard]] static std::span<const Point> shell_of(const Polygon& polygon) {
    return polygon.region->ring(polygon.region->rings_of(polygon.number).shell);
  }

  [[nodiscard]] Region unite(Members members) const {
    if (is_pile(members)) return unite_in_parts(members, parts_of_a_pile);
    const bool are_tiles = members.size() > most_neighbours && share_edges(members);
    if (!are_tiles && members.size() > 4 * members_in_cache)
      return unite_in_parts(members, members.size() / members_in_cache);
    Region united = are_tiles ? unite_tiles(members) : unite_at_once(members);
    stage_.advance(members.size());
    return united;
  }

  [[nodiscard]] Region unite_in_parts(Members members, std::size_t count) const {
    std::vector<Region> parts(count);
    parallel_for(parts.size(), members.size() > 100 ? 1 : parts.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t part = begin; part < end; ++part) {
        parts[part] = unite(
            members.first(members.size() * (part + 1) / parts.size()).subspan(members.size() * part / parts.size()));
      }
    });
    Overlay job;
    for (const Region& part : parts) job.add(part);
    return job.finish();
  }

  [[nodiscard]] bool is_pile(Members members) const {
    if (members.size() <= most_neighbours) return false;
    // Each sample stands for its stretch of the input. A deep pile among many loose polygons weighs by its depth.
    const std::size_t stride = std::min(members.size() / most_neighbours, samples);
    std::vector<std::uint32_t> found;
    std::size_t allowance = (members.size() + stride - 1) / stride * (most_neighbours + 1);
    for (std::size_t i = 0; i < members.size() && allowance > 0; i += stride) {
      index_.query(boxes_[members[i]], found, allowance);
      allowance -= found.size();
    }
    return allowance == 0;
  }

  [[nodiscard]] bool share_edges(Members members) const {
    constexpr std::size_t neighbours = 4;
    Paths rings;
    for (std::size_t first = 0; first + neighbours <= members.size(); first += neighbours + members.size() / samples) {
      for (const std::uint32_t member : members.subspan(first, neighbours)) add_oriented(member, rings);
    }
    const Paths rest = overlay::without_shared_edges(rings);
    const std::size_t edges = rings.points.size() - rings.size();
    return edges - (rest.points.size() - rest.size()) > edges / 32;
  }

  [[nodiscard]] Region unite_at_once(Members members) const {
    Overlay job;
    for (const std::uint32_t member : members) job.add_polygon(*polygons_[member].region, polygons_[member].number);
    return job.finish();
  }

  [[nodiscard]] Region unite_tiles(Members members) const {
    std::size_t points = 0;
    for (const std::uint32_t member : members) points += shell_of(polygons_[member]).size() + 1;
    Paths rings;
    rings.points.reserve(points);
    for (const std::uint32_t member : members) add_oriented(member, rings);
    const Paths outlines = overlay::without_shared_edges(rings);
    Overlay job;
    job.begin_layer(FillRule::positive);
    for (std::uint32_t outline = 0; outline < outlines.size(); ++outline) job.add_path(outlines[outline]);
    return job.finish();
  }

  void add_oriented(std::uint32_t member, Paths& rings) const {
    overlay::add_oriented(*polygons_[member].region, polygons_[member].number, rings);
  }

  std::vector<Polygon> polygons_;
  std::vector<Box> boxes_;
  BoxIndex index_;
  mutable Stage stage_;
};

}  // namespace

Region union_all(std::span<const Region> regions) {
  if (polygon_count(regions) > most_neighbours) return Uniter(regions).unite_all();
  Overlay job;
  for (const Region& region : regions) job.add(region);
  return job.finish();
}

}  // namespace elbowroom
