// Regions as GEOS's geometry, and back. Including this starts GEOS, so its functions without a context can be called.
#pragma once

#include <geos_c.h>

#include <memory>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::geos {

inline const bool started = (initGEOS(nullptr, nullptr), true);

struct Free {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy(geometry); }
};
using Shape = std::unique_ptr<GEOSGeometry, Free>;

inline GEOSCoordSequence* sequence_of(std::span<const Point> points) {
  return GEOSCoordSeq_copyFromBuffer(&points.data()->x, unsigned(points.size()), 0, 0);
}

/// The cheapest way to hand GEOS many points.
inline Shape line_through(std::span<const Point> points) {
  return Shape(GEOSGeom_createLineString(sequence_of(points)));
}

inline Shape from(const Region& region) {
  std::vector<GEOSGeometry*> rings;
  for (std::size_t ring = 0; ring < region.ring_count(); ++ring)
    rings.push_back(GEOSGeom_createLinearRing(sequence_of(region.closed_ring(ring))));
  std::vector<GEOSGeometry*> polygons;
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    polygons.push_back(GEOSGeom_createPolygon(rings[shell], rings.data() + shell + 1, end - shell - 1));
  }
  if (polygons.size() == 1) return Shape(polygons[0]);
  return Shape(GEOSGeom_createCollection(GEOS_MULTIPOLYGON, polygons.data(), unsigned(polygons.size())));
}

/// Of a line or a ring.
inline std::vector<Point> points_of(const GEOSGeometry* line) {
  std::vector<Point> points(std::size_t(GEOSGeomGetNumPoints(line)));
  if (!points.empty()) GEOSCoordSeq_copyToBuffer(GEOSGeom_getCoordSeq(line), &points.data()->x, 0, 0);
  return points;
}

/// The polygons of `shape`, without its points and lines.
inline Region region_of(const Shape& shape) {
  Region region;
  for (int index = 0; index < GEOSGetNumGeometries(shape.get()); ++index) {
    const GEOSGeometry* part = GEOSGetGeometryN(shape.get(), index);
    if (GEOSGeomTypeId(part) != GEOS_POLYGON) continue;
    region.add_polygon(points_of(GEOSGetExteriorRing(part)));
    for (int hole = 0; hole < GEOSGetNumInteriorRings(part); ++hole)
      region.add_hole(points_of(GEOSGetInteriorRingN(part, hole)));
  }
  return region;
}

}  // namespace elbowroom::bench::geos
