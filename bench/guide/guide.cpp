// The free stretches of a guide, beside summing every obstacle with Boost.Polygon and clipping the guide to the rest.
#include <boost/polygon/polygon.hpp>
#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "elbowroom/placement.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

namespace polygon = boost::polygon;
using Ring = std::vector<Point>;

/// Boost.Polygon takes integers, so all corners are whole numbers, on a scale at which its rounding hardly shows.
constexpr double metre = 1e5;
constexpr Box label{{0, 0}, {6 * metre, 2 * metre}};

struct Site {
  std::vector<Ring> obstacles;
  Ring guide;
};

/// Turned rectangles and L shapes, and a guide that winds through the whole site, so that most of them are in reach.
Site make_site(int count) {
  Random random(count);
  const double side = std::sqrt(count) * 20 * metre;
  Site site;
  for (int index = 0; index < count; ++index) {
    const double width = random.between(2, 10) * metre;
    const double depth = random.between(2, 8) * metre;
    Ring ring{{0, 0}, {width, 0}, {width, depth}, {0, depth}};
    if (index % 2 == 1) {
      ring = {{0, 0}, {width, 0}, {width, depth / 2}, {width / 2, depth / 2}, {width / 2, depth}, {0, depth}};
    }
    Transform put = Transform::rotate(random.between(0, 360));
    put.origin = {random.between(0, side), random.between(0, side)};
    for (Point& corner : ring) corner = {std::round(put(corner).x), std::round(put(corner).y)};
    site.obstacles.push_back(ring);
  }
  for (int pass = 0; pass * 10 * metre < side; ++pass) {
    site.guide.push_back({pass % 2 == 0 ? -30 * metre : side + 30 * metre, (pass * 10 + random.share()) * metre});
  }
  return site;
}

/// From the bare corners, so the time includes building the index.
std::vector<Stretch> ours(const Site& site) {
  ObstacleList list;
  for (const Ring& ring : site.obstacles) list.add_area(ring);
  return free_stretches(Shape(label), Obstacles(std::move(list)), site.guide);
}

/// The method of Boost.Polygon's tutorial: unite a parallelogram for each pair of edges, and each shape moved by a
/// corner of the other.
std::vector<polygon::polygon_with_holes_data<int>> boost_sums(const Site& site) {
  polygon::polygon_set_data<int> sums;
  const auto insert = [&](const Ring& ring, Point step) {
    std::vector<polygon::point_data<int>> corners;
    for (const Point corner : ring) corners.emplace_back(corner.x + step.x, corner.y + step.y);
    sums.insert(polygon::polygon_data<int>(corners.begin(), corners.end()));
  };
  const Ring turned{-label.min, {-label.max.x, -label.min.y}, -label.max, {-label.min.x, -label.max.y}};
  for (const Ring& ring : site.obstacles) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point a = ring[i];
      const Point b = ring[(i + 1) % ring.size()];
      for (std::size_t j = 0; j < turned.size(); ++j) {
        const Point c = turned[j];
        const Point d = turned[(j + 1) % turned.size()];
        insert({a + c, b + c, b + d, a + d}, {});
      }
    }
    insert(ring, turned[0]);
    insert(turned, ring[0]);
  }
  std::vector<polygon::polygon_with_holes_data<int>> united;
  sums.get(united);
  return united;
}

template <class BoostRing>
void add_edges(const BoostRing& ring, std::vector<Segment>& edges) {
  Ring corners;
  for (const auto& corner : ring) corners.push_back({static_cast<double>(corner.x()), static_cast<double>(corner.y())});
  for (std::size_t i = 0; i < corners.size(); ++i) edges.push_back({corners[i], corners[(i + 1) % corners.size()]});
}

/// The guide starts and ends outside the site, so its crossings end and start free stretches by turns.
std::vector<Stretch> with_boost(const Site& site) {
  std::vector<Segment> edges;
  for (const auto& part : boost_sums(site)) {
    add_edges(part, edges);
    for (auto hole = part.begin_holes(); hole != part.end_holes(); ++hole) add_edges(*hole, edges);
  }
  std::vector<double> ends{0};
  double travelled = 0;
  for (std::size_t i = 0; i + 1 < site.guide.size(); ++i) {
    const Point start = site.guide[i];
    const Point heading = unit(site.guide[i + 1] - start);
    for (const Segment& edge : edges) {
      const double from = cross(heading, edge.from - start);
      const double to = cross(heading, edge.to - start);
      if ((from > 0) != (to > 0)) ends.push_back(travelled + dot(heading, edge.at(from / (from - to)) - start));
    }
    travelled += distance(start, site.guide[i + 1]);
  }
  ends.push_back(travelled);
  std::ranges::sort(ends);
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) stretches.push_back({ends[i], ends[i + 1]});
  return stretches;
}

/// The length of guide that is free in one answer and not in the other.
double disputed(std::vector<Stretch> a, const std::vector<Stretch>& b) {
  a.insert(a.end(), b.begin(), b.end());
  std::vector<double> ends;
  for (const Stretch& stretch : a) ends.insert(ends.end(), {stretch.from, stretch.to});
  std::ranges::sort(ends);
  double total = 0;
  for (std::size_t i = 0; i < ends.size(); i += 2) total += ends[i + 1] - ends[i];
  return total;
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  for (const int count : {100, 1000, 3000}) {
    const Site site = make_site(count);
    const std::string work = fmt::format("Free stretches of a guide, {} obstacles", count);
    require(disputed(ours(site), with_boost(site)) < count * 1e-4 * metre, work);
    race(
        work, [&] { return ours(site); }, "Boost.Polygon", [&] { return with_boost(site); }, 100);
  }
}
