#include "overlay/parts.hpp"

#include <algorithm>

#include "core/disjoint_sets.hpp"
#include "core/large_pages.hpp"
#include "core/parallel.hpp"
#include "elbowroom/box_index.hpp"
#include "overlay/overlay.hpp"

namespace elbowroom::overlay {
namespace {

/// For each polygon, whether a chain of boxes that meet leads from it to another region.
std::vector<bool> find_entangled(const Polygons& polygons) {
  constexpr std::size_t most_neighbours = 32;
  std::vector<Box> boxes(polygons.boxes().begin(), polygons.boxes().end());
  for (Box& box : boxes) box = box.grown(nearness * magnitude(box));  // more than an edge is bent
  const BoxIndex index(boxes);
  DisjointSets clusters(boxes.size());
  std::vector<BoxIndex::Pair> pairs;
  for (std::size_t batch = 0, count = 0; batch < index.batch_count(); ++batch, pairs.clear()) {
    index.add_pairs(batch, pairs);
    count += pairs.size();
    if (count > most_neighbours * boxes.size()) return std::vector<bool>(boxes.size(), true);
    for (const auto [one, other] : pairs) clusters.join(one, other);
  }
  std::vector<bool> entangled(boxes.size());
  for (std::uint32_t number = 0; number < boxes.size(); ++number) {
    const std::uint32_t first = clusters.find(number);
    if (polygons[number].region != polygons[first].region) entangled[first] = true;
  }
  for (std::uint32_t number = 0; number < boxes.size(); ++number) entangled[number] = entangled[clusters.find(number)];
  return entangled;
}

/// Each of them is canonical, and their interiors are apart.
Region in_canonical_order(std::span<const Polygon> polygons) {
  struct Entry {
    Point lowest;
    const Polygon* polygon;
  };
  std::vector<Entry> entries;
  entries.reserve(polygons.size());
  std::size_t size = 0;
  for (const Polygon& polygon : polygons) {
    entries.push_back({polygon.shell[0], &polygon});
    size += polygon.points().size();
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.lowest != b.lowest ? a.lowest < b.lowest : a.polygon->shell[1] < b.polygon->shell[1];
  });

  std::vector<Point> points;
  std::vector<std::uint32_t> ring_ends;
  std::vector<std::uint32_t> polygon_ends;
  reserve_large(points, size);
  for (const Entry& entry : entries) {
    const auto& [region, number, shell] = *entry.polygon;
    for (auto [ring, end] = region->rings_of(number); ring < end; ++ring) {
      points.insert(points.end(), region->closed_ring(ring).begin(), region->closed_ring(ring).end());
      ring_ends.push_back(static_cast<std::uint32_t>(points.size()));
    }
    polygon_ends.push_back(static_cast<std::uint32_t>(ring_ends.size()));
  }
  return {std::move(points), std::move(ring_ends), std::move(polygon_ends)};
}

}  // namespace

Polygons::Polygons(std::span<const Region> regions) {
  reserve_large(polygons_, regions.size());
  reserve_large(boxes_, regions.size());
  for (const Region& region : regions) {
    for (std::uint32_t number = 0; number < region.polygon_count(); ++number) add(region, number);
  }
}

void Polygons::add(const Region& region, std::uint32_t number) {
  polygons_.emplace_back(region, number);
  boxes_.push_back(region.polygon_count() == 1 ? region.bounds() : bounds(polygons_.back().shell));
}

std::vector<Region> work_in_parts(Members members, std::size_t count, const std::function<Region(Members)>& work) {
  std::vector<Region> parts(count);
  const auto begin_of = [&](std::size_t part) {
    return static_cast<std::size_t>(std::uint64_t{members.size()} * part / count);
  };
  parallel_for(count, members.size() > 100 ? 1 : count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t part = begin; part < end; ++part)
      parts[part] = work(members.first(begin_of(part + 1)).subspan(begin_of(part)));
  });
  return parts;
}

Region unite_parts(std::span<const Region> parts) {
  const Polygons polygons(parts);
  const std::vector<bool> entangled = find_entangled(polygons);
  std::vector<Polygon> finished;
  Overlay job;
  std::size_t points = 0;
  for (std::size_t number = 0; number < entangled.size(); ++number)
    points += entangled[number] ? polygons[number].points().size() : 0;
  job.reserve(points);
  for (std::size_t number = 0; number < entangled.size(); ++number) {
    const Polygon& polygon = polygons[number];
    entangled[number] ? job.add_polygon(*polygon.region, polygon.number) : finished.push_back(polygon);
  }
  Region united = job.finish();
  if (finished.empty()) return united;
  for (std::uint32_t number = 0; number < united.polygon_count(); ++number) finished.emplace_back(united, number);
  return in_canonical_order(finished);
}

}  // namespace elbowroom::overlay
