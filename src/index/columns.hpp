// Eight numbers that vector kernels search, with the same outcome whatever the width of the CPU's vectors.
// It is compiled once for each target, so its guard flips.
#if defined(ELBOWROOM_INDEX_COLUMNS) == defined(HWY_TARGET_TOGGLE)
#ifdef ELBOWROOM_INDEX_COLUMNS
#undef ELBOWROOM_INDEX_COLUMNS
#else
#define ELBOWROOM_INDEX_COLUMNS
#endif

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/lanes.hpp"
#include "elbowroom/box_index.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {

using Lanes = hn::Vec<Doubles>;

struct alignas(64) Column {
  double values[8];
};

/// A vector as a member. Where the CPU decides a vector's size, as with Arm's SVE, a class cannot hold one itself.
class Kept {
 public:
  HWY_INLINE explicit Kept(double all) { set(hn::Set(Doubles(), all)); }
  HWY_INLINE Lanes operator*() const { return hn::Load(Doubles(), column_.values); }
  HWY_INLINE void set(Lanes lanes) { hn::Store(lanes, Doubles(), column_.values); }
  HWY_INLINE void raise_to(Lanes lanes) { set(hn::Max(**this, lanes)); }
  HWY_INLINE void lower_to(Lanes lanes) { set(hn::Min(**this, lanes)); }

 private:
  Column column_;
};

HWY_INLINE Lanes square_of(Lanes x, Lanes y) { return hn::Add(hn::Mul(x, x), hn::Mul(y, y)); }

/// 8 if none is.
HWY_INLINE std::size_t first_equal(const Column& column, Lanes wanted) {
  std::uint32_t bits = 1U << 8;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(Doubles()))
    bits |= bits_of(hn::Eq(hn::Load(Doubles(), column.values + lane), wanted)) << lane;
  return static_cast<std::size_t>(std::countr_zero(bits));
}

/// In every lane. None is NaN.
HWY_INLINE Lanes least_of(const Column& column) {
  const Doubles d;
  Lanes least = hn::Load(d, column.values);
  for (std::size_t lane = hn::Lanes(d); lane < 8; lane += hn::Lanes(d))
    least = hn::Min(least, hn::Load(d, column.values + lane));
  return hn::MinOfLanes(d, least);
}

/// The first, if several are least.
HWY_INLINE std::size_t place_of_least(const Column& column) { return first_equal(column, least_of(column)); }

/// The squares of the gaps from the box between `min` and `max` to those of a node. An unused slot is infinitely far.
HWY_INLINE void find_gaps(const BoxIndex::Node& node, const Point& min, const Point& max, Column& squares) {
  const Doubles d;
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    const auto gap = [&](const double* lows, const double* highs, double low, double high) HWY_ATTR {
      return hn::Max(hn::Zero(d), hn::Max(hn::Sub(hn::Load(d, lows + lane), hn::Set(d, high)),
                                          hn::Sub(hn::Set(d, low), hn::Load(d, highs + lane))));
    };
    const Lanes square =
        square_of(gap(node.min_x, node.max_x, min.x, max.x), gap(node.min_y, node.max_y, min.y, max.y));
    const auto used = hn::Le(hn::Load(d, node.min_x + lane), hn::Load(d, node.max_x + lane));
    hn::Store(hn::IfThenElse(used, square, hn::Set(d, infinity)), d, squares.values + lane);
  }
}

/// Calls `visit(slot)` from the least value up, while those are below `limit`, which `visit` may lower.
template <class Visit>
HWY_INLINE void visit_below(const Column& column, const double& limit, const Visit& visit) {
  const Doubles d;
  for (std::uint32_t open = 255;;) {
    std::uint32_t below = 0;
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d))
      below |= bits_of(hn::Lt(hn::Load(d, column.values + lane), hn::Set(d, limit))) << lane;
    const bool is_first = open == 255;
    open &= below;
    if (open == 0) return;
    std::size_t least = is_first ? place_of_least(column) : std::countr_zero(open);
    for (std::uint32_t rest = is_first ? 0 : open & (open - 1); rest != 0; rest &= rest - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(rest));
      least = column.values[slot] < column.values[least] ? slot : least;
    }
    open ^= 1U << least;
    visit(least);
  }
}

/// Calls `visit(position)` for the boxes whose gaps from such a box have squares below `limit`, roughly from the
/// nearest on. `visit` may lower `limit`.
template <class Visit>
HWY_INLINE void visit_near(const BoxIndex& index, const Point& min, const Point& max, const double& limit,
                           const Visit& visit) {
  // For the node that the search is in at each level: the gaps to the children yet to be visited, and their least.
  constexpr std::size_t most_levels = 11;
  Column squares[most_levels];
  double leasts[most_levels];
  std::size_t nodes[most_levels];
  const Doubles d;
  const auto enter = [&](std::size_t level, std::size_t node) HWY_ATTR {
    nodes[level] = node;
    if (level == 0) __builtin_prefetch(&index.spatial_order()[node * BoxIndex::Node::fanout]);
    find_gaps(index.node(level, node), min, max, squares[level]);
    leasts[level] = hn::GetLane(least_of(squares[level]));
  };
  const std::size_t levels = index.level_count();
  std::size_t level = levels - 1;
  std::fill_n(leasts, most_levels, infinity);  // a level that has not been entered has no work
  enter(level, 0);
  while (true) {
    if (!(leasts[level] < limit)) {
      // Straight to the lowest level that has work left, since a branch for each could not be guessed.
      std::uint32_t open = 0;
      for (std::size_t above = 1; above < levels; ++above) open |= std::uint32_t{leasts[above] < limit} << above;
      if (open == 0) return;
      level = static_cast<std::size_t>(std::countr_zero(open));
    }
    const std::size_t slot = first_equal(squares[level], hn::Set(d, leasts[level]));
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
      double* const values = squares[level].values + lane;
      const hn::RebindToSigned<Doubles> whole;
      const auto taken = hn::RebindMask(d, hn::Eq(hn::Iota(whole, lane), hn::Set(whole, slot)));
      hn::Store(hn::IfThenElse(taken, hn::Set(d, infinity), hn::Load(d, values)), d, values);
    }
    leasts[level] = hn::GetLane(least_of(squares[level]));
    const std::size_t child = nodes[level] * BoxIndex::Node::fanout + slot;
    level == 0 ? visit(index.spatial_order()[child]) : enter(--level, child);
  }
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
