// Triangulations, with and without constraints, and what is made of them, beside CGAL.
#include "elbowroom/delaunay.hpp"

#include <sys/resource.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "_peers/atlas.hpp"
#include "cgal/peer.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/decomposition.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/triangulation.hpp"
#include "generated.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

using namespace generated;

constexpr int million = 1'000'000;

/// Where four points lie on a circle, the two may choose different diagonals. `share` allows for that.
void require_same(std::string_view work, std::span<const Point> points, std::span<const std::uint32_t> corners,
                  const cgal::Triangulate& peer, double share) {
  double sum = 0;
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    const Point side = points[corners[edge]] - points[corners[edge - edge % 3 + (edge + 1) % 3]];
    sum += dot(side, side);
  }
  const cgal::Summary theirs = peer(true);
  require(corners.size() == 3 * theirs.triangles && std::abs(sum - theirs.squared_sides) <= share * sum,
          fmt::format("{}: {} and {} triangles, with {} and {}", work, corners.size() / 3, theirs.triangles, sum,
                      theirs.squared_sides));
}

const auto without_sides = [](const cgal::Triangulate& job) { return job(false); };

void against_cgal(std::string_view work, const std::vector<Points>& sets, double goal, double share = 1e-9) {
  if (!wanted(work)) return;
  std::vector<cgal::Triangulate> peers;
  for (const Points& points : sets)
    require_same(work, points, Delaunay(points).triangles(), peers.emplace_back(cgal::delaunay(points)), share);
  race(work, on_each(sets, [](const Points& points) { return Delaunay(points); }), "CGAL",
       on_each(peers, without_sides), goal);
}

void one_by_one(std::string_view name, const Points& points) {
  const std::string work = fmt::format("Delaunay, inserting one by one, {}", name);
  if (!wanted(work)) return;
  const cgal::Triangulate peer = cgal::insertions(points);
  const auto ours = [&] {
    Delaunay delaunay;
    for (const Point point : points) delaunay.insert(point);
    return delaunay;
  };
  require_same(work, points, ours().triangles(), peer, 1e-9);
  race(
      work, ours, "CGAL", [&] { return peer(false); }, 1);
}

void constrained(std::string_view name, const Geometry& geometry, double goal) {
  const std::string work = fmt::format("Constrained Delaunay, {}", name);
  if (!wanted(work)) return;
  const cgal::Triangulate peer = cgal::constrained_delaunay(geometry);
  const auto ours = [&] { return constrained_delaunay(geometry); };
  const Triangulation mesh = ours();
  require_same(work, mesh.points, mesh.triangles, peer, 1e-3);
  race(
      work, ours, "CGAL", [&] { return peer(false); }, goal);
}

/// CGAL is spared finding which of its triangles are inside.
void triangles(std::string_view name, const std::vector<Region>& regions, double goal) {
  const std::string work = fmt::format("Triangulate, {}", name);
  if (!wanted(work)) return;
  std::vector<cgal::Triangulate> peers;
  for (const Region& region : regions) {
    const Triangulation whole = constrained_delaunay({.region = region});
    require_same(work, whole.points, whole.triangles,
                 peers.emplace_back(cgal::constrained_delaunay({.region = region})), 0.1);
    const std::size_t holes = region.ring_count() - region.polygon_count();
    require(triangulate(region).triangle_count() <= region.vertex_count() + 2 * holes - 2 * region.polygon_count(),
            work);
  }
  race(work, on_each(regions, [](const Region& region) { return triangulate(region); }), "CGAL",
       on_each(peers, without_sides), goal);
}

/// CGAL takes no holes, so only shells are cut up.
void pieces(std::string_view name, const std::vector<Region>& regions, double goal) {
  const std::string work = fmt::format("Convex pieces, {}", name);
  if (!wanted(work)) return;
  std::vector<Region> shells;
  std::vector<std::function<std::vector<double>()>> peers;
  for (const Region& region : regions) {
    const Region& shell = shells.emplace_back(region.ring(0));
    const std::vector<double> theirs = peers.emplace_back(cgal::convex_pieces(shell.ring(0)))();
    double sum = 0;
    for (const Region& piece : convex_pieces(shell)) sum += area(piece, as_given);
    require(std::abs(sum / std::accumulate(theirs.begin(), theirs.end(), 0.0) - 1) < 1e-6, work);
  }
  const auto run = [](const auto& job) { return job(); };
  race(work, on_each(shells, [](const Region& shell) { return convex_pieces(shell); }), "CGAL", on_each(peers, run),
       goal);
}

void nearest(std::string_view name, const Points& sites, const Points& queries, double goal) {
  const std::string work = fmt::format("Nearest site, {}", name);
  if (!wanted(work)) return;
  const Delaunay delaunay(sites);
  const cgal::Nearest peer = cgal::nearest_of(sites)();
  const auto ours = [&](Point query) { return sites[delaunay.nearest(query).value_or(0)]; };
  for (const Point query : queries)
    require(std::abs(distance(query, ours(query)) - distance(query, peer(query))) < 1e-12, work);
  race(work, on_each(queries, ours), "CGAL's k-d tree", on_each(queries, peer), goal);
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

void race_points() {
  // The goal is 1.5 times delaunator-cpp, which is 1.3 times as fast as CGAL at this size.
  against_cgal("Delaunay, 1,000 points, 100 sets", uniform_sets(100, 1000), 1.95);
  against_cgal("Delaunay, a million, uniform", {uniform(million)}, 2.5);
  against_cgal("Delaunay, a million, clustered", {clustered(million)}, 2.5);
  against_cgal("Delaunay, a million, grid", {grid(1000)}, 2.5);
  against_cgal("Delaunay, 10 points, 2,000 sets", uniform_sets(2000, 10), 1);
  against_cgal("Delaunay, 20,000 on a circle", {on_circle(20'000)}, 1);
  against_cgal("Delaunay, 100,000 in a thin strip", {strip(100'000)}, 1);

  one_by_one("30,000 uniform points", uniform(30'000));
  one_by_one("30,000 sorted points", sorted(30'000));

  against_a_tenth("Delaunay, growth, sorted", sorted);
  against_a_tenth("Delaunay, growth, a line", [](int count) {
    return points(count, [](double t) { return Point{t, 3 * t}; });
  });
  against_a_tenth("Delaunay, growth, a rounded line", [](int count) {
    return points(count, [](double t) { return Point{t, 0.3 * t}; });
  });
  against_a_tenth("Delaunay, growth, a parabola", [](int count) {
    return points(count, [&](double i) {
      const double t = i - 0.5 * count;
      return Point{t, t * t};
    });
  });
}

/// Level lines across the unit square, each a little askew, or else lines between random points.
Lines long_lines(int count, bool crossing) {
  const Points ends = uniform(2 * count, 5);
  Lines lines;
  for (int i = 0; i < count; ++i) {
    const auto [from, to] = Segment{ends[2 * i], ends[2 * i + 1]};
    lines.add(crossing ? Points{from, to} : Points{{0, (i + from.y) / count}, {1, (i + to.y) / count}});
  }
  return lines;
}

void race_shapes() {
  std::vector<Region> counties;
  for (const Region& county : atlas::counties()) {
    if (const Region valid = repair(county); !valid.empty()) counties.push_back(valid);
  }
  const Region norway = repair(atlas::country("Norway"));
  const Region chile = repair(atlas::country("Chile"));
  constrained("Norway", {.region = norway}, 2);
  constrained("100,000 points and 300 long lines", {.points = uniform(100'000), .lines = long_lines(300, false)}, 2);
  constrained("500 lines that cross", {.lines = long_lines(500, true)}, 1);
  triangles("each county", counties, 2);
  triangles("Chile", {chile}, 2);
  triangles("a slanted comb of 1,000 teeth", {comb(1000, 40)}, 1);
  triangles("a spiral of 100 turns", {spiral(100)}, 1);
  triangles("4,900 holes", {sieve(70)}, 1);
  pieces("each county", counties, 2);
  pieces("Austria", {repair(atlas::austria())}, 2);
  pieces("a slanted comb of 1,000 teeth", {repair(comb(1000, 40))}, 1);
  pieces("a spiral of 10 turns", {repair(spiral(10))}, 1);
}

void race_nearest() {
  const Points queries = uniform(20'000, 9);
  nearest("100 sites", uniform(100), queries, 2);
  nearest("100,000 sites", uniform(100'000), queries, 2);
  nearest("100,000 clustered sites", clustered(100'000), queries, 1);
  nearest("10,000 sites on a circle", on_circle(10'000), queries, 1);
  nearest("100,000 sites in a thin strip", strip(100'000), uniform(2000, 9), 1);
  nearest("100,000 sites, from far outside", uniform(100'000), uniform(20'000, 9, {{-5, -5}, {6, 6}}), 1);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom::bench;
  memory();
  race_points();
  race_shapes();
  race_nearest();
}
