#include "collide/outlines.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/outlines.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using namespace collision;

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

HWY_INLINE void move_run(const Motion& motion, const Run& run, Run& moved) {
  move_points(motion, run.from_x, run.from_y, moved.from_x, moved.from_y);
  move_points(motion, run.to_x, run.to_y, moved.to_x, moved.to_y);
}

/// The error of a cross product of steps within a box, whose ends are each off by `tolerance` at most.
HWY_INLINE double side_error(const Box& box, double tolerance) {
  return 4 * tolerance * (box.width() + box.height() + 4 * tolerance);
}

HWY_INLINE Verdict crosses(const Segment& edge, const Run& run, double tolerance, double error, Point& shared) {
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
    sure |= bits_of(hn::Gt(straddle, hn::Set(d, error))) << lane;
    possible |= bits_of(hn::And(hn::Ge(straddle, hn::Set(d, -error)), others.meet(box)));
  }
  if (possible == 0) return Verdict::no;
  if (sure == 0) return Verdict::in_doubt;
  const Segment other = run.edge(static_cast<std::size_t>(std::countr_zero(sure)));
  const double start = cross(other.to - other.from, edge.from - other.from);
  shared = edge.at(start / (start - cross(other.to - other.from, edge.to - other.from)));
  return Verdict::yes;
}

HWY_INLINE Verdict crosses(const Run& a, Box box_a, const Run& b, const Box& box_b, double tolerance, Point& shared) {
  const Box window = box_b.grown(tolerance);
  std::uint32_t near = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(Doubles()))
    near |= bits_of(EdgeLanes{a, lane}.meet(window)) << lane;
  box_a.add(box_b);
  const double error = side_error(box_a, tolerance);
  for (; near != 0; near &= near - 1) {
    const Verdict verdict =
        crosses(a.edge(static_cast<std::size_t>(std::countr_zero(near))), b, tolerance, error, shared);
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

/// Branch and bound over the two trees of runs. The nearest points of edges that do not cross include an end of one.
class BridgeSearch {
 public:
  explicit BridgeSearch(const Frame& frame) : frame_(frame), b_to_a_(frame.a_to_b.inverse()) {
    descend(root_of(frame.a), root_of(frame.b));
  }

  Segment bridge;

 private:
  /// A run at height 0, and otherwise a node of the level below that height.
  struct Part {
    std::size_t height;
    std::size_t number;
    Box box;

    [[nodiscard]] double size() const { return height == 0 ? -1 : box.width() + box.height(); }
  };

  static Part root_of(const Form& form) {
    const Outline& outline = form.outline;
    return {outline.runs.size() == 1 ? 0 : std::max<std::size_t>(outline.index.level_count(), 1), 0, form.bounds};
  }

  static HWY_INLINE Part child_of(const Outline& outline, const Part& part, std::size_t slot) {
    if (outline.runs.size() <= lane_count) return {0, slot, outline.boxes[slot]};
    const std::size_t number = part.number * lane_count + slot;
    return {part.height - 1, part.height == 1 ? outline.index.spatial_order()[number] : number,
            outline.index.node(part.height - 1, part.number).box(slot)};
  }

  /// The squares of the gaps from `box` to the children of a part. Those that it lacks are infinitely far.
  static HWY_INLINE void gaps_to_children(const Outline& outline, const Part& part, const Box& box, Column& squares) {
    if (outline.runs.size() > lane_count)
      return find_gaps(outline.index.node(part.height - 1, part.number), box.min, box.max, squares);
    std::fill_n(squares.values, lane_count, infinity);
    for (std::size_t run = 0; run < outline.boxes.size(); ++run) {
      const Box& own = outline.boxes[run];
      const Point gap{std::max({own.min.x - box.max.x, box.min.x - own.max.x, 0.0}),
                      std::max({own.min.y - box.max.y, box.min.y - own.max.y, 0.0})};
      squares.values[run] = dot(gap, gap);
    }
  }

  void descend(const Part& a, const Part& b) {
    if (a.height == 0 && b.height == 0) {
      Run moved;
      move_run(frame_.a_to_b, frame_.a.outline.runs[a.number], moved);
      return measure(moved, frame_.b.outline.runs[b.number]);
    }
    const bool split_a = a.size() > b.size();
    const Outline& outline = (split_a ? frame_.a : frame_.b).outline;
    Column squares;
    gaps_to_children(outline, split_a ? a : b, split_a ? b_to_a_(b.box) : frame_.a_to_b(a.box), squares);
    visit_below(squares, least_, [&](std::size_t slot) HWY_ATTR {
      split_a ? descend(child_of(outline, a, slot), b) : descend(a, child_of(outline, b, slot));
    });
  }

  /// For each of `edges`, the square of the distance to the nearest vertex of `other`, and its number.
  static HWY_INLINE void find_nearest(const Run& edges, const Run& other, Column& squares, Column& numbers) {
    const Doubles d;
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const EdgeLanes edge{edges, lane};
      const Lanes along_x = hn::Sub(edge.to_x(), edge.from_x());
      const Lanes along_y = hn::Sub(edge.to_y(), edge.from_y());
      const Lanes one = hn::Set(d, 1);
      const Lanes inverse =
          hn::Div(one, hn::Max(square_of(along_x, along_y), hn::Set(d, std::numeric_limits<double>::min())));
      Lanes least = hn::Set(d, infinity);
      Lanes nearest = hn::Zero(d);
      for (std::size_t vertex = 0; vertex <= lane_count; ++vertex) {
        const Lanes x = hn::Sub(hn::Set(d, other.vertex(vertex).x), edge.from_x());
        const Lanes y = hn::Sub(hn::Set(d, other.vertex(vertex).y), edge.from_y());
        const Lanes foot = hn::Mul(hn::Add(hn::Mul(x, along_x), hn::Mul(y, along_y)), inverse);
        const Lanes share = hn::Min(one, hn::Max(hn::Zero(d), foot));
        const Lanes square = square_of(hn::Sub(x, hn::Mul(along_x, share)), hn::Sub(y, hn::Mul(along_y, share)));
        nearest = hn::IfThenElse(hn::Lt(square, least), hn::Set(d, static_cast<double>(vertex)), nearest);
        least = hn::Min(least, square);
      }
      hn::Store(least, d, squares.values + lane);
      hn::Store(nearest, d, numbers.values + lane);
    }
  }

  HWY_INLINE void measure(const Run& a, const Run& b) {
    const Run* const runs[] = {&a, &b};
    Column squares[2];
    Column numbers[2];
    find_nearest(a, b, squares[0], numbers[0]);
    find_nearest(b, a, squares[1], numbers[1]);
    const std::size_t edges[] = {place_of_least(squares[0]), place_of_least(squares[1])};
    // Which shape has the edge is a toss-up, so it is used as a number.
    const auto owner = static_cast<std::size_t>(squares[1].values[edges[1]] < squares[0].values[edges[0]]);
    const std::size_t edge = edges[owner];
    if (!(squares[owner].values[edge] < least_)) return;
    least_ = squares[owner].values[edge];
    Point ends[2];
    ends[1 - owner] = runs[1 - owner]->vertex(static_cast<std::size_t>(numbers[owner].values[edge]));
    ends[owner] = closest_point(runs[owner]->edge(edge), ends[1 - owner]);
    bridge = {ends[0], ends[1]};
  }

  const Frame& frame_;
  Motion b_to_a_;
  double least_ = infinity;  // the square of the length of `bridge`
};

}  // namespace

collision::Verdict judge_outlines(const collision::Frame& frame, Point& shared) {
  thread_local std::array<std::vector<std::uint32_t>, 2> scratch;
  auto& [of_a, of_b] = scratch;
  const Outline& a = frame.a.outline;
  const Outline& b = frame.b.outline;
  const double tolerance = frame.tolerance;
  const Box window = frame.a_to_b(frame.a.bounds).grown(tolerance);
  if (!window.intersects(frame.b.bounds)) return Verdict::no;

  for (const std::uint32_t start : a.starts) {
    shared = frame.a_to_b(a.runs[start].vertex(0));
    if (const Verdict verdict = area_holds(frame.b, shared, tolerance, of_b); verdict != Verdict::no) return verdict;
  }
  const Motion b_to_a = frame.a_to_b.inverse();
  for (const std::uint32_t run : NearRuns(b, window, of_b)) {
    Run moved;
    move_run(b_to_a, b.runs[run], moved);
    const Box box = b_to_a(b.boxes[run]).grown(tolerance);
    for (const std::uint32_t other : NearRuns(a, box, of_a)) {
      const Verdict verdict = crosses(moved, box, a.runs[other], a.boxes[other], tolerance, shared);
      if (verdict == Verdict::yes) shared = frame.a_to_b(shared);
      if (verdict != Verdict::no) return verdict;
    }
    if (!window.contains(b.boxes[run]) || !std::ranges::binary_search(b.starts, run)) continue;
    shared = b.runs[run].vertex(0);
    const Verdict verdict = area_holds(frame.a, moved.vertex(0), tolerance, of_a);
    if (verdict != Verdict::no) return verdict;
  }
  return Verdict::no;
}

Segment find_bridge(const collision::Frame& frame) { return BridgeSearch(frame).bridge; }

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(judge_outlines);
HWY_EXPORT(find_bridge);

collision::Verdict collision::outlines_show_meeting(const Frame& frame, Point& shared) {
  return HWY_DYNAMIC_DISPATCH(judge_outlines)(frame, shared);
}

Segment collision::shortest_bridge(const Frame& frame) { return HWY_DYNAMIC_DISPATCH(find_bridge)(frame); }

}  // namespace elbowroom
#endif
