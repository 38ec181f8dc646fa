#include <algorithm>
#include <cmath>
#include <tuple>

#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

constexpr std::size_t most_tries = 32;

/// A level stretch inside a polygon.
struct Chord {
  Point middle;
  double half_width = 0;
};

/// The widest at the height `y`. It is rounded, so its middle has yet to be tested.
Chord widest_chord(const Region& region, Region::Rings rings, double y) {
  thread_local std::vector<std::tuple<double, std::uint32_t, int>> crossings;
  crossings.clear();
  for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
    const std::span<const Point> ring = region.closed_ring(index);
    for (std::size_t i = 1; i < ring.size(); ++i) {
      if ((ring[i - 1].y > y) == (ring[i].y > y)) continue;
      const auto [low, high] = std::minmax(ring[i - 1], ring[i], [](Point a, Point b) { return a.y < b.y; });
      const double rise = high.y - low.y;
      const double share = rise < infinity ? (y - low.y) / rise : (y / 2 - low.y / 2) / (high.y / 2 - low.y / 2);
      const double half_step = (high.x / 2 - low.x / 2) * share;
      crossings.emplace_back(low.x + half_step + half_step, index - rings.shell, ring[i].y > y ? 1 : -1);
    }
  }
  // The order of ties does not matter, as there is no width between them.
  std::ranges::sort(crossings, {}, [](const auto& crossing) { return std::get<double>(crossing); });

  Chord widest;
  thread_local std::vector<int> windings;
  windings.assign(rings.end - rings.shell, 0);
  int filled_rings = 0;
  double left = 0;
  for (const auto& [x, ring, way] : crossings) {
    const bool only_in_shell = filled_rings == 1 && windings[0] != 0;
    if (only_in_shell && x / 2 - left / 2 > widest.half_width) widest = {{left / 2 + x / 2, y}, x / 2 - left / 2};
    filled_rings += static_cast<int>(windings[ring] == 0) - static_cast<int>(windings[ring] + way == 0);
    windings[ring] += way;
    left = x;
  }
  return widest;
}

Box shell_bounds(const Region& region, Region::Rings rings) {
  return region.ring_count() == 1 ? region.bounds() : bounds(region.ring(rings.shell));
}

/// Near the middle of the polygon, and halfway between the heights of two vertices, so that no level edge is there.
double middle_height(const Region& region, Region::Rings rings) {
  const Box box = shell_bounds(region, rings);
  const double middle = box.centre().y;
  double below = box.min.y;
  double above = box.max.y;
  for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
    for (const Point point : region.ring(index)) {
      below = std::max(below, point.y <= middle ? point.y : -infinity);
      above = std::min(above, point.y > middle ? point.y : infinity);
    }
  }
  return below / 2 + above / 2;
}

/// The middles of the tallest bands between the heights of vertices.
std::vector<double> other_heights(const Region& region, Region::Rings rings) {
  const Box box = shell_bounds(region, rings);
  std::vector<double> levels;
  for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
    for (const Point point : region.ring(index)) {
      if (box.min.y <= point.y && point.y <= box.max.y) levels.push_back(point.y);
    }
  }
  std::ranges::sort(levels);
  std::vector<std::pair<double, double>> bands;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    bands.emplace_back(levels[i - 1] - levels[i], levels[i - 1] / 2 + levels[i] / 2);
  }
  std::ranges::sort(bands);
  std::vector<double> heights;
  for (std::size_t i = 0; i < std::min(most_tries, bands.size()); ++i) heights.push_back(bands[i].second);
  return heights;
}

bool is_inside(const Region& region, const Chord& chord) {
  return chord.half_width > 0 && locate(region, chord.middle) == Location::inside;
}

}  // namespace

std::optional<Point> interior_point(const Region& region) {
  Chord widest;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const Region::Rings rings = region.rings_of(polygon);
    const Chord chord = widest_chord(region, rings, middle_height(region, rings));
    if (chord.half_width > widest.half_width) widest = chord;
  }
  if (is_inside(region, widest)) return widest.middle;

  std::vector<Chord> chords;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const Region::Rings rings = region.rings_of(polygon);
    chords.push_back(widest_chord(region, rings, middle_height(region, rings)));
    for (const double y : other_heights(region, rings)) chords.push_back(widest_chord(region, rings, y));
  }
  std::ranges::stable_sort(chords, std::greater(), &Chord::half_width);
  for (const Chord& chord : std::span(chords).first(std::min(most_tries, chords.size()))) {
    if (is_inside(region, chord)) return chord.middle;
  }
  return std::nullopt;
}

}  // namespace elbowroom
