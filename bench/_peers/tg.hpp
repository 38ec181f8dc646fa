// Regions as tg's geometry.
#pragma once

extern "C" {
#include <tg.h>
}

#include <memory>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::tg {

struct Free {
  void operator()(tg_geom* geometry) const { tg_geom_free(geometry); }
};
using Shape = std::unique_ptr<tg_geom, Free>;

/// Builds the index too. TG_YSTRIPES is the fastest for locating points.
inline Shape from(const Region& region, tg_index index = TG_NATURAL) {
  std::vector<tg_ring*> rings;
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring) {
    const std::span<const Point> points = region.closed_ring(ring);
    rings.push_back(tg_ring_new_ix(reinterpret_cast<const tg_point*>(points.data()), int(points.size()), index));
  }
  std::vector<tg_poly*> polygons;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    polygons.push_back(tg_poly_new(rings[shell], rings.data() + shell + 1, int(end - shell - 1)));
  }
  Shape shape(polygons.size() == 1 ? tg_geom_new_polygon(polygons[0])
                                   : tg_geom_new_multipolygon(polygons.data(), int(polygons.size())));
  for (tg_poly* polygon : polygons) tg_poly_free(polygon);
  for (tg_ring* ring : rings) tg_ring_free(ring);
  return shape;
}

}  // namespace elbowroom::bench::tg
