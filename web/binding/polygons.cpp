// Measures, transforms, hulls, circles, rays and point location.
#include <cmath>

#include "core/convex.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/predicates.hpp"
#include "elbowroom/rays.hpp"
#include "elbowroom/transform.hpp"
#include "elbowroom/validity.hpp"
#include "values.hpp"

namespace elbowroom::web {
namespace {

using Points = const std::vector<Point>&;

}  // namespace

template <>
void Giver<Flaw>::give(const Flaw& value) {
  web::give(value.reason, value.at);
}

template <>
void Giver<CircleFit>::give(const CircleFit& value) {
  web::give(value.circle, value.residual, value.sweep);
}

template <>
void Giver<Pole>::give(const Pole& value) {
  web::give(value.point, value.distance);
}

template <>
inline constexpr bool is_flat<Box> = true;

template <>
void Giver<RayHit>::give(const RayHit& value) {
  web::give(value.point, value.distance);
}

ELBOWROOM_ENTRY(area, [](const Geometry& shape, bool trusted) {
  return trusted ? area(shape.region, as_given) : area(shape.region);
})
ELBOWROOM_ENTRY(length,
                [](const Geometry& shape, bool trusted) { return trusted ? length(shape, as_given) : length(shape); })
ELBOWROOM_ENTRY(centroid, [](const Geometry& shape, bool trusted) {
  return trusted ? centroid(shape, as_given) : centroid(shape);
})
ELBOWROOM_ENTRY(bounds, [](const Geometry& shape) { return bounds(shape); })
ELBOWROOM_ENTRY(isConvex, [](const Region& region) { return is_convex(region); })
ELBOWROOM_ENTRY(findFlaw, [](const Geometry& shape) { return find_flaw(shape); })
ELBOWROOM_ENTRY(interiorPoint, [](const Region& region) { return interior_point(region); })
ELBOWROOM_ENTRY(pole, [](const Region& region, double precision) { return pole_of_inaccessibility(region, precision); })
ELBOWROOM_ENTRY(orientation, [](Point a, Point b, Point c) {
  require_finite(std::array{a, b, c}, "a point");
  return orientation(a, b, c);
})

ELBOWROOM_ENTRY(transform, [](const AnyShape& shape, Point x_axis, Point y_axis, Point origin, Point about) {
  return AnyShape{transformed(shape.geometry, {x_axis, y_axis, origin}, about), shape.is_region};
})
ELBOWROOM_ENTRY(reflect, [](const AnyShape& shape, Point start, Point end) {
  return AnyShape{reflected(shape.geometry, {start, end}), shape.is_region};
})
ELBOWROOM_ENTRY(direction, [](double degrees) { return direction(degrees); })

ELBOWROOM_ENTRY(convexHull, [](Points points) { return convex_hull(points); })
ELBOWROOM_ENTRY(concaveHull, [](Points points, double ratio) { return concave_hull(points, ratio); })
ELBOWROOM_ENTRY(smallestRectangle, [](Points points) { return smallest_rectangle(points); })
ELBOWROOM_ENTRY(circleThrough, [](Point a, Point b, Point c) { return circle_through(a, b, c); })
ELBOWROOM_ENTRY(fitCircle, [](Points points) { return fit_circle(points); })
ELBOWROOM_ENTRY(enclosingCircle, [](Points points) { return enclosing_circle(points); })
ELBOWROOM_ENTRY(allHits, [](const Geometry& shape, Point origin, Point heading) {
  return all_hits({origin, heading}, shape);
})

ELBOWROOM_ENTRY(locate, [](const Region& region, Point point) { return static_cast<int>(locate(region, point)); })
ELBOWROOM_ENTRY(Locator, [](const std::vector<Region>& regions, std::optional<std::size_t> queries,
                            std::optional<std::size_t> bytes) {
  return hold(Locator(regions, {queries, bytes}));
})
ELBOWROOM_ENTRY(Locator_locate,
                [](const Locator* locator, Points points) { give(as_numbers<std::int8_t>(locator->locate(points))); })
ELBOWROOM_ENTRY(Locator_find, [](const Locator* locator, Points points) { return locator->find(points); })

ELBOWROOM_ENTRY(BoxIndex, [](const std::vector<Box>& boxes) {
  require_finite(as_numbers<Point>(boxes), "a box");
  return hold(BoxIndex(boxes));
})
ELBOWROOM_ENTRY(BoxIndex_query, [](const BoxIndex* index, const Box& window) {
  static std::vector<std::uint32_t> found;
  if (std::isnan(window.min.x) || std::isnan(window.min.y) || std::isnan(window.max.x) || std::isnan(window.max.y))
    throw Error("a side of the box is NaN");
  found.clear();
  if (!window.empty()) index->query(window, found);
  give(found);
})
ELBOWROOM_ENTRY(BoxIndex_pairs, [](const BoxIndex* index) {
  std::vector<BoxIndex::Pair> pairs;
  for (std::size_t batch = 0; batch < index->batch_count(); ++batch) index->add_pairs(batch, pairs);
  give(as_numbers<std::uint32_t>(pairs));
})

}  // namespace elbowroom::web
