// Contact of convex shapes against Box2D, and whether concave ones intersect against tg and GEOS.
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "_peers/tg.hpp"
#include "core/random.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/offset.hpp"
#include "elbowroom/relations.hpp"
#include "elbowroom/transform.hpp"
#include "generated.hpp"
#include "racing.hpp"

namespace elbowroom::bench {
namespace {

/// Too many for the processor to learn the branches by heart.
constexpr std::size_t pair_count = 20'000;
constexpr std::size_t kind_count = 256;

std::vector<Point> star(Random& random, std::uint32_t corners, double least, double most) {
  std::vector<Point> ring(corners);
  for (std::uint32_t i = 0; i < corners; ++i)
    ring[i] = direction((i + random.between(0, 0.4)) * 360 / corners) * random.between(least, most);
  return ring;
}

b2Vec2 in_floats(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }

struct Convex {
  Collider ours;
  b2PolygonShape theirs;
};

Convex convex_shape(Random& random, bool box) {
  Convex shape;
  if (box) {
    const Point half{random.between(0.5, 1.5), random.between(0.5, 1.5)};
    shape.ours = Collider(Box{-half, half});
    shape.theirs.SetAsBox(in_floats(half).x, in_floats(half).y);
  } else {
    const double radius = random.between(0.7, 1.7);
    const std::vector<Point> ring = star(random, 8, radius, radius);
    std::vector<b2Vec2> corners(ring.size());
    std::ranges::transform(ring, corners.begin(), in_floats);
    shape.ours = Collider(Region(ring));
    shape.theirs.Set(corners.data(), 8);
  }
  shape.theirs.m_radius = 0;
  return shape;
}

/// `ours(i)` and `theirs(i)` measure something for each `i` below `count`. The share `astray` of them may differ.
template <class Ours, class Theirs>
void race_measures(const std::string& work, std::size_t count, const Ours& ours, const Theirs& theirs, double astray) {
  if (!wanted(work)) return;
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto differ =
      std::ranges::count_if(numbers, [&](std::size_t i) { return std::abs(ours(i) - theirs(i)) > 0.02; });
  require(static_cast<double>(differ) <= astray * static_cast<double>(count),
          fmt::format("{}: {} times", work, differ));
  race(work, on_each(numbers, ours), "Box2D", on_each(numbers, theirs), 1);
}

using TheirPosed = std::pair<const b2Shape*, b2Transform>;

TheirPosed their_posed(const b2Shape& shape, const Pose& pose) {
  const auto radians = static_cast<float>(std::atan2(pose.heading().y, pose.heading().x));
  return {&shape, b2Transform(in_floats(pose.position), b2Rot(radians))};
}

const b2PolygonShape* polygon_of(const TheirPosed& posed) { return static_cast<const b2PolygonShape*>(posed.first); }
const b2CircleShape* circle_of(const TheirPosed& posed) { return static_cast<const b2CircleShape*>(posed.first); }

Pose any_pose(Random& random) { return {{random.between(0, 4.5), random.between(0, 4.5)}, random.between(0, 360)}; }

/// The first half of the shapes against the second. Each step and each ray is aimed to hit about half of the time.
void race_convex_queries(std::string_view name, std::span<const Posed> ours, std::span<const TheirPosed> theirs,
                         std::string_view targets) {
  const auto input_of = [&]<class Input>(Input input, std::size_t i) {
    input.proxyA.Set(theirs[pair_count + i].first, 0);
    input.proxyB.Set(theirs[i].first, 0);
    input.transformA = theirs[pair_count + i].second;
    input.transformB = theirs[i].second;
    return input;
  };
  const auto their_distance = [&](std::size_t i) {
    const b2DistanceInput input = input_of(b2DistanceInput{.useRadii = true}, i);
    b2SimplexCache cache{};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return output.distance;
  };
  race_measures(
      fmt::format("Distance of 20,000 pairs of {}", name), pair_count,
      [&](std::size_t i) { return closest(ours[i], ours[pair_count + i]).distance; }, their_distance, 0);

  constexpr Point start{-8, 0};
  const std::vector<Point> steps = generated::uniform(pair_count, 1, {{8, -4}, {12, 4}});
  const auto our_sweep = [&](std::size_t i) {
    Posed shape = ours[i];
    shape.pose.position = shape.pose.position + start;
    return sweep(shape, steps[i], ours[pair_count + i]).value_or(Impact{1}).share;
  };
  const auto their_sweep = [&](std::size_t i) {
    b2ShapeCastInput input = input_of(b2ShapeCastInput{.translationB = in_floats(steps[i])}, i);
    input.transformB.p += in_floats(start);
    b2ShapeCastOutput output;
    return b2ShapeCast(&output, &input) ? output.lambda : 1;
  };
  // Box2D's shapes have a skin, so it hits where ours just misses.
  race_measures(fmt::format("Sweeps of 20,000 pairs of {}", name), pair_count, our_sweep, their_sweep, 0.02);

  constexpr Point origin{-3, 2};
  const auto our_ray = [&](std::size_t i) {
    return raycast({origin, steps[i]}, ours[i]).value_or(RayImpact{}).distance;
  };
  const auto their_ray = [&](std::size_t i) {
    b2RayCastOutput output;
    const bool hit =
        theirs[i].first->RayCast(&output, {in_floats(origin), in_floats(origin + steps[i]), 9}, theirs[i].second, 0);
    return hit ? output.fraction * in_floats(steps[i]).Length() : 0;
  };
  if (!targets.empty()) race_measures(fmt::format("Rays at 20,000 {}", targets), pair_count, our_ray, their_ray, 1e-4);
}

void race_convex(std::string_view name, bool boxes) {
  Random random(1);
  std::vector<Convex> kinds(kind_count);
  for (Convex& kind : kinds) kind = convex_shape(random, boxes);
  std::vector<Posed> ours;
  std::vector<TheirPosed> theirs;
  for (std::size_t i = 0; i < 2 * pair_count; ++i) {
    const Convex& kind = kinds[random.below(kind_count)];
    const Pose pose = any_pose(random);
    ours.push_back(kind.ours.at(pose));
    theirs.push_back(their_posed(kind.theirs, pose));
  }
  const auto a = std::span(ours).first(pair_count);
  const auto b = std::span(ours).last(pair_count);
  std::vector<std::optional<Contact>> found(pair_count);
  std::vector<b2Manifold> manifolds(pair_count);
  const auto by_call = [&] {
    for (std::size_t i = 0; i < pair_count; ++i) found[i] = contact(a[i], b[i]);
    return found.data();
  };
  const auto in_batch = [&] {
    contacts(a, b, found);
    return found.data();
  };
  const auto peer = [&] {
    for (std::size_t i = 0; i < pair_count; ++i) {
      const TheirPosed& other = theirs[pair_count + i];
      b2CollidePolygons(&manifolds[i], polygon_of(theirs[i]), theirs[i].second, polygon_of(other), other.second);
    }
    return manifolds.data();
  };
  in_batch();
  peer();
  for (std::size_t i = 0; i < pair_count; ++i) {
    const Collision collision = collide(a[i], b[i]);
    require(found[i].has_value() == (manifolds[i].pointCount > 0) ||
                collision.contact.depth + collision.closest.distance < 1e-3,
            name);
  }
  race(fmt::format("Contact of 20,000 pairs of {}, a call each", name), by_call, "Box2D", peer, 1);
  race(fmt::format("Contact of 20,000 pairs of {}, in a batch", name), in_batch, "Box2D", peer, 2);
  race_convex_queries(name, ours, theirs, name);
}

/// Box2D's manifold of a circle has neither depth nor normal until it is taken to the world's coordinates.
void race_circles(std::string_view name, bool against_boxes) {
  Random random(3);
  std::vector<std::pair<Collider, b2CircleShape>> circles(kind_count);
  std::vector<Convex> boxes(kind_count);
  for (Convex& box : boxes) box = convex_shape(random, true);
  for (auto& [own, their_own] : circles) {
    their_own.m_radius = static_cast<float>(random.between(0.7, 1.7));
    own = Collider(Circle{{}, their_own.m_radius});
  }
  std::vector<Posed> ours;
  std::vector<TheirPosed> theirs;
  for (std::size_t i = 0; i < 2 * pair_count; ++i) {
    const std::size_t kind = random.below(kind_count);
    const bool is_box = against_boxes && i >= pair_count;
    const Pose pose = any_pose(random);
    ours.push_back((is_box ? boxes[kind].ours : circles[kind].first).at(pose));
    theirs.push_back(is_box ? their_posed(boxes[kind].theirs, pose) : their_posed(circles[kind].second, pose));
  }
  const auto our_depth = [&](std::size_t i) {
    const std::optional<Contact> found = contact(ours[i], ours[pair_count + i]);
    return found ? found->depth : 0;
  };
  const auto their_depth = [&](std::size_t i) {
    const TheirPosed& a = theirs[pair_count + i];
    const TheirPosed& b = theirs[i];
    b2Manifold manifold;
    against_boxes ? b2CollidePolygonAndCircle(&manifold, polygon_of(a), a.second, circle_of(b), b.second)
                  : b2CollideCircles(&manifold, circle_of(a), a.second, circle_of(b), b.second);
    if (manifold.pointCount == 0) return 0.0F;
    b2WorldManifold world;
    world.Initialize(&manifold, a.second, a.first->m_radius, b.second, b.first->m_radius);
    return -world.separations[0];
  };
  race_measures(fmt::format("Contact of 20,000 pairs of {}, a call each", name), pair_count, our_depth, their_depth, 0);
  race_convex_queries(name, ours, theirs, against_boxes ? "" : name);
}

using Indexed = std::unique_ptr<const GEOSPreparedGeometry, void (*)(const GEOSPreparedGeometry*)>;

/// Each library's own prepared form of a region.
struct Prepared {
  explicit Prepared(const Region& region)
      : given(region),
        ours(region),
        natural(tg::from(region)),
        striped(tg::from(region, TG_YSTRIPES)),
        plain(geos::from(region)) {}

  Region given;
  Collider ours;
  tg::Shape natural;
  tg::Shape striped;
  geos::Shape plain;
  Indexed indexed{GEOSPrepare(plain.get()), GEOSPreparedGeom_destroy};
};

double their_distance(const auto& measure, const auto& a, const geos::Shape& b) {
  double found = 0;
  measure(a.get(), b.get(), &found);
  return found;
}

/// Each of `firsts` against each of `seconds`.
void race_concave(std::string_view name, const std::vector<Prepared>& firsts, const std::vector<Prepared>& seconds,
                  double goal) {
  const auto all_pairs = [&](auto ask) {
    return [&, ask] {
      std::vector<double> answers;
      answers.reserve(firsts.size() * seconds.size());
      for (const Prepared& a : firsts) {
        for (const Prepared& b : seconds) answers.push_back(ask(a, b));
      }
      return answers;
    };
  };
  const auto compete = [&](std::string_view question, auto ours, auto... theirs) {
    const std::string work = fmt::format("{}, {}", question, name);
    if (!wanted(work)) return;
    const auto agree = [](double one, double other) { return std::abs(one - other) < 1e-9; };
    (require(std::ranges::equal(all_pairs(ours)(), all_pairs(theirs.second)(), agree), work), ...);
    race_fastest(work, all_pairs(ours), {{theirs.first, all_pairs(theirs.second)}...}, goal);
  };
  compete(
      "Intersects", [](auto& a, auto& b) { return intersects(a.ours, b.ours); },
      std::pair("tg", [](auto& a, auto& b) { return tg_geom_intersects(a.natural.get(), b.natural.get()); }),
      std::pair("tg", [](auto& a, auto& b) { return tg_geom_intersects(a.striped.get(), b.striped.get()); }),
      std::pair("GEOS", [](auto& a, auto& b) { return GEOSPreparedIntersects(a.indexed.get(), b.plain.get()); }));
  compete(
      "Distance", [](auto& a, auto& b) { return closest(a.ours, b.ours).distance; },
      std::pair("GEOS", [](auto& a, auto& b) { return their_distance(GEOSPreparedDistance, a.indexed, b.plain); }));
  compete(
      "Intersects unprepared", [](auto& a, auto& b) { return intersects(a.given, b.given); },
      std::pair("tg",
                [](auto& a, auto& b) {
                  return tg_geom_intersects(tg::from(a.given, TG_NONE).get(), tg::from(b.given, TG_NONE).get());
                }),
      std::pair("tg",
                [](auto& a, auto& b) { return tg_geom_intersects(tg::from(a.given).get(), tg::from(b.given).get()); }));
  compete(
      "Distance unprepared", [](auto& a, auto& b) { return closest(a.given, b.given, as_given).distance; },
      std::pair("GEOS", [](auto& a, auto& b) {
        // GEOS tries all pairs of edges unless it is told to index them, which pays only for large shapes.
        if (a.given.vertex_count() * b.given.vertex_count() < 1000)
          return their_distance(GEOSDistance, a.plain, b.plain);
        return their_distance(GEOSPreparedDistance, Indexed(GEOSPrepare(a.plain.get()), GEOSPreparedGeom_destroy),
                              b.plain);
      }));
}

std::vector<Prepared> only(const Region& region) {
  std::vector<Prepared> all;
  all.emplace_back(repair(region));
  return all;
}

std::vector<Prepared> stars(Random& random, std::size_t count, const Box& box, double size) {
  std::vector<Prepared> all;
  all.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Point centre{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
    all.emplace_back(shifted(Region(star(random, 8 + random.below(13), 0.4 * size, size)), centre));
  }
  return all;
}

}  // namespace
}  // namespace elbowroom::bench

int main() {
  using namespace elbowroom;
  using namespace elbowroom::bench;
  race_convex("boxes", true);
  race_convex("octagons", false);
  race_circles("circles", false);
  race_circles("a circle and a box", true);

  Random random(2);
  const Box yard{{0, 0}, {3, 3}};
  const std::vector<Prepared> small = stars(random, 100, yard, 1);
  race_concave("10,000 pairs of 8 to 20 vertices", small, stars(random, 100, yard, 1), 2);
  const Region austria = atlas::austria();
  race_concave("1,077 vertices against 2,000 small", only(austria), stars(random, 2000, austria.bounds(), 0.2), 2);
  race_concave("Norway against Estonia", only(atlas::country("Norway")), only(atlas::country("Estonia")), 2);
  const Region spiral = generated::spiral(10);
  race_concave("a spiral against 200 small", only(spiral), stars(random, 200, spiral.bounds(), 0.1), 1);
  race_concave("two spirals, one in the other", only(spiral),
               only(transformed(offset(spiral, -0.05), Transform::rotate(180))), 1);
  const Region comb = generated::comb(1000, 40);
  race_concave("a slanted comb against 200 small", only(comb), stars(random, 200, comb.bounds(), 0.01), 1);
  const Region sieve = generated::sieve(30);
  race_concave("900 holes against 200 small", only(sieve), stars(random, 200, sieve.bounds(), 0.05), 1);
}
