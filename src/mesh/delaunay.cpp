#include "elbowroom/delaunay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <mutex>

#include "elbowroom/error.hpp"
#include "elbowroom/monitor.hpp"
#include "mesh/hierarchy.hpp"
#include "mesh/site_index.hpp"

namespace elbowroom {
namespace {

using mesh::HalfEdge;
using mesh::Mesh;

void check_query(Point point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
    throw Error("the point to look for has a coordinate that is not finite");
  }
}

/// The vertices that are joined to the start of `first`, anticlockwise, without the ghost.
std::vector<std::uint32_t> ends_around(const Mesh& mesh, HalfEdge first) {
  std::vector<std::uint32_t> ends;
  HalfEdge edge = first;
  do {
    if (mesh.to(edge) != mesh::ghost) ends.push_back(mesh.to(edge));
    edge = mesh.around(edge);
  } while (edge != first);
  return ends;
}

}  // namespace

struct Delaunay::State : mesh::Hierarchy {
  explicit State(std::span<const Point> points) : Hierarchy(points) {}
  State(const State& other) : Hierarchy(other) {}

  /// Most triangulations are never asked for a nearest site, so the first question builds it.
  const mesh::SiteIndex& sites() {
    if (!has_sites_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(indexing_);
      if (!has_sites_.load(std::memory_order_relaxed)) sites_.emplace(mesh());
      has_sites_.store(true, std::memory_order_release);
    }
    return *sites_;
  }

  void take_in_insertions() {
    if (sites_ && mesh().points.size() > sites_->point_count * 5 / 4) has_sites_ = false;
  }

 private:
  std::optional<mesh::SiteIndex> sites_;
  std::atomic<bool> has_sites_ = false;
  std::mutex indexing_;
};

Delaunay::Delaunay(std::span<const Point> points) : state_(std::make_unique<State>(points)) {}
Delaunay::Delaunay(const Delaunay& other) : state_(std::make_unique<State>(*other.state_)) {}
Delaunay::Delaunay(Delaunay&& other) noexcept = default;
Delaunay::~Delaunay() = default;

Delaunay& Delaunay::operator=(Delaunay other) noexcept {
  state_.swap(other.state_);
  return *this;
}

std::span<const Point> Delaunay::points() const { return state_->mesh().points; }

std::span<const std::uint32_t> Delaunay::triangles() const {
  return std::span(state_->mesh().corners).first(state_->real_edges());
}

std::span<const std::uint32_t> Delaunay::half_edges() const {
  return std::span(state_->mesh().twins).first(state_->real_edges());
}

Triangle Delaunay::triangle(std::uint32_t index) const {
  if (index >= triangle_count()) throw Error(fmt::format("there is no triangle {} among {}", index, triangle_count()));
  const auto corners = triangles().subspan(std::size_t{3} * index);
  return {corners[0], corners[1], corners[2]};
}

Circle Delaunay::circumcircle(std::uint32_t index) const {
  const auto [a, b, c] = triangle(index);
  return circle_through(points()[a], points()[b], points()[c]).value_or(Circle{});  // never in a line
}

std::uint32_t Delaunay::original(std::uint32_t site) const {
  if (site >= points().size()) throw Error(fmt::format("there is no site {} among {}", site, points().size()));
  return state_->mesh().originals[site];
}

std::vector<std::uint32_t> Delaunay::neighbours(std::uint32_t site) const {
  site = original(site);
  std::vector<std::uint32_t> sites;
  if (const auto& line = state_->line(); line.empty()) {
    sites = ends_around(state_->mesh(), state_->mesh().leaving[site]);
  } else {
    const auto place = line.find(points()[site]);
    if (place != line.begin()) sites.push_back(std::prev(place)->second);
    if (std::next(place) != line.end()) sites.push_back(std::next(place)->second);
  }
  std::rotate(sites.begin(), std::min_element(sites.begin(), sites.end()), sites.end());
  return sites;
}

std::vector<std::uint32_t> Delaunay::hull() const {
  const Mesh& mesh = state_->mesh();
  std::vector<std::uint32_t> sites;
  if (mesh.corners.empty()) {
    for (const auto& [point, site] : state_->line()) sites.push_back(site);
    return sites;
  }
  HalfEdge from_ghost = state_->real_edges();
  while (mesh.from(from_ghost) != mesh::ghost) ++from_ghost;
  // Seen from infinity, the hull runs the other way.
  sites = ends_around(mesh, from_ghost);
  std::reverse(sites.begin(), sites.end());
  const auto is_less = [&](std::uint32_t a, std::uint32_t b) { return mesh.points[a] < mesh.points[b]; };
  std::rotate(sites.begin(), std::min_element(sites.begin(), sites.end(), is_less), sites.end());
  return sites;
}

std::optional<std::uint32_t> Delaunay::locate(Point point) const {
  check_query(point);
  if (state_->real_edges() == 0) return std::nullopt;
  const HalfEdge edge = state_->locate(point);
  return edge < state_->real_edges() ? std::optional(edge / 3) : std::nullopt;
}

std::optional<std::uint32_t> Delaunay::nearest(Point point) const {
  check_query(point);
  if (points().empty()) return std::nullopt;
  const mesh::SiteIndex& sites = state_->sites();
  const mesh::Guess guess = sites.nearest(point);
  return guess.is_sure && sites.point_count == points().size() ? guess.vertex : state_->nearest(point, guess.vertex);
}

std::uint32_t Delaunay::insert(Point point) {
  mesh::check_points({&point, 1}, points().size());
  const Monitor none({});  // half an insertion would leave no triangulation
  state_->append(point);
  state_->take_in_insertions();
  return static_cast<std::uint32_t>(points().size() - 1);
}

void Delaunay::insert(std::span<const Point> points) {
  mesh::check_points(points, this->points().size());
  const Monitor none({});
  state_->append(points);
  state_->take_in_insertions();
}

}  // namespace elbowroom
