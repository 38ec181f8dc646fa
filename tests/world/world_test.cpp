// A program of its own, since it replaces operator new to count allocations.
#include "elbowroom/world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <map>
#include <new>
#include <thread>

#include "core/random.hpp"
#include "elbowroom/error.hpp"
#include "support/targets.hpp"

namespace {
std::atomic<std::size_t> allocations;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto step = static_cast<std::size_t>(alignment);
  if (void* memory = std::aligned_alloc(step, (size / step + 1) * step)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size) { return operator new (size, std::align_val_t{alignof(std::max_align_t)}); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { operator delete(memory); }

namespace elbowroom {
namespace {

/// A world, and beside it a plain list of its bodies. Most of them stand on a lattice, so that many just touch.
class Trial {
 public:
  Trial(std::uint64_t seed, Point origin, std::uint32_t side) : random_(seed), origin_(origin), side_(side) {}

  void edit() {
    const std::uint32_t kind = random_.below(10);
    if (kind < 2 || bodies_.empty()) return insert();
    const auto chosen = any_body();
    auto& [handle, body] = *chosen;
    if (kind < 4) {
      world_.remove(handle);
      EXPECT_FALSE(world_.contains(handle));
      bodies_.erase(chosen);
    } else if (kind == 4) {
      world_.set_layer(handle, body.layer = any_layer());
    } else if (kind == 5) {
      world_.set_collider(handle, body.collider = any_collider());
    } else {
      world_.move(handle, body.pose = kind == 6 ? any_pose() : Pose(body.pose.position + any_step() / 8));
    }
  }

  void insert() {
    const Body body{any_collider(), any_pose(), any_layer()};
    EXPECT_TRUE(bodies_.emplace(world_.insert(body.collider, body.pose, body.layer), body).second);
  }

  void move_all() {
    for (auto& [handle, body] : bodies_) world_.move(handle, body.pose = body.pose.position + any_step());
  }

  void check_queries() {
    ASSERT_EQ(world_.size(), bodies_.size());
    const Filter filter{any_layers(), bodies_.empty() ? Handle{} : any_body()->first};
    const Collider collider = any_collider();
    const Posed shape = collider.at(any_pose());
    const Point point = shape.pose.position;
    const Box box{point, point + Point{1.0 * random_.below(9), 1.0 * random_.below(9)}};
    const Point step = any_step() * 4;
    const Ray ray{point, step == Point{} ? Point{0, -1} : step};
    const double reach = random_.below(2) == 0 ? infinity : random_.below(6);

    std::vector<Handle> found;
    world_.intersecting(point, found, filter);
    EXPECT_TRUE(found == all(filter, [&](const Posed& body) { return intersects(body, point); }));
    world_.intersecting(box, found, filter);
    EXPECT_TRUE(found == all(filter, [&, window = Collider(box)](auto body) { return intersects(window, body); }));
    world_.intersecting(shape, found, filter);
    EXPECT_TRUE(found == all(filter, [&](const Posed& body) { return intersects(shape, body); }));
    world_.overlapping(shape, found, filter);
    EXPECT_TRUE(found == all(filter, [&](const Posed& body) { return overlaps(shape, body); }));

    const auto within = [&](Closest answer) {
      return answer.distance <= reach && answer.distance < infinity ? std::optional(answer) : std::nullopt;
    };
    expect_least(world_.nearest(point, filter, reach), filter, &Closest::distance,
                 [&](const Posed& body) { return within(closest(body, point)); });
    expect_least(world_.nearest(shape, filter, reach), filter, &Closest::distance,
                 [&](const Posed& body) { return within(closest(shape, body)); });
    expect_least(world_.raycast(ray, filter, reach), filter, &RayImpact::distance,
                 [&](const Posed& body) { return raycast(ray, body, reach); });
    expect_least(world_.sweep(shape, step, filter), filter, &Impact::share,
                 [&](const Posed& body) { return sweep(shape, step, body); });

    std::vector<Posed> walls;
    for (const Handle wall : all(filter, [](const Posed&) { return true; })) walls.push_back(bodies_.at(wall).posed());
    EXPECT_TRUE(world_.slide(shape, step / 4, filter) == move_and_slide(shape, step / 4, walls));
  }

  void check_pairs() {
    const LayerSet some = any_layers();
    const LayerSet others = any_layers();
    std::vector<BodyPair> touching;
    std::vector<BodyPair> overlapping;
    for (const auto& [first, a] : bodies_) {
      for (const auto& [second, b] : bodies_) {
        if (!some.contains(a.layer) || !others.contains(b.layer)) continue;
        if (some.contains(b.layer) && others.contains(a.layer) && second <= first) continue;
        if (intersects(a.posed(), b.posed())) touching.push_back({first, second});
        if (overlaps(a.posed(), b.posed())) overlapping.push_back({first, second});
      }
    }
    std::vector<BodyPair> pairs;
    world_.intersecting_pairs(pairs, some, others);
    EXPECT_TRUE(pairs == touching);
    world_.overlapping_pairs(pairs, some, others);
    EXPECT_TRUE(pairs == overlapping);
  }

 private:
  struct Body {
    Collider collider;
    Pose pose;
    unsigned layer;

    [[nodiscard]] Posed posed() const { return collider.at(pose); }
  };

  std::map<Handle, Body>::iterator any_body() { return std::next(bodies_.begin(), random_.below(bodies_.size())); }
  Point any_step() { return {random_.below(9) - 4.0, random_.below(9) - 4.0}; }
  unsigned any_layer() { return std::array{0U, 0U, 0U, 0U, 1U, 63U}[random_.below(6)]; }
  LayerSet any_layers() {
    return std::array{LayerSet::all(), LayerSet(0), LayerSet{0, 63}, ~LayerSet(0)}[random_.below(4)];
  }

  Pose any_pose() {
    const Point at = origin_ + Point{1.0 * random_.below(side_), 1.0 * random_.below(side_)};
    return {at, random_.below(3) == 0 ? random_.between(0, 360) : 90.0 * random_.below(4)};
  }

  Collider any_collider() {
    const double size = std::ldexp(1, random_.below(20) == 0 ? static_cast<int>(random_.below(18)) - 12 : 0);
    switch (random_.below(12)) {
      case 0:
        return {};
      case 1:
        return Collider(Point{});
      case 2:
        return Collider(Segment{{}, {5 * size, 0}});
      case 3:
        return Collider(Capsule{{{}, {size, size}}, 0.5});
      case 4:
        return Collider(Region{{0, 0}, {3 * size, 0}, {size, size}, {0, 3 * size}});
      case 5:
      case 6:
        return Collider(Circle{{}, size});
      default:
        return Collider(Box{{}, {size, 2 * size}});
    }
  }

  template <class Test>
  std::vector<Handle> all(const Filter& filter, const Test& test) const {
    std::vector<Handle> found;
    for (const auto& [handle, body] : bodies_) {
      if (filter.layers.contains(body.layer) && handle != filter.except && test(body.posed())) found.push_back(handle);
    }
    return found;
  }

  template <class Answer, class Ask>
  void expect_least(const std::optional<Found<Answer>>& found, const Filter& filter, double Answer::*measure,
                    const Ask& ask) const {
    std::vector<std::pair<double, Handle>> answers;
    for (const Handle handle : all(filter, [](const Posed&) { return true; })) {
      if (const auto answer = ask(bodies_.at(handle).posed())) answers.emplace_back(*answer.*measure, handle);
    }
    ASSERT_EQ(found.has_value(), !answers.empty());
    if (!found) return;
    const auto [least, handle] = *std::min_element(answers.begin(), answers.end());
    EXPECT_EQ(*found.*measure, least);
    EXPECT_EQ(found->body.index, handle.index);
  }

  Random random_;
  Point origin_;
  std::uint32_t side_;
  World world_;
  std::map<Handle, Body> bodies_;
};

TEST(World, AgreesWithBruteForceAfterAnyEdits) {
  for (const std::uint32_t count : {0, 12, 60, 100, 900}) {
    for (const Point origin : {Point{}, Point{4e9, -7e8}}) {
      Trial trial(count + 1, origin, 5 + static_cast<std::uint32_t>(2.5 * std::sqrt(count)));
      for (std::uint32_t i = 0; i < count; ++i) trial.insert();
      for (int round = 0; round < 150 && !HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << count << " bodies at " << origin.x << ", round " << round);
        if (round % 70 == 69) trial.move_all();
        for (int edit = 0; edit < (round % 10 == 0 ? 60 : 1); ++edit) trial.edit();
        trial.check_queries();
        if (round % (count < 500 ? 5 : 33) == 0) trial.check_pairs();
      }
    }
  }
}

/// Boxes and circles that each go round a small orbit.
struct Crowd {
  explicit Crowd(std::size_t count) {
    Random random(1);
    const std::array shapes{Collider(OrientedBox{.length = 2, .width = 1}), Collider(Circle{{}, 0.7})};
    const double side = 2 * std::sqrt(count);
    for (std::size_t i = 0; i < count; ++i) {
      homes.push_back({random.between(0, side), random.between(0, side)});
      bodies.push_back(world.insert(shapes[i % 2], homes.back(), i % 3 == 0 ? 1 : 0));
    }
  }

  void step(int tick) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const double degrees = (7.0 + static_cast<double>(i % 11)) * tick;
      world.move(bodies[i], {homes[i] + direction(degrees) * 3, degrees});
    }
  }

  World world;
  std::vector<Point> homes;
  std::vector<Handle> bodies;
};

[[gnu::noinline]] void soil_the_stack() {
  volatile double litter[4096];
  for (volatile double& number : litter) number = -1.1;
}

TEST(World, ASearchThatEndsHighInTheTreeReadsNothingBelow) {
  const Crowd crowd(10'000);
  EXPECT_TRUE(crowd.world.nearest({-50, -50}));
  soil_the_stack();
  EXPECT_FALSE(crowd.world.nearest({-50, -50}, {}, 1));
}

TEST(World, ListsTheSamePairsEverywhere) {
  expect_same_everywhere([] {
    Crowd crowd(10'000);
    crowd.step(5);
    std::vector<BodyPair> pairs;
    crowd.world.overlapping_pairs(pairs);
    EXPECT_GT(pairs.size(), 5000U);
    return pairs;
  });
}

TEST(World, AStepAllocatesNothingOnceWarm) {
  Crowd crowd(10'000);
  Watch watch(1, 0);
  std::vector<BodyPair> pairs;
  std::size_t events = 0;
  const auto allocations_in = [&](int first_tick, int end_tick) {
    const std::size_t before = allocations;
    for (int tick = first_tick; tick < end_tick; ++tick) {
      crowd.step(tick);
      crowd.world.overlapping_pairs(pairs);
      events += watch.update(crowd.world).size();
    }
    return allocations - before;
  };
  EXPECT_GT(allocations_in(0, 20), 0U);
  EXPECT_EQ(allocations_in(20, 50), 0U);
  EXPECT_GT(events, 10'000U);
}

TEST(World, ThreadsThatAskAtOnceAllSeeTheLastEdit) {
  Crowd crowd(3000);
  for (int tick = 0; tick < 10; ++tick) {
    crowd.step(tick);
    const auto find_each = [&] {
      std::vector<Handle> found;
      for (const Handle body : crowd.bodies) {
        crowd.world.intersecting(crowd.world[body].pose.position, found);
        ASSERT_TRUE(std::binary_search(found.begin(), found.end(), body));
      }
    };
    const std::array threads{std::jthread(find_each), std::jthread(find_each), std::jthread(find_each)};
  }
}

TEST(World, RefusesStaleHandlesAndBadInputAndStaysAsItWas) {
  World world;
  const Collider disc(Circle{{}, 1});
  const Handle old = world.insert(disc);
  world.remove(old);
  EXPECT_THROW(world.remove(old), Error);
  const Handle body = world.insert(disc, {{5, 0}});
  EXPECT_EQ(body.index, old.index);
  for (const Handle stale : {old, Handle{}, Handle{7, 1}}) {
    EXPECT_THROW(world.move(stale, {}), Error);
    EXPECT_THROW(world.remove(stale), Error);
    EXPECT_THROW(world.set_layer(stale, 1), Error);
    EXPECT_THROW(world.set_collider(stale, disc), Error);
    EXPECT_THROW((void)world[stale], Error);
  }
  const Point nowhere{std::nan(""), 0};
  std::vector<Handle> found;
  EXPECT_THROW(world.move(body, nowhere), Error);
  EXPECT_THROW(world.move(body, {{1e200, 0}}), Error);
  EXPECT_THROW(world.insert(disc, {}, 64), Error);
  EXPECT_THROW(world.move_and_slide(body, nowhere), Error);
  EXPECT_THROW(world.intersecting(nowhere, found), Error);
  EXPECT_THROW((void)world.nearest(Point{}, {}, -1), Error);
  EXPECT_THROW((void)world.raycast({}), Error);

  EXPECT_EQ(world.size(), 1U);
  const Found<Closest> nearest = world.nearest(Point{}).value();
  EXPECT_TRUE(nearest.on_a == Point{} && (nearest.on_b == Point{4, 0}));
  world.intersecting(Box{{5.5, -infinity}, {infinity, infinity}}, found);
  EXPECT_TRUE(found == std::vector{body});
}

TEST(World, ABodySlidesAlongTilesAndNotIntoItself) {
  World world;
  const Collider tile(Box{{0, -1}, {1, 0}});
  for (int x = 0; x < 20; ++x) world.insert(tile, {{1.0 * x, 0}});
  const Handle body = world.insert(tile, {{0, 2}});
  EXPECT_LT(distance(world.move_and_slide(body, {10, -5}), {10, 1}), 1e-9);
  EXPECT_LT(distance(world[body].pose.position, {10, 1}), 1e-9);
}

TEST(Watch, TellsWhoLeftAndThenWhoEntered) {
  World world;
  const Collider field(Box{{0, 0}, {10, 10}});
  const Collider walker(Point{});
  const Handle unit = world.insert(walker, {{15, 5}}, 1);
  const Handle west = world.insert(field);
  const Handle east = world.insert(field, {{10, 0}});
  Watch watch(0, 1);
  const auto expect_events = [&](const std::vector<Event>& expected) {
    EXPECT_TRUE(std::ranges::equal(watch.update(world), expected));
  };
  using enum Event::Kind;
  expect_events({{enter, east, unit}});
  expect_events({});
  world.move(unit, {{5, 5}});
  expect_events({{leave, east, unit}, {enter, west, unit}});
  world.move(unit, {{10, 5}});
  expect_events({{enter, east, unit}});
  world.remove(unit);
  const Handle heir = world.insert(walker, {{5, 5}}, 1);
  expect_events({{leave, west, unit}, {leave, east, unit}, {enter, west, heir}});
  EXPECT_EQ(watch.visits().size(), 1U);
}

}  // namespace
}  // namespace elbowroom
