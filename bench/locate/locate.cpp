// Point location: random points against real boundaries, and against shapes that are hard on an index.
#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "_peers/tg.hpp"
#include "elbowroom/locator.hpp"
#include "generated.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

using namespace generated;

Points scatter(const Box& box, int count) { return uniform(count, 7, box); }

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

/// tg with its fastest index. It would scan the parts of a region one by one, so GEOS's STRtree finds them for it.
class Peer {
 public:
  explicit Peer(std::span<const Region> regions, tg_index index = TG_YSTRIPES) {
    for (std::size_t number = 0; number < regions.size(); ++number) {
      for (std::size_t part = 0; part < regions[number].polygon_count(); ++part) {
        const Region polygon = regions[number].polygon(part);
        const Point corners[] = {polygon.bounds().min, polygon.bounds().max};
        parts_.push_back({tg::from(polygon, index), geos::line_through(corners), static_cast<int>(number)});
      }
    }
    for (Part& part : parts_) GEOSSTRtree_insert(tree_.get(), part.box.get(), &part);
    keep(find({0, 0}));  // The tree is built by its first query.
  }

  [[nodiscard]] std::string_view name() const { return parts_.size() == 1 ? "tg" : "STRtree with tg"; }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const Part& part : parts_) sum += tg_geom_memsize(part.shape.get());
    return sum;
  }
  [[nodiscard]] std::int32_t find(Point p) const {
    struct Search {
      Point p;
      std::int32_t first = -1;

      void visit(const Part& part) {
        if (first >= 0 && first <= part.region) return;
        if (tg_geom_intersects_xy(part.shape.get(), p.x, p.y)) first = part.region;
      }
    } search{p};
    if (parts_.size() == 1) {
      search.visit(parts_[0]);
      return search.first;
    }
    const auto visit = [](void* part, void* self) { static_cast<Search*>(self)->visit(*static_cast<Part*>(part)); };
    GEOSSTRtree_query(tree_.get(), geos::Shape(GEOSGeom_createPointFromXY(p.x, p.y)).get(), visit, &search);
    return search.first;
  }

 private:
  struct Part {
    tg::Shape shape;
    geos::Shape box;
    std::int32_t region;
  };

  std::vector<Part> parts_;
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

void against_the_loop() {
  const Region region = star({0, 0}, 1, 10);
  const std::vector<Point> points = scatter(region.bounds(), 1'000'000);
  const Locator locator(region);
  const auto loop = [&] { return each(points, [&](Point p) { return crossing_loop(region.ring(0), p); }); };
  require(locator.find(points) == loop(), "the star");
  race(
      "A million points in 10 vertices", [&] { return locator.find(points); }, "crossing loop", loop, 3);

  const Region austria = atlas::austria();
  const std::vector<Point> few = scatter(austria.bounds(), 10'000);
  compare(
      "10,000 points in Austria, with no index",
      [&] { return each(few, [&](Point p) { return static_cast<int>(locate(austria, p)); }); }, "crossing loop",
      [&] { return each(few, [&](Point p) { return crossing_loop(austria.ring(0), p); }); });
}

/// With each of tg's indexes and with none, behind the tree or not.
void from_scratch(const std::string& name, const std::vector<Region>& regions, const Box& where) {
  for (const auto& [count, words] :
       {std::pair{1, "one point"}, {100, "100 points"}, {1000, "1,000 points"}, {10'000, "10,000 points"}}) {
    const std::string work = fmt::format("Build and {}: {}", words, name);
    if (!wanted(work)) continue;
    // Where the points are few, one set says little.
    std::vector<Points> sets(count == 1 ? 8 : 1);
    for (std::size_t set = 0; set < sets.size(); ++set) sets[set] = uniform(count, set, where);
    const auto ours = [&](const Points& points) { return Locator(regions).find(points); };
    const auto behind_tree = [&](tg_index index) {
      return [&, index](const Points& points) {
        return each(points, [peer = Peer(regions, index)](Point p) { return peer.find(p); });
      };
    };
    const auto in_turn = [&](tg_index index) {
      return [&, index](const Points& points) {
        std::vector<tg::Shape> shapes(regions.size());
        std::ranges::transform(regions, shapes.begin(), [&](const Region& region) { return tg::from(region, index); });
        return each(points, [&](Point p) {
          const auto holds = [&](const tg::Shape& shape) { return tg_geom_intersects_xy(shape.get(), p.x, p.y); };
          const auto first = std::ranges::find_if(shapes, holds);
          return first == shapes.end() ? -1 : static_cast<std::int32_t>(first - shapes.begin());
        });
      };
    };
    for (const Points& points : sets) require(ours(points) == behind_tree(TG_YSTRIPES)(points), work);
    race_fastest(work, on_each(sets, ours),
                 {{"STRtree with tg", on_each(sets, behind_tree(TG_YSTRIPES))},
                  {"STRtree with tg", on_each(sets, behind_tree(TG_NATURAL))},
                  {"tg", on_each(sets, in_turn(TG_NONE))},
                  {"tg", on_each(sets, in_turn(TG_NATURAL))},
                  {"tg", on_each(sets, in_turn(TG_YSTRIPES))}},
                 1);
  }
}

void real(const std::string& name, const std::vector<Region>& regions, const Box& where) {
  const std::vector<Point> points = scatter(where, 1'000'000);
  const Locator locator(regions);
  const Peer peer(regions);
  const auto theirs = [&] { return each(points, [&](Point p) { return peer.find(p); }); };
  require(locator.find(points) == theirs(), name);
  race(
      "A million points in " + name, [&] { return locator.find(points); }, peer.name(), theirs, 10);
  compare(
      "The same singly, in " + name, [&] { return each(points, [&](Point p) { return locator.find(p); }); },
      peer.name(), theirs);
  compare(
      "Index build for " + name, [&] { return Locator(regions, {.expected_queries = points.size()}); }, peer.name(),
      [&] { return Peer(regions); });
  from_scratch(name, regions, where);
  if (!wanted("Index memory for " + name)) return;
  show("Index memory for " + name, locator.bytes(), "tg", peer.bytes(), "bytes");
}

void awkward(const std::string& name, const std::vector<Region>& regions, const Box& where) {
  const std::string work = "Build and 100,000 points: " + name;
  if (!wanted(work)) return;
  const std::vector<Point> points = scatter(where, 100'000);
  const auto ours = [&] { return Locator(regions, {.expected_queries = points.size()}).find(points); };
  const auto theirs = [&] { return each(points, [peer = Peer(regions)](Point p) { return peer.find(p); }); };
  require(ours() == theirs(), name);
  compare(work, ours, Peer(regions).name(), theirs);
}

void awkward(const std::string& name, const Region& region) { awkward(name, {region}, region.bounds()); }

void awkward_shapes() {
  Region with_outlier = atlas::austria();
  const Box austria = with_outlier.bounds();
  with_outlier.add(star({1e12, 1e12}, 1, 10));
  awkward("Austria and a far outlier", {with_outlier}, austria);
  awkward("an upright comb of 1,000 teeth", comb(1000, 0));
  awkward("a slanted comb of 1,000 teeth", comb(1000, 40));
  awkward("a spiral of 100 turns", spiral(100));

  awkward("4,900 holes", sieve(70));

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
