// Collisions of pairs.
#include <algorithm>
#include <cmath>

#include "colliders.hpp"

namespace elbowroom::web {

template <>
Collider take() {
  return take<bool>() ? *take<const Collider*>() : Collider(take<Geometry>());
}

template <>
Pose take() {
  return PoseRow{take<Point>(), take_number()};
}

template <>
Body take() {
  return {take<Collider>(), take<Pose>()};
}

template <>
void Giver<Contact>::give(const Contact& value) {
  web::give(value.depth, value.normal, value.point_count);
  for (const Point point : std::span(value.points).first(value.point_count)) web::give(point);
}

template <>
void Giver<Impact>::give(const Impact& value) {
  web::give(value.share, value.point, value.normal);
}

template <>
void Giver<RayImpact>::give(const RayImpact& value) {
  web::give(value.distance, value.point, value.normal);
}

ELBOWROOM_ENTRY(Collider, [](const Geometry& shape, double radius) { return hold(Collider(shape, radius)); })

ELBOWROOM_ENTRY(collide, [](const Body& a, const Body& b) {
  const auto [intersects, overlaps, closest, contact] = collide(a, b);
  give(intersects, overlaps, closest.distance, closest.on_a, closest.on_b, contact.depth, contact.normal);
})
ELBOWROOM_ENTRY(distance, [](const Body& a, const Body& b) { return closest(a, b).distance; })
ELBOWROOM_ENTRY(contact, [](const Body& a, const Body& b) { return contact(a, b); })
ELBOWROOM_ENTRY(sweep, [](const Body& shape, Point step, const Body& obstacle) { return sweep(shape, step, obstacle); })
ELBOWROOM_ENTRY(raycast, [](const Body& shape, Point origin, Point heading) {
  return raycast({origin, heading}, shape);
})

ELBOWROOM_ENTRY(contacts, [](const Collider& a, const std::vector<PoseRow>& poses_a, const Collider& b,
                             const std::vector<PoseRow>& poses_b) {
  if (poses_a.size() != poses_b.size()) throw Error("both shapes need as many poses");
  constexpr std::size_t batch = 256;
  std::vector<double> depths;
  std::vector<Point> normals;
  depths.reserve(poses_a.size());
  normals.reserve(poses_a.size());
  std::vector<Posed> ones(batch, a);
  std::vector<Posed> others(batch, b);
  std::vector<std::optional<Contact>> found(batch);
  for (std::size_t first = 0; first < poses_a.size(); first += batch) {
    const std::size_t count = std::min(batch, poses_a.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      ones[i].pose = poses_a[first + i];
      others[i].pose = poses_b[first + i];
    }
    contacts(std::span(ones).first(count), std::span(others).first(count), std::span(found).first(count));
    for (const auto& contact : std::span(found).first(count)) {
      depths.push_back(contact ? contact->depth : NAN);
      normals.push_back(contact ? contact->normal : Point{});
    }
  }
  give(depths, normals);
})

}  // namespace elbowroom::web
