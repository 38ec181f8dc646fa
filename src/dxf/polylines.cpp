// LWPOLYLINE and POLYLINE, with their bulges, widths and meshes.
#include <algorithm>

#include "dxf/limits.hpp"
#include "dxf/linework.hpp"

namespace elbowroom::dxf {
namespace {

/// A vertex, and the segment that leaves it.
struct Vertex {
  Point at;
  double bulge = 0;
  double start_width = 0;
  double end_width = 0;
};

/// The direction of a segment at its start (`end` is -1) or its end (1).
Point heading(const Vertex& from, Point to, double end) {
  const Point quarter = unit({1, from.bulge * end});
  const Transform turn{quarter, perpendicular(quarter)};
  return turn.of_step(turn.of_step(unit(to - from.at)));
}

void draw_wide_segment(const Vertex& from, Point to, const Transform& plane, const Pen& pen, Canvas& canvas) {
  const Point start = perpendicular(heading(from, to, -1)) * (from.start_width / 2);
  const Point end = perpendicular(heading(from, to, 1)) * (from.end_width / 2);
  Outline& outline = canvas.begin_path();
  outline.add_bulge(plane, from.at - start, to - end, from.bulge);
  outline.add_bulge(plane, to + end, from.at + start, -from.bulge);
  canvas.fill(pen, Path::Kind::solid);
}

/// Fills the notch on the outside of a corner: to the mitre's tip, unless the corner is very sharp.
void draw_joint(const Vertex& before, const Vertex& corner, Point after, const Transform& plane, const Pen& pen,
                Canvas& canvas) {
  const Point in = heading(before, corner.at, 1);
  const Point out = heading(corner, after, -1);
  if (before.end_width != corner.start_width || corner.start_width == 0 || std::abs(cross(in, out)) < 1e-3) return;
  const double outward = corner.start_width / (cross(in, out) > 0 ? -2 : 2);
  const Point first = perpendicular(in) * outward;
  const Point second = perpendicular(out) * outward;
  const Point tip = dot(in, out) > -0.88 ? (first + second) / (1 + dot(in, out)) : second;
  canvas.solid(
      pen, std::array{plane(corner.at), plane(corner.at + first), plane(corner.at + tip), plane(corner.at + second)});
}

void draw_flat(std::span<const Vertex> vertices, bool closed, const Transform& plane, const Pen& pen, Canvas& canvas) {
  if (vertices.empty()) return;
  const std::size_t segments = vertices.size() - (closed ? 0 : 1);
  const auto next = [&](std::size_t i) -> const Vertex& { return vertices[i + 1 == vertices.size() ? 0 : i + 1]; };
  Outline& outline = canvas.begin_path();
  double width = 0;
  for (std::size_t i = 0; i < segments && outline.points.size() <= limits::points; ++i) {
    outline.add_bulge(plane, vertices[i].at, next(i).at, vertices[i].bulge);
    width = std::max({width, vertices[i].start_width, vertices[i].end_width});
  }
  // A radius rounds the ends off, which shows only on a line that is wide for the drawing's text.
  const double half_width = width * stretch_of(plane) / 2;
  const Box box = width > 0 ? bounds(outline.points) : Box{{}, {}};
  const bool thin = half_width <= 4 * outline.tolerance_for(box.width() + box.height());
  canvas.stroke(pen, closed, thin ? half_width : 0);
  if (thin) return;

  for (std::size_t i = 0; i < segments; ++i) {
    const Vertex& from = vertices[i];
    if (from.at == next(i).at || (from.start_width == 0 && from.end_width == 0)) continue;
    draw_wide_segment(from, next(i).at, plane, pen, canvas);
    const Point after = vertices[(i + 2) % vertices.size()].at;
    if ((closed || i + 1 < segments) && after != next(i).at) draw_joint(from, next(i), after, plane, pen, canvas);
  }
}

void draw_grid(std::span<const Point> points, std::size_t columns, int flags, const Pen& pen, Canvas& canvas) {
  if (columns == 0 || columns > points.size()) return;
  for (std::size_t first = 0; first + columns <= points.size(); first += columns) {
    canvas.polyline(pen, points.subspan(first, columns), (flags & 32) != 0);
  }
  for (std::size_t column = 0; column < columns; ++column) {
    Outline& outline = canvas.begin_path();
    for (std::size_t i = column; i < points.size(); i += columns) outline.add(points[i]);
    canvas.stroke(pen, (flags & 1) != 0);
  }
}

/// Corners count from 1, and the edge that leaves a negative one is invisible.
void draw_polyface(const Record& face, std::span<const Point> points, const Pen& pen, Canvas& canvas) {
  std::array<std::int64_t, 4> corners{};
  std::size_t count = 0;
  for (int code = 71; code <= 74; ++code) {
    const std::int64_t corner = face.integer(code);
    if (corner != 0 && std::abs(corner) <= std::ssize(points)) corners[count++] = corner;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (corners[i] < 0) continue;
    canvas.polyline(pen, std::array{points[corners[i] - 1], points[std::abs(corners[(i + 1) % count]) - 1]}, false);
  }
}

constexpr int spline_frame = 16;  // a vertex that steers a fitted curve, and is not on it

void draw_spatial(const Record& record, RecordReader& reader, const Pen& pen, Canvas& canvas) {
  const int flags = record.integer(70);
  const int columns = record.integer((flags & 4) != 0 && record.has(74) ? 74 : 72);
  std::vector<Point> points;
  while (const Record* vertex = reader.next_if("VERTEX")) {
    if ((vertex->integer(70) & (128 | 64)) == 128) {
      draw_polyface(*vertex, points, pen, canvas);
    } else if (!vertex->flag(70, spline_frame)) {
      points.push_back(pen.world(vertex->vector(10)));
    }
  }
  if ((flags & 16) != 0) {
    draw_grid(points, std::max(columns, 0), flags, pen, canvas);
  } else if ((flags & 64) == 0) {
    canvas.polyline(pen, points, (flags & 1) != 0);
  }
}

}  // namespace

void draw_light_polyline(const Record& record, const Pen& pen, Canvas& canvas) {
  const double width = std::abs(record.number(43));
  std::vector<Vertex> vertices;
  vertices.reserve(record.tags().size() / 2);
  for (const Tag& tag : record.tags()) {
    if (tag.code == 10) vertices.push_back({{record.number(tag), 0}, 0, width, width});
    if (vertices.empty()) continue;
    if (tag.code == 20) vertices.back().at.y = record.number(tag);
    if (tag.code == 40 && width == 0) vertices.back().start_width = std::abs(record.number(tag));
    if (tag.code == 41 && width == 0) vertices.back().end_width = std::abs(record.number(tag));
    if (tag.code == 42) vertices.back().bulge = record.number(tag);
  }
  draw_flat(vertices, record.flag(70, 1), pen.world.plane(record.axes(), record.number(38)), pen, canvas);
}

void draw_polyline(const Record& record, RecordReader& reader, const Pen& pen, Canvas& canvas) {
  if (record.flag(70, 8 | 16 | 64)) return draw_spatial(record, reader, pen, canvas);
  const Transform plane = pen.world.plane(record.axes(), record.number(30));
  const bool closed = record.flag(70, 1);
  const double start_width = record.number(40);
  const double end_width = record.number(41);
  std::vector<Vertex> vertices;
  while (const Record* vertex = reader.next_if("VERTEX")) {
    if (vertex->flag(70, spline_frame)) continue;
    vertices.push_back({vertex->point(10), vertex->number(42), std::abs(vertex->number(40, start_width)),
                        std::abs(vertex->number(41, end_width))});
  }
  draw_flat(vertices, closed, plane, pen, canvas);
}

}  // namespace elbowroom::dxf
