// The line passes the vertices by x and then y, and keeps the edges that it cuts in order. Each vertex is held against
// the edges just below and above it. Neighbours that are in order when they meet and when they part have not crossed.
#include "mesh/sweep.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/checkpoint.hpp"
#include "mesh/front.hpp"
#include "overlay/buckets.hpp"
#include "overlay/ring_set.hpp"

namespace elbowroom::mesh {
namespace {

/// Beyond these, a mesh of the hull is quicker. Long smooth curves can take a flip for most pairs of vertices.
constexpr std::size_t most_chains = 1 << 13;
constexpr std::size_t flips_a_vertex = 8;
constexpr std::size_t spare_flips = 1024;
constexpr std::size_t most_points = 1 << 28;

/// A vertex in its ring, which runs with the inside on its left.
struct Corner {
  Vertex before;
  Vertex after;
  std::uint32_t ring;
  std::uint32_t chain;  // that leads here from the left, if one does
};

/// Edges that follow one another to the right. It stands for the one that the line cuts.
struct Chain {
  Segment edge;
  std::uint32_t polygon = 0;
  bool is_floor = false;  // with the inside above it
  std::uint32_t below = 0;
  std::uint32_t above = 0;
  Fronts::Node end = 0;        // of the front beside it
  Fronts::Node rightmost = 0;  // of the front above a floor
};

class Sweep {
 public:
  explicit Sweep(const Region& region)
      : points_(region.points()),
        fronts_(points_, region.vertex_count() + 2 * region.ring_count()),
        corners_(points_.size()),
        chains_(1) {}

  bool link_rings(const Region& region) {
    events_.reserve(points_.size());
    for (std::uint32_t polygon = 0, begin = 0; polygon < region.polygon_count(); ++polygon) {
      const auto [shell, end] = region.rings_of(polygon);
      for (std::uint32_t ring = shell; ring < end; begin = region.ring_ends()[ring++]) {
        if (!link_ring(begin, region.ring_ends()[ring], ring == shell)) return false;
        polygons_.push_back(polygon);
      }
    }
    return true;
  }

  void sort_events(const Box& box) {
    const auto x_of = [&](Vertex vertex) { return points_[vertex].x; };
    overlay::SpreadSorter<Vertex>().sort(events_, box.min.x, box.max.x, x_of, [&](Vertex a, Vertex b) {
      return points_[a] == points_[b] ? a < b : points_[a] < points_[b];
    });
  }

  std::optional<Triangulation> run() {
    constexpr std::size_t step = 4096;
    Stage stage("triangulating", events_.size());
    for (std::size_t done = 0, rounds = 1; done < events_.size(); ++rounds) {
      if (rounds % step == 0) stage.advance(step);
      const Vertex vertex = events_[done];
      const Point point = points_[vertex];
      std::size_t count = 1;
      while (done + count < events_.size() && points_[events_[done + count]] == point) ++count;
      const bool is_bend =
          count == 1 && is_onward(corners_[vertex].before, vertex) == is_onward(vertex, corners_[vertex].after);
      if (!(is_bend ? pass_bend(vertex) : pass_junction(std::span(events_).subspan(done, count)))) return {};
      done += count;
      if (fronts_.flips() > flips_a_vertex * done + spare_flips) return {};
    }
    return std::move(fronts_).finish();
  }

 private:
  /// An edge that starts at the line.
  struct Start {
    Vertex to;
    std::uint32_t polygon;
    bool is_floor;
  };

  [[nodiscard]] bool is_onward(Vertex from, Vertex to) const { return points_[from] < points_[to]; }

  bool link_ring(Vertex begin, Vertex end, bool is_shell) {
    const std::size_t first = events_.size();
    while (end > begin + 1 && points_[end - 1] == points_[begin]) --end;
    for (Vertex vertex = begin; vertex < end; ++vertex) {
      if (vertex == begin || points_[vertex] != points_[vertex - 1]) events_.push_back(vertex);
    }
    if (events_.size() - first < 3) return false;
    const auto ring = static_cast<std::uint32_t>(polygons_.size());
    Vertex last = events_.back();
    for (const Vertex vertex : std::span(events_).subspan(first)) {
      corners_[last].after = vertex;
      corners_[vertex].before = std::exchange(last, vertex);
      corners_[vertex].ring = ring;
    }
    const Vertex lowest = begin + overlay::lowest_of(points_.subspan(begin, end - begin));
    if ((turn(points_[corners_[lowest].before], points_[lowest], points_[corners_[lowest].after]) > 0) != is_shell) {
      for (Corner& corner : std::span(corners_).subspan(begin, end - begin)) std::swap(corner.before, corner.after);
    }
    return true;
  }

  /// Whether `point` is strictly between two chains. Number 0 stands for none.
  [[nodiscard]] bool is_between(std::uint32_t below, Point point, std::uint32_t above) const {
    return (below == 0 || turn(chains_[below].edge.from, chains_[below].edge.to, point) > 0) &&
           (above == 0 || turn(chains_[above].edge.from, chains_[above].edge.to, point) < 0);
  }

  /// One edge ends, and the next starts.
  bool pass_bend(Vertex vertex) {
    const Corner& corner = corners_[vertex];
    Chain& chain = chains_[corner.chain];
    if (!is_between(chain.below, points_[vertex], chain.above)) return false;
    const Vertex to = chain.is_floor ? corner.after : corner.before;
    chain.edge = {points_[vertex], points_[to]};
    corners_[to].chain = corner.chain;
    if (chain.is_floor) {
      chain.rightmost = chain.end = fronts_.extend_down(chain.end, vertex);
    } else {
      chains_[chain.below].rightmost = chain.end = fronts_.extend_up(chain.end, vertex);
    }
    return true;
  }

  /// Any number of edges end and start, at vertices that are in one place.
  bool pass_junction(std::span<const Vertex> vertices) {
    const Point point = points_[vertices[0]];
    if (!list_starts(vertices) || order_.size() > most_chains) return false;
    const std::size_t ending = 2 * vertices.size() - starts_.size();
    const std::size_t first = count_below(point);
    if (first + ending > order_.size()) return false;
    const std::span<const std::uint32_t> ended = std::span(order_).subspan(first, ending);
    const std::uint32_t below = first > 0 ? order_[first - 1] : 0;
    const std::uint32_t above = first + ending < order_.size() ? order_[first + ending] : 0;
    const auto ends_here = [&](std::uint32_t chain) { return chains_[chain].edge.to == point; };
    if (!std::ranges::all_of(ended, ends_here) || !is_between(below, point, above)) return false;

    const auto [top, bottom] = advance_fronts(vertices[0], below, ended, above);
    spare_.insert(spare_.end(), ended.begin(), ended.end());
    const auto place = order_.begin() + static_cast<std::ptrdiff_t>(first);
    if (ending > starts_.size()) order_.erase(place, place + static_cast<std::ptrdiff_t>(ending - starts_.size()));
    if (ending < starts_.size()) order_.insert(place, starts_.size() - ending, 0);
    std::uint32_t last = below;
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const std::uint32_t number = order_[first + i] = add_chain(point, starts_[i]);
      if (!make_neighbours(last, number)) return false;
      Chain& chain = chains_[number];
      if (!chain.is_floor) chain.end = chains_[last].rightmost = i == 0 ? top : chains_[last].end;
      if (chain.is_floor) chain.end = chain.rightmost = i + 1 == starts_.size() ? bottom : fronts_.start(vertices[0]);
      last = number;
    }
    if (starts_.empty() && chains_[below].is_floor) fronts_.take_over(chains_[below].rightmost = top, bottom);
    return make_neighbours(last, above);
  }

  /// From the lowest up. False if two lie on each other, or a ring comes twice.
  bool list_starts(std::span<const Vertex> vertices) {
    starts_.clear();
    std::uint32_t last_ring = ghost;
    for (const Vertex vertex : vertices) {
      const auto [before, after, ring, chain] = corners_[vertex];
      if (std::exchange(last_ring, ring) == ring) return false;
      if (is_onward(vertex, after)) starts_.push_back({after, polygons_[ring], true});
      if (is_onward(vertex, before)) starts_.push_back({before, polygons_[ring], false});
    }
    const auto is_lower = [&](const Start& a, const Start& b) {
      return turn(points_[vertices[0]], points_[a.to], points_[b.to]) > 0;
    };
    std::sort(starts_.begin(), starts_.end(), is_lower);
    return std::ranges::adjacent_find(starts_, std::not_fn(is_lower)) == starts_.end();
  }

  [[nodiscard]] std::size_t count_below(Point point) const {
    const auto is_below = [&](std::uint32_t chain) {
      const auto& [from, to] = chains_[chain].edge;
      return to != point && turn(from, to, point) > 0;
    };
    return static_cast<std::size_t>(std::partition_point(order_.begin(), order_.end(), is_below) - order_.begin());
  }

  /// Closes the fronts between the chains that end at `vertex`, and brings those on either side up to it. Returns the
  /// top of the one below it, and the bottom of the one above, where there are such.
  std::pair<Fronts::Node, Fronts::Node> advance_fronts(Vertex vertex, std::uint32_t below,
                                                       std::span<const std::uint32_t> ended, std::uint32_t above) {
    if (ended.empty() && chains_[below].is_floor)
      return fronts_.split(chains_[below].rightmost, vertex, chains_[above].end);
    Fronts::Node top = 0;
    Fronts::Node bottom = 0;
    if (chains_[below].is_floor) top = fronts_.extend_up(chains_[ended[0]].end, vertex);
    for (const std::uint32_t chain : ended) {
      if (chains_[chain].is_floor) bottom = fronts_.extend_down(chains_[chain].end, vertex);
    }
    return {top, bottom};
  }

  std::uint32_t add_chain(Point from, const Start& start) {
    if (spare_.empty()) {
      spare_.push_back(static_cast<std::uint32_t>(chains_.size()));
      chains_.emplace_back();
    }
    const std::uint32_t number = spare_.back();
    spare_.pop_back();
    chains_[number] = {{from, points_[start.to]}, start.polygon, start.is_floor};
    corners_[start.to].chain = number;
    return number;
  }

  /// False unless they are the floor and ceiling of one polygon, or have the outside between them.
  bool make_neighbours(std::uint32_t below, std::uint32_t above) {
    chains_[below].above = above;
    chains_[above].below = below;
    const bool is_ceiling = above != 0 && !chains_[above].is_floor;
    return chains_[below].is_floor == is_ceiling && (!is_ceiling || chains_[below].polygon == chains_[above].polygon);
  }

  std::span<const Point> points_;
  Fronts fronts_;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> polygons_;  // of each ring
  std::vector<Vertex> events_;           // all vertices but repeats. Those in one place keep their order
  std::vector<Chain> chains_;
  std::vector<std::uint32_t> spare_;  // chains that have ended
  std::vector<std::uint32_t> order_;  // the others, from the lowest up
  std::vector<Start> starts_;
};

}  // namespace

std::optional<Triangulation> triangulate_by_sweep(const Region& region) {
  if (region.empty() || region.points().size() > most_points) return {};
  Sweep sweep(region);
  if (!sweep.link_rings(region)) return {};
  sweep.sort_events(region.bounds());
  return sweep.run();
}

}  // namespace elbowroom::mesh
