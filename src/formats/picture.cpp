#include "elbowroom/picture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "elbowroom/measures.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom {
namespace {

constexpr double margin = 24;
constexpr double font_size = 13;

/// Viewers compute in floats, which map coordinates would defeat. So the file holds pixels, worked out here.
class View {
 public:
  View(const Box& world, double size) : centre_(world.empty() ? Point{} : world.centre()) {
    // Halves, since the whole width can overflow.
    const Point half = world.empty() ? Point{} : world.max * 0.5 - world.min * 0.5;
    const double longer = std::max(half.x, half.y);
    if (longer > 0) reach_ = longer;
    pixels_ = std::max(size / 2 - margin, 1.0);
    const auto side = [&](double extent) { return std::ceil(2 * (std::max(extent / reach_, 0.1) * pixels_ + margin)); };
    size_ = {side(half.x), side(half.y)};
  }

  [[nodiscard]] Point size() const { return size_; }
  /// To a hundredth of a pixel.
  [[nodiscard]] Point operator()(Point point) const {
    const Point step = (point - centre_) / reach_ * pixels_;
    return {rounded(size_.x / 2 + step.x), rounded(size_.y / 2 - step.y)};
  }
  static double rounded(double pixels) { return std::round(std::clamp(pixels, -1e9, 1e9) * 100) / 100; }

 private:
  Point centre_;
  double reach_ = 1;
  double pixels_;
  Point size_;
};

TextWriter& operator<<(TextWriter& out, Point pixel) {
  return out << View::rounded(pixel.x) << ' ' << View::rounded(pixel.y);
}

class LayerPainter {
 public:
  LayerPainter(TextWriter& out, const View& view, const Style& style, std::span<const Geometry> geometries)
      : out_(out), view_(view), style_(style), geometries_(geometries) {}

  void paint() {
    std::size_t paths = 0;
    std::size_t points = 0;
    for (const Geometry& geometry : geometries_) {
      paths += geometry.lines.size() + geometry.region.ring_count();
      points += geometry.points.size();
    }
    const double width = for_crowd(style_.width, paths, 0.03);
    out_ << R"(<g stroke=")" << Markup{style_.stroke} << R"(" stroke-width=")" << width << R"(" fill=")"
         << Markup{style_.fill} << R"(" fill-opacity=")" << style_.fill_opacity << '"';
    if (style_.dashed) out_ << R"( stroke-dasharray=")" << Point{4 * width, 3 * width} << '"';
    out_ << ">\n";
    for (const Geometry& geometry : geometries_) paint_polygons(geometry.region);
    for (const Geometry& geometry : geometries_) paint_lines(geometry.lines);
    out_ << "</g>\n<g fill=\"" << Markup{style_.stroke} << "\">\n";
    const double radius = for_crowd(style_.point_radius, points, 0.12);
    for (const Geometry& geometry : geometries_) {
      for (const Point point : geometry.points) paint_point(view_(point), radius);
      for (std::size_t line = 0; style_.arrows && line < geometry.lines.size(); ++line) {
        paint_arrowhead(geometry.lines[line], 6 + 3 * width);
      }
    }
    out_ << "</g>\n";
  }

 private:
  /// `size`, or less so as to take only `share` of the space between `count` things spread over the picture.
  [[nodiscard]] double for_crowd(double size, std::size_t count, double share) const {
    const double spacing = std::sqrt(view_.size().x * view_.size().y / static_cast<double>(count + 1));
    return View::rounded(std::clamp(spacing * share, size / 5, std::max(size, size / 5)));
  }

  void trace(std::span<const Point> path, bool backwards) {
    Point last;
    for (std::size_t index = 0; index < path.size(); ++index) {
      const Point pixel = view_(path[backwards ? path.size() - 1 - index : index]);
      if (index < 2 || pixel != last) out_ << (index == 0 ? 'M' : ' ') << pixel;
      last = pixel;
    }
  }

  void paint_polygons(const Region& region) {
    for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
      const auto [shell, end] = region.rings_of(polygon);
      out_ << R"(<path d=")";
      for (std::uint32_t index = shell; index < end; ++index) {
        // Holes run against their shell, so that the non-zero rule leaves them open.
        const std::span<const Point> ring = region.closed_ring(index);
        trace(ring, orientation(ring) == (index == shell ? -1 : 1));
        out_ << 'Z';
      }
      out_ << "\"/>\n";
    }
  }

  void paint_lines(const Lines& lines) {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      out_ << R"(<path fill="none" d=")";
      trace(lines[line], false);
      out_ << "\"/>\n";
    }
  }

  void paint_point(Point pixel, double radius) {
    out_ << R"(<circle cx=")" << pixel.x << R"(" cy=")" << pixel.y << R"(" r=")" << radius << "\"/>\n";
  }

  void paint_arrowhead(std::span<const Point> line, double size) {
    const Point tip = view_(line.back());
    const auto from = std::find_if(line.rbegin(), line.rend(), [&](Point point) { return view_(point) != tip; });
    if (from == line.rend()) return;
    const Point back = unit(view_(*from) - tip) * size;
    const Point side = perpendicular(back) * 0.38;
    out_ << R"(<path d="M)" << tip - back * 0.15 << ' ' << tip + back + side << ' ' << tip + back - side << "Z\"/>\n";
  }

  TextWriter& out_;
  const View& view_;
  const Style& style_;
  std::span<const Geometry> geometries_;
};

/// On the side towards the middle, so that it stays in the picture, and over a white halo.
void paint_label(TextWriter& out, const View& view, Point at, std::string_view text, std::string_view colour) {
  const Point pixel = view(at);
  const bool leftwards = pixel.x > view.size().x * 0.7;
  for (const bool halo : {true, false}) {
    out << R"(<text x=")" << View::rounded(pixel.x + (leftwards ? -7 : 7)) << R"(" y=")" << View::rounded(pixel.y - 7)
        << (leftwards ? R"(" text-anchor="end)" : "") << R"(" fill=")" << Markup{halo ? "white" : colour}
        << (halo ? R"(" stroke="white" stroke-width="3" aria-hidden="true">)" : "\">") << Markup{text} << "</text>\n";
  }
}

}  // namespace

Style Style::faint(std::size_t number) {
  static constexpr std::pair<const char*, const char*> tints[] = {
      {"#98a2ad", "#c3cad2"}, {"#cfa45f", "#f0d29e"}, {"#7fb08a", "#b5dcbd"}, {"#ab92c4", "#d5c3e6"}};
  const auto [stroke, fill] = tints[number % std::size(tints)];
  return {.stroke = stroke, .fill = fill, .fill_opacity = 0.3, .width = 1, .point_radius = 3};
}

void Picture::add(Geometry geometry, Style style) {
  add_all({}, std::move(style));
  layers_.back().geometries.push_back(std::move(geometry));
}

void Picture::add_all(std::vector<Geometry> geometries, Style style) {
  layers_.push_back({std::move(geometries), std::move(style)});
}

void Picture::add_picture(Picture other) {
  std::ranges::move(other.layers_, std::back_inserter(layers_));
  std::ranges::move(other.labels_, std::back_inserter(labels_));
  if (other.frame_) frame_ = other.frame_;
}

void Picture::label(Point at, std::string text, std::string colour) {
  labels_.push_back({at, std::move(text), std::move(colour)});
}

std::string Picture::svg(double size) const {
  Box world;
  for (const Layer& layer : layers_) {
    for (const Geometry& geometry : layer.geometries) world.add(bounds(geometry));
  }
  for (const Label& label : labels_) world.add(label.at);
  const View view(frame_.value_or(world), size);

  TextWriter out;
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << view.size().x << R"(" height=")" << view.size().y
      << R"(" viewBox="0 0 )" << view.size() << R"(" stroke-linejoin="round" stroke-linecap="round" )"
      << R"(font-family="Helvetica, Arial, sans-serif" font-size=")" << font_size << "\">\n"
      << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n';
  for (const Layer& layer : layers_) LayerPainter(out, view, layer.style, layer.geometries).paint();
  for (const Label& label : labels_) paint_label(out, view, label.at, label.text, label.colour);
  out << "</svg>\n";
  return out.take();
}

}  // namespace elbowroom
