#include "formats/csv_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "elbowroom/error.hpp"
#include "formats/csv_rows.hpp"
#include "formats/detect.hpp"
#include "formats/numbers.hpp"
#include "formats/scanner.hpp"

namespace elbowroom {
namespace {

/// The first rows of a table, as one separator parts them.
struct Sample {
  char separator;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> lines;
  bool is_cut = false;  // whether the last row goes on

  [[nodiscard]] std::vector<std::string_view> row(std::size_t index) const {
    return {rows[index].begin(), rows[index].end()};
  }
};

std::vector<Sample> samples_of(std::string_view start, std::string_view separators) {
  constexpr std::size_t rows_searched = 100;
  constexpr std::size_t step = 1 << 14;
  // Spreadsheets name an unusual separator on a first line of its own.
  const bool declared = start.size() > 4 && (start.starts_with("sep=") || start.starts_with("SEP="));
  std::vector<Sample> samples;
  for (const char separator : declared ? start.substr(4, 1) : separators) {
    CsvRows rows(separator);
    for (std::size_t at = 0; at < start.size() && rows.rows().size() < rows_searched; at += step) {
      rows.feed(start.substr(at, step));
    }
    const std::size_t whole_rows = rows.rows().size();
    rows.feed({});
    Sample& sample = samples.emplace_back(Sample{separator});
    // A whole piece of UTF-16 comes to about half its size.
    sample.is_cut = start.size() > piece_size / 3 && whole_rows < std::min(rows.rows().size(), rows_searched);
    for (const CsvRows::Row& row : std::span(rows.rows()).first(std::min(rows.rows().size(), rows_searched))) {
      std::vector<std::string_view> cells = rows.cells(row);
      while (!cells.empty() && cells.back().empty()) cells.pop_back();
      sample.rows.emplace_back(cells.begin(), cells.end());
      sample.lines.push_back(row.line);
    }
  }
  return samples;
}

/// Spaces also part the words of a title, so they are the last resort.
constexpr std::string_view separators_of_header = ",;\t| ";
/// Among numbers, a comma may be a decimal mark.
constexpr std::string_view separators_of_numbers = ";\t|, ";

CsvLayout layout_under(const Sample& sample, std::size_t row, std::string_view name, std::span<const Column> columns) {
  if (sample.rows[row].size() > most_columns || (sample.is_cut && row + 1 == sample.rows.size())) {
    throw Error(fmt::format("{}, line {}: the header is over the limit of {} columns, or ends past the first 256 KiB",
                            name, sample.lines[row], most_columns));
  }
  return {sample.separator, row + 1, sample.rows[row],
          find_columns(columns, sample.row(row), fmt::format("{}, line {}", name, sample.lines[row]))};
}

std::optional<CsvLayout> find_header(std::span<const Sample> samples, std::string_view name,
                                     std::span<const Column> columns) {
  const Sample* best = nullptr;
  std::size_t best_row = 0;
  std::size_t most = 1;
  for (const Sample& sample : samples) {
    if (sample.separator == ' ' && best != nullptr) break;
    for (std::size_t row = 0; row < sample.rows.size(); ++row) {
      if (most == columns.size()) break;
      const std::size_t named = count_columns(columns, sample.row(row));
      if (named > most) std::tie(best, best_row, most) = std::tuple(&sample, row, named);
    }
  }
  return best != nullptr ? std::optional(layout_under(*best, best_row, name, columns)) : std::nullopt;
}

enum class Under : std::uint8_t { geometry, nothing };

/// A heading such as "geometry", with WKT or hex WKB under it. With nothing under it, it must be in the first row.
std::optional<CsvLayout> find_wkt_header(std::span<const Sample> samples, std::string_view name, Under under) {
  const std::span<const Column> wkt = std::span(geometry_columns).last(1);
  for (const Sample& sample : samples) {
    for (std::size_t row = 0; row < sample.rows.size(); ++row) {
      if (count_columns(wkt, sample.row(row)) == 0) continue;
      CsvLayout layout = layout_under(sample, row, name, wkt);
      const std::size_t position = layout.positions[0].value_or(0);
      const auto has_geometry = [&](const std::vector<std::string>& cells) {
        return position < cells.size() && (looks_like_wkt(cells[position]) || looks_like_hex_wkb(cells[position]));
      };
      const auto is_cut = [&](const std::vector<std::string>& cells) {
        return has_geometry(cells) && cells.size() > position + 1 && cells[position].find('(') != std::string::npos &&
               !cells[position].ends_with(')');
      };
      // Under the wrong separator, the commas of WKT part cells.
      const bool is_split =
          sample.separator == ',' && layout.headings.size() == 1 && std::ranges::any_of(sample.rows, is_cut);
      const auto is_filled = [&](const auto& cells) { return position < cells.size() && !cells[position].empty(); };
      const bool fits = under == Under::geometry
                            ? !is_split && std::ranges::any_of(sample.rows, has_geometry)
                            : row == 0 && sample.separator != ' ' && std::ranges::count_if(sample.rows, is_filled) == 1;
      if (!fits) continue;
      layout.positions.insert(layout.positions.begin(), 2, std::nullopt);
      return layout;
    }
  }
  return std::nullopt;
}

/// A header that has both of two `names`. The first is x, unless the names themselves say otherwise, as "lat" does.
std::optional<CsvLayout> find_named_header(std::span<const Sample> samples, std::string_view name,
                                           std::span<const std::string> names) {
  const std::string plain[] = {plain_name(names[0]), plain_name(names[1])};
  const std::string_view first[] = {names[0]};
  Column wanted[] = {{plain[0]}, {plain[1]}};
  std::optional<CsvLayout> layout = find_header(samples, name, wanted);
  if (!layout) return std::nullopt;
  const bool swaps_on_purpose = plain[0] == "y" && layout->positions[0] > layout->positions[1];
  if (count_columns({&y_column, 1}, first) == 1 && !swaps_on_purpose) std::ranges::reverse(layout->positions);
  layout->positions.emplace_back();
  return layout;
}

bool is_numeric(std::span<const std::string> cells, std::size_t position) {
  if (position >= cells.size()) return false;
  const std::string_view word = std::string_view(cells[position]).substr(cells[position].starts_with('-') ? 1 : 0);
  return read_number(cells[position]) || spells(word, "NAN") || spells(word, "INF") || spells(word, "INFINITY");
}

/// The rows that have numbers at `x` and `y`, under the separator that gives the most of them.
std::optional<CsvLayout> find_numbers(std::span<const Sample> samples, std::size_t x, std::size_t y) {
  const auto is_point = [&](const auto& cells) { return is_numeric(cells, x) && is_numeric(cells, y); };
  const Sample& best = *std::ranges::max_element(
      samples, {}, [&](const Sample& sample) { return std::ranges::count_if(sample.rows, is_point); });
  auto first = std::ranges::find_if(best.rows, is_point);
  if (first == best.rows.end()) return std::nullopt;
  // A row with one of the two is a faulty point, not a title.
  const auto is_faulty = [&](const auto& cells) {
    return cells.size() <= first->size() && (is_numeric(cells, x) || is_numeric(cells, y));
  };
  first = std::find_if(best.rows.begin(), first, is_faulty);
  CsvLayout layout{best.separator, static_cast<std::size_t>(first - best.rows.begin()), {}, {x, y, std::nullopt}};
  std::size_t width = 0;
  for (const auto& cells : std::span(first, best.rows.end())) width = std::max(width, cells.size());
  for (std::size_t column = 1; column <= width; ++column) layout.headings.push_back(fmt::format("column{}", column));
  return layout;
}

void require_text(std::string_view start, std::string_view name) {
  if (start.find_first_not_of(" \t\r\n") == std::string_view::npos)
    throw Error(fmt::format("{}: the file is empty", name));
  if (start.find('\0') != std::string_view::npos) {
    throw Error(fmt::format("{}: this is not a text file; save it as CSV UTF-8", name));
  }
}

CsvLayout layout_by_names(std::string_view start, std::string_view name, std::span<const std::string> names) {
  const std::vector<std::string_view> headings(names.begin(), names.end());
  const auto positions = find_columns(geometry_columns, headings, "--columns");
  const std::optional<std::size_t> x = positions[0];
  const std::optional<std::size_t> y = positions[1];
  if (!x || !y) {
    throw Error(fmt::format("{}: --columns {} neither includes x and y, nor is two headings that the file has", name,
                            fmt::join(names, ",")));
  }
  std::optional<CsvLayout> layout = find_numbers(samples_of(start, separators_of_numbers), *x, *y);
  if (!layout) throw Error(fmt::format("{}: no row has numbers in the columns {} and {}", name, *x + 1, *y + 1));
  layout->headings.resize(std::max(layout->headings.size(), names.size()));
  std::ranges::copy(names, layout->headings.begin());
  return *layout;
}

CsvLayout layout_of_pairs(std::string_view start, std::string_view name) {
  const std::vector<Sample> samples = samples_of(start, separators_of_numbers);
  const auto filled = [](const std::vector<std::string>& cells) {
    return cells.size() - std::ranges::count(cells, std::string());
  };
  // A spreadsheet may have an empty column before or between the two.
  for (const auto& [x, y] : {std::pair(0, 1), std::pair(0, 2), std::pair(1, 2)}) {
    std::optional<CsvLayout> layout = find_numbers(samples, x, y);
    if (!layout) continue;
    const std::span rows = std::ranges::find(samples, layout->separator, &Sample::separator)->rows;
    if (std::ranges::any_of(rows.subspan(layout->rows_above), [&](const auto& cells) { return filled(cells) > 2; }))
      break;
    // Two words just above are a header, which may well say that y comes first.
    if (layout->rows_above > 0 && filled(rows[layout->rows_above - 1]) == 2) break;
    layout->headings[x] = std::string(x_column.name);
    layout->headings[y] = std::string(y_column.name);
    return *layout;
  }
  throw Error(fmt::format(
      "{}: no header says which columns are x and y; name the columns in order, as in --columns id,y,x,z, or give the "
      "headings of x and y, as in --columns RW,HW",
      name));
}

}  // namespace

CsvLayout layout_by_header(std::string_view start, std::string_view name, std::span<const Column> columns) {
  if (auto layout = find_header(samples_of(start, separators_of_header), name, columns)) return *layout;
  require_text(start, name);
  std::vector<std::string_view> names;
  for (const Column& column : columns) names.push_back(column.name);
  throw Error(
      fmt::format("{}: no row names the columns; add a header with two or more of: {}", name, fmt::join(names, ", ")));
}

CsvLayout layout_of_geometry(std::string_view start, std::string_view name, std::span<const std::string> names) {
  require_text(start, name);
  const std::vector<Sample> samples = samples_of(start, separators_of_header);
  if (auto layout = names.size() == 2 ? find_named_header(samples, name, names) : std::nullopt) return *layout;
  if (auto layout = find_wkt_header(samples, name, Under::geometry)) return *layout;
  if (!names.empty()) return layout_by_names(start, name, names);
  std::optional<CsvLayout> layout = find_header(samples, name, std::span(geometry_columns).first(2));
  if (layout) layout->positions.emplace_back();
  if (!layout) layout = find_wkt_header(samples, name, Under::nothing);
  return layout ? *layout : layout_of_pairs(start, name);
}

}  // namespace elbowroom
