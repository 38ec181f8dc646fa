// Point location: random points against real boundaries, and against shapes that are hard on an index.
#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "_peers/tg.hpp"
#include "core/random.hpp"
#include "elbowroom/locator.hpp"
#include "harness.hpp"

namespace elbowroom::bench {
namespace {

std::vector<Point> scatter(const Box& box, std::size_t count) {
  Random random(7);
  std::vector<Point> points(count);
  for (Point& p : points) p = {random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
  return points;
}

template <class Find>
std::vector<std::int32_t> each(std::span<const Point> points, const Find& find) {
  std::vector<std::int32_t> found(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) found[i] = find(points[i]);
  return found;
}

/// The usual even-odd loop, which is not exact.
std::int32_t crossing_loop(std::span<const Point> ring, Point p) {
  bool inside = false;
  for (std::size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
    const Point a = ring[i];
    const Point b = ring[j];
    if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x) inside = !inside;
  }
  return inside ? 0 : -1;
}

/// tg with its fastest index, behind GEOS's STRtree if there are several regions.
class Peer {
 public:
  explicit Peer(std::span<const Region> regions) {
    shapes_.reserve(regions.size());
    for (const Region& region : regions) shapes_.push_back(tg::from(region, TG_YSTRIPES));
    if (regions.size() == 1) return;
    for (std::size_t i = 0; i < regions.size(); ++i) {
      const Point corners[] = {regions[i].bounds().min, regions[i].bounds().max};
      GEOSSTRtree_insert(tree_.get(), boxes_.emplace_back(geos::line_through(corners)).get(), &shapes_[i]);
    }
    keep(find({0, 0}));  // The tree is built by its first query.
  }

  [[nodiscard]] std::string_view name() const { return shapes_.size() == 1 ? "tg" : "STRtree with tg"; }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const tg::Shape& shape : shapes_) sum += tg_geom_memsize(shape.get());
    return sum;
  }
  [[nodiscard]] std::int32_t find(Point p) const {
    if (shapes_.size() == 1) return tg_geom_intersects_xy(shapes_[0].get(), p.x, p.y) ? 0 : -1;
    struct Search {
      Point p;
      const tg::Shape* first;
    } search{p, shapes_.data() + shapes_.size()};
    const auto visit = [](void* item, void* context) {
      auto& [point, first] = *static_cast<Search*>(context);
      const auto* shape = static_cast<const tg::Shape*>(item);
      if (shape < first && tg_geom_intersects_xy(shape->get(), point.x, point.y)) first = shape;
    };
    GEOSSTRtree_query(tree_.get(), geos::Shape(GEOSGeom_createPointFromXY(p.x, p.y)).get(), visit, &search);
    const auto position = static_cast<std::size_t>(search.first - shapes_.data());
    return position == shapes_.size() ? -1 : static_cast<std::int32_t>(position);
  }

 private:
  std::vector<tg::Shape> shapes_;
  std::vector<geos::Shape> boxes_;
  std::unique_ptr<GEOSSTRtree, void (*)(GEOSSTRtree*)> tree_{GEOSSTRtree_create(10), GEOSSTRtree_destroy};
};

/// A row that has no goal.
void show(const std::string& work, double ours, std::string_view peer_name, double peer, std::string_view unit) {
  fmt::print(R"({{"work": {:?}, "ours": {}, "peer_name": {:?}, "peer": {}, "unit": {:?}}})"
             "\n",
             work, ours, peer_name, peer, unit);
  std::fflush(stdout);
}

template <class Ours, class Theirs>
void compare(const std::string& work, const Ours& ours, std::string_view peer_name, const Theirs& theirs) {
  if (!wanted(work)) return;
  set_threads(1);
  show(work, best_seconds(ours), peer_name, best_seconds(theirs), "seconds");
}

Region star(Point centre, double radius, int corners) {
  std::vector<Point> ring(corners);
  for (int i = 0; i < corners; ++i) ring[i] = centre + direction(360.0 * i / corners) * (radius / (1 + i % 2));
  return Region(ring);
}

void against_the_loop() {
  const Region region = star({0, 0}, 1, 10);
  const std::vector<Point> points = scatter(region.bounds(), 1'000'000);
  const Locator locator(region);
  const auto loop = [&] { return each(points, [&](Point p) { return crossing_loop(region.ring(0), p); }); };
  require(locator.find(points) == loop(), "the star");
  race("A million points in 10 vertices", [&] { return locator.find(points); }, "crossing loop", loop, 3);

  const Region austria = atlas::austria();
  const std::vector<Point> few = scatter(austria.bounds(), 10'000);
  compare(
      "10,000 points in Austria, with no index",
      [&] { return each(few, [&](Point p) { return static_cast<int>(locate(austria, p)); }); }, "crossing loop",
      [&] { return each(few, [&](Point p) { return crossing_loop(austria.ring(0), p); }); });
}

void real(const std::string& name, const std::vector<Region>& regions, const Box& where) {
  const std::vector<Point> points = scatter(where, 1'000'000);
  const Locator locator(regions);
  const Peer peer(regions);
  const auto theirs = [&] { return each(points, [&](Point p) { return peer.find(p); }); };
  require(locator.find(points) == theirs(), name);
  race("A million points in " + name, [&] { return locator.find(points); }, peer.name(), theirs, 10);
  compare(
      "The same singly, in " + name, [&] { return each(points, [&](Point p) { return locator.find(p); }); },
      peer.name(), theirs);
  compare("Index build for " + name, [&] { return Locator(regions); }, peer.name(), [&] { return Peer(regions); });
  if (!wanted("Index memory for " + name)) return;
  show("Index memory for " + name, locator.bytes(), "tg", peer.bytes(), "bytes");
}

void awkward(const std::string& name, const std::vector<Region>& regions, const Box& where) {
  const std::string work = "Build and 200,000 points: " + name;
  if (!wanted(work)) return;
  const std::vector<Point> points = scatter(where, 200'000);
  const auto ours = [&] { return Locator(regions).find(points); };
  const auto theirs = [&] { return each(points, [peer = Peer(regions)](Point p) { return peer.find(p); }); };
  require(ours() == theirs(), name);
  compare(work, ours, regions.size() == 1 ? "tg" : "STRtree with tg", theirs);
}

void awkward(const std::string& name, const Region& region) { awkward(name, {region}, region.bounds()); }

Region comb(int teeth, double degrees) {
  std::vector<Point> ring{{1, -0.01}, {0, -0.01}};
  for (int i = 0; i <= 2 * teeth; ++i) ring.push_back({0.5 * i / teeth, 1.0 * (i % 2)});
  for (Point& p : ring) p = Transform::rotate(degrees)(p);
  return Region(ring);
}

Region spiral(int turns) {
  std::vector<Point> ring(2 * 180 * turns);
  for (int i = 0; i < 180 * turns; ++i) {
    ring[i] = direction(2 * i) * (1 + i / 180.0);
    ring[ring.size() - 1 - i] = direction(2 * i) * (1.5 + i / 180.0);
  }
  return Region(ring);
}

void awkward_shapes() {
  Region with_outlier = atlas::austria();
  const Box austria = with_outlier.bounds();
  with_outlier.add(star({1e12, 1e12}, 1, 10));
  awkward("Austria and a far outlier", {with_outlier}, austria);
  awkward("an upright comb of 1,000 teeth", comb(1000, 0));
  awkward("a slanted comb of 1,000 teeth", comb(1000, 40));
  awkward("a spiral of 100 turns", spiral(100));

  Region sieve(Box{{-1, -1}, {70, 70}});
  for (int x = 0; x < 70; ++x) {
    for (int y = 0; y < 70; ++y) sieve.add_hole(star({1.0 * x, 1.0 * y}, 0.4, 8).ring(0));
  }
  awkward("4,900 holes", sieve);

  const Box square{{0, 0}, {1, 1}};
  std::vector<Region> pile;
  for (const Point centre : scatter(square, 5000)) pile.push_back(star(centre, 0.05, 12));
  awkward("5,000 overlapping regions", pile, square);
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  against_the_loop();
  real("Austria", {atlas::austria()}, atlas::austria().bounds());
  real("Canada", {atlas::canada()}, atlas::canada().bounds());
  // The points fall on the 48 contiguous states. The bounds of all counties span the globe, and are mostly empty.
  real("the counties", atlas::counties(), {{-125, 24.5}, {-67, 49.5}});
  awkward_shapes();
}
