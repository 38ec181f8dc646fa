#include "elbowroom/delaunay.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/threads.hpp"
#include "mesh/validate.hpp"

namespace elbowroom {
namespace {

using testing::delaunay_fault;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using Points = std::vector<Point>;

constexpr int kinds = 11;

Point point_of_kind(int kind, int i, int count, Random& random) {
  const int side = static_cast<int>(std::sqrt(count)) + 1;
  const int row = i / side;
  const Point cell{1.0 * (i % side), 1.0 * row};
  const double t = i;
  switch (kind) {
    case 0:
      return {random.share(), random.share()};
    case 1:
      return cell;
    case 2:
      return Transform::rotate(30)(cell);
    case 3:
      return direction(360 * t / count);
    case 4:
      return i == count / 2 ? Point{} : direction(360 * t / count);
    case 5:
      return {t, 3 * t};
    case 6:
      return i == count - 2 ? Point{0, 1} : Point{t, 0};
    case 7:
      return {t, t * t};
    case 8:
      return {1.0 * random.below(side), 1.0 * random.below(side)};
    case 9:
      return {t, 1.0 * (i % 2)};
    default:
      return direction(100.0 * (i % 5)) + Point{random.share(), random.share()} * std::ldexp(1, -13 * (i % 5));
  }
}

/// Uniform, grids, circles, lines, a parabola, repeats and clusters.
Points generated(int kind, int count, double scale = 1) {
  Random random(kind + count);
  Points points(count);
  for (int i = 0; i < count; ++i) points[i] = point_of_kind(kind, i, count, random) * scale;
  return points;
}

std::set<std::array<Point, 3>> shapes_of(const Delaunay& delaunay) {
  std::set<std::array<Point, 3>> shapes;
  for (std::uint32_t index = 0; index < delaunay.triangle_count(); ++index) {
    const auto [a, b, c] = delaunay.triangle(index);
    std::array shape{delaunay.points()[a], delaunay.points()[b], delaunay.points()[c]};
    std::sort(shape.begin(), shape.end());
    shapes.insert(shape);
  }
  return shapes;
}

TEST(Delaunay, ASquareWithItsCentre) {
  const Delaunay delaunay(Points{{2, 2}, {0, 0}, {1, 1}, {2, 0}, {0, 2}, {1, 1}});
  EXPECT_EQ(delaunay.triangle_count(), 4);
  EXPECT_THAT(delaunay.hull(), ElementsAre(1, 3, 0, 4));
  EXPECT_EQ(delaunay.original(5), 2);
  EXPECT_THAT(delaunay.neighbours(5), ElementsAre(0, 4, 1, 3));
  EXPECT_THAT(delaunay.neighbours(1), ElementsAre(2, 4, 3));
  EXPECT_EQ(delaunay.circumcircle(delaunay.locate({1, 0.5}).value_or(9)), (Circle{{1, 0}, 1}));
  EXPECT_EQ(delaunay.locate({1, -1e-300}), std::nullopt);
  EXPECT_EQ(delaunay.nearest({1, 0}), 1);
}

TEST(Delaunay, NoPointsOrALine) {
  Delaunay delaunay;
  EXPECT_EQ(delaunay.nearest({}), std::nullopt);
  EXPECT_THAT(delaunay.hull(), IsEmpty());
  EXPECT_EQ(delaunay.insert(Point{0, 4}), 0);
  EXPECT_THAT(delaunay.neighbours(0), IsEmpty());
  delaunay.insert(Points{{0, 0}, {-0.0, 4}, {0, 2}});
  EXPECT_THAT(delaunay.triangles(), IsEmpty());
  EXPECT_THAT(delaunay.hull(), ElementsAre(1, 3, 0));
  EXPECT_THAT(delaunay.neighbours(3), ElementsAre(0, 1));
  EXPECT_EQ(delaunay.locate({0, 2}), std::nullopt);
  EXPECT_EQ(delaunay.nearest({7, 3}), 0);
}

TEST(Delaunay, BadInputIsRefusedAndChangesNothing) {
  Delaunay delaunay(generated(0, 10));
  const Delaunay before = delaunay;
  const auto insert = [&] { delaunay.insert(Points{{5, 5}, {0, std::nan("")}}); };
  EXPECT_THAT(insert, ThrowsMessage<Error>(HasSubstr("index 11")));
  EXPECT_THROW(delaunay.insert(Point{infinity, 0}), Error);
  EXPECT_THROW(Delaunay(Points{{infinity, 0}}), Error);
  EXPECT_THROW((void)delaunay.locate({infinity, 0}), Error);
  EXPECT_THROW((void)delaunay.nearest({infinity, 0}), Error);
  EXPECT_THROW((void)delaunay.neighbours(10), Error);
  EXPECT_THROW((void)delaunay.circumcircle(99), Error);
  EXPECT_EQ(delaunay.points().size(), 10);
  EXPECT_EQ(shapes_of(delaunay), shapes_of(before));
}

TEST(Delaunay, TheValidatorFindsFaults) {
  const Points kite{{0, 0}, {4, -1}, {8, 0}, {4, 1}};
  using Corners = std::vector<std::uint32_t>;
  EXPECT_THAT(testing::local_fault(kite, Corners{0, 1, 2, 0, 2, 3}), HasSubstr("circle"));
  EXPECT_EQ(testing::local_fault(kite, Corners{0, 1, 2, 0, 2, 3}, {{0, 2}}), "");
  EXPECT_THAT(testing::local_fault(kite, Corners{0, 2, 1}), HasSubstr("anticlockwise"));
  EXPECT_THAT(testing::tiling_fault(kite, Corners{0, 1, 2}), HasSubstr("instead of 2"));
  EXPECT_THAT(testing::tiling_fault(kite, Corners{0, 1, 2, 0, 1, 3}), HasSubstr("missing"));
}

TEST(Delaunay, IsValidAtEveryScale) {
  for (int kind = 0; kind < kinds; ++kind) {
    for (const double scale : {1e-320, 1e-160, 1e-80, 1e-9, 1e-3, 0.1, 1.0, 1e9, 1e77, 1e300}) {
      for (const int count : {1, 2, 3, 4, 5, 9, 30, 300}) {
        ASSERT_EQ(delaunay_fault(Delaunay(generated(kind, count, scale))), "") << kind << ' ' << scale << ' ' << count;
      }
    }
  }
}

TEST(Delaunay, IsValidOnWholeNumbersNearlyOnACircle) {
  for (const double radius : {25.0, 1105.0, 5525.0, 1e5, 1e8}) {
    Points points = generated(3, 2000, radius);
    for (Point& point : points) point = {std::round(point.x), std::round(point.y)};
    EXPECT_EQ(delaunay_fault(Delaunay(points)), "") << radius;
  }
}

TEST(Delaunay, IsValidWithExtremesMixed) {
  constexpr double largest = std::numeric_limits<double>::max();
  const std::array values{0.0, -0.0, 5e-324, -5e-324, 1e-200, 1.0, 1 + 0x1p-52, -1e200, largest, -largest};
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Points points(3 + random.below(25));
    for (Point& point : points) point = {values[random.below(values.size())], values[random.below(values.size())]};
    ASSERT_EQ(delaunay_fault(Delaunay(points)), "") << trial;
  }
}

TEST(Delaunay, ShapesDependNeitherOnOrderNorOnInsertion) {
  for (int kind = 0; kind < kinds; ++kind) {
    SCOPED_TRACE(kind);
    Points points = generated(kind, 1000);
    const auto shapes = shapes_of(Delaunay(points));
    Delaunay singly;
    for (const Point point : points) singly.insert(point);
    EXPECT_EQ(delaunay_fault(singly), "");
    EXPECT_EQ(shapes_of(singly), shapes);

    std::reverse(points.begin(), points.end());
    Delaunay in_batches;
    for (std::size_t i = 0; i < points.size(); i += 50) in_batches.insert(std::span(points).subspan(i, 50));
    in_batches.insert(in_batches.points().first(100));
    EXPECT_EQ(delaunay_fault(in_batches), "");
    EXPECT_EQ(shapes_of(in_batches), shapes);
  }
}

std::uint32_t nearest_by_trying_all(const Points& points, Point query) {
  const auto square = [&](Point point) {
    const ExactPoint step = ExactPoint(point) - ExactPoint(query);
    return dot(step, step);
  };
  const auto is_nearer = [&](Point a, Point b) { return (square(a) - square(b)).sign() < 0; };
  return static_cast<std::uint32_t>(std::min_element(points.begin(), points.end(), is_nearer) - points.begin());
}

TEST(Delaunay, SearchesAgreeWithTryingAll) {
  Random random(2);
  for (int kind = 0; kind < kinds; ++kind) {
    const Points points = generated(kind, 400);
    Delaunay delaunay({points.data(), 200});
    for (const Point point : std::span(points).subspan(200)) delaunay.insert(point);
    const auto holds = [&](std::uint32_t index, Point query) {
      const auto [a, b, c] = delaunay.triangle(index);
      return orientation(points[a], points[b], query) >= 0 && orientation(points[b], points[c], query) >= 0 &&
             orientation(points[c], points[a], query) >= 0;
    };
    for (int trial = 0; trial < 100; ++trial) {
      const Point a = points[random.below(400)];
      const Point b = points[random.below(400)];
      const Point query = std::array{a, (a + b) / 2, a * 2 - b, Point{a.x, b.y}}[trial % 4];
      ASSERT_EQ(delaunay.nearest(query), nearest_by_trying_all(points, query)) << kind << ' ' << trial;
      const auto found = delaunay.locate(query);
      if (found) {
        ASSERT_TRUE(holds(*found, query));
      }
      for (std::uint32_t index = 0; !found && index < delaunay.triangle_count(); ++index)
        ASSERT_FALSE(holds(index, query));
    }
  }
}

TEST(Delaunay, FindsTheNearestSiteBetweenInsertionsAndInCopies) {
  for (int kind = 0; kind < kinds; ++kind) {
    const Points points = generated(kind, 120);
    Delaunay delaunay({points.data(), 40});
    for (std::size_t count = 40; count < points.size(); ++count) {
      const Point query = points[count] * 0.75 + points[count / 2] * 0.25;
      const std::uint32_t expected = nearest_by_trying_all({points.data(), points.data() + count}, query);
      ASSERT_EQ(delaunay.nearest(query), expected) << kind << ' ' << count;
      ASSERT_EQ(Delaunay(delaunay).nearest(query), expected) << kind << ' ' << count;
      delaunay.insert(points[count]);
    }
  }
}

TEST(Delaunay, FindsTheNearestSiteAtEveryScale) {
  Random random(5);
  for (int kind = 0; kind < kinds; ++kind) {
    for (const double scale : {1e-320, 1e-160, 1e-9, 1.0, 1e154, 1e300}) {
      for (const int count : {1, 2, 7, 150}) {
        const Points points = generated(kind, count, scale);
        const Delaunay delaunay(points);
        const Box box = bounds(points);
        for (int trial = 0; trial < 12; ++trial) {
          const Point query =
              box.min + Point{box.width() * random.between(-0.2, 1.2), box.height() * random.between(-0.2, 1.2)};
          ASSERT_EQ(delaunay.nearest(query), nearest_by_trying_all(points, query))
              << kind << ' ' << scale << ' ' << count;
        }
      }
    }
  }
}

TEST(Delaunay, FindsTheNearestSiteAcrossGapsAndCrowdsAmongEvenSites) {
  Random random(6);
  const auto draw = [&](std::uint32_t size) { return Point{1.0 * random.below(size), 1.0 * random.below(size)}; };
  Points sites;
  for (int i = 0; i < 3000; ++i) {
    const Point site = i % 5 != 0 ? draw(1000) : draw(i % 2 == 0 ? 30 : 150);
    if (distance(site, {600, 600}) > 150) sites.push_back(site);
  }
  const Delaunay mesh(sites);
  for (int round = 0; round < 5000; ++round) {
    const Point point = draw(1100) - Point{50, 50};
    const auto nearest =
        std::ranges::min_element(sites, {}, [&](Point site) { return dot(site - point, site - point); });
    ASSERT_EQ(mesh.nearest(point), static_cast<std::uint32_t>(nearest - sites.begin())) << "round " << round;
  }
}

TEST(Delaunay, FindsTheNearestSiteWhereThousandsAreAboutAsNear) {
  Points ring(5000);
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = direction(0.072 * static_cast<double>(i));
  const Delaunay delaunay(ring);
  for (const Point query : {Point{0, 0}, Point{1e-9, 2e-9}, Point{1e-3, 0.01}, Point{1e200, 1e199}})
    EXPECT_EQ(delaunay.nearest(query), nearest_by_trying_all(ring, query));
}

TEST(Delaunay, FindsTheLowestNearestSiteInCrowdsWithinCrowds) {
  Random random(8);
  // Whole numbers, so the squares are exact and ties are many.
  const auto draw = [&] {
    const std::uint32_t size = 1U << (3 + 4 * random.below(5));
    return Point{static_cast<double>(random.below(size)), static_cast<double>(random.below(size))};
  };
  std::vector<Point> sites(3000);
  std::ranges::generate(sites, draw);
  const Delaunay mesh(sites);
  for (int round = 0; round < 3000; ++round) {
    const Point point = draw() / 2;
    const auto nearest =
        std::ranges::min_element(sites, {}, [&](Point site) { return dot(site - point, site - point); });
    ASSERT_EQ(mesh.nearest(point), static_cast<std::uint32_t>(nearest - sites.begin())) << "round " << round;
  }
}

TEST(Delaunay, LargeInputsGiveTheSameArraysOnAnyThreads) {
  for (const int kind : {0, 1, 7, 8, 10}) {
    const Points points = generated(kind, 70'000);
    set_threads(1);
    const Delaunay alone(points);
    set_threads(0);
    const Delaunay together(points);
    EXPECT_TRUE(std::ranges::equal(alone.triangles(), together.triangles())) << kind;
    EXPECT_TRUE(std::ranges::equal(alone.half_edges(), together.half_edges())) << kind;
    EXPECT_EQ(delaunay_fault(together), "") << kind;
  }
}

}  // namespace
}  // namespace elbowroom
