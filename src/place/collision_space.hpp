// The positions that a shape may not take, as a union of convex blockers, and the two questions asked of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "elbowroom/placement.hpp"

namespace elbowroom {

/// The points p with low < dot(normal, p) < high. The normal has length 1. A blocker is what some slabs share.
struct Slab {
  Point normal;
  double low = -infinity;
  double high = infinity;

  /// A half plane, but for a far side that lets `CollisionSpace::nowhere` get rid of it.
  [[nodiscard]] static Slab beyond(Point normal, double low) { return {normal, low, 0x1p800}; }
};

/// The points `origin + heading * t`, for t in a stretch. The heading has length 1.
struct Track {
  Point origin;
  Point heading;
  Stretch stretch;

  [[nodiscard]] static Track along(const Segment& segment) {
    return {segment.from, unit(segment.to - segment.from), {0, distance(segment.from, segment.to)}};
  }
  [[nodiscard]] Point at(double t) const { return origin + heading * t; }
  /// The t of the point that is nearest to (0, 0).
  [[nodiscard]] double nearest() const {
    const double foot = -dot(origin, heading);
    return foot < stretch.from ? stretch.from : foot > stretch.to ? stretch.to : foot;
  }
};

/// The open stretch of a track that lies in one blocker.
struct Cut {
  Stretch touching;  // between the blocker's sides
  Stretch sunk;      // deeper in it than the tolerance
  std::uint32_t blocker;
};

/// Appends what is left of `track` outside the `cuts`, which it sorts. Whether there is a gap between two cuts is
/// decided with the tolerance, and where it lies without, so the tolerance shows only in exact fits.
void add_gaps(const Track& track, std::vector<Cut>& cuts, std::vector<Track>& gaps);

class CollisionSpace {
 public:
  static constexpr std::uint32_t group_size = 8;
  /// A blocker that is moved here blocks nothing.
  static constexpr Point nowhere{0x1p900, 0x1.8p890};

  void clear();
  void add(std::span<const Slab> blocker);
  /// Shifts a blocker by `offset` from where it was added.
  void move(std::uint32_t blocker, Point offset) {
    Group& group = groups_[blocker / group_size];
    group.offset_x[blocker % group_size] = offset.x;
    group.offset_y[blocker % group_size] = offset.y;
  }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// Replaces `slabs` by those with which a blocker was added.
  void slabs_of(std::uint32_t blocker, std::vector<Slab>& slabs) const;

  /// Appends a cut for each blocker that `track` sinks into, in the order of the blockers.
  void cut(const Track& track, double tolerance, std::vector<Cut>& cuts) const;
  /// The same, from one blocker on. It gives up, and returns false, as soon as one blocker covers all of the track.
  bool cut_unless_covered(const Track& track, double tolerance, std::vector<Cut>& cuts,
                          std::uint32_t first_blocker = 0) const;
  /// The blocker in which `point` lies deepest, if that is deeper than the tolerance.
  [[nodiscard]] std::optional<std::uint32_t> deepest(Point point, double tolerance) const;

  /// One slab of each of eight blockers. Those that have fewer are filled up with slabs that hold everything.
  struct alignas(64) Row {
    double normal_x[group_size], normal_y[group_size], low[group_size], high[group_size];
  };
  struct alignas(64) Group {
    double offset_x[group_size], offset_y[group_size];
    std::uint32_t first_row, end_row;
  };

 private:
  std::vector<Group> groups_;
  std::vector<Row> rows_;
  std::uint32_t size_ = 0;
};

}  // namespace elbowroom
