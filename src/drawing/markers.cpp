#include "drawing/markers.hpp"

#include <algorithm>

namespace elbowroom {

std::optional<Anchor> symbol_of(const dxf::Sheet& sheet, const dxf::Entity& entity) {
  const auto circles = entity.circles.of(sheet.circles);
  const auto paths = entity.paths.of(sheet.paths);
  // The cross of a POINT reaches far beyond its circle, and leaves room for a label between its arms.
  if (circles.size() == 1 && (paths.empty() || entity.type == "POINT")) {
    return Anchor{circles[0].centre, circles[0].radius};
  }

  Box box;
  for (const dxf::Circle& circle : circles) box.add(Box{circle.centre, circle.centre}.grown(circle.radius));
  for (const dxf::Path& path : paths) box.add(bounds(path.points.of(sheet.points)).grown(path.radius));
  if (box.empty()) return std::nullopt;

  Anchor symbol{box.contains(entity.origin) ? entity.origin : box.centre()};
  const auto reach = [&](Point p, double radius) {
    symbol.radius = std::max(symbol.radius, distance(symbol.at, p) + radius);
  };
  for (const dxf::Circle& circle : circles) reach(circle.centre, circle.radius);
  for (const dxf::Path& path : paths) {
    for (const Point p : path.points.of(sheet.points)) reach(p, path.radius);
  }
  return symbol;
}

bool is_bubble(const Anchor& circle, const TextBox& box) {
  const double radius = circle.radius / box.height;
  if (radius < 0.6) return false;
  const double off_centre = distance(box.local(circle.at), box.extent.centre());
  const double half_diagonal = length(box.extent.max - box.extent.min) / 2;
  return (off_centre < 0.3 && half_diagonal < 3 * radius) || off_centre + 0.6 * half_diagonal <= radius;
}

Markers::Markers(const dxf::Sheet& sheet, const LayerRules& rules, double largest, double tolerance)
    : last_(sheet.entities.size(), dxf::none) {
  std::vector<Box> centres;
  for (std::uint32_t index = 0; index < sheet.entities.size(); ++index) {
    const dxf::Entity& entity = sheet.entities[index];
    if (index > 0) last_[index] = last_[index - 1];
    const bool point = entity.type == "POINT";
    if (!point && entity.type != "CIRCLE" && entity.type != "INSERT") continue;
    std::optional<Anchor> symbol = symbol_of(sheet, entity);
    if (!symbol && point) symbol = Anchor{entity.origin};
    if (!symbol) continue;
    // Attributes belong to their block, whatever the options say of loose text.
    const bool small = point || symbol->radius <= largest;
    if (!rules[entity.layer].anchor.value_or(small) && !(small && entity.texts.count > 0)) continue;
    last_[index] = static_cast<std::uint32_t>(markers_.size());
    markers_.push_back({*symbol, index, entity.layer, dxf::none, point});
    centres.push_back({symbol->at, symbol->at});
  }
  centres_ = BoxIndex(centres);
  share_places(tolerance);
}

void Markers::share_places(double tolerance) {
  std::vector<std::uint32_t> found;
  for (const std::uint32_t next : centres_.spatial_order()) {
    const Marker& first = markers_[next];
    if (first.place != dxf::none) continue;
    const auto place = static_cast<std::uint32_t>(places_.size());
    Anchor& anchor = places_.emplace_back(first.anchor);
    centres_.query(Box{anchor.at, anchor.at}.grown(tolerance), found);
    for (const std::uint32_t index : found) {
      Marker& marker = markers_[index];
      if (marker.place != dxf::none) continue;
      marker.place = place;
      // A large ring round a point is not the point's symbol.
      anchor.radius = std::min(anchor.radius, marker.anchor.radius);
    }
  }
}

}  // namespace elbowroom
