// The two lower layers of reading CSV: bytes to UTF-8, and that to rows of cells. Both work a piece at a time.
#pragma once

#include <csv.h>
#include <iconv.h>

#include <cstddef>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace elbowroom {

/// The text of a stream: UTF-8, or UTF-16 with a byte order mark.
class TextPieces {
 public:
  TextPieces(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {}

  /// In UTF-8, without the byte order mark, and empty at the end. It may end within a character.
  [[nodiscard]] std::string next();

 private:
  std::string from_utf16(std::string_view bytes);

  std::istream& stream_;
  std::string name_;
  bool begun_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
  std::string unconverted_;
};

/// Collects the rows of the text that it is fed. Rows with nothing in them are dropped.
class CsvRows {
 public:
  struct Row {
    std::size_t first_cell = 0;
    std::size_t cell_count = 0;
    std::size_t line = 1;  // on which it starts
    bool bad_quotes = false;
  };

  /// With a space as the separator, a run of spaces is one.
  explicit CsvRows(char separator);
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;
  ~CsvRows() { csv_free(&parser_); }

  /// Empty text ends the input.
  void feed(std::string_view text);
  /// Drops the complete rows, and keeps one that is begun.
  void clear();

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// Empty past the row's end.
  [[nodiscard]] std::string_view cell(const Row& row, std::size_t index) const;
  [[nodiscard]] std::vector<std::string_view> cells(const Row& row) const;

 private:
  static void on_cell(void* text, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void end_row();

  csv_parser parser_{};
  char separator_;
  std::string characters_;
  std::vector<std::size_t> cell_starts_{0};  // and the end of the last
  std::vector<Row> rows_;
  Row open_row_;
  bool after_return_ = false;
};

}  // namespace elbowroom
