// A* over the corners that a taut string can wrap round.
//
// What a corner sees is found by sending cones through a triangulation (Bungiu and others, "Efficient Computation of
// Visibility Polygons"). As in Cui, Harabor and Grastien's Polyanya, the cones wait in the same queue as the corners,
// so none goes further than a shortest path could. A cone is dropped where a shorter way is known already.
#include "place/route_search.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include "core/checkpoint.hpp"
#include "core/turn.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/triangulation.hpp"
#include "mesh/mesh.hpp"

namespace elbowroom {
namespace {

using mesh::HalfEdge;
using mesh::no_edge;
using mesh::Vertex;

constexpr Vertex start_vertex = 0;
constexpr Vertex goal_vertex = 1;

/// The direction from one vertex to another.
struct Heading {
  Vertex from;
  Vertex to;
};

/// The directions from `right` anticlockwise to `left`, with both. Less than half a turn.
struct Cone {
  Heading right;
  Heading left;
};

/// A vertex that juts into the area, or lies on a straight side of it.
struct Corner {
  HalfEdge border = no_edge;  // the half-edge of the outline that leaves it
  Vertex before = 0;          // on the outline
};

/// A path passes a corner with the outline on its right or on its left. Stop `2 * v` is the first, `2 * v + 1` the
/// second.
struct Stop {
  double travelled = infinity;
  std::uint32_t previous = 0;
};

/// A stop to go on from or, with an `edge`, a cone from that stop which is about to enter the triangle of that edge.
struct Task {
  double least_length;  // of a whole path that goes this way
  double travelled;     // up to the stop
  std::uint32_t stop;
  HalfEdge edge = no_edge;
  Cone cone{};

  bool operator<(const Task& other) const {
    return std::tie(least_length, stop, edge) > std::tie(other.least_length, other.stop, other.edge);
  }
};

/// The length of the shortest way from `a` to `b` that touches `gate`.
double length_through(Point a, const Segment& gate, Point b) {
  const Point step = gate.to - gate.from;
  const double a_height = std::abs(cross(step, a - gate.from));
  const double b_weight = a_height / (a_height + std::abs(cross(step, b - gate.from)));
  const double share = dot(step, a - gate.from + (b - a) * b_weight) / dot(step, step);
  if (std::isnan(share)) return distance(a, b);
  const Point touch = step * std::clamp(share, 0.0, 1.0);
  return distance(a - gate.from, touch) + distance(touch, b - gate.from);
}

/// Whether `record` is shorter than `length` by more than rounding explains.
bool is_beaten(double length, double record) { return record * (1 + 0x1p-36) < length; }

class Search {
 public:
  explicit Search(Triangulation mesh)
      : mesh_(std::move(mesh)),
        corners_(mesh_.points.size()),
        stops_(2 * mesh_.points.size()),
        records_(mesh_.points.size(), infinity) {
    std::vector<bool> on_outline(mesh_.points.size());
    for (HalfEdge edge = 0; edge < mesh_.triangles.size(); ++edge) {
      if (!is_border(edge)) continue;
      if (on_outline[from(edge)]) records_[from(edge)] = std::numeric_limits<double>::quiet_NaN();
      on_outline[from(edge)] = true;
      HalfEdge last = edge;
      while (!is_border(mesh::previous(last))) last = around(last);
      if (turn(at(apex(last)), at(from(edge)), at(to(edge))) <= 0) corners_[from(edge)] = {edge, apex(last)};
    }
  }

  std::vector<Point> run() {
    stops_[2 * start_vertex].travelled = stops_[2 * start_vertex + 1].travelled = 0;
    for (HalfEdge edge = 0; edge < mesh_.triangles.size(); ++edge) {
      if (from(edge) == start_vertex) look_into(edge, 2 * start_vertex, cone_of(edge));
    }
    const double straight = distance(at(start_vertex), at(goal_vertex));
    for (std::size_t taken = 1; !queue_.empty(); ++taken) {
      if (taken % 256 == 0) checkpoint();
      const Task task = queue_.top();
      queue_.pop();
      if (task.stop == 2 * goal_vertex) return path();
      if (task.travelled > stops_[task.stop].travelled || is_beaten(task.travelled, records_[task.stop / 2])) continue;
      horizon_ = task.least_length + (task.least_length - straight) / 256;
      task.edge == no_edge ? leave(task.stop) : advance(task);
      while (!running_.empty()) {
        const Task cone = running_.back();
        running_.pop_back();
        advance(cone);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] Point at(Vertex vertex) const { return mesh_.points[vertex]; }
  [[nodiscard]] Vertex from(HalfEdge edge) const { return mesh_.triangles[edge]; }
  [[nodiscard]] Vertex to(HalfEdge edge) const { return from(mesh::next(edge)); }
  [[nodiscard]] Vertex apex(HalfEdge edge) const { return from(mesh::previous(edge)); }
  [[nodiscard]] bool is_border(HalfEdge edge) const { return mesh_.half_edges[edge] >= mesh_.half_edges.size(); }
  [[nodiscard]] HalfEdge around(HalfEdge edge) const { return mesh_.half_edges[mesh::previous(edge)]; }

  /// 1 if `b` points left of `a`.
  [[nodiscard]] int side(Heading a, Heading b) const { return cross_sign(at(a.from), at(a.to), at(b.from), at(b.to)); }
  [[nodiscard]] bool holds(const Cone& cone, Heading heading) const {
    return side(cone.right, heading) >= 0 && side(heading, cone.left) >= 0;
  }
  /// What the triangle of `edge` takes up, seen from the start of that edge.
  [[nodiscard]] Cone cone_of(HalfEdge edge) const { return {{from(edge), to(edge)}, {from(edge), apex(edge)}}; }
  /// The directions in which a path can graze the corner of `stop`.
  [[nodiscard]] Cone tangents(std::uint32_t stop) const {
    const Vertex vertex = stop / 2;
    const Vertex before = corners_[vertex].before;
    const Vertex after = to(corners_[vertex].border);
    return stop % 2 == 0 ? Cone{{vertex, after}, {before, vertex}} : Cone{{after, vertex}, {vertex, before}};
  }

  /// Offers the straight way from a stop to a vertex that it sees.
  void reach(std::uint32_t origin, Vertex vertex) {
    const double travelled = stops_[origin].travelled + distance(at(origin / 2), at(vertex));
    if (is_beaten(travelled, records_[vertex])) return;
    if (travelled < records_[vertex]) records_[vertex] = travelled;
    if (vertex != goal_vertex && corners_[vertex].border == no_edge) return;
    for (const std::uint32_t stop : {2 * vertex, 2 * vertex + 1}) {
      if (travelled >= stops_[stop].travelled) continue;
      if (vertex == goal_vertex ? stop % 2 != 0 : !holds(tangents(stop), {origin / 2, vertex})) continue;
      stops_[stop] = {travelled, origin};
      queue_.push({travelled + distance(at(vertex), at(goal_vertex)), travelled, stop});
    }
  }

  /// Whether every point of `edge` is nearer by way of one of its ends than straight from `stop`. The lead of an end
  /// only shrinks along the edge, so the other end decides.
  [[nodiscard]] bool is_outrun(std::uint32_t stop, HalfEdge edge) const {
    const double width = distance(at(from(edge)), at(to(edge)));
    const auto outruns = [&](Vertex near, Vertex far) {
      return is_beaten(stops_[stop].travelled + distance(at(stop / 2), at(far)), records_[near] + width);
    };
    return outruns(from(edge), to(edge)) || outruns(to(edge), from(edge));
  }

  /// Sends a cone out of a triangle through `edge`.
  void pass(std::uint32_t stop, HalfEdge edge, const Cone& cone) {
    if (is_border(edge) || is_outrun(stop, edge)) return;
    const double travelled = stops_[stop].travelled;
    const double ahead = length_through(at(stop / 2), {at(from(edge)), at(to(edge))}, at(goal_vertex));
    const Task task{travelled + ahead, travelled, stop, mesh_.half_edges[edge], cone};
    task.least_length <= horizon_ ? running_.push_back(task) : queue_.push(task);
  }

  /// Starts the part of `cone` that falls in the triangle of `edge`, which leaves the vertex of `stop`.
  void look_into(HalfEdge edge, std::uint32_t stop, const Cone& cone) {
    const Cone triangle = cone_of(edge);
    const bool sees_right = holds(cone, triangle.right);
    const bool sees_left = holds(cone, triangle.left);
    if (sees_right) reach(stop, to(edge));
    if (sees_left) reach(stop, apex(edge));
    const Cone part{sees_right ? triangle.right : cone.right, sees_left ? triangle.left : cone.left};
    if (holds(triangle, part.right) && holds(triangle, part.left) && side(part.right, part.left) > 0)
      pass(stop, mesh::next(edge), part);
  }

  /// The way in would narrow the cone further. But two ways in can be as long as each other but for rounding, and the
  /// one that lost might be the only one that leads on.
  void leave(std::uint32_t stop) {
    const Cone cone = tangents(stop);
    for (HalfEdge edge = corners_[stop / 2].border; edge < mesh_.triangles.size(); edge = around(edge))
      look_into(edge, stop, cone);
  }

  void advance(const Task& task) {
    const auto [right, left] = task.cone;
    const Heading split{task.stop / 2, apex(task.edge)};
    const int from_right = side(right, split);
    const int to_left = side(split, left);
    if (from_right >= 0 && to_left >= 0) reach(task.stop, split.to);
    if (from_right > 0) pass(task.stop, mesh::next(task.edge), {right, to_left > 0 ? split : left});
    if (to_left > 0) pass(task.stop, mesh::previous(task.edge), {from_right > 0 ? split : right, left});
  }

  [[nodiscard]] std::vector<Point> path() const {
    std::vector<Point> points;
    for (std::uint32_t stop = 2 * goal_vertex; stop != 2 * start_vertex; stop = stops_[stop].previous)
      points.push_back(at(stop / 2));
    points.push_back(at(start_vertex));
    std::ranges::reverse(points);
    return points;
  }

  Triangulation mesh_;
  std::vector<Corner> corners_;
  std::vector<Stop> stops_;
  /// The shortest way to each vertex so far. NaN, which beats nothing, where the outline touches itself, since a way to
  /// one side of that place may not lead to the other.
  std::vector<double> records_;
  std::priority_queue<Task> queue_;
  /// Cones that are nearly due run on at once, since the queue costs more than a triangle does.
  std::vector<Task> running_;
  double horizon_ = 0;
};

/// Points off the long curves of `area`, ever sparser further out. Without them, the triangles on a curve would be one
/// wide fan, and a cone from each of its corners would cross most of that.
std::vector<Point> points_off_curves(const Region& area) {
  constexpr std::size_t long_ring = 256;
  std::vector<Point> points;
  for (std::size_t index = 0; index < area.ring_count(); ++index) {
    const std::span<const Point> ring = area.ring(index);
    if (ring.size() < long_ring) continue;
    for (std::size_t stride = 16; 8 * stride < ring.size(); stride *= 4) {
      for (std::size_t first = 0; first + stride < ring.size(); first += stride) {
        const Point chord = ring[first + stride] - ring[first];
        double way = 0;
        for (std::size_t i = first; i < first + stride; ++i) way += distance(ring[i], ring[i + 1]);
        // Off the teeth of a comb, they would only split the cones that graze the tips.
        if (way < 2 * length(chord)) points.push_back(ring[first + stride / 2] + perpendicular(chord) / 4);
      }
    }
  }
  const std::vector<Location> locations = locate(area, points);
  std::vector<Point> inside;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (locations[i] == Location::inside) inside.push_back(points[i]);
  }
  return inside;
}

}  // namespace

std::vector<Point> shortest_path(Region area, Point start, Point goal) {
  std::vector<Point> points{start, goal};
  std::ranges::copy(points_off_curves(area), std::back_inserter(points));
  return Search(triangulate(Geometry{.points = std::move(points), .region = std::move(area)})).run();
}

}  // namespace elbowroom
