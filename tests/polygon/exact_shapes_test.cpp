// Segments, rays, circles and hulls, against exact arithmetic.
#include <gtest/gtest.h>

#include "elbowroom/circles.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "elbowroom/rays.hpp"
#include "polygon/samples.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

using oracle::Integer;
using namespace samples;

bool is_on(Point point, const Segment& segment) {
  return bounds(segment).contains(point) && oracle::orientation(segment.from, segment.to, point) == 0;
}

TEST(Segments, ShareNothingAPointOrAStretch) {
  EXPECT_EQ(intersection(Segment{{0, 0}, {4, 4}}, Segment{{0, 4}, {4, 0}}), (Segment{{2, 2}, {2, 2}}));
  EXPECT_EQ(intersection(Segment{{4, 4}, {0, 0}}, Segment{{1, 1}, {9, 9}}), (Segment{{4, 4}, {1, 1}}));
  Random random(1);
  for (const double scale : scales) {
    const auto crossing =
        intersection(Segment{{0, scale}, Point{2, 2} * scale}, Segment{Point{1.2, 0} * scale, Point{1, 3} * scale});
    EXPECT_LT(distance(crossing.value_or(Segment{}).from / scale, Point{34, 48} / 31), 1e-12) << scale;
    for (int round = 0; round < 200; ++round) {
      const auto pick = [&] { return on_grid(random, 4) * scale; };
      const Segment a{pick(), pick()};
      const Segment b{round % 2 == 0 ? pick() : nudged(a.at(random.share()), random), pick()};
      const auto straddles = [](const Segment& s, const Segment& t) {
        return oracle::orientation(s.from, s.to, t.from) * oracle::orientation(s.from, s.to, t.to) < 0;
      };
      std::vector<Point> ends{a.from, a.to, b.from, b.to};
      std::erase_if(ends, [&](Point end) { return !is_on(end, a) || !is_on(end, b); });
      const std::optional<Segment> shared = intersection(a, b);
      ASSERT_EQ(on_segment(b.from, a), is_on(b.from, a));
      ASSERT_EQ(shared.has_value(), !ends.empty() || (straddles(a, b) && straddles(b, a)));
      ASSERT_TRUE(!shared || (ends.empty() ? shared->from == shared->to : bounds(*shared) == bounds(ends)));
    }
  }
}

struct Fraction {
  Integer top;
  Integer bottom;

  friend bool operator<(const Fraction& a, const Fraction& b) { return a.top * b.bottom < b.top * a.bottom; }
  friend bool operator==(const Fraction& a, const Fraction& b) { return a.top * b.bottom == b.top * a.bottom; }
};

/// The places where a ray meets a region, in headings from its origin.
std::vector<Fraction> exact_hits(const Ray& ray, const Region& region) {
  const Whole heading = Whole::of(ray.heading);
  std::vector<Fraction> hits;
  for (const Segment edge : edges(region)) {
    const Whole from = Whole::of(edge.from) - Whole::of(ray.origin);
    const Whole to = Whole::of(edge.to) - Whole::of(ray.origin);
    const Integer bottom = cross(heading, to - from);
    if (is_on(ray.origin, edge)) hits.push_back({0, 1});
    if (cross(heading, from).sign() * cross(heading, to).sign() > 0) continue;
    hits.push_back(bottom == 0 ? Fraction{dot(from, heading), dot(heading, heading)}
                               : Fraction{cross(from, to) * bottom.sign(), abs(bottom)});
  }
  std::erase_if(hits, [](const Fraction& hit) { return hit.top < 0; });
  std::sort(hits.begin(), hits.end());
  hits.erase(std::unique(hits.begin(), hits.end()), hits.end());
  return hits;
}

TEST(Rays, HitEachPlaceOnceAndInOrder) {
  Random random(2);
  for (const double scale : scales) {
    for (int round = 0; round < 150; ++round) {
      const auto pick = [&] {
        return round % 2 == 0 ? on_grid(random, 4) * scale : nudged(on_grid(random, 4) * scale, random);
      };
      const Region region{pick(), pick(), pick(), pick(), pick(), pick()};
      const Ray ray{pick(), (on_grid(random, 5) - Point{2, 2}) * scales[random.below(scales.size())]};
      if (ray.heading == Point{}) continue;
      const std::vector<Fraction> expected = exact_hits(ray, region);
      const std::vector<RayHit> hits = all_hits(ray, region, as_given);
      ASSERT_EQ(hits.size(), expected.size()) << scale;
      ASSERT_EQ(first_hit(ray, region, as_given), hits.empty() ? std::nullopt : std::optional(hits[0]));
      const Whole heading = Whole::of(ray.heading);
      for (std::size_t i = 0; i < hits.size(); ++i) {
        const auto& [top, bottom] = expected[i];
        const Point step{as_double(heading.x * top, bottom, 1), as_double(heading.y * top, bottom, 1)};
        ASSERT_LE(distance(hits[i].point, ray.origin + step), 4e-15 * scale + 2e-323);
        ASSERT_NEAR(hits[i].distance, length(step), 2e-15 * length(step) + 2e-323);
      }
    }
  }
}

TEST(Rays, TheFirstHitIsTheFirstOfAllAmongManyEdges) {
  Random random(8);
  const auto anywhere = [&] { return Point{random.between(-1, 1), random.between(-1, 1)}; };
  for (int round = 0; round < 3000; ++round) {
    Geometry shape;
    std::vector<Point> path;
    for (int paths = 1 + round % 3; paths > 0; --paths) {
      path.resize(2 + random.below(round % 5 == 0 ? 80 : 9));
      std::ranges::generate(path, anywhere);
      round % 2 == 0 ? shape.region.add_polygon(path) : shape.lines.add(path);
    }
    // Some start all but on an edge, and some all but meet a vertex.
    const Point origin = round % 7 == 0 ? Segment{path[0], path[1]}.at(0.3) : anywhere() * 2;
    const Ray ray{origin, round % 11 < 3 ? path[1] - origin : anywhere()};
    const std::vector<RayHit> hits = all_hits(ray, shape, as_given);
    ASSERT_EQ(first_hit(ray, shape, as_given), hits.empty() ? std::nullopt : std::optional(hits[0])) << round;
    if (round < 30) expect_same_everywhere([&] { return first_hit(ray, shape, as_given); });
  }
}

TEST(Rays, MeetSegmentsAndPoints) {
  const Ray ray{{1, 1}, direction(45)};
  EXPECT_TRUE(on_ray({7, 7}, ray));
  EXPECT_TRUE(on_ray({1, 1}, ray));
  EXPECT_FALSE(on_ray({0, 0}, ray));
  EXPECT_FALSE(on_ray({7, std::nextafter(7, 8)}, ray));
  EXPECT_EQ(first_hit(ray, Segment{{9, 9}, {3, 3}}).value_or(RayHit{}).point, (Point{3, 3}));
  EXPECT_EQ(all_hits(ray, Geometry{{{5, 5}, {0, 0}, {5, 6}}}).size(), 1);
  EXPECT_THROW((void)on_ray({1, 1}, Ray{}), Error);
}

int exact_in_circle(Point a, Point b, Point c, Point d) {
  const Whole u = Whole::of(a) - Whole::of(d);
  const Whole v = Whole::of(b) - Whole::of(d);
  const Whole w = Whole::of(c) - Whole::of(d);
  return (dot(u, u) * cross(v, w) + dot(v, v) * cross(w, u) + dot(w, w) * cross(u, v)).sign();
}

TEST(InCircle, IsExactOnAndBesideCircles) {
  Random random(3);
  for (const double scale : scales) {
    for (int round = 0; round < 600; ++round) {
      const Point centre = anywhere(random);
      const Point whole = on_grid(random, 1 << (2 + round % 27));
      const auto pick = [&] {
        const Point corner = random.below(2) == 0 ? whole : Point{whole.y, whole.x};
        const Point on_circle = Transform::rotate(90 * random.below(4))(corner);
        switch (round % 5) {
          case 0:
            return on_grid(random, 3) * scale;
          case 1:
            return nudged(on_grid(random, 3) * scale, random);
          case 2:
            return (centre + direction(random.between(0, 360))) * scale;
          case 3:
            return on_circle * std::ldexp(1, std::min(std::ilogb(scale), 900));
          default:
            return anywhere(random) * scales[random.below(scales.size())];
        }
      };
      const std::array p{pick(), pick(), pick(), pick()};
      ASSERT_EQ(in_circle(p[0], p[1], p[2], p[3]), exact_in_circle(p[0], p[1], p[2], p[3])) << scale << ' ' << round;
    }
  }
}

TEST(InCircle, TellsWholeNumbersThatMissByOne) {
  // (2n² + 1)² is 1 more than (2n²)² + (2n)².
  for (int n = 2; n < 60'000'000; n += 1 + n / 50) {
    const Point on{2.0 * n * n, 2.0 * n};
    ASSERT_EQ(in_circle(on, perpendicular(on), -on, {0, -on.x - 1}), -1) << n;
    ASSERT_EQ(in_circle({on.x + 1, 0}, {0, on.x + 1}, {0, -on.x - 1}, on), 1) << n;
  }
}

TEST(CircleThrough, IsPreciseHoweverFlatTheTriangle) {
  EXPECT_EQ(circle_through({0, 0}, {6, 0}, {0, 8}), (Circle{{3, 4}, 5}));
  EXPECT_EQ(circle_through({1, 2}, {4, 8}, {6, 12}), std::nullopt);
  EXPECT_THROW((void)circle_through({-1e300, 0}, {0, 1e-300}, {1e300, 0}), Error);
  Random random(4);
  for (const double scale : std::span(scales).first(10)) {
    for (int round = 0; round < 100; ++round) {
      const Segment edge{anywhere(random) * scale, anywhere(random) * scale};
      const Point third = edge.at(random.share()) + anywhere(random) * std::ldexp(scale, -round / 2);
      const Whole u = Whole::of(edge.to) - Whole::of(edge.from);
      const Whole v = Whole::of(third) - Whole::of(edge.from);
      if (cross(u, v) == 0) continue;
      const Point step{as_double(v.y * dot(u, u) - u.y * dot(v, v), 2 * cross(u, v), 1),
                       as_double(u.x * dot(v, v) - v.x * dot(u, u), 2 * cross(u, v), 1)};
      const Circle circle = circle_through(edge.from, edge.to, third).value_or(Circle{});
      ASSERT_NEAR(circle.radius / length(step), 1, 1e-12);
      ASSERT_LT(distance(circle.centre, edge.from + step), 1e-12 * (circle.radius + scale));
    }
  }
}

double residual_of(std::span<const Point> points, const Circle& circle) {
  double sum = 0;
  for (const Point point : points) sum += std::pow(distance(point, circle.centre) - circle.radius, 2);
  return std::sqrt(sum / static_cast<double>(points.size()));
}

TEST(FitCircle, IsNoWorseThanTheTrueCircleOrAnyNearby) {
  Random random(5);
  for (int round = 0; round < 300; ++round) {
    const Circle truth{anywhere(random) * 1000, random.between(1, 10)};
    const double sweep = std::array{5, 30, 180, 360}[round % 4];
    std::vector<Point> points(4 + round % 50);
    std::ranges::generate(points, [&] {
      const Point noise = anywhere(random) * (sweep / 1000);
      return truth.centre + direction(round + random.between(0, sweep)) * truth.radius + noise;
    });
    const CircleFit fit = fit_circle(points).value_or(CircleFit{});
    ASSERT_NEAR(fit.residual, residual_of(points, fit.circle), 1e-10);
    ASSERT_LE(fit.residual, residual_of(points, truth));
    for (int trial = 0; trial < 20; ++trial) {
      const Circle nearby{fit.circle.centre + anywhere(random) * 1e-4, fit.circle.radius + random.between(-1e-4, 1e-4)};
      ASSERT_LE(fit.residual, residual_of(points, nearby) + 1e-11);
    }
  }
}

TEST(FitCircle, TakesPublishedSymmetricAndStraightSamples) {
  // The example of Gander, Golub and Strebel, "Least-squares fitting of circles and ellipses".
  for (const double scale : scales) {
    std::vector<Point> points{{1, 7}, {2, 6}, {5, 8}, {7, 7}, {9, 5}, {3, 7}};
    for (Point& point : points) point = point * scale;
    const Circle circle = fit_circle(points).value_or(CircleFit{}).circle;
    EXPECT_LT(distance(circle.centre / scale, {4.7398, 2.9835}), 1e-4);
    EXPECT_NEAR(circle.radius / scale, 4.7142, 1e-4);
  }
  std::vector<Point> cross{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const CircleFit exact = fit_circle(cross).value_or(CircleFit{});
  EXPECT_EQ(exact.circle, (Circle{{0, 0}, 1}));
  EXPECT_EQ(exact.sweep, 270);
  cross.push_back({0, 0});
  EXPECT_LT(fit_circle(cross).value_or(CircleFit{.residual = 1}).residual, 0.35);
  EXPECT_FALSE(fit_circle(std::vector<Point>{{0, 0}, {0, 0}, {1, 2}, {2, 4}}));
  EXPECT_FALSE(fit_circle(std::vector<Point>{{0.1, 0.3}, {0.4, 1.2}, {0.7, 2.1}, {0.9, 2.7}, {1.1, 3.3}}));
}

TEST(EnclosingCircle, IsTheSmallestOfAllThatTwoOrThreePointsFix) {
  Random random(6);
  for (int round = 0; round < 330; ++round) {
    std::vector<Point> points(1 + round % 10);
    std::ranges::generate(points, [&] { return round % 3 == 0 ? on_grid(random, 4) : anywhere(random); });
    double least = infinity;
    for (const Point a : points) {
      for (const Point b : points) {
        for (const Point c : points) {
          const Point centre = circle_through(a, b, c).value_or(Circle{(a + b) / 2}).centre;
          const auto reach = [&](Point point) { return distance(centre, point); };
          least = std::min(least, reach(std::ranges::max(points, {}, reach)));
        }
      }
    }
    const double scale = scales[round % scales.size()];
    for (Point& point : points) point = point * scale;
    const Circle circle = enclosing_circle(points).value_or(Circle{});
    ASSERT_NEAR(circle.radius / scale, least, 1e-12);
    for (const Point point : points) ASSERT_LE(distance(circle.centre, point), circle.radius);
  }
}

TEST(EnclosingCircle, TakesManyPointsAndRefusesAnyThatIsNotFinite) {
  Random random(9);
  for (const std::size_t count : {9, 500, 30'000}) {
    for (const double least : {0.0, 1.0}) {
      std::vector<Point> points(count);
      for (Point& point : points) point = direction(random.between(0, 360)) * random.between(least, 1);
      for (const std::size_t third : {0, 1, 2}) points[third * (count - 1) / 2] = direction(120.0 * third);
      const Circle circle = enclosing_circle(points).value_or(Circle{});
      EXPECT_NEAR(circle.radius, 1, 1e-14);
      for (const Point point : points) ASSERT_LE(distance(circle.centre, point), circle.radius);
      expect_same_everywhere([&] { return enclosing_circle(points); });
      for (const double bad : {std::nan(""), infinity}) {
        points[count - 2].y = bad;
        EXPECT_THROW((void)enclosing_circle(points), Error);
      }
    }
  }
}

/// Gift wrapping, with the given predicate.
std::vector<Point> wrapped(std::span<const Point> points, int (*side_of)(Point, Point, Point)) {
  std::vector<Point> hull{*std::min_element(points.begin(), points.end())};
  while (true) {
    Point next = hull.back();
    for (const Point point : points) {
      const int side = side_of(hull.back(), next, point);
      if (side < 0 || (side == 0 && bounds(Segment{hull.back(), point}).contains(next))) next = point;
    }
    if (next == hull.front()) return hull;
    hull.push_back(next);
  }
}

std::vector<Point> awkward_points(Random& random, std::size_t count, int kind, double scale) {
  std::vector<Point> points(count);
  for (Point& point : points) {
    const double share = random.share();
    const std::array<Point, 7> kinds{anywhere(random),
                                     on_grid(random, 6),
                                     nudged({share, share * 3}, random),
                                     direction(random.below(200) * 1.8),
                                     {1, share},
                                     anywhere(random) * std::ldexp(1, -static_cast<int>(random.below(900))),
                                     {std::ldexp(1, -static_cast<int>(random.below(150)) * 6), share}};
    point = kinds[kind] * scale;
  }
  return points;
}

TEST(ConvexHull, AgreesWithGiftWrapping) {
  Random random(7);
  for (const double scale : scales) {
    for (int kind = 0; kind < 7; ++kind) {
      for (const std::size_t count : {1, 2, 3, 9, 30, 300, 5000}) {
        if (count == 5000 && scale != 1) continue;
        const std::vector<Point> points = awkward_points(random, count, kind, scale);
        const auto side = count <= 30 ? oracle::orientation : static_cast<int (*)(Point, Point, Point)>(orientation);
        ASSERT_EQ(convex_hull(points), wrapped(points, side)) << count << " of kind " << kind << " at " << scale;
      }
    }
  }
}

TEST(ConvexHull, OfAnOutlineDropsNoStretchThatHasACorner) {
  Random random(9);
  for (int round = 0; round < 20; ++round) {
    std::vector<Point> walk(1);
    while (walk.size() < 6000) walk.push_back(walk.back() + on_grid(random, 3) - Point{1, 1});
    for (Point& point : walk) point = point * scales[round % scales.size()];
    const std::vector<Point> hull = convex_hull(walk);
    // Short lists are sifted point by point.
    std::vector<Point> corners = convex_hull(std::span(walk).first(3000));
    std::ranges::copy(convex_hull(std::span(walk).last(3000)), std::back_inserter(corners));
    ASSERT_EQ(hull, convex_hull(corners)) << round;
    walk[random.below(6000)].y = std::nan("");
    EXPECT_THROW((void)convex_hull(walk), Error);
  }
}

TEST(ConvexHull, TakesManyPointsAndRefusesAnyThatIsNotFinite) {
  Random random(8);
  std::vector<Point> points = awkward_points(random, 200'000, 0, 1);
  EXPECT_EQ(convex_hull(points), wrapped(points, orientation));
  expect_same_everywhere([&] { return convex_hull(points); });
  for (const std::size_t index : {0, 37, 1000}) {
    for (const Point bad : {Point{0, infinity}, Point{-infinity, 0}, Point{std::nan(""), 0}, Point{0, std::nan("")}}) {
      const Point good = std::exchange(points[index], bad);
      EXPECT_THROW((void)convex_hull(points), Error);
      points[index] = good;
    }
  }
  const std::vector<Point> widest = awkward_points(random, 100, 0, 1.7e308);
  EXPECT_EQ(convex_hull(widest), wrapped(widest, oracle::orientation));
}

}  // namespace
}  // namespace elbowroom
