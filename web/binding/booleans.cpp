// Booleans, offsets, sums and relations.
#include "elbowroom/booleans.hpp"

#include "elbowroom/minkowski.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/simplify.hpp"
#include "values.hpp"

namespace elbowroom::web {
namespace {

template <Geometry (*operation)(const Geometry&, const Geometry&)>
constexpr auto boolean = [](const AnyShape& a, const AnyShape& b) {
  return AnyShape{operation(a.geometry, b.geometry), a.is_region && b.is_region};
};

template <bool (*holds)(const Geometry&, const Geometry&)>
constexpr auto relation = [](const Geometry& a, const Geometry& b) { return holds(a, b); };

}  // namespace

ELBOWROOM_ENTRY(union, boolean<union_of>)
ELBOWROOM_ENTRY(intersection, boolean<intersection>)
ELBOWROOM_ENTRY(difference, boolean<difference>)
ELBOWROOM_ENTRY(symmetricDifference, boolean<symmetric_difference>)
ELBOWROOM_ENTRY(unionAll, [](const std::vector<Region>& regions) { return union_all(regions); })
ELBOWROOM_ENTRY(repair, [](const AnyShape& shape) { return AnyShape{repair(shape.geometry), shape.is_region}; })

ELBOWROOM_ENTRY(offset, [](const Geometry& shape, double distance, Join join, Cap cap,
                           std::optional<double> miter_limit, std::optional<double> arc_tolerance) {
  return offset(shape, distance, {join, cap, miter_limit.value_or(OffsetOptions().miter_limit), arc_tolerance});
})
ELBOWROOM_ENTRY(simplify, [](const AnyShape& shape, double tolerance, bool grow_only) {
  return AnyShape{simplify(shape.geometry, tolerance, {grow_only}), shape.is_region};
})
ELBOWROOM_ENTRY(minkowskiSum, [](const Geometry& a, const Region& b) { return minkowski_sum(a, b); })
ELBOWROOM_ENTRY(erosion, [](const Region& container, const Region& shape) { return erosion(container, shape); })

ELBOWROOM_ENTRY(outlinesMeet, relation<outlines_meet>)
ELBOWROOM_ENTRY(intersects, relation<intersects>)
ELBOWROOM_ENTRY(overlaps, relation<overlaps>)
ELBOWROOM_ENTRY(covers, relation<covers>)
ELBOWROOM_ENTRY(contains, relation<contains>)

}  // namespace elbowroom::web
