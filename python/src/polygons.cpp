// Transforms, hulls, circles, inner points and predicates.
#include "elbowroom/circles.hpp"
#include "elbowroom/concave_hull.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/predicates.hpp"
#include "elbowroom/transform.hpp"
#include "formats/feature_validity.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// `map(i)` is the transform for item i.
template <class Map>
nb::object mapped(nb::handle source, Extent maps, Point about, const Map& map) {
  const ShapeStream shapes(source);
  return each(shapes.extent() & maps, [&](std::size_t i) {
    const auto shape = shapes[i];
    return Item{transformed(shape->geometry, map(i), about), shape->type};
  });
}

void bind_transforms(nb::module_& module) {
  const nb::tuple origin = nb::make_tuple(0, 0);
  module.def(
      "shift",
      [](const ShapesLike& shapes, const PointsLike& step) -> EachShape {
        const Points steps(step);
        return mapped(shapes, steps.extent(), {}, [&](std::size_t i) { return Transform::shift(steps[i]); });
      },
      "shapes"_a, "step"_a, R"doc(Moves a shape.

>>> er.shift((1, 1), [(1, 0), (0, 5)]).wkt
['POINT (2 1)', 'POINT (1 6)'])doc");
  module.def(
      "scale",
      [](const ShapesLike& shapes, const NumbersLike& factor, const PointLike& about) -> EachShape {
        const Numbers factors(factor);
        return mapped(shapes, factors.extent(), point_from(about),
                      [&](std::size_t i) { return Transform::scale(factors[i], factors[i]); });
      },
      "shapes"_a, "factor"_a, "about"_a = origin, R"doc(Enlarges a shape about a point.

>>> er.scale(er.box(0, 0, 1, 1), 3).area
9.0)doc");
  module.def(
      "rotate",
      [](const ShapesLike& shapes, const NumbersLike& degrees, const PointLike& about) -> EachShape {
        const Numbers angles(degrees);
        return mapped(shapes, angles.extent(), point_from(about),
                      [&](std::size_t i) { return Transform::rotate(angles[i]); });
      },
      "shapes"_a, "degrees"_a, "about"_a = origin, R"doc(Turns a shape anticlockwise. Quarter turns are exact.

>>> er.rotate((2, 1), 90)
<Geometry POINT (-1 2)>)doc");
  module.def(
      "reflect",
      [](const ShapesLike& shapes, const PointLike& start, const PointLike& end) -> EachShape {
        const Transform mirror = reflection(point_from(end) - point_from(start));
        return mapped(shapes, {}, point_from(start), [&](std::size_t) { return mirror; });
      },
      "shapes"_a, "start"_a, "end"_a, R"doc(The mirror image in the line through two points.

>>> er.reflect((2, 1), (0, 0), (1, 1))
<Geometry POINT (1 2)>)doc");
  module.def(
      "transform",
      [](const ShapesLike& shapes, const As<"Sequence[float]">& matrix) -> EachShape {
        const std::vector<double> m = Numbers(matrix).values;
        if (m.size() != 6) throw Error("expected a matrix of six numbers: a, b, d, e, x, y");
        return mapped(shapes, {}, {}, [&](std::size_t) { return Transform{{m[0], m[2]}, {m[1], m[3]}, {m[4], m[5]}}; });
      },
      "shapes"_a, "matrix"_a,
      R"doc(An affine map. With (a, b, d, e, x, y), as in Shapely, (u, v) goes to (au + bv + x, du + ev + y).

>>> er.transform((1, 1), (2, 1, 0, 3, 10, 0))
<Geometry POINT (13 3)>)doc");
}

EachShape hull_of(const ShapesLike& source) {
  // A large array is not worth copying: its own hull has the same hull.
  if (nb::ndarray_check(source) && nb::hasattr(source, "ndim") && source.object.attr("ndim").equal(nb::int_(2))) {
    Points points(source);
    return to_python(without_gil([&] { return valid(convex_hull(Geometry{.points = convex_hull(points.span())})); }));
  }
  return each_shape(
      source, [](const Item& item) { return valid(convex_hull(item.geometry)); }, Shapes::Rows::points);
}

Item rectangle_round(const Item& item) {
  const Geometry& shape = item.geometry;
  std::vector<Point> vertices;
  if (!item.is_area()) {
    for (const auto part : {std::span<const Point>(shape.points), shape.lines.points(), shape.region.points()})
      vertices.insert(vertices.end(), part.begin(), part.end());
  }
  const auto corners = smallest_rectangle(item.is_area() ? shape.region.points() : vertices);
  return corners ? Item{{.region = Region(*corners)}} : Item();
}

void bind_hulls(nb::module_& module) {
  module.def(
      "convex_hull", hull_of, "shapes"_a,
      R"doc(The smallest convex polygon round a shape or an array of points, or a line or point if it has no area.

>>> er.convex_hull([(0, 0), (4, 0), (1, 1), (0, 3)])
<Region POLYGON ((0 0, 4 0, 0 3, 0 0))>)doc");
  module.def(
      "concave_hull",
      [](const ShapesLike& shapes, double ratio) -> EachShape {
        return each_shape(
            shapes, [&](const Item& item) { return valid(concave_hull(item.geometry, ratio)); }, Shapes::Rows::points);
      },
      "shapes"_a, "ratio"_a,
      R"doc(An outline that follows a shape or an array of points into its bays. 0 is the most concave, 1 convex.

>>> er.concave_hull([(0, 0), (4, 0), (1, 1), (0, 3)], 0).area
3.5)doc");
  module.def(
      "smallest_rectangle",
      [](const ShapesLike& shapes) -> EachRegion { return each_shape(shapes, rectangle_round, Shapes::Rows::points); },
      "shapes"_a, R"doc(The rectangle of least area, at any angle, round a shape or an array of points.

>>> er.smallest_rectangle([(0, 0), (4, 0), (4, 1), (0, 1), (2, 1)]).area
4.0)doc");
  module.def(
      "convex_pieces",
      [](const ShapeLike& region) {
        const Shapes shapes(region);
        Items pieces;
        for (Region& piece : without_gil([&] { return convex_pieces(shapes.only().region()); }))
          pieces.items.push_back(valid(std::move(piece)));
        return pieces;
      },
      "region"_a, R"doc(Convex polygons that tile a region.

>>> len(er.convex_pieces([(0, 0), (4, 0), (1, 1), (0, 3)]))
2)doc");
}

As<"Circle | None"> circle_record(const std::optional<Circle>& circle) {
  return circle ? record<"Circle">(circle->centre, circle->radius) : nb::none();
}

void bind_circles(nb::module_& module) {
  module.def(
      "circle_through",
      [](const PointLike& a, const PointLike& b, const PointLike& c) {
        return circle_record(circle_through(point_from(a), point_from(b), point_from(c)));
      },
      "a"_a, "b"_a, "c"_a, R"doc(The circle through three points, or None if they are in a line.

>>> er.circle_through((0, 0), (6, 0), (0, 8))
Circle(centre=(3.0, 4.0), radius=5.0))doc");
  module.def(
      "enclosing_circle",
      [](const PointsLike& xy) {
        Points points(xy);
        return circle_record(without_gil([&] { return enclosing_circle(points.snapshot()); }));
      },
      "xy"_a, R"doc(The smallest circle that holds some points, or None if there are none.

>>> er.enclosing_circle([(0, 0), (4, 0), (2, 1)]).radius
2.0)doc");
  module.def(
      "fit_circle", [](const PointsLike& xy) -> As<"CircleFit | None"> {
        Points points(xy);
        const std::optional<CircleFit> fit = without_gil([&] { return fit_circle(points.snapshot()); });
        return fit ? record<"CircleFit">(fit->circle.centre, fit->circle.radius, fit->residual, fit->sweep)
                   : nb::none();
      },
      "xy"_a, R"doc(The circle with the least sum of squared distances to some points, or None if they are in a line.

>>> round(er.fit_circle([(5, 0), (3, 4), (0, 5), (-4, 3)]).radius, 9)
5.0)doc");
}

As<"Pole"> poles(const ShapesLike& source, double precision) {
  const ShapeStream shapes(source);
  const auto found = compute(shapes.extent(), [&](std::size_t i) {
    const auto item = shapes[i];
    static_cast<void>(item->region());
    return item->measured([&](const Geometry& shape, auto... given) {
      return pole_of_inaccessibility(shape.region, precision, given...).value_or(Pole{no_point});
    });
  });
  return record<"Pole">(found.column(&Pole::point), found.column(&Pole::distance));
}

void bind_questions(nb::module_& module) {
  module.def(
      "interior_point",
      [](const ShapesLike& regions) -> EachPoint {
        return each_shape(regions, [](const Item& item) { return interior_point(item.region()).value_or(no_point); });
      },
      "regions"_a,
      R"doc(A point that is exactly inside, as a centroid need not be. None, or in an array NaN, with no area.

>>> er.interior_point(er.box(0, 0, 4, 2))
(2.0, 1.0))doc");
  module.def("pole_of_inaccessibility", poles, "regions"_a, "precision"_a = 1e-3,
             R"doc(The centre and radius of the largest circle inside. `precision` is a share of that radius.

>>> round(er.pole_of_inaccessibility([(0, 0), (4, 0), (0, 3)]).distance, 2)
1.0)doc");
  module.def(
      "find_flaw", [](const ShapeLike& shape) -> As<"Flaw | None"> {
        const Shapes shapes(shape);
        const std::optional<Flaw> flaw =
            without_gil([&] { return find_flaw(shapes.only().geometry, shapes.only().type); });
        return flaw ? record<"Flaw">(flaw->reason, flaw->at) : nb::none();
      },
      "shape"_a, R"doc(Why and where a shape is not valid, or None if it is.

>>> er.find_flaw([(0, 0), (2, 2), (2, 0), (0, 2)])
Flaw(reason='edges cross', at=(1.0, 1.0)))doc");
  module.def(
      "orientation",
      [](const PointsLike& first, const PointsLike& second, const PointsLike& third) -> EachIndex {
        const Points a(first);
        const Points b(second);
        const Points c(third);
        return each(a.extent() & b.extent() & c.extent(),
                    [&](std::size_t i) { return orientation(finite(a[i]), finite(b[i]), finite(c[i])); });
      },
      "a"_a, "b"_a, "c"_a, R"doc(Exactly: 1 if `c` lies left of the line from `a` to `b`, -1 if right, 0 if on it.

>>> er.orientation((0, 0), (1, 0), (5, 1e-300))
1)doc");
  module.def(
      "in_circle",
      [](const PointLike& a, const PointLike& b, const PointLike& c, const PointsLike& xy) -> EachIndex {
        const Point circle[] = {point_from(a), point_from(b), point_from(c)};
        const Points points(xy);
        return each(points.extent(),
                    [&](std::size_t i) { return in_circle(circle[0], circle[1], circle[2], finite(points[i])); });
      },
      "a"_a, "b"_a, "c"_a, "xy"_a,
      R"doc(Exactly: 1 inside the circle that runs anticlockwise through three points, -1 outside, 0 on it.

>>> er.in_circle((0, 0), (1, 0), (1, 1), (0, 1))
0)doc");
}

As<"Polar"> polars(const PointsLike& xy, const PointLike& centre) {
  const Points points(xy);
  const Point about = point_from(centre);
  const auto all = compute(points.extent(), [&](std::size_t i) { return to_polar(finite(points[i]), about); });
  return record<"Polar">(all.column(&Polar::distance), all.column(&Polar::degrees));
}

EachPoint from_polars(const NumbersLike& distance, const NumbersLike& degrees, const PointLike& centre) {
  const Numbers distances(distance);
  const Numbers angles(degrees);
  const Point about = point_from(centre);
  return each(distances.extent() & angles.extent(), [&](std::size_t i) {
    return finite(from_polar({distances[i], angles[i]}, about));
  });
}

/// One segment or many, by their two ends.
struct Segments {
  Segments(nb::handle start, nb::handle end) : starts(start), ends(end) {}
  [[nodiscard]] Extent extent() const { return starts.extent() & ends.extent(); }
  [[nodiscard]] Segment operator[](std::size_t row) const { return {finite(starts[row]), finite(ends[row])}; }

  Points starts;
  Points ends;
};

EachFlag segments_intersect(const PointsLike& a, const PointsLike& b, const PointsLike& c, const PointsLike& d) {
  const Segments some(a, b);
  const Segments others(c, d);
  return each(some.extent() & others.extent(), [&](std::size_t i) { return intersects(some[i], others[i]); });
}

EachPoint closest_points(const PointsLike& start, const PointsLike& end, const PointsLike& xy) {
  const Segments segments(start, end);
  const Points points(xy);
  return each(segments.extent() & points.extent(),
              [&](std::size_t i) { return closest_point(segments[i], finite(points[i])); });
}

double ring_area(const PointsLike& ring) {
  Points points(ring);
  return without_gil([&] {
    const std::span<const Point> corners = points.snapshot();
    for (const Point corner : corners) static_cast<void>(finite(corner));
    return signed_area(corners);
  });
}

void bind_coordinates(nb::module_& module) {
  const nb::tuple origin = nb::make_tuple(0, 0);
  module.def("to_polar", polars, "xy"_a, "centre"_a = origin,
             R"doc(How far a point is from a centre, and in which direction.

>>> er.to_polar((1, 3), centre=(1, 1))
Polar(distance=2.0, degrees=90.0))doc");
  module.def("from_polar", from_polars, "distance"_a, "degrees"_a, "centre"_a = origin,
             R"doc(The point at a distance and direction from a centre. Quarter turns are exact.

>>> er.from_polar(2, 90, centre=(1, 1))
(1.0, 3.0))doc");
  module.def("segments_intersect", segments_intersect, "a"_a, "b"_a, "c"_a, "d"_a,
             R"doc(Exactly: whether the segment from `a` to `b` shares a point with that from `c` to `d`.

>>> er.segments_intersect((0, 0), (2, 2), (2, 0), [(1, 1), (2, 1)])
array([ True, False]))doc");
  module.def("closest_point", closest_points, "start"_a, "end"_a, "xy"_a,
             R"doc(The point of a segment that is nearest to another.

>>> er.closest_point((0, 0), (4, 0), (1, 3))
(1.0, 0.0))doc");
  module.def("signed_area", ring_area, "ring"_a, R"doc(The area in a ring of points: negative if it runs clockwise.

>>> er.signed_area([(0, 0), (0, 3), (4, 0)])
-6.0)doc");
}

}  // namespace

void bind_polygons(nb::module_& module) {
  bind_transforms(module);
  bind_hulls(module);
  bind_circles(module);
  bind_questions(module);
  bind_coordinates(module);
}

}  // namespace elbowroom::python
