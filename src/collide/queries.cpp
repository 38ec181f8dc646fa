// The queries on shapes that stand still. Each tries a quick, rounded test first, and asks the pieces if in doubt.
#include <bit>

#include "collide/outlines.hpp"
#include "collide/relate.hpp"
#include "collide/round.hpp"
#include "collide/way_out.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

using namespace collision;

Relation relate_pair(const PiecePairs& pairs, PiecePair pair) {
  const Frame& frame = pairs.frame;
  const Difference difference = pairs.difference(pair);
  if (frame.radius() == 0) return relate(frame, difference.a(), difference.b());
  const double gap = difference.gap().width - frame.radius();
  return gap > 0 ? Relation::apart : gap < 0 ? Relation::overlapping : Relation::touching;
}

/// Whether some two pieces are that close.
bool some_pair_is(Relation wanted, const Frame& frame) {
  const PiecePairs pairs(frame);
  bool found = false;
  pairs.search_near({}, frame.radius(), [&](PiecePair pair) {
    found = relate_pair(pairs, pair) >= wanted;
    return found ? PiecePairs::done : frame.radius();
  });
  return found;
}

Frame smaller_first(const Posed& a, const Posed& b) {
  return a.form->vertices.size() > b.form->vertices.size() ? Frame(b, a) : Frame(a, b);
}

/// From a circle to another, or to a rectangle.
std::optional<double> gap_from_circle(const Form& circle, const Motion& to_other, const Form& other) {
  if (circle.vertices.size() != 1 || circle.radius == 0) return {};
  const Point centre = to_other(circle.bounds.min);
  Point step;
  if (other.vertices.size() == 1) {
    step = centre - other.bounds.min;
  } else if (const std::optional<Rectangle>& box = other.rectangle) {
    step = step_from(*box, centre);
  } else {
    return {};
  }
  return std::sqrt(dot(step, step)) - circle.radius - other.radius;
}

/// True if they overlap and false if they are apart, where the shapes are simple and that is clear.
std::optional<bool> clearly_overlap(const Frame& frame) {
  const std::optional<double> gap =
      frame.both_small() ? separate(frame).gap : gap_from_circle(frame.a, frame.a_to_b, frame.b);
  return gap && std::abs(*gap) > frame.tolerance ? std::optional(*gap < 0) : std::nullopt;
}

Contact convex_contact(const PiecePairs& pairs, bool overlapping) {
  const Frame& frame = pairs.frame;
  const Difference difference = pairs.difference({0, 0});
  const Gap gap = difference.gap();
  Contact contact{overlapping ? std::max(0.0, frame.radius() - gap.width) : 0, frame.world_normal(gap.normal)};
  find_touch(frame, difference.a(), difference.b(), gap.normal * contact.depth, gap.normal, contact);
  return contact;
}

Contact concave_contact(const PiecePairs& pairs, bool overlapping) {
  const Frame& frame = pairs.frame;
  const Point move = overlapping ? way_out(pairs) : Point{};
  const auto [pair, gap] = nearest_pair(pairs, move);
  const double depth = length(move);
  const Point normal = depth > frame.tolerance ? move / depth : way_off(pairs).value_or(gap.normal);
  Contact contact{depth, frame.world_normal(normal)};
  find_touch(frame, frame.a.corners(pair.a), frame.b.corners(pair.b), move, gap.normal, contact);
  return contact;
}

[[gnu::noinline]] std::optional<Contact> contact_by_pieces(const Posed& a, const Posed& b) {
  const Frame frame(a, b);
  if (frame.both_convex()) {
    const PiecePairs pairs(frame);
    const Relation relation = relate_pair(pairs, {0, 0});
    if (relation == Relation::apart) return {};
    return convex_contact(pairs, relation == Relation::overlapping);
  }
  if (!intersects(a, b)) return {};
  return concave_contact(PiecePairs(frame), some_pair_is(Relation::overlapping, frame));
}

/// So near to nothing, a width gives no sure normal.
constexpr double noise = 0x1p20;

std::optional<Contact> contact_of_circles(const Posed& a, const Posed& b) {
  const Point centre = centre_from(b.pose.position, b);
  const Point step = centre_from(b.pose.position, a) - centre;
  const double radius = a.form->radius + b.form->radius;
  const double tolerance = tolerance_of({{}, step}, a.form->scale + b.form->scale);
  if (dot(step, step) > (radius + 2 * tolerance) * (radius + 2 * tolerance)) return {};
  const double width = std::sqrt(dot(step, step));
  if (width >= radius - 2 * tolerance || width <= noise * tolerance) return contact_by_pieces(a, b);
  const Point normal = step / width + Point{};
  return Contact{radius - width, normal, {b.pose.position + (centre + normal * b.form->radius)}, 1};
}

/// The circle is the first shape, unless it `is_second`.
std::optional<Contact> contact_of_circle(const Posed& circle, const Posed& polygon, bool is_second) {
  const Frame frame(circle, polygon);
  const Gap gap = gap_to_polygon(frame, frame.a.radius + 2 * frame.tolerance);
  const double depth = frame.a.radius - gap.width;
  if (depth < -frame.tolerance) return {};
  if (depth <= frame.tolerance || std::abs(gap.width) <= noise * frame.tolerance)
    return is_second ? contact_by_pieces(polygon, circle) : contact_by_pieces(circle, polygon);
  const Point touch = is_second ? gap.on_b - gap.normal * depth : gap.on_b;
  return Contact{depth, frame.world_normal(is_second ? -gap.normal : gap.normal), {frame.to_world()(touch)}, 1};
}

/// Where one corner has sunk into an edge.
Contact corner_contact(const Separation& separation, const Pose& pose_b) {
  const Motion to_world{pose_b.heading(), pose_b.position};
  return {-separation.gap, to_world.turn(separation.normal) + Point{}, {to_world(separation.touch)}, 1};
}

/// Both are small.
std::optional<Contact> contact_of_polygons(const Posed& a, const Posed& b) {
  const Frame frame(a, b);
  const Separation separation = separate(frame);
  if (separation.gap > frame.tolerance) return {};
  if (separation.gap >= -frame.tolerance) return contact_by_pieces(a, b);
  Contact found = corner_contact(separation, b.pose);
  if (separation.tilt <= frame.tolerance)
    find_touch(frame, frame.a.vertices, frame.b.vertices, separation.normal * found.depth, separation.normal, found);
  return found;
}

/// A part of a batch. It is worked in stages, so that no stage branches on whether a pair collides.
class Block {
 public:
  static constexpr std::size_t capacity = RectanglePairs::capacity;

  void separate_all(std::span<const Posed> a, std::span<const Posed> b) {
    rectangles_ = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const Frame frame(a[i], b[i]);
      tolerances_[i] = frame.tolerance;
      if (frame.a.rectangle && frame.b.rectangle) {
        columns_.a.set(i, *frame.a.rectangle);
        columns_.b.set(i, *frame.b.rectangle);
        columns_.a_to_b_heading.set(i, frame.a_to_b.heading);
        columns_.a_to_b_origin.set(i, frame.a_to_b.origin);
        rectangles_ |= 1U << i;
      } else {
        // A gap of 0 is in doubt, so other shapes get a call of their own.
        others_[i] = frame.both_small() ? separate_in_lanes(frame) : Separation{};
      }
    }
    if (rectangles_ != 0) separate_in_lanes(columns_);
  }

  void report(std::span<const Posed> a, std::span<const Posed> b, std::span<std::optional<Contact>> results) const {
    std::uint32_t near = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      results[i].reset();
      near |= static_cast<std::uint32_t>(separation(i).gap <= tolerances_[i]) << i;
    }
    for (; near != 0; near &= near - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(near));
      const Separation found = separation(i);
      if (found.gap < -tolerances_[i] && found.tilt > tolerances_[i]) {
        results[i] = corner_contact(found, b[i].pose);
      } else {
        results[i] = contact(a[i], b[i]);
      }
    }
  }

 private:
  [[nodiscard]] Separation separation(std::size_t i) const {
    if ((rectangles_ >> i & 1U) == 0) return others_[i];
    return {columns_.gap[i], columns_.normal[i], columns_.touch[i], columns_.tilt[i]};
  }

  RectanglePairs columns_;
  Separation others_[capacity];
  double tolerances_[capacity];
  std::uint32_t rectangles_;  // a bit for each pair
};

}  // namespace

bool intersects(const Posed& a, const Posed& b) {
  const Frame frame = smaller_first(a, b);
  if (const auto verdict = clearly_overlap(frame)) return *verdict;
  if (frame.either_empty()) return false;
  if (frame.radius() == 0 && !frame.both_small()) {
    Point shared;
    const Verdict verdict = outlines_show_meeting(frame, shared);
    if (verdict != Verdict::in_doubt) return verdict == Verdict::yes;
  }
  return some_pair_is(Relation::touching, Frame(a, b));
}

bool intersects(const Posed& shape, Point point) { return intersects(dot_at(point), shape); }

bool overlaps(const Posed& a, const Posed& b) {
  const Frame frame = smaller_first(a, b);
  if (const auto verdict = clearly_overlap(frame)) return *verdict;
  if (!frame.both_convex() && !intersects(a, b)) return false;
  return some_pair_is(Relation::overlapping, Frame(a, b));
}

std::optional<Contact> contact(const Posed& a, const Posed& b) {
  const bool is_small[] = {a.form->small_count != 0, b.form->small_count != 0};
  if (is_small[0] && is_small[1]) return contact_of_polygons(a, b);
  if (is_round(*a.form) && is_round(*b.form)) return contact_of_circles(a, b);
  if (is_round(*a.form) && is_small[1]) return contact_of_circle(a, b, false);
  return is_small[0] && is_round(*b.form) ? contact_of_circle(b, a, true) : contact_by_pieces(a, b);
}

void contacts(std::span<const Posed> a, std::span<const Posed> b, std::span<std::optional<Contact>> results) {
  if (a.size() != b.size() || a.size() != results.size()) throw Error("a batch of contacts needs lists of one length");
  Block block{};
  for (std::size_t first = 0; first < a.size(); first += Block::capacity) {
    const std::size_t count = std::min(Block::capacity, a.size() - first);
    block.separate_all(a.subspan(first, count), b.subspan(first, count));
    block.report(a.subspan(first, count), b.subspan(first, count), results.subspan(first, count));
  }
}

Collision collide(const Posed& a, const Posed& b) {
  const std::optional<Contact> found = contact(a, b);
  return {found.has_value(), found && overlaps(a, b), closest(a, b), found.value_or(Contact())};
}

}  // namespace elbowroom
