#include "text/fonts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "elbowroom/error.hpp"
#include "text/face.hpp"

namespace elbowroom::text {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

double width(const Font& font, std::string_view words) { return measure(*font.face, words).advance; }

TEST(Fonts, KnowsArialUnderEverySpelling) {
  const Fonts fonts;
  for (const FontName name : {FontName{"arial.ttf"},
                              {"ARIAL.TTF"},
                              {"C:\\Windows\\Fonts\\Arial.ttf"},
                              {"Arial"},
                              {"", "Arial"},
                              {"ariali.ttf"},
                              {"", "Arial CYR"}}) {
    EXPECT_EQ(fonts.find(name).widths, Widths::built_in) << name.file;
    EXPECT_NEAR(width(fonts.find(name), "0W"), (1139 + 1933) / 1466.0, 1e-6) << name.file;
  }
  EXPECT_NEAR(width(fonts.find({"arialbd.ttf"}), "b"), 1251 / 1466.0, 1e-6);
  EXPECT_EQ(fonts.find({"arialbd.ttf"}).face, fonts.find({"", "Arial", true}).face);
  EXPECT_NEAR(width(fonts.find({"ARIALN.TTF"}), "0"), 934 / 1466.0, 1e-3);
  EXPECT_NEAR(width(fonts.find({"", "Times New Roman"}), "0"), 1024 / 1356.0, 1e-6);
}

TEST(Fonts, GuessesTheRest) {
  for (const char* name : {"", "txt", "romans.shx", "times.shx", "ariblk.ttf", "Arial Black", "/"}) {
    const Font font = Fonts().find({name});
    EXPECT_EQ(font.widths, Widths::guessed) << name;
    EXPECT_NEAR(width(font, "0"), 1139 / 1409.0, 1e-6) << name;
  }
}

class OwnFonts : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(root); }
  void write(const char* name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }

  const fs::path root = fs::current_path() / testing::UnitTest::GetInstance()->current_test_info()->name();
  const fs::path folder = root / "fonts";
};

using Shapes = std::vector<std::pair<int, std::vector<int>>>;

std::string shx(const Shapes& shapes, bool unicode) {
  const auto word = [](std::size_t n) { return std::string{static_cast<char>(n), static_cast<char>(n >> 8)}; };
  std::string file = unicode ? "AutoCAD-86 unifont 1.0\r\n\x1A" : "AutoCAD-86 shapes 1.0\r\n\x1A";
  if (!unicode) file += word(0) + word(shapes.back().first);
  file += word(shapes.size());
  std::string records;
  for (const auto& [number, program] : shapes) {
    std::string record{'n', '\0'};
    for (const int byte : program) record += static_cast<char>(byte);
    file += word(number) + word(record.size());
    (unicode ? file : records) += record;
  }
  return unicode ? file : file + records + "EOF";
}

TEST_F(OwnFonts, RunsTheProgramsOfAStrokeFont) {
  for (const bool unicode : {false, true}) {
    write("Mine.SHX", shx({{0, {10, 3, 2, 0}},
                           {'D', {8, 0, 10, 12, 0, -10, -127, 2, 8, 7, 0, 0}},
                           {'L', {2, 14, 8, -9, -9, 5, 0xA4, 1, 0xAC, 3, 2, 0xC0, 4, 2, 2, 6, 8, 8, 0, 0}},
                           {'M', unicode ? std::vector{7, 0, int{'L'}, 0x10, 0} : std::vector{7, int{'L'}, 0x10, 0}},
                           {'O', {2, 9, 5, 0, 5, 5, 0, 0, 1, 10, 5, 0x00, 2, 8, 2, -5, 0}}},
                          unicode));
    const Fonts fonts(folder);
    const Font font = fonts.find({"C:\\ACAD\\mine"});
    ASSERT_EQ(font.widths, Widths::font_file);
    const auto shape = [&font](char letter) {
      const Glyph glyph = (*font.face)[letter];
      return std::vector{glyph.advance, glyph.left, glyph.right, glyph.bottom, glyph.top};
    };
    EXPECT_EQ(shape('D'), (std::vector{0.7F, 0.F, 0.5F, 0.F, 1.F}));
    EXPECT_EQ(shape('L'), (std::vector{0.8F, 0.F, 0.6F, 0.F, 1.F}));
    EXPECT_EQ(shape('M'), (std::vector{0.9F, 0.F, 0.6F, 0.F, 1.F}));
    EXPECT_EQ(shape('O'), (std::vector{1.2F, 0.F, 1.F, 0.F, 1.F}));
    EXPECT_EQ(width(font, "Ж"), width(fonts.find({}), "Ж"));
    EXPECT_EQ(fonts.find({"mine.ttf"}).widths, Widths::guessed);
  }
}

TEST_F(OwnFonts, NamesWhatIsWrong) {
  EXPECT_THAT([&] { Fonts fonts(root / "missing"); }, ThrowsMessage<Error>(HasSubstr("missing: cannot read")));
  EXPECT_THAT([&] { Fonts fonts(folder); }, ThrowsMessage<Error>(HasSubstr("has no TTF")));
  const std::string loop = shx({{0, {10, 3, 0, 0}}, {'A', {7, 'A', 0}}}, false);
  write("loop.shx", loop);
  write("cut.shx", loop.substr(0, 40));
  write("empty.ttf", "");
  const Fonts fonts(folder);
  EXPECT_THAT([&] { return fonts.find({"loop"}); }, ThrowsMessage<Error>(HasSubstr("draws itself")));
  EXPECT_THAT([&] { return fonts.find({"cut"}); }, ThrowsMessage<Error>(HasSubstr("cut off")));
  EXPECT_THAT([&] { return fonts.find({"empty"}); }, ThrowsMessage<Error>(HasSubstr("empty.ttf")));
  EXPECT_EQ(fonts.find({"arial"}).widths, Widths::built_in);
}

TEST_F(OwnFonts, NeverOpensThePathThatADrawingGives) {
  const std::string font = shx({{0, {10, 3, 0, 0}}}, false);
  write("inside.shx", font);
  write("../outside.shx", font);
  const Fonts fonts(folder);
  EXPECT_EQ(fonts.find({"../outside.shx"}).widths, Widths::guessed);
  EXPECT_EQ(fonts.find({(root / "outside.shx").string()}).widths, Widths::guessed);
  EXPECT_EQ(fonts.find({"/elsewhere/inside.shx"}).widths, Widths::font_file);
}

TEST(Fonts, FreeTypeAgreesWithTheBuiltInTables) {
  const fs::path folder = "/usr/share/fonts/truetype/liberation2";
  if (!fs::exists(folder)) GTEST_SKIP() << "needs Debian's fonts-liberation2";
  const Fonts files(folder);
  std::vector<std::jthread> threads;
  for (const FontName name : {FontName{"LIBERATIONSANS-REGULAR.TTF"},
                              {"", "Liberation Sans"},
                              {"", "Liberation Sans", true},
                              {"LiberationMono-Regular"}}) {
    threads.emplace_back([&files, name] {
      const Font read = files.find(name);
      const Font built_in = Fonts().find(name);
      ASSERT_EQ(read.widths, Widths::font_file);
      for (const char32_t c : std::u32string_view(U"AWgj1 ÉßΩЖя№±")) {
        const Glyph exact = (*read.face)[c];
        const Glyph rounded = (*built_in.face)[c];
        EXPECT_NEAR(rounded.advance, exact.advance, 1e-6);
        EXPECT_NEAR(rounded.left, exact.left - 0.008, 0.0081);
        EXPECT_NEAR(rounded.right, exact.right + 0.008, 0.0081);
        EXPECT_NEAR(rounded.bottom, exact.bottom - 0.008, 0.0081);
        EXPECT_NEAR(rounded.top, exact.top + 0.008, 0.0081);
      }
    });
  }
}

}  // namespace
}  // namespace elbowroom::text
