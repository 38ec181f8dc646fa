#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "collide/difference.hpp"

namespace elbowroom::collision {

struct PiecePair {
  std::uint32_t a;
  std::uint32_t b;

  friend constexpr auto operator<=>(PiecePair, PiecePair) = default;
};

/// Finds the pairs of pieces, one of each shape, that matter to a query. Neither shape is empty.
class PiecePairs {
 public:
  explicit PiecePairs(const Frame& shapes) : frame(shapes) {}

  [[nodiscard]] Difference difference(PiecePair pair) const {
    if (!turn_)
      turn_ = frame.a.vertices.size() == 1 || frame.b.vertices.size() == 1 ? 0 : angle_of(frame.a_to_b.heading);
    return {frame, *turn_, frame.a.corners(pair.a), frame.b.corners(pair.b)};
  }
  [[nodiscard]] bool is_inner(PiecePair pair) const {
    return frame.a.pieces[pair.a].inner || frame.b.pieces[pair.b].inner;
  }
  /// A box round all the moves at which the shapes meet, without their radii.
  [[nodiscard]] Box moves() const { return moves(root(frame.a), root(frame.b)); }

  /// Branch and bound. `rank` takes a box round the differences of some pairs, and gives the least that any of those
  /// can score. `visit` takes each pair that may score `limit` or less, likely ones first, and returns the new limit.
  template <class Rank, class Visit>
  void search(double limit, const Rank& rank, const Visit& visit) const {
    if (rank(moves()) <= limit) descend(root(frame.a), root(frame.b), limit, rank, visit);
  }

  /// The same, where the score is the gap after `move`, or 0 for pieces that overlap.
  template <class Visit>
  void search_near(Point move, double limit, const Visit& visit) const {
    const auto gap_to = [&](const Box& box) {
      const Point step{std::max({box.min.x - move.x, move.x - box.max.x, 0.0}),
                       std::max({box.min.y - move.y, move.y - box.max.y, 0.0})};
      return std::sqrt(dot(step, step));
    };
    search(limit, gap_to, visit);
  }

  /// A limit that ends a search.
  static constexpr double done = -1;

  const Frame& frame;

 private:
  struct Node {
    const Box* box;
    std::uint32_t first;
    std::uint32_t count;

    [[nodiscard]] Node low() const { return {box + 1, first, count / 2}; }
    [[nodiscard]] Node high() const { return {box + std::size_t{count / 2} * 2, first + count / 2, count - count / 2}; }
    [[nodiscard]] double size() const { return count == 1 ? -1 : box->width() + box->height(); }
  };

  static Node root(const Form& form) {
    return {form.convex() ? &form.bounds : form.tree.data(), 0, static_cast<std::uint32_t>(form.pieces.size())};
  }

  [[nodiscard]] Box moves(const Node& a, const Node& b) const {
    const Box moved = frame.a_to_b(*a.box);
    return Box{b.box->min - moved.max, b.box->max - moved.min}.grown(frame.tolerance);
  }

  template <class Rank, class Visit>
  void descend(const Node& a, const Node& b, double& limit, const Rank& rank, const Visit& visit) const {
    if (a.count == 1 && b.count == 1) {
      limit = visit(PiecePair{a.first, b.first});
      return;
    }
    const bool split_a = a.size() > b.size();
    const Node of_a[] = {split_a ? a.low() : a, split_a ? a.high() : a};
    const Node of_b[] = {split_a ? b : b.low(), split_a ? b : b.high()};
    const Box boxes[] = {moves(of_a[0], of_b[0]), moves(of_a[1], of_b[1])};
    const double ranks[] = {rank(boxes[0]), rank(boxes[1])};
    // On a tie, the larger pieces are the likelier to settle a query.
    const bool high_first = ranks[1] != ranks[0]
                                ? ranks[1] < ranks[0]
                                : boxes[1].width() + boxes[1].height() > boxes[0].width() + boxes[0].height();
    for (const bool half : {high_first, !high_first}) {
      if (ranks[half] <= limit) descend(of_a[half], of_b[half], limit, rank, visit);
    }
  }

  mutable std::optional<double> turn_;  // most searches end before they need it
};

struct NearestPair {
  PiecePair pair{};
  Gap gap{infinity, {}, {}};
};

/// The two pieces with the least gap after `move`, or the first two that are found to overlap.
[[nodiscard]] inline NearestPair nearest_pair(const PiecePairs& pairs, Point move = {}) {
  NearestPair nearest;
  pairs.search_near(move, infinity, [&](PiecePair pair) {
    if (!pairs.is_inner(pair)) {
      if (const Gap gap = pairs.difference(pair).gap(move); gap.width < nearest.gap.width) nearest = {pair, gap};
    }
    return nearest.gap.width > 0 ? nearest.gap.width : PiecePairs::done;
  });
  return nearest;
}

}  // namespace elbowroom::collision
