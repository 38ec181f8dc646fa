#include <algorithm>
#include <array>

#include "commands.hpp"
#include "core/parallel.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/transform.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

struct Overlap {
  std::uint32_t a;
  std::uint32_t b;
  Contact contact;
};

Collider collider_of(const Geometry& geometry, const Operand& operand) {
  try {
    return Collider(geometry);
  } catch (const Error& error) {
    throw Error(operand.name() + ": " + error.what());
  }
}

/// Ordered by the first and then by the second, which is the higher number.
std::vector<Overlap> overlapping_pairs(std::span<const Collider> colliders) {
  std::vector<Box> boxes(colliders.size());
  std::ranges::transform(colliders, boxes.begin(), [](const Collider& collider) { return collider.bounds(); });
  const BoxIndex index(boxes);
  std::vector<std::vector<Overlap>> by_first(colliders.size());
  parallel_for(colliders.size(), 16, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> near;
    for (auto a = static_cast<std::uint32_t>(begin); a < end; ++a) {
      index.query(boxes[a], near);
      std::ranges::sort(near);
      for (const std::uint32_t b : near) {
        if (b > a && overlaps(colliders[a], colliders[b]))
          by_first[a].push_back({a, b, contact(colliders[a], colliders[b]).value_or(Contact())});
      }
    }
  });
  std::vector<Overlap> all;
  for (const std::vector<Overlap>& some : by_first) all.insert(all.end(), some.begin(), some.end());
  return all;
}

class Collide : public GeometryCommand {
 public:
  Collide() : GeometryCommand(Prints::json_or_csv, Draws::yes) {}

 private:
  Syntax describe() override {
    Syntax syntax{"collide",
                  "Whether and how deeply shapes collide, and the shortest way out",
                  {"collide car.wkt walls.dxf -o crash.svg", "collide parcels.geojson -o overlaps.csv"},
                  "With B it prints JSON. Moving A by depth along normal parts the two.\n"
                  "Without B it prints CSV of the features of A that overlap, numbered from 0.\n"
                  "Exit 0 whether or not they collide."};
    declare(syntax, "A", "Any geometry", first_);
    declare(syntax, "B", "Any geometry. The features of each operand count as one shape", second_).required = false;
    return syntax;
  }

  [[nodiscard]] Prints prints() const override { return second_.given() ? Prints::json : Prints::csv; }

  Answer work() override {
    second_.given() ? compare_two() : list_pairs();
    return Answer::yes;
  }

  void compare_two() {
    const Geometry a = first_.geometry();
    const Geometry b = second_.geometry();
    const Collider mover = collider_of(a, first_);
    const Collider obstacle = collider_of(b, second_);
    const Collision collision = collide(mover, obstacle);
    const Contact& contact = collision.contact;
    const Closest& closest = collision.closest;
    const bool apart = !collision.intersects && closest.distance < infinity;

    text() << R"({"intersects": )" << (collision.intersects ? "true" : "false") << R"(, "overlaps": )"
           << (collision.overlaps ? "true" : "false") << R"(, "distance": )" << JsonNumber{closest.distance}
           << R"(, "depth": )" << contact.depth << R"(, "normal": )";
    collision.intersects ? write(contact.normal) : void(text() << "null");
    text() << R"(, "contact": )";
    write_all(std::span(contact.points).first(contact.point_count));
    text() << R"(, "closest": )";
    write_all(apart ? std::vector{closest.on_a, closest.on_b} : std::vector<Point>());
    text() << "}\n";

    if (!wants_picture()) return;
    if (collision.intersects) draw_contact(a, b, contact);
    if (apart)
      picture().add({{closest.on_a, closest.on_b}, Lines(std::array{closest.on_a, closest.on_b})}, {.dashed = true});
  }

  void list_pairs() {
    const std::vector<Feature>& features = first_.features();
    std::vector<Collider> colliders(features.size());
    parallel_for(features.size(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) colliders[i] = collider_of(features[i].geometry, first_);
    });
    text() << "a,b,depth,normal_x,normal_y\n";
    for (const auto& [a, b, contact] : overlapping_pairs(colliders)) {
      text() << a << ',' << b << ',' << contact.depth << ',' << contact.normal.x << ',' << contact.normal.y << '\n';
      if (wants_picture()) draw_contact(features[a].geometry, features[b].geometry, contact);
    }
  }

  /// Adding 0 turns -0 into 0.
  void write(Point point) { text() << '[' << point.x + 0.0 << ", " << point.y + 0.0 << ']'; }

  void write_all(std::span<const Point> points) {
    text() << '[';
    for (const Point& point : points) {
      if (&point != points.data()) text() << ", ";
      write(point);
    }
    text() << ']';
  }

  /// What they share, the first shape where it is clear, and its move to where it then touches.
  void draw_contact(const Geometry& a, const Geometry& b, const Contact& contact) {
    const Point move = contact.normal * contact.depth;
    const std::span<const Point> points = std::span(contact.points).first(contact.point_count);
    picture().add(intersection(a, b), Style::accent());
    if (contact.depth > 0 && !points.empty()) {
      const Point tip = Segment{points.front(), points.back()}.at(0.5);
      picture().add(shifted(a, move), {.fill = "none", .dashed = true});
      picture().add({.lines = Lines(std::array{tip - move, tip})}, {.width = 2, .arrows = true});
    }
    picture().add({.points = {points.begin(), points.end()}});
  }

  Operand first_;
  Operand second_;
};

}  // namespace

std::unique_ptr<Command> collide_command() { return std::make_unique<Collide>(); }

}  // namespace elbowroom::cli
