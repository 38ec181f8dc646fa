// Many bodies that come, move and go.
#include "elbowroom/world.hpp"

#include <mutex>
#include <tuple>

#include "colliders.hpp"

namespace elbowroom::python {
namespace {

using LayersLike = As<"int | Sequence[int]">;

/// Calls run without the GIL, so one may begin while another is under way. It is refused, as it could never know which
/// state of the world it saw.
struct HeldWorld {
  World world;
  std::atomic<bool> busy = false;

  void lock() {
    if (busy.exchange(true)) throw Error("the world is in use by another call; guard it with a lock");
  }
  void unlock() { busy = false; }
};

struct HeldWatch {
  nb::object world;
  Watch watch;
};

/// Python knows a body by one number.
std::int64_t number_of(Handle body) { return std::int64_t{body.generation} << 32 | body.index; }
Handle body_of(std::int64_t number) {
  return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32)};
}

struct Integers {
  explicit Integers(nb::handle source) {
    if (std::int64_t value = 0; PyLong_CheckExact(source.ptr()) && nb::try_cast(source, value)) {
      values.push_back(value);
      return;
    }
    static const Helper convert = from_package("_convert", "integers");
    const auto array = nb::cast<nb::ndarray<const std::int64_t, nb::c_contig>>(convert(source));
    values.assign(array.data(), array.data() + array.size());
    extent = {values.size(), array.ndim() > 0};
  }
  [[nodiscard]] Handle body(std::size_t index) const { return body_of(values[extent.many ? index : 0]); }

  std::vector<std::int64_t> values;
  Extent extent;
};

LayerSet layers_from(const LayersLike& source) {
  if (!source.given()) return LayerSet::all();
  const std::vector<std::int64_t> given = Integers(source).values;
  if (given.empty()) return ~LayerSet::all();
  std::array<unsigned, 64> listed{};
  if (given.size() > listed.size()) throw Error("there are only 64 layers");
  // A LayerSet is made from a list of fixed length, so the layers repeat to fill it.
  for (std::size_t i = 0; i < listed.size(); ++i)
    listed[i] = static_cast<unsigned>(std::clamp<std::int64_t>(given[i % given.size()], -1, 64));
  return std::apply([](auto... layers) { return LayerSet{layers...}; }, listed);
}

/// What each of a call's queries looks at.
struct Filters {
  Filters(const LayersLike& some, const NumbersLike& ignore) : layers(layers_from(some)) {
    if (ignore.given()) ignored.emplace(ignore);
  }
  [[nodiscard]] Extent extent() const { return ignored ? ignored->extent : Extent(); }
  [[nodiscard]] Filter operator[](std::size_t index) const {
    return {layers, ignored ? ignored->body(index) : Handle()};
  }

  LayerSet layers;
  std::optional<Integers> ignored;
};

/// Edits go one after another. Those before one that fails have been made.
template <class Edit>
auto edit(HeldWorld& held, Extent extent, const Edit& change) {
  const std::lock_guard guard(held);
  Results<decltype(change(0))> results{{}, extent.many};
  for (std::size_t i = 0; i < extent.count; ++i) results.values.push_back(change(i));
  return results;
}

template <class Question>
auto ask(HeldWorld& held, Extent extent, const Question& question) {
  const std::lock_guard guard(held);
  return compute(extent, question);
}

EachIndex insert(HeldWorld& held, const CollidersLike& shapes, const PointsLike& pose, unsigned layer) {
  Bodies bodies(shapes, pose);
  bodies.prepare_all();
  Results<std::int64_t> numbers{{}, bodies.extent().many};
  const std::lock_guard guard(held);
  try {
    for (std::size_t i = 0; i < bodies.extent().count; ++i)
      numbers.values.push_back(number_of(held.world.insert(bodies.collider(i), bodies[i].pose, layer)));
  } catch (const Error&) {
    // The caller never learns these numbers, and so could not remove the bodies.
    for (const std::int64_t number : numbers.values) held.world.remove(body_of(number));
    throw;
  }
  return std::move(numbers).take();
}

template <class Change>
void for_bodies(HeldWorld& held, nb::handle source, Extent others, const Change& change) {
  const Integers bodies(source);
  const std::size_t count = (bodies.extent & others).count;
  const std::lock_guard guard(held);
  // An unknown body stops the call before it has changed any.
  for (std::size_t i = 0; i < count; ++i) static_cast<void>(held.world[bodies.body(i)]);
  for (std::size_t i = 0; i < count; ++i) change(bodies.body(i), i);
}

/// `find(i, bodies)` lists the bodies for query i.
template <class Find>
Indices list_bodies(HeldWorld& held, Extent extent, const Find& find) {
  const auto found = ask(held, extent, [&](std::size_t i) {
    std::vector<Handle> bodies;
    find(i, bodies);
    return bodies;
  });
  std::vector<std::int64_t> numbers;
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    for (const Handle body : found.values[i]) {
      if (found.many) numbers.push_back(static_cast<std::int64_t>(i));
      numbers.push_back(number_of(body));
    }
  }
  return array_of<std::int64_t>(std::move(numbers), found.many ? 2 : 0);
}

bool is_point(const Item& item) {
  return item.geometry.points.size() == 1 && item.geometry.lines.empty() && item.geometry.region.empty();
}

/// Points that stand where they are need no colliders, which would cost more than the query.
bool are_bare_points(nb::handle shapes, nb::handle pose) {
  const Points poses(pose);
  if (poses.extent().many || poses[0] != Point{} || poses.third(0) != 0) return false;
  if (!nb::isinstance<Items>(shapes) && !nb::isinstance<Item>(shapes)) return false;
  return std::ranges::all_of(Shapes(shapes).items(), is_point);
}

template <bool touching>
Indices query(HeldWorld& held, const CollidersLike& shapes, const PointsLike& pose, const LayersLike& layers,
              const NumbersLike& ignore) {
  const Filters filters(layers, ignore);
  if (touching && are_bare_points(shapes, pose)) {
    const Shapes points(shapes);
    return list_bodies(held, points.extent() & filters.extent(), [&](std::size_t i, std::vector<Handle>& bodies) {
      held.world.intersecting(points[i].geometry.points[0], bodies, filters[i]);
    });
  }
  const Bodies probes(shapes, pose);
  return list_bodies(held, probes.extent() & filters.extent(), [&](std::size_t i, std::vector<Handle>& bodies) {
    touching ? held.world.intersecting(probes[i], bodies, filters[i])
             : held.world.overlapping(probes[i], bodies, filters[i]);
  });
}

template <bool touching>
Indices pairs(HeldWorld& held, const LayersLike& first, const LayersLike& second) {
  const LayerSet some = layers_from(first);
  const LayerSet others = layers_from(second);
  const std::lock_guard guard(held);
  std::vector<BodyPair> found;
  without_gil([&] {
    touching ? held.world.intersecting_pairs(found, some, others) : held.world.overlapping_pairs(found, some, others);
  });
  std::vector<std::array<std::int64_t, 2>> rows;
  rows.reserve(found.size());
  for (const BodyPair& pair : found) rows.push_back({number_of(pair.first), number_of(pair.second)});
  return array_of<std::int64_t>(std::move(rows));
}

As<"Nearest"> nearest(HeldWorld& held, const CollidersLike& shapes, const PointsLike& pose, const LayersLike& layers,
                      const NumbersLike& ignore, double reach) {
  const Bodies probes(shapes, pose);
  const Filters filters(layers, ignore);
  const auto all = ask(held, probes.extent() & filters.extent(), [&](std::size_t i) {
    const auto found = held.world.nearest(probes[i], filters[i], reach);
    return found ? Seen{found->distance, found->on_b, number_of(found->body)} : Seen();
  });
  return record<"Nearest">(all.column(&Seen::item), all.column(&Seen::distance), all.column(&Seen::point));
}

As<"RayHit"> cast_rays(HeldWorld& held, const PointsLike& origin, const PointsLike& heading, const LayersLike& layers,
                       const NumbersLike& ignore, double reach) {
  const Points origins(origin);
  const Points headings(heading);
  const Filters filters(layers, ignore);
  return ray_record(ask(held, origins.extent() & headings.extent() & filters.extent(), [&](std::size_t i) {
    const auto found = held.world.raycast({origins[i], headings[i]}, filters[i], reach);
    return found ? Seen{found->distance, found->point, number_of(found->body)} : Seen();
  }));
}

As<"Impact"> sweeps(HeldWorld& held, const CollidersLike& shapes, const PointsLike& step, const PointsLike& pose,
                    const LayersLike& layers, const NumbersLike& ignore) {
  const Bodies moving(shapes, pose);
  const Points steps(step);
  const Filters filters(layers, ignore);
  return impact_record(ask(held, moving.extent() & steps.extent() & filters.extent(),
                           [&](std::size_t i) {
                             const auto found = held.world.sweep(moving[i], finite(steps[i]), filters[i]);
                             return found ? Struck{*found, true, number_of(found->body)} : Struck();
                           }),
                       true);
}

EachPoint slide(HeldWorld& held, const CollidersLike& shapes, const PointsLike& step, const PointsLike& pose,
                const LayersLike& layers, const NumbersLike& ignore) {
  const Bodies moving(shapes, pose);
  const Points steps(step);
  const Filters filters(layers, ignore);
  return ask(held, moving.extent() & steps.extent() & filters.extent(),
             [&](std::size_t i) { return held.world.slide(moving[i], finite(steps[i]), filters[i]); })
      .take();
}

/// `fact(world, body)` for one body or each of many.
template <auto fact>
nb::object facts(HeldWorld& held, nb::handle source) {
  const Integers bodies(source);
  return ask(held, bodies.extent, [&](std::size_t i) { return fact(held.world, bodies.body(i)); }).take();
}

Point position_of(const World& world, Handle body) { return world[body].pose.position; }
double angle_of_body(const World& world, Handle body) { return angle_of(world[body].pose.heading()); }
std::int64_t layer_of(const World& world, Handle body) { return world.layer(body); }

void set_collider(HeldWorld& held, const NumbersLike& bodies, const CollidersLike& shapes) {
  Bodies forms(shapes, nb::make_tuple(0, 0));
  forms.prepare_all();
  for_bodies(held, bodies, forms.extent(),
             [&](Handle body, std::size_t i) { held.world.set_collider(body, forms.collider(i)); });
}

void set_layer(HeldWorld& held, const NumbersLike& bodies, unsigned layer) {
  for_bodies(held, bodies, {}, [&](Handle body, std::size_t) { held.world.set_layer(body, layer); });
}

bool holds(HeldWorld& held, std::int64_t number) {
  const std::lock_guard guard(held);
  return held.world.contains(body_of(number));
}

EachPoint slide_bodies(HeldWorld& held, const NumbersLike& source, const PointsLike& step, const LayersLike& layers) {
  const Integers bodies(source);
  const Points steps(step);
  const LayerSet walls = layers_from(layers);
  return edit(held, bodies.extent & steps.extent(),
              [&](std::size_t i) { return held.world.move_and_slide(bodies.body(i), finite(steps[i]), walls); })
      .take();
}

As<"list[tuple[str, int, int]]"> update(HeldWatch& self) {
  auto& held = nb::cast<HeldWorld&>(self.world);
  const std::lock_guard guard(held);
  nb::list events;
  for (const Event& event : self.watch.update(held.world)) {
    events.append(nb::make_tuple(event.kind == Event::Kind::enter ? "enter" : "leave", number_of(event.region),
                                 number_of(event.visitor)));
  }
  return {events};
}

}  // namespace

void bind_world(nb::module_& module) {
  const nb::tuple origin = nb::make_tuple(0, 0);
  nb::class_<HeldWorld>(module, "World",
                        R"doc(Bodies that come, move and go, each known by a number and on one layer from 0 to 63.

A pose is (x, y) or (x, y, degrees). `layers` limits a query to some, and `ignore` leaves out one body for each query,
usually the one that asks. One thread at a time may use a world.

>>> world = er.World()
>>> wall, scout = world.insert(er.box(5, -9, 6, 9)), world.insert(er.box(0, 0, 1, 1), layer=1)
>>> world.move_and_slide(scout, (8, 2))
(4.0, 2.0)
>>> world.intersecting_pairs().tolist() == [[wall, scout]]
True)doc")
      .def(nb::init<>())
      .def("__len__", [](const HeldWorld& held) { return held.world.size(); })
      .def("insert", insert, "shapes"_a, "pose"_a = origin, "layer"_a = 0, "Adds bodies, and returns their numbers.")
      .def(
          "move",
          [](HeldWorld& held, const NumbersLike& bodies, const PointsLike& pose) {
            const Points poses(pose);
            for_bodies(held, bodies, poses.extent(),
                       [&](Handle body, std::size_t i) { held.world.move(body, pose_at(poses, i)); });
          },
          "bodies"_a, "pose"_a, "Puts bodies at new poses.")
      .def(
          "remove",
          [](HeldWorld& held, const NumbersLike& bodies) {
            for_bodies(held, bodies, {}, [&](Handle body, std::size_t) { held.world.remove(body); });
          },
          "bodies"_a, "Their numbers are not used again.")
      .def("__contains__", holds, "body"_a)
      .def("set_collider", set_collider, "bodies"_a, "shapes"_a, R"doc(Gives bodies other shapes, at the same poses.

>>> world = er.World()
>>> world.set_collider(world.insert((0, 0)), er.box(0, 0, 2, 2))
>>> world.nearest((5, 1)).distance
3.0)doc")
      .def("set_layer", set_layer, "bodies"_a, "layer"_a, R"doc(Moves bodies to another layer.

>>> world = er.World()
>>> world.set_layer(world.insert((0, 0)), 3)
>>> len(world.intersecting((0, 0), layers=3))
1)doc")
      .def(
          "layer",
          [](HeldWorld& held, const NumbersLike& bodies) -> EachIndex { return facts<layer_of>(held, bodies); },
          "bodies"_a, R"doc(The layer that a body is on.

>>> world = er.World()
>>> world.layer(world.insert((0, 0), layer=3))
3)doc")
      .def(
          "position",
          [](HeldWorld& held, const NumbersLike& bodies) -> EachPoint { return facts<position_of>(held, bodies); },
          "bodies"_a, R"doc(Where a body's origin stands.

>>> world = er.World()
>>> world.position(world.insert(er.box(0, 0, 1, 1), (4, 5, 90)))
(4.0, 5.0))doc")
      .def(
          "angle", [](HeldWorld & held, const NumbersLike& bodies) -> As<"Each[float, Floats]"> {
            return facts<angle_of_body>(held, bodies);
          },
          "bodies"_a, R"doc(How far a body is turned: above -180 degrees and up to 180.

>>> world = er.World()
>>> world.angle(world.insert(er.box(0, 0, 1, 1), (4, 5, 90)))
90.0)doc")
      .def("slide", slide, "shapes"_a, "step"_a, "pose"_a = origin, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(),
           R"doc(Where `move_and_slide` would take a shape. Nothing moves.

>>> world = er.World()
>>> wall = world.insert(er.box(5, -9, 6, 9))
>>> world.slide(er.box(0, 0, 1, 1), (8, 2))
(4.0, 2.0))doc")
      .def("move_and_slide", slide_bodies, "bodies"_a, "step"_a, "walls"_a = nb::none(),
           "Moves bodies in turn, sliding along those of some layers. Returns their positions.")
      .def("intersecting", query<true>, "shapes"_a, "pose"_a = origin, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(),
           "The bodies that share a point with a shape. For a sequence, rows of (position in it, body).")
      .def("overlapping", query<false>, "shapes"_a, "pose"_a = origin, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(), "Likewise, but touching does not count.")
      .def("intersecting_pairs", pairs<true>, "some"_a = nb::none(), "others"_a = nb::none(),
           "A row for each two bodies that share a point, the first on `some` layers and the second on `others`.")
      .def("overlapping_pairs", pairs<false>, "some"_a = nb::none(), "others"_a = nb::none(),
           "Likewise, but touching does not count.")
      .def("nearest", nearest, "shapes"_a, "pose"_a = origin, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(), "reach"_a = infinity, "The nearest body.")
      .def("raycast", cast_rays, "origin"_a, "heading"_a, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(), "reach"_a = infinity,
           "The first body on a ray. One that holds its origin is hit at distance 0.")
      .def("sweep", sweeps, "shapes"_a, "step"_a, "pose"_a = origin, nb::kw_only(), "layers"_a = nb::none(),
           "ignore"_a = nb::none(), "The first body that a shape runs into.");
  nb::class_<HeldWatch>(module, "Watch",
                        R"doc(Tells which bodies of the layers `visitors` have entered or left those of `regions`.

>>> world = er.World()
>>> yard, cat = world.insert(er.box(0, 0, 9, 9)), world.insert((1, 1), layer=1)
>>> er.Watch(world, regions=0, visitors=1).update() == [("enter", yard, cat)]
True)doc")
      .def(
          "__init__",
          [](HeldWatch* self, nb::pointer_and_handle<HeldWorld> world, const LayersLike& regions,
             const LayersLike& visitors) {
            new (self) HeldWatch{nb::borrow(world.h), Watch(layers_from(regions), layers_from(visitors))};
          },
          "world"_a, "regions"_a, "visitors"_a)
      .def("update", update, "What has changed since the last call, as (\"enter\" or \"leave\", region, visitor).");
}

}  // namespace elbowroom::python
