// The classes Geometry, Region and Geometries, and the functions that make them.
#include "conversions.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/picture.hpp"
#include "formats/feature_validity.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

double area_of(const Item& item) {
  return item.measured([](const Geometry& shape, auto... given) { return area(shape.region, given...); });
}

double length_of(const Item& item) {
  return item.measured([](const Geometry& shape, auto... given) { return length(shape, given...); });
}

Point centroid_of(const Item& item) {
  return item.measured(
      [](const Geometry& shape, auto... given) { return centroid(shape, given...).value_or(no_point); });
}

Box bounds_of(const Item& item) { return item.geometry.empty() ? Box{no_point, no_point} : bounds(item.geometry); }

std::int64_t vertex_count(const Item& item) {
  const Geometry& parts = item.geometry;
  return static_cast<std::int64_t>(parts.points.size() + parts.lines.points().size() + parts.region.vertex_count());
}

bool empty(const Item& item) { return item.geometry.empty(); }
bool convex(const Item& item) { return item.is_area() && is_convex(item.geometry.region); }
bool sound(const Item& item) {
  return (item.is_area() && item.region_is_valid()) || !find_flaw(item.geometry, item.type);
}

nb::str svg_of(std::span<const Item> items) {
  std::vector<Geometry> geometries;
  geometries.reserve(items.size());
  for (const Item& item : items) geometries.push_back(item.geometry);
  Picture picture;
  picture.add_all(std::move(geometries));
  return text_of(without_gil([&] { return picture.svg(300); }));
}

nb::str describe(nb::pointer_and_handle<Item> self) {
  constexpr std::int64_t most_shown = 12;
  const std::int64_t count = vertex_count(*self.p);
  return text_of(fmt::format("<{} {}>", nb::isinstance<RegionItem>(self.h) ? "Region" : "Geometry",
                             count > most_shown ? fmt::format("of {} vertices", count) : wkt_of(*self.p)));
}

As<"list[Floats]"> lines_of(nb::pointer_and_handle<Item> self) {
  const Lines& lines = self.p->geometry.lines;
  nb::list views;
  for (std::size_t line = 0; line < lines.size(); ++line) views.append(view_of<double>(lines[line], self.h));
  return {views};
}

As<"list[list[Floats]]"> polygons_of(nb::pointer_and_handle<Item> self) {
  const Region& region = self.p->geometry.region;
  nb::list polygons;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    nb::list rings;
    const auto [shell, end] = region.rings_of(polygon);
    for (std::size_t ring = shell; ring < end; ++ring) rings.append(view_of<double>(region.closed_ring(ring), self.h));
    polygons.append(rings);
  }
  return {polygons};
}

/// A property of a Geometry, which is an array for Geometries.
template <auto measure, TypeName one, TypeName many>
void bind_measure(nb::class_<Item>& geometry, nb::class_<Items>& geometries, const char* name, const char* doc) {
  const auto measured = [](std::span<const Item> items, bool sequence) {
    constexpr std::int64_t not_worth_the_gil = 1000;
    if (!sequence && vertex_count(items.front()) < not_worth_the_gil) return python_value(measure(items.front()));
    return each({items.size(), sequence}, [&](std::size_t index) { return measure(items[index]); });
  };
  geometry.def_prop_ro(
      name,
      [measured](const Item& item) {
        return As<one>(measured({&item, 1}, false));
      },
      doc);
  geometries.def_prop_ro(
      name, [measured](const Items& all) { return As<many>(measured(all.items, true)); }, doc);
}

void bind_measures(nb::class_<Item>& one, nb::class_<Items>& many) {
  bind_measure<area_of, "float", "Floats">(one, many, "area", "What the polygons fill, valid or not.");
  bind_measure<length_of, "float", "Floats">(one, many, "length", "Of the lines and the outline of the area.");
  bind_measure<centroid_of, "tuple[float, float] | None", "Floats">(one, many, "centroid",
                                                                    "Of an empty shape None, or in an array NaN.");
  bind_measure<bounds_of, "tuple[float, float, float, float]", "Floats">(
      one, many, "bounds", "The least x and y, then the greatest. NaN for an empty shape.");
  bind_measure<vertex_count, "int", "Indices">(one, many, "vertex_count", "A ring's first vertex counts once.");
  bind_measure<empty, "bool", "Flags">(one, many, "is_empty", "Whether there is no vertex.");
  bind_measure<convex, "bool", "Flags">(one, many, "is_convex", "Whether it is one convex polygon.");
  bind_measure<sound, "bool", "Flags">(one, many, "is_valid", "By the OGC rules. `find_flaw` says why not.");
}

/// The methods that give other packages' forms.
template <class Class>
void bind_conversions(Class& type) {
  using Self = nb::pointer_and_handle<typename Class::Type>;
  type.def(
      "to_shapely", [](Self self) { return As<"Any">(to_shapely(*self.p)); },
      "As a Shapely geometry, or an array of them.");
  type.def_prop_ro("__geo_interface__",
                   [](Self self) { return As<"dict[str, Any]">(from_package("_convert", "geo_interface")(self.h)); });
  type.def("__reduce__", [](Self self) { return As<"tuple[Any, ...]">(from_package("_pickling", "shapes")(self.h)); });
}

void bind_geometry(nb::class_<Item>& type) {
  type.def(
          "__init__",
          [](Item* self, const ShapeLike& source) {
            Shapes shapes(source);
            new (self) Item(shapes.extent().many ? Item{shapes.take_combined()} : std::move(shapes.take().front()));
          },
          "source"_a)
      .def_prop_ro(
          "wkt", [](const Item& item) { return text_of(wkt_of(item)); }, "Well-known text.")
      .def_prop_ro(
          "wkb", [](const Item& item) { return wkb_of(item); }, "Well-known binary.")
      .def_prop_ro(
          "points",
          [](nb::pointer_and_handle<Item> self) {
            return Floats(view_of<double>(std::span<const Point>(self.p->geometry.points), self.h));
          },
          "A view of the lone points.")
      .def_prop_ro("lines", lines_of, "A view of each line.")
      .def_prop_ro("polygons", polygons_of, "For each polygon, views of its closed rings. The shell comes first.")
      .def(
          "__eq__", [](const Item& a, const Item& b) { return a.geometry == b.geometry; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__",
           [](const Item& item) {
             const Box box = bounds(item.geometry);
             return nb::hash(nb::make_tuple(box.min, box.max, vertex_count(item)));
           })
      .def("__repr__", describe)
      .def("_repr_svg_", [](const Item& item) {
        return svg_of({&item, 1});
      });
}

As<"Geometry"> item_at(const Items& all, std::ptrdiff_t index) {
  const auto size = static_cast<std::ptrdiff_t>(all.items.size());
  if (index < -size || index >= size) throw nb::index_error("there is no shape at that index");
  return to_python(all.items[static_cast<std::size_t>(index < 0 ? index + size : index)]);
}

Items selection(const Items& all, const As<"slice | ArrayLike">& chosen) {
  Items some;
  for (const double index : Numbers(from_package("_convert", "positions")(all.items.size(), chosen.object)).values) {
    some.items.push_back(all.items.at(static_cast<std::size_t>(index)));
  }
  return some;
}

void bind_geometries(nb::class_<Items>& type) {
  type.def(
          "__init__", [](Items* self, const ShapesLike& source) { new (self) Items{Shapes(source).take()}; },
          "source"_a)
      .def("__len__", [](const Items& all) { return all.items.size(); })
      .def("__getitem__", item_at, nb::arg().noconvert())
      .def("__getitem__", selection)
      .def("__iter__",
           [](nb::pointer_and_handle<Items> self) {
             return As<"Iterator[Geometry]">(nb::steal(PySeqIter_New(self.h.ptr())));
           })
      .def_prop_ro("wkt", wkt_of_each, "Well-known text.")
      .def_prop_ro("wkb", wkb_of_each, "Well-known binary.")
      .def("__repr__", [](const Items& all) { return text_of(fmt::format("<Geometries of {}>", all.items.size())); })
      .def("_repr_svg_", [](const Items& all) { return svg_of(all.items); });
}

void make_region(RegionItem* self, const ShapesLike& source, const ShapesLike& holes) {
  Shapes shapes(source);
  Item item = shapes.extent().many ? Item{shapes.take_combined()} : std::move(shapes.take().front());
  static_cast<void>(item.region());
  if (holes.given()) {
    if (item.geometry.region.polygon_count() != 1) throw Error("holes need one polygon to be cut from");
    for (const Region& hole : Shapes(holes).take_regions()) {
      if (hole.ring_count() > 1) throw Error("a hole must be one ring");
      item.geometry.region.add_hole(hole.points());
    }
    item.validity = Item::Validity::unknown;
  }
  new (self) RegionItem{std::move(item)};
}

void bind_makers(nb::module_& module) {
  module.def(
      "points",
      [](const PointsLike& xy) -> EachShape {
        const Points points(xy);
        return each(points.extent(), [&](std::size_t row) { return Item{{.points = {finite(points[row])}}}; });
      },
      "xy"_a, R"doc(A point for each row. Elsewhere an (n, 2) array that stands for a shape is a ring.

>>> er.points([(0, 0), (1, 2)]).wkt
['POINT (0 0)', 'POINT (1 2)'])doc");
  module.def(
      "line", [](const PointsLike& xy) { return Item{{.lines = Lines(Points(xy).span())}}; }, "xy"_a,
      R"doc(The polyline through some points.

>>> er.line([(0, 0), (3, 4)]).length
5.0)doc");
  module.def(
      "box",
      [](const NumbersLike& min_x, const NumbersLike& min_y, const NumbersLike& max_x,
         const NumbersLike& max_y) -> EachRegion {
        const Numbers left(min_x);
        const Numbers bottom(min_y);
        const Numbers right(max_x);
        const Numbers top(max_y);
        return each(left.extent() & bottom.extent() & right.extent() & top.extent(), [&](std::size_t i) {
          return Item{{.region = Region(bounds(Segment{{left[i], bottom[i]}, {right[i], top[i]}}))}};
        });
      },
      "min_x"_a, "min_y"_a, "max_x"_a, "max_y"_a, R"doc(An upright rectangle.

>>> er.box(0, 0, [1, 2], 3).area
array([3., 6.]))doc");
}

}  // namespace

void bind_shapes(nb::module_& module) {
  nb::class_<Item> geometry(module, "Geometry", R"doc(Any mixture of points, lines and polygons. It never changes.

Wherever a shape is wanted, these do too: a Shapely geometry, anything with `__geo_interface__`, GeoJSON, WKT, WKB, a
point (x, y), or a ring as an (n, 2) array. Z and M are dropped. A sequence of shapes is put side by side.

>>> er.Geometry("LINESTRING (0 0, 4 0)").centroid
(2.0, 0.0))doc");
  nb::class_<RegionItem, Item>(module, "Region", R"doc(Polygons with holes, which need not be valid.

Each ring fills by the non-zero rule whatever its direction, holes are cut from their shell, and polygons are united.

>>> er.Region([(0, 0), (2, 2), (2, 0), (0, 2)]).area
2.0
>>> er.Region(er.box(0, 0, 4, 4), holes=[er.box(1, 1, 2, 2)]).area
15.0)doc")
      .def("__init__", make_region, "source"_a, "holes"_a = nb::none());
  nb::class_<Items> geometries(module, "Geometries", R"doc(A sequence of shapes, whose properties are arrays.

Functions give one for any sequence: a list, an array, a GeoSeries or an (m, n, 2) array of rings. Making one first
saves converting at each call. None stands for an empty shape. It takes the indices that a NumPy array does.

>>> plots = er.Geometries(["POLYGON ((0 0, 4 0, 0 3, 0 0))", er.box(0, 0, 1, 1)])
>>> plots[plots.area > 2].length
array([12.]))doc");
  bind_geometry(geometry);
  bind_geometries(geometries);
  bind_measures(geometry, geometries);
  bind_conversions(geometry);
  bind_conversions(geometries);
  bind_makers(module);
}

}  // namespace elbowroom::python
