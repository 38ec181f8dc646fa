// A DXF file as it was read: its bytes, and what each of its layouts shows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dxf/sheet.hpp"
#include "elbowroom/report.hpp"

namespace elbowroom::dxf {

struct Layer {
  std::string name;  // UTF-8, as are all names here
  std::uint32_t colour = 0xFFFFFF;
  bool frozen = false;
  bool off = false;
  bool in_table = false;  // false where only entities name it

  [[nodiscard]] bool visible() const { return !frozen && !off; }
};

struct Style {
  StyleReport report;       // its name, its font, and how its widths are known
  double height = 0;        // that it fixes for new text, or 0
  double width_factor = 1;  // that it gives to new text
  double oblique = 0;       // likewise, in degrees
  bool used = false;        // by some text of a sheet
};

struct Source;

/// How closely edges follow a curve: within a hundredth of the height of the small texts, or 0.02% of its own size.
enum class Flattening : std::uint8_t { for_text, by_size };

/// It never changes, so threads may share it. Sheets point into it, so it is neither copied nor moved.
class Document {
 public:
  /// An empty R2010 drawing, whose only style is Arial.
  Document();
  /// `file_name` stands for the file in messages. `fonts` is a folder of the user's own fonts, or empty.
  Document(std::string bytes, std::string file_name, const std::filesystem::path& fonts = {},
           Flattening flattening = Flattening::for_text);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  std::string name;                      // for messages
  std::vector<Sheet> sheets;             // model space, then each paper space that holds anything
  std::vector<Layer> layers;             // hidden ones too; the first is "0"
  std::vector<std::string> block_names;  // all that are defined or inserted
  std::vector<Style> styles;             // the first is "Standard"
  std::uint32_t current_style = 0;       // the one that the drafter last chose
  std::vector<Report::Count> unread;     // visible entities that the sheets lack, by type name

  /// In any letter case. `none` if there is no such thing.
  [[nodiscard]] std::uint32_t find_layer(std::string_view layer_name) const;
  [[nodiscard]] std::uint32_t find_block(std::string_view block_name) const;

  /// What a level `NewText` at (0, 0) shows: a text for each line of `words` that is not blank.
  [[nodiscard]] Sheet measure(std::string_view words, std::uint32_t style, double height) const;

  /// What a level `NewInsert` of scale 1 at (0, 0) shows: one entity. Throws if the block is not defined, or if there
  /// are `words` and it has no attribute to take them.
  [[nodiscard]] Sheet flatten_block(std::uint32_t block, std::string_view words) const;

  /// The bytes, and where in them things are. For this folder's own use.
  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  std::unique_ptr<Source> source_;
};

}  // namespace elbowroom::dxf
