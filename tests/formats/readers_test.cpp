#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "elbowroom/drawing.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<NewLabel> labels_in(std::string_view bytes) {
  const auto path = std::filesystem::path(testing::TempDir()) /
                    fmt::format("{}.labels", testing::UnitTest::GetInstance()->current_test_info()->name());
  std::ofstream(path, std::ios::binary) << bytes;
  return read_labels(path);
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\ufeff" + std::u16string(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Csv, ReadsTheSameTableHoweverItIsSaved) {
  const std::string files[] = {
      "text,x,y\nÖl 1,1234.5,-2.125\n007,3,4\n",
      "\xef\xbb\xbftext,x,y\r\nÖl 1,1234.5,-2.125\r\n007,3,4",
      "text,x,y\rÖl 1,1234.5,-2.125\r007,3,4\r",
      "Text;X;Y\nÖl 1;1234,5;-2,125\n007;3;4\n",
      "Text;X;Y\nÖl 1;1.234,5;\u22122,125\n007;3;4\n",
      "text,x,y\n\"Öl 1\",\"1,234.5\",-2.125\n\"007\",+3,4e0\n",
      "sep=:\ntext:x:y\nÖl 1:1 234.5:-2.125\n007:3:4\n",
      "\"North\" field, x and y\n\n,,\nN,Northing (m),Easting (m),LABEL,\n1,-2.125,1234.5,Öl 1,\n,,\n2,4,3,007\n",
      "lat|lon|name\n -2.125 | 1234.5 | Öl 1\nlat|lon|name\n4|3|007\n",
      "  E       N   Text\n1234.5  -2.125  \"Öl 1\"\n   3   4  007  \n",
      utf16(u"text\tx\ty\r\nÖl 1\t1234,5\t-2,125\r\n007\t3\t4\r\n", false),
      utf16(u"text,x,y\nÖl 1,1234.5,-2.125\n007,3,4\n", true),
  };
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    const std::vector<NewLabel> labels = labels_in(file);
    ASSERT_EQ(labels.size(), 2);
    EXPECT_EQ(labels[0].text, "Öl 1");
    EXPECT_EQ(labels[0].at, (Point{1234.5, -2.125}));
    EXPECT_EQ(labels[1].text, "007");
    EXPECT_EQ(labels[1].at, (Point{3, 4}));
  }
}

TEST(Csv, ReadsEveryColumn) {
  const auto labels = labels_in(
      "layer,priority,angle,width,height,inside,along,text,block\n"
      "A,2,30,8,1.5,,\"LINESTRING (0 0, 1 1)\",\"two\nlines\",FLAG\n"
      ",,,,,handle:2F,,12\" pipe\n");
  ASSERT_EQ(labels.size(), 2);
  const NewLabel& full = labels[0];
  EXPECT_EQ(std::tie(full.layer, full.priority, full.angle, full.width, full.height, full.along, full.text, full.block),
            std::make_tuple("A", 2, 30, 8, 1.5, "LINESTRING (0 0, 1 1)", "two\nlines", "FLAG"));
  EXPECT_EQ(labels[1].text, "12\" pipe");
  EXPECT_EQ(labels[1].inside, "handle:2F");
  EXPECT_FALSE(labels[1].height);
  EXPECT_THAT(labels[1].source, testing::EndsWith("line 4"));
}

TEST(Csv, RowsAndCharactersMayStraddlePieces) {
  constexpr int count = 30000;
  std::u16string table = u"text,x,y\r\n";
  for (int row = 0; row < count; ++row) {
    const std::string number = std::to_string(row);
    table += u"\"\U0001F333,\"," + std::u16string(number.begin(), number.end()) + u",1\r\n";
  }
  const auto labels = labels_in(utf16(table, false));
  ASSERT_EQ(labels.size(), count);
  for (int row = 0; row < count; ++row) {
    ASSERT_EQ(labels[row].text, "\U0001F333,");
    ASSERT_EQ(labels[row].at, (Point{static_cast<double>(row), 1}));
    ASSERT_TRUE(labels[row].source.ends_with(fmt::format("line {}", row + 2)));
  }
}

TEST(Labels, FaultsNameThePlaceAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "the file is empty"},
      {"1,2,A\n", "no row names the columns"},
      {"text,x,z\nA,1,2\n", "line 1: the header needs the columns x and y"},
      {"text,easting,lon,y\n", R"(line 1: both "easting" and "lon" could be the x)"},
      {"text,x,y\r\n\r\nA,1,north\r\n", R"(line 3: y is "north", which is not a number)"},
      {"text,x,y\nA,1,nan\n", "not a number"},
      {"text,x,y\nA,1,\n", "line 2: the y is missing"},
      {"text,x,y\nA,1,5,2,5\n", R"(line 2: "2" stands beyond the header's 3 columns)"},
      {"text\tx\ty\nA\t1,234\t5\n", R"(line 2: x is "1,234", where "," could mark decimals or thousands)"},
      {"text;x;y\nA;1,5;2\nB;1.234;2\n", R"(line 3: x is "1.234")"},
      {"text,x,y\n\"Big\" oak,1,2\n\"Elm\",3,4\n", "line 2: a cell opens with a quote"},
      {"x,y,text\n1,2,\"Oak\n3,4,Elm\n", "line 2: a cell opens with a quote"},
      {"text,x,y\n\xd6l,1,2\n", "line 2: the text is not in UTF-8"},
      {utf16(u"text,x,y\nA,1,2", false) + "x", "damaged or cut off"},
      {R"({"type": "Feature")", "but the text ends"},
      {R"({"features": [{"type": "Feature", "geometry": {"type": "Point", "coordinates": [1]}}]})",
       "a second coordinate"},
  };
  for (const auto& [file, message] : cases) {
    EXPECT_THAT([&file = file] { labels_in(file); }, ThrowsMessage<Error>(HasSubstr(message))) << file;
  }
}

TEST(Numbers, ThousandsComeInThrees) {
  for (const char* text : {"1,23,4", "12 34", "1.2.3", "1,2.5", "--1", "+-1", "1e999", " ", ",", "1,5 m"}) {
    EXPECT_FALSE(read_number(text)) << text;
  }
  EXPECT_EQ(read_number("6'210'000.25").value_or(WrittenNumber{}).value, 6210000.25);
  EXPECT_EQ(read_number("6.210.000").value_or(WrittenNumber{}).value, 6210000);
}

TEST(GeoJson, TheGeometrySaysHowToLabel) {
  const auto labels = labels_in(R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"Name": 12.5, "height": 2, "angle": null},
     "geometry": {"type": "Point", "coordinates": [0.1, 6210000, 9]}},
    {"type": "Feature", "properties": {"text": "Road"},
     "geometry": {"type": "LineString", "coordinates": [[0, 0], [9, 0]]}},
    {"type": "Feature", "properties": null,
     "geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [9, 0], [0, 9], [0, 0]]]]}}]})");
  ASSERT_EQ(labels.size(), 3);
  EXPECT_EQ(labels[0].text, "12.5");
  EXPECT_EQ(labels[0].height, 2);
  EXPECT_EQ(labels[0].at, (Point{0.1, 6210000}));
  EXPECT_EQ(labels[1].along, "LINESTRING (0 0, 9 0)");
  EXPECT_EQ(labels[2].inside, "POLYGON ((0 0, 9 0, 0 9, 0 0))");
}

}  // namespace
}  // namespace elbowroom
