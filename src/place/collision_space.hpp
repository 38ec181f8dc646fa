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

  /// A half plane.
  [[nodiscard]] static Slab beyond(Point normal, double low) { return {normal, low}; }
  [[nodiscard]] Slab shifted(Point step) const { return {normal, low + dot(normal, step), high + dot(normal, step)}; }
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
  [[nodiscard]] Segment ends() const { return {at(stretch.from), at(stretch.to)}; }
  [[nodiscard]] Point middle() const { return at(stretch.from / 2 + stretch.to / 2); }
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

/// Whether there is a gap between two cuts is decided with the tolerance, by the stretch that is `afloat`. Where it
/// lies is decided without, by the one that is `clear` if there is one. So the tolerance shows only in exact fits.
[[nodiscard]] Stretch gap_between(const Stretch& clear, const Stretch& afloat);

/// Appends what is left of `track` outside the `cuts`, which it sorts.
void add_gaps(const Track& track, std::vector<Cut>& cuts, std::vector<Track>& gaps);

class CollisionSpace {
 public:
  static constexpr std::uint32_t group_size = 8;
  static constexpr Box everywhere = Box{{}, {}}.grown(infinity);

  void clear();
  /// Queries are quicker if blockers come with `bounds` that hold them, and neighbours one after another.
  void add(std::span<const Slab> blocker, const Box& bounds = everywhere);
  [[nodiscard]] std::uint32_t size() const { return table_.size; }
  /// Replaces `slabs` by those with which a blocker was added.
  void slabs_of(std::uint32_t blocker, std::vector<Slab>& slabs) const;

  /// Appends a cut for each blocker that `track` sinks into, in the order of the blockers.
  void cut(const Track& track, double tolerance, std::vector<Cut>& cuts) const;
  /// The same, but it gives up, and returns false, as soon as one blocker covers all of the track.
  bool cut_unless_covered(const Track& track, double tolerance, std::vector<Cut>& cuts) const;
  /// Whether there would be no cuts.
  [[nodiscard]] bool is_free(const Track& track, double tolerance) const;
  /// The blocker in which `point` lies deepest, if that is deeper than the tolerance.
  [[nodiscard]] std::optional<std::uint32_t> deepest(Point point, double tolerance) const;

  /// One slab of each of eight blockers. Those that have fewer are filled up with slabs that hold everything.
  struct alignas(64) Row {
    double normal_x[group_size], normal_y[group_size], low[group_size], high[group_size];
  };
  struct Group {
    Box bounds;
    std::uint32_t first_row, end_row;
  };
  struct Table {
    std::vector<Group> groups;
    std::vector<Row> rows;
    std::uint32_t size = 0;

    [[nodiscard]] std::span<const Row> rows_of(const Group& group) const {
      return std::span(rows).subspan(group.first_row, group.end_row - group.first_row);
    }
  };

 private:
  Table table_;
};

}  // namespace elbowroom
