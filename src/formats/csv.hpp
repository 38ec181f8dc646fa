// Reads a table as spreadsheets and survey instruments save it, a row at a time and in constant memory.
#pragma once

#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/columns.hpp"
#include "formats/csv_rows.hpp"

namespace elbowroom {

/// The header is the row near the top that names the most of the wanted columns, and at least two. That settles the
/// separator too: a comma, semicolon, tab, bar or spaces. Rows above it, empty rows and repeats of it are skipped.
/// Every fault is an Error that names the file and the line. Methods take a position in `columns`.
class CsvReader {
 public:
  /// `name` stands for the file in messages. `stream` and `columns` must outlive the reader.
  CsvReader(std::istream& stream, std::string name, std::span<const Column> columns);

  [[nodiscard]] bool has(std::size_t column) const { return positions_[column].has_value(); }

  /// Steps to the next row, or at the end returns false.
  [[nodiscard]] bool next();
  /// In UTF-8, valid until the next step. Empty if there is no such column.
  [[nodiscard]] std::string_view text(std::size_t column) const;
  /// None if the cell is empty. "1,234" and "1.234" are read only where the file shows what its decimal mark is.
  [[nodiscard]] std::optional<double> number(std::size_t column) const;
  /// "poles.csv, line 7"
  [[nodiscard]] std::string where() const;

 private:
  [[nodiscard]] const CsvRows::Row& row() const { return rows_->rows()[row_]; }
  [[nodiscard]] std::string_view cell(const CsvRows::Row& row, std::size_t column) const;
  void infer_decimal_mark(char separator);
  [[nodiscard]] bool repeats_header() const;
  void check_row() const;

  std::string name_;
  std::span<const Column> columns_;
  TextPieces pieces_;
  bool ended_ = false;
  std::unique_ptr<CsvRows> rows_;
  std::size_t row_ = 0;
  std::vector<std::string> headings_;
  std::vector<std::optional<std::size_t>> positions_;
  char decimal_mark_ = '.';  // 0 if the file has both
};

}  // namespace elbowroom
