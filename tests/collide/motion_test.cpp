#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "elbowroom/error.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/relations.hpp"
#include "random_shapes.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

TEST(Sweep, StopsAtTheFirstTouch) {
  Random random(5);
  int impacts = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    SCOPED_TRACE(trial);
    const Collider first = any_collider(random);
    const Collider second = any_collider(random);
    const Posed a = first.at(any_pose(random, 8));
    const Posed b = second.at(any_pose(random, 2));
    if (intersects(a, b)) continue;
    const Point step = (anywhere(random, 4) - a.pose.position) * random.between(0.3, 3);
    const std::optional<Impact> impact = sweep(a, step, b);
    for (int i = 0; i < 50; ++i)
      ASSERT_FALSE(intersects(moved(a, step * (i / 50.0 * (impact ? impact->share : 1))), b));
    if (!impact) continue;
    ++impacts;
    const Posed stopped = moved(a, step * impact->share);
    ASSERT_LT(closest(stopped, impact->point).distance + closest(b, impact->point).distance, 1e-10);
    ASSERT_TRUE(intersects(moved(stopped, step * 1e-7), b));
    ASSERT_LT(dot(impact->normal, step), 0);
    ASSERT_LT(sweep(stopped, step, b).value_or(Impact{1}).share, 1e-10);
    ASSERT_FALSE(sweep(stopped, step * -impact->share, b));
  }
  EXPECT_GT(impacts, 400);
}

TEST(Sweep, ASunkShapeMayLeaveButNotGoDeeper) {
  const Collider crate(Box{{-1, -1}, {1, 1}});
  for (const Collider& wall :
       {Collider(Box{{0, 0}, {30, 30}}), shape("POLYGON ((0 0, 30 0, 30 9, 9 9, 9 30, 0 30, 0 0))")}) {
    EXPECT_FALSE(sweep(crate.at(Point{2, 4}), {-9, 0}, wall));
    EXPECT_EQ(sweep(crate.at(Point{2, 4}), {1, 0}, wall).value_or(Impact{1}).share, 0);
  }
}

TEST(Slide, DoesNotCatchOnSeams) {
  const Collider tile(Box{{0, -1}, {1, 0}});
  const Collider edge(Segment{{0, 0}, {1, 0}});
  for (const Collider& mover : {Collider(Box{{-1, 0}, {0, 1}}), Collider(Circle{{0, 0.5}, 0.5}), Collider(Point{}),
                                shape("POLYGON ((-2 0, 0 0, 0 1, -1 1, -1 2, -2 2, -2 0))")}) {
    for (const Pose& ground : {Pose(), Pose({}, 33), Pose(far_away, 0), Pose(far_away, 117)}) {
      for (const Collider* wall : {&tile, &edge}) {
        const Transform to_world = ground.transform();
        std::vector<Posed> walls;
        for (int i = 59; i >= 0; --i)
          walls.push_back(wall->at(Pose(to_world({i * 1.0, 0}), angle_of(ground.heading()))));
        Pose pose = ground;
        pose.position = to_world({3, wall == &edge ? 0.5 : 0});
        for (int frame = 0; frame < 200; ++frame)
          pose.position = move_and_slide(mover.at(pose), to_world.of_step({0.25, -0.5}), walls);
        ASSERT_LT(distance(pose.position, to_world({53, 0})), 1e-4)
            << mover.bounds().min.x << " " << ground.heading().x << " " << ground.position.x << (wall == &edge);
      }
    }
  }
}

TEST(Slide, EndsInACornerAndNeverInAWall) {
  const Collider corner = shape("LINESTRING (0 9, 0 0, 9 0)");
  const Collider ball(Circle{{}, 1});
  EXPECT_LT(distance(move_and_slide(ball.at(Point{5, 2}), {-90, -30}, std::array{Posed(corner)}), {1, 1}), 1e-12);

  Random random(6);
  for (int trial = 0; trial < 40; ++trial) {
    Region room(Box{{-60, -60}, {60, 60}});
    room.add_hole(star(random, 30, 12, 20));
    const Collider walls(room);
    const Collider mover = any_collider(random);
    Pose pose({}, random.between(0, 360));
    for (int frame = 0; frame < 30; ++frame) {
      pose.position = move_and_slide(mover.at(pose), anywhere(random, 200), std::array{Posed(walls)});
      ASSERT_LT(length(pose.position), 27) << trial;
      ASSERT_LT(contact(mover.at(pose), walls).value_or(Contact()).depth, 1e-9) << trial;
    }
  }
}

TEST(Slide, ACapsuleLeavesTheEndOfAWall) {
  const Collider capsule(Capsule{{{-1, 0}, {0, 0}}, 0.25});
  const Collider edge(Segment{{0, 0}, {1, 0}});
  for (int degrees = 0; degrees < 360; ++degrees) {
    for (const double offset : {-1e-9, 1e-9}) {
      const Transform turn = Transform::rotate(degrees);
      const std::array walls{edge.at(Pose({}, degrees))};
      const Point end = move_and_slide(capsule.at(Pose(turn({1 + offset, 0.25}), degrees)), turn({0.5, -0.1}), walls);
      ASSERT_LT(distance(end, turn({1.5, 0.25})), 1e-6) << degrees;
    }
  }
}

TEST(Slide, ASunkShapeComesOutAndPassesSeams) {
  const Collider tile(Box{{0, -1}, {1, 0}});
  const Collider crate(Box{{0, 0}, {1, 1}});
  std::vector<Posed> floor;
  floor.reserve(9);
  for (int i = 0; i < 9; ++i) floor.push_back(tile.at(Point{i * 1.0, 0}));
  for (const double depth : {1e-9, 0.01, 0.2})
    EXPECT_LT(distance(move_and_slide(crate.at(Point{0.5, -depth}), {5, -1}, floor), {5.5, 0}), 1e-12);
  EXPECT_TRUE((move_and_slide(crate.at(Point{0.5, -0.2}), {0, -0.1}, floor) == Point{0.5, -0.2}));
}

TEST(Slide, NeitherPointsNorTurningShapesLeaveARoomOfLines) {
  Random random(8);
  for (int trial = 0; trial < 120; ++trial) {
    const Region room(star(random, 14, 2, 12));
    const Collider inside(room);
    const Collider walls(Geometry{.lines = Lines(room.closed_ring(0))});
    const Collider mover = trial % 6 == 0 ? Collider(Capsule{{{-0.5, 0}, {0.5, 0}}, 0.2}) : Collider(Point{});
    Point position;
    Point step;
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 10 == 0) step = direction(random.between(0, 360)) * (frame % 20 == 0 ? 1 : 100);
      position = move_and_slide(mover.at(Pose(position, 2.0 * frame)), step, std::array{Posed(walls)});
      ASSERT_TRUE(intersects(inside, position)) << trial << " " << frame;
    }
  }
}

TEST(Raycast, AgreesWithTheExactRays) {
  Random random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    const Geometry geometry = any_on_grid(random);
    const Ray ray{{random.below(7) - 1.0, random.below(7) - 1.0}, {random.below(5) - 2.0, random.below(3) - 1.0}};
    if (ray.heading == Point{}) continue;
    const Collider collider(geometry);
    const bool within = intersects(geometry, Geometry{{ray.origin}});
    ASSERT_EQ(intersects(collider, ray.origin), within);
    const double expected = within ? 0 : first_hit(ray, geometry).value_or(RayHit{.distance = -1}).distance;
    ASSERT_NEAR(raycast(ray, collider).value_or(RayImpact{-1}).distance, expected, 1e-12) << trial;
  }
  const Collider ball(Circle{{}, 5});
  const RayImpact hit = raycast({{}, {2, 0}}, ball.at({{10, 3}, 70})).value_or(RayImpact());
  EXPECT_NEAR(hit.distance, 6, 1e-13);
  EXPECT_LT(distance(hit.normal, {-0.8, -0.6}), 1e-13);
  EXPECT_FALSE(raycast({{}, {2, 0}}, ball.at(Point{10, 3}), 5.9));
}

TEST(Sweep, SmallPolygonsAgreeWithRaysAtTheirDifference) {
  Random random(9);
  const auto any = [&](bool on_grid) {
    std::vector<Point> ring = star(random, 4 + static_cast<int>(random.below(5)), 1.5, 3);
    for (Point& corner : ring) corner = on_grid ? Point{std::round(corner.x), std::round(corner.y)} : corner;
    return Region(convex_hull(ring));
  };
  for (int trial = 0; trial < 3000; ++trial) {
    SCOPED_TRACE(trial);
    const Region a = any(trial % 2 == 0);
    const Region b = any(trial % 2 == 0);
    const Collider first(a);
    const Collider second(b);
    const Pose pose(direction(random.between(0, 360)) * 9, trial % 4 == 0 ? 0 : random.between(0, 360));
    const Point step = anywhere(random, 7) - pose.position;
    const Region difference = minkowski_sum(b, scaled(transformed(a, pose.transform()), -1));
    const std::optional<RayHit> hit = first_hit({{}, step}, difference);
    const std::optional<Impact> impact = sweep(first.at(pose), step, second);
    ASSERT_NEAR(impact.value_or(Impact{1}).share, hit ? std::min(1.0, hit->distance / length(step)) : 1, 1e-10);
    const auto cast = [&] { return raycast({{}, -step}, first.at(pose)).value_or(RayImpact()).distance; };
    ASSERT_NEAR(cast(), first_hit({{}, -step}, transformed(a, pose.transform())).value_or(RayHit()).distance, 1e-10);
    if (!impact) continue;
    const Posed stopped = moved(first.at(pose), step * impact->share);
    ASSERT_LT(closest(stopped, impact->point).distance + closest(second, impact->point).distance, 1e-10);
    if (trial > 40) continue;
    expect_same_everywhere(cast);
    expect_same_everywhere([&] { return sweep(first.at(pose), step, second).value_or(Impact()).point; });
  }
}

}  // namespace
}  // namespace elbowroom
