#include "overlay/plain_pair.hpp"

#include <array>

#include "core/turn.hpp"
#include "overlay/contact.hpp"
#include "overlay/plain_crossings.hpp"

namespace elbowroom::overlay {
namespace {

/// Beyond these, the graph is a small part of the work.
constexpr std::size_t most_points = 128;
constexpr std::size_t most_crossings = 32;

class PlainPair {
 public:
  std::optional<Region> combine(const Region& a, const Region& b, Operation operation) {
    paths_.clear();
    paths_.add(a.points());
    paths_.add(b.points());
    count_ = 0;
    plain_ = paths_[0].size() > 3 && paths_[1].size() > 3;
    const auto take = [this](std::span<const EdgePair> pairs) {
      sort_out_pairs(
          paths_, pairs,
          [this](EdgePair pair, const PlainCrossing& crossing) { plain_ = plain_ && add_crossing(pair, crossing); },
          [this](EdgePair pair) { plain_ = plain_ && closes_ring(pair); });
    };
    if (plain_) finder_.find(paths_, std::ref(take));
    if (!plain_ || count_ == 0 || !put_in_order(0) || !put_in_order(1)) return std::nullopt;

    const std::array anticlockwise{runs_anticlockwise(paths_[0]), runs_anticlockwise(paths_[1])};
    rings_.clear();
    const auto add = [&](bool a_inside_b, bool b_inside_a) {
      // A difference takes the second ring backwards. So does xor, for its second half, the first.
      add_rings({anticlockwise[0] == (!a_inside_b || b_inside_a), anticlockwise[1] == (!b_inside_a || a_inside_b)},
                (a_inside_b == anticlockwise[1]) == (anticlockwise[0] == (!a_inside_b || b_inside_a)),
                operation == Operation::unite);
    };
    add(operation == Operation::intersect, operation != Operation::unite);
    if (operation == Operation::exclude) add(true, false);
    return rings_.assemble();
  }

 private:
  struct Crossing {
    Point at;
    double doubt;
    std::array<std::uint32_t, 2> edges;
    std::array<std::uint32_t, 2> places;  // in `orders_`
    bool leftwards;                       // the first ring goes to the left of the second
  };

  [[nodiscard]] bool closes_ring(EdgePair pair) const {
    const std::uint32_t ring = pair.first < paths_.ends[0] ? 0 : 1;
    const Segment a = paths_.edge(pair.first);
    const Segment b = paths_.edge(pair.second);
    return pair.first == paths_.begin_of(ring) && pair.second + 2 == paths_.ends[ring] &&
           Contact(a, b).is_plain_corner(a.from, a.to, b.from);
  }

  bool add_crossing(EdgePair pair, const PlainCrossing& crossing) {
    if (count_ == most_crossings || (pair.first < paths_.ends[0]) == (pair.second < paths_.ends[0])) return false;
    crossings_[count_++] = {crossing.at, crossing.doubt, {pair.first, pair.second}, {}, crossing.leftwards};
    return true;
  }

  /// False if two crossings are too near for their rounding to be safe.
  bool put_in_order(std::size_t ring) {
    std::array<double, most_crossings> along;
    for (std::uint32_t i = 0; i < count_; ++i)
      along[i] = span_of(crossings_[i].at - paths_.points[crossings_[i].edges[ring]]);
    bool safe = true;
    for (std::uint32_t i = 0; i < count_; ++i) {
      Crossing& crossing = crossings_[i];
      for (std::uint32_t j = 0; j < count_; ++j) {
        const Crossing& other = crossings_[j];
        crossing.places[ring] += static_cast<std::uint32_t>(other.edges[ring] < crossing.edges[ring]);
        if (other.edges[ring] != crossing.edges[ring] || i == j) continue;
        crossing.places[ring] += static_cast<std::uint32_t>(along[j] < along[i]);
        safe = safe && std::abs(along[j] - along[i]) > 2 * (crossing.doubt + other.doubt);
      }
      orders_[ring][crossing.places[ring]] = i;
    }
    return safe;
  }

  /// Follows the first ring from each crossing that is `leftwards` or not, as given, then the second, and so on.
  void add_rings(std::array<bool, 2> forwards, bool leftwards, bool one_polygon) {
    std::uint64_t done = 0;
    for (std::uint32_t first = 0; first < count_; ++first) {
      if (crossings_[first].leftwards != leftwards || (done >> first & 1) != 0) continue;
      for (std::uint32_t at = first; (done >> at & 1) == 0; at = follow(1, follow(0, at, forwards[0]), forwards[1])) {
        done |= std::uint64_t{1} << at;
      }
      rings_.end_ring(one_polygon ? 0 : rings_.size());
    }
  }

  /// Adds a crossing and the points of one ring up to the next crossing, which it returns.
  std::uint32_t follow(std::uint32_t ring, std::uint32_t from, bool forwards) {
    const std::uint32_t place = crossings_[from].places[ring];
    const bool wraps = place == (forwards ? count_ - 1 : 0);
    const std::uint32_t to = orders_[ring][wraps ? count_ - 1 - place : forwards ? place + 1 : place - 1];
    const std::uint32_t first_edge = paths_.begin_of(ring);
    const std::uint32_t edge_count = paths_.ends[ring] - 1 - first_edge;
    std::uint32_t edge = crossings_[from].edges[ring] - first_edge;
    const std::uint32_t last_edge = crossings_[to].edges[ring] - first_edge;
    rings_.points.push_back(crossings_[from].at);
    const Point* points = paths_.points.data() + first_edge + (forwards ? 1 : 0);
    for (std::uint32_t left = (forwards ? last_edge - edge : edge - last_edge) + (wraps ? edge_count : 0); left > 0;
         --left) {
      rings_.points.push_back(points[edge]);
      edge += forwards ? 1 : edge_count - 1;
      edge -= edge >= edge_count ? edge_count : 0;
    }
    return to;
  }

  Paths paths_;
  PairFinder finder_;
  bool plain_ = true;
  std::uint32_t count_ = 0;
  std::array<Crossing, most_crossings> crossings_;
  std::array<std::array<std::uint32_t, most_crossings>, 2> orders_;  // of the crossings along each ring
  RingSet rings_;
};

}  // namespace

std::optional<Region> combine_plain_pair(const Region& a, const Region& b, Operation operation) {
  if (a.ring_count() != 1 || b.ring_count() != 1 || a.points().size() + b.points().size() > most_points)
    return std::nullopt;
  // Rings whose boxes are apart do not cross, and those whose boxes have a side in line seldom do so plainly.
  const Box& p = a.bounds();
  const Box& q = b.bounds();
  const auto cross_along = [&](double Point::*axis) {
    return p.min.*axis < q.max.*axis && q.min.*axis < p.max.*axis && p.min.*axis != q.min.*axis &&
           p.max.*axis != q.max.*axis;
  };
  if (!cross_along(&Point::x) || !cross_along(&Point::y)) return std::nullopt;
  thread_local PlainPair pair;
  return pair.combine(a, b, operation);
}

}  // namespace elbowroom::overlay
