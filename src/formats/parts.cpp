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

void append(Geometry& all, const Geometry& more) {
  all.points.insert(all.points.end(), more.points.begin(), more.points.end());
  for (std::size_t line = 0; line < more.lines.size(); ++line) all.lines.add(more.lines[line]);
  all.region.add(more.region);
}

void append_vertices(std::vector<Point>& all, const Geometry& geometry) {
  const auto add = [&](std::span<const Point> points) { all.insert(all.end(), points.begin(), points.end()); };
  add(geometry.points);
  add(geometry.lines.points());
  for (std::size_t ring = 0; ring < geometry.region.ring_count(); ++ring) add(geometry.region.ring(ring));
}

Geometry combined(std::span<const Feature> features) {
  if (features.size() == 1) return features[0].geometry;
  Geometry all;
  for (const Feature& feature : features) append(all, feature.geometry);
  return all;
}

}  // namespace elbowroom
