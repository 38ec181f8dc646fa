// The edges cut the plane into faces, stretches of edge and nodes, and each face and stretch lies next to a node. So a
// look round every node sees all that there is. The tour goes from node to node, and counts how each ring winds round
// it.
//
// It keeps off the edges by going (-ε, -ε²) from where it says, for a vanishing ε (Edelsbrunner and Mücke, "Simulation
// of Simplicity").
#include "overlay/tour.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "core/exact.hpp"
#include "core/turn.hpp"
#include "index/hilbert.hpp"

namespace elbowroom::overlay {
namespace {

/// Sets of operands, as bits.
constexpr unsigned second_alone = 2;
constexpr unsigned both = 3;

int side_of(const Segment& line, Point point) {
  return point == line.from || point == line.to ? 0 : turn(line.from, line.to, point);
}

/// The side of `line` on which the tour is, when it says that it is on it.
int lean(const Segment& line) {
  return (line.from.y != line.to.y ? line.from.y < line.to.y : line.to.x < line.from.x) ? 1 : -1;
}

/// Whether a segment has a point, given that its line has.
bool spans(const Segment& segment, Point point) { return bounds(segment).contains(point); }

/// How an edge lies to a step of the tour.
struct Encounter {
  Encounter(const Segment& step, const Edge& other)
      : edge(&other),
        start_side(side_of(other.segment, step.from)),
        end_side(side_of(other.segment, step.to)),
        from_side(side_of(step, other.segment.from)),
        to_side(side_of(step, other.segment.to)) {
    const auto or_else = [](int side, int tie) { return side != 0 ? side : tie; };
    const int after = or_else(end_side, lean(other.segment));
    if (or_else(start_side, lean(other.segment)) != after &&
        or_else(from_side, -lean(step)) != or_else(to_side, -lean(step)))
      change = after;
  }
  /// Whether it crosses or touches the step between the step's ends, and at an angle.
  [[nodiscard]] bool on_the_way() const { return start_side * end_side < 0 && from_side * to_side <= 0; }
  [[nodiscard]] bool collinear() const { return from_side == 0 && to_side == 0; }

  const Edge* edge;
  int start_side, end_side;  // of the edge, on which the step's ends are
  int from_side, to_side;    // of the step, on which the edge's ends are
  int change = 0;            // that the step makes in how often the edge's ring winds round the tour
  double share = 0;          // of the step that comes before the edge, if it is on the way
  double doubt = 0;          // in that
};

void estimate_share(const Segment& step, Encounter& encounter) {
  const auto [from, to] = encounter.edge->segment;
  const auto height = [along = to - from](Point p) { return std::abs(cross(along, p)); };
  const auto error = [along = to - from](Point p) { return std::abs(along.x * p.y) + std::abs(along.y * p.x); };
  const double whole = height(step.from - from) + height(step.to - from);
  encounter.share = height(step.from - from) / whole;
  // Several times the bound, which covers the division too. An overflow leaves infinity or NaN.
  encounter.doubt = (0x1p-48 * (error(step.from - from) + error(step.to - from)) + underflow_error) / whole;
}

/// Negative if the step comes to `a` before `b`, and 0 if it comes to both at once.
int compare_along(const Segment& step, const Encounter& a, const Encounter& b) {
  if (std::abs(a.share - b.share) > a.doubt + b.doubt) return a.share < b.share ? -1 : 1;
  const auto height = [](const Encounter& encounter, Point p) {
    const auto [from, to] = encounter.edge->segment;
    return (Exact(to.x) - Exact(from.x)) * (Exact(p.y) - Exact(from.y)) -
           (Exact(to.y) - Exact(from.y)) * (Exact(p.x) - Exact(from.x));
  };
  return (height(b, step.from) * height(a, step.to) - height(a, step.from) * height(b, step.to)).sign() * a.start_side *
         b.start_side;
}

/// Takes those of one kind out of `encounters`.
std::span<Encounter> split_off(std::span<Encounter>& encounters, bool (Encounter::*is_of_kind)() const) {
  const auto rest = std::partition(encounters.begin(), encounters.end(), std::mem_fn(is_of_kind));
  const std::span<Encounter> taken(encounters.begin(), rest);
  encounters = encounters.subspan(taken.size());
  return taken;
}

/// Whether a region covers the place where the tour is.
class Windings {
 public:
  explicit Windings(const Region& region) : rings_(region.ring_count()) {
    for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      const auto [shell, end] = region.rings_of(polygon);
      for (std::uint32_t ring = shell; ring < end; ++ring) rings_[ring].shell = shell;
    }
  }

  [[nodiscard]] bool covered() const { return covering_ > 0; }
  void change(std::uint32_t number, int by) {
    Ring& ring = rings_[number];
    Ring& shell = rings_[ring.shell];
    covering_ -= shell.covers();
    if (ring.shell != number) shell.filled_holes += (ring.winding == 0 ? 1 : 0) - (ring.winding + by == 0 ? 1 : 0);
    ring.winding += by;
    covering_ += shell.covers();
  }

 private:
  struct Ring {
    std::uint32_t shell = 0;
    int winding = 0;
    int filled_holes = 0;  // of a shell

    [[nodiscard]] int covers() const { return winding != 0 && filled_holes == 0 ? 1 : 0; }
  };
  std::vector<Ring> rings_;
  int covering_ = 0;  // polygons
};

class Tour {
 public:
  Tour(const Operand& first, const Operand& second, unsigned enough)
      : operands_{&first, &second}, windings_{Windings(first.region), Windings(second.region)}, enough_(enough) {}

  unsigned run(const Box& window) {
    gather(window);
    const std::span<const Edge> edges = edges_.edges();
    const auto carries_on = [&](std::size_t at) {
      return at > 0 && at < edges.size() && edges[at - 1].segment.to == edges[at].segment.from &&
             bounds(edges[at - 1].segment).intersects(window) && bounds(edges[at].segment).intersects(window);
    };
    std::vector<std::size_t> firsts;
    std::vector<Point> starts;
    for (std::size_t at = 0; at < edges.size(); ++at) {
      if (!bounds(edges[at].segment).intersects(window) || carries_on(at)) continue;
      firsts.push_back(at);
      starts.push_back(edges[at].segment.from);
    }
    // Taking neighbours in turn keeps the jumps short.
    bool under_way = false;
    for (const std::uint32_t stretch : hilbert_order(starts)) {
      // A point that is given many times is looked at once.
      if (!std::exchange(under_way, true) || position_ != starts[stretch]) jump_to(starts[stretch]);
      std::size_t at = firsts[stretch];
      do {
        if (edges[at].segment.to != position_) follow(edges[at].segment);
        if (done()) return findings_;
      } while (carries_on(++at));
    }
    return findings_;
  }

 private:
  /// An edge as it leaves a node.
  struct Spoke {
    Segment heading;
    const Edge* edge;
    int change;  // in the winding of its ring, on passing it anticlockwise
  };

  [[nodiscard]] bool done() const { return (findings_ & enough_) != 0; }
  [[nodiscard]] unsigned covered() const { return (windings_[0].covered() ? 1 : 0) | (windings_[1].covered() ? 2 : 0); }
  void wind(const Edge& edge, int change) {
    if (change != 0 && edge.ring != none) windings_[edge.operand].change(edge.ring, change);
  }

  /// The tour follows the edges that meet the window, and comes to them from the left of everything.
  void gather(const Box& window) {
    Box reach = window;
    for (const Operand* operand : operands_)
      operand->for_each_edge(window, [&](const Segment& segment, std::uint32_t) { reach.add(bounds(segment)); });
    reach.min.x = std::min(operands_[0]->bounds.min.x, operands_[1]->bounds.min.x);
    edges_.add(*operands_[0], 0, reach);
    edges_.add(*operands_[1], 1, reach);
    position_ = reach.min;
  }

  /// Upright and then level, since such steps have thin boxes.
  void jump_to(Point target) {
    for (const Point corner : {Point{position_.x, target.y}, target}) {
      const Segment step{position_, corner};
      for (const std::uint32_t number : edges_.find(bounds(step))) {
        const Edge& edge = edges_.edges()[number];
        wind(edge, Encounter(step, edge).change);
      }
      position_ = corner;
    }
    for (const std::uint32_t number : edges_.find({target, target})) {
      const Edge& edge = edges_.edges()[number];
      if (side_of(edge.segment, target) == 0) add_spokes(edge, target);
    }
    look_round();
  }

  void follow(const Segment& step) {
    encounters_.clear();
    bool crossed = false;
    for (const std::uint32_t number : edges_.find(bounds(step))) {
      const Encounter& encounter = encounters_.emplace_back(step, edges_.edges()[number]);
      crossed = crossed || (encounter.on_the_way() && encounter.from_side * encounter.to_side != 0);
    }
    if (crossed) visit_crossings(step);
    for (const Encounter& encounter : encounters_) {
      wind(*encounter.edge, encounter.change);
      if (encounter.end_side == 0 && spans(encounter.edge->segment, step.to)) add_spokes(*encounter.edge, step.to);
    }
    position_ = step.to;
    // Where a path merely bends there is nothing new to see.
    const bool bend = spokes_.size() == 2 && points_here_ == 0 && spokes_[0].edge->ring == spokes_[1].edge->ring &&
                      spokes_[0].edge->operand == spokes_[1].edge->operand;
    bend ? spokes_.clear() : look_round();
  }

  /// Makes some of the encounters' changes, and leaves the rest in them.
  void visit_crossings(const Segment& step) {
    std::span<Encounter> aside = encounters_;
    const std::span<Encounter> on_the_way = split_off(aside, &Encounter::on_the_way);
    const std::span<Encounter> alongside = split_off(aside, &Encounter::collinear);
    const auto make_change = [&](Encounter& encounter) { wind(*encounter.edge, std::exchange(encounter.change, 0)); };
    for (Encounter& encounter : aside) {
      if (encounter.start_side == 0) make_change(encounter);
    }
    for (Encounter& encounter : on_the_way) estimate_share(step, encounter);
    std::ranges::sort(on_the_way,
                      [&](const Encounter& a, const Encounter& b) { return compare_along(step, a, b) < 0; });

    for (auto first = on_the_way.begin(); first != on_the_way.end() && !done();) {
      const auto is_later = [&](const Encounter& other) { return compare_along(step, *first, other) != 0; };
      const std::span<Encounter> together(first, std::find_if(first + 1, on_the_way.end(), is_later));
      for (Encounter& encounter : together) {
        if (lean(encounter.edge->segment) != encounter.start_side) make_change(encounter);
      }
      visit_crossing(together, alongside);
      std::ranges::for_each(together, make_change);
      first += std::ssize(together);
    }
  }

  /// If an edge ends there, the place is left for when the tour follows that edge.
  void visit_crossing(std::span<const Encounter> across, std::span<const Encounter> alongside) {
    const auto ends_product = [&](const Encounter& encounter) {
      const Segment& line = across.front().edge->segment;
      return side_of(line, encounter.edge->segment.from) * side_of(line, encounter.edge->segment.to);
    };
    if (std::ranges::any_of(across, [](const Encounter& e) { return e.from_side * e.to_side == 0; })) return;
    if (std::ranges::any_of(alongside, [&](const Encounter& e) { return ends_product(e) == 0; })) return;
    for (const Encounter& encounter : across) add_spokes(*encounter.edge, std::nullopt);
    for (const Encounter& encounter : alongside) {
      if (ends_product(encounter) < 0) add_spokes(*encounter.edge, std::nullopt);
    }
    look_round();
  }

  /// `node` is on the edge. A crossing has no point to give.
  void add_spokes(const Edge& edge, std::optional<Point> node) {
    const auto [from, to] = edge.segment;
    if (from == to) points_here_ |= 1U << edge.operand;
    if (node != to) spokes_.push_back({{from, to}, &edge, 1});
    if (node != from) spokes_.push_back({{to, from}, &edge, -1});
  }

  /// Goes once round the node whose spokes have been added, anticlockwise.
  void look_round() {
    const auto comes_first = [](const Spoke& a, const Spoke& b) {
      if (lean(a.heading) != lean(b.heading)) return lean(a.heading) < 0;
      return cross_sign(a.heading.from, a.heading.to, b.heading.from, b.heading.to) > 0;
    };
    std::ranges::sort(spokes_, comes_first);
    unsigned all_faces = covered();
    unsigned any_face = covered();
    unsigned any_line = 0;
    unsigned line_ends = 0;
    for (std::size_t next = 0; next < spokes_.size();) {
      const unsigned before = covered();
      unsigned lines = 0;
      do {
        const Edge& edge = *spokes_[next].edge;
        const unsigned line = edge.ring == none ? 1U << edge.operand : 0;
        wind(edge, spokes_[next].change);
        lines |= line;
        line_ends ^= line;
      } while (++next < spokes_.size() && !comes_first(spokes_[next - 1], spokes_[next]));
      const unsigned after = covered();
      record(before | after | lines, (before & after) | (lines & ~(before | after)));
      record(after, after);
      all_faces &= after;
      any_face |= after;
      any_line |= lines;
    }
    const unsigned thin_interior = (any_line & ~line_ends) | (points_here_ & ~any_line);
    record(any_face | any_line | points_here_, all_faces | (thin_interior & ~any_face));
    spokes_.clear();
    points_here_ = 0;
  }

  /// Notes a place, by which operands have it, and which have it in their interior.
  void record(unsigned present, unsigned interior) {
    if (present == both) findings_ |= shared_point;
    if (interior == both) findings_ |= shared_interior;
    if (present == second_alone) findings_ |= second_sticks_out;
  }

  std::array<const Operand*, 2> operands_;
  std::array<Windings, 2> windings_;
  unsigned enough_;
  unsigned findings_ = 0;
  EdgeSet edges_;
  Point position_;
  std::vector<Encounter> encounters_;
  std::vector<Spoke> spokes_;
  unsigned points_here_ = 0;  // operands
};

}  // namespace

unsigned tour(const Operand& first, const Operand& second, const Box& window, unsigned enough) {
  return Tour(first, second, enough).run(window);
}

}  // namespace elbowroom::overlay
