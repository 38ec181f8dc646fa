// Placements and routes that are hard. The peer is Clipper2's Minkowski sum, or the same job on a smaller input.
#include "elbowroom/placement.hpp"

#include <array>
#include <cmath>

#include "_peers/clipper2.hpp"
#include "core/random.hpp"
#include "elbowroom/drawing.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/route.hpp"
#include "elbowroom/transform.hpp"
#include "generated.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

namespace c2 = Clipper2Lib;

constexpr int query_count = 2000;

Region flower(double radius, int count, double depth) {
  std::vector<Point> ring(count);
  for (int i = 0; i < count; ++i) {
    const double angle = 360.0 * i / count;
    ring[i] = direction(angle) * (radius * (1 + depth * direction(7 * angle).x));
  }
  return Region(ring);
}

/// Turned rectangles and L shapes, one to every 100 square units, and targets all over them.
struct Field {
  explicit Field(int count) {
    Random random(count);
    const double side = 10 * std::sqrt(count);
    const Region kinds[] = {Region(Box{{0, 0}, {6, 3}}), Region{{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 5}, {0, 5}}};
    ObstacleList list;
    for (int i = 0; i < count; ++i) {
      const Point at{random.between(0, side), random.between(0, side)};
      list.add(shifted(rotated(kinds[i % 2], random.between(0, 360)), at));
    }
    obstacles = Obstacles(std::move(list));
    for (Point& target : targets) target = {random.between(40, side - 40), random.between(40, side - 40)};
  }

  [[nodiscard]] double nearest(const Shape& shape) const {
    double sum = 0;
    for (const Point target : targets) sum += nearest_free(shape, obstacles, target).value().x;
    return sum;
  }
  [[nodiscard]] int along(const Shape& shape) const {
    int found = 0;
    for (const Point target : targets)
      found += static_cast<int>(first_free(shape, obstacles, std::array{target, target + Point{30, 20}}).has_value());
    return found;
  }

  Obstacles obstacles;
  std::array<Point, query_count> targets;
};

void race_fields() {
  constexpr std::string_view nearest = "2,000 nearest places among a million obstacles";
  constexpr std::string_view first = "2,000 first places on guides among a million obstacles";
  if (!wanted(nearest) && !wanted(first)) return;
  const Shape shape(Region{{0, 0}, {6, 0}, {6, 2}, {1, 2}, {1, 4}, {0, 4}});
  const Field small(1000);
  const Field large(1000000);
  race(
      nearest, [&] { return large.nearest(shape); }, "Among a thousand", [&] { return small.nearest(shape); }, 1.0 / 3);
  race(
      first, [&] { return large.along(shape); }, "Among a thousand", [&] { return small.along(shape); }, 1.0 / 3);
}

Obstacles obstacles_of(const Region& region) {
  ObstacleList list;
  list.add(region);
  return Obstacles(std::move(list));
}

void race_lake() {
  const Region petals = flower(4, 300, 0.3);
  const Region lake = flower(1000, 5000, 0.1);
  const Obstacles water = obstacles_of(lake);
  race(
      "A concave shape of 300 vertices, out of a lake of 5,000",
      [&] {
        return nearest_free(Shape(petals), water, {30, 10});
      },
      "The whole Minkowski sum", [&] { return minkowski_sum(lake, rotated(petals, 180)); }, 1);
}

/// Clipper2 sweeps only the outline of the obstacle, so copies of the two fill the middle.
struct ClipperSum {
  static constexpr double scale = 1e8;

  ClipperSum(const Region& obstacle, const Region& shape)
      : large(clipper2::from(obstacle, scale)[0]), small(clipper2::from(rotated(shape, 180), scale)[0]) {}

  [[nodiscard]] c2::Paths64 sum() const {
    c2::Paths64 parts = c2::MinkowskiSum(small, large, true);
    parts.push_back(c2::TranslatePath(large, small[0].x, small[0].y));
    parts.push_back(c2::TranslatePath(small, large[0].x, large[0].y));
    return c2::Union(parts, c2::FillRule::NonZero);
  }
  [[nodiscard]] double distance_from(Point target) const {
    const auto point_of = [](c2::Point64 p) {
      return Point{static_cast<double>(p.x), static_cast<double>(p.y)} / scale;
    };
    double least = infinity;
    for (const c2::Path64& ring : sum()) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Segment edge{point_of(ring[i]), point_of(ring[(i + 1) % ring.size()])};
        least = std::min(least, distance(closest_point(edge, target), target));
      }
    }
    return least;
  }

  c2::Path64 large;
  c2::Path64 small;
};

/// The shape overlaps the obstacle at `target`.
void race_clipper(std::string_view what, const Region& shape, const Region& obstacle, Point target) {
  const ClipperSum peer(obstacle, shape);
  const auto agree = [](double ours, double theirs) { return std::abs(ours - theirs) <= 1e-4 * theirs; };
  const auto blocked = [&] { return collision_space(Shape(shape), obstacles_of(obstacle)); };
  if (const std::string work = fmt::format("Collision space of {}", what); wanted(work)) {
    require(agree(area(blocked()), clipper2::area(peer.sum(), ClipperSum::scale)), work);
    race(
        work, blocked, "Clipper2", [&] { return peer.sum(); }, 1);
  }
  const auto nearest = [&] { return nearest_free(Shape(shape), obstacles_of(obstacle), target).value(); };
  if (const std::string work = fmt::format("Nearest place for {}", what); wanted(work)) {
    require(agree(distance(nearest(), target), peer.distance_from(target)), work);
    race(
        work, nearest, "Clipper2", [&] { return peer.distance_from(target); }, 1);
  }
}

void race_awkward_shapes() {
  const Region needle = rotated(Region(Box{{0, 0}, {3, 0.001}}), 30);
  race_clipper("two stars of 10 corners", generated::star({}, 1, 10), rotated(generated::star({}, 2, 10), 10),
               {1, 0.5});
  race_clipper("a star by a comb of 100 teeth", generated::star({}, 0.003, 12), generated::comb(100, 20), {0.4, 0.3});
  race_clipper("a comb of 5 teeth by one of 30", generated::comb(5, 70), generated::comb(30, 20), {0.4, 0.3});
  race_clipper("a star in a spiral of 10 turns", generated::star({}, 0.2, 12), generated::spiral(10), {5.2, 0});
  race_clipper("a needle by a lake of 5,000", needle, flower(20, 5000, 0.2), {1, 2});
}

/// A job against four times one that is a quarter of its size. `job_of` returns the work for a size.
template <class JobOf>
void race_growth(std::string_view work, int size, const JobOf& job_of) {
  if (!wanted(work)) return;
  const auto quarter = job_of(size / 4);
  const auto four_times = [&] {
    for (int i = 0; i < 4; ++i) keep(quarter());
    return 0;
  };
  race(work, job_of(size), "4 × a quarter of it", four_times, 0.5);
}

auto route_job(const Region& shape, Obstacles obstacles, Point start, Point goal) {
  return [=] {
    const Route route = shortest_route(Shape(shape), obstacles, start, goal);
    require(route.found() && route.points.size() > 2, "the route does not go round");
    return route.length;
  };
}

void race_routes() {
  const Region box(Box{{0, 0}, {2, 1}});
  race_growth("A route round a pile of 4,000 turned obstacles", 4000, [&](int count) {
    Random random(1);
    ObstacleList pile;
    for (int i = 0; i < count; ++i) pile.add(rotated(Region(Box{{-5, -2}, {5, 2}}), random.between(0, 180)));
    return route_job(box, Obstacles(std::move(pile)), {-12, 0.1}, {10, 0});
  });
  race_growth("A route for a disc of 4,000 corners", 4000, [&](int count) {
    return route_job(flower(3, count, 0), obstacles_of(box), {-4, 0.4}, {6, 0.5});
  });
  race_growth("A route out of a spiral of 40 turns", 40, [&](int turns) {
    return route_job(generated::star({}, 0.2, 12), obstacles_of(generated::spiral(turns)), {}, {turns + 3.0, 0});
  });
  race_growth("A route round a comb of 400 teeth", 400, [&](int teeth) {
    return route_job(generated::star({}, 0.3 / teeth, 12), obstacles_of(generated::comb(teeth, 0)), {-0.1, 0.8},
                     {1.1, 0.8});
  });
}

/// Labels of many widths, all with one guide, which has room for them.
auto labels_job(int count, const NewLabel& like) {
  Random random(1);
  std::vector<NewLabel> labels(count, like);
  for (NewLabel& each : labels) {
    each.height = 1;
    each.width = random.between(2, 6);
  }
  return [labels] {
    const Outcome outcome = label(Drawing(), labels);
    const auto placed = [](const LabelReport& report) { return report.status == Status::placed; };
    require(std::ranges::all_of(outcome.report().labels, placed), "a label found no room");
    return outcome;
  };
}

void race_guided_labels() {
  race_growth("4,000 labels along one guide", 4000, [](int count) {
    return labels_job(count, {.along = fmt::format("LINESTRING (0 0, {0} {0}, {1} 0)", 2 * count, 4 * count)});
  });
  race_growth("1,000 labels inside one shape", 1000, [](int count) {
    const double side = 5 * std::sqrt(count);
    return labels_job(count, {.inside = fmt::format("POLYGON ((0 0, {0} 0, {1} {0}, 0 {0}, 0 0))", side, 1.5 * side)});
  });
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  race_fields();
  race_lake();
  race_awkward_shapes();
  race_routes();
  race_guided_labels();
}
