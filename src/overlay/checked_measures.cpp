// The measures that follow rings, for regions that may be invalid.
#include <optional>
#include <vector>

#include "elbowroom/booleans.hpp"
#include "elbowroom/interior.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/rays.hpp"
#include "elbowroom/validity.hpp"

namespace elbowroom {
namespace {

auto as_meant(const Region& region, const auto& measure) {
  return is_valid(region) ? measure(region) : measure(repair(region));
}

auto as_meant(const Geometry& geometry, const auto& measure) {
  if (is_valid(geometry.region)) return measure(geometry);
  return measure(Geometry{geometry.points, geometry.lines, repair(geometry.region)});
}

std::optional<Point> centroid_of(const auto& shape) {
  return as_meant(shape, [](const auto& valid) { return centroid(valid, as_given); });
}

/// A ray that misses every ring needs no check.
std::optional<RayHit> first_hit_on(const Ray& ray, const auto& shape) {
  if (!first_hit(ray, shape, as_given)) return std::nullopt;
  return as_meant(shape, [&](const auto& valid) { return first_hit(ray, valid, as_given); });
}

std::vector<RayHit> all_hits_on(const Ray& ray, const auto& shape) {
  if (!first_hit(ray, shape, as_given)) return {};
  return as_meant(shape, [&](const auto& valid) { return all_hits(ray, valid, as_given); });
}

}  // namespace

double area(const Region& region) {
  return as_meant(region, [](const Region& valid) { return area(valid, as_given); });
}

double length(const Region& region) {
  return as_meant(region, [](const Region& valid) { return length(valid, as_given); });
}

double length(const Geometry& geometry) { return length(geometry.lines) + length(geometry.region); }

std::optional<Point> centroid(const Region& region) { return centroid_of(region); }
std::optional<Point> centroid(const Geometry& geometry) { return centroid_of(geometry); }

std::optional<Pole> pole_of_inaccessibility(const Region& region, double precision) {
  return as_meant(region, [&](const Region& valid) { return pole_of_inaccessibility(valid, precision, as_given); });
}

std::optional<RayHit> first_hit(const Ray& ray, const Region& region) { return first_hit_on(ray, region); }
std::optional<RayHit> first_hit(const Ray& ray, const Geometry& geometry) { return first_hit_on(ray, geometry); }
std::vector<RayHit> all_hits(const Ray& ray, const Region& region) { return all_hits_on(ray, region); }
std::vector<RayHit> all_hits(const Ray& ray, const Geometry& geometry) { return all_hits_on(ray, geometry); }

}  // namespace elbowroom
