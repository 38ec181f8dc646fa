// Questions about bodies that stand still, beside Box2D's dynamic tree and its tests of single shapes.
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <cmath>
#include <vector>

#include "elbowroom/world.hpp"
#include "generated.hpp"
#include "pairs.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

using generated::Points;

b2Vec2 narrowed(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

b2Transform narrowed(const Pose& pose) {
  b2Transform result;
  result.p = narrowed(pose.position);
  result.q.c = narrowed(pose.heading()).x;
  result.q.s = narrowed(pose.heading()).y;
  return result;
}

/// Each body, and each shape that asks, is this box.
constexpr OrientedBox brick{.length = 1.2, .width = 0.6};
constexpr double ray_reach = 50;
constexpr double step_length = 3;

struct Ours {
  explicit Ours(std::span<const Pose> poses) {
    for (const Pose& pose : poses) world.insert(shape, pose);
    keep(at_point({}));  // The first query builds the index.
  }

  double at_point(const Pose& pose) {
    world.intersecting(pose.position, found);
    return static_cast<double>(found.size());
  }
  double overlapping(const Pose& pose) {
    world.overlapping(shape.at(pose), found);
    return static_cast<double>(found.size());
  }
  [[nodiscard]] double ray(const Pose& pose) const {
    const auto hit = world.raycast({pose.position, pose.heading()}, {}, ray_reach);
    return hit ? hit->distance : ray_reach;
  }
  [[nodiscard]] double sweep(const Pose& pose) const {
    const auto hit = world.sweep(shape.at(pose), pose.heading() * step_length);
    return hit ? hit->share : 1;
  }

  Collider shape{brick};
  World world;
  std::vector<Handle> found;
};

class Theirs {
 public:
  explicit Theirs(std::span<const Pose> poses) : bodies_(poses.size()) {
    shape_.SetAsBox(brick.length / 2, brick.width / 2);
    shape_.m_radius = 0;
    for (std::size_t i = 0; i < poses.size(); ++i) {
      bodies_[i] = narrowed(poses[i]);
      tree_.CreateProxy(bounds_at(bodies_[i]), &bodies_[i]);
    }
  }

  [[nodiscard]] double at_point(const Pose& pose) const {
    const b2Vec2 point = narrowed(pose.position);
    int count = 0;
    query({point, point}, [&](const b2Transform& body) { count += shape_.TestPoint(body, point) ? 1 : 0; });
    return count;
  }

  [[nodiscard]] double overlapping(const Pose& pose) const {
    const b2Transform own = narrowed(pose);
    int count = 0;
    query(bounds_at(own), [&](const b2Transform& body) {
      b2Manifold manifold;
      b2CollidePolygons(&manifold, &shape_, own, &shape_, body);
      count += manifold.pointCount > 0 ? 1 : 0;
    });
    return count;
  }

  [[nodiscard]] double ray(const Pose& pose) const {
    struct Callback {
      const Theirs& scene;
      float share = 1;
      float RayCastCallback(const b2RayCastInput& input, int proxy) {
        b2RayCastOutput output;
        if (scene.shape_.RayCast(&output, input, scene.body(proxy), 0)) share = output.fraction;
        return share;
      }
    } callback{*this};
    tree_.RayCast(&callback, {narrowed(pose.position), narrowed(pose.position + pose.heading() * ray_reach), 1});
    return callback.share * ray_reach;
  }

  [[nodiscard]] double sweep(const Pose& pose) const {
    b2ShapeCastInput input{.transformB = narrowed(pose), .translationB = narrowed(pose.heading() * step_length)};
    input.proxyA.Set(&shape_, 0);
    input.proxyB.Set(&shape_, 0);
    b2AABB window = bounds_at(input.transformB);
    window.Combine({window.lowerBound + input.translationB, window.upperBound + input.translationB});
    float share = 1;
    query(window, [&](const b2Transform& body) {
      input.transformA = body;
      if (b2ShapeCastOutput output; b2ShapeCast(&output, &input)) share = std::min(share, output.lambda);
    });
    return share;
  }

 private:
  [[nodiscard]] const b2Transform& body(int proxy) const {
    return *static_cast<b2Transform*>(tree_.GetUserData(proxy));
  }

  [[nodiscard]] b2AABB bounds_at(const b2Transform& pose) const {
    b2AABB box;
    shape_.ComputeAABB(&box, pose, 0);
    return box;
  }

  template <class Visit>
  void query(const b2AABB& window, const Visit& visit) const {
    struct Callback {
      const Theirs& scene;
      const Visit& visit;
      bool QueryCallback(int proxy) {
        visit(scene.body(proxy));
        return true;
      }
    } callback{*this, visit};
    tree_.Query(&callback, window);
  }

  b2PolygonShape shape_;
  std::vector<b2Transform> bodies_;
  b2DynamicTree tree_;
};

std::vector<Pose> turned_at(const Points& places, double scale) {
  Random random(places.size());
  std::vector<Pose> poses;
  poses.reserve(places.size());
  for (const Point place : places) poses.emplace_back(place * scale, random.between(0, 360));
  return poses;
}

void race_scene(std::string_view name, const Points& places, double goal) {
  const double side = 2 * std::sqrt(places.size());
  const std::vector<Pose> bodies = turned_at(places, side);
  Ours ours(bodies);
  const Theirs theirs(bodies);
  const auto compete = [&](std::string_view question, const std::vector<Pose>& askers, auto our_ask, auto their_ask) {
    const std::string work = fmt::format("{}, {}", question, name);
    if (!wanted(work)) return;
    const auto ask_ours = [&](const Pose& pose) { return (ours.*our_ask)(pose); };
    const auto ask_theirs = [&](const Pose& pose) { return (theirs.*their_ask)(pose); };
    // Box2D's floats, and the skin of its sweeps, decide some close calls otherwise.
    const auto differ =
        std::ranges::count_if(askers, [&](auto& at) { return std::abs(ask_ours(at) - ask_theirs(at)) > 0.05; });
    require(static_cast<std::size_t>(differ) * 30 < askers.size(), fmt::format("{}: {} times", work, differ));
    race(work, on_each(askers, ask_ours), "Box2D", on_each(askers, ask_theirs), goal);
  };
  std::vector<Pose> askers = turned_at(generated::uniform(20'000, 8), side);
  compete("Bodies at a point", askers, &Ours::at_point, &Theirs::at_point);
  compete("Bodies that a box overlaps", askers, &Ours::overlapping, &Theirs::overlapping);
  // Box2D does not see a body that a ray or a sweep starts in.
  std::erase_if(askers, [&](const Pose& pose) { return ours.overlapping(pose) > 0; });
  compete("First body on a ray", askers, &Ours::ray, &Theirs::ray);
  compete("First body that a box runs into", askers, &Ours::sweep, &Theirs::sweep);
  race(
      fmt::format("Filling a world, {}", name), [&] { return Ours(bodies); }, "Box2D",
      [&] { return std::make_unique<Theirs>(bodies); }, goal);
}

}  // namespace

void race_queries() {
  race_scene("30 bodies", generated::uniform(30), 1);
  race_scene("100,000 bodies", generated::uniform(100'000), 2);
  race_scene("20,000 clustered bodies", generated::clustered(20'000), 1);
}

}  // namespace elbowroom::bench
