#include "geometry_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "console.hpp"
#include "core/parallel.hpp"
#include "drawing/feature_files.hpp"
#include "elbowroom/error.hpp"
#include "formats/detect.hpp"
#include "formats/parts.hpp"
#include "formats/text_pieces.hpp"

namespace elbowroom::cli {
namespace {

std::vector<Geometry> geometries_of(std::span<const Feature> features) {
  std::vector<Geometry> geometries;
  for (const Feature& feature : features) geometries.push_back(feature.geometry);
  return geometries;
}

/// The EPSG code in GeoJSON's "crs", however that is spelt. Empty if it has none.
std::string_view code_of(std::string_view crs) {
  constexpr std::string_view digits = "0123456789";
  if (crs.find("CRS84") != std::string_view::npos) return "4326";
  if (crs.find("EPSG") == std::string_view::npos && crs.find("epsg") == std::string_view::npos) return {};
  crs = crs.substr(0, crs.find_last_of(digits) + 1);
  return crs.substr(crs.find_last_not_of(digits) + 1);
}

}  // namespace

void CommonSystem::check(std::span<const Feature> features, const std::string& operand) {
  std::string_view last;
  for (const Feature& feature : features) {
    if (feature.crs == std::exchange(last, feature.crs)) continue;
    const std::string_view code = code_of(feature.crs);
    if (code.empty() || code == code_) continue;
    if (!code_.empty()) {
      throw Error(fmt::format("{} has coordinates in EPSG:{}, but {} in EPSG:{}; reproject one, as ogr2ogr -t_srs does",
                              operand_, code_, operand, code));
    }
    code_ = code;
    operand_ = operand;
  }
}

bool Operand::is_literal() const {
  std::error_code absent;
  if (std::filesystem::exists(typed_, absent)) return false;
  // Mistyped WKT should not be reported as a missing file.
  return looks_like_wkt(typed_) || (typed_.ends_with(')') && typed_.find('/') == std::string::npos);
}

std::string Operand::name() const { return is_literal() ? "the WKT of " + placeholder_ : input_name(typed_); }

const std::string& Operand::bytes() {
  if (!bytes_) bytes_ = read_file(typed_);
  return *bytes_;
}

bool Operand::is_dxf() {
  return given() && !is_literal() && !is_utf16(bytes()) && format_of(bytes(), name()) == FileFormat::dxf;
}

std::vector<Feature>& Operand::load() {
  if (!features_ && (!given() || is_literal())) features_ = read_wkt(typed_, name());
  if (!features_) {
    features_ = parse_features(bytes_ ? std::move(*bytes_) : read_file(typed_), name(), *shared_options_);
    bytes_.reset();
    note_system(*features_);
  }
  return *features_;
}

void Operand::note_system(std::span<const Feature> features) {
  shared_system_->check(features, name());
  if (crs_.empty() && !features.empty()) crs_ = features[0].crs;
}

void Operand::for_each(const std::function<void(const Geometry&)>& visit) {
  if (features_ || !given() || is_literal() || is_utf16(bytes()) || is_dxf()) {
    for (const Feature& feature : features()) visit(feature.geometry);
    return;
  }
  const std::string own_name = name();
  FeatureList list([&](std::span<const Feature> batch) {
    note_system(batch);
    for (const Feature& feature : batch) visit(feature.geometry);
  });
  parse_features(bytes(), format_of(bytes(), own_name), own_name, *shared_options_, list);
  list.finish();
}

Geometry Operand::geometry() {
  Geometry all;
  for_each([&](const Geometry& geometry) { append(all, geometry); });
  return all;
}

void Operand::require_polygons(bool has_polygons, bool has_others) const {
  if (!has_polygons && has_others) throw Error(name() + ": expected polygons, but found only points or lines");
}

Region Operand::region() {
  Geometry all = geometry();
  require_polygons(!all.region.empty(), !all.empty());
  return std::move(all.region);
}

std::vector<Region> Operand::regions() {
  std::vector<Region> all;
  for (const Feature& feature : features()) all.push_back(feature.geometry.region);
  require_polygons(!std::ranges::all_of(all, &Region::empty),
                   !std::ranges::all_of(features(), &Geometry::empty, &Feature::geometry));
  return all;
}

std::vector<Point> Operand::vertices() {
  std::vector<Point> all;
  for_each([&](const Geometry& geometry) { append_vertices(all, geometry); });
  return all;
}

PointReader Operand::batches() {
  // GeoJSON is read whole in any case, and this way its coordinate system is seen.
  if (!is_literal() && extension_of(typed_).find("json") == std::string::npos)
    return PointReader(typed_, *shared_options_);
  PointReader reader(std::move(load()), name());
  features_.reset();
  return reader;
}

Parameter& GeometryCommand::declare(Syntax& syntax, const std::string& names, const std::string& help,
                                    Operand& operand) {
  const bool is_option = names.starts_with('-');
  operand.placeholder_ = names;
  operand.shared_options_ = &read_options_;
  operand.shared_system_ = &system_;
  operands_.push_back(&operand);
  Parameter& parameter = syntax.option(names, is_option ? "GEOMETRY" : "", help, operand.typed_);
  parameter.required = !is_option;
  return parameter;
}

Syntax GeometryCommand::syntax() {
  operands_.clear();
  Syntax syntax = describe();
  std::string extensions;
  for (const Format& format : formats(prints_)) extensions += (extensions.empty() ? "" : " ") + format.extension;
  syntax.option("-o,--output", "FILE", fmt::format("Where the result goes: {} (default: standard output)", extensions),
                output_);
  syntax
      .option("--layers", "LAYERS", "The layers to read from DXF, with commas and * (default: all that are visible)",
              read_options_.layers)
      .repeatable = true;
  syntax.option("--columns", "NAMES", "The columns of a CSV file in order, as in id,y,x,z, or the headings of x and y",
                read_options_.columns);
  syntax.threads_option();
  if (!syntax.notes.empty()) syntax.notes += '\n';
  syntax.notes += "Geometry is a file (WKT, WKB, GeoJSON, CSV or DXF), - for standard input, or WKT itself.";
  return syntax;
}

std::vector<Format> GeometryCommand::formats(Prints what) {
  std::vector<Format> all;
  const auto lines = [this](TextWriter& out) { out << text_.view(); };
  if (what == Prints::csv || what == Prints::json_or_csv) all.push_back({".csv", lines});
  if (what == Prints::json || what == Prints::json_or_csv) {
    all.push_back({".jsonl", lines});
    all.push_back({".json", [this](TextWriter& out) { write_json(out); }});
  }
  if (prints_ == Prints::geometry || draws_ == Draws::geometry) {
    for (const FeatureWriter& writer : feature_writers()) {
      if (writer.extension == ".svg" || std::ranges::count(all, writer.extension, &Format::extension) > 0) continue;
      const auto write = [this, &writer](TextWriter& out) {
        if (writer.write_whole != nullptr) return void(out << writer.write_whole(result_.rest()));
        writer.write_batches(out, [this] { return result_.next(); });
      };
      all.push_back({std::string(writer.extension), write});
    }
  }
  if (prints_ == Prints::geometry || draws_ != Draws::no)
    all.push_back({".svg", [this](TextWriter& out) { out << svg(); }});
  return all;
}

void GeometryCommand::check_layers() {
  // Standard input may be a stream of points, which cannot be read twice.
  const auto may_be_drawing = [](Operand* operand) { return operand->typed_ == "-" || operand->is_dxf(); };
  if (!read_options_.layers.empty() && std::ranges::none_of(operands_, may_be_drawing))
    throw Error("--layers needs a DXF drawing, and no operand is one");
}

/// The library does not know which file the geometry that it refuses came from.
Answer GeometryCommand::work_naming_operands() {
  try {
    return work();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    std::vector<std::string> names;
    for (const Operand* operand : operands_) {
      if (!operand->given()) continue;
      if (message.find(operand->name()) != std::string_view::npos) throw;
      if (operand->was_read() && !operand->is_literal()) names.push_back(operand->name());
    }
    if (names.empty() || message.starts_with("--") || outputs_.has_begun()) throw;
    throw Error(fmt::format("{}: {}", fmt::join(names, " and "), message));
  }
}

Answer GeometryCommand::run() {
  if (std::ranges::count(operands_, "-", &Operand::typed_) > 1) throw Error("only one operand can be standard input");
  for (const Operand* operand : operands_) {
    if (operand->given() && !operand->is_literal()) outputs_.protect(operand->typed_);
  }
  outputs_.add("-o", output_, formats(prints()));
  read_options_.on_left_out = say;
  try {
    check_layers();
    const Answer answer = work_naming_operands();
    for (const Operand* operand : operands_) result_.inherit(operand->crs_);
    outputs_.write();
    for (const std::string& line : remarks_) say(line);
    return answer;
  } catch (...) {
    outputs_ = {};  // removes a draft that `flush` began, since a command may never be destroyed
    throw;
  }
}

void GeometryCommand::print_each(Operand& operand, const std::function<Geometry(const Geometry&)>& change) {
  std::vector<Feature>& own = operand.load();
  std::vector<Feature> features = wants_picture() && shows_operands_ ? own : std::exchange(own, {});
  parallel_for(change ? features.size() : 0, 1, [&](std::size_t begin, std::size_t end) {
    for (Feature& feature : std::span(features).subspan(begin, end - begin))
      feature.geometry = change(feature.geometry);
  });
  result_.add(std::move(features));
}

bool GeometryCommand::flush() {
  const std::string bytes = text_.take();
  return wants_picture() || outputs_.write_ahead(bytes);
}

bool GeometryCommand::prints_properties() const {
  const std::string extension = extension_of(output_);
  return !extension.empty() && extension != ".wkt" && extension != ".wkb" && extension != ".svg";
}

bool GeometryCommand::wants_picture() const { return extension_of(output_) == ".svg"; }

void GeometryCommand::write_json(TextWriter& out) {
  const std::string_view lines = text_.view();
  if (!is_list_) return void(out << lines);
  out << '[';
  for (std::size_t begin = 0; begin < lines.size();) {
    const std::size_t end = std::min(lines.find('\n', begin), lines.size());
    out << (begin == 0 ? "\n" : ",\n") << lines.substr(begin, end - begin);
    begin = end + 1;
  }
  out << "\n]\n";
}

std::string GeometryCommand::svg() {
  Picture whole;
  std::size_t tint = 0;
  for (Operand* operand : operands_) {
    if (shows_operands_ && operand->was_read()) whole.add_all(geometries_of(operand->features()), Style::faint(tint++));
  }
  whole.add_all(geometries_of(result_.rest()));
  whole.add_picture(std::move(picture_));
  return whole.svg();
}

}  // namespace elbowroom::cli
