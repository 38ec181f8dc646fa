// The noder's fallback. See `node_by_columns`.
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>

#include "core/crossing.hpp"
#include "core/exact.hpp"
#include "core/turn.hpp"
#include "overlay/noder.hpp"

namespace elbowroom::overlay {
namespace {

constexpr double largest = std::numeric_limits<double>::max();
constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

/// Doubles as whole numbers in the same order, one apart.
std::uint64_t rank_of(double value) {
  const auto size = std::bit_cast<std::uint64_t>(std::abs(value));
  return value < 0 ? sign_bit - size : sign_bit + size;
}
double value_of(std::uint64_t rank) {
  return rank < sign_bit ? -std::bit_cast<double>(sign_bit - rank) : std::bit_cast<double>(rank - sign_bit);
}

/// The last double from `low` to `high` of which `holds` is true. It is true of `low`, and changes only once.
template <class Predicate>
double last_where(double low, double high, double guess, Predicate holds) {
  std::uint64_t good = rank_of(low);
  std::uint64_t bad = rank_of(high) + 1;
  const auto probe = [&](std::uint64_t rank) {
    if (good < rank && rank < bad) (holds(value_of(rank)) ? good : bad) = rank;
  };
  if (std::isfinite(guess)) {
    for (const std::uint64_t step : {1, 16}) {
      probe(rank_of(guess) - step);
      probe(rank_of(guess) + step);
    }
  }
  while (bad - good > 1) {
    const std::uint64_t middle = good + (bad - good) / 2;
    (holds(value_of(middle)) ? good : bad) = middle;
  }
  return value_of(good);
}

Segment rightwards(const Segment& edge) { return edge.to < edge.from ? Segment{edge.to, edge.from} : edge; }

/// The height of a rightward edge at `x`, rounded down.
double height_at(const Segment& edge, double x) {
  const Box box = bounds(edge);
  const double guess = edge.at((x - edge.from.x) / (edge.to.x - edge.from.x)).y;
  return last_where(box.min.y, box.max.y, guess, [&](double y) { return turn(edge.from, edge.to, {x, y}) <= 0; });
}

/// The x at which two rightward edges cross, rounded down.
double crossing_column(const Segment& a, const Segment& b) {
  const auto step = [](double from, double to) { return Exact(to) - Exact(from); };
  const Exact b_x = step(b.from.x, b.to.x);
  const Exact b_y = step(b.from.y, b.to.y);
  const Exact a_x = step(a.from.x, a.to.x);
  // It is at a.from.x + numerator / denominator.
  const Exact denominator = a_x * b_y - step(a.from.y, a.to.y) * b_x;
  const Exact numerator = (step(a.from.x, b.from.x) * b_y - step(a.from.y, b.from.y) * b_x) * a_x;
  return last_where(std::max(a.from.x, b.from.x), std::min(a.to.x, b.to.x), crossing_point(a, b).x, [&](double x) {
    return (numerator - step(a.from.x, x) * denominator).sign() * denominator.sign() >= 0;
  });
}

class ColumnNoder {
 public:
  explicit ColumnNoder(const Paths& paths) : paths_(paths), steps_(paths.points.size()) {
    std::vector<Box> boxes(paths.points.size());
    for (std::uint32_t path = 0; path < paths.size(); ++path) {
      for (std::uint32_t edge = paths.begin_of(path); edge + 1 < paths.ends[path]; ++edge) {
        // An upright edge is never bent. What crosses it is cut at its x, and so only touches it.
        const Box box = bounds(paths.edge(edge));
        if (box.min.x != box.max.x) boxes[edge] = widened(box, edge);
      }
    }
    index_ = BoxIndex(boxes);
  }

  void cut_near(Point vertex) {
    find_near({vertex, vertex});
    for (const std::uint32_t edge : std::vector(near_)) {
      if (paths_.edge(edge).from != vertex && paths_.edge(edge).to != vertex) cut(edge, vertex.x);
    }
  }

  void cut_at_crossing(EdgePair pair) {
    const Segment a = rightwards(paths_.edge(pair.first));
    const Segment b = rightwards(paths_.edge(pair.second));
    cut(a.from.x != a.to.x ? pair.first : pair.second, crossing_column(a, b));
  }

  [[nodiscard]] Paths result() const {
    Paths noded;
    std::vector<Point> inner;
    for (std::uint32_t path = 0; path < paths_.size(); ++path) {
      for (std::uint32_t point = paths_.begin_of(path); point < paths_.ends[path]; ++point) {
        noded.extend(paths_.points[point]);
        inner.clear();
        for (const auto& [x, step] : steps_[point])
          inner.insert(inner.end(), {step.from, {step.from.x, step.to.y}, step.to});
        if (!inner.empty() && paths_.edge(point).to < paths_.edge(point).from) std::reverse(inner.begin(), inner.end());
        for (const Point corner : inner) noded.extend(corner);
      }
      noded.end_path();
    }
    return noded;
  }

 private:
  /// `box`, made taller by more than the edge can be bent.
  [[nodiscard]] Box widened(const Box& box, std::uint32_t edge) const {
    const double height = std::max(std::abs(paths_.edge(edge).from.y), std::abs(paths_.edge(edge).to.y));
    const double bend = height * 0x1p-51 + 2 * std::numeric_limits<double>::denorm_min();
    const auto out = [](double y, double towards) { return std::clamp(std::nextafter(y, towards), -largest, largest); };
    return {{box.min.x, out(box.min.y - bend, -infinity)}, {box.max.x, out(box.max.y + bend, infinity)}};
  }

  /// Sets `near_` to the edges that may meet `box` once they are bent.
  void find_near(const Box& box) {
    index_.query(box, near_);
    std::erase_if(near_, [&](std::uint32_t edge) {
      const auto [from, to] = paths_.edge(edge);
      const auto [low, high] = widened(box, edge);
      int sides = 0;
      for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}})
        sides += turn(from, to, corner);
      return std::abs(sides) == 4;
    });
  }

  /// Cuts an edge at `x` and at the next double, and so all that are near it there, and all that are near those.
  void cut(std::uint32_t first, double x) {
    const double next_x = std::min(std::nextafter(x, infinity), largest);
    for (std::vector<std::uint32_t> waiting{first}; !waiting.empty();) {
      const std::uint32_t edge = waiting.back();
      waiting.pop_back();
      if (steps_[edge].contains(x)) continue;
      const Segment segment = rightwards(paths_.edge(edge));
      const auto point_at = [&](double column) {
        return column <= segment.from.x ? segment.from
               : column >= segment.to.x ? segment.to
                                        : Point{column, height_at(segment, column)};
      };
      const Segment step = steps_[edge][x] = {point_at(x), point_at(next_x)};
      const Box box = widened(bounds(step), edge);
      find_near({{x, box.min.y}, {next_x, box.max.y}});
      for (const std::uint32_t other : near_) {
        if (!steps_[other].contains(x)) waiting.push_back(other);
      }
    }
  }

  const Paths& paths_;
  BoxIndex index_;
  std::vector<std::map<double, Segment>> steps_;  // of each edge, by their x
  std::vector<std::uint32_t> near_;
};

}  // namespace

Paths node_by_columns(const Paths& paths) {
  ColumnNoder noder(paths);
  for (const Point vertex : paths.points) noder.cut_near(vertex);
  std::mutex mutex;
  PairFinder().find(paths, [&](std::span<const EdgePair> pairs) {
    const std::scoped_lock lock(mutex);
    for (const EdgePair pair : pairs) {
      if (cross_properly(paths.edge(pair.first), paths.edge(pair.second))) noder.cut_at_crossing(pair);
    }
  });
  return noder.result();
}

}  // namespace elbowroom::overlay
