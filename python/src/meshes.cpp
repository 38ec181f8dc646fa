// Triangulations, Voronoi cells and roads.
#include "elbowroom/roads.hpp"
#include "elbowroom/triangulation.hpp"
#include "elbowroom/voronoi.hpp"
#include "index/hilbert.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// Views and running queries share the triangulation, so an insertion leaves them theirs and works on a copy.
struct HeldDelaunay {
  std::shared_ptr<Delaunay> mesh;

  [[nodiscard]] nb::capsule owner() const { return hand_over(mesh).second; }
};

EachIndex insert(HeldDelaunay& held, const PointsLike& xy) {
  Points points(xy);
  if (held.mesh.use_count() > 1) held.mesh = std::make_shared<Delaunay>(*held.mesh);
  const auto first = static_cast<std::int64_t>(held.mesh->points().size());
  held.mesh->insert(points.span());
  return each(points.extent(), [&](std::size_t i) { return first + static_cast<std::int64_t>(i); });
}

template <std::optional<std::uint32_t> (Delaunay::*question)(Point) const>
EachIndex ask(const HeldDelaunay& held, const PointsLike& xy) {
  constexpr std::size_t worth_ordering = 1000;
  Points points(xy);
  const std::shared_ptr<const Delaunay> mesh = held.mesh;
  const auto answer = [&](std::size_t i) { return index_or_none(((*mesh).*question)(points[i])); };
  if (points.size() < worth_ordering) return each(points.extent(), answer);
  // Searches for neighbours take the same turns through the same memory.
  const std::span<const Point> asked = points.snapshot();
  if (!std::ranges::all_of(asked, [](Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }))
    return each(points.extent(), answer);  // whose error names the row
  const std::vector<std::uint32_t> order = without_gil([&] { return hilbert_order(asked); });
  Results<std::int64_t> found{std::vector<std::int64_t>(order.size()), true};
  for_each_index(points.extent(), [&](std::size_t i) { found.values[order[i]] = answer(order[i]); });
  return std::move(found).take();
}

As<"VoronoiDiagram"> diagram_of(const HeldDelaunay& held) {
  const std::shared_ptr<const Delaunay> mesh = held.mesh;
  VoronoiDiagram diagram = without_gil([&] { return voronoi_diagram(*mesh); });
  return record<"VoronoiDiagram">(array_of<double>(std::move(diagram.vertices)),
                                  array_of<std::int32_t>(std::move(diagram.edges)));
}

void bind_delaunay(nb::module_& module) {
  using Held = HeldDelaunay;
  nb::class_<Held>(
      module, "Delaunay",
      R"doc(What `delaunay` gives. A site is a point's position in the input; of equal points the first counts.

>>> mesh = er.delaunay([(0, 0), (4, 0), (0, 3)])
>>> mesh.insert((1, 1)), len(mesh.triangles), mesh.nearest((3, 0))
(3, 3, 1))doc")
      .def_prop_ro(
          "points", [](const Held& held) { return Floats(view_of<double>(held.mesh->points(), held.owner())); },
          "As given.")
      .def_prop_ro(
          "triangles",
          [](const Held& held) { return Indices(view_of<std::int32_t>(held.mesh->triangles(), held.owner(), 3)); },
          "A row of three sites for each, anticlockwise.")
      .def_prop_ro(
          "half_edges",
          [](const Held& held) { return Indices(view_of<std::uint32_t>(held.mesh->half_edges(), held.owner())); },
          "For the edge from each of `triangles.flat`, its reverse. On the hull, `len(half_edges)` or more.")
      .def_prop_ro(
          "hull", [](const Held& held) { return Indices(array_of<std::int32_t>(held.mesh->hull())); },
          "The sites on the convex hull, anticlockwise.")
      .def(
          "neighbours",
          [](const Held& held, std::uint32_t site) {
            return Indices(array_of<std::int32_t>(held.mesh->neighbours(site)));
          },
          "site"_a, "The sites that an edge joins to it, anticlockwise.")
      .def(
          "circumcircle", [](const Held& held, std::uint32_t triangle) -> As<"Circle"> {
            const Circle circle = held.mesh->circumcircle(triangle);
            return record<"Circle">(circle.centre, circle.radius);
          },
          "triangle"_a, "The circle through its corners.")
      .def("locate", ask<&Delaunay::locate>, "xy"_a, "A triangle that holds each point, or -1.")
      .def("nearest", ask<&Delaunay::nearest>, "xy"_a, "The site that is exactly nearest to each point, or -1.")
      .def("insert", insert, "xy"_a, "Adds points, and returns their sites. Arrays from before stay as they were.")
      .def("voronoi_diagram", diagram_of, "The dual graph, unclipped.");
  module.def(
      "delaunay",
      [](const PointsLike& xy) {
        Points points(xy);
        return Held{without_gil([&] { return std::make_shared<Delaunay>(points.snapshot()); })};
      },
      "xy"_a, R"doc(The Delaunay triangulation of points.

>>> er.delaunay([(0, 0), (4, 0), (0, 3), (5, 5)]).triangles.shape
(2, 3))doc");
}

template <Triangulation (*method)(const Geometry&)>
As<"Triangulation"> triangulated(const ShapesLike& source) {
  Shapes shapes(source);
  Triangulation mesh =
      without_gil([&] { return shapes.extent().many ? method(shapes.take_combined()) : method(shapes[0].geometry); });
  return record<"Triangulation">(
      array_of<double>(std::move(mesh.points)), array_of<std::int32_t>(std::move(mesh.triangles), 3),
      array_of<std::uint32_t>(std::move(mesh.half_edges)), array_of<bool>(std::move(mesh.constrained)));
}

/// Calls `work` without the GIL, with the sites and a `Box` or `Region`.
template <class Work>
auto with_clip(nb::handle xy, const As<"ShapesLike | BoxLike">& clip, const Work& work) {
  Points points(xy);
  if (!clip.given()) return without_gil([&] { return work(points.snapshot(), box_round(points.snapshot())); });
  if (nb::bool_(from_package("_convert", "is_box")(clip.object))) {
    const Box box = box_from(clip);
    return without_gil([&] { return work(points.snapshot(), box); });
  }
  const Item land{Shapes(clip).take_combined()};
  return without_gil([&] { return work(points.snapshot(), land.region()); });
}

void bind_voronoi(nb::module_& module) {
  module.def(
      "voronoi", [](const PointsLike& xy, const As<"ShapesLike | BoxLike">& clip) -> As<"Voronoi"> {
        VoronoiCells cells =
            with_clip(xy, clip, [](auto sites, const auto& area) { return voronoi_cells(sites, area); });
        const nb::object regions = each({cells.size(), true}, [&](std::size_t cell) { return valid(cells[cell]); });
        return record<"Voronoi">(regions, array_of<std::int32_t>(std::move(cells.sites)));
      },
      "xy"_a, "clip"_a = nb::none(),
      R"doc(A cell for each distinct site, in order. They tile `clip`: a region, or bounds as four numbers.

>>> er.voronoi([(1, 1), (3, 1)], clip=er.box(0, 0, 6, 2)).cells.area
array([4., 8.]))doc");
  module.def(
      "relax",
      [](const PointsLike& xy, const As<"ShapesLike | BoxLike">& clip, std::uint16_t rounds) -> Floats {
        return array_of<double>(
            with_clip(xy, clip, [&](auto sites, const auto& area) { return relax(sites, area, rounds); }));
      },
      "xy"_a, "clip"_a = nb::none(), "rounds"_a = 1,
      R"doc(Evens out sites: in each round, each moves to the centroid of its cell.

>>> er.relax([(1, 1), (3, 1)], (0, 0, 6, 2)).tolist()
[[1.0, 1.0], [4.0, 1.0]])doc");
}

void make_roads(RoadNetwork* self, const PointsLike& xy, const BoxLike& limits, double width,
                std::optional<double> shortest_road) {
  Points sites(xy);
  const Box box = box_from(limits);
  new (self) RoadNetwork(without_gil([&] { return RoadNetwork(sites.snapshot(), box, width, {shortest_road}); }));
}

void bind_roads(nb::module_& module) {
  using Self = nb::pointer_and_handle<RoadNetwork>;
  module.def(
      "scatter",
      [](std::size_t count, const BoxLike& limits, std::uint64_t seed, std::string_view name) -> Floats {
        const auto spacing = named<Spacing>(name, {"uniform", "even"});
        const Box box = box_from(limits);
        return array_of<double>(without_gil([&] { return scatter(count, box, seed, spacing); }));
      },
      "count"_a, "bounds"_a, nb::kw_only(), "seed"_a = 0, "spacing"_a = "even",
      R"doc(Random sites, the same on every machine. With `spacing="uniform"`, some crowd together.

>>> er.scatter(50, (0, 0, 90, 60)).shape
(50, 2))doc");
  nb::class_<RoadNetwork>(module, "RoadNetwork",
                          R"doc(Roads between the Voronoi cells of some sites, and round their bounds.

>>> town = er.RoadNetwork([(25, 30), (75, 30)], (0, 0, 100, 60), width=4)
>>> len(town.blocks().polygons), town.shortest_drive((50, 0), (50, 60)).length
(2, 60.0))doc")
      .def("__init__", make_roads, "sites"_a, "bounds"_a, "width"_a, nb::kw_only(), "shortest_road"_a = nb::none())
      .def_prop_ro(
          "junctions", [](Self self) { return Floats(view_of<double>(self.p->junctions(), self.h)); }, "By x, then y.")
      .def_prop_ro(
          "roads", [](Self self) { return Indices(view_of<std::int32_t>(self.p->roads(), self.h)); },
          "Two junctions a row.")
      .def(
          "boxes", [](const RoadNetwork& town) -> As<"Geometries"> {
            const std::vector<OrientedBox> boxes = town.boxes();
            return each({boxes.size(), true},
                        [&](std::size_t i) { return Item{{.region = Region(boxes[i].corners())}}; });
          },
          "A rectangle for each road.")
      .def(
          "surface",
          [](const RoadNetwork& town) { return As<"Region">(to_python(without_gil([&] { return town.surface(); }))); },
          "All that is paved.")
      .def(
          "blocks",
          [](const RoadNetwork& town) { return As<"Region">(to_python(without_gil([&] { return town.blocks(); }))); },
          "The land between the roads.")
      .def(
          "shortest_drive",
          [](const RoadNetwork& town, const PointLike& start, const PointLike& end) {
            const Segment trip{point_from(start), point_from(end)};
            return Item{{.lines = Lines(without_gil([&] { return town.shortest_drive(trip.from, trip.to); }).path)}};
          },
          "start"_a, "end"_a,
          "A line along the middle of the roads, between the places on them nearest to two points.");
}

}  // namespace

void bind_meshes(nb::module_& module) {
  bind_delaunay(module);
  module.def("constrained_delaunay", triangulated<constrained_delaunay>, "shapes"_a,
             R"doc(Triangles that tile the convex hull of all the shapes, and follow their lines and rings.

>>> len(er.constrained_delaunay([er.box(0, 0, 4, 4), "LINESTRING (1 2, 3 2)"]).triangles)
6)doc");
  module.def("triangulate", triangulated<triangulate>, "shapes"_a,
             R"doc(Triangles that tile the area of all the shapes, and follow the points and lines in it.

>>> len(er.triangulate([(0, 0), (4, 0), (1, 1), (0, 3)]).triangles)
2)doc");
  bind_voronoi(module);
  bind_roads(module);
}

}  // namespace elbowroom::python
