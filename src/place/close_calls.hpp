// What is left of a track outside the blockers. With no tolerance, exact arithmetic settles what rounding leaves open.
#pragma once

#include <span>
#include <vector>

#include "place/blockers.hpp"

namespace elbowroom {

/// The points of a segment plus a shift, with nothing rounded.
struct Rail {
  Segment segment;
  Point shift;
};

/// Replaces `sides` by those of a blocker that has no margin. It lies on their left.
void find_sides(const Blockers::Source& source, std::vector<Rail>& sides);

class GapFinder {
 public:
  explicit GapFinder(const Blockers& blockers) : blockers_(blockers) {}

  /// The parts of `track` that are in no blocker of `space`, in order. They last until the next call.
  ///
  /// `track` is `rail`, rounded and counted from the blockers' origin, and starts where that does. `numbers` holds the
  /// number among `Blockers` of each blocker of `space`, or is empty if those are the same.
  [[nodiscard]] std::span<const Track> gaps(const Track& track, const Rail& rail, const CollisionSpace& space,
                                            std::span<const std::uint32_t> numbers = {});

 private:
  const Blockers& blockers_;
  std::vector<Cut> cuts_;
  std::vector<Track> gaps_;
};

}  // namespace elbowroom
