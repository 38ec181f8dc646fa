#include "dxf/document.hpp"

#include <algorithm>

#include "dxf/limits.hpp"
#include "dxf/new_entities.hpp"
#include "dxf/painter.hpp"
#include "dxf/source.hpp"

namespace elbowroom::dxf {
namespace {

/// A hundredth of the height that a quarter of the texts are under, or 0 if there are none.
double tolerance_for(std::vector<double>& text_heights) {
  if (text_heights.empty()) return 0;
  const auto quartile = text_heights.begin() + std::ssize(text_heights) / 4;
  std::ranges::nth_element(text_heights, quartile);
  return *quartile / 100;
}

/// Model space, then the paper spaces in the order of their tabs.
std::vector<std::uint32_t> layouts_of(const Source& source) {
  std::vector<std::uint32_t> layouts{Source::model_space};
  for (std::uint32_t block = 0; block < source.blocks.size(); ++block) {
    if (source.blocks[block].space == Block::Space::paper) layouts.push_back(block);
  }
  std::ranges::stable_sort(layouts.begin() + 1, layouts.end(), {},
                           [&](std::uint32_t block) { return source.blocks[block].tab_order; });
  return layouts;
}

/// Room that is never touched costs nothing, while growing an array copies it.
void reserve(Sheet& sheet, const Block& layout) {
  const std::size_t entities = layout.entities.size();
  const std::size_t texts = std::min(layout.text_heights.size() * 5 / 4, limits::text_runs);
  sheet.entities.reserve(entities);
  sheet.paths.reserve(entities);
  sheet.circles.reserve(entities);
  sheet.points.reserve(static_cast<std::size_t>(layout.own.bytes / 64));
  sheet.texts.reserve(texts);
  sheet.runs.reserve(texts);
}

}  // namespace

Document::Document() : Document(blank_drawing(), "the new drawing") {}

Document::Document(std::string bytes, std::string file_name, const std::filesystem::path& fonts, Flattening flattening)
    : name(std::move(file_name)), source_(std::make_unique<Source>(std::move(bytes), name, fonts)) {
  scan(*source_, *this);
  calibrate_styles(*this, *source_);

  Budget budget;
  UnreadCounts unread_counts;
  for (const std::uint32_t block : layouts_of(*source_)) {
    Block& layout = source_->blocks[block];
    Sheet sheet{.name = layout.layout_name};
    Canvas canvas(source_->file, sheet, budget,
                  flattening == Flattening::for_text ? tolerance_for(layout.text_heights) : 0);
    canvas.admit(layout);
    reserve(sheet, layout);
    Painter(*this, canvas, unread_counts).draw_layout(layout);
    if (sheet.entities.empty() && block != Source::model_space) continue;
    for (const Text& text : sheet.texts) styles[text.style].used = true;
    sheets.push_back(std::move(sheet));
    source_->sheet_blocks.push_back(block);
  }
  Transcoder transcoder(source_->encoding);
  for (const auto& [type, count] : unread_counts) unread.push_back({transcoder.decode_name(type), count});
}

Document::~Document() = default;

std::uint32_t Document::find_layer(std::string_view layer_name) const {
  return source_->layer_names.find(trimmed(layer_name));
}

std::uint32_t Document::find_block(std::string_view block_name) const {
  return source_->block_names.find(trimmed(block_name));
}

Sheet Document::measure(std::string_view words, std::uint32_t style, double height) const {
  Sheet sheet;
  Budget budget;
  Canvas canvas(source_->file, sheet, budget, 0);
  Lettering lettering(*this, *source_);
  canvas.begin_entity({.type = "TEXT"}, none);
  for (const NewTextLine& line : lines_of(words)) {
    const text::SingleLine single{.content = line.content,
                                  .font = source_->style_fonts.at(style),
                                  .first = {0, -line.drop * height},
                                  .height = height,
                                  .width_factor = styles[style].width_factor,
                                  .oblique = styles[style].oblique};
    lettering.draw(single, {}, {.style = style}, {}, canvas);
  }
  canvas.end_entity(true);
  return sheet;
}

Sheet Document::flatten_block(std::uint32_t block, std::string_view words) const {
  const std::vector<AttributeValue> values = attribute_values(*this, block, words);
  Sheet sheet;
  Budget budget;
  UnreadCounts ignored;
  Canvas canvas(source_->file, sheet, budget, 0);
  canvas.begin_entity({.type = "INSERT", .block = block}, source_->blocks[block].end);
  canvas.set_origin({0, 0});
  // What is on layer 0 will take the new label's layer, so it shows even where layer 0 is hidden.
  const auto visible = std::ranges::find_if(layers, &Layer::visible);
  const Pen pen{.layer = visible == layers.end() ? 0 : static_cast<std::uint32_t>(visible - layers.begin())};
  Painter(*this, canvas, ignored).draw_block(block, pen, values);
  canvas.end_entity(true);
  return sheet;
}

}  // namespace elbowroom::dxf
