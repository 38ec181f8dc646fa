// Booleans and offsets. The operations that end in "SR" round to a grid, which the library never does.
#include <algorithm>
#include <cmath>

#include "elbowroom/booleans.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/validity.hpp"
#include "overlay/oracle.hpp"
#include "suites/jts.hpp"

namespace elbowroom::jts {
namespace {

using Shape = const Geometry&;
using Operation = Geometry (*)(Shape, Shape);

/// Whether the points and lines of `one` are all on `other`, but for rounding.
bool is_traced_by(Shape one, Shape other) {
  const Geometry thin{one.points, one.lines};
  return thin.empty() ||
         covers(Geometry{.region = offset(other, 1e-9 * std::max(magnitude(bounds(other)), 1.0))}, thin);
}

/// JTS snaps where its arithmetic fails. So each piece in which its area differs from ours is settled by the exact
/// winding numbers of the input at a point inside. A few checks store no answer, and are settled so too.
Judge boolean(Operation operation, const std::function<bool(bool, bool)>& takes) {
  return [operation, takes](const Check& check) {
    const Geometry a = check.first();
    const Geometry b = check.arguments[1].empty() ? Geometry() : check.second();
    const Geometry ours = operation(a, b);
    const Geometry stored = parse(check.expected);
    // Where two areas only touch, JTS has points and lines, and the library has nothing.
    const bool areas_only = !a.region.empty() && !b.region.empty() && operation == Operation(intersection);
    if (!is_valid(ours) || !is_traced_by(ours, stored) || !(areas_only || is_traced_by(stored, ours)))
      return agrees(false, to_wkt(ours));

    Region input = a.region;
    input.add(b.region);
    const Region apart = symmetric_difference(ours.region, stored.region);
    for (std::size_t piece = 0; piece < apart.polygon_count(); ++piece) {
      const Point point = *interior_point(apart.polygon(piece));
      if (oracle::covers(ours.region, point) !=
              takes(oracle::covers(a.region, point), oracle::covers(b.region, point)) &&
          oracle::distance_to_edges(input, point) > 42 * 0x1p-52 * magnitude(input.bounds()))
        return agrees(false, "wrong at " + to_wkt({.points = {point}}));
    }
    return agrees(check.expected.empty() || area(apart) <= 1e-6 * area(input),
                  fmt::format("right, and {} from stored", area(apart)));
  };
}

/// What is exactly on an earlier edge counts once.
double exact_length_of_union(const Lines& lines) {
  std::vector<Segment> earlier;
  double total = 0;
  for (Segment edge : edges(lines)) {
    if (edge.to < edge.from) std::swap(edge.from, edge.to);
    std::vector<std::pair<Point, Point>> covered{{edge.to, edge.to}};
    for (const auto [from, to] : earlier) {
      if (from < edge.to && edge.from < to && orientation(edge.from, edge.to, from) == 0 &&
          orientation(edge.from, edge.to, to) == 0)
        covered.emplace_back(from, to);
    }
    std::sort(covered.begin(), covered.end());
    Point reached = edge.from;
    for (const auto& [from, to] : covered) {
      if (reached < from) total += distance(reached, from);
      reached = std::max(reached, to);
    }
    earlier.push_back(edge);
  }
  return total;
}

/// Lines a hair apart count twice in truth, and once where rounding draws them together. JTS snaps them on purpose, so
/// ours lies between its length and the true one, and must still trace every line.
Verdict length_of_union(const Check& check) {
  const Geometry input = check.first();
  const Geometry ours = union_of(input, {});
  const double slack = 1e-6 * length(ours);
  const double stored = std::stod(check.expected);
  const double most = input.region.empty() ? exact_length_of_union(input.lines) : stored;
  return agrees(stored - slack <= length(ours) && length(ours) <= most + slack && is_traced_by(input, ours),
                fmt::format("{}, and the truth {}", length(ours), most));
}

Verdict area_identities(const Check& check) {
  const Region a = repair(parse(check.operands[0]).region);
  const Region b = repair(parse(check.operands[1]).region);
  const Region results[] = {union_of(a, b), intersection(a, b), difference(a, b), difference(b, a),
                            symmetric_difference(a, b)};
  const auto& [either, both, only_a, only_b, just_one] = results;
  const double error = std::max(
      {std::abs(area(only_a) + area(both) - area(a)), std::abs(area(only_b) + area(both) - area(b)),
       std::abs(area(only_a) + area(only_b) - area(just_one)), std::abs(area(just_one) + area(both) - area(either))});
  return agrees(std::ranges::all_of(results, [](const Region& result) { return is_valid(result); }) &&
                    error <= 1e-6 * (area(a) + area(b)),
                error);
}

/// Judges offsets by their definition: how far each point is from the input.
class Reach {
 public:
  Reach(Shape input, double distance) : region_(repair(input.region)), distance_(distance), outlines_(region_) {
    for (std::size_t line = 0; distance > 0 && line < input.lines.size(); ++line) {
      for (std::size_t i = 1; i < input.lines[line].size(); ++i)
        outlines_.add_polygon(input.lines[line].subspan(i - 1, 2));
    }
    for (std::size_t i = 0; distance > 0 && i < input.points.size(); ++i)
      outlines_.add_polygon(std::vector{input.points[i], input.points[i], input.points[i]});
  }

  /// How far `point` is within the true offset, in distances. Negative if it is outside.
  [[nodiscard]] double depth(Point point) const {
    const bool inside = oracle::covers(region_, point);
    const double gap = inside && distance_ > 0 ? infinity : oracle::distance_to_edges(outlines_, point);
    return (distance_ + (inside ? gap : -gap)) / std::abs(distance_);
  }

 private:
  Region region_;
  double distance_;
  Region outlines_;
};

/// JTS draws coarser arcs and thins its input first, so the stored answer is only near. Wherever the two differ, and
/// along our outline, ours is held to its own tolerance by brute force.
Verdict buffer(const Check& check) {
  const Geometry input = check.first();
  const double distance = std::stod(check.arguments[1].empty() ? check.arguments[2] : check.arguments[1]);
  const Region ours = offset(input, distance);
  const Region stored = parse(check.expected).region;
  const Region apart = symmetric_difference(ours, stored);
  if (!is_valid(ours)) return agrees(false, "invalid");
  // A polygon of no area is empty. JTS widens its ring as if it were a line.
  if (repair(input).empty()) return agrees(ours.empty(), "not empty");
  if (distance == 0) return agrees(area(apart) <= 1e-9 * area(ours), area(apart));

  const Reach reach(input, distance);
  constexpr double tolerance = 1.0 / 799;
  for (std::size_t i = 0; i < ours.points().size(); i += 1 + ours.points().size() / 300) {
    const double depth = reach.depth(ours.points()[i]);
    if (std::abs(depth) > tolerance) return agrees(false, fmt::format("off by {} distances", depth));
  }
  for (std::size_t i = 0; i < apart.polygon_count(); i += 1 + apart.polygon_count() / 300) {
    const Point point = *interior_point(apart.polygon(i));
    const double depth = reach.depth(point);
    if (std::abs(depth) > tolerance && oracle::covers(ours, point) != (depth > 0))
      return agrees(false, "wrong at " + to_wkt({.points = {point}}));
  }
  return agrees(area(apart) <= length(ours) * std::abs(distance) / 100,
                fmt::format("right, and {} from stored, of {}", area(apart), area(ours)));
}

Verdict mitred_buffer(const Check& check) {
  const Region ours = offset(check.first(), std::stod(check.arguments[1]), {.join = Join::miter});
  const double apart = area(symmetric_difference(ours, parse(check.expected).region));
  return agrees(is_valid(ours) && apart <= 1e-3 * area(ours), to_wkt({.region = ours}));
}

const Registration registration(
    {
        {"union", boolean(union_of, std::logical_or())},
        {"unionng", boolean(union_of, std::logical_or())},
        {"intersection", boolean(intersection, std::logical_and())},
        {"intersectionng", boolean(intersection, std::logical_and())},
        {"difference", boolean(difference, std::greater())},
        {"differenceng", boolean(difference, std::greater())},
        {"symdifference", boolean(symmetric_difference, std::not_equal_to())},
        {"symdifferenceng", boolean(symmetric_difference, std::not_equal_to())},
        {"overlayareatest", area_identities},
        {"areatest", area_identities},
        {"unionarea",
         [](const Check& check) {
           const double ours = area(repair(check.first()).region);
           return agrees(std::abs(ours - std::stod(check.expected)) <= 1e-6 * ours, ours);
         }},
        {"unionlength", length_of_union},
        {"buffer", buffer},
        {"buffermitredjoin", mitred_buffer},
    },
    {
        // Its WKT ends in a stray quote, and is refused.
        {"geos/issue/issue-geos-569.xml", 1, "buffer"},
    });

}  // namespace
}  // namespace elbowroom::jts
