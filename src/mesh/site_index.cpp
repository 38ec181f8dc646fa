#include "mesh/site_index.hpp"

#include "core/turn.hpp"
#include "index/hilbert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/site_index.cpp"
#include <hwy/foreach_target.h>

#include "index/columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace elbowroom::HWY_NAMESPACE {
namespace {

using mesh::SiteIndex;

class SiteSearch {
 public:
  HWY_INLINE SiteSearch(const SiteIndex& sites, const Point& point) : sites_(sites), point_(point) {
    visit_near(sites.index, sites.index.level_count() - 1, 0, point, point, limit_,
               [&](std::uint32_t number) HWY_ATTR { scan(number); });
  }

  [[nodiscard]] HWY_INLINE mesh::Guess guess() const {
    const Doubles d;
    const auto near = hn::Lt(*least_, hn::Set(d, limit_));
    const double place = hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(near, *place_)));
    return {sites_.vertices[static_cast<std::uint32_t>(place)],
            limit_ < infinity && hn::CountTrue(d, near) == 1 && hn::AllTrue(d, hn::Ge(*next_, hn::Set(d, limit_)))};
  }

 private:
  HWY_INLINE void scan(std::uint32_t number) {
    const Doubles d;
    const SiteIndex::Batch& batch = sites_.batches[number];
    __builtin_prefetch(&sites_.vertices[number * SiteIndex::Batch::size]);
    const Lanes places = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<double>(number) * SiteIndex::Batch::size));
    for (std::size_t lane = 0; lane < SiteIndex::Batch::size; lane += hn::Lanes(d)) {
      const Lanes square = square_of(hn::Sub(hn::Load(d, batch.x + lane), hn::Set(d, point_.x)),
                                     hn::Sub(hn::Load(d, batch.y + lane), hn::Set(d, point_.y)));
      place_.set(
          hn::IfThenElse(hn::Lt(square, *least_), hn::Add(places, hn::Set(d, static_cast<double>(lane))), *place_));
      next_.lower_to(hn::Max(square, *least_));
      least_.lower_to(square);
    }
    limit_ = --scans_left_ == 0 ? -1 : hn::GetLane(hn::MinOfLanes(d, *least_)) * (1 + 0x1p-48) + underflow_error;
  }

  // Each lane's least square, its place, and its next least.
  Kept least_{infinity};
  Kept place_{0};
  Kept next_{infinity};
  const SiteIndex& sites_;
  const Point& point_;
  double limit_ = infinity;  // a site whose rounded square is this large is truly further than the best
  int scans_left_ = 64;
};

}  // namespace

mesh::Guess find_nearest_site(const SiteIndex& sites, const Point& point) { return SiteSearch(sites, point).guess(); }

}  // namespace elbowroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace elbowroom {

HWY_EXPORT(find_nearest_site);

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
}

mesh::Guess mesh::SiteIndex::nearest(Point point) const {
  return HWY_DYNAMIC_DISPATCH(find_nearest_site)(*this, point);
}

}  // namespace elbowroom
#endif
