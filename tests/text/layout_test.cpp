#include "text/layout.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace elbowroom::text {
namespace {

using testing::ElementsAre;

// Arial's published widths, over the height of its capitals.
constexpr double figure = 1139.0 / 1466;
constexpr double capital_h = 1479.0 / 1466;
constexpr double space = 569.0 / 1466;
constexpr double h_margin = 0.113;  // on each side of an H
constexpr double rough = 0.02;      // the tables round ink outward

const Fonts fonts;
Font arial() { return fonts.find({"arial.ttf"}); }
Font absent() { return fonts.find({"romans.shx"}); }

struct Result {
  Output output;
  Layout layout;

  [[nodiscard]] std::string words(Slice slice) const { return output.characters.substr(slice.first, slice.count); }
  [[nodiscard]] std::string words() const { return words(layout.words); }
  [[nodiscard]] std::vector<std::string> runs() const {
    std::vector<std::string> all;
    for (const text::Run& run : output.runs) all.push_back(words(run.words));
    return all;
  }
  [[nodiscard]] Box core(std::size_t run = 0) const { return bounds(output.runs.at(run).core); }
  [[nodiscard]] Box room(std::size_t run = 0) const { return bounds(output.runs.at(run).room); }
};

Result line(SingleLine text) {
  if (text.font.face == nullptr) text.font = arial();
  Result result;
  result.layout = lay_out(text, result.output);
  return result;
}

Result paragraphs(Paragraphs text) {
  if (text.font.face == nullptr) text.font = arial();
  Result result;
  result.layout = lay_out(text, fonts, result.output);
  return result;
}

MATCHER_P4(IsBox, left, bottom, right, top, "") {
  *result_listener << arg.min.x << ' ' << arg.min.y << ' ' << arg.max.x << ' ' << arg.max.y;
  const double tolerance = rough * arg.height();
  return distance(arg.min, Point{1.0 * left, 1.0 * bottom}) < tolerance &&
         distance(arg.max, Point{1.0 * right, 1.0 * top}) < tolerance;
}

TEST(SingleLine, EachAlignmentPutsItsPointOnTheSecondPoint) {
  const double drops[] = {0, -0.3016, 0.5, 1};
  for (int horizontal = 0; horizontal < 3; ++horizontal) {
    for (int vertical = 0; vertical < 4; ++vertical) {
      const Point origin = horizontal + vertical == 0 ? Point{7, 7} : Point{100, 50};
      const double x = origin.x - horizontal * 2 * capital_h;
      const double y = origin.y - 2 * drops[vertical];
      const Result result = line({.content = "HH",
                                  .first = {7, 7},
                                  .second = Point{100, 50},
                                  .height = 2,
                                  .horizontal = horizontal,
                                  .vertical = vertical});
      EXPECT_THAT(result.core(), IsBox(x + 2 * h_margin, y, x + 4 * capital_h - 2 * h_margin, y + 2));
      EXPECT_EQ(result.layout.origin, origin);
    }
  }
}

TEST(SingleLine, MiddleCentresTheInk) {
  EXPECT_NEAR(line({.content = "H", .horizontal = 4}).core().min.y, -0.5, rough);
  EXPECT_NEAR(line({.content = "Hp", .horizontal = 4}).core().min.y, -0.35, rough);
}

TEST(SingleLine, FitKeepsItsHeightAndAlignedItsProportions) {
  SingleLine text{.content = "HH", .second = Point{0, 6 * capital_h}, .width_factor = 0.5, .horizontal = 5};
  EXPECT_THAT(line(text).core(), IsBox(-1, 0.33, 0, 6 * capital_h - 0.33));
  text.horizontal = 3;
  EXPECT_NEAR(line(text).layout.height, 6, 1e-5);
  EXPECT_EQ(line(text).layout.direction, (Point{0, 1}));
  text.second = text.first;
  EXPECT_EQ(line(text).layout.height, 1);
}

TEST(SingleLine, TurnsMirrorsStretchesAndSlants) {
  const double end = capital_h - h_margin;
  EXPECT_THAT(line({.content = "H", .rotation = 180}).core(), IsBox(-end, -1, -h_margin, 0));
  EXPECT_THAT(line({.content = "H", .generation = 2}).core(), IsBox(-end, 0, -h_margin, 1));
  EXPECT_THAT(line({.content = "H", .generation = 4}).core(), IsBox(h_margin, -1, end, 0));
  EXPECT_THAT(line({.content = "H", .width_factor = 0.5, .oblique = 45}).core(),
              IsBox(h_margin / 2, 0, end / 2 + 1, 1));
  EXPECT_THAT(line({.content = "H", .oblique = 315}).core(), IsBox(h_margin - 1, 0, end, 1));
}

TEST(SingleLine, BackwardFitTextIsTheMirrorImageOfItsRotation) {
  const Result result =
      line({.content = "H", .second = Point{1, 0}, .rotation = 180, .generation = 2, .horizontal = 5});
  EXPECT_THAT(result.core(), IsBox(h_margin, -1, 1 - h_margin, 0));
  EXPECT_THAT(result.room(), IsBox(0, -1, 1, 1));
}

TEST(SingleLine, ReadsCodes) {
  EXPECT_EQ(line({.content = "%%c20%%P1 90%%d %%uA%%U %%065%%%"}).words(), "Ø20±1 90° A A%");
  EXPECT_EQ(line({.content = "\\U+0416\\U+D83D\\U+DE00 m^2 a^ b^Ic"}).words(), "Ж😀 m^2 a^b c");
  EXPECT_EQ(line({.content = "50%%x \\U+12 \\P {a} %%"}).words(), "50%%x \\U+12 \\P {a} %%");
  EXPECT_EQ(line({.content = "a\xFF\xC3z"}).words(), "a\uFFFD\uFFFDz");
}

TEST(SingleLine, BlanksAreNotInk) {
  const Result result = line({.content = "  H   "});
  EXPECT_EQ(result.words(), "H");
  EXPECT_THAT(result.core(), IsBox(2 * space + h_margin, 0, 2 * space + capital_h - h_margin, 1));
  for (const char* blank : {"", "  ", "%%u %%u", "\u00A0\u200B\u3000"}) {
    EXPECT_EQ(line({.content = blank}).layout.runs.count, 0U);
    EXPECT_EQ(line({.content = blank}).output.characters, "");
  }
  EXPECT_EQ(line({.content = "H", .height = 0}).layout.runs.count, 0U);
}

TEST(SingleLine, RoomHoldsDescendersAccentsRulesAndTheStandIn) {
  EXPECT_NEAR(line({.content = "HH"}).room().max.x, 2 * 1479.0 / 1409, 1e-5);
  EXPECT_EQ(line({.content = "HH"}).room().min.y, 0);
  EXPECT_LT(line({.content = "Hg"}).room().min.y, -0.3);
  EXPECT_LT(line({.content = "%%uH"}).room().min.y, -0.2);
  EXPECT_GT(line({.content = "É"}).room().max.y, 1.2);
  EXPECT_GT(line({.content = "E\u0301"}).room().max.y, 1.2);
  EXPECT_EQ(line({.content = "E\u0301"}).core(), line({.content = "E"}).core());
  EXPECT_NEAR(line({.content = "厨房"}).room().max.x, 2 * 2048.0 / 1409, 1e-5);
}

TEST(Calibration, TakesTheWidthThatAlignedTextRecords) {
  const double guess = 4 * 1139.0 / 1409;
  SingleLine text{.content = "2468",
                  .font = absent(),
                  .first = {-1, 0},
                  .second = Point{-2, 2 * 0.8 * 1.2 * guess / 2},
                  .height = 2,
                  .width_factor = 0.8,
                  .rotation = 90,
                  .horizontal = 1,
                  .vertical = 2};
  EXPECT_NEAR(measured_factor(text).value_or(0), 1.2, 1e-5);
  EXPECT_NEAR(line(text).core().height(), 2 * 0.8 * 1.2 * guess, 0.2);

  const auto with = [text](auto change) {
    SingleLine changed = text;
    change(changed);
    return measured_factor(changed);
  };
  EXPECT_FALSE(with([](SingleLine& t) { t.first = t.second.value_or(Point{}); }));
  EXPECT_FALSE(with([](SingleLine& t) { t.first.x = 30; }));
  EXPECT_FALSE(with([](SingleLine& t) { t.first.y = -30; }));
  EXPECT_FALSE(with([](SingleLine& t) { t.horizontal = 5; }));
  EXPECT_FALSE(with([](SingleLine& t) { t.font = arial(); }));
}

TEST(Calibration, IgnoresOutliersAndDiscord) {
  std::vector<double> samples{1.2, 0.55, 1.21, 1.9, 1.19};
  const Font font = calibrate(absent(), samples);
  EXPECT_EQ(font.factor, 1.2);
  EXPECT_EQ(name_of(font.widths), "measured");
  EXPECT_NEAR(line({.content = "00", .font = font}).room().max.x, 1.2 * 2 * 1139 / 1409, 1e-5);
  samples = {0.9, 0.9, 0.9, 1.1, 1.2};
  EXPECT_EQ(calibrate(absent(), samples).factor, 1);
  samples = {0.6, 1.1, 1.9};
  EXPECT_EQ(calibrate(absent(), samples).widths, Widths::guessed);
  EXPECT_EQ(calibrate(absent(), {}).widths, Widths::guessed);
}

TEST(Calibration, NarrowTextKeepsTheStandInsRoom) {
  const Result result = line({.content = "0000", .font = {absent().face, Widths::measured, 0.7}});
  EXPECT_LT(result.core().max.x, 0.7 * 4 * 1139 / 1409);
  EXPECT_NEAR(result.room().max.x, 4 * 1139.0 / 1409, 1e-5);
}

TEST(Paragraphs, EachAttachmentPutsItsPointOnTheInsertion) {
  for (int attachment = 1; attachment <= 9; ++attachment) {
    for (const double width : {0.0, 50.0}) {
      const Result result = paragraphs({.content = "HHH\\PH", .wrap_width = width, .attachment = attachment});
      const int row = (attachment - 1) / 3;
      const double top = row * (1 + 5.0 / 3) / 2;
      const double x = -((attachment - 1) % 3) * capital_h / 2;
      EXPECT_THAT(result.core(1), IsBox(x + h_margin, top - 8.0 / 3, x + capital_h - h_margin, top - 5.0 / 3));
    }
  }
}

TEST(Paragraphs, WrapsAtSpacesAndBetweenIdeographs) {
  const double two_words = 4 * figure + space;
  EXPECT_THAT(paragraphs({.content = "00 00 00", .wrap_width = two_words}).runs(), ElementsAre("00 00", "00"));
  EXPECT_THAT(paragraphs({.content = "00 00\\~00", .wrap_width = two_words}).runs(), ElementsAre("00", "00\u00A000"));
  EXPECT_THAT(paragraphs({.content = "0{\\C1;0}0 0", .wrap_width = 0.1}).runs(), ElementsAre("000", "0"));
  EXPECT_THAT(paragraphs({.content = "厨房。书房", .wrap_width = 3}).runs(), ElementsAre("厨", "房。", "书房"));
}

TEST(Paragraphs, RoomHoldsTheLineThatOnlyTheStandInWraps) {
  const Result result = paragraphs({.content = "00 00", .wrap_width = 4 * figure + space});
  EXPECT_THAT(result.runs(), ElementsAre("00 00"));
  EXPECT_LT(result.room().min.y, -8.0 / 3);
}

TEST(Paragraphs, ALineOfBlanksCountsThoughNotForEveryViewer) {
  const Result result = paragraphs({.content = "\\A1;H\\P ", .attachment = 7});
  EXPECT_NEAR(result.core().min.y, 5.0 / 3, 1e-9);
  EXPECT_NEAR(result.room().min.y, 2.0 / 3, 1e-9);
}

TEST(Paragraphs, LeadingBlanksMayFillALine) {
  // AutoCAD records a height of 4.33 for this text.
  EXPECT_NEAR(paragraphs({.content = " abc\\Pabcd", .wrap_width = 0.83}).core(1).min.y, -13.0 / 3, 1e-9);
}

TEST(Paragraphs, SpacesLines) {
  EXPECT_NEAR(paragraphs({.content = "H\\P\\PH", .line_spacing = 1.5}).core(1).max.y, -5, 1e-9);
  EXPECT_NEAR(paragraphs({.content = "H\\P\\H3x;H"}).core(1).min.y, -1 - 2.0 / 3 - 3, 1e-9);
  EXPECT_NEAR(paragraphs({.content = "H\\P\\H3x;H", .exact_spacing = true}).core(1).min.y, -1 - 5.0 / 3, 1e-9);
}

TEST(Paragraphs, BracesRestoreTheFormat) {
  const Result result = paragraphs({.content = "\\A1;{\\H4;\\W.5;H}H", .height = 2});
  EXPECT_THAT(result.core(0), IsBox(2 * h_margin, -4, 2 * (capital_h - h_margin), 0));
  EXPECT_THAT(result.core(1), IsBox(2 * (capital_h + h_margin), -3, 2 * (2 * capital_h - h_margin), -1));
  EXPECT_EQ(paragraphs({.content = "{\\fArial|b1|i0;\\C1;\\c255;a\\Lb\\l}\\\\\\{\\}\\Z%%d\\U+0416^Jc}}"}).words(),
            "ab\\{}\\Z°Ж\nc");
}

TEST(Paragraphs, ChangesFontTrackingAndSlant) {
  const auto width = [](const char* content) { return paragraphs({.content = content}).core().width(); };
  EXPECT_NEAR(width("\\T2;HH") - width("HH"), capital_h, 1e-5);
  EXPECT_NEAR(width("\\Q45;HH") - width("HH"), 1, 1e-5);
  EXPECT_NEAR(width("\\fCourier New|b0;ii") - width("\\Fcour.ttf;i"), 1229.0 / 1170, 1e-5);
}

TEST(Paragraphs, IndentsTabsAndJustifies) {
  const Result list = paragraphs({.content = "\\pxi-3,l4,t4;H^IH H", .wrap_width = 6});
  EXPECT_NEAR(list.core(0).min.x, 1 + h_margin, rough);
  EXPECT_NEAR(list.core(1).min.x, 4 + h_margin, rough);
  EXPECT_NEAR(list.core(2).min.x, 4 + h_margin, rough);
  const Result tabs = paragraphs({.content = "\\pxtc5,r10;^IH^IH^IH"});
  EXPECT_NEAR(tabs.core(0).centre().x, 5, rough);
  EXPECT_NEAR(tabs.core(1).max.x, 10 - h_margin, rough);
  EXPECT_NEAR(tabs.core(2).min.x, 12 + h_margin, rough);
  EXPECT_NEAR(paragraphs({.content = "\\pxr2,qr;H", .wrap_width = 9}).core().max.x, 7 - h_margin, rough);
  const Result both = paragraphs({.content = "\\pxqj;H H HHHH H", .wrap_width = 6});
  EXPECT_NEAR(both.core(0).max.x, 6 - h_margin, rough);
  EXPECT_NEAR(both.core(1).max.x, 5 * capital_h + space - h_margin, rough);
}

TEST(Paragraphs, Stacks) {
  const Result fraction = paragraphs({.content = "\\A1;4{\\H0.5x;\\S1/16;}\""});
  EXPECT_EQ(fraction.words(), "4 1/16\"");
  EXPECT_THAT(fraction.runs(), ElementsAre("4", "1", "16", "\""));
  EXPECT_GT(fraction.core(1).min.y, fraction.core(2).max.y);
  EXPECT_NEAR(fraction.core(1).centre().x, 1.5 * figure, 0.05);
  const Result power = paragraphs({.content = "m\\H0.7x;\\S2^ ;"});
  EXPECT_EQ(power.words(), "m2");
  EXPECT_GT(power.core(1).min.y, power.core(0).centre().y);
  const Result diagonal = paragraphs({.content = "\\S1#2;"});
  EXPECT_LT(diagonal.core(0).max.x, diagonal.core(1).min.x);
  EXPECT_THAT(paragraphs({.content = "\\Sa\\/b/c\\;;"}).runs(), ElementsAre("a/b", "c;"));
}

TEST(Paragraphs, FillsColumns) {
  const Result result =
      paragraphs({.content = "H\\PH\\PH\\NH\\PH\\PH", .columns = {.count = 3, .width = 9, .gutter = 1, .height = 3}});
  const Point starts[] = {{0, 0}, {0, 1}, {10, 0}, {20, 0}, {20, 1}, {20, 2}};
  for (std::size_t i = 0; i < std::size(starts); ++i) {
    EXPECT_NEAR(result.core(i).min.x, starts[i].x + h_margin, rough);
    EXPECT_NEAR(result.core(i).max.y, -starts[i].y * 5 / 3, 1e-9);
  }
}

std::string jumble(std::mt19937& random, std::span<const std::string_view> parts) {
  std::string text;
  for (auto count = random() % 24; count > 0; --count) text += parts[random() % parts.size()];
  return text;
}

void expect_sound(const Result& result, const std::string& content) {
  ASSERT_EQ(result.layout.runs.count, result.output.runs.size());
  for (std::size_t i = 0; i < result.output.runs.size(); ++i) {
    const Box room = result.room(i);
    const double size = length(room.min) + length(room.max);
    ASSERT_TRUE(std::isfinite(size)) << content;
    ASSERT_TRUE(room.grown(1e-9 * size).contains(result.core(i))) << content;
    const Slice words = result.output.runs[i].words;
    ASSERT_GE(words.first, result.layout.words.first) << content;
    ASSERT_LE(words.first + words.count, result.layout.words.first + result.layout.words.count) << content;
  }
}

TEST(Layout, AnyContentGivesFiniteRoomsThatHoldTheirCores) {
  constexpr std::string_view parts[] = {
      "\\", "\\P", "\\N", "\\S", "\\H",   "\\W", "\\T",  "\\Q",      "\\A", "\\f", "\\p",    "\\pqj;",      "\\L",
      "{",  "}",   ";",   "x",   "1e999", "0",   "-",    "90",       "/",   "#",   "^",      "^I",          " ",
      "%%", "u",   "l",   "t",   "i",     ",",   "\xE2", "\\U+D800", "厨",  "Wg",  "\u0301", "\\fArial|i1;"};
  std::mt19937 random(1);
  const auto pick = [&random](int count) { return static_cast<int>(random() % count); };
  for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
    const std::string content = jumble(random, parts);
    const Font font = pick(2) == 0 ? arial() : absent();
    expect_sound(line({content,
                       font,
                       {},
                       Point{1.0 * pick(9), 0},
                       1,
                       0.5 * pick(4),
                       90.0 * pick(4),
                       30.0 * pick(4),
                       pick(8),
                       pick(7),
                       pick(5)}),
                 content);
    expect_sound(paragraphs({.content = content,
                             .font = font,
                             .wrap_width = 2.0 * pick(4),
                             .attachment = pick(11),
                             .columns = {pick(3), 3.0 * pick(2), 1, 2.0 * pick(3)}}),
                 content);
  }
}

TEST(Layout, LongContentOfOneKindIsLaidOut) {
  for (const char* part : {"{H", "\\H2x;H ", "H^I", "H\\P", "\\S1/2;", "厨"}) {
    std::string content;
    for (int i = 0; i < 50'000; ++i) content += part;
    EXPECT_GT(paragraphs({.content = content, .wrap_width = 10}).layout.words.count, 49'999U) << part;
  }
}

TEST(Escape, ReadsBackAsTyped) {
  constexpr std::string_view parts[] = {"%", "%%", "d", "065", "\\", "U+0041", "M+18140", "P",
                                        "{", "}",  "^", "J",   " ",  ";",      "Ж"};
  std::mt19937 random(2);
  for (int i = 0; i < 5'000; ++i) {
    const std::string typed = std::string("<").append(jumble(random, parts)).append(">");
    ASSERT_EQ(line({.content = escape_single_line(typed)}).words(), typed);
    ASSERT_EQ(paragraphs({.content = escape_paragraphs(typed)}).words(), typed);
  }
}

TEST(Escape, LeavesPlainWordsAloneAndNoControlCharacter) {
  EXPECT_EQ(escape_single_line("5% {a} C:\\Users Ж"), "5% {a} C:\\Users Ж");
  EXPECT_EQ(escape_single_line(std::string_view("a\r\n0\nLINE\t\0\u0085", 13)), "a 0 LINE   ");
  EXPECT_EQ(escape_paragraphs("a\r\nb\rc\td\x1B{x}^%%d"), "a\\Pb\\Pc^Id \\{x\\}^ %{}%d");
}

}  // namespace
}  // namespace elbowroom::text
