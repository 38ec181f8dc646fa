// Finds the lines and shapes that a new label's `along` or `inside` names.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dxf/document.hpp"
#include "elbowroom/placement.hpp"

namespace elbowroom {

struct Figure {
  enum class Kind : std::uint8_t { line, polygon };

  Kind kind = Kind::line;
  /// A line, or a polygon's shell and then its holes, each ending on its first point. None is empty.
  std::vector<std::vector<Point>> paths;
};

struct Guide {
  Figure figure;            // a line or a polygon; a line that ends where it starts counts as a polygon
  double radius = 0;        // how far its ink reaches to each side
  Obstacles ink;            // the guide alone, which a label keeps clear of even where the drawing does not have it
  Region area;              // of a polygon
  std::string_view handle;  // of the entity that draws it, if one does
};

/// The point that `name` is, as WKT or as "X,Y".
[[nodiscard]] std::optional<Point> point_named(std::string_view name);

/// It refers to the document, which must outlive it.
class Guides {
 public:
  explicit Guides(const dxf::Document& document) : document_(document) {}

  /// `name` is WKT, a file, `layer:NAME` or `handle:HEX`. Throws if that holds no line or closed shape.
  /// The result lives as long as this object.
  [[nodiscard]] const std::vector<Guide>& find(const std::string& name);

 private:
  [[nodiscard]] std::vector<Guide> read(const std::string& name);
  [[nodiscard]] const dxf::Entity& entity_of(std::string_view handle);

  const dxf::Document& document_;
  std::map<std::string, std::vector<Guide>> found_;
  std::unordered_map<std::uint64_t, const dxf::Entity*> by_handle_;  // filled when first needed
};

}  // namespace elbowroom
