#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

// Whole numbers, so that the oracle is exact, and grazes and starts on the rim are common.
TEST(RaycastAtCircles, AgreesWithWholeNumbersAtEveryScale) {
  Random random(1);
  const auto draw = [&](std::uint32_t most) {
    return Point{random.below(2 * most + 1) - 1.0 * most, random.below(2 * most + 1) - 1.0 * most};
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    const double scale = std::ldexp(1.0, std::array{0, -330, -60, 150, 300}[trial % 5]);
    const double pace = std::ldexp(1.0, std::array{0, -600, -99, 190, 600, 3, -3}[trial % 7]);
    const Point centre = draw(7);
    const Point heading = draw(3);
    const Point own = trial % 3 == 0 ? draw(4) : Point{};
    const double radius = 1.0 + random.below(5);
    if (heading == Point{}) continue;
    const Collider ball(Circle{own * scale, radius * scale});
    const Pose pose((centre - perpendicular(own) + Point{2, 1}) * scale, 90);
    const auto hit = raycast({Point{2, 1} * scale, heading * pace}, ball.at(pose));

    const double spare = radius * radius * dot(heading, heading) - cross(heading, centre) * cross(heading, centre);
    const bool starts_within = dot(centre, centre) <= radius * radius;
    ASSERT_EQ(hit.has_value(), starts_within || (spare >= 0 && dot(heading, centre) > 0)) << trial;
    if (!hit) continue;
    const double expected = starts_within ? 0 : (dot(heading, centre) - std::sqrt(spare)) / length(heading);
    const double allowed = spare == 0 ? 1e-5 : 1e-12;
    ASSERT_NEAR(hit->distance / scale, expected, allowed) << trial;
    if (starts_within) continue;
    ASSERT_LT(distance(hit->normal, (unit(heading) * expected - centre) / radius), allowed) << trial;
  }
}

TEST(RaycastAtCircles, RefusesWhatIsNotFinite) {
  const Collider ball(Circle{{}, 1});
  for (const double aside : {0.0, 5.0}) {
    for (const double bad : {infinity, std::nan("")}) {
      EXPECT_THROW((void)raycast({{bad, aside}, {1, 0}}, ball), Error);
      EXPECT_THROW((void)raycast({{-3, aside}, {bad, 0}}, ball), Error);
      EXPECT_THROW((void)raycast({{-3, aside}, {1, 0}}, ball.at(Point{bad, 0})), Error);
      EXPECT_THROW((void)raycast({{-3, aside}, {1, 0}}, ball.at({{}, bad})), Error);
    }
    EXPECT_THROW((void)raycast({{-3, aside}, {}}, ball), Error);
    EXPECT_THROW((void)raycast({{-3, aside}, {1, 0}}, ball, -1), Error);
  }
}

}  // namespace
}  // namespace elbowroom
