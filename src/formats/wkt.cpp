// Well-known text, after OGC 06-103r4, with the SRID prefix of PostGIS.
#include "formats/wkt.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "elbowroom/error.hpp"
#include "formats/batches.hpp"
#include "formats/detect.hpp"
#include "formats/files.hpp"
#include "formats/parts.hpp"
#include "formats/scanner.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom {
namespace {

/// By GeometryType.
constexpr std::string_view keywords[] = {"",           "POINT",           "LINESTRING",   "POLYGON",
                                         "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};

bool names_dimensions(std::string_view word) { return spells(word, "Z") || spells(word, "M") || spells(word, "ZM"); }

/// Takes "POINT", "POINT Z" or "PointZ", if that is next.
std::optional<GeometryType> take_keyword(Scanner& text) {
  const std::string_view word = text.letters();
  const auto take = [&](std::string_view keyword) {
    if (!spells(word.substr(0, keyword.size()), keyword)) return false;
    if (word.size() > keyword.size() && !names_dimensions(word.substr(keyword.size()))) return false;
    text.skip(word.size());
    if (names_dimensions(text.letters())) text.skip(text.letters().size());
    return true;
  };
  for (std::size_t type = 1; type < std::size(keywords); ++type) {
    if (take(keywords[type])) return static_cast<GeometryType>(type);
  }
  return take("LINEARRING") ? std::optional(GeometryType::line_string) : std::nullopt;
}

bool take_word(Scanner& text, std::string_view capitals) {
  if (!spells(text.letters(), capitals)) return false;
  text.skip(capitals.size());
  return true;
}

class WktReader {
 public:
  explicit WktReader(Scanner text) : text_(text) {}

  void read_all(FeatureList& all) {
    const std::size_t size = text_.rest().size();
    while (!text_.ended()) {
      if (take_word(text_, "SRID")) {
        text_.expect('=', R"("=")");
        while (is_digit(text_.peek()) || text_.peek() == '-') text_.skip(1);
        text_.expect(';', R"(";")");
      }
      Feature& feature = all.add(size - text_.rest().size(), text_.rest().size());
      feature.type = read_geometry(feature.geometry, 0);
    }
  }

 private:
  /// EMPTY is a list of no items.
  template <class ReadItem>
  void list(const ReadItem& read_item) {
    if (!text_.take('(')) {
      if (take_word(text_, "EMPTY")) return;
      text_.fail_expecting(R"("(" or EMPTY)");
    }
    do read_item();
    while (text_.take(','));
    text_.expect(')', "\",\" or \")\"");
  }

  GeometryType read_geometry(Geometry& geometry, int depth) {
    text_.check_depth(depth);
    const std::optional<GeometryType> type = take_keyword(text_);
    if (!type) text_.fail_expecting("POINT, LINESTRING, POLYGON, a MULTI of those, or GEOMETRYCOLLECTION");
    if (type == GeometryType::collection) {
      list([&] { read_geometry(geometry, depth + 1); });
    } else if (is_multiple(*type)) {
      std::optional<int> first_extra;
      list([&] { read_member(geometry, part_type(*type), first_extra); });
    } else {
      read_part(geometry, *type);
    }
    return *type;
  }

  void read_member(Geometry& geometry, GeometryType type, std::optional<int>& first_extra) {
    if (type != GeometryType::point || text_.peek() == '(' || spells(text_.letters(), "EMPTY")) {
      return read_part(geometry, type);
    }
    geometry.points.push_back({text_.number(), text_.number()});
    check_ordinates(skip_ordinates(), first_extra);
  }

  void read_part(Geometry& geometry, GeometryType type) {
    if (type == GeometryType::polygon) {
      PolygonBuilder polygon(geometry.region);
      list([&] {
        if (!polygon.add(read_path(type))) text_.fail(PolygonBuilder::fault);
      });
    } else if (type == GeometryType::line_string) {
      geometry.lines.add(read_path(type));
    } else if (!read_path(type).empty()) {
      if (path_.size() > 1) text_.fail("a POINT has one position, with spaces and no commas between its numbers");
      geometry.points.push_back(path_[0]);
    }
  }

  std::span<const Point> read_path(GeometryType type) {
    path_.clear();
    std::optional<int> first_extra;
    list([&] {
      const double x = text_.number();
      path_.push_back({x, text_.number()});
      check_ordinates(text_.peek() == ',' ? 0 : skip_ordinates(), first_extra);
    });
    if (type != GeometryType::point && path_.size() == 1 && first_extra == 2) text_.fail(missing_comma);
    return path_;
  }

  /// Or else "1 1 2 2" would pass for one position with Z and M.
  void check_ordinates(int extra, std::optional<int>& first_extra) const {
    if (!first_extra) first_extra = extra;
    if (std::abs(extra - *first_extra) == 2) text_.fail(missing_comma);
  }

  /// Z and M, which may be NaN.
  int skip_ordinates() {
    int count = 0;
    for (; count < 2; ++count) {
      const char next = text_.peek();
      if (is_digit(next) || next == '-' || next == '+' || next == '.') {
        text_.number();
      } else if (!take_word(text_, "NAN")) {
        break;
      }
    }
    return count;
  }

  static constexpr std::string_view missing_comma = "two positions seem to have no comma between them";

  Scanner text_;
  std::vector<Point> path_;
};

void write_path(TextWriter& out, std::span<const Point> path) {
  // Printing is most of the work, and a ring ends as it began. Bits are compared, since 0 and -0 print differently.
  using Bits = std::array<std::uint64_t, 2>;
  const bool closed = path.size() > 1 && std::bit_cast<Bits>(path.front()) == std::bit_cast<Bits>(path.back());
  const PrintedNumber x(path.front().x);
  const PrintedNumber y(path.front().y);
  out << '(' << x << ' ' << y;
  for (const Point point : path.subspan(1, path.size() - (closed ? 2 : 1))) out << ", " << point.x << ' ' << point.y;
  if (closed) out << ", " << x << ' ' << y;
  out << ')';
}

void write_part(TextWriter& out, const Geometry& geometry, GeometryType type, std::size_t part) {
  if (type == GeometryType::point) return write_path(out, {&geometry.points[part], 1});
  if (type == GeometryType::line_string) return write_path(out, geometry.lines[part]);
  const auto [shell, end] = geometry.region.rings_of(part);
  for (std::uint32_t ring = shell; ring < end; ++ring) {
    write_path(out << (ring == shell ? "(" : ", "), geometry.region.closed_ring(ring));
  }
  out << ')';
}

void write_geometry(TextWriter& out, const Geometry& geometry, GeometryType wanted) {
  const auto keyword = [](GeometryType named) { return keywords[static_cast<std::size_t>(named)]; };
  const GeometryType type = written_type(geometry, wanted);
  out << keyword(type) << (geometry.empty() ? " EMPTY" : " ");
  if (geometry.empty()) return;
  if (type <= GeometryType::polygon) return write_part(out, geometry, type, 0);
  std::string_view before = "(";
  for (const GeometryType member : part_types) {
    for (std::size_t part = 0; part < part_count(geometry, member); ++part) {
      out << std::exchange(before, ", ");
      if (type == GeometryType::collection) out << keyword(member) << ' ';
      write_part(out, geometry, member, part);
    }
  }
  out << ')';
}

}  // namespace

bool looks_like_wkt(std::string_view text) {
  Scanner start(text, {});
  if (take_word(start, "SRID")) return start.take('=');
  if (!take_keyword(start)) return false;
  if (!start.take('(')) return take_word(start, "EMPTY");
  // A table's first heading may be "Point (no.)".
  const std::string_view word = start.letters();
  return word.empty() || take_keyword(start) || spells(word, "EMPTY") || spells(word, "NAN") ||
         spells(word.substr(0, 3), "INF");
}

void read_wkt(std::string_view text, std::string_view name, FeatureList& features) {
  WktReader({text, name}).read_all(features);
}

std::vector<Feature> read_wkt(std::string_view text, std::string_view name) {
  FeatureList features;
  read_wkt(text, name, features);
  return features.finish();
}

std::vector<Feature> WktBatches::next() {
  // A batch ends on a bracket that closes a geometry, so what is left over always starts outside one.
  std::size_t cut = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t index = 0; cut == 0;) {
    if (unread_.size() > largest_file) throw Error(pieces_.name() + ": a geometry is larger than the limit of 2 GiB");
    const std::string piece = pieces_.next();
    unread_ += piece;
    for (; index < unread_.size(); ++index) {
      depth += unread_[index] == '(' ? 1 : 0;
      if (unread_[index] == ')' && --depth <= 0) cut = index + 1;
    }
    if (!piece.empty()) continue;
    cut = unread_.size();
    break;
  }
  const std::string_view text = std::string_view(unread_).substr(0, cut);
  FeatureList features;
  WktReader({text, pieces_.name(), lines_before_}).read_all(features);
  lines_before_ += count_lines(text);
  unread_.erase(0, cut);
  return features.finish();
}

Geometry from_wkt(std::string_view text) { return combined(read_wkt(text)); }

std::string to_wkt(const Geometry& geometry, GeometryType type) {
  TextWriter out;
  write_geometry(out, geometry, type);
  return out.take();
}

void write_wkt(TextWriter& all, const FeatureBatches& next) {
  for (std::span<const Feature> batch = next(); !batch.empty(); batch = next()) {
    all.each(batch.size(), [&](TextWriter& out, std::size_t index) {
      write_geometry(out, batch[index].geometry, batch[index].type);
      out << '\n';
    });
  }
}

std::string to_wkt(std::span<const Feature> features) { return written(write_wkt, features); }

}  // namespace elbowroom
