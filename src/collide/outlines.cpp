#include "collide/outlines.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/outlines.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using namespace collision;
using Lanes = hn::Vec<Doubles>;

enum class Verdict : std::uint8_t { no, yes, in_doubt };

/// Some edges of a run.
struct EdgeLanes {
  const Run& run;
  std::size_t lane;

  [[nodiscard]] HWY_INLINE Lanes from_x() const { return hn::Load(Doubles(), run.from_x + lane); }
  [[nodiscard]] HWY_INLINE Lanes from_y() const { return hn::Load(Doubles(), run.from_y + lane); }
  [[nodiscard]] HWY_INLINE Lanes to_x() const { return hn::Load(Doubles(), run.to_x + lane); }
  [[nodiscard]] HWY_INLINE Lanes to_y() const { return hn::Load(Doubles(), run.to_y + lane); }

  [[nodiscard]] HWY_INLINE auto meet(const Box& box) const {
    const Doubles d;
    return hn::And(hn::And(hn::Le(hn::Min(from_x(), to_x()), hn::Set(d, box.max.x)),
                           hn::Ge(hn::Max(from_x(), to_x()), hn::Set(d, box.min.x))),
                   hn::And(hn::Le(hn::Min(from_y(), to_y()), hn::Set(d, box.max.y)),
                           hn::Ge(hn::Max(from_y(), to_y()), hn::Set(d, box.min.y))));
  }
  /// Positive where the point is on the left.
  [[nodiscard]] HWY_INLINE Lanes side_of(Point point) const {
    const Doubles d;
    return hn::Sub(hn::Mul(hn::Sub(to_x(), from_x()), hn::Sub(hn::Set(d, point.y), from_y())),
                   hn::Mul(hn::Sub(to_y(), from_y()), hn::Sub(hn::Set(d, point.x), from_x())));
  }
};

HWY_INLINE Lanes side_of(const Segment& edge, Lanes x, Lanes y) {
  const Doubles d;
  return hn::Sub(hn::Mul(hn::Set(d, edge.to.x - edge.from.x), hn::Sub(y, hn::Set(d, edge.from.y))),
                 hn::Mul(hn::Set(d, edge.to.y - edge.from.y), hn::Sub(x, hn::Set(d, edge.from.x))));
}

HWY_INLINE void move_points(const Motion& motion, const double* x, const double* y, double* moved_x, double* moved_y) {
  const Doubles d;
  const Lanes along = hn::Set(d, motion.heading.x);
  const Lanes across = hn::Set(d, motion.heading.y);
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const Lanes old_x = hn::Load(d, x + lane);
    const Lanes old_y = hn::Load(d, y + lane);
    hn::Store(hn::Add(hn::Sub(hn::Mul(along, old_x), hn::Mul(across, old_y)), hn::Set(d, motion.origin.x)), d,
              moved_x + lane);
    hn::Store(hn::Add(hn::Add(hn::Mul(across, old_x), hn::Mul(along, old_y)), hn::Set(d, motion.origin.y)), d,
              moved_y + lane);
  }
}

/// The error of a cross product of steps within a box, whose ends are each off by `tolerance` at most.
HWY_INLINE double side_error(const Box& box, double tolerance) {
  return 4 * tolerance * (box.width() + box.height() + 4 * tolerance);
}

HWY_INLINE Verdict crosses(const Segment& edge, const Run& run, double tolerance, double error) {
  const Doubles d;
  const Box box = bounds(edge).grown(tolerance);
  std::uint32_t sure = 0;
  std::uint32_t possible = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    const EdgeLanes others{run, lane};
    const Lanes start = others.side_of(edge.from);
    const Lanes end = others.side_of(edge.to);
    const Lanes other_start = side_of(edge, others.from_x(), others.from_y());
    const Lanes other_end = side_of(edge, others.to_x(), others.to_y());
    // How clearly each has an end on either side of the other.
    const Lanes straddle = hn::Min(hn::Min(hn::Max(start, end), hn::Max(other_start, other_end)),
                                   hn::Neg(hn::Max(hn::Min(start, end), hn::Min(other_start, other_end))));
    sure |= bits_of(hn::Gt(straddle, hn::Set(d, error)));
    possible |= bits_of(hn::And(hn::Ge(straddle, hn::Set(d, -error)), others.meet(box)));
  }
  return possible == 0 ? Verdict::no : sure != 0 ? Verdict::yes : Verdict::in_doubt;
}

HWY_INLINE Verdict crosses(const Run& a, Box box_a, const Run& b, const Box& box_b, double tolerance) {
  const Box window = box_b.grown(tolerance);
  std::uint32_t near = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(Doubles()))
    near |= bits_of(EdgeLanes{a, lane}.meet(window)) << lane;
  box_a.add(box_b);
  const double error = side_error(box_a, tolerance);
  for (; near != 0; near &= near - 1) {
    const int i = std::countr_zero(near);
    const Verdict verdict = crosses({{a.from_x[i], a.from_y[i]}, {a.to_x[i], a.to_y[i]}}, b, tolerance, error);
    if (verdict != Verdict::no) return verdict;
  }
  return Verdict::no;
}

/// The numbers of the runs whose boxes meet a window.
class NearRuns {
 public:
  HWY_INLINE NearRuns(const Outline& outline, const Box& window, std::vector<std::uint32_t>& many) {
    if (outline.boxes.size() > lane_count) {
      outline.index.query(window, many);
      runs_ = many;
      return;
    }
    std::size_t count = 0;
    for (std::uint32_t run = 0; run < outline.boxes.size(); ++run) {
      const Box& box = outline.boxes[run];
      few_[count] = run;
      // One comparison, and no branch to guess.
      count += std::max(std::max(box.min.x - window.max.x, window.min.x - box.max.x),
                        std::max(box.min.y - window.max.y, window.min.y - box.max.y)) <= 0;
    }
    runs_ = {few_, count};
  }
  [[nodiscard]] auto begin() const { return runs_.begin(); }
  [[nodiscard]] auto end() const { return runs_.end(); }

 private:
  std::uint32_t few_[lane_count];
  std::span<const std::uint32_t> runs_;
};

/// Counts the edges that pass to the right of the point.
HWY_INLINE Verdict area_holds(const Form& form, Point point, double tolerance, std::vector<std::uint32_t>& scratch) {
  const Doubles d;
  const Outline& outline = form.outline;
  const Box spot = Box{point, point}.grown(tolerance);
  if (outline.area_runs == 0 || !form.bounds.intersects(spot)) return Verdict::no;
  const Lanes y = hn::Set(d, point.y);
  std::uint32_t crossed = 0;
  std::uint32_t doubted = 0;
  for (const std::uint32_t run : NearRuns(outline, {spot.min, {form.bounds.max.x + tolerance, spot.max.y}}, scratch)) {
    if (run >= outline.area_runs) continue;
    const Lanes error = hn::Set(d, side_error(outline.boxes[run], tolerance));
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const EdgeLanes edges{outline.runs[run], lane};
      const Lanes side = edges.side_of(point);
      const std::uint32_t ends_above = bits_of(hn::Gt(edges.to_y(), y));
      crossed ^= (bits_of(hn::Gt(edges.from_y(), y)) ^ ends_above) & (bits_of(hn::Lt(side, hn::Zero(d))) ^ ends_above);
      doubted |= bits_of(hn::And(hn::Le(hn::Abs(side), error), edges.meet(spot)));
    }
  }
  return doubted != 0 ? Verdict::in_doubt : std::popcount(crossed) % 2 == 1 ? Verdict::yes : Verdict::no;
}

Verdict judge_outlines(const Frame& frame) {
  thread_local std::array<std::vector<std::uint32_t>, 2> scratch;
  auto& [of_a, of_b] = scratch;
  const Outline& a = frame.a.outline;
  const Outline& b = frame.b.outline;
  const double tolerance = frame.tolerance;
  const Box window = frame.a_to_b(frame.a.bounds).grown(tolerance);
  if (!window.intersects(frame.b.bounds)) return Verdict::no;

  for (const std::uint32_t start : a.starts) {
    const Point point = frame.a_to_b(Point{a.runs[start].from_x[0], a.runs[start].from_y[0]});
    if (const Verdict verdict = area_holds(frame.b, point, tolerance, of_b); verdict != Verdict::no) return verdict;
  }
  const Motion b_to_a = frame.a_to_b.inverse();
  for (const std::uint32_t run : NearRuns(b, window, of_b)) {
    Run moved;
    move_points(b_to_a, b.runs[run].from_x, b.runs[run].from_y, moved.from_x, moved.from_y);
    move_points(b_to_a, b.runs[run].to_x, b.runs[run].to_y, moved.to_x, moved.to_y);
    const Box box = b_to_a(b.boxes[run]).grown(tolerance);
    for (const std::uint32_t other : NearRuns(a, box, of_a)) {
      const Verdict verdict = crosses(moved, box, a.runs[other], a.boxes[other], tolerance);
      if (verdict != Verdict::no) return verdict;
    }
    if (!window.contains(b.boxes[run]) || !std::ranges::binary_search(b.starts, run)) continue;
    const Verdict verdict = area_holds(frame.a, {moved.from_x[0], moved.from_y[0]}, tolerance, of_a);
    if (verdict != Verdict::no) return verdict;
  }
  return Verdict::no;
}

}  // namespace

std::optional<bool> judge_meeting(const collision::Frame& frame) {
  const Verdict verdict = judge_outlines(frame);
  return verdict == Verdict::in_doubt ? std::nullopt : std::optional(verdict == Verdict::yes);
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(judge_meeting);

std::optional<bool> collision::outlines_show_meeting(const Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(judge_meeting)(frame);
}

}  // namespace elbowroom
#endif
