#include "overlay/outlines.hpp"

#include <atomic>

#include "elbowroom/predicates.hpp"
#include "overlay/pairs.hpp"

namespace elbowroom::overlay {
namespace {

constexpr std::size_t most_edges_kept = 1 << 15;

thread_local std::vector<Edge> spare_edges;

}  // namespace

Outlines::Outlines(const Operand& first, const Operand& second, const Box& window) : edges_(std::move(spare_edges)) {
  edges_.clear();
  first.for_each_edge(window, [&](const Segment& edge, std::uint32_t ring) { edges_.push_back({edge, ring, 0}); });
  border_ = edges_.size();
  second.for_each_edge(window, [&](const Segment& edge, std::uint32_t ring) { edges_.push_back({edge, ring, 1}); });
}

Outlines::~Outlines() {
  if (edges_.size() <= most_edges_kept) spare_edges = std::move(edges_);
}

std::optional<Outlines::Meeting> Outlines::find_meeting() const {
  // Pairs are tried one by one for about as long as a proper search would take.
  std::size_t tries = 0;
  const bool first_is_shorter = edges(0).size() < edges(1).size();
  const std::span<const Edge> longer = edges(first_is_shorter ? 1 : 0);
  for (const Edge& one : edges(first_is_shorter ? 0 : 1)) {
    tries += longer.size();
    if (tries > 1024 + 8 * edges_.size()) return find_meeting_among_many();
    const Box box = bounds(one.segment);
    for (const Edge& other : longer) {
      const Box near = bounds(other.segment);
      // One branch that is seldom taken, rather than four that could not be guessed.
      const double gap = std::max(std::max(near.min.x - box.max.x, box.min.x - near.max.x),
                                  std::max(near.min.y - box.max.y, box.min.y - near.max.y));
      if (gap <= 0 && intersects(one.segment, other.segment))
        return first_is_shorter ? Meeting{&one, &other} : Meeting{&other, &one};
    }
  }
  return std::nullopt;
}

std::optional<Outlines::Meeting> Outlines::find_meeting_among_many() const {
  Paths paths;
  std::vector<const Edge*> edge_at;  // each point
  for (const Edge& edge : edges_) {
    const Edge* before = edge_at.empty() ? nullptr : edge_at.back();
    if (before == nullptr || before->segment.to != edge.segment.from || before->operand != edge.operand) {
      if (before != nullptr) paths.end_path();
      paths.points.push_back(edge.segment.from);
      edge_at.resize(paths.points.size() - 1);
    }
    paths.points.push_back(edge.segment.to);
    edge_at.push_back(&edge);
  }
  paths.end_path();

  std::atomic<bool> found = false;
  std::optional<Meeting> meeting;
  PairFinder().find(paths, [&](std::span<const EdgePair> pairs) {
    for (const auto [first, second] : pairs) {
      const Meeting pair{edge_at[first], edge_at[second]};
      if (pair[0]->operand == pair[1]->operand || found) continue;
      if (intersects(pair[0]->segment, pair[1]->segment) && !found.exchange(true)) meeting = pair;
    }
  });
  return meeting;
}

}  // namespace elbowroom::overlay
