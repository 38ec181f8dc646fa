// How the OGC types map to a Geometry, for every reader and writer.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "elbowroom/formats.hpp"

namespace elbowroom {

[[nodiscard]] constexpr bool is_multiple(GeometryType type) {
  return type >= GeometryType::multi_point && type <= GeometryType::multi_polygon;
}

/// The type of a MULTI type's parts, or else the type itself.
[[nodiscard]] constexpr GeometryType part_type(GeometryType type) {
  return is_multiple(type) ? static_cast<GeometryType>(static_cast<int>(type) - 3) : type;
}

inline constexpr std::array part_types{GeometryType::point, GeometryType::line_string, GeometryType::polygon};

/// How many points, lines or polygons there are, as `type` or its parts are.
[[nodiscard]] std::size_t part_count(const Geometry& geometry, GeometryType type);

/// `wanted` if it can hold `geometry`, or else the simplest type that can. Never `none`.
[[nodiscard]] GeometryType written_type(const Geometry& geometry, GeometryType wanted);

/// Puts the parts of `more` beside those of `all`.
void append(Geometry& all, const Geometry& more);
/// Appends all points, and the vertices of lines and polygons.
void append_vertices(std::vector<Point>& all, const Geometry& geometry);

/// Adds the rings of one polygon to a region as they are read.
class PolygonBuilder {
 public:
  explicit PolygonBuilder(Region& region) : region_(region), polygons_before_(region.polygon_count()) {}

  /// False for a hole in an empty shell.
  [[nodiscard]] bool add(std::span<const Point> ring);

  static constexpr std::string_view fault = "a polygon has a hole but no shell";

 private:
  Region& region_;
  std::size_t polygons_before_;
  bool has_shell_ = false;
};

}  // namespace elbowroom
