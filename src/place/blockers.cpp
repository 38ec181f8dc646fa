#include "place/blockers.hpp"

#include <algorithm>
#include <cmath>

#include "core/convex.hpp"
#include "core/turn.hpp"
#include "elbowroom/convex_hull.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

/// A shape of more pieces than this is worth a look at its tips before they are all summed.
constexpr std::size_t many_pieces = 12;
constexpr int tip_headings = 16;

/// Whether `part` is an edge whose line clearly misses `box`. The box round a long, slanting edge is no guide to that.
bool passes_by(const Convex& part, const Box& box) {
  if (part.corners.size() != 2) return false;
  const Point step = part.corners[1] - part.corners[0];
  const Point to_middle = box.centre() - (part.corners[0] + part.shift);
  const double spread = std::abs(step.x) * box.height() / 2 + std::abs(step.y) * box.width() / 2;
  const double doubt = 0x1p-40 * (std::abs(step.x * to_middle.y) + std::abs(step.y * to_middle.x)) + 0x1p-1000;
  return std::abs(cross(step, to_middle)) > spread + doubt;
}

/// The corners that stick out furthest in some directions.
std::vector<Point> tips_of(std::span<const Point> corners) {
  std::vector<Point> tips;
  for (int i = 0; i < tip_headings; ++i) {
    const Point heading = direction(360.0 * i / tip_headings);
    const Point tip = std::ranges::max(corners, {}, [&](Point corner) { return dot(heading, corner); });
    if (std::ranges::find(tips, tip) == tips.end()) tips.push_back(tip);
  }
  return tips;
}

}  // namespace

Blockers::Blockers(const Shape& shape, const Obstacles& obstacles, const FitOptions& options)
    : obstacles_(obstacles.index()),
      container_(options.inside ? &options.inside->index() : nullptr),
      options_(options),
      bounds_(bounds(shape.corners())) {
  for (const double value : {options.clearance, options.tolerance.value_or(0)}) {
    if (!(value >= 0 && value < infinity)) throw Error("a clearance or tolerance is negative or not finite");
  }
  for (std::size_t piece = 0; piece < shape.size(); ++piece) {
    add_piece(shape.piece(piece));
    if (piece >= shape.follows_.size() || !shape.follows_[piece]) probes_.push_back(middle_of(shape.piece(piece)));
  }
  piece_count_ = pieces_.size();
  if (piece_count_ == 0) throw Error("the shape to place has no area");
  for (const auto& kite : shape.seals_) {
    if (add_piece(kite)) seams_.push_back(kite[2] - kite[0]);
  }
  if (piece_count_ > many_pieces) tips_ = tips_of(shape.corners());
  footprints_.reserve(pieces_.size());
  for (const Shape& piece : pieces_) footprints_.emplace_back(piece);
}

bool Blockers::add_piece(std::span<const Point> corners) {
  // Turning a shape may dent a piece by a hair, or flatten a sliver.
  std::vector<Point> hull;
  if (convex_direction(corners) == 0) corners = hull = convex_hull(corners);
  if (corners.size() < 3) return false;
  pieces_.emplace_back().add(corners);
  return true;
}

std::size_t Blockers::gather(Point origin, const Box& window) {
  const Box swept = Box{window.min + bounds_.min, window.max + bounds_.max}.grown(1.5 * options_.clearance);
  double local = std::max({magnitude(swept), magnitude(window), magnitude(bounds_)});
  double largest = std::max({magnitude(swept.shifted(origin)), magnitude(bounds_), magnitude({origin, origin})});
  const double slack = 32 * rounding_at(std::max(local, largest));
  origin_ = origin;
  window_ = window.grown(slack);
  parts_.clear();
  smallest_part_ = infinity;
  for (const ObstacleIndex* index : {&obstacles_, container_}) {
    if (index == nullptr) continue;
    index->find(swept.shifted(origin).grown(slack), found_);
    for (const std::uint32_t part : found_) {
      const Convex convex{index->corners(part), -origin, options_.clearance + index->traits(part).radius};
      if (passes_by(convex, swept.grown(slack + 1.5 * index->traits(part).radius))) continue;
      parts_.push_back(convex);
      const Box box = bounds(index->corners(part));
      smallest_part_ = std::min(smallest_part_, std::max(box.width(), box.height()));
      largest = std::max(largest, magnitude(box));
      local = std::max(local, magnitude(box.shifted(-origin)));
    }
  }
  rounding_ = rounding_at(std::max(largest, local / 2));
  tolerance_ = exact() ? 8 * rounding_ : std::max(options_.tolerance.value_or(rounding_), rounding_at(local / 2));
  return parts_.size();
}

void Blockers::build() {
  space_.clear();
  sources_.clear();
  for (const Convex& part : parts_) {
    const Box reach = bounds(part.corners).shifted(part.shift).grown(1.5 * part.margin);
    const Box pieces_in_reach{reach.min - window_.max, reach.max - window_.min};
    for (const Footprint& piece : std::span(footprints_).first(piece_count_)) {
      if (piece.bounds().intersects(pieces_in_reach)) block(part, piece);
    }
    if (part.corners.size() <= 2 && part.margin <= 2 * tolerance_) block_seams({part.corners, part.shift});
  }
}

void Blockers::block(const Convex& obstacle, const Footprint& piece) {
  piece.block(obstacle, window_, space_);
  if (space_.size() > sources_.size()) sources_.push_back({obstacle.corners, piece.shape().corners(), obstacle.margin});
}

void Blockers::block_seams(const Convex& obstacle) {
  const Point step = obstacle.corners.back() - obstacle.corners.front();
  const double size = length(step);
  for (std::size_t seal = 0; seal < seams_.size(); ++seal) {
    // An edge that slants across a seam cuts into a piece anyway.
    const Point seam = seams_[seal];
    const double longer = std::max(size, std::abs(seam.x) + std::abs(seam.y));
    if (std::abs(cross(step / longer, seam)) <= 8 * tolerance_) block(obstacle, footprints_[piece_count_ + seal]);
  }
}

std::vector<Point> Blockers::outline(std::uint32_t blocker) const {
  std::vector<Slab> slabs;
  space_.slabs_of(blocker, slabs);
  std::vector<Point> normals;
  for (const Slab& slab : slabs) normals.push_back(Point{} < slab.normal ? slab.normal : -slab.normal);
  // They all point into one half of the plane, so the turn from one to another orders them.
  std::ranges::sort(normals, [](Point a, Point b) {
    const int side = turn({}, a, b);
    return side != 0 ? side > 0 : a < b;
  });
  for (std::size_t i = 0; i < slabs.size(); ++i) normals.push_back(-normals[i]);

  // Each corner comes from those of the two shapes, since sides that are nearly parallel cross too vaguely.
  const auto [obstacle, piece, margin] = sources_[blocker];
  std::vector<Point> corners;
  Point before = normals.back();
  Calliper on_obstacle(obstacle, before + normals.front());
  Calliper on_piece(piece, -(before + normals.front()));
  for (const Point normal : normals) {
    const Point between = before + normal;
    const Point miter = between * (2 * margin / dot(between, between));
    corners.push_back(on_obstacle.turn_to(between) - on_piece.turn_to(-between) + miter);
    before = normal;
  }
  return convex_hull(corners);
}

bool Blockers::swallowed(Point position) const {
  std::vector<std::uint32_t> areas;
  return std::ranges::any_of(probes_, [&](Point probe) {
    const Point at = probe + position;
    obstacles_.add_areas_holding(at, areas);
    return !areas.empty() || (container_ != nullptr && container_->misses({at, at}));
  });
}

bool Blockers::buried(const Box& positions) const {
  const auto buries = [&](const Box& box) {
    return obstacles_.buries(box) || (container_ != nullptr && container_->misses(box));
  };
  if (buries(positions.shifted(probes_.front()))) return true;
  if (tips_.empty() || positions.width() > scale()) return false;
  const Box deep_enough =
      positions.grown(4 * options_.tolerance.value_or(0) + 32 * rounding_at(magnitude(positions) + magnitude(bounds_)));
  return std::ranges::any_of(tips_, [&](Point tip) { return buries(deep_enough.shifted(tip)); });
}

Box Blockers::extent() const {
  const Box& box = container_ != nullptr ? container_->bounds() : obstacles_.bounds();
  return Box{box.min - bounds_.max, box.max - bounds_.min}.grown(1.5 * options_.clearance);
}

}  // namespace elbowroom
