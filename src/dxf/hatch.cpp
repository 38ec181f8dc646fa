// The boundary of a HATCH. Its pattern is not drawn.
#include <algorithm>

#include "dxf/limits.hpp"
#include "dxf/linework.hpp"

namespace elbowroom::dxf {
namespace {

/// Codes repeat here with other meanings, so the groups are read in order. The counts among them are not trusted.
class Boundary {
 public:
  Boundary(const Record& record, const Transform& plane)
      : record_(record), plane_(plane), rest_(record.tags().subspan(record.find(91) + 1 - record.tags().data())) {}

  /// Adds the next ring to `outline`, and returns its flags.
  std::optional<int> read_ring(Outline& outline) {
    while (!rest_.empty() && !at(92) && !at(75)) rest_ = rest_.subspan(1);
    if (!at(92)) return std::nullopt;
    const int flags = integer(92);
    if ((flags & 2) != 0) {
      read_polyline(outline);
    } else {
      take(93);
      while (at(72) && outline.points.size() <= limits::points) read_edge(outline);
    }
    return flags;
  }

 private:
  [[nodiscard]] bool at(int code) const { return !rest_.empty() && rest_.front().code == code; }

  double take(int code, double absent = 0) {
    if (!at(code)) return absent;
    const double value = record_.number(rest_.front());
    rest_ = rest_.subspan(1);
    return value;
  }
  int integer(int code) { return static_cast<int>(std::clamp(take(code), -1e9, 1e9)); }
  Point point(int code) { return {take(code), take(code + 10)}; }
  Vector vector(int code) { return {take(code), take(code + 10), 0}; }

  void read_polyline(Outline& outline) {
    while (at(72) || at(73) || at(93)) take(rest_.front().code);
    if (!at(10)) return;
    const Point first = point(10);
    Point from = first;
    for (bool more = true; more && outline.points.size() <= limits::points;) {
      const double bulge = take(42);
      more = at(10);
      const Point to = more ? point(10) : first;
      outline.add_bulge(plane_, from, to, bulge);
      from = to;
    }
  }

  void read_edge(Outline& outline) {
    const int type = integer(72);
    if (type == 1) {
      outline.add(plane_(point(10)));
      outline.add(plane_(point(11)));
    } else if (type == 2 || type == 3) {
      read_arc(type == 3, outline);
    } else if (type == 4) {
      read_spline(outline);
    }
  }

  void read_arc(bool elliptic, Outline& outline) {
    const Point centre = point(10);
    const Point major = elliptic ? point(11) : Point{take(40), 0};
    const double ratio = elliptic ? take(40, 1) : 1;
    // The file has true angles, where an ellipse's frame wants parameters.
    const auto parameter = [&](double angle) {
      return elliptic ? angle_of({direction(angle).x * ratio, direction(angle).y}) : angle;
    };
    const double start = parameter(take(50));
    const double end = parameter(take(51, 360));
    // A clockwise arc has its angles measured clockwise.
    const double sense = take(73, 1) != 0 ? 1 : -1;
    const Transform frame{major, perpendicular(major) * (ratio * sense), centre};
    outline.add_arc(frame.then(plane_), start, sweep_between(start, end));
  }

  void read_spline(Outline& outline) {
    SplineGroups groups{.degree = integer(94)};
    while (at(73) || at(74) || at(95) || at(96)) take(rest_.front().code);
    while (at(40)) groups.knots.push_back(take(40));
    while (at(10) || at(42)) {
      if (at(10)) groups.control.push_back(vector(10));
      if (at(42)) groups.weights.push_back(take(42));
    }
    take(97);
    while (at(11)) groups.fit.push_back(vector(11));
    groups.start_tangent = vector(12);
    groups.end_tangent = vector(13);
    add_spline(std::move(groups), {plane_}, record_, outline);
  }

  const Record& record_;
  Transform plane_;
  std::span<const Tag> rest_;
};

}  // namespace

void draw_hatch(const Record& record, const Pen& pen, Canvas& canvas) {
  if (!record.has(91)) return;
  constexpr int external = 1;
  constexpr int outermost = 16;
  const int islands = record.integer(75);
  const int wanted = islands == 1 ? external | outermost : islands == 2 ? external : 0;
  const Path::Kind kind = record.flag(70, 1) && !record.flag(450, 1) ? Path::Kind::fill : Path::Kind::pattern;

  Boundary boundary(record, pen.world.plane(record.axes(), record.number(30)));
  for (bool begun = false;;) {
    Outline& outline = canvas.begin_path();
    const std::optional<int> flags = boundary.read_ring(outline);
    if (!flags) break;
    const bool has_area =
        outline.points.size() > (outline.points.size() == 3 && outline.points[0] == outline.points[2] ? 3 : 2);
    if (!has_area || (begun && wanted != 0 && (*flags & wanted) == 0)) continue;
    canvas.fill(pen, kind, begun);
    begun = true;
  }
}

}  // namespace elbowroom::dxf
