#include <algorithm>
#include <cmath>

#include "collide/form.hpp"
#include "collide/world/state.hpp"
#include "core/convex.hpp"
#include "elbowroom/error.hpp"
#include "polygon/require_ray.hpp"

namespace elbowroom {
namespace {

/// Lists the bodies whose bounds meet `window` and that pass `test(shape)`.
template <class Test>
void list(const World::State& state, const Box& window, const Filter& filter, std::vector<Handle>& found,
          const Test& test) {
  thread_local std::vector<std::uint32_t> candidates;
  candidates.clear();
  state.index().query(window, filter.layers.bits(), candidates);
  found.clear();
  for (const std::uint32_t index : candidates) {
    if (state.handle(index) != filter.except && test(state.posed(index))) found.push_back(state.handle(index));
  }
  std::sort(found.begin(), found.end());
}

/// Keeps the body whose `ask(shape)` has the least `measure`, up to `limit`.
template <class Answer>
struct Least {
  Least(const World::State& bodies, const Filter& filter, double Answer::*what, double most)
      : state(bodies), except(filter.except), measure(what), limit(most) {
    if (!(limit >= 0)) throw Error("a reach must be 0 or more");
  }

  void offer(std::uint32_t index, const auto& ask) {
    const Handle body = state.handle(index);
    if (body == except) return;
    const std::optional<Answer> answer = ask(state.posed(index));
    if (!answer || *answer.*measure > limit || (*answer.*measure == limit && best && best->body < body)) return;
    limit = *answer.*measure;
    best = {*answer, body};
  }

  const World::State& state;
  Handle except;
  double Answer::*measure;
  double limit;
  std::optional<Found<Answer>> best;
};

/// `gap(box)` is a lower bound on the measure.
template <class Answer, class Gap, class Ask>
std::optional<Found<Answer>> first_met(const World::State& state, const Filter& filter, double Answer::*measure,
                                       double limit, const Gap& gap, const Ask& ask) {
  Least least(state, filter, measure, limit);
  state.index().search(filter.layers.bits(), gap, least.limit, [&](std::uint32_t index) { least.offer(index, ask); });
  return least.best;
}

template <class Ask>
std::optional<Found<Closest>> nearest_to(const World::State& state, const Filter& filter, double reach, const Box& box,
                                         const Ask& ask) {
  Least least(state, filter, &Closest::distance, reach);
  // A body's bounds allow for its own rounding. The margins here cover the rest, and the clamp keeps squares finite.
  const auto clamped = [](Point point) {
    return Point{std::clamp(point.x, -1e150, 1e150), std::clamp(point.y, -1e150, 1e150)};
  };
  const Box grown = box.grown(0x1p-44 * magnitude(box));
  const auto square_above = [](double gap) { return gap * gap * (1 + 0x1p-42) + 0x1p-1000; };
  double limit = square_above(reach);
  const auto visit = [&](std::uint32_t index) {
    least.offer(index, ask);
    limit = square_above(least.limit);
  };
  state.index().search_near(filter.layers.bits(), {clamped(grown.min), clamped(grown.max)}, limit, std::cref(visit));
  return least.best;
}

/// The steps that make `mover` meet `box`, with a margin well above the rounding of any answer about shapes in them.
Box steps_to_meet(const Box& mover, const Box& box) {
  const double margin = 0x1p-44 * (magnitude(mover) + magnitude(box)) + 1e-300;
  return Box{box.min - mover.max, box.max - mover.min}.grown(margin);
}

/// How many of `step` it takes `mover` to meet a box; NaN if it never does.
auto steps_along(const Box& mover, Point step) {
  return [mover, rate = Point{1 / step.x, 1 / step.y}](const Box& box) {
    const Box steps = steps_to_meet(mover, box);
    const Point low{steps.min.x * rate.x, steps.min.y * rate.y};
    const Point high{steps.max.x * rate.x, steps.max.y * rate.y};
    const double enters = std::max(std::max(std::min(low.x, high.x), std::min(low.y, high.y)), 0.0);
    const double leaves = std::min(std::max(low.x, high.x), std::max(low.y, high.y));
    return enters <= leaves ? enters : std::numeric_limits<double>::quiet_NaN();
  };
}

}  // namespace

void World::intersecting(Point point, std::vector<Handle>& found, const Filter& filter) const {
  require_finite({&point, 1}, "a point");
  list(*state_, {point, point}, filter, found, [&](const Posed& body) { return intersects(body, point); });
}

void World::intersecting(const Box& box, std::vector<Handle>& found, const Filter& filter) const {
  for (const double side : {box.min.x, box.min.y, box.max.x, box.max.y}) {
    if (std::isnan(side)) throw Error("a box has a coordinate that is not a number");
  }
  const Box window{{std::max(box.min.x, -collision::largest_number), std::max(box.min.y, -collision::largest_number)},
                   {std::min(box.max.x, collision::largest_number), std::min(box.max.y, collision::largest_number)}};
  if (window.empty()) return found.clear();
  std::optional<Collider> shape;
  list(*state_, window, filter, found, [&](const Posed& body) {
    if (window.contains(bounds(body))) return true;
    if (!shape) shape.emplace(window);
    return intersects(*shape, body);
  });
}

void World::intersecting(const Posed& shape, std::vector<Handle>& found, const Filter& filter) const {
  list(*state_, bounds(shape), filter, found, [&](const Posed& body) { return intersects(shape, body); });
}

void World::overlapping(const Posed& shape, std::vector<Handle>& found, const Filter& filter) const {
  list(*state_, bounds(shape), filter, found, [&](const Posed& body) { return overlaps(shape, body); });
}

std::optional<Found<Closest>> World::nearest(Point point, const Filter& filter, double reach) const {
  require_finite({&point, 1}, "a point");
  return nearest_to(*state_, filter, reach, {point, point}, [&](const Posed& body) {
    const Closest from_body = closest(body, point);
    return Closest{from_body.distance, from_body.on_b, from_body.on_a};
  });
}

std::optional<Found<Closest>> World::nearest(const Posed& shape, const Filter& filter, double reach) const {
  const Box box = bounds(shape);
  if (box.empty()) return {};
  return nearest_to(*state_, filter, reach, box, [&](const Posed& body) { return closest(shape, body); });
}

std::optional<Found<RayImpact>> World::raycast(const Ray& ray, const Filter& filter, double reach) const {
  require_ray(ray);
  return first_met(*state_, filter, &RayImpact::distance, reach,
                   steps_along({ray.origin, ray.origin}, unit(ray.heading)),
                   [&](const Posed& body) { return elbowroom::raycast(ray, body, reach); });
}

std::optional<Found<Impact>> World::sweep(const Posed& shape, Point step, const Filter& filter) const {
  require_finite({&step, 1}, "a step");
  const Box box = bounds(shape);
  if (box.empty()) return {};
  return first_met(*state_, filter, &Impact::share, 1, steps_along(box, step),
                   [&](const Posed& body) { return elbowroom::sweep(shape, step, body); });
}

Point World::slide(const Posed& shape, Point step, const Filter& walls) const {
  require_finite({&step, 1}, "a step");
  // Neither its way out of the walls nor its slide is longer than the step.
  const Box reach = bounds(shape).grown(2 * length(step));
  thread_local std::vector<Handle> near;
  thread_local std::vector<Posed> shapes;
  list(*state_, reach.grown(0x1p-40 * magnitude(reach)), walls, near, [](const Posed&) { return true; });
  shapes.clear();
  for (const Handle body : near) shapes.push_back(state_->posed(body.index));
  return elbowroom::move_and_slide(shape, step, shapes);
}

}  // namespace elbowroom
