#include "formats/geojson.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

using simdjson::dom::element;

std::string_view without_mark(std::string_view text) { return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0); }

std::string coordinates_as_wkt(simdjson::dom::array coordinates) {
  if (coordinates.at(0).is_number()) return fmt::format("{} {}", double(coordinates.at(0)), double(coordinates.at(1)));
  std::vector<std::string> items;
  for (const element item : coordinates) items.push_back(coordinates_as_wkt(item));
  return items.empty() ? "EMPTY" : fmt::format("({})", fmt::join(items, ","));
}

std::string geometry_as_wkt(element geometry) {
  if (geometry.is_null()) return {};
  const std::string_view type = geometry["type"];
  const std::string coordinates = coordinates_as_wkt(geometry["coordinates"]);
  return type == "Point" ? fmt::format("Point ({})", coordinates) : fmt::format("{} {}", type, coordinates);
}

Feature read_feature(element object) {
  if (std::string_view(object["type"]) != "Feature") return {geometry_as_wkt(object)};
  Feature feature{geometry_as_wkt(object["geometry"])};
  if (!object["properties"].is_object()) return feature;
  for (const auto [name, value] : simdjson::dom::object(object["properties"])) {
    if (value.is_null()) continue;
    feature.names.emplace_back(name);
    if (value.type() == simdjson::dom::element_type::DOUBLE) {
      feature.values.push_back(fmt::format("{}", double(value)));
    } else {
      feature.values.push_back(value.is_string() ? std::string(std::string_view(value)) : simdjson::minify(value));
    }
  }
  return feature;
}

}  // namespace

bool looks_like_geojson(std::string_view text) {
  text = without_mark(text);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{';
}

std::vector<Feature> read_geojson(std::string_view text, std::string_view name) {
  simdjson::dom::parser parser;
  element root;
  if (const auto failure = parser.parse(simdjson::padded_string(without_mark(text))).get(root)) {
    throw Error(fmt::format("{}: this is not valid JSON: {}", name, simdjson::error_message(failure)));
  }
  std::vector<Feature> features;
  try {
    if (!root["features"].is_array()) return {read_feature(root)};
    for (const element object : root["features"].get_array()) features.push_back(read_feature(object));
  } catch (const simdjson::simdjson_error& failure) {
    throw Error(fmt::format("{}, feature {}: expected a GeoJSON geometry with a type and coordinates: {}", name,
                            features.size() + 1, failure.what()));
  }
  return features;
}

}  // namespace elbowroom
