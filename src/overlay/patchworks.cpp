#include "overlay/patchworks.hpp"

#include "core/checkpoint.hpp"
#include "core/disjoint_sets.hpp"
#include "core/large_pages.hpp"
#include "overlay/shared_edges.hpp"

namespace elbowroom::overlay {
namespace {

/// Calls `visit(polygon, points)` for each. The step from one ring to the next may pass for an edge: at worst, that
/// makes a patchwork larger.
template <class Visit>
void for_each_outline(const Polygons& polygons, Visit visit) {
  for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
    if (polygon % 4096 == 4095) checkpoint();
    visit(polygon, polygons[polygon].points());
  }
}

DisjointSets join_along_edges(const Polygons& polygons) {
  std::size_t edge_count = 0;
  for_each_outline(polygons, [&](std::uint32_t, std::span<const Point> points) { edge_count += points.size(); });
  constexpr std::size_t ahead = 64;
  RepeatFilter filter(edge_count);
  std::vector<std::uint32_t> slots = large_vector<std::uint32_t>(edge_count + ahead);
  std::size_t count = 0;
  for_each_outline(polygons, [&](std::uint32_t, std::span<const Point> points) {
    for (std::size_t end = 1; end < points.size(); ++end)
      slots[count++] = filter.slot_of({points[end - 1], points[end]});
  });
  for (std::size_t edge = 0; edge < count; ++edge) {
    filter.prefetch(slots[edge + ahead]);
    filter.add(slots[edge]);
  }

  Paths suspects;  // edge by edge
  std::vector<std::uint32_t> owners;
  std::vector<std::uint32_t> originals;
  count = 0;
  for_each_outline(polygons, [&](std::uint32_t polygon, std::span<const Point> points) {
    for (std::size_t end = 1; end < points.size(); ++end) {
      filter.prefetch(slots[count + ahead]);
      if (!filter.may_repeat(slots[count++])) continue;
      owners.push_back(polygon);
      originals.push_back(static_cast<std::uint32_t>(suspects.points.size()));
      suspects.points.push_back(points[end - 1]);
      suspects.points.push_back(points[end]);
    }
  });
  find_originals(suspects, originals);
  DisjointSets sets(polygons.size());
  for (std::size_t suspect = 0; suspect < owners.size(); ++suspect)
    sets.join(owners[suspect], owners[originals[suspect] / 2]);
  return sets;
}

}  // namespace

Patchworks find_patchworks(const Polygons& polygons, Members members) {
  DisjointSets sets = join_along_edges(polygons);
  Patchworks found;
  std::vector<std::uint32_t> group_of(polygons.size(), none);  // by a set's first polygon
  for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
    const std::uint32_t first = sets.find(polygon);
    if (first == polygon || group_of[first] != none) continue;
    group_of[first] = static_cast<std::uint32_t>(found.groups.size());
    found.groups.emplace_back();
  }
  for (const std::uint32_t member : members) {
    const std::uint32_t group = group_of[sets.find(member)];
    (group == none ? found.loose : found.groups[group]).push_back(member);
  }
  return found;
}

}  // namespace elbowroom::overlay
