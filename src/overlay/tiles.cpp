#include "overlay/tiles.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/checkpoint.hpp"
#include "core/turn.hpp"
#include "overlay/oriented.hpp"
#include "overlay/shared_edges.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t points_between_checkpoints = 1 << 14;

/// It tells 0 from -0, which only leaves more edges to the second look.
std::uint64_t quick_hash(Point point) { return mixed(folded_bits(point)); }

bool have_same_bits(const Point& a, const Point& b) {
  using Bits = std::array<std::uint64_t, 2>;
  const auto one = std::bit_cast<Bits>(a), other = std::bit_cast<Bits>(b);
  return ((one[0] ^ other[0]) | (one[1] ^ other[1])) == 0;
}

bool is_straight(Point before, Point at, Point after) {
  return turn(before, at, after) == 0 && (before < at) == (at < after);
}

}  // namespace

Tiles::Tiles(std::size_t points) : recent_(std::bit_ceil(std::clamp<std::size_t>(2 * points, 2, 1 << 15))) {
  rings_.points.reserve(points);
  detours_.reserve(points);
}

void Tiles::add(const Region& region, std::size_t polygon) {
  auto first = static_cast<std::uint32_t>(point_count());
  rings_.ends.clear();
  add_oriented(region, polygon, rings_);
  if (point_count() / points_between_checkpoints != first / points_between_checkpoints) checkpoint();
  if (detours_.size() < point_count())
    detours_.resize(std::max(point_count(), std::min(detours_.capacity(), point_count() + 1024)), none);
  for (const std::uint32_t end : rings_.ends) {
    detours_[end - 1] = first;
    cancel_with_recent_edges(first, end - 1);
    first = end;
  }
}

void Tiles::cancel(std::uint32_t edge, std::uint32_t other) {
  detours_[edge] = (other + 1) | cancelled;
  detours_[other] = (edge + 1) | cancelled;
  cancelled_count_ += 2;
}

void Tiles::cancel_with_recent_edges(std::uint32_t first, std::uint32_t last) {
  const Point* points = rings_.points.data();
  const int shift = std::countl_zero(static_cast<std::uint32_t>(recent_.size() - 1));
  std::uint64_t from = quick_hash(points[first]);
  for (std::uint32_t edge = first; edge < last; ++edge) {
    const std::uint64_t to = quick_hash(points[edge + 1]);
    const auto key = static_cast<std::uint32_t>((from + to) >> 32);
    const auto [other_key, other] = recent_[key >> shift];
    if (other_key == key && have_same_bits(points[other], points[edge + 1]) &&
        have_same_bits(points[other + 1], points[edge]) && detours_[other] == none) {
      cancel(edge, other);
    } else {
      recent_[key >> shift] = {key, edge};
    }
    from = to;
  }
}

std::vector<std::uint32_t> Tiles::cancel_the_rest() {
  std::vector<std::uint32_t> edges(point_count() - cancelled_count_ + 1);
  std::size_t count = 0;
  for (std::uint32_t edge = 0; edge < point_count(); ++edge) {
    edges[count] = edge;
    count += static_cast<std::size_t>(detours_[edge] == none);
  }
  edges.resize(count);
  const std::vector<std::uint32_t> twins = those_that_may_repeat(rings_, edges);
  std::vector<std::uint32_t> originals = twins;
  find_originals(rings_, originals);
  for (std::size_t i = 0; i < twins.size(); ++i) {
    if (detours_[originals[i]] == none && rings_.points[originals[i]] != rings_.points[twins[i]])
      cancel(twins[i], originals[i]);
  }
  return edges;
}

/// Just one edge leads to each that is left, so the walk comes back to the first.
void Tiles::trace(std::uint32_t first, std::vector<Point>& outline) {
  const Point* points = rings_.points.data();
  outline.clear();
  std::uint32_t edge = first;
  do {
    const Point before = points[edge++];
    std::uint32_t passed = 0;
    for (; detours_[edge] != none; edge = detours_[edge] & ~cancelled) passed |= detours_[edge];
    detours_[edge] = cancelled;
    if ((passed & cancelled) == 0 || !is_straight(before, points[edge], points[edge + 1]))
      outline.push_back(points[edge]);
  } while (edge != first);
  outline.push_back(Point(outline.front()));
}

void Tiles::add_outlines(Overlay& job) {
  job.begin_layer(FillRule::positive);
  std::vector<Point> outline;
  outline.reserve(64);
  const std::vector<std::uint32_t> edges = cancel_the_rest();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const std::uint32_t soon = edges[std::min(i + 256, edges.size() - 1)];
    __builtin_prefetch(&rings_.points[soon]);
    __builtin_prefetch(&detours_[soon]);
    if (detours_[edges[i]] != none) continue;
    trace(edges[i], outline);
    job.add_path(outline);
  }
}

}  // namespace elbowroom::overlay
