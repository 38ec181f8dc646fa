// What a cell of the index knows of the rings that pass through it, and how that locates a point of the cell.
#pragma once

#include <cstdint>
#include <vector>

#include "elbowroom/locator.hpp"
#include "polygon/locate/crossings.hpp"

namespace elbowroom::locating {

/// Edges that follow one another in a ring. A cell's runs are in the order of the input. A polygon with runs for its
/// holes alone has a shell that covers the cell, and a last run of no edges stands for a region that covers the cell.
///
/// The ring's other edges miss the cell. Their share of its winding number is a constant, `winding`, but for a step at
/// the height of each end of a run that lies beyond the cell's right side, where the ray passes from a run to them.
struct Run {
  std::uint32_t first = 0;  ///< The first vertex.
  std::uint32_t edges = 0;
  std::int32_t winding = 0;
  std::uint32_t region : 27 = 0;
  std::uint32_t hole : 1 = 0;
  std::uint32_t starts_beyond : 1 = 0;
  std::uint32_t ends_beyond : 1 = 0;
  /// The largest of the things that this run is the last of.
  std::uint32_t last_of : 2 = nothing;

  static constexpr std::uint32_t nothing = 0;
  static constexpr std::uint32_t ring = 1;
  static constexpr std::uint32_t polygon = 2;
  static constexpr std::uint32_t cell = 3;

  /// What the steps at its ends add at this height.
  [[nodiscard]] int steps(const Point* vertices, double y) const {
    return (starts_beyond & static_cast<int>(vertices[first].y > y)) -
           (ends_beyond & static_cast<int>(vertices[first + edges].y > y));
  }
  /// This run's share of its ring's winding number.
  [[nodiscard]] Crossings crossings(const Point* vertices, const Point& point) const {
    Crossings result = crossings_of(vertices + first, edges, point);
    result.winding += winding + steps(vertices, point.y);
    return result;
  }
};

/// 1 if a ring keeps its polygon from being filled where it has this winding number, else 0.
[[nodiscard]] constexpr int veto(int winding, bool hole) { return static_cast<int>((winding != 0) == hole); }

/// Appends a run for each whole ring of a region whose points start at `first_vertex`. None is the last of a cell.
void add_whole_rings(const Region& region, std::uint32_t number, std::uint32_t first_vertex, std::vector<Run>& runs);

/// Locates a point of the cell whose runs start at `run`.
[[nodiscard]] Whereabouts search(const Point* vertices, const Run* run, const Point& point);

/// `locate` of a finite point in a region of one ring, with no look at its box.
[[nodiscard]] Location locate_in_only_ring(const Region& region, const Point& point);

}  // namespace elbowroom::locating
