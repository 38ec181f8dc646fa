// The free position nearest to a target.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "place/collision_space.hpp"

namespace elbowroom {

/// The answer is the target or lies on the side of some blocker. Most blockers have no say in it, so the search starts
/// with none, and takes one on only when the best position so far lies inside it. Its buffers serve many searches.
class NearestSearch {
 public:
  /// What the caller thinks of a position that is outside all blockers.
  enum class Verdict {
    good,
    swallowed,  // it is inside a filled area whose edges are among the blockers
    blocked,    // it is inside the blocker that the caller has just written out
    bad,        // so is all of the stretch that it came from, for all the caller cares
  };
  using Judge = std::function<Verdict(Point position, std::vector<Slab>& blocker)>;

  /// Looks no further than `radius`. The blockers of `space` must not have been moved, and are left as they were.
  [[nodiscard]] std::optional<Point> find(CollisionSpace& space, Point target, double radius, double tolerance,
                                          const Judge& judge);

  /// Grows with the time spent in all searches, but is the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Candidate {
    std::uint64_t distance;  // the bits of its square, which are in the same order
    std::uint32_t track;     // in `tracks_`; it also settles ties
    std::uint32_t cut_by;    // how many blockers were active when it was last cut

    bool operator<(const Candidate& other) const { return distance + (track > other.track ? 1 : 0) > other.distance; }
  };

  std::optional<Point> search(CollisionSpace& space, double tolerance, const Judge& judge);
  void offer(const Track& track, std::uint32_t cut_by);
  void activate_slabs();
  void take_from(CollisionSpace& space, std::uint32_t blocker);

  std::uint64_t work_ = 0;
  Point target_;
  double radius_ = 0;
  std::vector<Track> tracks_;
  CollisionSpace active_;
  std::vector<bool> taken_;
  std::vector<Candidate> heap_;
  std::vector<Slab> slabs_;
  std::vector<Cut> cuts_;
  std::vector<Track> gaps_;
};

}  // namespace elbowroom
