// Prepares shapes.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "collide/frame.hpp"
#include "core/convex.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/error.hpp"
#include "index/hilbert.hpp"

namespace elbowroom {
namespace {

using namespace collision;

void require_in_range(std::span<const Point> points) {
  for (const Point p : points) {
    if (!(std::abs(p.x) <= largest_number && std::abs(p.y) <= largest_number))
      throw Error("a collider has a coordinate that is not finite or is beyond 1e100");
  }
}

void require_size(double size) {
  if (!(size >= 0 && size <= largest_number)) throw Error("a collider's radius, length and width go from 0 to 1e100");
}

std::vector<Segment> seams_between(std::span<const Region> pieces, const Region& whole) {
  using Edge = std::tuple<Point, Point, bool>;  // its ends in order, and whether it is of the outline
  std::vector<Edge> all;
  const auto add_edges = [&](const Region& region, bool outline) {
    for (const auto [from, to] : edges(region)) all.emplace_back(std::min(from, to), std::max(from, to), outline);
  };
  add_edges(whole, true);
  for (const Region& piece : pieces) add_edges(piece, false);
  std::sort(all.begin(), all.end());

  std::vector<Segment> seams;
  std::vector<Segment> unmatched;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [from, to, outline] = all[i];
    if (i + 1 < all.size() && std::get<0>(all[i + 1]) == from && std::get<1>(all[i + 1]) == to) {
      if (!std::get<bool>(all[++i])) seams.push_back({from, to});
    } else if (!outline) {
      unmatched.push_back({from, to});
    }
  }
  // An edge may be a seam for only a part of its length.
  std::vector<Box> boxes(unmatched.size());
  std::ranges::transform(unmatched, boxes.begin(), [](const Segment& edge) { return bounds(edge); });
  const BoxIndex index(boxes);
  std::vector<BoxIndex::Pair> pairs;
  for (std::size_t batch = 0; batch < index.batch_count(); ++batch) {
    pairs.clear();
    index.add_pairs(batch, pairs);
    for (const auto [first, second] : pairs) {
      const std::optional<Segment> shared = intersection(unmatched[first], unmatched[second]);
      if (shared && shared->from != shared->to) seams.push_back(*shared);
    }
  }
  return seams;
}

void add_path(Outline& outline, std::span<const Point> path) {
  outline.starts.push_back(static_cast<std::uint32_t>(outline.runs.size()));
  if (outline.runs.empty()) {
    outline.runs.reserve(path.size() / lane_count + 1);
    outline.boxes.reserve(path.size() / lane_count + 1);
  }
  for (std::size_t first = 0; first == 0 || first + 1 < path.size(); first += lane_count) {
    const std::span<const Point> points = path.subspan(first, std::min(lane_count + 1, path.size() - first));
    Run& run = outline.runs.emplace_back();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Point from = points[std::min(lane, points.size() - 1)];
      const Point to = points[std::min(lane + 1, points.size() - 1)];
      run.from_x[lane] = from.x;
      run.from_y[lane] = from.y;
      run.to_x[lane] = to.x;
      run.to_y[lane] = to.y;
    }
    outline.boxes.push_back(bounds(points));
  }
}

/// Before any lines and points.
void add_rings(Outline& outline, const Region& valid) {
  outline.runs.reserve(valid.points().size() / lane_count + valid.ring_count());
  outline.boxes.reserve(outline.runs.capacity());
  for (std::size_t ring = 0; ring < valid.ring_count(); ++ring) add_path(outline, valid.closed_ring(ring));
  outline.area_runs = outline.runs.size();
}

void finish_outline(Form& form) {
  for (const Box& box : form.outline.boxes) form.bounds.add(box);
  form.scale = 2 * (magnitude(form.bounds) + form.radius);
  if (form.outline.runs.size() > lane_count) form.outline.index = BoxIndex(form.outline.boxes);
}

class Builder {
 public:
  explicit Builder(double radius) {
    require_size(radius);
    form_->radius = radius;
  }

  void add_hull(std::span<const Point> points) {
    require_in_range(points);
    std::vector<Point> hull = convex_hull(points);
    add_piece(hull);
    const bool is_ring = hull.size() > 2;
    if (is_ring) hull.push_back(hull.front());
    add_path(form_->outline, hull);
    if (is_ring) form_->outline.area_runs = form_->outline.runs.size();
  }

  void set_rectangle(const Rectangle& rectangle) {
    if (form_->vertices.size() == 4) form_->rectangle = rectangle;
  }

  /// Before any lines and points.
  void add_region(const Region& region) {
    require_in_range(region.points());
    if (region.empty()) return;
    if (region.ring_count() == 1 && convex_direction(region.ring(0)) != 0) return add_hull(region.ring(0));
    const Region valid = repair(region);
    add_rings(form_->outline, valid);

    const std::vector<Region> pieces = convex_pieces(valid, as_given);
    for (const Region& piece : pieces) add_piece(piece.ring(0));
    for (const Segment& seam : seams_between(pieces, valid)) add_piece(std::array{seam.from, seam.to}, true);
  }

  void add_lines(const Lines& lines) {
    require_in_range(lines.points());
    std::vector<Point> ends;
    for (std::size_t number = 0; number < lines.size(); ++number) {
      const std::span<const Point> line = lines[number];
      add_path(form_->outline, line);
      const std::size_t before = ends.size();
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i - 1] == line[i]) continue;
        add_piece(line.subspan(i - 1, 2));
        ends.insert(ends.end(), {line[i - 1], line[i]});
      }
      if (ends.size() == before) add_piece(line.first(1));
    }
    // Where an even number of segments end, the lines go on.
    std::sort(ends.begin(), ends.end());
    for (auto end = ends.begin(); end != ends.end();) {
      const auto next = std::upper_bound(end, ends.end(), *end);
      if ((next - end) % 2 == 0) add_piece({end, 1}, true);
      end = next;
    }
  }

  void add_points(std::span<const Point> points) {
    require_in_range(points);
    for (const Point& point : points) {
      add_piece({&point, 1});
      add_path(form_->outline, {&point, 1});
    }
  }

  std::shared_ptr<const Collider::Form> finish() {
    if (form_->empty()) return std::move(form_);
    if (!form_->convex()) {
      order_pieces();
      add_tree(0, static_cast<std::uint32_t>(form_->pieces.size()));
    }
    finish_outline(*form_);
    const std::size_t count = form_->vertices.size();
    form_->is_centred = count == 1 && form_->vertices[0].at == Point{};
    if (form_->convex() && form_->radius == 0 && count >= 3 && count <= lane_count && has_clear_corners()) fill_small();
    if (form_->small_count == 4 && !form_->rectangle) notice_upright_rectangle();
    return std::move(form_);
  }

 private:
  void add_piece(std::span<const Point> ring, bool inner = false) {
    const std::size_t count = ring.size();
    form_->pieces.push_back(
        {static_cast<std::uint32_t>(form_->vertices.size()), static_cast<std::uint32_t>(count), inner});
    if (form_->vertices.empty()) form_->vertices.reserve(count);
    const auto lowest = static_cast<std::size_t>(std::min_element(ring.begin(), ring.end()) - ring.begin());
    double angle = -90;
    for (std::size_t i = lowest; i < lowest + count; ++i) {
      const Point from = ring[i % count];
      const Point to = ring[(i + 1) % count];
      const double heading = angle_of(to - from);
      angle = std::max(angle, to < from && heading < 0 ? heading + 360 : heading);
      form_->vertices.push_back({from, -perpendicular(unit(to - from)), angle});
    }
  }

  [[nodiscard]] Box box_of(std::uint32_t piece) const {
    Box box;
    for (const Vertex& vertex : form_->corners(piece)) box.add(vertex.at);
    return box;
  }

  void order_pieces() {
    const std::vector<Piece> pieces = form_->pieces;
    std::vector<Point> centres(pieces.size());
    for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) centres[piece] = box_of(piece).centre();
    std::ranges::transform(hilbert_order(centres), form_->pieces.begin(),
                           [&](std::uint32_t piece) { return pieces[piece]; });
  }

  Box add_tree(std::uint32_t first, std::uint32_t count) {
    const std::size_t node = form_->tree.size();
    form_->tree.emplace_back();
    Box box = count == 1 ? box_of(first) : add_tree(first, count / 2);
    if (count > 1) box.add(add_tree(first + count / 2, count - count / 2));
    return form_->tree[node] = box;
  }

  /// Of two edges that are all but in line, rounded heights cannot tell which a circle faces.
  [[nodiscard]] bool has_clear_corners() const {
    Point before = form_->vertices.back().normal;
    return std::ranges::none_of(form_->vertices, [&](const Vertex& vertex) {
      const Point normal = std::exchange(before, vertex.normal);
      return dot(normal, vertex.normal) > 0 && cross(normal, vertex.normal) < 0x1p-10;
    });
  }

  /// Boxes often come as polygons, and the tests of rectangles are quicker.
  void notice_upright_rectangle() {
    const Box box = box_of(0);
    const auto is_corner = [&](const Vertex& vertex) {
      const auto [x, y] = vertex.at;
      return (x == box.min.x || x == box.max.x) && (y == box.min.y || y == box.max.y);
    };
    if (std::ranges::all_of(form_->vertices, is_corner)) set_rectangle({box.centre(), {1, 0}, (box.max - box.min) / 2});
  }

  void fill_small() {
    form_->small_count = static_cast<std::uint32_t>(form_->vertices.size());
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Vertex& vertex = form_->vertices[std::min(lane, form_->vertices.size() - 1)];
      form_->small.x[lane] = vertex.at.x;
      form_->small.y[lane] = vertex.at.y;
      form_->small.normal_x[lane] = vertex.normal.x;
      form_->small.normal_y[lane] = vertex.normal.y;
    }
  }

  std::shared_ptr<Collider::Form> form_ = std::make_shared<Collider::Form>();
};

}  // namespace

Collider::Collider() {
  static const std::shared_ptr<const Form> nothing = Builder(0).finish();
  form_ = nothing;
}

Collider::Collider(Point point) : Collider(Capsule{{point, point}, 0}) {}
Collider::Collider(const Segment& segment) : Collider(Capsule{segment, 0}) {}
Collider::Collider(const Circle& circle) : Collider(Capsule{{circle.centre, circle.centre}, circle.radius}) {}

Collider::Collider(const Capsule& capsule) {
  Builder builder(capsule.radius);
  builder.add_hull(std::array{capsule.spine.from, capsule.spine.to});
  form_ = builder.finish();
}

Collider::Collider(const Box& box) {
  Builder builder(0);
  if (box != Box()) {
    builder.add_hull(std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}});
    if (box.empty()) throw Error("a collider's box has its minimum above its maximum");
  }
  form_ = builder.finish();
}

Collider::Collider(const OrientedBox& box) {
  require_size(box.length);
  require_size(box.width);
  Builder builder(0);
  builder.add_hull(box.corners());
  builder.set_rectangle({box.centre, direction(box.angle), {box.length / 2, box.width / 2}});
  form_ = builder.finish();
}

Collider::Collider(const Region& region, double radius) {
  Builder builder(radius);
  builder.add_region(region);
  form_ = builder.finish();
}

Collider::Collider(const Geometry& geometry, double radius) {
  Builder builder(radius);
  builder.add_region(geometry.region);
  builder.add_lines(geometry.lines);
  builder.add_points(geometry.points);
  form_ = builder.finish();
}

bool Collider::empty() const { return form_->empty(); }

Box Collider::bounds(const Pose& pose) const { return elbowroom::bounds(at(pose)); }

Box bounds(const Posed& shape) {
  const Form& form = *shape.form;
  const Motion motion{shape.pose.heading(), shape.pose.position};
  const double tolerance = tolerance_of(motion, form.scale);
  return form.empty() ? Box() : motion(form.bounds).grown(form.radius + tolerance);
}

Form collision::outline_of(const Region& region, const Lines& lines, std::span<const Point> points) {
  if (!region.empty()) require_in_range(std::array{region.bounds().min, region.bounds().max});
  require_in_range(lines.points());
  require_in_range(points);
  Form form;
  add_rings(form.outline, region);
  for (std::size_t line = 0; line < lines.size(); ++line) add_path(form.outline, lines[line]);
  for (const Point& point : points) add_path(form.outline, {&point, 1});
  finish_outline(form);
  return form;
}

Posed collision::dot_at(Point point) {
  static const Collider dot(Point{});
  return dot.at(point);
}

void collision::refuse_pose() { throw Error("a pose is not finite, or is beyond 1e100"); }

}  // namespace elbowroom
