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

[[nodiscard]] inline bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

/// Reads bytes in memory without copying them. They must outlive it.
class MemoryStream : private std::streambuf, public std::istream {
 public:
  explicit MemoryStream(std::string_view bytes) : std::istream(this) {
    char* start = const_cast<char*>(bytes.data());  // never written to
    setg(start, start, start + bytes.size());
  }
};

/// The text of a stream: UTF-8, or UTF-16 with a byte order mark.
class TextPieces {
 public:
  /// Reads the first piece. `name` stands for the stream in messages.
  TextPieces(std::istream& stream, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The first piece, until `next` has handed it over.
  [[nodiscard]] std::string_view start() const { return start_; }
  /// In UTF-8, without the byte order mark, and empty at the end. It may end within a character.
  [[nodiscard]] std::string next();
  /// All pieces that are left.
  [[nodiscard]] std::string rest();

 private:
  std::string read_bytes();
  std::string from_utf16(std::string_view bytes);

  std::istream& stream_;
  std::string name_;
  std::string start_;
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
  [[nodiscard]] std::string_view cell(const Row& row, std::size_t index) const {
    if (index >= row.cell_count) return {};
    const std::size_t start = cell_starts_[row.first_cell + index];
    return {characters_.data() + start, cell_starts_[row.first_cell + index + 1] - start};
  }
  /// Of the row that is begun.
  [[nodiscard]] const Row& open_row() const { return open_row_; }
  /// The text of all cells that are held.
  [[nodiscard]] std::string_view characters() const { return characters_; }
  [[nodiscard]] std::vector<std::string_view> cells(const Row& row) const;

 private:
  static void on_cell(void* text, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void split(std::string_view line);
  void parse(std::string_view text);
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
