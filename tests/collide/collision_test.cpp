#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/relations.hpp"
#include "random_shapes.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

TEST(Collision, TouchingIsExactAtAnyPose) {
  Random random(1);
  for (int trial = 0; trial < 6000; ++trial) {
    const Geometry a = any_on_grid(random);
    const Geometry b = any_on_grid(random);
    const Collider first(a);
    const Collider second(b);
    // One pose for both changes nothing, if it is not rounded.
    for (const Pose& pose : {Pose(), Pose(far_away + anywhere(random, 1), random.between(0, 360))}) {
      const Collision found = collide(first.at(pose), second.at(pose));
      ASSERT_EQ(intersects(first.at(pose), second.at(pose)), intersects(a, b)) << trial;
      ASSERT_EQ(found.intersects, intersects(a, b)) << trial;
      ASSERT_EQ(found.overlaps, overlaps(a, b)) << trial;
      ASSERT_EQ(found.closest.distance == 0, found.intersects) << trial;
      ASSERT_TRUE(found.overlaps || found.contact.depth == 0) << trial;
      const Contact& out = found.contact;
      const std::optional<Contact> after = contact(moved(first.at(pose), out.normal * out.depth), second.at(pose));
      if (a.lines.empty() && b.lines.empty()) {
        ASSERT_LT(after.value_or(Contact()).depth, 1e-8) << trial;
      }
    }
  }
}

TEST(Collision, DepthAndDistanceAgreeWithTheMinkowskiDifference) {
  Random random(2);
  int overlapping = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Region a = any_region(random);
    const Region b = any_region(random);
    const Pose pose_a = any_pose(random, 4);
    const Pose pose_b = any_pose(random, 4);
    const Region difference =
        minkowski_sum(transformed(b, pose_b.transform()), scaled(transformed(a, pose_a.transform()), -1));
    double expected = infinity;
    for (const Segment edge : edges(difference)) expected = std::min(expected, length(closest_point(edge, {})));

    const Collider first(a);
    const Collider second(b);
    const Collision found = collide(first.at(pose_a), second.at(pose_b));
    ASSERT_EQ(found.intersects, locate(difference, {}) == Location::inside) << trial;
    ASSERT_NEAR(found.intersects ? found.contact.depth : found.closest.distance, expected, 1e-11) << trial;
    overlapping += static_cast<int>(found.intersects);
  }
  EXPECT_GT(overlapping, 150);
}

TEST(Collision, TheMoveLeavesThemTouchingAndNoShorterOnePartsThem) {
  Random random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    SCOPED_TRACE(trial);
    const Collider first = any_collider(random);
    const Collider second = any_collider(random);
    const Posed a = first.at(any_pose(random, 2));
    const Posed b = second.at(any_pose(random, 2));
    const Collision found = collide(a, b);
    ASSERT_EQ(found.intersects, intersects(b, a));
    ASSERT_NEAR(distance(found.closest.on_a, found.closest.on_b), found.closest.distance, 1e-11);
    ASSERT_LT(closest(a, found.closest.on_a).distance + closest(b, found.closest.on_b).distance, 1e-11);
    ASSERT_TRUE(bounds(a).contains(found.closest.on_a));
    if (!found.intersects) continue;

    const Contact& out = found.contact;
    const Posed parted = moved(a, out.normal * out.depth);
    ASSERT_LT(contact(parted, b).value_or(Contact()).depth, 1e-10);
    ASSERT_GE(out.point_count, 1U);
    for (const Point point : std::span(out.points).first(out.point_count))
      ASSERT_LT(closest(parted, point).distance + closest(b, point).distance, 1e-10);
    for (int probe = 0; probe < 40; ++probe) {
      const double share = probe % 2 == 0 ? 0.999 : random.between(0, 0.999);
      ASSERT_TRUE(intersects(moved(a, direction(random.between(0, 360)) * (out.depth * share)), b));
    }
  }
}

TEST(Collision, ABoxIsTheSameAsAPolygon) {
  const Box box{{-1, 0.1}, {2, 1.3}};
  const Collider as_box(box);
  const Collider as_polygon{Region(box)};
  Random random(9);
  for (int round = 0; round < 500; ++round) {
    const Collider other = round % 2 == 0 ? as_box : any_collider(random);
    const Posed there = other.at(any_pose(random, 3));
    const Collision one = collide(as_box, there);
    const Collision two = collide(as_polygon, there);
    EXPECT_EQ(one.contact.depth, two.contact.depth);
    EXPECT_EQ(one.closest.distance, two.closest.distance);
  }
}

TEST(Collision, IsAsPreciseAtMapCoordinates) {
  const Collider car(OrientedBox{.length = 4, .width = 2});
  const Collider bay = shape("POLYGON ((0 0, 12 0, 12 10, 9 10, 9 3, 3 3, 3 10, 0 10, 0 0))");
  for (const Collider& other : {car, bay}) {
    const double depth = collide(car.at({{1.5, 0.75}, 20}), other.at({{}, 5})).contact.depth;
    EXPECT_GT(depth, 0);
    EXPECT_EQ(collide(car.at({far_away + Point{1.5, 0.75}, 20}), other.at({far_away, 5})).contact.depth, depth);
  }
}

TEST(Collision, TheWayOutMayBeASlotThatFitsExactly) {
  const Collider slotted = shape("POLYGON ((0 0, 20 0, 20 20, 11 20, 11 5, 9 5, 9 20, 0 20, 0 0))");
  for (const Collider& peg : {Collider(Box{{-1, -1}, {1, 1}}), Collider(Circle{{}, 1})}) {
    const Contact out = collide(peg.at(Point{10.5, 10}), slotted).contact;
    EXPECT_EQ(out.depth, 0.5);
    EXPECT_EQ(out.normal, (Point{-1, 0}));
  }
}

TEST(Collision, PointsAndLinesDoNotSlipThroughSeams) {
  const Collider ell = shape("POLYGON ((0 0, 30 0, 30 6, 6 6, 6 30, 0 30, 0 0))");
  const Collider dot(Point{});
  EXPECT_TRUE(overlaps(dot.at(Point{1, 1}), shape("POLYGON ((1 4, 1 2, 0 2, 1 0, 4 1, 1 4))")));
  EXPECT_EQ(collide(dot.at(Point{2, 2}), ell).contact.depth, 2);
  EXPECT_EQ(collide(shape("LINESTRING (5 -2, 5 3)"), shape("LINESTRING (0 0, 4.5 0, 10 0)")).contact.depth, 2);
  EXPECT_NEAR(sweep(dot.at(Point{10, 10}), {-20, -20}, ell).value_or(Impact()).share, 0.2, 1e-12);
  EXPECT_NEAR(sweep(ell, {20, 20}, dot.at(Point{10, 10})).value_or(Impact()).share, 0.2, 1e-12);
}

TEST(Collision, FacesMeetAlongAStretch) {
  const Collider crate(Box{{-1, 0}, {1, 2}});
  for (const Collider& floor : {Collider(Box{{0, -9}, {9, 0}}), shape("POLYGON ((0 0, 0 -9, 20 -9, 9 0, 0 0))")}) {
    for (const double depth : {0.0, 0.25})
      EXPECT_EQ(contact(crate.at(Point{0.5, -depth}), floor), (Contact{depth, {0, 1}, {Point{1.5, 0}, {0, 0}}, 2}));
  }
}

TEST(Collision, BatchesAgreeWithCallsOnEveryTarget) {
  Random random(4);
  std::vector<Collider> colliders;
  std::vector<Posed> shapes;
  for (int i = 0; i < 1006; ++i) {
    colliders.push_back(i % 50 == 0  ? any_collider(random)
                        : i % 7 == 0 ? Collider(Region(convex_hull(star(random, 3 + i % 6, 1, 2))))
                                     : Collider(OrientedBox{anywhere(random, 1), 2, 1, 45.0 * (i % 3)}));
    shapes.push_back(colliders.back().at(i % 5 == 0 ? Pose(Point{1, 0}) : any_pose(random, 2)));
  }
  const auto a = std::span(shapes).subspan(1);
  const auto b = std::span(shapes).first(a.size());
  expect_same_everywhere([&] {
    std::vector<std::optional<Contact>> results(a.size(), Contact());
    contacts(a, b, results);
    for (std::size_t i = 0; i < a.size(); ++i) EXPECT_EQ(results[i], contact(a[i], b[i])) << i;
    return results;
  });
  EXPECT_THROW(contacts(a, b, {}), Error);
}

TEST(Collision, RefusesBadNumbersAndTakesEmptyShapes) {
  const Collider box(Box{{0, 0}, {1, 1}});
  EXPECT_THROW(Collider(Circle{{}, -1}), Error);
  EXPECT_THROW(Collider(Point{NAN, 0}), Error);
  EXPECT_THROW(Collider(Box{{1, 1}, {0, 0}}), Error);
  EXPECT_THROW((void)intersects(box.at(Point{infinity, 0}), box), Error);
  EXPECT_THROW((void)contact(box, box.at({{}, NAN})), Error);
  EXPECT_THROW((void)sweep(box, {NAN, 0}, box), Error);
  EXPECT_FALSE(collide(box, Collider()).intersects || overlaps(Collider(), box) || sweep(box, {1, 0}, Collider()));
  EXPECT_EQ(closest(Collider(Region()), box).distance, infinity);
}

TEST(Collision, RefusesAPoseThatFacesNowhere) {
  const Collider crate(Box{{0, 0}, {1, 1}});
  const double unknown = std::nan("");
  for (const Point heading : {Point{unknown, 1}, Point{1, unknown}, Point{1, infinity}}) {
    const Posed lost = crate.at(Pose::facing({}, heading));
    EXPECT_THROW((void)bounds(lost), Error);
    EXPECT_THROW((void)contact(lost, crate), Error);
    EXPECT_THROW((void)move_and_slide(lost, {1, 0}, {}), Error);
  }
}

/// By trying each vertex of one against each edge and point of the other.
double least_gap(const Geometry& a, const Geometry& b) {
  std::vector<Segment> all(edges(b.region).begin(), edges(b.region).end());
  all.insert(all.end(), edges(b.lines).begin(), edges(b.lines).end());
  for (const Point point : b.points) all.push_back({point, point});
  double least = infinity;
  for (const auto vertices : {std::span(a.points), a.lines.points(), a.region.points()}) {
    for (const Point vertex : vertices) {
      for (const Segment& edge : all) least = std::min(least, distance(vertex, closest_point(edge, vertex)));
    }
  }
  return least;
}

TEST(Closest, AgreesWithAllPairsOfEdgesPreparedOrNot) {
  Random random(5);
  const auto any = [&](int kind) -> Geometry {
    if (kind == 3) return any_on_grid(random);
    const std::vector<Point> path =
        star(random, 4 + static_cast<int>(random.below(random.below(3) == 0 ? 200 : 20)), 0.5, 1);
    const Geometry centred = kind == 0   ? Geometry{.points = path}
                             : kind == 1 ? Geometry{.lines = Lines(path)}
                                         : Geometry{.region = any_region(random)};
    return shifted(centred, anywhere(random, 4));
  };
  for (int round = 0; round < 1600; ++round) {
    SCOPED_TRACE(round);
    const Geometry a = any(round % 4);
    const Geometry b = any(round / 4 % 4);
    const double expected = intersects(a, b) ? 0 : std::min(least_gap(a, b), least_gap(b, a));
    const Collider one(a);
    const Collider other(b);
    for (const Closest found : {closest(a, b), closest(one, other)}) {
      ASSERT_EQ(found.distance == 0, expected == 0);
      ASSERT_NEAR(found.distance, expected, 1e-14);
      ASSERT_NEAR(distance(found.on_a, found.on_b), expected, 1e-13);
      ASSERT_LT(closest(one, found.on_a).distance + closest(other, found.on_b).distance, 1e-13);
    }
    if (round < 32) expect_same_everywhere([&] { return closest(a, b).on_a; });
  }
  const Geometry spiked = from_wkt("POLYGON ((0 0, 1 0, 5 0, 1 0, 1 1, 0 0))");
  EXPECT_EQ(closest(spiked, from_wkt("POINT (6 0)")).distance, 5);
  EXPECT_EQ(closest(spiked, Geometry()).distance, infinity);
}

TEST(Collision, CirclesAgreeWithCapsulesOfNextToNoLength) {
  Random random(10);
  int contacts = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    SCOPED_TRACE(trial);
    const Point centre = anywhere(random, 1);
    const double radius = trial % 5 == 0 ? 0 : random.between(0.1, 2);
    const Collider circle(Circle{centre, radius});
    const Collider capsule(Capsule{{centre, centre + Point{1e-13, 0}}, radius});
    const Collider other = trial % 3 == 0  ? Collider(Circle{anywhere(random, 1), 1})
                           : trial % 7 < 2 ? Collider(OrientedBox{anywhere(random, 1), 3, 2, random.between(0, 360)})
                                           : Collider(Region(convex_hull(star(random, 4 + trial % 5, 1, 3))));
    const Pose pose = any_pose(random, 3);
    const Posed fixed = other.at(any_pose(random, 1));
    const auto meet = [&](const Collider& round) {
      return (trial % 2 == 0 ? contact(round.at(pose), fixed) : contact(fixed, round.at(pose))).value_or(Contact());
    };
    ASSERT_EQ(meet(circle).point_count > 0, intersects(circle.at(pose), fixed));
    ASSERT_NEAR(meet(circle).depth, meet(capsule).depth, 1e-11);
    ASSERT_LT(distance(meet(circle).normal, meet(capsule).normal), 1e-8);
    ASSERT_LT(distance(meet(circle).points[0], meet(capsule).points[0]), 1e-8);
    contacts += meet(circle).depth > 0 ? 1 : 0;
    ASSERT_NEAR(closest(circle.at(pose), fixed).distance, closest(capsule.at(pose), fixed).distance, 1e-11);
    const Pose start = any_pose(random, 7);
    const Point step = (anywhere(random, 4) - start.position) * random.between(0.2, 2);
    const auto move = [&](const Collider& round) { return sweep(round.at(start), step, fixed).value_or(Impact{-1}); };
    ASSERT_NEAR(move(circle).share, move(capsule).share, 1e-9);
    if (move(circle).share > 0) {
      ASSERT_LT(distance(move(circle).normal, move(capsule).normal) + distance(move(circle).point, move(capsule).point),
                1e-8);
    }
    const Ray ray{anywhere(random, 5), anywhere(random, 3)};
    const auto cast = [&](const Collider& round) { return raycast(ray, round.at(pose)).value_or(RayImpact{-1}); };
    ASSERT_NEAR(cast(circle).distance, cast(capsule).distance, 1e-9);
    ASSERT_LT(distance(cast(circle).normal, cast(capsule).normal), 1e-8);
  }
  EXPECT_GT(contacts, 1000);
}

TEST(Collision, ACircleMeetsASideThatHasAVertexInLine) {
  Random random(11);
  for (int trial = 0; trial < 500; ++trial) {
    SCOPED_TRACE(trial);
    // Rounding leaves the vertex in the middle of the top a hair off it.
    const Transform turn = Transform::rotate(random.between(0, 360));
    const Collider wall(
        Region{turn(Point{0, 0}), turn(Point{9, 0}), turn(Point{9, 1}), turn(Point{4, 1}), turn(Point{0, 1})});
    const Collider ball(Circle{{}, 1});
    const double x = random.between(0.5, 8.5);
    ASSERT_NEAR(closest(ball.at(turn(Point{x, 3})), wall).distance, 1, 1e-12);
    ASSERT_NEAR(closest(wall, turn(Point{x, 3})).distance, 2, 1e-12);
    ASSERT_NEAR(contact(ball.at(turn(Point{x, 1.75})), wall).value_or(Contact()).depth, 0.25, 1e-12);
    ASSERT_NEAR(sweep(ball.at(turn(Point{x, 3})), turn(Point{0, -4}), wall).value_or(Impact()).share, 0.25, 1e-12);
  }
}

TEST(Closest, IsZeroJustIfARoundShapeIntersectsInEitherOrder) {
  const Collider triangle(Region{{2e-9, 0}, {1e-9, 2e-9}, {1e-9, 0}});
  const Collider circle(Circle{{1e-9, 2e-9}, 5e-9});
  const Posed a = triangle.at(Point{-3 * 1e-9, 2e-9});
  const Posed b = circle.at(Point{3 * 1e-9, 0});
  EXPECT_EQ(closest(a, b).distance == 0, intersects(a, b));
  EXPECT_EQ(closest(b, a).distance == 0, intersects(b, a));
}

}  // namespace
}  // namespace elbowroom
