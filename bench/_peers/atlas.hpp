// Real boundaries in degrees, which `fetch: atlas` writes as GeoJSON into the folder where topics run. The counties are
// the US Census Bureau's, from us-atlas, and the countries are Natural Earth's, from world-atlas. Not all are valid.
#pragma once

#include <simdjson.h>

#include <string>
#include <string_view>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::atlas {

inline void add_polygon(Region& region, simdjson::dom::array rings) {
  bool is_shell = true;
  for (const simdjson::dom::array positions : rings) {
    std::vector<Point> ring;
    for (const simdjson::dom::element position : positions)
      ring.push_back({double(position.at(0)), double(position.at(1))});
    is_shell ? region.add_polygon(ring) : region.add_hole(ring);
    is_shell = false;
  }
}

/// The features of a file that have this name, or all. Our own reader has no part in it.
inline std::vector<Region> read(const std::string& file, std::string_view name = {}) {
  simdjson::dom::parser parser;
  std::vector<Region> regions;
  for (const simdjson::dom::element feature : parser.load(file)["features"]) {
    if (!name.empty() && std::string_view(feature["properties"]["name"]) != name) continue;
    const simdjson::dom::array coordinates = feature["geometry"]["coordinates"];
    Region& region = regions.emplace_back();
    if (std::string_view(feature["geometry"]["type"]) == "Polygon") {
      add_polygon(region, coordinates);
    } else {
      for (const simdjson::dom::array polygon : coordinates) add_polygon(region, polygon);
    }
  }
  return regions;
}

/// 3,231 of them.
inline std::vector<Region> counties() { return read("counties.geojson"); }
inline Region country(std::string_view name) { return read("countries.geojson", name).at(0); }
/// One ring of 1,077 vertices.
inline Region austria() { return country("Austria"); }
/// 410 polygons with some 68,000 vertices.
inline Region canada() { return country("Canada"); }

}  // namespace elbowroom::bench::atlas
