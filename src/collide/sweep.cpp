// Moving shapes and rays. A shape that moves along a line meets a piece where that line enters their difference.
#include <algorithm>
#include <vector>

#include "collide/piece_pairs.hpp"
#include "collide/round.hpp"
#include "elbowroom/error.hpp"
#include "polygon/require_ray.hpp"

namespace elbowroom {
namespace {

using namespace collision;

/// How far a ray from (0, 0) goes before it is in a box.
double distance_into(const Box& box, Point heading) {
  double entry = 0;
  double exit = infinity;
  for (const auto axis : {&Point::x, &Point::y}) {
    if (heading.*axis != 0) {
      const auto [near, far] = std::minmax({box.min.*axis / heading.*axis, box.max.*axis / heading.*axis});
      entry = std::max(entry, near);
      exit = std::min(exit, far);
    } else if (box.min.*axis > 0 || box.max.*axis < 0) {
      return infinity;
    }
  }
  return entry <= exit ? entry : infinity;
}

struct PairEntry {
  PiecePair pair;
  Entry entry;
};

/// The nearest of the entries that `enter` finds, for the pairs that come within `margin` on the way.
template <class Enter>
std::optional<PairEntry> first_entry(const PiecePairs& pairs, Point heading, double reach, double margin,
                                     const Enter& enter) {
  std::optional<PairEntry> first;
  double limit = std::min(reach, std::numeric_limits<double>::max());
  const auto rank = [&](const Box& box) { return distance_into(box.grown(margin), heading); };
  pairs.search(limit, rank, [&](PiecePair pair) {
    const std::optional<Entry> entry = enter(pair);
    if (entry && (first ? entry->distance < limit : entry->distance <= limit)) {
      first = {pair, *entry};
      limit = entry->distance;
    }
    return limit;
  });
  return first;
}

/// A wall that a shape all but touches. It allows the moves that go at least `sunk` along `normal`.
struct Brace {
  Point normal;
  double sunk;
  double slack;  // by which a move may fall short

  [[nodiscard]] bool allows(Point move) const { return dot(normal, move) >= sunk - slack; }
};

/// Each move ends on a rounded position, which may be that much too deep.
double tolerance_of_move(const Frame& frame, double length) {
  return frame.tolerance + (taxi_length(frame.pose_a.position) + 4 * length) * 0x1p-50;
}

/// One shape that moves against one obstacle. Neither is empty.
class Sweep {
 public:
  Sweep(const Posed& shape, const Posed& obstacle, double length)
      : frame_(shape, obstacle), pairs_(frame_), tolerance_(tolerance_of_move(frame_, length)) {}
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  [[nodiscard]] std::optional<Impact> impact(Point step) const {
    const double reach = length(step);
    const Point heading = frame_.to_world().turn_back(step / reach);
    const auto first = first_entry(pairs_, heading, reach, frame_.radius() + skin(), [&](PiecePair pair) {
      return matters(pair, heading) ? enter(pairs_.difference(pair), heading, reach) : std::nullopt;
    });
    if (!first) return {};
    const auto [distance, normal] = first->entry;
    const Point on_b = pairs_.difference(first->pair).gap(heading * distance).on_b;
    return Impact{distance / reach, frame_.to_world()(on_b + normal * frame_.b.radius), frame_.world_normal(normal)};
  }

  [[nodiscard]] bool sunk_among_pieces() const { return !frame_.both_convex() && is_sunk(4 * skin()); }
  /// Whether it is in the obstacle by more than rounding.
  [[nodiscard]] bool is_sunk() const { return is_sunk(tolerance_); }

  void add_braces(std::vector<Brace>& braces) const {
    const double range = frame_.radius() + 4 * skin();
    pairs_.search_near({}, range, [&](PiecePair pair) {
      if (!pairs_.is_inner(pair)) {
        const Difference difference = pairs_.difference(pair);
        const Gap gap = difference.gap();
        const double sunk = radius_of(difference) - gap.width;
        if (std::abs(sunk) < 4 * skin()) braces.push_back({frame_.world_normal(gap.normal), sunk, tolerance_ / 4});
      }
      return range;
    });
  }

 private:
  [[nodiscard]] double skin() const { return 4 * tolerance_; }

  [[nodiscard]] bool is_sunk(double depth) const {
    bool sunk = false;
    pairs_.search_near({}, frame_.radius(), [&](PiecePair pair) {
      sunk = pairs_.difference(pair).gap().width < frame_.radius() - depth;
      return sunk ? PiecePairs::done : frame_.radius();
    });
    return sunk;
  }

  /// A point or line that moves gets a skin. It would else slip between two walls, or stop on a line and forget from
  /// which side it came.
  [[nodiscard]] double radius_of(const Difference& difference) const {
    return difference.a().size() < 3 ? std::max(frame_.radius(), skin()) : frame_.radius();
  }

  /// Of the inner pieces, only a seam that moves lengthwise matters: a point could pass along it.
  [[nodiscard]] bool matters(PiecePair pair, Point heading) const {
    if (!pairs_.is_inner(pair)) return true;
    const Corners seam = frame_.a.corners(pair.a);
    if (frame_.b.pieces[pair.b].inner || seam.size() != 2 || frame_.b.corners(pair.b).size() > 2) return false;
    return std::abs(cross(frame_.a_to_b.turn(seam[1].at - seam[0].at), heading)) <= skin();
  }

  /// A move that never gets deeper than rounding is no impact. That is what lets a shape slide over a seam.
  [[nodiscard]] std::optional<Entry> enter(const Difference& difference, Point heading, double reach) const {
    const auto come_within = [&](double gap) {
      return gap > 0 ? difference.reach(heading, gap) : difference.pierce(heading, -gap);
    };
    const double radius = radius_of(difference);
    const Gap start = difference.gap();
    const double held = std::min(radius, start.width);
    // What is clear of a line must stay so, as it is never inside one.
    const std::optional<Entry> deep = come_within(std::max(held - tolerance_, held > 0 ? held / 2 : -infinity));
    if (!deep || deep->distance > reach + tolerance_) return {};
    if (start.width <= radius) return Entry{0, radius > skin() ? start.normal : deep->normal};
    const Entry entry = come_within(radius).value_or(*deep);
    return Entry{entry.distance, start.width <= radius + tolerance_ && radius == 0 ? deep->normal : entry.normal};
  }

  Frame frame_;
  PiecePairs pairs_;
  double tolerance_;
};

Posed shifted(Posed shape, Point step) {
  shape.pose.position = shape.pose.position + step;
  return shape;
}

bool is_moderate(const Point& step) { return taxi_length(step) > 0x1p-100 && taxi_length(step) < 0x1p100; }

void require_step(Point step) {
  if (!(taxi_length(step) <= largest_number)) throw Error("a step is not finite, or is beyond 1e100");
}

/// `longest` is the length of the whole move, of which `step` is a part, so that all its parts have one tolerance.
std::optional<Impact> impact_on(const Posed& obstacle, const Posed& shape, Point step, double longest) {
  const Frame frame(shape, obstacle);
  if (frame.either_empty() || step == Point{}) return {};
  if (frame.both_small() || (is_round_and_simple(frame.a, frame.b) &&
                             frame.a.radius > 0x1p20 * tolerance_of_move(frame, longest) && is_moderate(step))) {
    const Point local = frame.to_world().turn_back(step);
    const double margin = 8 * tolerance_of_move(frame, longest);
    const auto [verdict, share, normal, touch] =
        frame.both_small() ? approach_in_lanes(frame, local, margin) : approach_of_round(frame, local, margin);
    if (verdict == Verdict::no) return {};
    if (verdict == Verdict::yes) return Impact{share, frame.to_world()(touch), frame.world_normal(normal)};
  }
  const Sweep direct(shape, obstacle, longest);
  const std::optional<Impact> impact = direct.impact(step);
  if (!impact || !direct.sunk_among_pieces()) return impact;
  // On its way out it may have to enter more pieces, so the whole shapes say which way is in.
  const std::optional<Contact> sunk = contact(shape, obstacle);
  if (!sunk) return impact;
  if (dot(unit(step), sunk->normal) < -0x1p-30) return Impact{0, sunk->points[0], sunk->normal};
  const Posed parted = shifted(shape, sunk->normal * sunk->depth);
  return Sweep(parted, obstacle, longest).impact(step);
}

/// A box with a margin far above the tolerance of a move, so that shapes whose boxes are apart cannot affect each
/// other.
Box surroundings_of(const Posed& shape, double longest) {
  return bounds(shape).grown(0x1p-38 * (shape.form->scale + taxi_length(shape.pose.position) + longest) + 0x1p-490);
}

struct Wall {
  const Posed* shape;
  Box surroundings;
};

/// The walls that may matter to a move. The list lasts until the next call.
std::span<const Posed> walls_near(std::span<const Wall> walls, const Posed& shape, Point step, double longest) {
  Box way = surroundings_of(shape, longest);
  way.add(way.shifted(step));
  thread_local std::vector<Posed> found;
  found.clear();
  for (const Wall& wall : walls) {
    if (way.intersects(wall.surroundings)) found.push_back(*wall.shape);
  }
  return found;
}

std::optional<Impact> first_impact(const Posed& shape, Point step, std::span<const Wall> walls, double longest) {
  std::optional<Impact> first;
  for (const Posed& wall : walls_near(walls, shape, step, longest)) {
    const std::optional<Impact> impact = impact_on(wall, shape, step, longest);
    if (impact && (!first || impact->share < first->share)) first = impact;
  }
  return first;
}

/// The tiny move that undoes what rounding has sunk a shape by, before that can add up and catch on a seam. All walls
/// have their say at once, since in a sharp corner the way off one leads through the other.
Point lift(const Posed& shape, std::span<const Wall> walls, double longest) {
  thread_local std::vector<Brace> braces;
  braces.clear();
  for (const Posed& wall : walls_near(walls, shape, {}, longest)) Sweep(shape, wall, longest).add_braces(braces);
  std::optional<Point> shortest;
  const auto offer = [&](Point move) {
    if (shortest && dot(move, move) >= dot(*shortest, *shortest)) return;
    if (std::ranges::all_of(braces, [&](const Brace& brace) { return brace.allows(move); })) shortest = move;
  };
  offer({});
  for (const Brace& first : braces) {
    if (first.allows({})) continue;
    offer(first.normal * first.sunk);
    for (const Brace& second : braces) {
      const double slope = cross(first.normal, second.normal);
      if (std::abs(slope) > 0x1p-10)
        offer(perpendicular(first.normal * second.sunk - second.normal * first.sunk) / slope);
    }
  }
  return shortest.value_or(Point{});
}

Posed slid(Posed mover, Point step, std::span<const Wall> walls, double longest) {
  constexpr int most_impacts = 64;
  constexpr int most_stalls = 4;
  // Each wall deflects the step that was asked for, and not the last slide. So where a seam offers a false normal, the
  // slide along it is stopped at once by the true wall, whose slide then goes ahead.
  Point slide = step;
  double left = 1;
  for (int impacts = 0, stalls = 0; impacts < most_impacts && stalls < most_stalls; ++impacts) {
    if (stalls == 0) mover = shifted(mover, lift(mover, walls, longest));
    const std::optional<Impact> impact = first_impact(mover, slide * left, walls, longest);
    if (!impact) return shifted(mover, slide * left);
    mover = shifted(mover, slide * (left * impact->share));
    left *= 1 - impact->share;
    stalls = impact->share < 0x1p-30 ? stalls + 1 : 0;
    slide = perpendicular(impact->normal) * cross(impact->normal, step);
  }
  return mover;
}

/// Out of the walls that it has been put or turned into, by `longest` at most. It would else catch on each seam.
Posed surfaced(Posed mover, std::span<const Wall> walls, double longest) {
  constexpr int most_pushes = 4;
  double left = longest;
  for (int pushes = 0; pushes < most_pushes; ++pushes) {
    // The deepest first, since a wall that it has barely reached points back along the seam.
    Contact deepest;
    for (const Posed& wall : walls_near(walls, mover, {}, longest)) {
      if (!Sweep(mover, wall, longest).is_sunk()) continue;
      const Contact found = contact(mover, wall).value_or(Contact());
      if (found.depth > deepest.depth) deepest = found;
    }
    if (deepest.depth == 0 || deepest.depth > left) break;
    left -= deepest.depth;
    mover = slid(mover, deepest.normal * deepest.depth, walls, longest);
  }
  return mover;
}

/// Out of line, so that the common cases need little room on the stack.
[[gnu::noinline]] std::optional<RayImpact> raycast_at_pieces(const Posed& shape, const Ray& ray, double reach) {
  require_ray(ray);
  const Posed origin = dot_at(ray.origin);
  const Frame frame(origin, shape);
  if (frame.either_empty()) return {};
  const Point forward = unit(ray.heading);
  if (intersects(origin, shape)) return RayImpact{0, ray.origin, Point{} - forward};

  const PiecePairs pairs(frame);
  const Point heading = frame.to_world().turn_back(forward);
  const auto first = first_entry(pairs, heading, reach, frame.radius(), [&](PiecePair pair) -> std::optional<Entry> {
    if (pairs.is_inner(pair)) return {};
    const Difference difference = pairs.difference(pair);
    const std::optional<Entry> hit = difference.reach(heading, frame.radius());
    if (hit) return hit;
    // A graze may be lost to rounding, and a ray that meets a line end on crosses no side.
    std::optional<Entry> graze = difference.reach(heading, frame.radius() + frame.tolerance);
    if (graze) graze->distance += frame.tolerance;
    return graze;
  });
  if (!first) return {};
  const auto [distance, normal] = first->entry;
  return RayImpact{distance, ray.origin + forward * distance, frame.world_normal(normal)};
}

[[gnu::always_inline]] inline std::optional<RayImpact> impact_of(const Approach& found, const Posed& shape,
                                                                 const Ray& ray, double reach) {
  if (found.verdict == Verdict::no) return {};
  if (found.verdict == Verdict::in_doubt) return raycast_at_pieces(shape, ray, reach);
  const double distance = found.steps * std::sqrt(dot(ray.heading, ray.heading));
  if (distance > reach) return {};
  return RayImpact{distance, ray.origin + ray.heading * found.steps, found.normal + Point{}};
}

/// `centre` is seen from the ray's origin. Range and tolerance are judged on squares, which the answer needs anyway.
[[gnu::always_inline]] inline std::optional<RayImpact> raycast_at_circle(const Ray& ray, const Posed& shape,
                                                                         double reach, const Point& centre) {
  const Form& form = *shape.form;
  const double size = dot(centre, centre) + form.scale * form.scale;
  const double square = dot(ray.heading, ray.heading);
  // The square of the radius changes by less than this doubt if the radius does by four tolerances.
  const Approach found = approach_circle(centre, form.radius, ray.heading, size * 0x1p-43 + 0x1p-700);
  // No ray or pose that is not finite passes this test. It comes last, so as not to hold up the branches above.
  const Point heading = shape.pose.heading();
  if (!(square > 0x1p-200 && square + size + (heading.x + heading.y) < 0x1p400)) [[unlikely]]
    return raycast_at_pieces(shape, ray, reach);
  return impact_of(found, shape, ray, reach);
}

[[gnu::noinline]] std::optional<RayImpact> raycast_at_any(const Ray& ray, const Posed& shape, double reach) {
  const Form& form = *shape.form;
  if (is_round(form)) return raycast_at_circle(ray, shape, reach, centre_from(ray.origin, shape));
  // No ray that is not finite passes this test.
  if (!(form.small_count != 0 && is_moderate(ray.heading) && taxi_length(ray.origin) < largest_number))
    return raycast_at_pieces(shape, ray, reach);
  const Motion to_world{shape.pose.heading(), shape.pose.position};
  const Ray local{to_world.turn_back(ray.origin - to_world.origin), to_world.turn_back(ray.heading)};
  Approach found = approach_in_lanes(form, local, 4 * tolerance_of({to_world.heading, local.origin}, form.scale));
  found.normal = to_world.turn(found.normal);
  return impact_of(found, shape, ray, reach);
}

[[noreturn, gnu::noinline]] void refuse_reach() { throw Error("a reach must be 0 or more"); }

}  // namespace

std::optional<Impact> sweep(const Posed& shape, Point step, const Posed& obstacle) {
  require_step(step);
  return impact_on(obstacle, shape, step, length(step));
}

Point move_and_slide(const Posed& shape, Point step, std::span<const Posed> walls) {
  require_step(step);
  if (bounds(shape).empty()) return shape.pose.position + step;
  const double longest = length(step);
  thread_local std::vector<Wall> boxed;
  boxed.clear();
  for (const Posed& wall : walls) boxed.push_back({&wall, surroundings_of(wall, longest)});
  return slid(surfaced(shape, boxed, longest), step, boxed, longest).pose.position;
}

std::optional<RayImpact> raycast(const Ray& ray, const Posed& shape, double reach) {
  if (!(reach >= 0)) refuse_reach();
  if (!shape.form->is_centred) [[unlikely]]
    return raycast_at_any(ray, shape, reach);
  return raycast_at_circle(ray, shape, reach, shape.pose.position - ray.origin);
}

}  // namespace elbowroom
