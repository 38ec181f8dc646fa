// Chooses the reader or writer for a file. It stands here because DXF is one of them.
#include "drawing/feature_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iostream>

#include "elbowroom/error.hpp"
#include "elbowroom/picture.hpp"
#include "formats/detect.hpp"
#include "formats/files.hpp"
#include "formats/point_table.hpp"

namespace elbowroom {
namespace {

std::string to_svg(std::span<const Feature> features) {
  Picture picture;
  picture.add(combined(features));
  return picture.svg();
}

constexpr FeatureWriter writers[] = {{".wkt", write_wkt},      {".geojson", write_geojson}, {".json", write_geojson},
                                     {".wkb", write_wkb},      {".csv", nullptr, to_csv},   {".dxf", nullptr, to_dxf},
                                     {".svg", nullptr, to_svg}};

std::unique_ptr<std::istream> open_stream(const std::filesystem::path& path) {
  if (path == "-") return std::make_unique<std::istream>(std::cin.rdbuf());
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) throw Error(input_name(path) + ": Is a directory");
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream) throw Error(fmt::format("{}: {}", input_name(path), std::generic_category().message(errno)));
  return stream;
}

}  // namespace

std::span<const FeatureWriter> feature_writers() { return writers; }

void parse_features(std::string_view bytes, FileFormat format, std::string_view name, const ReadOptions& options,
                    FeatureList& features) {
  if (format == FileFormat::wkt) return read_wkt(bytes, name, features);
  if (format == FileFormat::wkb) return read_wkb(bytes, name, features);
  if (format == FileFormat::geojson) return read_geojson(bytes, name, features);
  read_csv(bytes, name, options, features);
}

std::vector<Feature> parse_features(std::string bytes, std::string_view name, const ReadOptions& options) {
  bytes = in_utf8(std::move(bytes), name);
  const FileFormat format = format_of(bytes, name);
  if (format == FileFormat::dxf) return read_dxf(std::move(bytes), name, options);
  FeatureList features;
  parse_features(bytes, format, name, options, features);
  return features.finish();
}

std::vector<Feature> read_features(const std::filesystem::path& path, const ReadOptions& options) {
  return parse_features(read_file(path), input_name(path), options);
}

void write_features(const std::filesystem::path& path, std::span<const Feature> features) {
  const std::string extension = path == "-" ? ".wkt" : extension_of(path);
  for (const FeatureWriter& writer : writers) {
    if (writer.extension != extension) continue;
    if (writer.write_whole != nullptr) return write_file(path, writer.write_whole(features));
    OutputFile file(path);
    const TextWriter::Drain drain = [&](std::string_view piece) { file.write(piece); };
    TextWriter out(drain);
    writer.write_batches(out, one_batch(features));
    file.write(out.view());
    return file.commit();
  }
  throw Error(fmt::format("{}: the name must end in .wkt, .wkb, .geojson, .json, .csv, .dxf or .svg", path.string()));
}

PointReader::PointReader(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string name = input_name(path);
  std::unique_ptr<std::istream> stream = open_stream(path);
  TextPieces pieces(*stream, name);
  const FileFormat format = format_of(pieces.start(), name);
  if (format == FileFormat::csv) {
    source_ = csv_point_source(std::move(stream), std::move(pieces), options);
  } else if (format == FileFormat::wkt) {
    source_ = wkt_point_source(std::move(stream), std::move(pieces));
  } else {
    std::error_code is_pipe;
    if (const auto size = std::filesystem::file_size(path, is_pipe); !is_pipe) check_file_size(size, name);
    *this = PointReader(parse_features(pieces.rest(), name, options), name);
  }
}

}  // namespace elbowroom
