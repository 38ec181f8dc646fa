#include "drawing/stamp.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drawing/block_outline.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

Ink ink_of(const dxf::Sheet& sheet) {
  Ink ink{.discs = sheet.circles};
  for (const dxf::Path& path : sheet.paths) ink.add(sheet, path);
  for (const auto& [core, room, words] : sheet.runs)
    ink.lines.add(std::array{room[0], room[1], room[2], room[3], room[0]});
  return ink;
}

/// The solver takes the first edge of a shape for its reading direction, so that is the most level one.
Shape shape_of(const Region& outline) {
  const auto levelness = [](std::span<const Point> ring, std::size_t edge) {
    return unit(ring[(edge + 1) % ring.size()] - ring[edge]).x;
  };
  std::vector<std::vector<Point>> pieces;
  for (const Region& piece : convex_pieces(outline)) {
    std::vector<Point>& ring = pieces.emplace_back(to_points(piece.ring(0)));
    const auto from = [&](const Point& corner) { return levelness(ring, &corner - ring.data()); };
    std::ranges::rotate(ring, std::ranges::max_element(ring, {}, from));
  }
  std::ranges::stable_sort(pieces, std::greater(), [&](const std::vector<Point>& ring) { return levelness(ring, 0); });
  Shape shape;
  for (const std::vector<Point>& piece : pieces) shape.add(piece);
  return shape;
}

Box centred(double width, double height) { return {{-width / 2, -height / 2}, {width / 2, height / 2}}; }

}  // namespace

Stamp::Stamp(const dxf::Document& document, const NewLabel& label, double usual_height)
    : height_(label.height.value_or(usual_height)) {
  if (label.block.empty()) {
    set_text(document, label);
  } else {
    set_block(document, label);
  }
}

void Stamp::set_text(const dxf::Document& document, const NewLabel& label) {
  const dxf::Sheet letters = document.measure(label.text, document.current_style, height_);
  if (letters.runs.empty() && !label.width) throw Error("the label has no text, and no width to reserve");
  Box room;
  for (const dxf::TextRun& run : letters.runs) {
    room.add(bounds(run.room));
    box_.add(bounds(run.core));
  }
  double scale = 1;
  if (label.width) {
    box_ = centred(*label.width, height_);
    shape_ = Shape(box_);
    if (letters.runs.empty()) return;
    scale = std::min({1.0, *label.width / room.width(), height_ / room.height()});
  } else {
    box_ = box_.shifted(-room.centre());
    shape_ = Shape(room.shifted(-room.centre()));
  }
  content_ = dxf::NewText{
      .words = label.text, .at = -room.centre() * scale, .height = height_ * scale, .style = document.current_style};
}

void Stamp::set_block(const dxf::Document& document, const NewLabel& label) {
  const std::uint32_t block = document.find_block(label.block);
  if (block == dxf::none) throw Error(fmt::format(R"({} has no block "{}")", document.name, label.block));
  if (label.width) throw Error("a block has its own size, so it takes no width");
  const dxf::Sheet drawn = document.flatten_block(block, label.text);

  double scale = 1;
  const auto attribute = std::ranges::find(drawn.texts, dxf::Text::Kind::attribute, &dxf::Text::kind);
  if (attribute != drawn.texts.end()) {
    height_ = label.height.value_or(attribute->height);
    scale = height_ / attribute->height;
  }
  std::vector<Point> outline = outline_of(ink_of(drawn));
  if (outline.empty()) throw Error(fmt::format(R"(the block "{}" draws nothing that covers an area)", label.block));
  const Point middle = bounds(outline).centre();
  for (Point& corner : outline) corner = (corner - middle) * scale;
  shape_ = shape_of(Region(outline));
  box_ = bounds(outline);
  content_ = dxf::NewInsert{.block = block, .words = label.text, .at = -middle * scale, .scale = scale};
}

dxf::Quad Stamp::box(const Stance& pose) const {
  const Transform put = pose.transform();
  return {put(box_.min), put({box_.max.x, box_.min.y}), put(box_.max), put({box_.min.x, box_.max.y})};
}

std::size_t Stamp::draw(const Stance& pose, const std::string& layer, dxf::Edits& edits) const {
  const auto add = [&](auto entity) {
    entity.at = pose.transform()(entity.at);
    entity.angle = pose.angle;
    return edits.add(0, layer, std::move(entity));
  };
  if (const auto* text = std::get_if<dxf::NewText>(&content_)) return add(*text);
  if (const auto* insert = std::get_if<dxf::NewInsert>(&content_)) return add(*insert);
  const dxf::Quad corners = box(pose);
  return edits.add(0, layer, dxf::NewPolyline{{corners.begin(), corners.end()}, true});
}

}  // namespace elbowroom
