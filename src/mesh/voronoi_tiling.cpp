// Four more sites stand so far out that their cells miss the box. They close every other cell and keep its corners
// near, so rays, sites in a line and the huge circles along a straight hull need no code of their own.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/compact.hpp"
#include "core/convex.hpp"
#include "core/large_pages.hpp"
#include "core/parallel.hpp"
#include "core/turn.hpp"
#include "core/two.hpp"
#include "elbowroom/error.hpp"
#include "mesh/dual.hpp"
#include "mesh/repeats.hpp"
#include "mesh/tiling.hpp"

namespace elbowroom::mesh {
namespace {

/// Centres that are nearer than this share of their coordinates differ only by rounding.
constexpr double rounding_noise = 0x1p-49;

double reach_of(Point point) { return std::max(std::abs(point.x), std::abs(point.y)); }

/// 1 if a step leads to a lesser point, by x and then y, and 0 if to a greater.
std::uint64_t falls(Point step) { return std::bit_cast<std::uint64_t>(step.x != 0 ? step.x : step.y) >> 63; }

Mesh triangulate_with_outposts(std::span<const Point> sites, const Box& box) {
  require_finite(sites, "a site");
  Box frame = bounds(sites);
  frame.add(box);
  if (!(magnitude(frame) <= 1e300)) throw Error("the sites or their clip reach beyond 1e300");
  frame = frame.grown(2 * std::max({frame.width(), frame.height(), magnitude(frame) * 0x1p-40, 0x1p-1000}));
  std::vector<Point> points;
  points.reserve(sites.size() + 4);
  points.assign(sites.begin(), sites.end());
  points.insert(points.end(), {frame.min, {frame.max.x, frame.min.y}, frame.max, {frame.min.x, frame.max.y}});
  return triangulate(points);
}

/// `Dual::centre` of a triangle and the next, to the same bits, side by side in vectors.
void find_two_centres(const Dual& dual, std::uint32_t triangle, Point* centres) {
  const auto [a0, b0, c0] = dual.sites_of(triangle);
  const auto [a1, b1, c1] = dual.sites_of(triangle + 1);
  const auto at = [&](std::uint32_t site) { return as_two(dual.points[site]); };
  const auto columns = [](Two p, Two q) { return std::array{Two{p[0], q[0]}, Two{p[1], q[1]}}; };
  const std::array origins{at(a0), at(a1)};
  const auto [u_x, u_y] = columns(at(b0) - origins[0], at(b1) - origins[1]);
  const auto [v_x, v_y] = columns(at(c0) - origins[0], at(c1) - origins[1]);
  const Two squares = (u_x * u_x + u_y * u_y) + (v_x * v_x + v_y * v_y);
  const Two product = u_x * v_y - u_y * v_x;
  const auto [x, y] = centre_from_origin(u_x, u_y, v_x, v_y, product);
  for (const std::uint32_t lane : {0, 1}) {
    centres[lane] = is_well_shaped(squares[lane], product[lane]) ? as_point(origins[lane] + Two{x[lane], y[lane]})
                                                                 : dual.centre(triangle + lane);
  }
}

/// A side of the box: where coordinate `across` is `level`. It is inside where that coordinate, times `sign`, is more.
struct Side {
  double Point::*across;
  double Point::*along;
  double level;
  double sign;

  [[nodiscard]] double depth_of(Point point) const { return (point.*across - level) * sign; }

  /// Where the edge between the cells of two sites crosses it. The sites give that more precisely than the edge's ends,
  /// which may be far away. Neither order matters, so both cells get the same bits.
  [[nodiscard]] Point crossing(const Segment& edge, Point site, Point neighbour) const {
    const Point middle = site * 0.5 + neighbour * 0.5;
    const Point step = std::max(site, neighbour) - std::min(site, neighbour);
    // Dividing last keeps whole numbers exact, and the scale keeps the product in range.
    const Point normal = step * std::ldexp(1.0, std::min(-std::ilogb(reach_of(step)), 1000));
    const double place = middle.*along - (level - middle.*across) * normal.*across / normal.*along;
    const Box span = bounds(edge);
    Point point;
    point.*across = level;
    // In this order, a NaN from a bisector that lies on the side gives the edge's lower end.
    point.*along = std::max(span.min.*along, std::min(place, span.max.*along)) + 0.0;
    return point;
  }
};

class Tiler {
 public:
  Tiler(const Dual& dual, Tiling& tiling) : dual_(dual), tiling_(tiling), crossings_(dual.points.size() / 2) {
    std::vector<Point>& centres = tiling.points;
    centres.reserve(dual.sites.size() / 3 * 17 / 16);
    if (!compact) prefer_large_pages(centres.data(), centres.capacity() * sizeof(Point));
    centres.resize(dual.sites.size() / 3);
    parallel_for(centres.size(), 8192, [&](std::size_t begin, std::size_t end) {
      auto triangle = static_cast<std::uint32_t>(begin);
      for (const Dual own = dual_; !compact && triangle + 66 < end; triangle += 2) {
        for (const std::uint32_t site : own.sites.subspan(std::size_t{3} * (triangle + 64), 6))
          __builtin_prefetch(&own.points[site]);
        find_two_centres(own, triangle, &centres[triangle]);
      }
      for (; triangle < end; ++triangle) centres[triangle] = dual_.centre(triangle);
    });
  }

  /// Each in turn, by clipping it.
  void add_tiles(std::span<const std::uint32_t> firsts) {
    const double at_most = most_noise();
    vertices_ =
        dual_.join_across([&](std::uint32_t edge, std::uint32_t twin) { return share_centre(edge, twin, at_most); });
    for (const std::uint32_t first : firsts) {
      tile_ = {dual_.sites[first]};
      add_corners(first);
      tiling_.tiles.push_back(tile_);
    }
    tiling_.untangle();
  }

  /// The same tiles. Nearly all need no clipping and are plainly convex, which shows at each vertex for three at once.
  /// Those are left unlisted, with their first half-edge for `begin`.
  void add_tiles_quickly(std::span<const std::uint32_t> firsts, std::span<const std::uint32_t> degrees) {
    const std::vector<HalfEdge> lowest_edges = find_lowest_edges();
    bool is_tangled = false;
    std::vector<Point> outline;
    for (std::size_t index = 0; index < firsts.size(); ++index) {
      const Vertex later = dual_.sites[firsts[std::min(index + 32, firsts.size() - 1)]];
      __builtin_prefetch(&lowest_edges[later]);
      __builtin_prefetch(&degrees[later]);
      const HalfEdge first = firsts[index];
      const std::uint32_t site = dual_.sites[first];
      if (lowest_edges[site] < doubtful) {
        tiling_.tiles.push_back({site, first, degrees[site], lowest_edges[site], Tiling::Shape::unlisted});
        continue;
      }
      tile_ = {site};
      add_corners(first);
      tile_.shape = tiling_.shape_of(tile_, outline);
      is_tangled = is_tangled || tile_.shape == Tiling::Shape::tangled;
      tiling_.tiles.push_back(tile_);
    }
    if (!is_tangled) return;
    list_corners();
    tiling_.untangle();
    // A tile that is inside out between corners of the box has none that may merge, and its neighbours would overlap.
    if (has_area(tiling_.box) &&
        std::ranges::find(tiling_.tiles, Tiling::Shape::tangled, &Tiling::Tile::shape) != tiling_.tiles.end())
      throw Error("the clip is only a few rounding steps wide, too narrow to share out among these sites");
  }

  /// Gives each unlisted tile the centres round its site.
  void list_corners() {
    std::vector<Tiling::Tile>& tiles = tiling_.tiles;
    std::vector<std::uint32_t> places(tiles.size());
    auto total = static_cast<std::uint32_t>(tiling_.corners.size());
    for (std::size_t index = 0; index < tiles.size(); ++index)
      places[index] =
          std::exchange(total, total + (tiles[index].shape == Tiling::Shape::unlisted ? tiles[index].size : 0));
    tiling_.corners.resize(total);
    const auto fetch = [&](std::size_t index) {
      fetch_ahead(dual_.twins, 6 * index);
      fetch_ahead(tiling_.corners, 6 * index);
    };
    parallel_for(tiles.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for_each_by_size(tiles, begin, end, fetch, [&](std::size_t index) { fill_in(tiles[index], places[index]); });
    });
  }

 private:
  static constexpr std::uint32_t unnumbered = UINT32_MAX;
  struct Corner {
    Point at;
    std::uint32_t number;
    std::uint32_t neighbour;  // the site across the edge that starts here
  };

  static constexpr HalfEdge doubtful = no_edge - 1;

  [[nodiscard]] double most_noise() const { return rounding_noise * magnitude(bounds(dual_.points.last(4))); }

  [[nodiscard]] bool share_centre(std::uint32_t edge, std::uint32_t twin, double at_most) const {
    const Point centre = tiling_.points[edge / 3];
    const double gap = reach_of(tiling_.points[twin / 3] - centre);
    return gap <= at_most && gap <= rounding_noise * std::max(reach_of(centre), reach_of(dual_.start(edge)));
  }

  /// For each site whose cell is convex, goes round once and stays as it is, the half-edge from it in the triangle of
  /// the lowest corner. The others get `doubtful` or more. Also fills `vertices_`.
  std::vector<HalfEdge> find_lowest_edges() {
    const std::span<const Point> centres = tiling_.points;
    const std::span<const HalfEdge> twins = dual_.twins;
    const double at_most = most_noise();
    const Box box = tiling_.box;
    vertices_.reset(centres.size());
    std::vector<HalfEdge> lowest_edges(dual_.points.size(), no_edge);
    constexpr std::size_t block = 256;
    for (std::size_t begin = 0; begin < centres.size(); begin += block) {
      // Where a cell's rim stops falling. They are listed with no branch, since one could not be guessed.
      std::array<HalfEdge, block> troughs;
      std::size_t count = 0;
      for (std::size_t triangle = begin; triangle < std::min(begin + block, centres.size()); ++triangle) {
        const Point centre = centres[triangle];
        const std::size_t first = 3 * triangle;
        fetch_ahead(centres, triangle);
        __builtin_prefetch(&dual_.sites[first]);
        if (std::max({twins[first], twins[first + 1], twins[first + 2]}) < twins.size() && box.contains(centre))
            [[likely]] {
          const Point u = centres[twins[first] / 3] - centre;
          const Point v = centres[twins[first + 1] / 3] - centre;
          const Point w = centres[twins[first + 2] / 3] - centre;
          const double longest = std::max(std::max(reach_of(u), reach_of(v)), reach_of(w));
          // No spoke that is as short as noise makes so large a product.
          const double sure = longest * (longest * (2 * cross_error) + 4 * at_most) + underflow_error;
          if (cross(u, v) > sure && cross(v, w) > sure && cross(w, u) > sure) [[likely]] {
            // Of three spokes that go right round, one or two rise. Where two do, their cell has a trough.
            troughs[count] = static_cast<HalfEdge>(first + falls(w) + 2 * falls(u));
            count += (falls(u) + falls(v) + falls(w)) & 1;
            continue;
          }
        }
        doubt(static_cast<std::uint32_t>(triangle), at_most, lowest_edges);
      }
      for (const HalfEdge edge : std::span(troughs).first(count)) __builtin_prefetch(&lowest_edges[dual_.sites[edge]]);
      for (const HalfEdge edge : std::span(troughs).first(count)) {
        HalfEdge& lowest = lowest_edges[dual_.sites[edge]];
        lowest = lowest == no_edge ? edge : doubtful;
      }
    }
    return lowest_edges;
  }

  void doubt(std::uint32_t triangle, double at_most, std::span<HalfEdge> lowest_edges) {
    for (HalfEdge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      lowest_edges[dual_.sites[edge]] = doubtful;
      const HalfEdge twin = dual_.twins[edge];
      if (twin < dual_.twins.size() && share_centre(edge, twin, at_most)) vertices_.join(triangle, twin / 3);
    }
  }

  void fill_in(Tiling::Tile& tile, std::uint32_t begin) const {
    if (tile.shape != Tiling::Shape::unlisted) return;
    std::uint32_t* const ring = &tiling_.corners[begin];
    const Tiling::Tile given = tile;
    std::uint32_t lowest = 0;
    for (std::uint32_t corner = 0, edge = given.begin; corner < given.size;
         ++corner, edge = dual_.twins[previous(edge)]) {
      ring[corner] = edge / 3;
      lowest |= corner * static_cast<std::uint32_t>(edge == given.lowest);
    }
    tile = {given.site, begin, given.size, lowest, Tiling::Shape::sound};
  }

  /// Appends those of the site at which a half-edge starts, and makes them the ring of `tile_`.
  void add_corners(std::uint32_t first) {
    std::vector<std::uint32_t>& corners = tiling_.corners;
    tile_.begin = static_cast<std::uint32_t>(corners.size());
    if (compact || !add_if_inside(first)) add_clipped(first);
    if (corners.size() > tile_.begin + 1 && corners.back() == corners[tile_.begin]) corners.pop_back();
    tile_.size = static_cast<std::uint32_t>(corners.size() - tile_.begin);
  }

  /// Calls `visit(vertex, half-edge from the neighbour that follows it)`, anticlockwise.
  template <class Visit>
  void go_round(std::uint32_t first, const Visit& visit) {
    std::uint32_t edge = first;
    do {
      const std::uint32_t inward = previous(edge);
      visit(vertices_.find(edge / 3), inward);
      edge = dual_.twins[inward];
    } while (edge != first);
  }

  void add_corner(std::uint32_t vertex) {
    std::vector<std::uint32_t>& corners = tiling_.corners;
    if (corners.size() == tile_.begin || corners.back() != vertex) corners.push_back(vertex);
  }

  bool add_if_inside(std::uint32_t first) {
    bool inside = true;
    go_round(first, [&](std::uint32_t vertex, std::uint32_t) {
      inside &= tiling_.box.contains(tiling_.points[vertex]);
      add_corner(vertex);
    });
    if (!inside) tiling_.corners.resize(tile_.begin);
    return inside;
  }

  void add_clipped(std::uint32_t first) {
    ring_.clear();
    go_round(first, [&](std::uint32_t vertex, std::uint32_t inward) {
      ring_.push_back({tiling_.points[vertex], vertex, dual_.sites[inward]});
    });
    const Box& box = tiling_.box;
    for (const Side& side : {Side{&Point::x, &Point::y, box.min.x, 1}, Side{&Point::x, &Point::y, box.max.x, -1},
                             Side{&Point::y, &Point::x, box.min.y, 1}, Side{&Point::y, &Point::x, box.max.y, -1}}) {
      cut_at(side);
    }
    for (const Corner& corner : ring_) add_corner(corner.number != unnumbered ? corner.number : number_of(corner.at));
  }

  /// Sutherland and Hodgman's step.
  void cut_at(const Side& side) {
    kept_.clear();
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      const Corner& from = ring_[i];
      const Point to = ring_[i + 1 == ring_.size() ? 0 : i + 1].at;
      const double depth = side.depth_of(from.at);
      const double next_depth = side.depth_of(to);
      if (depth >= 0) kept_.push_back(from);
      if (std::min(depth, next_depth) >= 0 || std::max(depth, next_depth) <= 0) continue;
      const Point crossing = side.crossing({from.at, to}, dual_.points[tile_.site], dual_.points[from.neighbour]);
      kept_.push_back({crossing, unnumbered, from.neighbour});
    }
    ring_.swap(kept_);
  }

  std::uint32_t number_of(Point crossing) {
    const std::uint32_t number = crossings_.first_number(crossing, static_cast<std::uint32_t>(tiling_.points.size()));
    if (number == tiling_.points.size()) tiling_.points.push_back(crossing);
    return number;
  }

  Dual dual_;
  Tiling& tiling_;
  DisjointSets vertices_;  // triangles that share a centre
  Repeats crossings_;
  Tiling::Tile tile_{};
  std::vector<Corner> ring_;
  std::vector<Corner> kept_;
};

}  // namespace

Tiling voronoi_tiling(std::span<const Point> sites, const Box& box, std::vector<std::uint32_t>* twins) {
  Tiling tiling;
  tiling.box = box;
  if (sites.empty()) return tiling;
  Mesh mesh = triangulate_with_outposts(sites, box);
  // Their memory is still in the cache, and serves again below.
  if (!compact) mesh.leaving = std::vector<HalfEdge>();
  if (!compact) mesh.originals = std::vector<Vertex>();
  const Dual dual(mesh);
  const std::span<const std::uint32_t> starts = dual.sites;
  tiling.tiles.reserve(sites.size());
  if (twins == nullptr) tiling.corners.reserve(starts.size() * 17 / 16);

  Tiler tiler(dual, tiling);
  // Each site's first half-edge is listed with no branch, since one would often be mispredicted.
  std::vector<std::uint32_t> degrees(sites.size() + 4, 1);
  std::fill_n(degrees.begin(), sites.size(), 0);
  std::vector<std::uint32_t> firsts(sites.size() + 1);
  std::size_t count = 0;
  for (std::uint32_t edge = 0; edge < starts.size(); ++edge) {
    firsts[count] = edge;
    count += static_cast<std::size_t>(degrees[starts[edge]]++ == 0);
  }
  compact ? tiler.add_tiles(std::span(firsts).first(count))
          : tiler.add_tiles_quickly(std::span(firsts).first(count), degrees);
  if (!compact) twins == nullptr ? tiler.list_corners() : twins->swap(mesh.twins);
  return tiling;
}

}  // namespace elbowroom::mesh
