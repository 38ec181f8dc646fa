// The rim of the free space among any number of obstacles.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "place/close_calls.hpp"
#include "place/rim.hpp"

namespace elbowroom {

/// Quarters a window until few sides cross each cell, and cuts only those against each other. A cell ends early if it
/// is in one blocker or one filled area, or near no obstacle, so the work follows the rim and not what lies behind it.
class RimSearch {
 public:
  /// Takes a free stretch, counted from the origin, and the blocker on its left, whose side it is.
  using Visit = std::function<void(const Track& stretch, std::uint32_t blocker)>;

  RimSearch(Blockers& blockers, Point origin) : blockers_(blockers), origin_(origin), finder_(blockers) {}

  /// Visits the rim in `origin + window`. A stretch may come in parts, and more than once.
  void visit_all(const Box& window, Visit visit);
  /// The step from the origin, which is blocked, to the nearest free position within `radius`.
  [[nodiscard]] std::optional<Point> nearest(double radius);
  /// During a visit: the blockers, as they are within a few roundings of the stretch.
  [[nodiscard]] const CollisionSpace& nearby() const { return space_; }

 private:
  /// The blockers that meet a cell, each by those of its sides that do. A side is a `Slab::beyond`.
  struct Crowd {
    std::vector<std::uint32_t> blockers;
    std::vector<std::uint32_t> starts{0};  // in `sides`
    std::vector<Slab> sides;

    [[nodiscard]] std::span<const Slab> sides_of(std::size_t member) const {
      return std::span(sides).first(starts[member + 1]).subspan(starts[member]);
    }
    /// Adds a blocker if it meets the cell. False if it covers it.
    bool admit(std::uint32_t blocker, std::span<const Slab> own, const Box& cell, double tolerance);
  };

  void search(const Box& window);
  [[nodiscard]] bool worth_a_look(const Box& cell) const;
  [[nodiscard]] Box with_slack(const Box& cell) const { return cell.grown(8 * blockers_.rounding()); }
  /// Gathers the obstacles of a cell, and says whether its quarters had better gather their own.
  [[nodiscard]] bool is_crowded(const Box& cell, int depth);
  /// Looks for the nearest position among the blockers that were built. False if that takes too many of them.
  bool settle_by_few(const Box& cell);
  void refine_built(const Box& cell);
  void refine(const Box& cell, const Crowd& crowd, int depth);
  /// Leaves out most of the blockers that another hides within the cell.
  [[nodiscard]] Crowd without_hidden(const Crowd& crowd, const Box& cell) const;
  void follow_sides(const Box& cell, const Crowd& crowd);
  void follow_exactly(const Track& track, const Rail& rail, const Crowd& crowd, std::uint32_t blocker);
  [[nodiscard]] bool too_far(const Track& track) const { return length(track.at(track.nearest())) > radius_; }
  void offer(Point step);
  void report(const Track& stretch, std::uint32_t blocker);

  Blockers& blockers_;
  Point origin_;
  Visit visit_;  // none while it looks for the nearest
  std::optional<Point> nearest_;
  GapFinder finder_;
  double radius_ = infinity;
  CollisionSpace space_;
  Rim rim_;
  std::vector<Slab> slabs_;
  std::vector<std::uint32_t> edges_;
};

}  // namespace elbowroom
