// Where a shape fits, how it gets there, and where labels go.
#include "elbowroom/placement.hpp"

#include "elbowroom/edges.hpp"
#include "elbowroom/labels.hpp"
#include "elbowroom/route.hpp"
#include "elbowroom/transform.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

using ObstaclesLike = As<"ShapesLike | Obstacles">;

ObstacleList list_of(nb::handle source, ObstacleTraits traits) {
  ObstacleList list;
  if (source.is_none()) return list;
  const Shapes shapes(source);
  const Unlocked unlocked;
  for (const Item& item : shapes.items()) list.add(item.geometry, traits);
  return list;
}

/// A copy, which nothing that Python does meanwhile can change.
Obstacles obstacles_from(nb::handle source) {
  if (const Obstacles* indexed = nullptr; nb::isinstance<Obstacles>(source) && nb::try_cast(source, indexed))
    return *indexed;
  ObstacleList list = list_of(source, {});
  return without_gil([&] { return Obstacles(std::move(list)); });
}

FitOptions fit_from(const ShapesLike& inside, double clearance, std::optional<double> tolerance) {
  FitOptions options{clearance, tolerance};
  if (!inside.given()) return options;
  const Item container{Shapes(inside).take_combined()};
  options.inside = without_gil([&] { return Container(container.region()); });
  return options;
}

Shape shape_from(nb::handle source) {
  const Shapes shapes(source);
  return without_gil([&] { return Shape(shapes.only().region()); });
}

/// Lines, the rings of polygons, and an open line through the points.
Lines lines_of(Geometry guide) {
  guide.lines.add(guide.points);
  for (std::size_t ring = 0; ring < guide.region.ring_count(); ++ring) guide.lines.add(guide.region.closed_ring(ring));
  return std::move(guide.lines);
}

Lines guide_from(nb::handle source) { return lines_of(Shapes(source, Shapes::Rows::points).take_combined()); }

std::optional<Box> window_from(const BoxLike& window) {
  return window.given() ? std::optional(box_from(window)) : std::nullopt;
}

As<"Placement"> place_shapes(const ShapesLike& source, const ObstaclesLike& among, const PointLike& near,
                             const ShapesLike& along, const NumbersLike& angles, const ShapesLike& inside,
                             double clearance, std::optional<double> tolerance) {
  if (near.given() == along.given()) throw Error("give either `near` or `along`");
  Goal goal{.angles = Numbers(angles).values};
  if (near.given()) goal.where = point_from(near);
  if (along.given()) goal.where = guide_from(along);
  const Shapes given(source);
  const Obstacles obstacles = obstacles_from(among);
  const FitOptions options = fit_from(inside, clearance, tolerance);
  const auto shapes = compute(given.extent(), [&](std::size_t i) { return Shape(given[i].region()); });
  using Spot = std::optional<Placement>;
  const Results<Spot> spots{without_gil([&] { return place_in_turn(shapes.values, obstacles, goal, options); }),
                            shapes.many};
  const nb::object placed = each(given.extent(), [&](std::size_t i) {
    const Spot& spot = spots.values[i];
    return spot ? Item{transformed(given[i].geometry, spot->transform())} : Item();
  });
  return record<"Placement">(spots.column([](const Spot& spot) { return spot.has_value(); }),
                             spots.column([](const Spot& spot) { return spot ? spot->position : no_point; }),
                             spots.column([](const Spot& spot) { return spot ? spot->angle : not_a_number; }), placed);
}

As<"Geometry"> free_positions(const ShapeLike& source, const ObstaclesLike& among, const ShapesLike& along,
                              const BoxLike& window, const ShapesLike& inside, double clearance,
                              std::optional<double> tolerance) {
  if (along.given() && window.given()) throw Error("give `along` or `window`, not both");
  const Shape shape = shape_from(source);
  const Obstacles obstacles = obstacles_from(among);
  const FitOptions options = fit_from(inside, clearance, tolerance);
  const std::optional<Lines> guide = along.given() ? std::optional(guide_from(along)) : std::nullopt;
  const std::optional<Box> box = window_from(window);
  return to_python(without_gil([&] {
    return valid(guide ? free_parts(shape, obstacles, *guide, options) : free_space(shape, obstacles, options, box));
  }));
}

As<"Region"> blocked_positions(const ShapeLike& source, const ObstaclesLike& among, const BoxLike& window,
                               const ShapesLike& inside, double clearance, std::optional<double> tolerance) {
  const Shape shape = shape_from(source);
  const Obstacles obstacles = obstacles_from(among);
  const FitOptions options = fit_from(inside, clearance, tolerance);
  const std::optional<Box> box = window_from(window);
  return to_python(without_gil([&] { return collision_space(shape, obstacles, options, box); }));
}

Floats stretches(const ShapeLike& source, const ObstaclesLike& among, const ShapeLike& along, const ShapesLike& inside,
                 double clearance, std::optional<double> tolerance) {
  const Lines guide = guide_from(along);
  if (guide.size() != 1) throw Error("the guide must be one line");
  const Shape shape = shape_from(source);
  const Obstacles obstacles = obstacles_from(among);
  const FitOptions options = fit_from(inside, clearance, tolerance);
  return array_of<double>(without_gil([&] { return free_stretches(shape, obstacles, guide[0], options); }));
}

const char* status_of(const Route& route) {
  constexpr std::array names{"found", "start blocked", "goal blocked", "no passage"};
  return names[static_cast<std::size_t>(route.status)];
}

As<"Route"> routes(const ShapeLike& source, const ObstaclesLike& among, const PointsLike& start, const PointsLike& goal,
                   const ShapesLike& inside, double clearance, std::optional<double> tolerance) {
  const Shape shape = shape_from(source);
  const Obstacles obstacles = obstacles_from(among);
  const FitOptions options = fit_from(inside, clearance, tolerance);
  const Points starts(start);
  const Points goals(goal);
  const auto all = compute(starts.extent() & goals.extent(), [&](std::size_t i) {
    return shortest_route(shape, obstacles, finite(starts[i]), finite(goals[i]), options);
  });
  nb::list statuses;
  for (const Route& route : all.values) statuses.append(status_of(route));
  return record<"Route">(all.column(&Route::found), all.column([](const Route& route) {
    return Item{{.lines = Lines(route.points)}, GeometryType::line_string};
  }),
                         all.column([](const Route& route) { return route.found() ? route.length : infinity; }),
                         all.many ? nb::object(statuses) : nb::object(statuses[0]));
}

Label box_label(const Anchor& anchor, Point size) {
  if (size.x <= 0 || size.y <= 0) throw Error("a label's width and height must be above 0");
  return Label::at_point(anchor, size.x, size.y);
}

/// It would best stand where the box round it would.
Label shaped_label(const Anchor& anchor, const Region& outline) {
  Shape shape(outline);
  if (shape.size() == 0) throw Error("a label's shape must have an area");
  const Box box = bounds(shape.corners());
  Label label = Label::at_point(anchor, box.width(), std::min(box.width(), box.height()));
  label.shape = std::move(shape);
  label.home = label.home - box.min;
  return label;
}

void put_on_rails(std::span<Label> labels, nb::handle source) {
  const Shapes rails(source, Shapes::Rows::points);
  for_each_index(Extent{labels.size(), true} & rails.extent(), [&](std::size_t i) {
    const Lines lines = lines_of(rails[i].geometry);
    for (const Segment rail : edges(lines)) labels[i].rails.push_back(rail);
  });
}

std::vector<Anchor> bare_anchors(const PointsLike& source) {
  std::vector<Anchor> anchors;
  if (!source.given()) return anchors;
  const Points points(source);
  for (std::size_t i = 0; i < points.size(); ++i) anchors.push_back({finite(points[i])});
  return anchors;
}

std::vector<Label> labels_from(nb::handle anchor_rows, const PointsLike& size_rows, const ShapesLike& outlines,
                               const PointsLike& home, nb::handle radius, nb::handle priority) {
  const Points anchors(anchor_rows);
  if (size_rows.given() == outlines.given()) throw Error("give either `sizes` or `shapes`");
  std::optional<Points> sizes;
  std::optional<Shapes> shapes;
  const Extent forms = size_rows.given() ? sizes.emplace(size_rows).extent() : shapes.emplace(outlines).extent();
  const Points homes(home.given() ? nb::handle(home.object) : anchor_rows);
  const Numbers radii(radius);
  const Numbers priorities(priority);
  const Extent extent = anchors.extent() & forms & homes.extent() & radii.extent() & priorities.extent();
  return compute(extent,
                 [&](std::size_t i) {
                   if (radii[i] < 0 || radii[i] == infinity) throw Error("a radius must be finite, and not negative");
                   const Anchor anchor{finite(anchors[i]), radii[i]};
                   Label label = shapes ? shaped_label(anchor, (*shapes)[i].region())
                                        : box_label(anchor, finite(sizes.value()[i]));
                   label.priority = priorities[i];
                   label.existing = home.given();
                   if (label.existing) label.home = finite(homes[i]);
                   return label;
                 })
      .values;
}

As<"LabelLayout"> lay_out(const PointsLike& anchors, const PointsLike& sizes, const ObstaclesLike& among,
                          const ShapesLike& shapes, const PointsLike& home, const ShapesLike& rails,
                          const ShapesLike& texts, const PointsLike& other_anchors, const NumbersLike& radius,
                          const NumbersLike& priority, std::optional<double> clearance, double spacing,
                          std::optional<double> near, std::optional<double> reach, double longest_move, bool leaders,
                          bool cover_anchors, int effort, std::uint64_t seed, const As<"Progress">& progress) {
  std::vector<Label> labels = labels_from(anchors, sizes, shapes, home, radius, priority);
  if (rails.given()) put_on_rails(labels, rails);
  for (Label& label : labels) {
    label.clearance = clearance.value_or(label.clearance);
    label.reach = reach.value_or(label.reach);
    label.near = near.value_or(std::min(label.near, label.reach));
    label.spacing = spacing;
    label.longest_move = longest_move;
    label.leader = leaders;
  }
  Obstacles obstacles = obstacles_from(among);
  if (texts.given()) obstacles.add(list_of(texts, {.wall = false, .stops_leaders = true}));
  const std::vector<Anchor> others = bare_anchors(other_anchors);
  const LabelOptions options{others, cover_anchors, effort, seed};
  using Spot = LabelPlacement;
  const Results<Spot> spots{without_gil([&] { return place_labels(labels, obstacles, options); }, progress), true};
  return record<"LabelLayout">(spots.column([](const Spot& spot) { return spot.status <= Spot::Status::placed; }),
                               spots.column(&Spot::position), spots.column([](const Spot& spot) {
                                 return spot.leader.value_or(Segment{no_point, no_point});
                               }),
                               spots.column([](const Spot& spot) { return static_cast<std::int8_t>(spot.status); }));
}

/// A function of a shape and obstacles, whose last arguments are those of `fit_from`.
template <class Function, class... Arguments>
void bind_fit(nb::module_& module, const char* name, Function function, const char* doc,
              const Arguments&... arguments) {
  module.def(name, function, "shape"_a, "obstacles"_a.none(), arguments..., "inside"_a = nb::none(),
             "clearance"_a = 0.0, "tolerance"_a = nb::none(), doc);
}

}  // namespace

void bind_placement(nb::module_& module) {
  nb::class_<Obstacles>(
      module, "Obstacles",
      R"doc(Shapes that are indexed once, for many placements. Each reaches `radius` beyond its outline.

>>> walls = er.Obstacles(er.box(0, 0, 3, 3))
>>> walls.add(er.box(3, 0, 5, 3))
>>> er.place(er.box(0, 0, 1, 1), walls, along=[(0, 0), (9, 0)]).position
(5.0, 0.0))doc")
      .def(
          "__init__",
          [](Obstacles* self, const ShapesLike& shapes, double radius) {
            ObstacleList list = list_of(shapes, {.radius = radius});
            new (self) Obstacles(without_gil([&] { return Obstacles(std::move(list)); }));
          },
          "shapes"_a = nb::none(), "radius"_a = 0.0)
      .def(
          "add",
          [](Obstacles& self, const ShapesLike& shapes, double radius) {
            self.add(list_of(shapes, {.radius = radius}));
          },
          "shapes"_a, "radius"_a = 0.0, "Adds more.");
  bind_fit(module, "place", place_shapes,
           R"doc(The free position nearest to a point, or first along a guide, at the best of some angles.

The shape may touch an obstacle, stays in the region `inside`, and keeps `clearance`. `tolerance` is the overlap that
counts as touching: by default a few rounding steps. A sequence is placed in turn, each an obstacle to the next.

>>> er.place(er.box(0, 0, 1, 1), er.box(0, 0, 3, 3), near=(2.5, 1)).position
(3.0, 1.0))doc",
           nb::kw_only(), "near"_a = nb::none(), "along"_a = nb::none(), "angles"_a = 0);
  bind_fit(module, "free_space", free_positions,
           R"doc(Where the shape's origin may go, in some bounds or on a guide. Exact fits are lines and points.

>>> er.free_space(er.box(0, 0, 1, 1), None, inside=er.box(0, 0, 4, 3)).area
6.0)doc",
           nb::kw_only(), "along"_a = nb::none(), "window"_a = nb::none());
  bind_fit(module, "collision_space", blocked_positions, R"doc(Where the shape's origin may not go.

>>> er.collision_space(er.box(0, 0, 1, 1), er.box(0, 0, 2, 2)).bounds
(-1.0, -1.0, 2.0, 2.0))doc",
           nb::kw_only(), "window"_a = nb::none());
  bind_fit(module, "free_stretches", stretches,
           R"doc(Where on a line the shape's origin may go, as rows of two distances from its start.

>>> er.free_stretches(er.box(0, 0, 1, 1), er.box(3, 0, 5, 2), [(0, 0), (8, 0)]).tolist()
[[0.0, 2.0], [5.0, 8.0]])doc",
           "along"_a, nb::kw_only());
  bind_fit(module, "route", routes,
           R"doc(The shortest free path of the shape's origin, or why there is none.

>>> round(er.route(er.box(0, 0, 1, 1), er.box(5, -9, 6, 3), (0, 0), (10, 0)).length, 9)
12.0
>>> er.route(er.box(0, 0, 1, 1), er.box(5, -9, 6, 3), (0, 0), (5, 0)).status
'goal blocked')doc",
           "start"_a, "goal"_a, nb::kw_only());
  module.def("place_labels", lay_out, "anchors"_a, "sizes"_a = nb::none(), "obstacles"_a = nb::none(), nb::kw_only(),
             "shapes"_a = nb::none(), "home"_a = nb::none(), "rails"_a = nb::none(), "texts"_a = nb::none(),
             "other_anchors"_a = nb::none(), "radius"_a = 0, "priority"_a = 0, "clearance"_a = nb::none(),
             "spacing"_a = 0.0, "near"_a = nb::none(), "reach"_a = nb::none(), "longest_move"_a = infinity,
             "leaders"_a = true, "cover_anchors"_a = false, "effort"_a = LabelOptions().effort, "seed"_a = 0,
             "progress"_a = nb::none(),
             R"doc(Places level boxes of (width, height), or any `shapes`, by their anchors, so that none overlaps.

A position is that of a box's lower left corner, or a shape's origin. With `home`, the labels stand there already and
stay if they are clear or find no room. A label with `rails`, one line for all or one each, has its position on them
and no leader. `radius` is that of the symbol at an anchor. `texts` are further obstacles, which no leader crosses, and
`other_anchors` further points, to which no label may seem to belong.

A label keeps `clearance`, needs a leader beyond `near`, and stays within `reach` of its anchor: by default 0.2, 3 and
12 of its heights, or of the shorter side of a shape's bounds. It keeps `spacing` from other text, and goes no further
than `longest_move` from home.

>>> er.place_labels([(0, 0), (1, 0)], (4, 1)).placed
array([ True,  True])
>>> flag = er.Region([(0, 0), (3, 1), (0, 2)])
>>> er.place_labels([(0, 0)], shapes=flag, rails="LINESTRING (-9 1, 9 1)").position[:, 1]
array([1.]))doc");
}

}  // namespace elbowroom::python
