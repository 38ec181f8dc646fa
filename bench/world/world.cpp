// Shapes that move, beside Box2D's dynamic tree used as Box2D's own broad phase uses it.
#include "elbowroom/world.hpp"

#include <box2d/box2d.h>

#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "harness.hpp"
#include "pairs.hpp"

namespace elbowroom::bench {
namespace {

enum class Kind : std::uint8_t { circles, boxes };

/// Bodies about a metre across, one to four square metres, that bounce about in a square and spin.
struct Scene {
  struct Mover {
    Point position;
    Point step;
    Point heading;
    Point spin;
  };

  /// `fastest` is in metres a second, at 60 steps a second.
  Scene(std::size_t count, double fastest) : side(2 * std::sqrt(count)) {
    Random random(1);
    for (std::size_t i = 0; i < count; ++i) {
      movers.push_back({{random.between(0, side), random.between(0, side)},
                        direction(random.between(0, 360)) * random.between(0, fastest / 60),
                        direction(random.between(0, 360)),
                        direction(random.between(-1, 1))});
    }
  }

  const Mover& advance(std::size_t i) {
    auto& [position, step, heading, spin] = movers[i];
    position = position + step;
    if (position.x < 0 || position.x > side) step.x = -step.x;
    if (position.y < 0 || position.y > side) step.y = -step.y;
    heading = heading * spin.x + perpendicular(heading) * spin.y;
    return movers[i];
  }

  double side;
  std::vector<Mover> movers;
};

class Ours {
 public:
  Ours(Scene scene, Kind kind) : scene_(std::move(scene)), kind_(kind) {
    const Collider shape =
        kind == Kind::circles ? Collider(Circle{{}, 0.5}) : Collider(OrientedBox{.length = 1.2, .width = 0.6});
    for (const Scene::Mover& mover : scene_.movers) bodies_.push_back(world_.insert(shape, pose_of(mover)));
  }

  std::size_t step() {
    for (std::size_t i = 0; i < bodies_.size(); ++i) world_.move(bodies_[i], pose_of(scene_.advance(i)));
    world_.overlapping_pairs(pairs_);
    return pairs_.size();
  }

  /// Each body in turn moves, and then asks what it meets.
  std::size_t take_turns() {
    std::size_t met = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      world_.move(bodies_[i], pose_of(scene_.advance(i)));
      world_.overlapping(world_[bodies_[i]], found_, {.except = bodies_[i]});
      met += found_.size();
    }
    return met;
  }

 private:
  [[nodiscard]] Pose pose_of(const Scene::Mover& mover) const {
    return kind_ == Kind::circles ? Pose(mover.position) : Pose::facing(mover.position, mover.heading);
  }

  Scene scene_;
  Kind kind_;
  World world_;
  std::vector<Handle> bodies_;
  std::vector<BodyPair> pairs_;
  std::vector<Handle> found_;
};

/// Only a body that leaves its fattened box is put into the tree again and asks for new partners. Pairs are kept for as
/// long as their fat boxes meet.
class Theirs {
 public:
  Theirs(Scene scene, Kind kind) : scene_(std::move(scene)), kind_(kind), bodies_(scene_.movers.size()) {
    circle_.m_radius = 0.5F;
    box_.SetAsBox(0.6F, 0.3F);
    box_.m_radius = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      Body& body = bodies_[i];
      place(body, scene_.movers[i]);
      body.proxy = tree_.CreateProxy(body.tight, &body);
      body.fat = {{-9, -9}, {-9, -9}};
      moved_.push_back(&body);
    }
    find_new_pairs();
  }

  std::size_t step() {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (advance(i)) moved_.push_back(&bodies_[i]);
    }
    find_new_pairs();
    std::erase_if(near_, [](const auto& pair) { return !b2TestOverlap(pair.first->fat, pair.second->fat); });
    return std::ranges::count_if(near_, [&](const auto& pair) { return meet(*pair.first, *pair.second); });
  }

  std::size_t take_turns() {
    std::size_t met = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      advance(i);
      query(bodies_[i].tight, [&](const Body& other) { met += &other != &bodies_[i] && meet(bodies_[i], other); });
    }
    return met;
  }

 private:
  struct Body {
    b2Transform pose;
    b2AABB tight;
    b2AABB fat;  // as it was when pairs were last looked for
    int proxy;
  };

  static b2Vec2 narrowed(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

  void place(Body& body, const Scene::Mover& mover) const {
    body.pose.p = narrowed(mover.position);
    body.pose.q.c = static_cast<float>(mover.heading.x);
    body.pose.q.s = static_cast<float>(mover.heading.y);
    if (kind_ == Kind::circles) return circle_.ComputeAABB(&body.tight, body.pose, 0);
    box_.ComputeAABB(&body.tight, body.pose, 0);
  }

  bool advance(std::size_t i) {
    const Scene::Mover& mover = scene_.advance(i);
    place(bodies_[i], mover);
    return tree_.MoveProxy(bodies_[i].proxy, bodies_[i].tight, narrowed(mover.step));
  }

  template <class Visit>
  void query(const b2AABB& window, const Visit& visit) const {
    struct Callback {
      const b2DynamicTree& tree;
      const Visit& visit;
      bool QueryCallback(int proxy) {
        visit(*static_cast<const Body*>(tree.GetUserData(proxy)));
        return true;
      }
    } callback{tree_, visit};
    tree_.Query(&callback, window);
  }

  void find_new_pairs() {
    for (const Body* body : moved_) {
      query(tree_.GetFatAABB(body->proxy), [&](const Body& other) {
        if (tree_.WasMoved(other.proxy) && other.proxy >= body->proxy) return;
        const bool known = body->fat.lowerBound != body->fat.upperBound && b2TestOverlap(body->fat, other.fat);
        if (!known) near_.emplace_back(body, &other);
      });
    }
    for (Body* body : moved_) {
      body->fat = tree_.GetFatAABB(body->proxy);
      tree_.ClearMoved(body->proxy);
    }
    moved_.clear();
  }

  [[nodiscard]] bool meet(const Body& a, const Body& b) const {
    if (!b2TestOverlap(a.tight, b.tight)) return false;
    b2Manifold manifold;
    if (kind_ == Kind::circles) {
      b2CollideCircles(&manifold, &circle_, a.pose, &circle_, b.pose);
    } else {
      b2CollidePolygons(&manifold, &box_, a.pose, &box_, b.pose);
    }
    return manifold.pointCount > 0;
  }

  Scene scene_;
  Kind kind_;
  std::vector<Body> bodies_;
  b2CircleShape circle_;
  b2PolygonShape box_;
  b2DynamicTree tree_;
  std::vector<Body*> moved_;
  std::vector<std::pair<const Body*, const Body*>> near_;
};

/// `act(side)` is one step, and returns a count of overlaps.
/// `length` steps are timed together, since many more bodies leave their fat boxes in some steps than in others.
template <class Act>
void steps(std::string_view work, const Scene& scene, Kind kind, int length, double goal, const Act& act) {
  if (!wanted(work)) return;
  Ours ours(scene, kind);
  Theirs theirs(scene, kind);
  // Box2D's floats may decide a few close calls otherwise.
  for (int step = 0; step < 10; ++step) {
    const auto our_count = static_cast<double>(act(ours));
    const auto their_count = static_cast<double>(act(theirs));
    require(std::abs(our_count - their_count) <= 1 + our_count / 1000,
            fmt::format("{}: {} and {}", work, our_count, their_count));
  }
  const auto run = [&](auto& side) {
    return [&] {
      for (int step = 0; step < length; ++step) keep(act(side));
      return 0;
    };
  };
  race(work, run(ours), "Box2D", run(theirs), goal);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  race_pairs();
  race_queries();
  const auto step = [](auto& side) { return side.step(); };
  const Scene large(100'000, 10);
  steps("Ten steps of 1,000 spinning boxes", Scene(1000, 10), Kind::boxes, 10, 2, step);
  steps("Ten steps of 100,000 spinning boxes", large, Kind::boxes, 10, 3, step);
  steps("Ten steps of 100,000 circles", large, Kind::circles, 10, 3, step);
  steps("Ten steps of 100,000 slow circles", Scene(100'000, 1.5), Kind::circles, 10, 3, step);
  steps("100,000 boxes that each move and then ask", large, Kind::boxes, 1, 2,
        [](auto& side) { return side.take_turns(); });
}
