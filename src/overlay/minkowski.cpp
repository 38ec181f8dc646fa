#include "elbowroom/minkowski.hpp"

#include <algorithm>
#include <optional>

#include "core/checkpoint.hpp"
#include "core/convex.hpp"
#include "core/parallel.hpp"
#include "core/turn.hpp"
#include "elbowroom/transform.hpp"
#include "overlay/convolution.hpp"
#include "overlay/oriented.hpp"
#include "overlay/overlay.hpp"

namespace elbowroom {
namespace {

using overlay::Overlay;

/// Goes round a convex ring anticlockwise, from its lowest point.
class Corners {
 public:
  Corners(std::span<const Point> ring, int way)
      : ring_(ring), step_(way > 0 ? 1 : ring.size() - 1), next_(overlay::lowest_of(ring)) {
    advance();
  }

  [[nodiscard]] Segment edge() const { return {ring_[at_], ring_[next_]}; }
  void advance() {
    at_ = next_;
    while (ring_[next_] == ring_[at_]) next_ += next_ + step_ < ring_.size() ? step_ : step_ - ring_.size();
  }

 private:
  std::span<const Point> ring_;
  std::size_t step_;
  std::size_t at_ = 0;
  std::size_t next_;
};

/// Merges the edges of two convex rings by direction. Nothing if they are not that.
std::optional<Region> convex_sum(const Region& a, const Region& b) {
  if (a.ring_count() != 1 || b.ring_count() != 1) return std::nullopt;
  const int a_way = convex_direction(a.ring(0));
  const int b_way = a_way == 0 ? 0 : convex_direction(b.ring(0));
  if (b_way == 0) return std::nullopt;

  Corners first(a.ring(0), a_way);
  Corners second(b.ring(0), b_way);
  const Segment start{first.edge().from, second.edge().from};
  std::vector<Point> ring;
  ring.reserve(a.points().size() + b.points().size());
  do {
    const Segment u = first.edge();
    const Segment v = second.edge();
    if (ring.empty() || ring.back() != u.from + v.from) ring.push_back(u.from + v.from);
    const int side = cross_sign(u.from, u.to, v.from, v.to);
    if (side >= 0) first.advance();
    if (side <= 0) second.advance();
  } while (Segment{first.edge().from, second.edge().from} != start);
  if (ring.back() != ring.front() || ring.size() == 1) ring.push_back(Point(ring.front()));

  // Rounding may have dented it, or made two points of the same x.
  const bool sound = convex_direction(ring) > 0 && overlay::lowest_of(ring) == 0;
  const auto size = static_cast<std::uint32_t>(ring.size());
  Region sum(std::move(ring), {size}, {1});
  return sound ? std::move(sum) : repair(sum);
}

/// Where an outline runs back over itself, rounding can open a hair-thin gap. That is no hole.
Region without_cracks(Overlay& job) {
  job.arrange();
  if (std::ranges::count(job.winding().covers, 0) == 1) return job.result();
  const overlay::Graph& graph = job.graph();
  std::vector<std::uint8_t> chosen = job.winding().covers;
  for (std::uint8_t& face : chosen) face &= overlay::in_first;

  struct Gap {
    std::optional<Point> origin;
    double twice_area = 0;
    double perimeter = 0;
  };
  std::vector<Gap> gaps(chosen.size());
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    const std::uint32_t face = graph.links[link].face;
    if (face == overlay::Graph::outer_face || chosen[face] != 0 || !graph.is_original(link)) continue;
    Gap& gap = gaps[face];
    gap.origin = gap.origin.value_or(graph.start_of(link));
    for (std::uint32_t at = graph.chains[link / 2].first; at < graph.chains[link / 2].last; ++at) {
      const Point step = graph.point(at + 1) - graph.point(at);
      gap.twice_area += cross(graph.point(at) - *gap.origin, link % 2 == 0 ? step : -step);
      gap.perimeter += length(step);
    }
  }
  const double hair = 0x1p-50 * magnitude(bounds(job.paths().points));
  for (std::size_t face = 0; face < gaps.size(); ++face) {
    if (gaps[face].twice_area < hair * gaps[face].perimeter) chosen[face] = 1;
  }
  return job.result(chosen);
}

/// The convolution counts the pieces of an overlap less its holes. A hole that could be swallowed like that is too
/// small for the other shape, and so leaves no trace in the sum anyway.
bool matters(const Region& polygon, std::size_t ring, const Box& other) {
  if (ring == 0) return true;
  const Box hole = bounds(polygon.ring(ring));
  return hole.width() > other.width() && hole.height() > other.height();
}

thread_local overlay::Convolution convolution;

Region convolved_line(std::span<const Point> points, const Region& polygon) {
  std::vector<Point> there_and_back(points.begin(), points.end());
  there_and_back.insert(there_and_back.end(), points.rbegin(), points.rend());
  there_and_back.erase(std::unique(there_and_back.begin(), there_and_back.end()), there_and_back.end());
  if (there_and_back.size() == 1) return repair(shifted(polygon, points[0]));
  Overlay job;
  job.begin_layer(FillRule::positive);
  for (std::size_t ring = 0; ring < polygon.ring_count(); ++ring)
    convolution.add(there_and_back, polygon.closed_ring(ring), job);
  return without_cracks(job);
}

/// How long a path is, and about how many times its direction goes round, whichever way.
struct Jaggedness {
  double length = 0;
  double turns = 0;

  void add(std::span<const Point> path) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      length += distance(path[i - 1], path[i]);
      if (i > 1 && (path[i - 2] < path[i - 1]) != (path[i - 1] < path[i])) turns += 0.5;
    }
  }
};

/// Whether the convolution has more than a crossing for each pair of vertices, as that of two jagged outlines has.
/// Random edges of length L in all, strewn over an area A, cross about L * L / (3 * A) times.
bool is_tangled(std::span<const Point> first, std::span<const Point> second) {
  const double pairs = static_cast<double>(first.size()) * static_cast<double>(second.size());
  if (pairs < 1000 || pairs > overlay::Convolution::most_edges) return false;
  Jaggedness a;
  Jaggedness b;
  a.add(first);
  b.add(second);
  const double total = a.length * b.turns + b.length * a.turns;
  const Point size = (bounds(first).max - bounds(first).min) + (bounds(second).max - bounds(second).min);
  return (total / size.x) * (total / size.y) > 3 * pairs;
}

/// Appends regions whose union is the sum, which it takes an edge at a time. Uniting those in stages buries most of
/// their edges before they are crossed with all others.
void add_sum_by_edges(std::span<const Point> path, const Region& polygon, std::vector<Region>& sums) {
  constexpr std::size_t edges_in_batch = 256;
  const std::size_t first = sums.size();
  sums.resize(first + (path.size() - 2) / edges_in_batch + 1);
  parallel_for(sums.size() - first, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t batch = begin; batch < end; ++batch) {
      std::vector<Region> swept;
      const std::size_t last = std::min((batch + 1) * edges_in_batch, path.size() - 1);
      for (std::size_t at = batch * edges_in_batch; at < last; ++at)
        swept.push_back(convolved_line(path.subspan(at, 2), polygon));
      sums[first + batch] = union_all(swept);
    }
  });
}

Region line_sum(std::span<const Point> points, const Region& polygon) {
  // A long track may wander over itself many times. Uniting its stretches in stages hides most of those crossings.
  constexpr std::size_t edges_in_stretch = 64;
  std::vector<Region> sums;
  if (points.size() > 2 && is_tangled(points, polygon.closed_ring(0))) {
    add_sum_by_edges(points, polygon, sums);
  } else if (points.size() > 4 * edges_in_stretch) {
    for (std::size_t at = 0; at + 1 < points.size(); at += edges_in_stretch)
      sums.push_back(convolved_line(points.subspan(at, std::min(edges_in_stretch + 1, points.size() - at)), polygon));
  } else {
    return convolved_line(points, polygon);
  }
  return union_all(sums);
}

/// Wherever `b` overlaps `a` without meeting its outline, any one point of `b` is inside `a`.
Region tangled_sum(const Region& a, const Region& b) {
  std::vector<Region> sums{shifted(a, b.points()[0])};
  for (std::size_t ring = 0; ring < a.ring_count(); ++ring) add_sum_by_edges(a.closed_ring(ring), b, sums);
  return union_all(sums);
}

/// Both are single polygons, as `polygons_of` gives them.
Region polygon_sum(const Region& a, const Region& b) {
  if (std::optional<Region> sum = convex_sum(a, b)) return std::move(*sum);
  if (is_tangled(a.closed_ring(0), b.closed_ring(0)))
    return a.vertex_count() >= b.vertex_count() ? tangled_sum(a, b) : tangled_sum(b, a);
  Overlay job;
  job.begin_layer(FillRule::positive);
  for (std::size_t i = 0; i < a.ring_count(); ++i) {
    if (!matters(a, i, b.bounds())) continue;
    for (std::size_t j = 0; j < b.ring_count(); ++j) {
      if (matters(b, j, a.bounds())) convolution.add(a.closed_ring(i), b.closed_ring(j), job);
    }
  }
  return without_cracks(job);
}

/// Valid polygons with their area on the left, which may overlap each other.
std::vector<Region> polygons_of(const Region& region) {
  std::vector<Region> polygons;
  polygons.reserve(region.polygon_count());
  overlay::Paths rings;
  for (std::size_t index = 0; index < region.polygon_count(); ++index) {
    const auto [shell, end] = region.rings_of(index);
    // A ring that proves simple is spared the repair.
    rings.clear();
    if (end == shell + 1) overlay::add_oriented(region, index, rings);
    if (rings.size() == 1) {
      polygons.emplace_back(rings[0]);
      continue;
    }
    const Region valid = repair(region.polygon(index));
    for (std::size_t part = 0; part < valid.polygon_count(); ++part) polygons.push_back(valid.polygon(part));
  }
  return polygons;
}

Region sum_of_parts(std::span<const Point> points, const Lines& lines, const Region& region, const Region& shape) {
  const std::vector<Region> polygons = polygons_of(region);
  const std::vector<Region> pieces = polygons_of(shape);
  std::vector<Region> sums((polygons.size() + lines.size() + points.size()) * pieces.size());
  std::optional<Stage> stage;
  if (sums.size() > 1) stage.emplace("summing", sums.size());
  parallel_for(sums.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const Region& piece = pieces[index % pieces.size()];
      const std::size_t part = index / pieces.size();
      if (part < polygons.size()) {
        sums[index] = polygon_sum(polygons[part], piece);
      } else {
        const std::size_t line = part - polygons.size();
        sums[index] = line_sum(line < lines.size() ? lines[line] : points.subspan(line - lines.size(), 1), piece);
      }
      if (stage) stage->advance();
    }
  });
  stage.reset();
  return sums.size() == 1 ? std::move(sums[0]) : union_all(sums);
}

}  // namespace

Region minkowski_sum(const Region& a, const Region& b) {
  if (std::optional<Region> sum = convex_sum(a, b)) return std::move(*sum);
  return sum_of_parts({}, {}, a, b);
}

Region minkowski_sum(const Lines& lines, const Region& shape) { return sum_of_parts({}, lines, {}, shape); }

Region minkowski_sum(const Geometry& geometry, const Region& shape) {
  require_finite(geometry.points, "a point");
  return sum_of_parts(geometry.points, geometry.lines, geometry.region, shape);
}

Region erosion(const Region& container, const Region& shape) {
  const Region solid = repair(shape);
  if (container.empty() || solid.empty()) return {};
  // The shape's box stays within the container's, so only a rim of the outside matters.
  const Box& room = container.bounds();
  const Box positions{room.min - solid.bounds().min, room.max - solid.bounds().max};
  if (positions.empty()) return {};
  const Region outside = difference(Region(room.grown(std::max(room.width(), room.height()) / 16)), container);
  return difference(Region(positions), minkowski_sum(outside, rotated(solid, 180)));
}

}  // namespace elbowroom
