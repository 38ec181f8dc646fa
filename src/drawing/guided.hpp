// Places one new label along a line, or inside a closed shape.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "drawing/explanation.hpp"
#include "drawing/guides.hpp"
#include "drawing/stamp.hpp"

namespace elbowroom {

/// Where a label goes or, with a reason, where it would have liked to.
struct Spot {
  Stance pose;
  std::string_view reason;  // empty if it is placed
};

/// A label that looks for its place.
struct Seeker {
  const NewLabel& label;
  const Stamp& stamp;
  double clearance;
  const Obstacles& obstacles;
  Explanation* explanation;  // is added to, unless it is null
};

/// What a label needs. Drawings only fill up, so where it finds no room, no later one that needs as much will.
struct Need {
  Need(const Shape& shape, double margin);
  [[nodiscard]] bool is_within(const Need& other) const;

  std::vector<Point> corners;
  Region convex;  // the shape, if it is one piece
  double clearance;
};

/// Places labels along one set of guides, which must outlive it.
class GuideFiller {
 public:
  explicit GuideFiller(std::span<const Guide> guides) : guides_(guides) {}

  /// Finds the first free place from the start of the first guide that has one or, for a label that repeats, every
  /// place on every guide. It hands each to `take`, which makes it an obstacle, or else one spot with a reason.
  void place(const Seeker& seeker, const std::function<void(const Spot&)>& take);

 private:
  /// A place on the guides, by that of a label's middle.
  struct Mark {
    std::size_t guide = 0;
    std::size_t path = 0;
    std::ptrdiff_t edge = 0;
    double along = 0;

    friend auto operator<=>(const Mark&, const Mark&) = default;
  };
  /// A label, and the mark before which it found no room.
  struct Passed {
    explicit Passed(const Seeker& seeker);
    /// Whether `other` runs past the same things, and needs as much.
    [[nodiscard]] bool speaks_for(const Passed& other) const;

    Need need;
    double height;
    Side side;
    std::optional<double> angle;
    Mark mark;
  };

  void note(Passed label, const Mark& mark);
  [[nodiscard]] Spot spot_without_room(const Seeker& seeker) const;

  std::span<const Guide> guides_;
  std::vector<Passed> passed_;
};

/// Places labels inside one closed shape, which must outlive it.
class AreaFiller {
 public:
  explicit AreaFiller(const Region& area) : area_(area) {}

  /// The roomiest free place, or else that nearest to the label's point.
  [[nodiscard]] std::optional<Point> place(const Seeker& seeker, const Shape& shape);
  [[nodiscard]] const Region& area() const { return area_; }

 private:
  /// Once a shape holds many labels, each looks only at one part of it: the one that had most room when last seen.
  struct Tile {
    std::optional<Box> window;  // none for the whole
    int labels = 0;
    std::vector<Need> misfits;
  };

  [[nodiscard]] std::optional<Point> place_in_tiles(const Seeker& seeker, const Shape& shape, const FitOptions& fit);
  void put_back(Tile tile, double room);

  const Region& area_;
  std::optional<Container> container_;
  Point middle_;
  std::vector<Need> misfits_;
  std::multimap<double, Tile, std::greater<>> tiles_{{infinity, Tile{}}};  // by their room
};

/// The place in the first of `areas` that has one. One that holds the label's point goes before the others.
[[nodiscard]] Spot spot_inside(const Seeker& seeker, std::span<AreaFiller* const> areas);

}  // namespace elbowroom
