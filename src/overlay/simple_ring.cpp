#include "overlay/simple_ring.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/turn.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "overlay/simple_ring.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The boxes of a ring's edges, in small whole numbers. Rounding keeps their order, so boxes that meet still do.
class EdgeBoxes {
 public:
  using Tag = hn::CappedTag<std::int16_t, 32>;
  static constexpr std::size_t most_edges = 256;

  HWY_INLINE EdgeBoxes(std::span<const Point> ring, const Box& box) {
    const Point scale{32000 / box.width(), 32000 / box.height()};
    const std::size_t edges = ring.size() - 1;
    for (std::size_t at = 0; at <= edges; ++at) {
      x_[at] = static_cast<std::int16_t>((ring[at].x - box.min.x) * scale.x);
      y_[at] = static_cast<std::int16_t>((ring[at].y - box.min.y) * scale.y);
    }
    const Tag d;
    hn::StoreU(hn::Zero(d), d, x_ + edges + 1);
    hn::StoreU(hn::Zero(d), d, y_ + edges + 1);
    for (std::size_t at = 0; at < edges; at += hn::Lanes(d)) {
      hn::Store(hn::Min(hn::Load(d, x_ + at), hn::LoadU(d, x_ + at + 1)), d, left_ + at);
      hn::Store(hn::Max(hn::Load(d, x_ + at), hn::LoadU(d, x_ + at + 1)), d, right_ + at);
      hn::Store(hn::Min(hn::Load(d, y_ + at), hn::LoadU(d, y_ + at + 1)), d, bottom_ + at);
      hn::Store(hn::Max(hn::Load(d, y_ + at), hn::LoadU(d, y_ + at + 1)), d, top_ + at);
    }
  }

  /// A bit for each of a vector's worth of edges from `first` on, set if its box meets that of `edge`.
  [[nodiscard]] HWY_INLINE std::uint64_t meeting(std::size_t edge, std::size_t first) const {
    const Tag d;
    const auto gap = [&](const std::int16_t* lows, const std::int16_t* highs) HWY_ATTR {
      return hn::Max(hn::Sub(hn::Load(d, lows + first), hn::Set(d, highs[edge])),
                     hn::Sub(hn::Set(d, lows[edge]), hn::Load(d, highs + first)));
    };
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(d, hn::Lt(hn::Max(gap(left_, right_), gap(bottom_, top_)), hn::Set(d, 1)), bytes);
    std::uint32_t bits;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
  }

 private:
  alignas(64) std::int16_t x_[most_edges + 64], y_[most_edges + 64];
  alignas(64) std::int16_t left_[most_edges], right_[most_edges], bottom_[most_edges], top_[most_edges];
};

HWY_INLINE bool is_to_one_side(const Point* edge, const Point* line) {
  return turn(line[0], line[1], edge[0]) * turn(line[0], line[1], edge[1]) > 0;
}

}  // namespace

/// Whether each edge keeps clear of all but its two neighbours. With four edges or more, that rules out a spike too:
/// its shorter edge ends on the longer one, and there a third starts.
bool edges_keep_apart(std::span<const Point> ring, const Box& box) {
  const std::size_t edges = ring.size() - 1;
  if (edges < 4 || edges > EdgeBoxes::most_edges) return false;
  const EdgeBoxes boxes(ring, box);
  const std::size_t lanes = hn::Lanes(EdgeBoxes::Tag());
  std::size_t tries_left = 16 * edges;  // after which the engine is quicker
  for (std::size_t first = 0; first + 2 < edges; first += lanes) {
    for (std::size_t edge = first + 2; edge < edges; ++edge) {
      std::uint64_t near = boxes.meeting(edge, first) & ((std::uint64_t{1} << std::min(edge - 1 - first, lanes)) - 1);
      if (first == 0 && edge + 1 == edges) near &= ~std::uint64_t{1};
      for (; near != 0; near &= near - 1) {
        const Point* other = &ring[first + static_cast<std::size_t>(std::countr_zero(near))];
        if (--tries_left == 0 || !(is_to_one_side(other, &ring[edge]) || is_to_one_side(&ring[edge], other)))
          return false;
      }
    }
  }
  return true;
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(edges_keep_apart);

namespace {

/// Whether each edge goes the same way round the middle of `box`, and all together go round it once.
bool is_star_shaped(std::span<const Point> ring, const Box& box) {
  const Point middle = box.centre();
  const double sure = sure_above(box.max - box.min, box.max - box.min);
  Point from = ring[0] - middle;
  const double way = std::copysign(1.0, cross(from, ring[1] - middle));
  std::size_t half_turns = 0;
  for (const Point vertex : ring.subspan(1)) {
    const Point to = vertex - middle;
    if (!(cross(from, to) * way > sure)) return false;
    half_turns += static_cast<std::size_t>((from.y > 0) != (to.y > 0));
    from = to;
  }
  return half_turns == 2;
}

}  // namespace

bool overlay::is_plainly_simple(std::span<const Point> ring, const Box& box) {
  // Within this range, neither the box's area nor its scale overflows.
  if (!(std::min(box.width(), box.height()) > 0x1p-400 && std::max(box.width(), box.height()) < 0x1p400)) return false;
  return is_star_shaped(ring, box) || HWY_DYNAMIC_DISPATCH(edges_keep_apart)(ring, box);
}

}  // namespace elbowroom
#endif
