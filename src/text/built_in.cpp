// The fonts whose widths are known without a file. The Liberation fonts were drawn to the widths of Arial,
// Times New Roman and Courier New, but their capitals differ in height, and a DXF text's size is that height.
#include <cstdint>
#include <iterator>

#include "text/face.hpp"

namespace elbowroom::text {
namespace {

constexpr double units_per_em = 2048;

struct TableRow {
  std::int16_t advance;  // in font units
  std::int8_t left;      // the ink, in hundredths of an em
  std::int8_t right;
  std::int8_t bottom;
  std::int8_t top;
};

#include "text/width_tables.inc"

struct Design {
  const TableRow* regular;
  const TableRow* bold;
  double table_cap;  // the height of capitals in the table, in font units
  double cap;        // and in the font that it stands for
  double narrowing = 1;
};

constexpr Design liberation_sans{sans_rows, sans_bold_rows, 1409, 1409};
constexpr Design liberation_serif{serif_rows, serif_bold_rows, 1341, 1341};
constexpr Design liberation_mono{mono_rows, mono_rows, 1349, 1349};
constexpr Design arial{sans_rows, sans_bold_rows, 1409, 1466};
constexpr Design arial_narrow{sans_rows, sans_bold_rows, 1409, 1466, 0.82};
constexpr Design times{serif_rows, serif_bold_rows, 1341, 1356};
constexpr Design courier{mono_rows, mono_rows, 1349, 1170};

Face make_face(const Design& design, bool bold, bool italic) {
  const double em = units_per_em / design.cap;
  const auto across = [&](double ems) { return static_cast<float>(ems * em * design.narrowing); };
  const auto up = [&](double ems) { return static_cast<float>(ems * units_per_em / design.table_cap); };
  Glyphs glyphs;
  for (std::size_t i = 0; i < std::size(table_codes); ++i) {
    const TableRow& row = (bold ? design.bold : design.regular)[i];
    glyphs.emplace_back(table_codes[i], Glyph{across(row.advance / units_per_em), across(row.left / 100.0),
                                              across(row.right / 100.0), up(row.bottom / 100.0), up(row.top / 100.0)});
  }
  constexpr double descent = 425.0 / 1409;
  constexpr double twelve_degrees = 0.2126;
  return {std::move(glyphs), {.em = em, .descent = descent, .slant = italic ? twelve_degrees : 0}};
}

template <const Design& design>
const Face& face_of(bool bold, bool italic) {
  static const Face faces[] = {make_face(design, false, false), make_face(design, false, true),
                               make_face(design, true, false), make_face(design, true, true)};
  return faces[2 * bold + italic];
}

struct Family {
  std::string_view key;
  const Face& (*face)(bool bold, bool italic);
  bool own_italic = false;  // its italic is not the upright slanted, so those widths are only near
};

constexpr Family families[] = {
    {"arial", face_of<arial>},
    {"arialmt", face_of<arial>},
    {"arialuni", face_of<arial>},
    {"arialunicodems", face_of<arial>},
    {"helvetica", face_of<arial>},
    {"arialn", face_of<arial_narrow>},
    {"arialnarrow", face_of<arial_narrow>},
    {"times", face_of<times>, true},
    {"timesnewroman", face_of<times>, true},
    {"cour", face_of<courier>},
    {"couriernew", face_of<courier>},
    {"liberationsans", face_of<liberation_sans>},
    {"arimo", face_of<liberation_sans>},
    {"liberationserif", face_of<liberation_serif>, true},
    {"tinos", face_of<liberation_serif>, true},
    {"liberationmono", face_of<liberation_mono>},
    {"cousine", face_of<liberation_mono>},
};

/// What may follow a family's name: arialbd.ttf, LiberationSans-BoldItalic.ttf, "Arial Cyr".
struct Ending {
  std::string_view key;
  bool bold = false;
  bool italic = false;
};

constexpr Ending endings[] = {{""},
                              {"regular"},
                              {"cyr"},
                              {"ce"},
                              {"b", true},
                              {"bd", true},
                              {"bold", true},
                              {"i", false, true},
                              {"italic", false, true},
                              {"bi", true, true},
                              {"bolditalic", true, true}};

}  // namespace

const Face& stand_in() {
  static const Face& face = face_of<liberation_sans>(false, false);
  return face;
}

Font built_in_font(std::string_view key, bool bold, bool italic) {
  for (const Family& family : families) {
    if (!key.starts_with(family.key)) continue;
    for (const Ending& ending : endings) {
      if (key.substr(family.key.size()) != ending.key) continue;
      const bool slanted = italic || ending.italic;
      return {&family.face(bold || ending.bold, slanted),
              slanted && family.own_italic ? Widths::guessed : Widths::built_in};
    }
  }
  return {&stand_in(), Widths::guessed};
}

}  // namespace elbowroom::text
