#include "mesh/site_index.hpp"

#include <cmath>

#include "core/turn.hpp"
#include "elbowroom/region.hpp"
#include "index/hilbert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/site_index.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using mesh::SiteIndex;

/// Keeps the nearest of the sites that it is shown, each once.
class Scanner {
 public:
  HWY_INLINE explicit Scanner(const Point& point) : point_(point) {}

  /// The sites from place `first` on, and before `end`. Their columns start at `x` and `y`.
  template <std::size_t count>
  HWY_INLINE void scan(const double* x, const double* y, std::uint32_t first, std::uint32_t end = UINT32_MAX) {
    const Doubles d;
    const Lanes start = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<double>(first)));
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(d)) {
      const Lanes places = hn::Add(start, hn::Set(d, static_cast<double>(lane)));
      Lanes square = square_of(hn::Sub(hn::LoadU(d, x + lane), hn::Set(d, point_.x)),
                               hn::Sub(hn::LoadU(d, y + lane), hn::Set(d, point_.y)));
      if (end != UINT32_MAX) square = hn::IfThenElse(hn::Lt(places, hn::Set(d, end)), square, hn::Set(d, infinity));
      place_.set(hn::IfThenElse(hn::Lt(square, *least_), places, *place_));
      next_.lower_to(hn::Max(square, *least_));
      least_.lower_to(square);
    }
  }

  /// A site whose rounded square is this large is truly further than the best.
  [[nodiscard]] HWY_INLINE double limit() const {
    return hn::GetLane(hn::MinOfLanes(Doubles(), *least_)) * (1 + 0x1p-48) + underflow_error;
  }

  /// All the sites below `limit` have been shown.
  [[nodiscard]] HWY_INLINE mesh::Guess guess(const std::vector<mesh::Vertex>& vertices, double limit) const {
    const Doubles d;
    const auto near = hn::Lt(*least_, hn::Set(d, limit));
    const double place = hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(near, *place_)));
    return {vertices[static_cast<std::uint32_t>(place)],
            limit < infinity && hn::CountTrue(d, near) == 1 && hn::AllTrue(d, hn::Ge(*next_, hn::Set(d, limit)))};
  }

 private:
  // Each lane's least square, its place, and its next least.
  Kept least_{infinity};
  Kept place_{0};
  Kept next_{infinity};
  const Point& point_;
};

HWY_NOINLINE mesh::Guess search_tree(const SiteIndex& sites, const Point& point) {
  constexpr std::uint32_t size = SiteIndex::Batch::size;
  Scanner scanner(point);
  double limit = infinity;
  int scans_left = 64;
  visit_near(sites.index, point, point, limit, [&](std::uint32_t number) HWY_ATTR {
    __builtin_prefetch(&sites.vertices[std::size_t{number} * size]);
    scanner.scan<size>(sites.batches[number].x, sites.batches[number].y, number * size);
    limit = --scans_left == 0 ? -1 : scanner.limit();
  });
  return scanner.guess(sites.vertices, limit);
}

}  // namespace

/// The four cells round the point nearly always settle it, with no branch that is hard to guess.
mesh::Guess find_nearest_site(const SiteIndex& sites, const Point& point) {
  constexpr std::uint32_t stride = SiteIndex::Cells::stride;
  const auto& [grid, x, y, reach] = sites.cells;
  if (!reach.contains(point)) return search_tree(sites, point);
  const auto [column, row] = grid.block_at(point);
  Scanner scanner(point);
  for (const std::size_t cell : {row * grid.columns() + column, (row + 1) * grid.columns() + column}) {
    const std::uint32_t end = grid.starts[cell + 2];
    std::uint32_t first = grid.starts[cell];
    if (end - first > 8 * stride) return search_tree(sites, point);
    __builtin_prefetch(grid.order.data() + first);
    for (; first < end; first += stride) scanner.scan<stride>(x.data() + first, y.data() + first, first, end);
  }
  const double limit = scanner.limit();
  const double radius = std::sqrt(limit);
  const bool is_settled = limit < infinity && grid.column_of(point.x - radius) >= column &&
                          grid.column_of(point.x + radius) <= column + 1 && grid.row_of(point.y - radius) >= row &&
                          grid.row_of(point.y + radius) <= row + 1;
  return is_settled ? scanner.guess(grid.order, limit) : search_tree(sites, point);
}

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_nearest_site);

static mesh::SiteIndex::Cells cells_of(const mesh::Mesh& mesh, std::span<const mesh::Vertex> vertices, const Box& box) {
  constexpr double sites_a_cell = 5;
  const std::vector<Point> points = to_points(vertices, [&](mesh::Vertex vertex) { return mesh.points[vertex]; });
  const double side = Grid::side_for(box, static_cast<double>(points.size()) / sites_a_cell);
  PointGrid grid(Grid(box, side), points);
  std::size_t filled = 0;
  for (std::size_t cell = 0; cell < grid.size(); ++cell)
    filled += grid.starts[cell + 1] - grid.starts[cell] > 1 ? 1 : 0;
  if (3 * filled < grid.size()) return {};

  std::vector<double> x(points.size() + mesh::SiteIndex::Cells::stride);
  std::vector<double> y(x.size());
  for (std::size_t place = 0; place < points.size(); ++place) {
    x[place] = points[grid.order[place]].x;
    y[place] = points[grid.order[place]].y;
    grid.order[place] = vertices[grid.order[place]];
  }
  return {std::move(grid), std::move(x), std::move(y), box.grown(side)};
}

mesh::SiteIndex::SiteIndex(const Mesh& mesh) : point_count(mesh.points.size()), vertices(hilbert_order(mesh.points)) {
  std::erase_if(vertices, [&](Vertex vertex) { return mesh.originals[vertex] != vertex; });
  batches.resize((vertices.size() + Batch::size - 1) / Batch::size);
  std::vector<Box> boxes(batches.size());
  for (std::size_t place = 0; place < batches.size() * Batch::size; ++place) {
    const Point point = place < vertices.size() ? mesh.points[vertices[place]] : Point{infinity, infinity};
    batches[place / Batch::size].x[place % Batch::size] = point.x;
    batches[place / Batch::size].y[place % Batch::size] = point.y;
    if (place < vertices.size()) boxes[place / Batch::size].add(point);
  }
  index = BoxIndex(boxes);
  cells = cells_of(mesh, vertices, index.bounds());
}

mesh::Guess mesh::SiteIndex::nearest(Point point) const {
  return HWY_DYNAMIC_DISPATCH(find_nearest_site)(*this, point);
}

}  // namespace elbowroom
#endif
