#include "drawing/block_outline.hpp"

#include <algorithm>
#include <cmath>

#include "elbowroom/booleans.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/offset.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

/// Lower values would creep through the gaps of a symbol that is drawn in dashes, into its hollow.
constexpr double concavity = 0.3;
/// Inserts of one block that are stretched unequally differ. This many of their forms are remembered.
constexpr std::size_t most_forms = 8;

/// A polygon round a disc.
std::vector<Point> ring_round(Point centre, double radius) {
  constexpr int sides = 32;
  if (radius == 0) return {centre};
  const double to_corner = radius / direction(180.0 / sides).x;
  std::vector<Point> ring(sides);
  for (int side = 0; side < sides; ++side) ring[side] = centre + direction((side + 0.5) * 360 / sides) * to_corner;
  return ring;
}

std::vector<Point> landmarks(const Ink& ink) {
  std::vector<Point> points(ink.lines.points().begin(), ink.lines.points().end());
  for (const dxf::Circle& disc : ink.discs) points.push_back(disc.centre);
  return points;
}

/// The map that makes `copy` of `original` and keeps all angles, if there is one. It takes the original's first
/// landmark for (0, 0), which keeps it precise at map coordinates.
std::optional<Transform> similarity(const Ink& original, const Ink& copy) {
  if (original.discs.size() != copy.discs.size()) return std::nullopt;
  if (!std::ranges::equal(original.lines.ends(), copy.lines.ends())) return std::nullopt;
  const std::vector<Point> from = landmarks(original);
  const std::vector<Point> to = landmarks(copy);
  const auto far = std::ranges::max_element(from, {}, [&](Point point) { return distance(point, from[0]); });
  const Point span = *far - from[0];
  const Point image = to[far - from.begin()] - to[0];
  const double square = dot(span, span);
  if (square == 0) return std::nullopt;
  const double scale = length(image) / length(span);
  const double tolerance = rounding_at(magnitude(bounds(to)) + scale * magnitude(bounds(from))) + 1e-9 * length(image);
  if (copy.radius > scale * original.radius + tolerance) return std::nullopt;
  const auto is_scaled = [&](const dxf::Circle& a, const dxf::Circle& b) {
    return std::abs(scale * a.radius - b.radius) <= tolerance;
  };
  if (!std::ranges::equal(original.discs, copy.discs, is_scaled)) return std::nullopt;

  for (const double hand : {1, -1}) {
    const Point across = perpendicular(image) * hand;
    const Transform map{(image * span.x - across * span.y) / square, (image * span.y + across * span.x) / square,
                        to[0]};
    const auto matches = [&](Point a, Point b) { return distance(map(a - from[0]), b) <= tolerance; };
    if (std::ranges::equal(from, to, matches)) return map;
  }
  return std::nullopt;
}

}  // namespace

void Ink::add(const dxf::Sheet& sheet, const dxf::Path& path) {
  std::vector<Point> points = to_points(path.points.of(sheet.points));
  if (path.closed && !points.empty()) points.push_back(points[0]);
  lines.add(points);
  radius = std::max(radius, path.radius);
}

std::vector<Point> outline_of(const Ink& ink) {
  Geometry drawn{.lines = ink.lines};
  for (const dxf::Circle& disc : ink.discs) {
    std::vector<Point> ring = ring_round(disc.centre, disc.radius);
    ring.push_back(ring[0]);
    drawn.lines.add(ring);
  }
  std::vector<Point> extremes = to_points(drawn.lines.points());
  for (const Point corner : convex_hull(ink.lines.points())) {
    std::ranges::copy(ring_round(corner, ink.radius), std::back_inserter(extremes));
  }
  const std::vector<Point> hull = convex_hull(extremes);
  if (hull.size() < 3) return {};

  // A polygon cannot hug both sides of a line with no width, such as the pole of a flag.
  const Box box = bounds(hull);
  const double hair = distance(box.min, box.max) / 1000;
  drawn.region = offset(drawn.lines, ink.radius + hair, {.join = Join::miter, .cap = Cap::square, .miter_limit = 1.5});
  const Region outline = intersection(concave_hull(drawn, concavity).region, Region(hull));
  return outline.polygon_count() == 1 ? to_points(outline.ring(0)) : hull;
}

std::vector<Point> BlockOutlines::of(std::uint32_t block, Ink ink) {
  if (ink.lines.empty() && ink.discs.empty()) return {};
  std::vector<Known>& forms = known_[{block, ink.lines.points().size()}];
  for (const Known& form : forms) {
    const std::optional<Transform> map = similarity(form.ink, ink);
    if (!map) continue;
    const Point origin = landmarks(form.ink)[0];
    return to_points(form.outline, [&](Point corner) { return (*map)(corner - origin); });
  }
  if (forms.size() == most_forms) forms.pop_back();
  std::vector<Point> outline = outline_of(ink);
  forms.push_back({std::move(ink), outline});
  return outline;
}

}  // namespace elbowroom
