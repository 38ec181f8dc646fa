// Well-known binary, after OGC 06-103r4, with the flags of PostGIS.
#include "formats/wkb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>

#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "formats/batches.hpp"
#include "formats/detect.hpp"
#include "formats/parts.hpp"
#include "formats/scanner.hpp"

namespace elbowroom {
namespace {

constexpr char own_order = std::endian::native == std::endian::little ? 1 : 0;
constexpr std::uint32_t has_z = 0x80000000;
constexpr std::uint32_t has_m = 0x40000000;
constexpr std::uint32_t has_srid = 0x20000000;

class WkbReader {
 public:
  WkbReader(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {}

  /// False if more follows.
  bool read_only(Geometry& geometry, GeometryType& type) {
    type = read_geometry(geometry, 0);
    return at_ == bytes_.size();
  }

  void read_all(FeatureList& features) {
    while (at_ < bytes_.size()) {
      Feature& feature = features.add(at_, bytes_.size() - at_);
      feature.type = read_geometry(feature.geometry, 0);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}, byte {}: {}", name_, at_, cause));
  }

  template <class Value>
  Value read() {
    std::array<char, sizeof(Value)> raw{};
    if (bytes_.size() - at_ < raw.size()) fail("the WKB is cut off");
    std::memcpy(raw.data(), bytes_.data() + at_, raw.size());
    at_ += raw.size();
    if (swapped_) std::ranges::reverse(raw);
    return std::bit_cast<Value>(raw);
  }

  /// Checked before anything is allocated for it.
  std::uint32_t read_count(std::size_t least_item_size) {
    const auto count = read<std::uint32_t>();
    if (count > (bytes_.size() - at_) / least_item_size) {
      fail(fmt::format("the WKB is cut off: it has no room for the {} items that it counts", count));
    }
    return count;
  }

  GeometryType read_header() {
    const char order = read<char>();
    if (order != 0 && order != 1) fail("expected a WKB geometry, which starts with the byte 0 or 1");
    swapped_ = order != own_order;
    const auto flagged = read<std::uint32_t>();
    const std::uint32_t code = flagged & ~(has_z | has_m | has_srid);
    if (code >= 4000 || code % 1000 < 1 || code % 1000 > 7) {
      fail(fmt::format("the WKB type {} is not a point, line, polygon or collection of those", code));
    }
    if ((flagged & has_srid) != 0) read<std::uint32_t>();
    const bool z = (flagged & has_z) != 0 || code / 1000 % 2 == 1;
    const bool m = (flagged & has_m) != 0 || code >= 2000;
    extra_ordinates_ = (z ? 1 : 0) + (m ? 1 : 0);
    return static_cast<GeometryType>(code % 1000);
  }

  Point read_position() {
    const Point point{read<double>(), read<double>()};
    for (int extra = 0; extra < extra_ordinates_; ++extra) read<double>();
    return point;
  }

  [[nodiscard]] Point finite(Point point) const {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) fail("a coordinate is NaN or infinite");
    return point;
  }

  std::span<const Point> read_path() {
    const std::size_t count = read_count(sizeof(Point));
    if (count > short_path_.size()) long_path_.resize(count);
    const std::span path(count > short_path_.size() ? long_path_.data() : short_path_.data(), count);
    if (swapped_ || extra_ordinates_ > 0) {
      for (Point& point : path) point = finite(read_position());
      return path;
    }
    std::memcpy(path.data(), bytes_.data() + at_, path.size_bytes());
    for (const Point point : path) {
      at_ += sizeof(Point);
      static_cast<void>(finite(point));
    }
    return path;
  }

  GeometryType read_geometry(Geometry& geometry, int depth) {
    if (depth > deepest_nesting) fail(fmt::format("this is nested deeper than the limit of {}", deepest_nesting));
    const GeometryType type = read_header();
    if (type == GeometryType::point) {
      const Point point = read_position();
      if (!std::isnan(point.x) || !std::isnan(point.y)) geometry.points.push_back(finite(point));  // or else EMPTY
    } else if (type == GeometryType::line_string) {
      geometry.lines.add(read_path());
    } else if (type == GeometryType::polygon) {
      PolygonBuilder polygon(geometry.region);
      for (std::uint32_t rings = read_count(4); rings > 0; --rings) {
        if (!polygon.add(read_path())) fail(PolygonBuilder::fault);
      }
    } else {
      for (std::uint32_t parts = read_count(9); parts > 0; --parts) {
        const GeometryType member = read_geometry(geometry, depth + 1);
        if (is_multiple(type) && member != part_type(type)) fail("a MULTI geometry has a part of another type");
      }
    }
    return type;
  }

  std::string_view bytes_;
  std::string_view name_;
  std::size_t at_ = 0;
  bool swapped_ = false;
  int extra_ordinates_ = 0;
  std::array<Point, 32> short_path_;  // spares most shapes an allocation
  std::vector<Point> long_path_;
};

/// Takes a run of pairs of hex digits, with the prefix that PostgreSQL or SQL Server gives it.
std::string take_hex(Scanner& text, std::size_t most_bytes) {
  if (text.rest().starts_with("\\x") || text.rest().starts_with("0x")) text.skip(2);
  std::string bytes;
  for (; text.rest().size() >= 2 && bytes.size() < most_bytes; text.skip(2)) {
    const char* pair = text.rest().data();
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) break;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

class WkbWriter {
 public:
  void write(const Geometry& geometry, GeometryType type) {
    if (type <= GeometryType::polygon && !geometry.empty()) return write_part(geometry, type, 0);
    write_header(type);
    constexpr double missing = std::numeric_limits<double>::quiet_NaN();
    if (type == GeometryType::point) return write_value(Point{missing, missing});
    write_count(part_count(geometry, type));
    for (const GeometryType member : part_types) {
      for (std::size_t part = 0; part < part_count(geometry, member); ++part) write_part(geometry, member, part);
    }
  }

  std::string bytes;

 private:
  static_assert(own_order == 1, "values are written as they lie in memory");

  template <class Value>
  void write_value(const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void write_count(std::size_t count) { write_value(static_cast<std::uint32_t>(count)); }
  void write_header(GeometryType type) {
    bytes += own_order;
    write_value(static_cast<std::uint32_t>(type));
  }
  void write_path(std::span<const Point> path) {
    write_count(path.size());
    bytes.append(reinterpret_cast<const char*>(path.data()), path.size_bytes());
  }

  void write_part(const Geometry& geometry, GeometryType type, std::size_t part) {
    write_header(type);
    if (type == GeometryType::point) return write_value(geometry.points[part]);
    if (type == GeometryType::line_string) return write_path(geometry.lines[part]);
    const auto [shell, end] = geometry.region.rings_of(part);
    write_count(end - shell);
    for (std::uint32_t ring = shell; ring < end; ++ring) write_path(geometry.region.closed_ring(ring));
  }
};

}  // namespace

bool looks_like_hex_wkb(std::string_view text) {
  constexpr std::size_t shortest = 9;
  Scanner start(text, {});
  start.peek();
  const std::string bytes = take_hex(start, shortest);
  return bytes.size() == shortest && (bytes[0] == 0 || bytes[0] == 1);
}

void read_wkb(std::string_view bytes, std::string_view name, FeatureList& features) {
  if (!looks_like_hex_wkb(bytes)) return WkbReader(bytes, name).read_all(features);
  for (Scanner text(bytes, name); !text.ended();) {
    const std::string decoded = take_hex(text, bytes.size());
    if (!text.rest().empty() && !is_space(text.rest()[0])) text.fail_expecting("a pair of hex digits");
    try {
      WkbReader(decoded, "in its WKB").read_all(features);
    } catch (const Error& error) {
      text.fail(error.what());
    }
  }
}

std::vector<Feature> read_wkb(std::string_view bytes, std::string_view name) {
  FeatureList features;
  read_wkb(bytes, name, features);
  return features.finish();
}

bool read_lone_wkb(std::string_view bytes, Geometry& geometry, GeometryType& type) {
  return WkbReader(bytes, "the WKB").read_only(geometry, type);
}

std::string to_wkb(const Geometry& geometry, GeometryType type) {
  constexpr std::size_t header = 9;
  const std::size_t points = geometry.points.size() + geometry.lines.points().size() + geometry.region.points().size();
  const std::size_t headers = 1 + part_count(geometry, GeometryType::collection) + geometry.region.ring_count();
  WkbWriter writer;
  writer.bytes.reserve(points * sizeof(Point) + headers * header);
  writer.write(geometry, written_type(geometry, type));
  return std::move(writer.bytes);
}

void write_wkb(TextWriter& out, const FeatureBatches& next) {
  WkbWriter writer;
  for (std::span<const Feature> batch = next(); !batch.empty(); batch = next()) {
    for (const Feature& feature : batch) {
      writer.bytes.clear();
      writer.write(feature.geometry, written_type(feature.geometry, feature.type));
      out << writer.bytes;
    }
  }
}

std::string to_wkb(std::span<const Feature> features) { return written(write_wkb, features); }

}  // namespace elbowroom
