// Polygons that share edges, as tiles and parcels do, are glued along those before the engine sees them.
#pragma once

#include <cstdint>
#include <vector>

#include "overlay/overlay.hpp"

namespace elbowroom::overlay {

/// Two edges that join the same points in opposite directions cancel, and the rest are linked round them. That changes
/// no winding number, so it is right even if the polygons overlap.
class Tiles {
 public:
  /// There will be about so many points.
  explicit Tiles(std::size_t points);

  /// It is quickest if neighbours come soon after each other.
  void add(const Region& region, std::size_t polygon);
  [[nodiscard]] std::size_t point_count() const { return rings_.points.size(); }
  [[nodiscard]] std::size_t cancelled_count() const { return cancelled_count_; }

  /// Gives `job` a layer of all that is left. Joints in the middle of a straight side are dropped.
  void add_outlines(Overlay& job);

 private:
  struct Entry {
    std::uint32_t key;
    std::uint32_t edge;
  };
  /// Marks the detour of an edge that is cancelled.
  static constexpr std::uint32_t cancelled = 1U << 31;

  void cancel(std::uint32_t edge, std::uint32_t other);
  void cancel_with_recent_edges(std::uint32_t first, std::uint32_t last);
  /// Returns the edges that it looked at.
  std::vector<std::uint32_t> cancel_the_rest();
  void trace(std::uint32_t first, std::vector<Point>& outline);

  Paths rings_;
  /// For each point, `none` if an outline leaves it by its edge. Otherwise another point in the same place, to try
  /// instead: the end of the edge that cancelled its own, or the start of its ring.
  std::vector<std::uint32_t> detours_;
  std::vector<Entry> recent_;  // a hash table of edges that forgets, and so stays in the cache
  std::size_t cancelled_count_ = 0;
};

}  // namespace elbowroom::overlay
