#include "elbowroom/box_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/random.hpp"
#include "elbowroom/predicates.hpp"
#include "index/band_index.hpp"
#include "index/hilbert.hpp"
#include "index/moving_index.hpp"
#include "support/targets.hpp"

namespace elbowroom {
namespace {

Box random_box(Random& random) {
  const Point corner{std::floor(random.between(0, 100)), std::floor(random.between(0, 100))};
  return random.below(50) == 0 ? Box{} : Box{corner, corner + Point{1.0 * random.below(9), 1.0 * random.below(9)}};
}

TEST(BandIndex, FindsEverySegmentThatTouches) {
  Random random(4);
  std::vector<Segment> segments;
  BandIndex index;
  std::vector<std::uint32_t> found;
  for (const int batch : {1, 7, 600, 1, 9, 70, 300}) {
    for (int added = 0; added < batch; ++added) {
      const auto anywhere = [&] { return Point{1e6 + 0.1 * random.below(30), 0.1 * random.below(30)}; };
      const Point ends[] = {anywhere(), anywhere()};
      segments.push_back({ends[0], ends[1]});
      index.add({ends, ends[1] - ends[0]});
    }
    index.pack();
    for (std::uint32_t one = 0; one < segments.size(); one += 3) {
      index.query(index[one], found);
      std::ranges::sort(found);
      for (std::uint32_t other = 0; other < segments.size(); ++other)
        ASSERT_TRUE(!intersects(segments[one], segments[other]) || std::ranges::binary_search(found, other));
    }
  }
}

TEST(BandIndex, TellsSlantedNeighboursApart) {
  BandIndex index;
  for (int i = 0; i < 1000; ++i) index.add({std::array{Point{1.0 * i, 0}, Point{i + 5000.0, 5000}}, {1, 1}});
  index.pack();
  std::vector<std::uint32_t> found;
  index.query(index[500], found);
  EXPECT_EQ(found, std::vector<std::uint32_t>{500});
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

TEST(MovingIndex, FindsWhatAScanFindsAfterBurstsOfEditsOfAnyLength) {
  Random random(2);
  MovingIndex index;
  std::vector<Box> boxes(3000);
  std::vector<std::uint8_t> groups(boxes.size());
  for (int round = 0; round < 2000; ++round) {
    const std::uint32_t edits = round % 50 == 0 ? 1U << random.below(14) : 1 + random.below(20);
    for (std::uint32_t edit = 0; edit < edits; ++edit) {
      const std::uint32_t item = random.below(boxes.size());
      boxes[item] = random.below(2) == 0 ? random_box(random) : boxes[item].shifted({0.25, -0.25});
      if (round / 300 == 3) boxes[item] = {};
      if (random.below(10) == 0) groups[item] = random.below(4) == 0 ? 63 : 0;
      index.set(item, boxes[item], groups[item]);
    }
    index.settle();
    const Box window = round % 20 == 0 ? Box{{}, {}}.grown(1000) : random_box(random);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      if (groups[i] == 0 && boxes[i].intersects(window)) expected.push_back(i);
    }
    std::vector<std::uint32_t> found;
    index.query(window, 1, found);
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, expected) << "in round " << round;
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
