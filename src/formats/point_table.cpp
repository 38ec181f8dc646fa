// Geometry from and to CSV.
#include "formats/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "elbowroom/error.hpp"
#include "formats/batches.hpp"
#include "formats/detect.hpp"
#include "formats/json.hpp"
#include "formats/parts.hpp"
#include "formats/property_table.hpp"
#include "formats/text_writer.hpp"
#include "formats/wkt.hpp"

namespace elbowroom {
namespace {

enum Field : std::uint8_t { x, y, wkt };

/// Of a batch, so that a wide table takes no more memory than a narrow one.
constexpr std::size_t most_fields = 1 << 20;

CsvReader open_table(TextPieces pieces, const ReadOptions& options) {
  CsvLayout layout = layout_of_geometry(pieces.start(), pieces.name(), options.columns);
  return {std::move(pieces), std::move(layout), geometry_columns};
}

Feature shape_of_row(const CsvReader& table) {
  const std::string_view text = table.text(wkt);
  try {
    std::vector<Feature> found =
        looks_like_hex_wkb(text) ? read_wkb(text, "in its cell") : read_wkt(text, "in its cell");
    return found.size() == 1 ? std::move(found[0]) : Feature{combined(found)};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", table.where(), error.what()));
  }
}

/// None for a row of totals.
std::optional<Point> point_of_row(const CsvReader& table, Totals& totals) {
  if (table.has(wkt)) {
    const Geometry geometry = shape_of_row(table).geometry;
    if (written_type(geometry, GeometryType::none) == GeometryType::point) return geometry.points[0];
    throw Error(fmt::format("{}: expected one point", table.where()));
  }
  const std::optional<double> east = table.number(x);
  const std::optional<double> north = table.number(y);
  if (!east && !north && totals.are_in_row(table, std::nullopt)) return std::nullopt;
  if (!east || !north) throw Error(fmt::format("{}: the {} is missing", table.where(), east ? "y" : "x"));
  const Point point{*east, *north};
  return totals.are_in_row(table, point) ? std::nullopt : std::optional(point);
}

/// A column becomes numbers only if all of it is, so that the codes 12, 007 and 12A all stay text.
void find_numbers(std::span<Feature> features, std::size_t column, bool decimal_commas) {
  const auto as_json = [&](std::string text) {
    if (decimal_commas) std::ranges::replace(text, ',', '.');
    return text.empty() ? "null" : text;
  };
  const auto value = [&](const Feature& feature) -> const std::string& { return feature.properties[column].value; };
  const auto fits = [&](const std::string& text) { return text.empty() || is_json_number(as_json(text)); };
  if (!std::ranges::all_of(features, fits, value) || std::ranges::all_of(features, &std::string::empty, value)) return;
  for (Feature& feature : features) {
    Property& property = feature.properties[column];
    property.value = as_json(std::move(property.value));
    property.is_json = true;
  }
}

/// Each feature gets every heading, so short rows under a vast header would fill the memory from a small file.
class Growth {
 public:
  explicit Growth(std::span<const std::string> names) {
    for (const std::string& name : names) per_row_ += sizeof(Property) + name.size();
  }

  void add_row(const CsvReader& table) {
    constexpr std::uint64_t most_times = 1000;
    allowed_ += most_times * table.row_size();
    if (allowed_ < per_row_) {
      throw Error(
          fmt::format("{}: with every heading on every row, the table is over the limit of {} times its size; "
                      "delete the columns that are not used",
                      table.where(), most_times));
    }
    allowed_ -= per_row_;
  }

 private:
  std::uint64_t per_row_ = 0;
  std::uint64_t allowed_ = 256 << 20;
};

/// Without properties, the points of many rows can share a feature.
void read_geometry(CsvReader& table, FeatureList& features) {
  constexpr std::size_t most_points = 64;
  Feature* last = nullptr;
  for (Totals totals; table.next();) {
    if (table.has(wkt)) {
      features.add(0, 0) = shape_of_row(table);
    } else if (const std::optional<Point> point = point_of_row(table, totals)) {
      if (last == nullptr || last->geometry.points.size() == most_points) {
        last = &features.add(0, 0);
        last->geometry.points.reserve(most_points);
      }
      last->geometry.points.push_back(*point);
    }
  }
}

void read_rows(CsvReader& table, std::size_t size, FeatureList& features) {
  const CsvLayout& layout = table.layout();
  std::vector<std::size_t> others;
  std::vector<std::string> names;
  for (std::size_t position = 0; position < layout.headings.size(); ++position) {
    if (std::ranges::count(layout.positions, position) > 0) continue;
    const std::string& heading = layout.headings[position];
    const bool usable = !heading.empty() && std::ranges::count(names, heading) == 0;
    names.push_back(usable ? heading : fmt::format("{}_{}", heading.empty() ? "column" : heading, position + 1));
    others.push_back(position);
  }
  Growth growth(names);
  std::size_t read = 0;
  for (Totals totals; table.next();) {
    const std::optional<Point> point = table.has(wkt) ? std::nullopt : point_of_row(table, totals);
    if (!table.has(wkt) && !point) continue;
    read = std::min(read + table.row_size(), size);
    Feature& feature = features.add(read, size - read);
    feature = point ? Feature{{{*point}}, {}, GeometryType::point} : shape_of_row(table);
    growth.add_row(table);
    std::vector<Property>& properties = feature.properties;
    properties.reserve(others.size());
    for (std::size_t index = 0; index < others.size(); ++index) {
      properties.push_back({names[index], std::string(table.field(others[index]))});
    }
  }
  for (std::size_t column = 0; column < others.size(); ++column)
    find_numbers(features.held_since(0), column, table.decimal_commas());
}

class CsvSource : public PointReader::Source {
 public:
  CsvSource(std::unique_ptr<std::istream> stream, TextPieces pieces, const ReadOptions& options)
      : stream_(std::move(stream)), table_(open_table(std::move(pieces), options)) {
    headings = table_.layout().headings;
  }

  bool fill() override {
    for (bool more = table_.next(); more; more = points.empty() ? table_.next() : table_.next_in_piece()) {
      const std::optional<Point> point = point_of_row(table_, totals_);
      if (!point) continue;
      points.push_back(*point);
      for (std::size_t position = 0; position < headings.size(); ++position) fields.push_back(table_.field(position));
      if (fields.size() >= most_fields) break;
    }
    return !points.empty();
  }

 private:
  std::unique_ptr<std::istream> stream_;
  CsvReader table_;
  Totals totals_;
};

bool has_only_points(const Feature& feature) {
  return feature.geometry.lines.empty() && feature.geometry.region.empty();
}

class FeatureSource : public PointReader::Source {
 public:
  FeatureSource(std::vector<Feature> features, std::string name)
      : name_(std::move(name)), table_(features, {"x", "y"}) {
    headings = table_.headings();
    hold(std::move(features));
  }

  bool fill() override {
    constexpr std::size_t batch = 1 << 13;
    while (feature_ < features_.size() && points.size() < batch && fields.size() < most_fields) {
      const Feature& feature = features_[feature_];
      if (point_ == feature.geometry.points.size()) {
        ++feature_;
        point_ = 0;
        continue;
      }
      points.push_back(feature.geometry.points[point_++]);
      fields.resize(fields.size() + headings.size());
      table_.fill(feature, std::span(fields).last(headings.size()));
    }
    fill_coordinates();
    return !points.empty();
  }

 protected:
  /// In place of those before, and with no properties that they lacked.
  void hold(std::vector<Feature> features) {
    features_before_ += features_.size();
    features_ = std::move(features);
    feature_ = 0;
    if (const auto other = std::ranges::find_if_not(features_, has_only_points); other != features_.end()) {
      throw Error(fmt::format("{}, feature {}: expected points, but found a line or polygon", name_,
                              features_before_ + (other - features_.begin()) + 1));
    }
  }

 private:
  void fill_coordinates() {
    TextWriter out;
    for (const Point point : points) out << point.x << ' ' << point.y << ' ';
    coordinates_ = out.take();
    std::string_view rest = coordinates_;
    for (std::size_t index = 0; index < 2 * points.size(); ++index) {
      const std::string_view number = rest.substr(0, rest.find(' '));
      fields[index / 2 * headings.size() + index % 2] = number;
      rest.remove_prefix(number.size() + 1);
    }
  }

  std::string name_;
  PropertyTable table_;
  std::vector<Feature> features_;
  std::size_t features_before_ = 0;
  std::size_t feature_ = 0;
  std::size_t point_ = 0;
  std::string coordinates_;
};

class WktSource : public FeatureSource {
 public:
  WktSource(std::unique_ptr<std::istream> stream, TextPieces pieces)
      : FeatureSource({}, pieces.name()), stream_(std::move(stream)), batches_(std::move(pieces)) {}

  bool fill() override {
    while (!FeatureSource::fill()) {
      std::vector<Feature> features = batches_.next();
      if (features.empty()) return false;
      hold(std::move(features));
    }
    return true;
  }

 private:
  std::unique_ptr<std::istream> stream_;
  WktBatches batches_;
};

}  // namespace

std::unique_ptr<PointReader::Source> csv_point_source(std::unique_ptr<std::istream> stream, TextPieces pieces,
                                                      const ReadOptions& options) {
  return std::make_unique<CsvSource>(std::move(stream), std::move(pieces), options);
}

std::unique_ptr<PointReader::Source> wkt_point_source(std::unique_ptr<std::istream> stream, TextPieces pieces) {
  return std::make_unique<WktSource>(std::move(stream), std::move(pieces));
}

PointReader::PointReader(std::vector<Feature> features, std::string_view name)
    : source_(std::make_unique<FeatureSource>(std::move(features), std::string(name))) {}
PointReader::PointReader(PointReader&&) noexcept = default;
PointReader& PointReader::operator=(PointReader&&) noexcept = default;
PointReader::~PointReader() = default;

const std::vector<std::string>& PointReader::headings() const { return source_->headings; }

bool PointReader::next() {
  source_->points.clear();
  source_->fields.clear();
  return source_->fill();
}

std::span<const Point> PointReader::points() const { return source_->points; }

std::span<const std::string_view> PointReader::fields(std::size_t row) const {
  return std::span(source_->fields).subspan(row * headings().size(), headings().size());
}

void read_csv(std::string_view text, std::string_view name, const ReadOptions& options, FeatureList& features) {
  MemoryStream stream(text);
  CsvReader table = open_table(TextPieces(stream, std::string(name)), options);
  features.keeps_all() ? read_rows(table, text.size(), features) : read_geometry(table, features);
}

std::vector<Feature> read_csv(std::string_view text, std::string_view name, const ReadOptions& options) {
  FeatureList features;
  read_csv(text, name, options, features);
  return features.finish();
}

std::string to_csv(std::span<const Feature> features) {
  const bool as_points = std::ranges::all_of(
      features, [](const Feature& feature) { return has_only_points(feature) && !feature.geometry.empty(); });
  const PropertyTable table(features, as_points ? std::vector<std::string>{"x", "y"} : std::vector<std::string>{"WKT"});
  constexpr std::uint64_t most_cells = 1'000'000'000;
  std::uint64_t rows = 0;
  for (const Feature& feature : features) rows += as_points ? feature.geometry.points.size() : 1;
  if (rows * table.headings().size() > most_cells) {
    throw Error(fmt::format("as CSV, {} rows of {} different properties are over the limit of {} cells; write GeoJSON",
                            rows, table.headings().size(), most_cells));
  }
  TextWriter all;
  for (const std::string& heading : table.headings()) all << (all.view().empty() ? "" : ",") << CsvField{heading};
  // GDAL opens no table of one column, so it gets an empty second one.
  const std::string_view row_end = table.headings().size() == 1 ? ",\n" : "\n";
  all << row_end;
  all.each(features.size(), [&](TextWriter& out, std::size_t index) {
    const Feature& feature = features[index];
    std::vector<std::string_view> row(table.headings().size());
    table.fill(feature, row);
    const auto end_row = [&](std::size_t written) {
      for (const std::string_view cell : std::span(row).subspan(written)) out << ',' << CsvField{cell};
      out << row_end;
    };
    if (!as_points) {
      out << '"' << to_wkt(feature.geometry, feature.type) << '"';
      return end_row(1);
    }
    for (const Point point : feature.geometry.points) {
      out << point.x << ',' << point.y;
      end_row(2);
    }
  });
  return all.take();
}

}  // namespace elbowroom
