// GeoJSON, after RFC 7946.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "elbowroom/formats.hpp"
#include "elbowroom/measures.hpp"
#include "formats/batches.hpp"
#include "formats/json.hpp"
#include "formats/parts.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom {
namespace {

/// By GeometryType.
constexpr std::string_view type_names[] = {"",           "Point",           "LineString",   "Polygon",
                                           "MultiPoint", "MultiLineString", "MultiPolygon", "GeometryCollection"};

GeometryType type_named(std::string_view name) {
  const auto* found = std::ranges::find(type_names, name);
  return static_cast<GeometryType>(found == std::end(type_names) ? 0 : found - std::begin(type_names));
}

class GeoJsonReader {
 public:
  GeoJsonReader(std::string_view text, std::string_view name, FeatureList& features)
      : text_(text, name), size_(text.size()), features_(features) {}

  void read_all() {
    while (!text_.ended()) {
      if (text_.peek() == '[') {
        text_.array([&] { read_entry(1); });
      } else {
        read_entry(0);
      }
    }
  }

 private:
  /// What the members of an object have said so far. They come in any order.
  struct Object {
    std::string type;
    GeometryType geometry_type = GeometryType::none;
    bool has_content = false;
    bool has_shapes = false;
    std::optional<JsonScanner> early_coordinates;  // which came before the type that says how to read them
  };

  /// A feature collection, a feature or a geometry.
  void read_entry(int depth) {
    text_.check_depth(depth);
    Feature feature;
    Object object;
    bool has_features = false;
    bool has_geometry = false;
    const std::size_t first = features_.size();
    text_.object([&](std::string_view name) {
      if (name == "geometry") {
        has_geometry = true;
        if (text_.take_null()) return;
        claim_shapes(object);
        feature.type = read_geometry(feature, depth + 1);
      } else if (name == "properties") {
        read_properties(feature.properties);
      } else if (name == "id") {
        if (!text_.take_null()) feature.id = text_.raw_value();
      } else if (name == "crs") {
        read_crs(feature.crs);
      } else if (name == "features") {
        has_features = true;
        claim_shapes(object);
        text_.array([&] { read_entry(depth + 1); });
      } else {
        read_member(name, object, feature, depth);
      }
    });
    if (!feature.crs.empty()) {
      for (Feature& member : features_.held_since(first)) member.crs = feature.crs;
    }
    if (has_features) return;
    const std::string_view type = object.type;
    if (type == "FeatureCollection") text_.fail(R"(a FeatureCollection has no "features")");
    if (type == "Feature" && !has_geometry) text_.fail(R"(a Feature has no "geometry", not even null)");
    if (type != "Feature") feature.type = finish(object, feature.geometry);
    usual_properties_ = feature.properties.size();
    features_.add(size_ - text_.rest().size(), text_.rest().size()) = std::move(feature);
  }

  /// Section 7.1 allows an object one such member. Of two, one would be lost or mixed into the other.
  void claim_shapes(Object& object) const {
    if (!std::exchange(object.has_shapes, true)) return;
    text_.fail(R"(an object has more than one "coordinates", "geometries", "geometry" or "features")");
  }

  void read_properties(std::vector<Property>& properties) {
    if (text_.take_null()) return;
    // PHP writes an empty object as [].
    if (text_.take('[')) return text_.expect(']', "an object of properties");
    properties.reserve(usual_properties_);
    text_.object([&](std::string_view name) {
      const bool is_json = text_.peek() != '"';
      properties.push_back({std::string(name), is_json ? text_.raw_value() : text_.string(), is_json});
    });
  }

  void read_crs(std::string& crs) {
    constexpr std::size_t longest = 4096;  // since each feature gets a copy
    if (text_.take_null()) return;
    crs = text_.raw_value();
    if (crs.size() > longest) text_.fail(fmt::format(R"(the "crs" is longer than the limit of {} bytes)", longest));
  }

  GeometryType read_geometry(Feature& feature, int depth) {
    text_.check_depth(depth);
    Object object;
    // PostGIS names the coordinate system in each geometry.
    text_.object([&](std::string_view name) {
      name == "crs" ? read_crs(feature.crs) : read_member(name, object, feature, depth);
    });
    return finish(object, feature.geometry);
  }

  void read_member(std::string_view name, Object& object, Feature& feature, int depth) {
    if (name == "type") {
      object.type = text_.string();
      object.geometry_type = type_named(object.type);
      if (object.type == "Topology") text_.fail("this is TopoJSON; convert it to GeoJSON, as topo2geo does");
    } else if (name == "geometries") {
      object.has_content = true;
      claim_shapes(object);
      text_.array([&] { read_geometry(feature, depth + 1); });
    } else if (name == "coordinates" && object.geometry_type != GeometryType::none) {
      object.has_content = true;
      claim_shapes(object);
      read_coordinates(feature.geometry, object.geometry_type);
    } else if (name == "coordinates" && text_.peek() == '[') {
      object.has_content = true;
      object.early_coordinates = text_;
      skip_coordinates();
    } else {
      text_.skip_value();
    }
  }

  /// Coordinates hold no string or object, so the next quote or brace lies after them.
  void skip_coordinates() {
    const std::string_view rest = text_.rest();
    const std::string_view to_quote = rest.substr(0, rest.find('"'));
    text_.skip(to_quote.substr(0, to_quote.find('}')).rfind(']') + 1);
  }

  GeometryType finish(Object& object, Geometry& geometry) {
    if (object.geometry_type == GeometryType::none) {
      if (object.type.empty()) text_.fail(R"(expected a GeoJSON object, but this one has no "type")");
      text_.fail(fmt::format(R"("{:.40}" is not a type that fits here, such as "Polygon")", object.type));
    }
    if (!object.has_content) text_.fail(fmt::format("a {} has no coordinates", object.type));
    if (object.early_coordinates) {
      claim_shapes(object);
      const JsonScanner after = std::exchange(text_, *object.early_coordinates);
      read_coordinates(geometry, object.geometry_type);
      if (!text_.take('}') && (!text_.take(',') || text_.peek() != '"')) text_.fail_expecting(R"(a name or "}")");
      text_ = after;
    }
    return object.geometry_type;
  }

  void read_coordinates(Geometry& geometry, GeometryType type) {
    if (type == GeometryType::collection) text_.fail(R"(a GeometryCollection has "geometries", not "coordinates")");
    if (text_.take_null()) return;
    if (is_multiple(type)) return text_.array([&] { read_coordinates(geometry, part_type(type)); });
    if (type == GeometryType::line_string) return geometry.lines.add(read_path());
    if (type == GeometryType::point) {
      text_.expect('[', R"("[")");
      if (!text_.take(']')) geometry.points.push_back(read_rest_of_position());
      return;
    }
    PolygonBuilder polygon(geometry.region);
    text_.array([&] {
      if (!polygon.add(read_path())) text_.fail(PolygonBuilder::fault);
    });
  }

  std::span<const Point> read_path() {
    path_.clear();
    text_.array([&] {
      text_.expect('[', "a position such as [1, 2]");
      path_.push_back(read_rest_of_position());
    });
    return path_;
  }

  [[gnu::always_inline]] Point read_rest_of_position() {
    const double x = text_.number();
    text_.expect(',', R"("," and a second coordinate)");
    const double y = text_.number();
    while (text_.take(',')) {
      if (!text_.take_null()) text_.number();
    }
    text_.expect(']', R"("," or "]")");
    return {x, y};
  }

  JsonScanner text_;
  std::size_t size_;
  FeatureList& features_;
  std::size_t usual_properties_ = 0;
  std::vector<Point> path_;
};

void write_position(TextWriter& out, Point point) {
  // Most readers would take "-0" for a whole number, and drop its sign.
  const auto write = [&](double value) { value == 0 && std::signbit(value) ? out << "-0.0" : out << value; };
  out << '[';
  write(point.x);
  out << ',';
  write(point.y);
  out << ']';
}

/// The standard demands two positions of a line and four of a ring, so a collapsed one repeats its last.
void write_path(TextWriter& out, std::span<const Point> path, bool backwards, std::size_t least) {
  for (std::size_t index = 0; index < path.size(); ++index) {
    write_position(out << (index == 0 ? '[' : ','), path[backwards ? path.size() - 1 - index : index]);
  }
  for (std::size_t count = path.size(); count < least; ++count) write_position(out << ',', path.back());
  out << ']';
}

void write_part(TextWriter& out, const Geometry& geometry, GeometryType type, std::size_t part) {
  if (type == GeometryType::point) return write_position(out, geometry.points[part]);
  if (type == GeometryType::line_string) return write_path(out, geometry.lines[part], false, 2);
  const auto [shell, end] = geometry.region.rings_of(part);
  for (std::uint32_t index = shell; index < end; ++index) {
    const std::span<const Point> ring = geometry.region.closed_ring(index);
    write_path(out << (index == shell ? '[' : ','), ring, orientation(ring) == (index == shell ? -1 : 1), 4);
  }
  out << ']';
}

void open_geometry(TextWriter& out, GeometryType type) {
  out << R"({"type":")" << type_names[static_cast<std::size_t>(type)]
      << (type == GeometryType::collection ? R"(","geometries":)" : R"(","coordinates":)");
}

void write_geometry(TextWriter& out, const Geometry& geometry, GeometryType type) {
  const bool listed = type > GeometryType::polygon || geometry.empty();
  open_geometry(out, type);
  if (listed) out << '[';
  std::string_view before;
  for (const GeometryType member : part_types) {
    for (std::size_t part = 0; part < part_count(geometry, member); ++part) {
      out << std::exchange(before, ",");
      if (type == GeometryType::collection) open_geometry(out, member);
      write_part(out, geometry, member, part);
      if (type == GeometryType::collection) out << '}';
    }
  }
  out << (listed ? "]}" : "}");
}

void write_feature(TextWriter& out, const Feature& feature) {
  out << R"({"type":"Feature",)";
  if (!feature.id.empty()) out << R"("id":)" << feature.id << ',';
  out << R"("properties":{)";
  std::string_view before;
  for (const Property& property : feature.properties) {
    out << std::exchange(before, ",") << JsonString{property.name} << ':';
    property.is_json ? out << property.value : out << JsonString{property.value};
  }
  out << R"(},"geometry":)";
  if (feature.geometry.empty() && feature.type == GeometryType::none) {
    out << "null";
  } else {
    write_geometry(out, feature.geometry, written_type(feature.geometry, feature.type));
  }
  out << '}';
}

}  // namespace

void read_geojson(std::string_view text, std::string_view name, FeatureList& features) {
  GeoJsonReader(text, name, features).read_all();
}

std::vector<Feature> read_geojson(std::string_view text, std::string_view name) {
  FeatureList features;
  read_geojson(text, name, features);
  return features.finish();
}

void write_geojson(TextWriter& all, const FeatureBatches& next) {
  std::span<const Feature> batch = next();
  all << R"({"type":"FeatureCollection",)";
  // RFC 7946 knows only degrees, but without this GIS programs would take metres for those.
  const auto named = std::ranges::find_if(batch, [](const Feature& feature) { return !feature.crs.empty(); });
  if (named != batch.end()) all << R"("crs":)" << named->crs << ',';
  all << R"("features":[)";
  for (bool first = true; !batch.empty(); batch = next(), first = false) {
    all.each(batch.size(), [&](TextWriter& out, std::size_t index) {
      write_feature(out << (first && index == 0 ? "\n" : ",\n"), batch[index]);
    });
  }
  all << "\n]}\n";
}

std::string to_geojson(std::span<const Feature> features) { return written(write_geojson, features); }

}  // namespace elbowroom
