// All pairs of boxes that meet, with the build of the index, and searches, beside Boost's packed R-tree.
#include "pairs.hpp"

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/world.hpp"
#include "generated.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

namespace geometry = boost::geometry;
using TheirBox = geometry::model::box<geometry::model::point<double, 2, geometry::cs::cartesian>>;
using Entry = std::pair<TheirBox, std::uint32_t>;
using Pairs = std::vector<BoxIndex::Pair>;

std::vector<std::pair<std::uint32_t, std::uint32_t>> sorted(const Pairs& pairs) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> result;
  for (const BoxIndex::Pair& pair : pairs) result.emplace_back(std::minmax(pair.first, pair.second));
  std::sort(result.begin(), result.end());
  return result;
}

/// One box in a hundred has sides of up to `largest`.
void all_pairs(std::string_view work, std::uint32_t count, double largest, double goal) {
  if (!wanted(work)) return;
  Random random(1);
  const double side = 2 * std::sqrt(count);
  std::vector<Box> boxes;
  std::vector<Entry> entries;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Point low{random.between(0, side), random.between(0, side)};
    const double most = i % 100 == 0 ? largest : 1.5;
    const Point high = low + Point{random.between(0.5, most), random.between(0.5, most)};
    boxes.push_back({low, high});
    entries.emplace_back(TheirBox({low.x, low.y}, {high.x, high.y}), i);
  }
  const auto ours = [&] {
    const BoxIndex index(boxes);
    Pairs pairs;
    for (std::size_t batch = 0; batch < index.batch_count(); ++batch) index.add_pairs(batch, pairs);
    return pairs;
  };
  const auto peer = [&] {
    const geometry::index::rtree<Entry, geometry::index::linear<16>> tree(entries);
    Pairs pairs;
    for (const Entry& entry : entries) {
      const auto add = [&](const Entry& other) {
        if (entry.second < other.second) pairs.push_back({entry.second, other.second});
      };
      tree.query(geometry::index::intersects(entry.first), boost::make_function_output_iterator(add));
    }
    return pairs;
  };
  require(sorted(ours()) == sorted(peer()), work);
  race(work, ours, "Boost rtree", peer, goal);
}

/// Windows that meet a few boxes each, and the box that is nearest to a point, with the indexes built beforehand.
void searches(std::string_view name, const generated::Points& places) {
  const std::string window_work = fmt::format("Boxes in a window, {}", name);
  const std::string nearest_work = fmt::format("Nearest body, {}", name);
  if (!wanted(window_work) && !wanted(nearest_work)) return;
  const double half = 0.25 / std::sqrt(places.size());
  const auto their_box = [](const Box& box) { return TheirBox({box.min.x, box.min.y}, {box.max.x, box.max.y}); };
  const Collider square(Box{{}, {}}.grown(half));
  std::vector<Box> boxes;
  std::vector<Entry> entries;
  World world;
  for (const Point place : places) {
    entries.emplace_back(their_box(boxes.emplace_back(Box{place, place}.grown(half))), entries.size());
    world.insert(square, place);
  }
  const BoxIndex index(boxes);
  const geometry::index::rtree<Entry, geometry::index::linear<16>> tree(entries);
  std::vector<std::uint32_t> found;
  const auto query = [&](const auto& condition) {
    found.clear();
    tree.query(condition,
               boost::make_function_output_iterator([&](const Entry& entry) { found.push_back(entry.second); }));
    return found.size();
  };
  const auto our_count = [&](Point point) {
    index.query(Box{point, point}.grown(3 * half), found);
    return found.size();
  };
  const auto their_count = [&](Point point) {
    return query(geometry::index::intersects(their_box(Box{point, point}.grown(3 * half))));
  };
  const auto our_gap = [&](Point point) { return world.nearest(point).value_or(Found<Closest>{}).distance; };
  const auto their_gap = [&](Point point) {
    query(geometry::index::nearest(their_box({point, point}).min_corner(), 1));
    const Box& box = boxes[found[0]];
    return distance(point, {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)});
  };
  const generated::Points points = generated::uniform(20'000, 9);
  for (const Point point : points)
    require(our_count(point) == their_count(point) && std::abs(our_gap(point) - their_gap(point)) < 1e-12, name);
  race(window_work, on_each(points, our_count), "Boost rtree", on_each(points, their_count), 1);
  race(nearest_work, on_each(points, our_gap), "Boost rtree", on_each(points, their_gap), 1);
}

}  // namespace

void race_pairs() {
  all_pairs("All pairs, 1,000 boxes", 1000, 1.5, 2);
  all_pairs("All pairs, 100,000 boxes", 100'000, 1.5, 5);
  all_pairs("All pairs, 100,000 boxes of mixed sizes", 100'000, 60, 2);
  searches("30 boxes", generated::uniform(30));
  searches("100,000 boxes", generated::uniform(100'000));
  searches("100,000 clustered boxes", generated::clustered(100'000));
}

}  // namespace elbowroom::bench
