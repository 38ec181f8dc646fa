// Writes small drawings as strings:
//
//   DxfBuilder().line({0, 0}, {9, 0}).on("NOTES").text("001", {1, -0.5}).str()
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// Makes an R2010 file whose standard style is Arial. Entities get the handles 100, 101, ... in hexadecimal.
class DxfBuilder {
 public:
  /// Starts an entity of any type, on the current layer.
  DxfBuilder& entity(std::string_view type) {
    return tag(0, type).tag(5, fmt::format("{:X}", next_handle_++)).tag(8, layer_);
  }
  /// Adds a group to the last entity.
  template <class Value>
  DxfBuilder& tag(int code, const Value& value) {
    (in_block_ ? blocks_ : entities_) += group(code, value);
    return *this;
  }
  DxfBuilder& xy(int code, Point p) { return tag(code, p.x).tag(code + 10, p.y); }
  /// The layer of the entities that follow.
  DxfBuilder& on(std::string_view layer_name) {
    layer_ = layer_name;
    return *this;
  }
  [[nodiscard]] std::string last_handle() const { return fmt::format("{:X}", next_handle_ - 1); }

  DxfBuilder& line(Point from, Point to) { return entity("LINE").xy(10, from).xy(11, to); }
  DxfBuilder& circle(Point centre, double radius) { return entity("CIRCLE").xy(10, centre).tag(40, radius); }
  DxfBuilder& point(Point at) { return entity("POINT").xy(10, at); }
  DxfBuilder& polyline(const std::vector<Point>& points, bool closed = false) {
    entity("LWPOLYLINE").tag(90, points.size()).tag(70, closed ? 1 : 0);
    for (const Point p : points) xy(10, p);
    return *this;
  }
  DxfBuilder& rectangle(Point min, Point max) { return polyline({min, {max.x, min.y}, max, {min.x, max.y}}, true); }
  DxfBuilder& text(std::string_view words, Point at, double height = 1, double angle = 0) {
    return entity("TEXT").xy(10, at).tag(40, height).tag(1, words).tag(50, angle);
  }
  /// `at` is its top left corner.
  DxfBuilder& mtext(std::string_view words, Point at, double height = 1) {
    return entity("MTEXT").xy(10, at).tag(40, height).tag(71, 1).tag(1, words);
  }
  DxfBuilder& insert(std::string_view block_name, Point at) { return entity("INSERT").tag(2, block_name).xy(10, at); }

  /// An INSERT that `attribute`s follow, up to `end_attributes`.
  DxfBuilder& insert_with_attributes(std::string_view block_name, Point at) {
    return insert(block_name, at).tag(66, 1);
  }
  DxfBuilder& attribute(std::string_view name, std::string_view words, Point at, double height = 1) {
    return entity("ATTRIB").xy(10, at).tag(40, height).tag(1, words).tag(2, name).tag(70, 0);
  }
  DxfBuilder& end_attributes() { return entity("SEQEND"); }
  DxfBuilder& attribute_definition(std::string_view name, Point at, double height = 1) {
    return entity("ATTDEF").xy(10, at).tag(40, height).tag(1, "").tag(3, name).tag(2, name).tag(70, 0);
  }

  /// The entities up to `end_block` belong to the block.
  DxfBuilder& block(std::string_view name, Point base = {}) {
    in_block_ = true;
    return entity("BLOCK").tag(2, name).tag(70, 0).xy(10, base);
  }
  DxfBuilder& end_block() {
    entity("ENDBLK");
    in_block_ = false;
    return *this;
  }

  /// Flag 1 freezes a layer, and a negative colour switches it off.
  DxfBuilder& layer(std::string_view name, int flags = 0, int colour = 7) {
    layers_ += group(0, "LAYER") + group(2, name) + group(70, flags) + group(62, colour);
    return *this;
  }
  DxfBuilder& style(std::string_view name, std::string_view font) {
    styles_ += group(0, "STYLE") + group(2, name) + group(70, 0) + group(3, font);
    return *this;
  }
  template <class Value>
  DxfBuilder& header(std::string_view variable, int code, const Value& value) {
    header_ += group(9, variable) + group(code, value);
    return *this;
  }

  [[nodiscard]] std::string str() const {
    const std::string standard = group(0, "STYLE") + group(2, "Standard") + group(70, 0) + group(3, "arial.ttf");
    return section("HEADER", group(9, "$ACADVER") + group(1, "AC1024") + header_) +
           section("TABLES", table("LAYER", layers_) + table("STYLE", standard + styles_)) +
           section("BLOCKS", blocks_) + section("ENTITIES", entities_) + group(0, "EOF");
  }

 private:
  template <class Value>
  static std::string group(int code, const Value& value) {
    return fmt::format("{:3}\n{}\n", code, value);
  }
  static std::string section(std::string_view name, const std::string& body) {
    return group(0, "SECTION") + group(2, name) + body + group(0, "ENDSEC");
  }
  static std::string table(std::string_view name, const std::string& body) {
    return group(0, "TABLE") + group(2, name) + body + group(0, "ENDTAB");
  }

  std::string header_, layers_, styles_, blocks_, entities_;
  std::string layer_ = "0";
  unsigned next_handle_ = 0x100;
  bool in_block_ = false;
};

}  // namespace elbowroom
