// Collisions of pairs, and rays.
#include "colliders.hpp"
#include "elbowroom/relations.hpp"

namespace elbowroom::python {
namespace {

Collider prepared(nb::handle source) {
  const Collider* collider = nullptr;
  if (!nb::try_cast(source, collider) || collider == nullptr)
    throw nb::type_error("a sequence must hold only colliders, or only shapes");
  return *collider;
}

bool holds_colliders(nb::handle source) {
  const bool listed = nb::isinstance<nb::list>(source) || nb::isinstance<nb::tuple>(source);
  return nb::isinstance<Collider>(listed && nb::len(source) > 0 ? nb::object(source[0]) : nb::borrow(source));
}

const Collider& kept_collider(const Item& item) {
  std::optional<Collider>& kept = item.collider.value;
  if (!kept) kept = without_gil([&] { return Collider(item.geometry); });
  return *kept;
}

template <class Question>
auto ask_pairs(nb::handle first, nb::handle second, nb::handle pose_a, nb::handle pose_b, const Question& question) {
  const Bodies a(first, pose_a);
  const Bodies b(second, pose_b);
  return compute(a.extent() & b.extent(), [&](std::size_t i) { return question(a[i], b[i]); });
}

As<"Collision"> collisions(const CollidersLike& a, const CollidersLike& b, const PointsLike& pose_a,
                           const PointsLike& pose_b) {
  const auto all = ask_pairs(a, b, pose_a, pose_b, collide);
  return record<"Collision">(all.column(&Collision::intersects), all.column(&Collision::overlaps),
                             all.column([](const Collision& one) { return one.closest.distance; }),
                             all.column([](const Collision& one) { return one.contact.depth; }),
                             all.column([](const Collision& one) { return one.contact.normal; }),
                             all.column([](const Collision& one) { return one.closest.on_a; }),
                             all.column([](const Collision& one) { return one.closest.on_b; }));
}

bool is_unmoved(nb::handle pose) {
  const Points poses(pose);
  return !poses.extent().many && poses[0] == Point{} && poses.third(0) == 0;
}

/// Colliders repay only where a large shape is met many times.
bool repays_colliders(const ShapeStream& one, const ShapeStream& others) {
  if (one.extent().many) return false;
  const auto only = one[0];
  const Geometry& shape = only->geometry;
  return others.extent().count >= 256 &&
         shape.points.size() + shape.lines.points().size() + shape.region.points().size() > 256;
}

nb::object distances_in_place(const ShapeStream& a, const ShapeStream& b) {
  if (repays_colliders(b, a)) return distances_in_place(b, a);
  if (repays_colliders(a, b)) {
    const Collider shared = kept_collider(a[0]);
    return each(b.extent(), [&](std::size_t i) { return closest(shared, Collider(b[i]->geometry)).distance; });
  }
  return each(a.extent() & b.extent(), [&](std::size_t i) {
    const auto first = a[i];
    const auto second = b[i];
    const Geometry& one = first->geometry;
    const Geometry& other = second->geometry;
    // Without the nearest points to find, a meeting is quicker told this way.
    if (one.region.bounds().intersects(other.region.bounds()) && intersects(one.region, other.region)) return 0.0;
    return (first->region_is_valid() && second->region_is_valid() ? closest(one, other, as_given) : closest(one, other))
        .distance;
  });
}

As<"Each[float, Floats]"> distances(const CollidersLike& a, const CollidersLike& b, const PointsLike& pose_a,
                                    const PointsLike& pose_b) {
  if (!holds_colliders(a) && !holds_colliders(b) && is_unmoved(pose_a) && is_unmoved(pose_b))
    return distances_in_place(ShapeStream(a), ShapeStream(b));
  return ask_pairs(a, b, pose_a, pose_b,
                   [](const Posed& one, const Posed& other) { return closest(one, other).distance; })
      .take();
}

As<"Impact"> sweeps(const CollidersLike& shape, const PointsLike& step, const CollidersLike& obstacle,
                    const PointsLike& pose, const PointsLike& obstacle_pose) {
  const Bodies moving(shape, pose);
  const Bodies still(obstacle, obstacle_pose);
  const Points steps(step);
  return impact_record(compute(moving.extent() & still.extent() & steps.extent(),
                               [&](std::size_t i) {
                                 const std::optional<Impact> impact = sweep(moving[i], finite(steps[i]), still[i]);
                                 return impact ? Struck{*impact, true} : Struck();
                               }),
                       false);
}

As<"RayHit"> cast_rays(const ShapesLike& source, const PointsLike& origin, const PointsLike& heading) {
  const Shapes shapes(source);
  const Points origins(origin);
  const Points headings(heading);
  return ray_record(compute(origins.extent() & headings.extent(), [&](std::size_t i) {
    const Ray ray{origins[i], headings[i]};
    Seen nearest;
    for (std::size_t item = 0; item < shapes.extent().count; ++item) {
      const auto hit =
          shapes[item].measured([&](const Geometry& shape, auto... given) { return first_hit(ray, shape, given...); });
      if (hit && hit->distance < nearest.distance)
        nearest = {hit->distance, hit->point, static_cast<std::int64_t>(item)};
    }
    return nearest;
  }));
}

Floats crossings(const ShapeLike& source, const PointLike& origin, const PointLike& heading) {
  const Shapes shapes(source);
  const Ray ray{point_from(origin), point_from(heading)};
  const auto hits = [&](const Geometry& shape, auto... given) { return all_hits(ray, shape, given...); };
  return Results<RayHit>{without_gil([&] { return shapes.only().measured(hits); }), true}.column(&RayHit::point);
}

}  // namespace

Bodies::Bodies(nb::handle source, nb::handle poses) : poses_(poses) {
  if (nb::isinstance<Collider>(source)) {
    colliders_ = {{prepared(source)}, false};
  } else if (holds_colliders(source)) {
    colliders_.many = true;
    for (const nb::handle item : source) colliders_.values.push_back(prepared(item));
  } else if (shapes_ = std::make_unique<ShapeStream>(source); !shapes_->extent().many) {
    colliders_ = {{kept_collider((*shapes_)[0])}, false};
    shapes_.reset();
  }
}

As<"Impact"> impact_record(const Results<Struck>& all, bool in_world) {
  return record<"Impact">(all.column(&Struck::hit), all.column([](const Struck& one) { return one.impact.share; }),
                          all.column([](const Struck& one) { return one.impact.point; }),
                          all.column([](const Struck& one) { return one.impact.normal; }),
                          in_world ? all.column(&Struck::body) : nb::none());
}

As<"RayHit"> ray_record(const Results<Seen>& all) {
  return record<"RayHit">(all.column([](const Seen& one) { return one.item >= 0; }), all.column(&Seen::distance),
                          all.column(&Seen::point), all.column(&Seen::item));
}

void bind_collision(nb::module_& module) {
  const nb::tuple origin = nb::make_tuple(0, 0);
  nb::class_<Collider>(
      module, "Collider",
      R"doc(A shape that is prepared for collisions. With a radius, a point is a disc and a line a capsule.

>>> disc = er.Collider((0, 0), radius=2)
>>> er.collide(disc, disc, pose_b=[(3, 0), (9, 0)]).depth
array([1., 0.]))doc")
      .def(
          "__init__",
          [](Collider* self, const ShapeLike& shape, double radius) {
            const Shapes shapes(shape);
            new (self) Collider(without_gil([&] { return Collider(shapes.only().geometry, radius); }));
          },
          "shape"_a, "radius"_a = 0.0);
  module.def("collide", collisions, "a"_a, "b"_a, "pose_a"_a = origin, "pose_b"_a = origin,
             R"doc(Whether and how deeply two shapes collide. A pose is (x, y) or (x, y, degrees).

>>> er.collide(er.box(0, 0, 4, 4), er.box(3, 0, 8, 4)).depth
1.0)doc");
  module.def("distance", distances, "a"_a, "b"_a, "pose_a"_a = origin, "pose_b"_a = origin,
             R"doc(The gap between two shapes: 0 if they intersect, and infinite if either is empty.

>>> er.distance(er.box(0, 0, 1, 1), (4, 5))
5.0)doc");
  module.def(
      "sweep", sweeps, "shape"_a, "step"_a, "obstacle"_a, "pose"_a = origin, "obstacle_pose"_a = origin,
      R"doc(Where a shape first runs into an obstacle, however thin, as it moves by `step`. To graze is no impact.

>>> er.sweep(er.box(0, 0, 1, 1), (8, 0), "LINESTRING (3 -5, 3 5)").share
0.25)doc");
  module.def("raycast", cast_rays, "shapes"_a, "origin"_a, "heading"_a,
             R"doc(Where each ray first meets the outline of any of the shapes. For many rays and shapes, use a `World`.

>>> er.raycast(er.box(2, -1, 4, 1), (0, 0), (1, 0))
RayHit(hit=True, distance=2.0, point=(2.0, 0.0), item=0))doc");
  module.def("all_hits", crossings, "shape"_a, "origin"_a, "heading"_a,
             R"doc(All the points where a ray meets an outline, nearest first.

>>> er.all_hits(er.box(2, -1, 4, 1), (0, 0), (1, 0)).tolist()
[[2.0, 0.0], [4.0, 0.0]])doc");
  bind_world(module);
}

}  // namespace elbowroom::python
