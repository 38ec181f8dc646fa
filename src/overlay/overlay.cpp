#include "overlay/overlay.hpp"

#include "core/checkpoint.hpp"

namespace elbowroom::overlay {
namespace {

/// The buffers of a job with more points than this are given back to the system.
constexpr std::size_t most_points_kept = 1 << 18;

thread_local std::unique_ptr<Overlay::Stages> spare_stages;

}  // namespace

Overlay::Overlay() : stages_(spare_stages ? std::move(spare_stages) : std::make_unique<Stages>()) {
  stages_->paths.clear();
  stages_->winding.clear();
}

Overlay::~Overlay() {
  if (stages_->paths.points.size() <= most_points_kept) spare_stages = std::move(stages_);
}

void Overlay::add(const Region& region, std::uint8_t operand) {
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) add_polygon(region, polygon, operand);
}

void Overlay::add_near(const Region& region, const Box& window, std::uint8_t operand) {
  if (window.contains(region.bounds())) return add(region, operand);
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    for (std::uint32_t ring = shell; ring < end; ++ring) {
      if (window.intersects(region.ring_count() == 1 ? region.bounds() : bounds(region.ring(ring)))) {
        ring == shell ? begin_layer(FillRule::non_zero, operand) : stages_->winding.add_hole();
        add_path(region.closed_ring(ring));
      } else if (ring == shell) {
        break;
      }
    }
  }
}

void Overlay::add_polygon(const Region& region, std::size_t polygon, std::uint8_t operand) {
  const auto [shell, end] = region.rings_of(polygon);
  begin_layer(FillRule::non_zero, operand);
  for (std::uint32_t ring = shell; ring < end; ++ring) {
    if (ring != shell) stages_->winding.add_hole();
    add_path(region.closed_ring(ring));
  }
}

void Overlay::add_path(std::span<const Point> path) {
  stages_->paths.add(path);
  stages_->winding.add_path(true);
}

void Overlay::add_line(std::span<const Point> line) {
  stages_->paths.add(line);
  stages_->winding.add_path(false);
}

bool Overlay::is_one_simple_ring() const {
  if (paths().size() != 1 || paths().points.size() < 4) return false;
  for (std::uint32_t point = 1; point + 1 < paths().points.size(); ++point) {
    if (stages_->noder.is_junction(point)) return false;
  }
  return true;
}

Region Overlay::finish(Operation operation) {
  stages_->noder.node(stages_->paths);
  if (!is_one_simple_ring()) {
    if (weave(operation, paths().size())) return stages_->weave.result();
    find_faces();
    return result(operation);
  }
  const std::span<Point> ring = stages_->paths.points;
  const bool anticlockwise = runs_anticlockwise(ring);
  if (!takes(operation, winding().cover_within_only_path(anticlockwise ? 1 : -1))) return {};
  return canonical_polygon(ring, anticlockwise);
}

Lines Overlay::finish_lines(std::uint32_t line_count, bool inside) {
  stages_->noder.node(stages_->paths);
  if (weave(Operation::unite, line_count)) {
    return kept_lines(paths(), stages_->weave.strands, line_count,
                      [&](std::uint32_t strand) { return (stages_->weave.taken[2 * strand + 1] != 0) == inside; });
  }
  find_faces();
  const auto is_covered = [&](std::uint32_t link) {
    return (winding().covers[graph().links[link].face] & in_first) != 0;
  };
  return kept_lines(paths(), graph().chains, line_count, [&](std::uint32_t chain) {
    return (is_covered(2 * chain) || is_covered(2 * chain + 1)) == inside;
  });
}

bool Overlay::weave(Operation operation, std::uint32_t path_count) {
  if (!Weave::suits(paths(), stages_->noder, winding())) return false;
  if (paths().points.size() > most_points_kept) checkpoint();
  stages_->weave.build(paths(), stages_->noder, stages_->winding, operation, path_count);
  return true;
}

void Overlay::arrange() {
  stages_->noder.node(stages_->paths);
  find_faces();
}

void Overlay::find_faces() {
  const bool is_large = paths().points.size() > most_points_kept;
  if (is_large) checkpoint();
  stages_->graph.build(paths(), stages_->noder);
  if (is_large) checkpoint();
  stages_->winding.walk(graph());
}

std::optional<Point> Overlay::arrange_unless_crossed() {
  if (const std::optional<Point> crossing = stages_->noder.node_unless_crossed(stages_->paths)) return crossing;
  find_faces();
  return std::nullopt;
}

Region Overlay::result(Operation operation) {
  std::vector<std::uint8_t>& chosen = stages_->chosen;
  chosen = winding().covers;
  for (std::uint8_t& face : chosen) face = static_cast<std::uint8_t>(takes(operation, face));
  return result(chosen);
}

}  // namespace elbowroom::overlay
