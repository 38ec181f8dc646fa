#include <algorithm>
#include <cmath>
#include <tuple>

#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

/// A level stretch inside a polygon.
struct Chord {
  Point middle;
  double half_width = 0;
};

/// The widest at the height `y`. It is rounded, so its middle has yet to be tested.
Chord widest_chord(const Region& region, Region::Rings rings, double y) {
  std::vector<std::tuple<double, std::uint32_t, int>> crossings;
  for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
    const std::span<const Point> ring = region.closed_ring(index);
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const auto [low, high] = std::minmax(ring[i - 1], ring[i], [](Point a, Point b) { return a.y < b.y; });
      if (low.y > y || high.y <= y) continue;
      const double rise = high.y - low.y;
      const double share = rise < infinity ? (y - low.y) / rise : (y / 2 - low.y / 2) / (high.y / 2 - low.y / 2);
      const double half_step = (high.x / 2 - low.x / 2) * share;
      crossings.emplace_back(low.x + half_step + half_step, index - rings.shell, ring[i].y > y ? 1 : -1);
    }
  }
  std::ranges::sort(crossings);

  Chord widest;
  std::vector<int> windings(rings.end - rings.shell);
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

/// Halfway between the heights of vertices, so that no level edge is there: first at the middle of the polygon, and
/// then in the `spare` tallest such bands.
std::vector<double> heights_to_try(const Region& region, Region::Rings rings, std::size_t spare) {
  const Box box = bounds(region.ring(rings.shell));
  const double middle = box.centre().y;
  double below = box.min.y;
  double above = box.max.y;
  std::vector<double> levels;
  for (std::uint32_t index = rings.shell; index < rings.end; ++index) {
    for (const Point point : region.ring(index)) {
      if (point.y <= middle) below = std::max(below, point.y);
      if (point.y > middle) above = std::min(above, point.y);
      if (spare > 0 && box.min.y <= point.y && point.y <= box.max.y) levels.push_back(point.y);
    }
  }
  std::ranges::sort(levels);
  std::vector<std::pair<double, double>> bands;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    bands.emplace_back(levels[i - 1] - levels[i], levels[i - 1] / 2 + levels[i] / 2);
  }
  std::ranges::sort(bands);
  std::vector<double> heights{below / 2 + above / 2};
  for (std::size_t i = 0; i < std::min(spare, bands.size()); ++i) heights.push_back(bands[i].second);
  return heights;
}

}  // namespace

std::optional<Point> interior_point(const Region& region) {
  constexpr std::size_t most_tries = 32;
  for (const std::size_t spare_heights : {std::size_t{0}, most_tries}) {
    std::vector<Chord> chords;
    for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      const Region::Rings rings = region.rings_of(polygon);
      for (const double y : heights_to_try(region, rings, spare_heights)) {
        if (const Chord chord = widest_chord(region, rings, y); chord.half_width > 0) chords.push_back(chord);
      }
    }
    std::ranges::stable_sort(chords, std::greater(), &Chord::half_width);
    for (const Chord& chord : std::span(chords).first(std::min(most_tries, chords.size()))) {
      if (locate(region, chord.middle) == Location::inside) return chord.middle;
    }
  }
  return std::nullopt;
}

}  // namespace elbowroom
