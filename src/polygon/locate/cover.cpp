#include "polygon/locate/cover.hpp"

#include <bit>

namespace elbowroom::locating {

NumberSet::NumberSet(std::size_t limit) {
  do {
    limit = limit / 64 + 1;
    levels_.emplace_back(limit);
  } while (limit > 1);
}

void NumberSet::toggle(std::uint32_t number) {
  for (std::vector<std::uint64_t>& level : levels_) {
    const std::uint64_t bit = std::uint64_t{1} << number % 64;
    number /= 64;
    level[number] ^= bit;
    if ((level[number] & ~bit) != 0) return;
  }
}

std::uint32_t NumberSet::next(std::uint32_t number, std::size_t level) const {
  const std::vector<std::uint64_t>& words = levels_[level];
  if (const std::uint64_t rest = words[number / 64] >> number % 64; rest != 0) return number + std::countr_zero(rest);
  const std::uint32_t word = level + 1 == levels_.size() ? none : next(number / 64 + 1, level + 1);
  return word == none ? none : word * 64 + std::countr_zero(words[word]);
}

Cover::Cover(std::span<const Run> runs) : filled_(runs.size()) {
  ring_of_run_.reserve(runs.size());
  std::uint32_t ended = Run::cell;
  for (const Run& run : runs) {
    if (ended >= Run::polygon) polygons_.push_back({0, run.region});
    if (ended >= Run::ring) rings_.push_back({0, static_cast<std::uint32_t>(polygons_.size() - 1), run.hole != 0});
    ring_of_run_.push_back(rings_.size() - 1);
    rings_.back().winding += run.winding;
    ended = run.last_of;
  }
  for (const Ring& ring : rings_) polygons_[ring.polygon].vetoes += veto(ring.winding, ring.hole);
  for (std::uint32_t polygon = 0; polygon < polygons_.size(); ++polygon) {
    if (polygons_[polygon].vetoes == 0) filled_.toggle(polygon);
  }
}

/// The first region that covers the whole cell: a polygon of it is filled, and has no edge there.
Cell Cover::backdrop(std::span<const Stroke* const> strokes) const {
  std::uint32_t polygon = filled_.next(0);
  for (const Stroke* stroke : strokes) {
    if (ring_of(stroke).polygon == polygon) polygon = filled_.next(polygon + 1);
  }
  return region_of(polygon);
}

/// Takes the strokes of the first polygon, and returns how many they are.
std::size_t Cover::add_polygon(std::span<const Stroke* const> strokes, std::vector<Run>& runs) const {
  const std::uint32_t polygon = ring_of(strokes[0]).polygon;
  const std::size_t first_run = runs.size();
  std::int32_t vetoes_from_afar = polygons_[polygon].vetoes;
  const Ring* ring = nullptr;
  std::size_t taken = 0;
  for (; taken < strokes.size() && ring_of(strokes[taken]).polygon == polygon; ++taken) {
    const Stroke& stroke = *strokes[taken];
    const bool same_ring = &ring_of(&stroke) == ring;
    if (same_ring && runs.back().first + runs.back().edges == stroke.first) {
      runs.back().edges += stroke.edges;
      runs.back().ends_beyond = stroke.ends_beyond;
      continue;
    }
    if (same_ring) runs.back().last_of = Run::nothing;
    ring = &ring_of(&stroke);
    if (!same_ring) vetoes_from_afar -= veto(ring->winding, ring->hole);
    runs.push_back({.first = stroke.first,
                    .edges = stroke.edges,
                    .winding = same_ring ? 0 : ring->winding,
                    .region = polygons_[polygon].region,
                    .hole = ring->hole,
                    .starts_beyond = stroke.starts_beyond,
                    .ends_beyond = stroke.ends_beyond,
                    .last_of = Run::ring});
  }
  runs.back().last_of = Run::polygon;
  if (vetoes_from_afar > 0) runs.resize(first_run);
  return taken;
}

Cell Cover::describe_cell(std::span<const Stroke* const> strokes, std::vector<Run>& runs) const {
  const Cell behind = backdrop(strokes);
  runs.clear();
  while (!strokes.empty() && (behind < 0 || region_of(ring_of(strokes[0]).polygon) < behind)) {
    strokes = strokes.subspan(add_polygon(strokes, runs));
  }
  if (runs.empty()) return behind;
  if (behind >= 0) runs.push_back({.winding = 1, .region = static_cast<std::uint32_t>(behind)});
  runs.back().last_of = Run::cell;
  return behind;
}

}  // namespace elbowroom::locating
