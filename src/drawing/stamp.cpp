#include "drawing/stamp.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elbowroom/convex_hull.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

/// Points whose hull holds all that `sheet` draws.
std::vector<Point> ink_of(const dxf::Sheet& sheet) {
  std::vector<Point> ink;
  const auto add_disc = [&](Point centre, double radius) {
    const int sides = radius > 0 ? 16 : 1;
    const double to_corner = radius / direction(180.0 / 16).x;
    for (int side = 0; side < sides; ++side) ink.push_back(centre + direction((side + 0.5) * 360 / 16) * to_corner);
  };
  for (const dxf::Path& path : sheet.paths) {
    for (const Point point : path.points.of(sheet.points)) add_disc(point, path.radius);
  }
  for (const dxf::Circle& circle : sheet.circles) add_disc(circle.centre, circle.radius);
  for (const dxf::TextRun& run : sheet.runs) ink.insert(ink.end(), run.room.begin(), run.room.end());
  return ink;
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
  std::vector<Point> ink = ink_of(drawn);
  const Point middle = bounds(ink).centre();
  for (Point& point : ink) point = (point - middle) * scale;
  std::vector<Point> hull = convex_hull(ink);
  if (hull.size() < 3) throw Error(fmt::format(R"(the block "{}" draws nothing that covers an area)", label.block));
  // The solver takes the first edge for the reading direction.
  const auto levelness = [&](const Point& from) {
    return unit(hull[(&from - hull.data() + 1) % hull.size()] - from).x;
  };
  std::rotate(hull.begin(), std::ranges::max_element(hull, {}, levelness), hull.end());
  shape_.add(hull);
  box_ = bounds(hull);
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
