// Times one call of the library, for native.py to set beside the same call from Python.
//
//     bench_python JOB FILE...
//
// prints the seconds on one thread, and a number that sums up the answer. The files are read before the clock starts.
#include <functional>
#include <map>
#include <numeric>

#include "elbowroom/booleans.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/labels.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/minkowski.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/voronoi.hpp"
#include "elbowroom/world.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

using Files = std::span<char*>;

std::vector<Point> points_in(const char* file) { return combined(read_features(file)).points; }
Region region_in(const char* file) { return combined(read_features(file)).region; }

template <class Work, class Summary>
void report(const Work& work, const Summary& summary) {
  const auto answer = summary(work());
  fmt::print("{} {}\n", best_seconds(work), answer);
}

double area_of(const Region& region) { return area(region); }

template <Region (*operation)(const Region&, const Region&)>
void time_operation(Files files) {
  const Region a = region_in(files[0]);
  const Region b = region_in(files[1]);
  report([&] { return operation(a, b); }, area_of);
}

void time_locate(Files files) {
  const Locator locator(region_in(files[0]));
  const std::vector<Point> points = points_in(files[1]);
  report([&] { return locator.locate(points); },
         [](const auto& found) { return std::ranges::count(found, Location::inside); });
}

void time_union_all(Files files) {
  std::vector<Region> regions;
  for (const Feature& feature : read_features(files[0])) regions.push_back(feature.geometry.region);
  report([&] { return union_all(regions); }, area_of);
}

void time_offset(Files files) {
  const Region region = region_in(files[0]);
  report([&] { return offset(region, 1); }, area_of);
}

void time_convex_hull(Files files) {
  const std::vector<Point> points = points_in(files[0]);
  report([&] { return convex_hull(points); }, [](const auto& corners) { return signed_area(corners); });
}

void time_delaunay(Files files) {
  const std::vector<Point> points = points_in(files[0]);
  report([&] { return Delaunay(points); }, [](const Delaunay& mesh) { return mesh.triangle_count(); });
}

void time_voronoi(Files files) {
  const std::vector<Point> sites = points_in(files[0]);
  report([&] { return voronoi_cells(sites, box_round(sites)); },
         [](const VoronoiCells& cells) { return length(cells.polygons, as_given); });
}

void time_collide(Files files) {
  const Collider shape(region_in(files[0]));
  const std::vector<Point> positions = points_in(files[1]);
  const auto work = [&] {
    std::vector<Collision> all;
    all.reserve(positions.size());
    for (const Point position : positions) all.push_back(collide(shape, shape.at(position)));
    return all;
  };
  report(work, [](const auto& all) {
    return std::accumulate(all.begin(), all.end(), 0.0,
                           [](double sum, const Collision& one) { return sum + one.contact.depth; });
  });
}

void time_place_labels(Files files) {
  std::vector<Label> labels;
  for (const Point anchor : points_in(files[0])) labels.push_back(Label::at_point({anchor}, 2, 0.5));
  report([&] { return place_labels(labels, Obstacles()); },
         [](const auto& spots) {
           return std::accumulate(spots.begin(), spots.end(), 0.0,
                                  [](double sum, const LabelPlacement& spot) { return sum + spot.position.x; });
         });
}

/// The bodies go to the positions of one file and then of the other, and their pairs are listed each time.
void time_world(Files files) {
  const Collider shape(region_in(files[0]));
  const std::array frames{points_in(files[1]), points_in(files[2])};
  World world;
  std::vector<Handle> bodies;
  for (const Point position : frames[1]) bodies.push_back(world.insert(shape, position));
  std::vector<BodyPair> pairs;
  const auto work = [&] {
    for (const std::vector<Point>& positions : frames) {
      for (std::size_t i = 0; i < bodies.size(); ++i) world.move(bodies[i], positions[i]);
      world.intersecting_pairs(pairs);
    }
    return pairs.size();
  };
  report(work, std::identity());
}

}  // namespace
}  // namespace elbowroom::bench

int main(int count, char** words) {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  const std::map<std::string_view, void (*)(Files)> jobs{
      {"locate", time_locate},
      {"intersection", time_operation<intersection>},
      {"union", time_operation<union_of>},
      {"union_all", time_union_all},
      {"offset", time_offset},
      {"minkowski_sum", time_operation<minkowski_sum>},
      {"convex_hull", time_convex_hull},
      {"delaunay", time_delaunay},
      {"voronoi", time_voronoi},
      {"collide", time_collide},
      {"place_labels", time_place_labels},
      {"World", time_world},
  };
  if (count < 3 || !jobs.contains(words[1])) {
    fmt::print(stderr, "usage: bench_python JOB FILE...\n");
    return 2;
  }
  set_threads(1);
  jobs.at(words[1])({words + 2, words + count});
}
