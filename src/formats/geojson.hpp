// Reads the features of GeoJSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace elbowroom {

struct Feature {
  std::string wkt;                  // empty if it has no geometry
  std::vector<std::string> names;   // of its properties that are not null
  std::vector<std::string> values;  // a string's own text, or else JSON
};

[[nodiscard]] bool looks_like_geojson(std::string_view text);

/// From a feature collection, a feature or a geometry. `name` stands for the text in messages.
[[nodiscard]] std::vector<Feature> read_geojson(std::string_view text, std::string_view name);

}  // namespace elbowroom
