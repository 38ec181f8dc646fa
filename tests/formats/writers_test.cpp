#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/threads.hpp"
#include "formats/files.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string written(const auto& value) {
  TextWriter out;
  out << value;
  return out.take();
}

TEST(TextWriter, WritesNumbersInTheirShortestForm) {
  EXPECT_EQ(written(0.1), "0.1");
  EXPECT_EQ(written(2.0), "2");
  EXPECT_EQ(written(5412345.678), "5412345.678");
  EXPECT_EQ(written(-7), "-7");
  EXPECT_EQ(written(JsonNumber{HUGE_VAL}), "null");
  EXPECT_EQ(written(JsonNumber{std::nan("")}), "null");
}

TEST(TextWriter, EveryNumberReadsBack) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 100'000; ++i) {
    const auto number = std::bit_cast<double>(random());
    if (!std::isfinite(number)) continue;
    ASSERT_EQ(std::strtod(written(number).c_str(), nullptr), number);
  }
}

TEST(TextWriter, KeepsTheOrderOnAnyNumberOfThreads) {
  for (const std::size_t count : {0, 1, 512, 513, 4096, 20'001}) {
    std::string expected = "start";
    for (std::size_t i = 0; i < count; ++i) expected += std::to_string(i) + ' ';
    for (const unsigned limit : {1U, 0U}) {
      set_threads(limit);
      TextWriter out;
      (out << "start").each(count, [](TextWriter& part, std::size_t i) { part << i << ' '; });
      EXPECT_EQ(out.view(), expected);
    }
  }
}

TEST(Wkt, EachEndOfAPathIsWrittenAsItWasGiven) {
  for (const char* text : {"LINESTRING (0 1.5, 2 2, -0 1.5)", "LINESTRING (0.1 1, 0.1 1)", "LINESTRING (1 2, 3 4)",
                           "POLYGON ((0.1 0.25, 4 0, 0 3, 0.1 0.25))", "POINT (1 2)"})
    EXPECT_EQ(to_wkt(from_wkt(text)), text);
}

TEST(Escaping, Json) {
  EXPECT_EQ(written(JsonString{"a\"b\\c\nd\x01Ж</script>"}), R"("a\"b\\c\nd\u0001Ж\u003c/script>")");
  EXPECT_EQ(written(JsonString{"caf\xE9"}), "\"caf\uFFFD\"");
}

TEST(Escaping, Markup) {
  EXPECT_EQ(written(Markup{"<a href=\"x\">&'Ж"}), "&lt;a href=&quot;x&quot;&gt;&amp;&#39;Ж");
  EXPECT_EQ(written(Markup{"a\x01z\xEF\xBF\xBE\xEF\xBF\xBF\uFFE5"}), "a\uFFFDz\uFFFD\uFFFD\uFFE5");
  EXPECT_EQ(written(Markup{"cut\xEF\xBF"}), "cut\uFFFD\uFFFD");
}

TEST(Escaping, Terminal) { EXPECT_EQ(written(OneLine{"a\nb\x1B[2J"}), "a b [2J"); }

TEST(Escaping, CsvLeavesWordsAndNumbersAlone) {
  for (const char* text : {"", "Room 1", "-0.25", "+3.50", "-", "-1e-5", "a=b", "±0.00"}) {
    EXPECT_EQ(written(CsvField{text}), text);
  }
  EXPECT_EQ(written(CsvField{"-0,25"}), R"("-0,25")");
  EXPECT_EQ(written(CsvField{"6\" pipe"}), R"("6"" pipe")");
  EXPECT_EQ(written(CsvField{"level\n-0.25"}), "\"level\n-0.25\"");
}

TEST(Escaping, CsvDefusesFormulas) {
  for (const std::string text : {"=1+1", "@SUM(A1)", "+A1", "-2+3", "-E5", "-1e5+A1"}) {
    EXPECT_EQ(written(CsvField{text}), "'" + text);
  }
  EXPECT_EQ(written(CsvField{" =1+1"}), R"("' =1+1")");
  EXPECT_EQ(written(CsvField{"a;=1+1"}), R"("a;'=1+1")");
  EXPECT_EQ(written(CsvField{"\t=1+1"}), "\"\t'=1+1\"");
  EXPECT_EQ(written(CsvField{"-1\n+A1"}), "\"'-1\n'+A1\"");
}

class Files : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(folder); }
  [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder = fs::temp_directory_path() / ("elbowroom-files-" + std::to_string(::getpid()));
  fs::path file = folder / "plan é.dxf";
};

TEST_F(Files, ReadWhatWasWritten) {
  for (const std::string& bytes : {std::string(), std::string("a\0\r\n", 4), std::string(200'000, 'x')}) {
    write_file(file, bytes);
    EXPECT_EQ(read_file(file), bytes);
  }
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, NothingChangesWithoutACommit) {
  write_file(file, "old");
  {
    OutputFile output(file);
    output.write("new");
    output.finish();
    EXPECT_EQ(read_file(file), "old");
  }
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, ANewFileReplacesOneThatTookItsNameMeanwhile) {
  OutputFile output(file);
  output.write("ours");
  write_file(file, "another's");
  output.commit();
  EXPECT_EQ(read_file(file), "ours");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AnInterruptRemovesDrafts) {
  OutputFile output(file);
  output.write("half");
  output.name_draft();
  EXPECT_EQ(entries(), 1);
  OutputFile::remove_drafts();
  EXPECT_EQ(entries(), 0);
}

TEST_F(Files, KeepPermissions) {
  write_file(file, "old");
  fs::permissions(file, fs::perms{0640});
  write_file(file, "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0640});
}

TEST_F(Files, FollowALinkWhetherOrNotItsFileExists) {
  const fs::path link = folder / "link.dxf";
  fs::create_symlink(file.filename(), link);
  for (const char* bytes : {"first", "second"}) {
    write_file(link, bytes);
    EXPECT_TRUE(fs::is_symlink(link));
    EXPECT_EQ(read_file(file), bytes);
  }
}

TEST_F(Files, ErrorsNameTheFileAndTheCause) {
  EXPECT_THAT([&] { (void)read_file(file); }, ThrowsMessage<Error>(HasSubstr("plan é.dxf: No such file")));
  EXPECT_THAT([&] { (void)read_file(folder); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([&] { write_file(folder, ""); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([&] { write_file(folder / "no" / "a.dxf", ""); }, ThrowsMessage<Error>(HasSubstr("No such file")));
  fs::create_symlink(file.filename(), file);
  EXPECT_THAT([&] { write_file(file, ""); }, ThrowsMessage<Error>(HasSubstr("symbolic links")));
}

TEST_F(Files, AFilePastTheLimitIsRefusedUnread) {
  write_file(file, "");
  fs::resize_file(file, std::uintmax_t{3} << 30);
  EXPECT_THAT([&] { (void)read_file(file); }, ThrowsMessage<Error>(HasSubstr("limit of 2 GiB")));
}

}  // namespace
}  // namespace elbowroom
