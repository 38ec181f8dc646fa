// Contact of convex shapes against Box2D, and whether concave ones intersect against tg and GEOS.
#include <box2d/b2_collision.h>
#include <box2d/b2_polygon_shape.h>

#include <cmath>
#include <functional>

#include "_peers/atlas.hpp"
#include "_peers/geos.hpp"
#include "_peers/tg.hpp"
#include "core/random.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/transform.hpp"
#include "harness.hpp"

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

void race_convex(std::string_view name, bool boxes) {
  Random random(1);
  std::vector<Convex> kinds(kind_count);
  for (Convex& kind : kinds) kind = convex_shape(random, boxes);
  std::vector<Posed> ours;
  std::vector<std::pair<const b2PolygonShape*, b2Transform>> theirs;
  for (std::size_t i = 0; i < 2 * pair_count; ++i) {
    const Convex& kind = kinds[random.below(kind_count)];
    const Pose pose({random.between(0, 4.5), random.between(0, 4.5)}, random.between(0, 360));
    ours.push_back(kind.ours.at(pose));
    theirs.emplace_back(&kind.theirs,
                        b2Transform(in_floats(pose.position),
                                    b2Rot(static_cast<float>(std::atan2(pose.heading().y, pose.heading().x)))));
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
      const auto& [first, at_first] = theirs[i];
      const auto& [second, at_second] = theirs[pair_count + i];
      b2CollidePolygons(&manifolds[i], first, at_first, second, at_second);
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
}

/// Each library's own prepared form of a region.
struct Prepared {
  explicit Prepared(const Region& region)
      : ours(region), natural(tg::from(region)), striped(tg::from(region, TG_YSTRIPES)), plain(geos::from(region)) {}

  Collider ours;
  tg::Shape natural;
  tg::Shape striped;
  geos::Shape plain;
  std::unique_ptr<const GEOSPreparedGeometry, void (*)(const GEOSPreparedGeometry*)> indexed{GEOSPrepare(plain.get()),
                                                                                             GEOSPreparedGeom_destroy};
};

/// Each of `firsts` against each of `seconds`.
void race_concave(std::string_view work, const std::vector<Prepared>& firsts, const std::vector<Prepared>& seconds) {
  if (!wanted(work)) return;
  const auto all_pairs = [&](auto test) {
    return [&, test] {
      std::vector<char> answers;
      answers.reserve(firsts.size() * seconds.size());
      for (const Prepared& a : firsts) {
        for (const Prepared& b : seconds) answers.push_back(static_cast<char>(test(a, b)));
      }
      return answers;
    };
  };
  const auto ours = all_pairs([](auto& a, auto& b) { return intersects(a.ours, b.ours); });
  const std::pair<std::string_view, std::function<std::vector<char>()>> peers[] = {
      {"tg", all_pairs([](auto& a, auto& b) { return tg_geom_intersects(a.natural.get(), b.natural.get()); })},
      {"tg", all_pairs([](auto& a, auto& b) { return tg_geom_intersects(a.striped.get(), b.striped.get()); })},
      {"GEOS", all_pairs([](auto& a, auto& b) { return GEOSPreparedIntersects(a.indexed.get(), b.plain.get()); })}};
  for (const auto& peer : peers) require(peer.second() == ours(), work);
  const auto& [name, fastest] =
      *std::ranges::min_element(peers, {}, [](const auto& peer) { return best_seconds(peer.second); });
  race(work, ours, name, fastest, 2);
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

  Random random(2);
  const Box yard{{0, 0}, {3, 3}};
  const std::vector<Prepared> small = stars(random, 100, yard, 1);
  race_concave("Intersects, 10,000 pairs of 8 to 20 vertices", small, stars(random, 100, yard, 1));
  const Region austria = atlas::austria();
  std::vector<Prepared> large;
  large.emplace_back(austria);
  race_concave("Intersects, 1,077 vertices against 2,000 small", large, stars(random, 2000, austria.bounds(), 0.2));
}
