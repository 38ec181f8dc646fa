// Booleans, offsets, Minkowski sums and relations.
#include "elbowroom/booleans.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/simplify.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

template <Geometry (*operation)(const Geometry&, const Geometry&)>
EachShape boolean(const ShapesLike& first, const ShapesLike& second) {
  return each_pair(first, second,
                   [](const Item& a, const Item& b) { return valid(operation(a.geometry, b.geometry)); });
}

template <bool (*holds)(const Geometry&, const Geometry&)>
EachFlag relation(const ShapesLike& first, const ShapesLike& second) {
  return each_pair(first, second, [](const Item& a, const Item& b) { return holds(a.geometry, b.geometry); });
}

As<"Geometry"> unite(const ShapesLike& source) {
  Shapes shapes(source);
  return to_python(without_gil([&] {
    if (std::ranges::all_of(shapes.items(), &Item::is_area)) return valid(union_all(shapes.take_regions()));
    return valid(union_of(shapes.take_combined(), Geometry()));
  }));
}

EachRegion offset_by(const ShapesLike& source, const NumbersLike& distance, std::string_view join, std::string_view cap,
                     double miter_limit, std::optional<double> arc_tolerance) {
  const OffsetOptions options{named<Join>(join, {"round", "miter", "bevel"}),
                              named<Cap>(cap, {"round", "square", "flat"}), miter_limit, arc_tolerance};
  const ShapeStream shapes(source);
  const Numbers distances(distance);
  return each(shapes.extent() & distances.extent(),
              [&](std::size_t i) { return valid(offset(shapes[i]->geometry, distances[i], options)); });
}

void bind_booleans(nb::module_& module) {
  module.def("union", boolean<union_of>, "a"_a, "b"_a,
             R"doc(What is in either. Like every boolean, it is valid whatever the input.

>>> er.union(er.box(0, 0, 2, 2), er.box(1, 1, 3, 3)).area
7.0)doc");
  module.def("intersection", boolean<intersection>, "a"_a, "b"_a,
             R"doc(What is in both. Areas that only touch share nothing.

>>> er.intersection(er.box(0, 0, 2, 2), [er.box(1, 1, 3, 3), er.box(2, 0, 3, 2)]).area
array([1., 0.]))doc");
  module.def("difference", boolean<difference>, "a"_a, "b"_a, R"doc(What is in `a` but not in `b`.

>>> er.difference("LINESTRING (0 1, 5 1)", er.box(0, 0, 2, 2))
<Geometry LINESTRING (2 1, 5 1)>)doc");
  module.def("symmetric_difference", boolean<symmetric_difference>, "a"_a, "b"_a,
             R"doc(What is in one but not the other.

>>> er.symmetric_difference(er.box(0, 0, 2, 2), er.box(1, 1, 3, 3)).area
6.0)doc");
  module.def("union_all", unite, "shapes"_a, R"doc(The union of a whole sequence.

>>> er.union_all([er.box(x, 0, x + 2, 1) for x in range(9)]).area
10.0)doc");
  module.def(
      "repair",
      [](const ShapesLike& shapes) -> EachShape {
        return each_shape(shapes, [](const Item& item) { return valid(repair(item.geometry)); });
      },
      "shapes"_a, R"doc(A valid shape with the same meaning.

>>> len(er.repair([(0, 0), (2, 2), (2, 0), (0, 2)]).polygons)
2)doc");
  module.def(
      "fill",
      [](const ShapesLike& rings, std::string_view rule) -> EachRegion {
        const auto chosen = named<FillRule>(rule, {"even_odd", "non_zero", "positive"});
        return each_shape(rings, [&](const Item& item) { return valid(fill(item.region(), chosen)); });
      },
      "rings"_a, "rule"_a,
      R"doc(What all the rings of a region enclose together, by the rule "even_odd", "non_zero" or "positive".

>>> er.fill(er.Region([er.box(0, 0, 4, 4), er.box(1, 1, 2, 2)]), "even_odd").area
15.0)doc");
}

void bind_outlines(nb::module_& module) {
  module.def("offset", offset_by, "shapes"_a, "distance"_a, nb::kw_only(), "join"_a = "round", "cap"_a = "round",
             "miter_limit"_a = OffsetOptions().miter_limit, "arc_tolerance"_a = nb::none(),
             R"doc(Grows a shape or, by a negative distance, shrinks it.

`join` is "round", "miter" or "bevel", and `cap` is "round", "square" or "flat". By default a circle gets 64 sides.

>>> er.offset(er.box(0, 0, 2, 2), 1, join="miter").bounds
(-1.0, -1.0, 3.0, 3.0))doc");
  module.def(
      "minkowski_sum",
      [](const ShapesLike& first, const ShapesLike& second) -> EachRegion {
        return each_pair(first, second, [](const Item& a, const Item& b) {
          return valid(b.is_area() ? minkowski_sum(a.geometry, b.region()) : minkowski_sum(b.geometry, a.region()));
        });
      },
      "a"_a, "b"_a, R"doc(Every point of `a` plus every point of `b`. One of them must be an area.

>>> er.minkowski_sum(er.box(0, 0, 2, 2), er.box(0, 0, 1, 1)).area
9.0)doc");
  module.def(
      "erosion",
      [](const ShapesLike& container, const ShapesLike& shape) -> EachRegion {
        return each_pair(container, shape,
                         [](const Item& a, const Item& b) { return valid(erosion(a.region(), b.region())); });
      },
      "container"_a, "shape"_a, R"doc(Where the origin of `shape` can go with all of the shape in `container`.

>>> er.erosion(er.box(0, 0, 5, 5), er.box(0, 0, 1, 2)).bounds
(0.0, 0.0, 4.0, 3.0))doc");
  module.def(
      "simplify",
      [](const ShapesLike& shapes, double tolerance, bool grow_only) -> EachShape {
        return each_shape(shapes,
                          [&](const Item& item) { return valid(simplify(item.geometry, tolerance, {grow_only})); });
      },
      "shapes"_a, "tolerance"_a, nb::kw_only(), "grow_only"_a = false,
      R"doc(Fewer vertices, within `tolerance`, and no new crossing. With `grow_only` the result covers the area.

>>> er.simplify("LINESTRING (0 0, 5 0.1, 9 0)", 0.5)
<Geometry LINESTRING (0 0, 9 0)>)doc");
}

void bind_relations(nb::module_& module) {
  module.def("intersects", relation<intersects>, "a"_a, "b"_a, R"doc(Whether they share a point. Touching counts.

>>> er.intersects(er.box(0, 0, 1, 1), er.box(1, 0, 2, 1))
True)doc");
  module.def("overlaps", relation<overlaps>, "a"_a, "b"_a,
             R"doc(Whether their interiors share a point. Unlike Shapely's, it also holds if one contains the other.

>>> er.overlaps(er.box(0, 0, 2, 2), [er.box(2, 0, 3, 1), er.box(0, 0, 1, 1)])
array([False,  True]))doc");
  module.def("covers", relation<covers>, "a"_a, "b"_a, R"doc(Whether every point of `b` is a point of `a`.

>>> er.covers(er.box(0, 0, 1, 1), "LINESTRING (0 0, 1 0)")
True)doc");
  module.def("contains", relation<contains>, "a"_a, "b"_a, R"doc(Whether `a` covers and overlaps `b`.

>>> er.contains(er.box(0, 0, 1, 1), "LINESTRING (0 0, 1 0)")
False)doc");
  module.def("outlines_meet", relation<outlines_meet>, "a"_a, "b"_a,
             R"doc(Whether a ring, line or point of one touches or crosses one of the other.

>>> er.outlines_meet(er.box(0, 0, 3, 3), er.box(1, 1, 2, 2))
False)doc");
}

}  // namespace

void bind_overlay(nb::module_& module) {
  bind_booleans(module);
  bind_outlines(module);
  bind_relations(module);
}

}  // namespace elbowroom::python
