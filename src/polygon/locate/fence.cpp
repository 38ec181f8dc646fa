#include "polygon/locate/fence.hpp"

#include <cmath>
#include <utility>

#include "polygon/locate/cover.hpp"

namespace elbowroom::locating {
namespace {

struct Picket {
  double x;  // halfway up the cell, roughly
  std::uint32_t edge;
  std::uint32_t run;
};

int rise_of(const Point* edge) { return edge[1].y > edge[0].y ? 1 : -1; }

/// 1 if the point is left of an edge that is not level, -1 if right, 0 if in line.
int side_of(const Point* edge, Point point) { return rise_of(edge) * turn(edge[0], edge[1], point); }

/// Whether `a` is nowhere right of `b`, at the heights that both reach.
bool in_order(const Point* a, const Point* b) {
  return (side_of(a, b[0]) <= 0 && side_of(a, b[1]) <= 0) || (side_of(b, a[0]) >= 0 && side_of(b, a[1]) >= 0);
}

/// From left to right. The rounded order is only a guess, which the exact test confirms.
std::vector<Picket> pickets_of(const Point* vertices, std::span<const Run> runs, const Box& window) {
  std::vector<Picket> pickets;
  const double middle = window.centre().y;
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    for (std::uint32_t edge = runs[run].first; edge < runs[run].first + runs[run].edges; ++edge) {
      const auto [low, high] =
          std::minmax(vertices[edge], vertices[edge + 1], [](Point a, Point b) { return a.y < b.y; });
      if (low.y >= window.min.y || high.y < window.max.y) return {};
      pickets.push_back({low.x + (middle - low.y) / (high.y - low.y) * (high.x - low.x), edge, run});
      if (std::isnan(pickets.back().x)) return {};
    }
  }
  std::ranges::sort(pickets, {}, [](const Picket& picket) { return std::pair(picket.x, picket.edge); });
  const auto cross = [&](const Picket& a, const Picket& b) { return !in_order(vertices + a.edge, vertices + b.edge); };
  if (std::ranges::adjacent_find(pickets, cross) != pickets.end()) return {};
  return pickets;
}

}  // namespace

std::vector<Post> fence_of(const Point* vertices, std::span<const Run> runs, const Box& window) {
  const std::vector<Picket> pickets = pickets_of(vertices, runs, window);
  if (pickets.empty()) return {};
  // The walk starts right of them all, where the ray crosses none. No vertex is level with any point of the cell.
  Cover cover(runs);
  for (std::uint32_t run = 0; run < runs.size(); ++run) cover.add_winding(run, runs[run].steps(vertices, window.min.y));
  std::vector<Post> posts(pickets.size() + 1, {0, cover.answer()});
  for (std::size_t i = pickets.size(); i-- > 0;) {
    cover.add_winding(pickets[i].run, rise_of(vertices + pickets[i].edge));
    posts[i] = {pickets[i].edge, cover.answer()};
  }
  return posts;
}

Cell Fence::cell_of(const Point* vertices, const Point& point) const {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return -1;
  const auto side = [&](const Post& post) { return side_of(vertices + post.edge, point); };
  const auto last = posts.end() - 1;
  const auto next = std::partition_point(posts.begin(), last, [&](const Post& post) { return side(post) < 0; });
  return next != last && side(*next) == 0 ? runs : next->answer_on_left;
}

}  // namespace elbowroom::locating
