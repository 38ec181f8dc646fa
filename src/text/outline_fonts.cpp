// TrueType and OpenType, through FreeType.
#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>
#include <new>

#include "elbowroom/error.hpp"
#include "text/font_files.hpp"

namespace elbowroom::text {
namespace {

/// A face with a FreeType of its own, so that threads share nothing.
class OpenFace {
 public:
  OpenFace(const std::filesystem::path& path, int index) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    if (FT_New_Face(library, path.string().c_str(), index, &face_) != 0) face_ = nullptr;
  }

  [[nodiscard]] bool usable() const { return face_ != nullptr && FT_IS_SCALABLE(face_) && face_->units_per_EM > 0; }
  [[nodiscard]] FT_Face get() const { return face_; }

  /// In font units times `scale`. Blank if it cannot be read.
  [[nodiscard]] Glyph glyph(FT_UInt index, double scale) const {
    if (index == 0 || FT_Load_Glyph(face_, index, FT_LOAD_NO_SCALE) != 0) return {};
    const FT_Glyph_Metrics& box = face_->glyph->metrics;
    const auto scaled = [scale](FT_Pos units) { return static_cast<float>(static_cast<double>(units) * scale); };
    return {scaled(box.horiAdvance), scaled(box.horiBearingX), scaled(box.horiBearingX + box.width),
            scaled(box.horiBearingY - box.height), scaled(box.horiBearingY)};
  }

 private:
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};  // owns the face
  FT_Face face_ = nullptr;
};

}  // namespace

std::vector<FaceName> outline_faces(const std::filesystem::path& path) {
  std::vector<FaceName> names;
  for (FT_Long index = 0, count = 1; index < count; ++index) {
    const OpenFace file(path, static_cast<int>(index));
    if (!file.usable()) break;
    const FT_FaceRec& face = *file.get();
    count = face.num_faces;
    names.push_back({face.family_name != nullptr ? face.family_name : "",
                     face.style_name != nullptr ? face.style_name : "", (face.style_flags & FT_STYLE_FLAG_BOLD) != 0,
                     (face.style_flags & FT_STYLE_FLAG_ITALIC) != 0});
  }
  return names;
}

Face read_outline_face(const std::filesystem::path& path, int index) {
  const OpenFace file(path, index);
  if (!file.usable())
    throw Error(fmt::format("{}: this is not a TrueType or OpenType font, or is damaged", path.string()));
  FT_Face face = file.get();
  // A symbol font keeps its 256 characters from U+F000 on.
  const bool symbols = face->charmap == nullptr && FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL) == 0;

  constexpr double usual_cap_share = 0.7;
  const double capital = file.glyph(FT_Get_Char_Index(face, 'A'), 1).top;
  const double scale = 1 / (capital > 0 ? capital : usual_cap_share * face->units_per_EM);

  Glyphs glyphs;
  FT_UInt glyph = 0;
  for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph != 0; code = FT_Get_Next_Char(face, code, &glyph)) {
    glyphs.emplace_back(symbols ? code & 0xFF : code, file.glyph(glyph, scale));
  }
  const double descent = -file.glyph(FT_Get_Char_Index(face, 'p'), scale).bottom;
  return {std::move(glyphs), {.em = face->units_per_EM * scale, .descent = descent}, &stand_in()};
}

}  // namespace elbowroom::text
