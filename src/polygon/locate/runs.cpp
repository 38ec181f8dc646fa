#include "polygon/locate/runs.hpp"

#include <algorithm>
#include <array>
#include <memory_resource>
#include <optional>

namespace elbowroom::locating {
namespace {

/// The edges through a point cut the plane round it into sectors. Whether each is filled tells where the point lies,
/// even if rings overlap, double back or share edges.
class Sectors {
 public:
  explicit Sectors(Point centre) : centre_(centre) {}

  /// Adds the runs of one region, and returns the last.
  const Run* add_region(const Point* vertices, const Run* run) {
    for (int winding = 0;; ++run) {
      const Crossings crossings = run->crossings(vertices, centre_);
      winding += crossings.winding;
      if (crossings.touches != 0) add_spokes(vertices + run->first, run->edges);
      if (run->last_of == Run::nothing) continue;
      if (!polygon_open_) vetoes_.push_back(0);
      rings_.push_back({winding, static_cast<std::uint32_t>(vetoes_.size() - 1), run->hole != 0});
      vetoes_.back() += rings_.back().veto();
      winding = 0;
      polygon_open_ = run->last_of == Run::ring;
      if (run->last_of == Run::cell || run[1].region != run->region) return run;
    }
  }

  /// Walks once round, anticlockwise from just above the ray.
  Location walk() {
    std::ranges::sort(spokes_, [&](const Spoke& a, const Spoke& b) { return before(a.end, b.end); });
    auto filled_polygons = std::ranges::count(vetoes_, 0);
    const bool filled_at_start = filled_polygons > 0;
    for (std::size_t i = 0; i + 1 < spokes_.size(); ++i) {
      Ring& ring = rings_[spokes_[i].ring];
      int& vetoes = vetoes_[ring.polygon];
      filled_polygons -= static_cast<int>(vetoes == 0);
      vetoes -= ring.veto();
      ring.winding += spokes_[i].step;
      vetoes += ring.veto();
      filled_polygons += static_cast<int>(vetoes == 0);
      const bool in_sector = before(spokes_[i].end, spokes_[i + 1].end);
      if (in_sector && (filled_polygons > 0) != filled_at_start) return Location::boundary;
    }
    return filled_at_start ? Location::inside : Location::outside;
  }

 private:
  struct Ring {
    int winding;
    std::uint32_t polygon;
    bool hole;

    [[nodiscard]] int veto() const { return locating::veto(winding, hole); }
  };
  struct Spoke {
    Point end;
    std::uint32_t ring;
    int step;
  };

  void add_spokes(const Point* vertices, std::size_t edges) {
    const auto ring = static_cast<std::uint32_t>(rings_.size());
    for (const Point* edge = vertices; edge != vertices + edges; ++edge) {
      if (!bounds(Segment{edge[0], edge[1]}).contains(centre_) || turn(edge[0], edge[1], centre_) != 0) continue;
      if (edge[0] != centre_) spokes_.push_back({edge[0], ring, -1});
      if (edge[1] != centre_) spokes_.push_back({edge[1], ring, 1});
    }
  }

  /// By angle, from above 0 up to 360 degrees.
  [[nodiscard]] bool before(Point a, Point b) const {
    const auto in_first_half = [&](Point p) { return p.y > centre_.y || (p.y == centre_.y && p.x < centre_.x); };
    return in_first_half(a) != in_first_half(b) ? in_first_half(a) : turn(centre_, a, b) > 0;
  }

  Point centre_;
  bool polygon_open_ = false;
  // Points on edges are common in gridded data, and nearly all need no heap.
  std::array<std::byte, 1024> buffer_;
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size()};
  std::pmr::vector<Ring> rings_{&memory_};
  std::pmr::vector<int> vetoes_{&memory_};  // for each polygon
  std::pmr::vector<Spoke> spokes_{&memory_};
};

/// As `search`, for a point that may be on edges of the first region. `run` is the first of a polygon.
[[gnu::noinline]] Whereabouts search_round_point(const Point* vertices, const Run* run, Point point) {
  for (;; ++run) {
    Sectors sectors(point);
    run = sectors.add_region(vertices, run);
    const Location location = sectors.walk();
    if (location != Location::outside) return {static_cast<std::int32_t>(run->region), location};
    if (run->last_of == Run::cell) return {};
  }
}

/// The same in a whole region, from the polygon of `shell` on.
Location locate_round_point(const Region& region, std::uint32_t shell, Point point) {
  thread_local std::vector<Run> runs;
  runs.clear();
  add_whole_rings(region, 0, 0, runs);
  runs.back().last_of = Run::cell;
  return search_round_point(region.points().data(), &runs[shell], point).location;
}

/// Where a point on a ring lies in it, if the ring passes there just once and does not double back. Then there are two
/// sectors, and the ring winds once more round the one on its left.
std::optional<Location> locate_if_passed_once(std::span<const Point> ring, const Crossings& crossings, Point point) {
  const Point* edge = crossings.last_touched;
  if (ring.size() < 3 || crossings.touches != (edge[0] == point || edge[1] == point ? 2 : 1)) return std::nullopt;
  // The later of a vertex's two edges starts there, unless the ring does.
  const Point before = edge[0] == point ? edge[-1] : edge[0];
  const Point after = edge[1] == point ? ring[1] : edge[1];
  const auto counted_on_left = [](Point from, Point to) { return from.y != to.y ? to.y < from.y : from.x < to.x; };
  bool left = counted_on_left(before, point);
  if (left != counted_on_left(point, after)) {
    const int side = turn(before, point, after);
    if (side == 0) return std::nullopt;
    left = side < 0;
  }
  return crossings.winding == 0 || crossings.winding == (left ? 1 : -1) ? Location::boundary : Location::inside;
}

}  // namespace

void add_whole_rings(const Region& region, std::uint32_t number, std::uint32_t first_vertex, std::vector<Run>& runs) {
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    for (std::uint32_t ring = shell; ring < end; ++ring) {
      const auto edges = static_cast<std::uint32_t>(region.ring(ring).size());
      runs.push_back({.first = first_vertex,
                      .edges = edges,
                      .region = number,
                      .hole = ring != shell,
                      .last_of = ring + 1 == end ? Run::polygon : Run::ring});
      first_vertex += edges + 1;
    }
  }
}

Whereabouts search(const Point* vertices, const Run* run, const Point& point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return {};
  const Run* polygon = run;
  bool filled = true;
  for (int winding = 0;; ++run) {
    const Crossings crossings = run->crossings(vertices, point);
    if (crossings.touches != 0) [[unlikely]] {
      return search_round_point(vertices, polygon, point);
    }
    winding += crossings.winding;
    if (run->last_of == Run::nothing) continue;
    filled &= veto(winding, run->hole) == 0;
    winding = 0;
    if (run->last_of == Run::ring) continue;
    if (run->last_of == Run::cell || filled) {
      const int held = static_cast<int>(filled);
      return {static_cast<std::int32_t>(run->region) | (held - 1), static_cast<Location>(2 * held - 1)};
    }
    polygon = run + 1;
    filled = true;
  }
}

Location locate_in_only_ring(const Region& region, const Point& point) {
  const std::span<const Point> ring = region.points().first(region.points().size() - 1);
  const Crossings crossings = crossings_of(ring.data(), ring.size(), point);
  if (crossings.touches == 0) return crossings.winding != 0 ? Location::inside : Location::outside;
  const std::optional<Location> plain = locate_if_passed_once(ring, crossings, point);
  return plain ? *plain : locate_round_point(region, 0, point);
}

}  // namespace elbowroom::locating

namespace elbowroom {

Location locate(const Region& region, Point point) {
  if (!region.bounds().contains(point)) return Location::outside;
  if (region.ring_count() == 1) return locating::locate_in_only_ring(region, point);
  const std::span<const std::uint32_t> ends = region.ring_ends();
  // A ring with no edge level with the point does not wind round it. One scan passes over any number of those.
  const auto next_near = [&](std::uint32_t ring) {
    if (ring == 0 || ring == ends.size()) return ring;
    const std::size_t edge = locating::skip_to_level(region.points(), ends[ring - 1], point.y);
    while (ends[ring] <= edge + 1) ++ring;
    return ring;
  };
  std::uint32_t ring = 0;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    if (ring < shell) ring = next_near(shell);
    bool filled = ring == shell;
    for (; filled && ring < end; ring = filled ? next_near(ring + 1) : ring) {
      const std::span<const Point> vertices = region.ring(ring);
      const locating::Crossings crossings = locating::crossings_of(vertices.data(), vertices.size(), point);
      if (crossings.touches != 0) return locating::locate_round_point(region, shell, point);
      filled = locating::veto(crossings.winding, ring != shell) == 0;
    }
    if (filled) return Location::inside;
  }
  return Location::outside;
}

}  // namespace elbowroom
