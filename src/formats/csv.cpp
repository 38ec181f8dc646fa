#include "formats/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>

#include "elbowroom/error.hpp"
#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

struct Header {
  char separator = ',';
  std::size_t row = 0;
  std::size_t columns_named = 0;
};

Header find_header(std::string_view start, std::span<const Column> columns) {
  constexpr std::size_t rows_searched = 100;
  // Spreadsheets name an unusual separator on a first line of its own.
  const bool declared = start.size() > 4 && (start.starts_with("sep=") || start.starts_with("SEP="));
  Header best;
  for (const char separator : declared ? start.substr(4, 1) : ",;\t| ") {
    // Spaces also part the words of a title, so they are the last resort.
    if (separator == ' ' && best.columns_named >= 2) break;
    CsvRows rows(separator);
    rows.feed(start);
    rows.feed({});
    for (std::size_t row = 0; row < std::min(rows.rows().size(), rows_searched); ++row) {
      const std::size_t named = count_columns(columns, rows.cells(rows.rows()[row]));
      if (named > best.columns_named) best = {separator, row, named};
    }
  }
  return best;
}

std::string why_no_header(std::string_view start, std::span<const Column> columns) {
  if (start.find_first_not_of(" \t\r\n") == std::string_view::npos) return "the file is empty";
  if (start.find('\0') != std::string_view::npos) return "this is not a text file; save it as CSV UTF-8";
  std::vector<std::string_view> names;
  for (const Column& column : columns) names.push_back(column.name);
  return fmt::format("no row names the columns; add a header with two or more of: {}", fmt::join(names, ", "));
}

}  // namespace

CsvReader::CsvReader(std::istream& stream, std::string name, std::span<const Column> columns)
    : name_(std::move(name)), columns_(columns), pieces_(stream, name_) {
  const std::string start = pieces_.next();
  const Header header = find_header(start, columns);
  if (header.columns_named < 2) throw Error(fmt::format("{}: {}", name_, why_no_header(start, columns)));

  rows_ = std::make_unique<CsvRows>(header.separator);
  rows_->feed(start);
  do {
    const std::string piece = pieces_.next();
    ended_ = piece.empty();
    rows_->feed(piece);
  } while (rows_->rows().size() <= header.row && !ended_);
  row_ = header.row;
  const std::vector<std::string_view> headings = rows_->cells(row());
  positions_ = find_columns(columns, headings, where());
  headings_.assign(headings.begin(), headings.end());
  while (headings_.back().empty()) headings_.pop_back();
  infer_decimal_mark(header.separator);
}

void CsvReader::infer_decimal_mark(char separator) {
  bool points = false;
  bool commas = false;
  for (const CsvRows::Row& sample : std::span(rows_->rows()).subspan(row_ + 1)) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const auto number = columns_[column].numeric ? read_number(cell(sample, column)) : std::nullopt;
      if (!number) continue;
      points |= number->decimal_mark == '.' && !number->doubtful;
      // Spreadsheets part cells by semicolons just where the comma is the decimal mark.
      commas |= number->decimal_mark == ',' && (!number->doubtful || separator == ';');
    }
  }
  if (commas) decimal_mark_ = points ? '\0' : ',';
}

bool CsvReader::next() {
  do {
    ++row_;
    while (row_ >= rows_->rows().size()) {
      if (ended_) return false;
      const std::string piece = pieces_.next();
      ended_ = piece.empty();
      rows_->clear();
      rows_->feed(piece);
      row_ = 0;
    }
  } while (repeats_header());
  check_row();
  return true;
}

bool CsvReader::repeats_header() const {
  for (std::size_t index = 0; index < headings_.size(); ++index) {
    if (rows_->cell(row(), index) != headings_[index]) return false;
  }
  return true;
}

void CsvReader::check_row() const {
  if (row().bad_quotes) {
    throw Error(fmt::format(
        R"({}: a cell opens with a quote and does not end with one; write "Big" oak as """Big"" oak")", where()));
  }
  for (std::size_t index = headings_.size(); index < row().cell_count; ++index) {
    if (rows_->cell(row(), index).empty()) continue;
    throw Error(fmt::format(R"({}: "{}" stands beyond the header's {} columns; put quotes round any cell that holds )"
                            "the separator, or name the column",
                            where(), rows_->cell(row(), index), headings_.size()));
  }
}

std::string_view CsvReader::cell(const CsvRows::Row& row, std::size_t column) const {
  const std::optional<std::size_t>& position = positions_[column];
  return position ? rows_->cell(row, *position) : std::string_view();
}

std::string_view CsvReader::text(std::size_t column) const {
  const std::string_view content = cell(row(), column);
  if (!simdjson::validate_utf8(content)) {
    throw Error(fmt::format("{}: the {} is not in UTF-8; save the file as CSV UTF-8", where(), columns_[column].name));
  }
  return content;
}

std::optional<double> CsvReader::number(std::size_t column) const {
  const std::string_view content = cell(row(), column);
  if (content.empty()) return std::nullopt;
  const std::optional<WrittenNumber> number = read_number(content);
  if (!number) {
    throw Error(fmt::format(R"({}: {} is "{}", which is not a number)", where(), columns_[column].name, text(column)));
  }
  if (number->doubtful && number->decimal_mark != decimal_mark_) {
    throw Error(fmt::format(R"({}: {} is "{}", where "{}" could mark decimals or thousands; write all numbers with )"
                            "a decimal point and no thousands separator",
                            where(), columns_[column].name, content, number->decimal_mark));
  }
  return number->value;
}

std::string CsvReader::where() const { return fmt::format("{}, line {}", name_, row().line); }

}  // namespace elbowroom
