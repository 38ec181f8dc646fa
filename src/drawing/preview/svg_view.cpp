#include "drawing/preview/svg_view.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "text/layout.hpp"

namespace elbowroom::preview {
namespace {

using Paint = Picture::Paint;

/// Text is set at this size and then scaled, since browsers round or refuse very small fonts.
constexpr double font_size = 100;
constexpr double cap_height = 0.716 * font_size;  // of Arial

/// More spots than this would only hide the drawing.
constexpr std::size_t most_spots = 500;

/// From where to where along the baseline the ink of `words` runs, as a viewer sets it.
std::pair<double, double> ink_in_arial(std::string_view words) {
  static const text::Fonts fonts;
  static const text::Font arial = fonts.find({.family = "Arial"});
  thread_local text::Output output;
  output.clear();
  const std::string content = text::escape_single_line(words);
  text::lay_out(text::SingleLine{.content = content, .font = arial, .height = cap_height}, output);
  if (output.runs.empty()) return {0, 0};
  return {output.runs.front().core[0].x, output.runs.back().core[1].x};
}

dxf::Quad shifted(dxf::Quad quad, Point step) {
  for (Point& corner : quad) corner = corner + step;
  return quad;
}

/// Before the change, text that then moved is shown as the overlap that it was part of.
std::string_view class_of(Status status, bool after) {
  return name_of(status == Status::moved && !after ? Status::overlapping : status);
}

bool is_area(Paint paint) { return paint != Paint::line && paint != Paint::ring; }

}  // namespace

const std::string_view svg_styles =
    ".clear{color:#2b3138}.overlapping{color:#d92d20}.unresolved{color:#c026b3}.moved{color:#0b63d6}"
    ".placed{color:#0a8043}.linework{color:#8b949e}.leader{color:#d97706}.inset{color:#0e8a8a;fill:currentColor}\n"
    ".words{fill:currentColor;font-size:100px}.line{fill:none;stroke:currentColor}"
    ".mark{fill:currentColor;fill-opacity:.13;stroke:currentColor;stroke-opacity:.4}.faint{stroke-opacity:.45}"
    ".solid,.fill,.pattern{fill:currentColor;fill-rule:evenodd}"
    ".solid{fill-opacity:.8}.fill{fill-opacity:.3}.pattern{fill-opacity:.12}\n";

double SvgView::stroke_width() const { return std::clamp(0.07 * picture_.text_height, 0.5 * pixel_, pixel_); }

void SvgView::write_point(TextWriter& out, char command, Point point) const {
  out << command << whole(point.x - box_.min.x) << ' ' << whole(box_.max.y - point.y);
}

void SvgView::write_points(TextWriter& out, std::span<const Point> points, bool closed) const {
  for (const Point& point : points) write_point(out, &point == points.data() ? 'M' : ' ', point);
  // A closed path of one point shows as a dot.
  if (closed || points.size() == 1) out << 'z';
}

void SvgView::write_circle(TextWriter& out, Point centre, double radius) const {
  out << "<circle cx=\"" << whole(centre.x - box_.min.x) << "\" cy=\"" << whole(box_.max.y - centre.y) << "\" r=\""
      << whole(std::max(radius, 1.0)) << "\"/>\n";
}

void SvgView::write_shapes(TextWriter& out, bool added) const {
  const auto& shapes = picture_.shapes;
  out << "<g class=\"" << (added ? "placed" : "linework") << "\"><g class=\"line\">\n";
  out.each(shapes.size(), [&](TextWriter& part, std::size_t first) {
    const Picture::Shape& shape = shapes[first];
    if (shape.added != added || shape.same_area) return;
    Box extent = bounds(shape.points.of(picture_.points));
    std::size_t end = first + 1;
    for (; end < shapes.size() && shapes[end].same_area; ++end)
      extent.add(bounds(shapes[end].points.of(picture_.points)));
    if (!box_.intersects(extent.grown(shape.width))) return;

    part << "<path ";
    if (is_area(shape.paint)) {
      part << "class=\""
           << (shape.paint == Paint::solid  ? "solid"
               : shape.paint == Paint::fill ? "fill"
                                            : "pattern")
           << R"(" stroke="none" )";
    } else if (shape.width > stroke_width() || shape.points.count == 1) {
      part << "stroke-width=\"" << whole(std::max(shape.width, shape.points.count == 1 ? 3 * stroke_width() : 1))
           << "\" ";
    }
    part << "d=\"";
    for (std::size_t i = first; i < end; ++i) {
      write_points(part, shapes[i].points.of(picture_.points), shape.paint != Paint::line);
    }
    part << "\"/>\n";
  });
  for (const Picture::Circle& circle : picture_.circles) {
    if (circle.added != added || !box_.grown(circle.radius).contains(circle.centre)) continue;
    write_circle(out, circle.centre, circle.radius);
  }
  out << "</g></g>\n";
}

void SvgView::write_words(TextWriter& out, Status status, bool after) const {
  out << "<g class=\"words " << class_of(status, after) << "\">\n";
  out.each(picture_.words.size(), [&](TextWriter& part, std::size_t i) {
    const Picture::Words& words = picture_.words[i];
    if (words.status != status) return;
    const dxf::Quad quad = shifted(words.quad, after ? words.move : Point{});
    if (!box_.intersects(bounds(quad))) return;
    // Stretching it ourselves works in every viewer, which textLength does not.
    const auto [start, end] = ink_in_arial(picture_.text(words));
    if (!(end > start)) return;
    const Point along = (quad[1] - quad[0]) / (end - start);
    const Point up = (quad[3] - quad[0]) / cap_height;
    const Point origin = quad[0] - along * start;
    part << "<text transform=\"matrix(";
    for (const double factor : {along.x, -along.y, -up.x, up.y})
      part << static_cast<double>(whole(factor * 1e4)) / 1e4 << ' ';
    part << whole(origin.x - box_.min.x) << ' ' << whole(box_.max.y - origin.y) << ")\">"
         << Markup{picture_.text(words)} << "</text>\n";
  });
  out << "</g>\n";
}

void SvgView::write_marks(TextWriter& out, Status status, bool after) const {
  out << "<g class=\"mark " << class_of(status, after) << "\">\n";
  for (const Picture::Finding& finding : picture_.findings) {
    if (finding.label->status != status || finding.hidden || !finding.box) continue;
    const dxf::Quad quad = shifted(*finding.box, after ? Point{} : -finding.move);
    if (!box_.intersects(bounds(quad))) continue;
    write_points(out << "<path d=\"", quad, true);
    out << "\"/>\n";
  }
  out << "</g>\n";
  write_spots(out, status, after);
}

void SvgView::write_spots(TextWriter& out, Status status, bool after) const {
  const double radius = 4 * pixel_;
  std::map<Point, Point> spots;  // one for each cell of a grid
  for (const Picture::Finding& finding : picture_.findings) {
    const Point place = after ? finding.place : finding.place - finding.move;
    if (finding.label->status != status || finding.height >= 2 * pixel_ || !box_.contains(place)) continue;
    spots.try_emplace({std::floor(place.x / radius), std::floor(place.y / radius)}, place);
    if (spots.size() > most_spots) return;
  }
  out << R"(<g fill="currentColor" fill-opacity=".3" class=")" << class_of(status, after) << "\">\n";
  for (const auto& [cell, place] : spots) write_circle(out, place, radius);
  out << "</g>\n";
}

void SvgView::write_moves(TextWriter& out) const {
  const auto dash = std::max<std::int64_t>(whole(3 * stroke_width()), 1);
  out << R"(<g class="line faint moved" stroke-dasharray=")" << dash << "\">\n";
  for (const Picture::Finding& finding : picture_.findings) {
    if (finding.label->status != Status::moved || !finding.box || finding.hidden) continue;
    const dxf::Quad old = shifted(*finding.box, -finding.move);
    if (!box_.intersects(bounds(old)) && !box_.contains(finding.place)) continue;
    write_points(out << "<path d=\"", old, true);
    write_points(out, std::array{finding.place - finding.move, finding.place}, false);
    out << "\"/>\n";
  }
  out << "</g>\n<g class=\"line leader\" stroke-width=\"" << 1.5 * stroke_width() << "\">\n";
  for (const Picture::Finding& finding : picture_.findings) {
    if (!finding.leader || !box_.intersects(bounds(*finding.leader))) continue;
    write_points(out << "<path d=\"", std::array{finding.leader->from, finding.leader->to}, false);
    out << "\"/>\n";
  }
  out << "</g>\n";
}

void SvgView::write_explanation(TextWriter& out) const {
  const auto& [guides, collision_space, free_stretches, free_space] = picture_.explanation;
  if (guides.empty()) return;
  for (std::size_t polygon = 0; polygon < free_space.polygon_count(); ++polygon) {
    const auto [shell, end] = free_space.rings_of(polygon);
    if (!box_.intersects(bounds(free_space.ring(shell)))) continue;
    out << R"(<path class="pattern placed" d=")";
    for (std::uint32_t ring = shell; ring < end; ++ring) write_points(out, free_space.ring(ring), true);
    out << "\"/>\n";
  }
  const auto write_lines = [&](const Lines& lines, std::string_view colour, double pixels, bool dashed) {
    out << "<g class=\"line " << colour << "\" stroke-width=\"" << pixels * pixel_;
    if (dashed) out << "\" stroke-dasharray=\"" << 4 * pixel_;
    out << "\">\n";
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (!box_.intersects(bounds(lines[line]))) continue;
      write_points(out << "<path d=\"", lines[line], false);
      out << "\"/>\n";
    }
    out << "</g>\n";
  };
  write_lines(guides, "moved", 2, false);
  write_lines(collision_space, "overlapping", 1, true);
  write_lines(free_stretches, "placed faint", 4, false);
}

void SvgView::write_background(TextWriter& out) const {
  write_shapes(out, false);
  write_explanation(out);
  write_words(out, Status::clear, false);
  for (const Status status : {Status::overlapping, Status::unresolved}) {
    write_marks(out, status, false);
    write_words(out, status, false);
  }
}

void SvgView::write_before(TextWriter& out) const {
  write_marks(out, Status::moved, false);
  write_words(out, Status::moved, false);
}

void SvgView::write_after(TextWriter& out) const {
  write_moves(out);
  write_shapes(out, true);
  for (const Status status : {Status::moved, Status::placed}) {
    write_marks(out, status, true);
    write_words(out, status, true);
  }
}

void SvgView::write_left_out(TextWriter& out) const {
  out << R"(<g class="line unresolved" stroke-width=")" << 2 * stroke_width() << "\">\n";
  for (const Picture::Finding& finding : picture_.findings) {
    if (!finding.box && box_.contains(finding.place)) write_circle(out, finding.place, 0.75 * finding.height);
  }
  out << "</g>\n";
}

void SvgView::write_inset(TextWriter& out, const Box& inset, char letter) const {
  if (!box_.intersects(inset)) return;
  out << R"(<path class="line inset" stroke-width=")" << 1.5 * pixel_ << "\" stroke-dasharray=\"" << 5 * pixel_
      << "\" d=\"";
  write_points(out, std::array{inset.min, Point{inset.max.x, inset.min.y}, inset.max, Point{inset.min.x, inset.max.y}},
               true);
  const Point corner{std::max(inset.min.x, box_.min.x), std::min(inset.max.y, box_.max.y - 20 * pixel_)};
  write_point(out << R"("/><text class="inset" font-weight="bold" transform="translate)", '(', corner);
  out << ") scale(" << pixel_ << R"svg()" x="2" y="-5">)svg" << letter << "</text>\n";
}

}  // namespace elbowroom::preview
