// All pairs of boxes that meet, with the build of the index, beside Boost's packed R-tree.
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
#include "harness.hpp"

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

}  // namespace

void race_pairs() {
  all_pairs("All pairs, 1,000 boxes", 1000, 1.5, 2);
  all_pairs("All pairs, 100,000 boxes", 100'000, 1.5, 5);
  all_pairs("All pairs, 100,000 boxes of mixed sizes", 100'000, 60, 2);
}

}  // namespace elbowroom::bench
