#include "drawing/guides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "drawing/layer_rules.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
#include "formats/detect.hpp"
#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

/// What follows `prefix`, which is in lower case, if `text` starts with it in any case.
std::optional<std::string_view> after(std::string_view prefix, std::string_view text) {
  const auto same = [](char wanted, char given) { return wanted == (given | 0x20); };
  if (!std::ranges::equal(prefix, text.substr(0, prefix.size()), same)) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of(' ', prefix.size()), text.size()));
  return text;
}

std::optional<std::uint64_t> handle_number(std::string_view handle) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(handle.data(), handle.data() + handle.size(), number, 16);
  return failure == std::errc() && end == handle.data() + handle.size() ? std::optional(number) : std::nullopt;
}

void add_guide(Figure figure, double radius, std::vector<Guide>& guides) {
  for (std::vector<Point>& path : figure.paths) path.erase(std::unique(path.begin(), path.end()), path.end());
  const std::vector<Point>& first = figure.paths[0];
  if (first.size() < 2) return;
  figure.kind = first.size() > 3 && first.front() == first.back() ? Figure::Kind::polygon : Figure::Kind::line;
  guides.push_back({std::move(figure), radius, Obstacles()});
}

void add_features(std::span<const Feature> features, std::vector<Guide>& guides) {
  const auto copy = [](std::span<const Point> path) { return std::vector(path.begin(), path.end()); };
  for (const Feature& feature : features) {
    const auto& [points, lines, region] = feature.geometry;
    constexpr double largest = 1e12;  // as for a label's own x and y
    if (std::max(magnitude(bounds(lines.points())), magnitude(region.bounds())) > largest) {
      throw Error("a guide's coordinates must be from -1e12 to 1e12");
    }
    for (std::size_t line = 0; line < lines.size(); ++line) add_guide({.paths = {copy(lines[line])}}, 0, guides);
    for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      Figure figure;
      const auto [shell, end] = region.rings_of(polygon);
      for (std::uint32_t ring = shell; ring < end; ++ring) figure.paths.push_back(copy(region.closed_ring(ring)));
      add_guide(std::move(figure), 0, guides);
    }
  }
}

/// It runs clockwise from the left, so that a label stands outside, and by choice on top.
void add_circle(const dxf::Circle& circle, std::vector<Guide>& guides) {
  constexpr int sides = 120;
  constexpr double step = 360.0 / sides;
  std::vector<Point> ring;
  for (int side = 0; side <= sides; ++side)
    ring.push_back(circle.centre + direction(180 - side * step) * circle.radius);
  add_guide({Figure::Kind::polygon, {std::move(ring)}}, circle.radius * (1 - direction(step / 2).x), guides);
}

template <class LayerWanted>
void add_entity(const dxf::Sheet& sheet, const dxf::Entity& entity, LayerWanted wanted, std::vector<Guide>& guides) {
  const std::size_t before = guides.size();
  for (const dxf::Path& path : entity.paths.of(sheet.paths)) {
    const std::span<const Point> corners = path.points.of(sheet.points);
    if (!wanted(path.layer) || corners.empty()) continue;
    std::vector<Point> points(corners.begin(), corners.end());
    if (path.closed) points.push_back(corners[0]);
    if (path.same_area && guides.size() > before) {
      guides.back().figure.paths.push_back(std::move(points));
    } else {
      add_guide({Figure::Kind::line, {std::move(points)}}, path.radius, guides);
    }
  }
  for (const dxf::Circle& circle : entity.circles.of(sheet.circles)) {
    if (wanted(circle.layer)) add_circle(circle, guides);
  }
  for (Guide& guide : std::span(guides).subspan(before)) guide.handle = entity.handle;
}

/// The rings of a hatch come in any order, so none is known to be the shell.
Region area_of(const Figure& figure) {
  Region rings;
  for (const std::vector<Point>& ring : figure.paths) rings.add_polygon(ring);
  return figure.paths.size() == 1 ? rings : fill(rings, FillRule::even_odd);
}

std::optional<double> coordinate(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return read_plain_number(text.substr(0, text.find_last_not_of(' ') + 1));
}

}  // namespace

std::optional<Point> point_named(std::string_view name) {
  if (after("point", name) && looks_like_wkt(name)) {
    const std::vector<Feature> features = read_wkt(name, "the guide's WKT");
    if (features.size() != 1 || features[0].geometry.points.empty()) return std::nullopt;
    return features[0].geometry.points[0];
  }
  const std::size_t comma = name.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<double> x = coordinate(name.substr(0, comma));
  const std::optional<double> y = coordinate(name.substr(comma + 1));
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

const std::vector<Guide>& Guides::find(const std::string& name) {
  std::vector<Guide>& guides = found_[name];
  if (!guides.empty()) return guides;
  guides = read(name);
  if (guides.empty()) throw Error(fmt::format(R"("{:.60}" holds no line or closed shape to place a label by)", name));
  for (Guide& guide : guides) {
    ObstacleList list;
    for (const std::vector<Point>& path : guide.figure.paths) list.add_line(path, {.radius = guide.radius});
    guide.ink = Obstacles(std::move(list));
    if (guide.figure.kind == Figure::Kind::polygon) guide.area = area_of(guide.figure);
  }
  return guides;
}

std::vector<Guide> Guides::read(const std::string& name) {
  const dxf::Sheet& model = document_.sheets[0];
  std::vector<Guide> guides;
  if (const auto pattern = after("layer:", name)) {
    const std::vector<bool> matches = match_layers(document_, {std::string(*pattern)}, "the guide");
    const auto on_layer = [&](std::uint32_t layer) { return matches[layer]; };
    for (const dxf::Entity& entity : model.entities) add_entity(model, entity, on_layer, guides);
  } else if (const auto handle = after("handle:", name)) {
    const auto any_layer = [](std::uint32_t /*layer*/) { return true; };
    add_entity(model, entity_of(*handle), any_layer, guides);
  } else if (looks_like_wkt(name)) {
    add_features(read_wkt(name, "the guide's WKT"), guides);
  } else if (std::error_code absent; name == "-" || std::filesystem::exists(name, absent)) {
    add_features(read_features(name), guides);
  } else {
    throw Error(fmt::format(R"(there is no file "{:.200}"; a guide is WKT, a file, layer:NAME or handle:HEX, )"
                            "and inside also takes a point, as X,Y",
                            name));
  }
  return guides;
}

const dxf::Entity& Guides::entity_of(std::string_view handle) {
  if (by_handle_.empty()) {
    for (const dxf::Entity& entity : document_.sheets[0].entities) {
      if (const auto number = handle_number(entity.handle)) by_handle_.emplace(*number, &entity);
    }
  }
  const std::optional<std::uint64_t> number = handle_number(handle);
  const auto found = number ? by_handle_.find(*number) : by_handle_.end();
  if (found == by_handle_.end()) {
    throw Error(fmt::format(R"(nothing visible in the model space of {} has the handle "{}"; )"
                            "for a line in a block, give its layer or the handle of the INSERT",
                            document_.name, handle));
  }
  return *found->second;
}

}  // namespace elbowroom
