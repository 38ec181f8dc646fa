#include "elbowroom/booleans.hpp"

#include "overlay/box_pair.hpp"
#include "overlay/overlay.hpp"
#include "overlay/plain_pair.hpp"

namespace elbowroom {
namespace {

using overlay::Operation;
using overlay::Overlay;

bool interiors_meet(const Box& a, const Box& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

Region combine(const Region& a, const Region& b, Operation operation) {
  if (!b.empty() && !interiors_meet(a.bounds(), b.bounds())) {
    if (operation == Operation::intersect) return {};
    if (operation == Operation::subtract) return repair(a);
  }
  if (std::optional<Region> result = overlay::combine_box_pair(a, b, operation)) return std::move(*result);
  if (std::optional<Region> result = overlay::combine_plain_pair(a, b, operation)) return std::move(*result);
  Overlay job;
  operation == Operation::intersect ? job.add_near(a, b.bounds(), 0) : job.add(a, 0);
  operation == Operation::intersect || operation == Operation::subtract ? job.add_near(b, a.bounds(), 1)
                                                                        : job.add(b, 1);
  return job.finish(operation);
}

}  // namespace

Region union_of(const Region& a, const Region& b) { return combine(a, b, Operation::unite); }
Region intersection(const Region& a, const Region& b) { return combine(a, b, Operation::intersect); }
Region difference(const Region& a, const Region& b) { return combine(a, b, Operation::subtract); }
Region symmetric_difference(const Region& a, const Region& b) { return combine(a, b, Operation::exclude); }
Region repair(const Region& region) { return combine(region, {}, Operation::unite); }

Region fill(const Region& rings, FillRule rule) {
  Overlay job;
  job.begin_layer(rule);
  for (std::size_t ring = 0; ring < rings.ring_count(); ++ring) job.add_path(rings.closed_ring(ring));
  return job.finish();
}

}  // namespace elbowroom
