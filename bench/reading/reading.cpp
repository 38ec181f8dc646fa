// Reads and writes real boundaries as WKT and GeoJSON, beside tg.
#include <cmath>
#include <fstream>
#include <sstream>

#include "_peers/tg.hpp"
#include "elbowroom/formats.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

std::string text_of(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// tg is spared its index, which we do not build on reading either.
std::vector<tg::Shape> tg_wkt(std::string_view lines) {
  std::vector<tg::Shape> shapes;
  while (!lines.empty()) {
    const std::size_t size = lines.find('\n');
    shapes.emplace_back(tg_parse_wktn_ix(lines.data(), size, TG_NONE));
    lines.remove_prefix(size + 1);
  }
  return shapes;
}

tg::Shape tg_geojson(std::string_view text) {
  return tg::Shape(tg_parse_geojsonn_ix(text.data(), text.size(), TG_NONE));
}

void require_same(std::span<const Feature> ours, const tg::Shape& theirs) {
  if (const char* fault = tg_geom_error(theirs.get())) require(false, fault);
  std::string wkb(tg_geom_wkb(theirs.get(), nullptr, 0), '\0');
  tg_geom_wkb(theirs.get(), reinterpret_cast<std::uint8_t*>(wkb.data()), wkb.size());
  require(combined(read_wkb(wkb)) == combined(ours), "the coordinates");
}

/// Six decimals of a degree, as most published files have.
std::vector<Feature> rounded(std::vector<Feature> features) {
  for (Feature& feature : features) {
    Region& region = feature.geometry.region;
    std::vector<Point> points;
    for (const Point point : region.points()) {
      points.push_back({std::round(point.x * 1e6) / 1e6, std::round(point.y * 1e6) / 1e6});
    }
    region = Region(points, {region.ring_ends().begin(), region.ring_ends().end()},
                    {region.polygon_ends().begin(), region.polygon_ends().end()});
  }
  return features;
}

void race_reading(std::string_view name, const std::vector<Feature>& features) {
  const std::string wkt = to_wkt(features);
  const std::string geojson = to_geojson(features);
  const auto title = [&](std::string_view format, const std::string& text) {
    return fmt::format("Read {}: {}, {:.2f} MB", format, name, static_cast<double>(text.size()) / 1e6);
  };
  const std::vector<Feature> ours = read_wkt(wkt);
  const std::vector<tg::Shape> theirs = tg_wkt(wkt);
  for (std::size_t line = 0; line < theirs.size(); ++line) require_same({&ours.at(line), 1}, theirs[line]);
  require_same(read_geojson(geojson), tg_geojson(geojson));
  race(
      title("WKT", wkt), [&] { return read_wkt(wkt); }, "tg", [&] { return tg_wkt(wkt); }, 3);
  race(
      title("GeoJSON", geojson), [&] { return read_geojson(geojson); }, "tg", [&] { return tg_geojson(geojson); }, 3);
}

void race_writing(const std::vector<Feature>& features) {
  const std::string geojson = to_geojson(features);
  const tg::Shape shape = tg_geojson(geojson);
  const auto tg_text = [&](auto write) {
    std::string text(geojson.size() * 5 / 4, '\0');
    text.resize(write(shape.get(), text.data(), text.size()));
    return text;
  };
  race(
      "Write WKT: counties", [&] { return to_wkt(features); }, "tg", [&] { return tg_text(tg_geom_wkt); }, 1);
  race(
      "Write GeoJSON: counties", [&] { return to_geojson(features); }, "tg", [&] { return tg_text(tg_geom_geojson); },
      1);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  const std::vector<Feature> counties = read_geojson(text_of("counties.geojson"));
  race_reading("counties", counties);
  race_reading("counties to six decimals", rounded(counties));
  race_reading("one county", {counties[0]});
  race_reading("countries", read_geojson(text_of("countries.geojson")));
  race_writing(counties);
}
