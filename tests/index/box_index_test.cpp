#include "elbowroom/box_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "index/hilbert.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

Box random_box(Random& random) {
  const Point corner{std::floor(random.between(0, 100)), std::floor(random.between(0, 100))};
  return random.below(50) == 0 ? Box{} : Box{corner, corner + Point{1.0 * random.below(9), 1.0 * random.below(9)}};
}

TEST(BoxIndex, FindsWhatAScanFinds) {
  Random random(1);
  for (const std::size_t count : {0, 1, 8, 9, 64, 65, 3000}) {
    std::vector<Box> boxes(count);
    std::generate(boxes.begin(), boxes.end(), [&] { return random_box(random); });
    const BoxIndex index(boxes);
    std::vector<std::uint32_t> found;
    for (int query = 0; query < 200; ++query) {
      const Box window = query == 0 ? Box{{}, {}}.grown(infinity) : random_box(random);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < count; ++i) {
        if (!boxes[i].empty() && !window.empty() && boxes[i].intersects(window)) expected.push_back(i);
      }
      index.query(window, found);
      std::sort(found.begin(), found.end());
      ASSERT_EQ(found, expected);
      index.query(window, found, 5);
      ASSERT_EQ(found.size(), std::min<std::size_t>(expected.size(), 5));
    }
    expect_same_everywhere([&] {
      index.query({{20, 20}, {60, 50}}, found);
      return found;
    });
  }
}

TEST(HilbertOrder, StepsFromEachCellToANeighbourEvenBesideAStrayPoint) {
  std::vector<Point> points;
  for (int x = 0; x < 64; ++x) {
    for (int y = 0; y < 64; ++y) points.push_back({1.0 * x, 1.0 * y});
  }
  points.push_back({1e15, 1e15});
  const std::vector<std::uint32_t> order = hilbert_order(points);
  ASSERT_EQ(order.back(), 64U * 64);
  for (std::size_t i = 0; i + 2 < order.size(); ++i) ASSERT_EQ(distance(points[order[i]], points[order[i + 1]]), 1);
}

}  // namespace
}  // namespace elbowroom
