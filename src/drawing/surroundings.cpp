#include "drawing/surroundings.hpp"

#include <algorithm>
#include <cmath>

#include "elbowroom/predicates.hpp"

namespace elbowroom {
namespace {

// Lengths are in text heights.

/// The most that a lone box, and a cell among others, is taller than its text. What has more room is a room.
constexpr double box_slack = 4;
constexpr double cell_slack = 6.5;
constexpr double widest_cell = 80;
/// The widest margin between a text and its bubble or tag.
constexpr double tag_margin = 1.5;
/// A frame may cut into its text, where the font is wider than the drafter's, but not into this share at the middle.
constexpr double heart = 0.6;
/// The slope up to which a line runs along a text.
constexpr double along_slope = 0.05;
constexpr double ruled = 0.02;

constexpr std::uint32_t edges_per_stretch = 8;
constexpr std::size_t most_stretches = 2048;

double y_at(Point from, Point to, double x) {
  return from.y + (to.y - from.y) * (std::clamp(x, from.x, to.x) - from.x) / (to.x - from.x);
}

bool runs_along(Point from, Point to) { return std::abs(to.y - from.y) < along_slope * (to.x - from.x); }

}  // namespace

Surroundings::Stretches Surroundings::index_stretches(Lines lines) const {
  const dxf::Sheet& sheet = scene_.sheet();
  Stretches stretches;
  std::vector<Box> boxes;
  for (std::uint32_t index = 0; index < sheet.paths.size(); ++index) {
    const dxf::Path& path = sheet.paths[index];
    const std::string_view type = sheet.entities[path.entity].type;
    if (path.kind == dxf::Path::Kind::pattern || path.points.count < 2 || type == "POINT") continue;
    const bool frames = type == "INSERT" || scene_.rule(path.layer).wall.has_value() || scene_.is_wall(index);
    if (lines == Lines::frames && !frames) continue;
    const auto points = path.points.of(sheet.points);
    const std::uint32_t edges = path.points.count - (path.closed ? 0 : 1);
    for (std::uint32_t first = 0; first < edges; first += edges_per_stretch) {
      const std::uint32_t count = std::min(edges_per_stretch, edges - first);
      stretches.all.push_back({index, first, count});
      boxes.push_back(bounds(points.subspan(first, count)));
      boxes.back().add(points[(first + count) % points.size()]);
    }
  }
  stretches.index = BoxIndex(boxes);
  return stretches;
}

void Surroundings::gather(const TextBox& box, const Box& local_window, Lines lines) {
  const dxf::Sheet& sheet = scene_.sheet();
  std::optional<Stretches>& stretches = lines == Lines::frames ? frames_ : lines_;
  if (!stretches) stretches = index_stretches(lines);
  stretches->index.query(bounds(box.world(local_window)), found_, most_stretches);
  edges_.clear();
  for (const std::uint32_t index : found_) {
    const Stretch& stretch = stretches->all[index];
    const dxf::Path& path = sheet.paths[stretch.source];
    const auto points = path.points.of(sheet.points);
    Point from = box.local(points[stretch.first]);
    for (std::uint32_t i = stretch.first + 1; i <= stretch.first + stretch.count; ++i) {
      const Point to = box.local(points[i < points.size() ? i : 0]);
      if (bounds({from, to}).intersects(local_window)) {
        edges_.push_back({std::min(from, to), std::max(from, to), path.radius / box.height, path.entity});
      }
      from = to;
    }
  }
}

/// The first level edge on the way from `from_y` to `to_y`.
const Surroundings::Edge* Surroundings::level_edge(double x, double from_y, double to_y) const {
  const Edge* first = nullptr;
  for (const Edge& edge : edges_) {
    if (std::abs(edge.to.y - edge.from.y) > ruled || x < edge.from.x || x > edge.to.x) continue;
    if ((edge.from.y - from_y) * (edge.from.y - to_y) > 0) continue;
    first = &edge;
    to_y = edge.from.y;
  }
  return first;
}

/// The x of the first upright edge that spans `rows`, on the way from `from_x` to `to_x`.
std::optional<double> Surroundings::upright_edge(const Box& rows, double from_x, double to_x) const {
  std::optional<double> first;
  for (const Edge& edge : edges_) {
    const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
    if (edge.to.x - edge.from.x > ruled || low > rows.min.y + 0.2 || high < rows.max.y - 0.2) continue;
    if ((edge.from.x - from_x) * (edge.from.x - to_x) <= 0) first = to_x = edge.from.x;
  }
  return first;
}

std::uint32_t Surroundings::cell(const TextBox& box) {
  const Box& extent = box.extent;
  const Point middle = extent.centre();
  const double half = heart * extent.height() / 2;
  gather(box, {{middle.x, extent.min.y - cell_slack}, {middle.x, extent.max.y + cell_slack}}, Lines::frames);
  const Edge* bottom = level_edge(middle.x, middle.y - half, extent.min.y - cell_slack);
  const Edge* top = level_edge(middle.x, middle.y + half, extent.max.y + cell_slack);
  if (bottom == nullptr || top == nullptr) return dxf::none;
  const std::uint32_t entity = bottom->entity;
  const Box rows{{extent.min.x - widest_cell, bottom->from.y}, {extent.max.x + widest_cell, top->from.y}};
  if (rows.height() > extent.height() + cell_slack) return dxf::none;

  gather(box, rows.grown(ruled), Lines::frames);
  const std::optional<double> left = upright_edge(rows, middle.x, rows.min.x);
  const std::optional<double> right = upright_edge(rows, middle.x, rows.max.x);
  if (!left || !right) return dxf::none;
  for (const double x : {*left + 0.3, *right - 0.3}) {
    for (const double y : {rows.min.y, rows.max.y}) {
      if (level_edge(x, y - 0.1, y + 0.1) == nullptr) return dxf::none;
    }
  }
  if (rows.height() <= extent.height() + box_slack) return entity;

  // In a table, rules run on past a cell's corners.
  const auto runs_past_corner = [&](const Edge& edge) {
    const Box line = bounds({edge.from, edge.to}).grown(ruled);
    const Box own = Box{{*left, rows.min.y}, {*right, rows.max.y}};
    const bool straight = std::min(line.width(), line.height()) <= 3 * ruled;
    return straight && !own.grown(1).contains(line) &&
           std::ranges::any_of(corners_of(own), [&](Point corner) { return line.contains(corner); });
  };
  return std::ranges::any_of(edges_, runs_past_corner) ? entity : dxf::none;
}

std::uint32_t Surroundings::bubble(const TextBox& box, double largest) {
  const dxf::Sheet& sheet = scene_.sheet();
  if (!circles_) {
    std::vector<Box> centres;
    centres.reserve(sheet.circles.size());
    for (const dxf::Circle& circle : sheet.circles) {
      centres.push_back(sheet.entities[circle.entity].type == "POINT" ? Box{} : Box{circle.centre, circle.centre});
    }
    circles_ = BoxIndex(centres);
  }
  const Point middle = box.world(box.extent.centre());
  const double least = heart * length(box.extent.max - box.extent.min) / 2 * box.height;
  circles_->query(Box{middle, middle}.grown(largest * box.height), found_, most_neighbours);
  for (const std::uint32_t index : found_) {
    const dxf::Circle& circle = sheet.circles[index];
    if (circle.radius <= largest * box.height && distance(circle.centre, middle) + least <= circle.radius) {
      return circle.entity;
    }
  }
  return dxf::none;
}

std::uint32_t Surroundings::tag(const TextBox& box) {
  const Box& extent = box.extent;
  const Point middle = extent.centre();
  const Point half{extent.width() / 2, extent.height() / 2};
  // A round tag is as tall as it is wide.
  const double radius = length(half) + tag_margin;
  if (const std::uint32_t entity = bubble(box, radius + 1); entity != dxf::none) return entity;
  gather(box, Box{middle, middle}.grown(radius), Lines::frames);

  // Any other shape has a side in every direction.
  constexpr int rays = 16;
  const double top = std::min(radius, half.y + tag_margin + 1);
  std::uint32_t entity = dxf::none;
  for (int ray = 0; ray < rays; ++ray) {
    Point way = direction(360.0 * ray / rays);
    way = way / std::max(std::abs(way.x), std::abs(way.y));
    const Segment sight{middle + Point{way.x * half.x, way.y * half.y} * heart,
                        middle + Point{way.x * (half.x + tag_margin + 0.5), way.y * top}};
    const auto side = std::ranges::find_if(edges_, [&](const Edge& edge) {
      return intersects(sight, {edge.from, edge.to});
    });
    if (side == edges_.end()) return dxf::none;
    entity = side->entity;
  }
  return entity;
}

/// Whether lines beside the text end equally far to its left and right, as a dimension's do, or the sides of a door.
bool Surroundings::centred(const Box& extent) const {
  const double middle = extent.centre().x;
  const double tolerance = 0.1 + 0.06 * extent.width();
  std::vector<Point> left;
  std::vector<Point> right;
  for (const Edge& edge : edges_) {
    if (std::abs(edge.to.y - edge.from.y) > ruled) continue;
    for (const Point end : {edge.from, edge.to}) {
      const double away = std::abs(end.x - middle);
      if (away < 0.2 * extent.width() || away > 1.5 * extent.width() + 2) continue;
      (end.x < middle ? left : right).push_back({away, end.y});
    }
  }
  return std::ranges::any_of(left, [&](Point a) {
    return std::ranges::any_of(
        right, [&](Point b) { return std::abs(a.x - b.x) < tolerance + 0.05 * a.x && std::abs(a.y - b.y) < ruled; });
  });
}

std::optional<Track> Surroundings::track(const TextBox& box, double widest_gap, double reach) {
  const Box& extent = box.extent;
  const double middle = extent.centre().x;
  const double span = std::max(reach, extent.width() + 2) + extent.width() / 2;
  // The window that a tag is centred on may be on the far side of a wall.
  const double margin = widest_gap + 1.5;
  gather(box, {{middle - span, extent.min.y - margin}, {middle + span, extent.max.y + margin}}, Lines::all);
  std::erase_if(edges_, [](const Edge& edge) { return !runs_along(edge.from, edge.to); });
  std::ranges::stable_sort(edges_, {}, [](const Edge& edge) { return edge.from.x; });
  const bool is_centred = centred(extent);

  // The nearest line that is beside most of the text, though it may be in pieces.
  std::optional<Track> best;
  double least = widest_gap + extent.height() / 2;
  for (const Edge& host : edges_) {
    if (host.to.x < extent.min.x - 1 || host.from.x > extent.max.x + 1) continue;
    const double y = y_at(host.from, host.to, middle);
    const double away = std::abs(y - extent.centre().y) - host.radius;
    if (away >= least) continue;
    double from = infinity;
    double to = -infinity;
    for (const Edge& edge : edges_) {
      const auto level = [&](double x) { return std::abs(y_at(edge.from, edge.to, x) - y) < 0.25; };
      if (!level(middle - span) && !level(middle) && !level(middle + span)) continue;
      if (edge.from.x > to + 0.5) {
        if (to >= host.to.x) break;
        from = edge.from.x;
      }
      to = std::max(to, edge.to.x);
    }
    const double beside = std::min(to, extent.max.x) - std::max(from, extent.min.x);
    if (!is_centred && beside < 0.6 * extent.width()) continue;
    least = away;
    best = Track{host.entity, y - host.radius, y + host.radius};
    const bool through = extent.min.y + 0.1 < y && y < extent.max.y - 0.1;
    const bool between_rows = extent.min.y + 0.7 < y && y < extent.max.y - 0.7;
    best->set_in = between_rows || (through && level_edge(middle, y - 0.1, y + 0.1) == nullptr && is_centred);
    if (is_centred) continue;
    // A slanting line parts from the text as it slides.
    const double slope = std::abs(host.to.y - host.from.y) / (host.to.x - host.from.x);
    const double limit = slope * reach > 0.5 ? 0.5 / slope : reach;
    best->back = std::clamp(extent.min.x - from, 0.0, limit);
    best->forth = std::clamp(to - extent.max.x, 0.0, limit);
  }
  return best;
}

}  // namespace elbowroom
