#include "elbowroom/delaunay.hpp"

#include <sys/resource.h>

#include <cmath>
#include <deque>
#include <vector>

#include "cgal/triangulation.hpp"
#include "core/random.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

using Points = std::vector<Point>;

constexpr int million = 1'000'000;

template <class PointAt>
Points generated(int count, const PointAt& point_at) {
  Points points(count);
  for (int i = 0; i < count; ++i) points[i] = point_at(i);
  return points;
}

Points uniform(int count, std::uint64_t seed = 1) {
  Random random(seed);
  return generated(count, [&](int) { return Point{random.share(), random.share()}; });
}

/// A hundred bell-shaped heaps, whose widths vary a hundredfold.
Points clustered(int count) {
  Random random(2);
  const Points centres = uniform(100);
  const auto bell = [&] { return random.share() + random.share() - random.share() - random.share(); };
  return generated(count, [&](int) {
    const std::uint32_t heap = random.below(centres.size());
    return centres[heap] + Point{bell(), bell()} * (0.0005 * (heap + 1));
  });
}

Points grid(int side) {
  return generated(side * side, [&](int i) { return Point{1.0 * (i % side), std::floor(1.0 * i / side)}; });
}

double sum_squared_sides(const Delaunay& delaunay) {
  double sum = 0;
  const auto corners = delaunay.triangles();
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    const Point side = delaunay.points()[corners[edge]] - delaunay.points()[corners[edge - edge % 3 + (edge + 1) % 3]];
    sum += dot(side, side);
  }
  return sum;
}

void against_cgal(std::string_view work, const std::vector<Points>& sets, double goal) {
  if (!wanted(work)) return;
  std::deque<CgalTriangulation> peers;
  for (const Points& points : sets) {
    std::vector<std::array<double, 2>> pairs;
    pairs.reserve(points.size());
    for (const Point point : points) pairs.push_back({point.x, point.y});
    const CgalTriangulation& peer = peers.emplace_back(pairs);
    const Delaunay delaunay(points);
    require(delaunay.triangle_count() == peer.count_triangles(), work);
    require(std::abs(sum_squared_sides(delaunay) / peer.sum_squared_sides() - 1) < 1e-9, work);
  }
  const auto ours = [&] {
    for (const Points& points : sets) keep(Delaunay(points).half_edges());
    return 0;
  };
  const auto theirs = [&] {
    for (const CgalTriangulation& peer : peers) keep(peer.count_triangles());
    return 0;
  };
  race(work, ours, "CGAL", theirs, goal);
}

/// From 100,000 points to a million, n log n takes twelve times as long, and n to the power 1.5 over thirty times.
template <class Make>
void against_a_tenth(std::string_view work, const Make& make) {
  if (!wanted(work)) return;
  const Points all = make(million);
  const Points tenth = make(million / 10);
  const auto ten_times = [&] {
    for (int i = 0; i < 10; ++i) keep(Delaunay(tenth));
    return 0;
  };
  race(
      work, [&] { return Delaunay(all); }, "ours, 100,000 ten times", ten_times, 0.6);
}

/// The peak of the whole process, with the input, so this comes before any other row.
void memory() {
  const char* work = "Delaunay, memory for ten million points";
  if (!wanted(work)) return;
  keep(Delaunay(uniform(10 * million)));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      R"({{"work": "{}", "ours": {}, "peer_name": "120 bytes a point", "peer": 1.2e9, "goal": 1, "unit": "bytes"}})"
      "\n",
      work, usage.ru_maxrss * 1024);
}

void run() {
  memory();
  // Many sets, or the CPU would learn the branches of one by heart.
  std::vector<Points> small(100);
  for (std::size_t i = 0; i < small.size(); ++i) small[i] = uniform(1000, i);
  // The goal is 1.5 times delaunator-cpp, which is 1.3 times as fast as CGAL at this size.
  against_cgal("Delaunay, 1,000 points, 100 sets", small, 1.95);
  against_cgal("Delaunay, a million, uniform", {uniform(million)}, 2.5);
  against_cgal("Delaunay, a million, clustered", {clustered(million)}, 2.5);
  against_cgal("Delaunay, a million, grid", {grid(1000)}, 2.5);

  against_a_tenth("Delaunay, growth, sorted", [](int count) {
    Points points = uniform(count);
    std::sort(points.begin(), points.end());
    return points;
  });
  against_a_tenth("Delaunay, growth, a line", [](int count) {
    return generated(count, [](double t) { return Point{t, 3 * t}; });
  });
  against_a_tenth("Delaunay, growth, a rounded line", [](int count) {
    return generated(count, [](double t) { return Point{t, 0.3 * t}; });
  });
  against_a_tenth("Delaunay, growth, a parabola", [](int count) {
    return generated(count, [&](double i) {
      const double t = i - 0.5 * count;
      return Point{t, t * t};
    });
  });
}

}  // namespace
}  // namespace elbowroom::bench

int main() { elbowroom::bench::run(); }
