#include "formats/parts.hpp"

#include <utility>

namespace elbowroom {

std::size_t part_count(const Geometry& geometry, GeometryType type) {
  switch (part_type(type)) {
    case GeometryType::point:
      return geometry.points.size();
    case GeometryType::line_string:
      return geometry.lines.size();
    case GeometryType::polygon:
      return geometry.region.polygon_count();
    default:
      return geometry.points.size() + geometry.lines.size() + geometry.region.polygon_count();
  }
}

GeometryType written_type(const Geometry& geometry, GeometryType wanted) {
  const std::size_t all = part_count(geometry, GeometryType::collection);
  if (wanted == GeometryType::collection || (all == 0 && wanted != GeometryType::none)) return wanted;
  for (const GeometryType type : part_types) {
    if (all == 0 || part_count(geometry, type) != all) continue;
    const auto multiple = static_cast<GeometryType>(static_cast<int>(type) + 3);
    return all > 1 || wanted == multiple ? multiple : type;
  }
  return GeometryType::collection;
}

bool PolygonBuilder::add(std::span<const Point> ring) {
  if (!std::exchange(has_shell_, true)) {
    region_.add_polygon(ring);
    return true;
  }
  if (region_.polygon_count() == polygons_before_) return ring.empty();
  region_.add_hole(ring);
  return true;
}

Geometry combined(std::span<const Feature> features) {
  if (features.size() == 1) return features[0].geometry;
  Geometry all;
  for (const Feature& feature : features) {
    const Geometry& geometry = feature.geometry;
    all.points.insert(all.points.end(), geometry.points.begin(), geometry.points.end());
    for (std::size_t line = 0; line < geometry.lines.size(); ++line) all.lines.add(geometry.lines[line]);
    all.region.add(geometry.region);
  }
  return all;
}

}  // namespace elbowroom
