#include "overlay/partition.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/checkpoint.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t few_fragments = 16;
/// A cell of this many is worth a thread.
constexpr std::size_t many_fragments = 2048;
/// Shares of a cell's pairs that a cut leaves: few enough to look no further, and too many to be worth making.
constexpr double good_share = 0.58;
constexpr double useless_share = 0.9;
constexpr int most_cuts_in_a_row = 200;

/// One side of a line.
struct HalfPlane {
  Point origin;
  Point normal;  // between 0.7 and 1 long or, if there is no line, shorter

  [[nodiscard]] static HalfPlane ahead_of(Point origin, Point step) {
    return {origin, step * (1 / (std::abs(step.x) + std::abs(step.y) + 0x1p-1000))};
  }
  [[nodiscard]] static HalfPlane left_of(const Segment& line) {
    return ahead_of(line.from, perpendicular(line.to - line.from));
  }
  [[nodiscard]] HalfPlane opposite() const { return {origin, -normal}; }
  [[nodiscard]] double depth_of(Point point) const { return dot(point - origin, normal); }
};

class Partition {
 public:
  /// Cells overlap by a margin, so two edges that are near share one. Each cut moves a fragment off its edge by under
  /// 3 rounding steps, and the margin is 2,048 of them.
  Partition(const Paths& paths, double size, const TakePairs& take)
      : paths_(paths), margin_(32 * nearness * size), take_(take) {}

  void search(std::vector<Fragment> cell, int cuts_left, std::vector<EdgePair>& pairs) const {
    const std::optional<HalfPlane> side = cell.size() > few_fragments && cuts_left > 0 ? best_cut(cell) : std::nullopt;
    if (!side) return try_all_pairs(cell, pairs);
    std::array halves{clipped(cell, *side), clipped(cell, side->opposite())};
    const bool is_large = cell.size() > many_fragments;
    cell = std::vector<Fragment>();
    if (is_large) return search_on_threads(halves, cuts_left - 1);
    for (std::vector<Fragment>& half : halves) search(std::move(half), cuts_left - 1, pairs);
  }

  void search_on_threads(std::span<std::vector<Fragment>> cells, int cuts_left) const {
    parallel_for(cells.size(), 1, [&](std::size_t begin, std::size_t end) {
      checkpoint();
      std::vector<EdgePair> pairs;
      for (; begin < end; ++begin) search(std::move(cells[begin]), cuts_left, pairs);
      take_(pairs);
    });
  }

 private:
  /// Of the pairs in a sample, the share that still lie together after a cut.
  [[nodiscard]] double share_left(std::span<const Fragment> cell, const HalfPlane& side) const {
    const std::size_t stride = cell.size() / 128 * 2 + 1;
    int count = 0;
    int inside = 0;
    int outside = 0;
    for (std::size_t i = 0; i < cell.size(); i += stride, ++count) {
      const double from = side.depth_of(cell[i].segment.from);
      const double to = side.depth_of(cell[i].segment.to);
      inside += static_cast<int>(std::max(from, to) >= -margin_);
      outside += static_cast<int>(std::min(from, to) <= margin_);
    }
    return static_cast<double>(inside * inside + outside * outside) / (count * count);
  }

  /// The larger the cell, the more tries it repays.
  [[nodiscard]] std::optional<HalfPlane> best_cut(std::span<const Fragment> cell) const {
    Random random(cell.size());
    std::optional<HalfPlane> best;
    double least = useless_share;
    for (std::size_t tries = 0; tries < cell.size() / (best ? 16 : 4) && least > good_share; ++tries) {
      const Segment& line = cell[random.below(cell.size())].segment;
      const HalfPlane side =
          tries % 3 == 2 ? HalfPlane::ahead_of(line.at(0.5), line.to - line.from) : HalfPlane::left_of(line);
      if (const double share = share_left(cell, side); share < least) {
        least = share;
        best = side;
      }
    }
    return best;
  }

  [[nodiscard]] std::vector<Fragment> clipped(std::span<const Fragment> cell, const HalfPlane& side) const {
    std::vector<Fragment> kept;
    kept.reserve(cell.size());
    for (const Fragment& fragment : cell) {
      const double from = side.depth_of(fragment.segment.from) + margin_;
      const double to = side.depth_of(fragment.segment.to) + margin_;
      if (std::max(from, to) < 0) continue;
      Segment& part = kept.emplace_back(fragment).segment;
      if (std::min(from, to) < 0) (from < 0 ? part.from : part.to) = fragment.segment.at(from / (from - to));
    }
    return kept;
  }

  [[nodiscard]] bool misses_line(const Segment& segment, const HalfPlane& side) const {
    const double from = side.depth_of(segment.from);
    const double to = side.depth_of(segment.to);
    return std::max(std::min(from, to), -std::max(from, to)) > margin_;
  }

  /// The fragments are still in the order of their edges.
  void try_all_pairs(std::span<const Fragment> cell, std::vector<EdgePair>& pairs) const {
    for (std::size_t i = 1; i < cell.size(); ++i) {
      if (i % 256 == 0) checkpoint();
      const Segment edge = paths_.edge(cell[i].edge);
      const HalfPlane side = HalfPlane::left_of(edge);
      for (const Fragment& other : cell.first(i)) {
        if (misses_line(other.segment, side) || other.edge + 1 == cell[i].edge) continue;
        const Segment whole = paths_.edge(other.edge);
        if (bounds(whole).intersects(bounds(edge)) && !misses_line(cell[i].segment, HalfPlane::left_of(whole)))
          pairs.push_back({other.edge, cell[i].edge});
      }
      if (pairs.size() < 512) continue;
      take_(pairs);
      pairs.clear();
    }
  }

  const Paths& paths_;
  double margin_;
  const TakePairs& take_;
};

}  // namespace

void find_pairs_by_partition(const Paths& paths, std::vector<Fragment> edges, double size, const TakePairs& take) {
  Partition(paths, size, take).search_on_threads({&edges, 1}, most_cuts_in_a_row);
}

}  // namespace elbowroom::overlay
