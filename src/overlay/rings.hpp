// Stage 5: the border of the chosen faces, as polygons that are valid by the OGC rules and in the canonical order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/disjoint_sets.hpp"
#include "elbowroom/region.hpp"
#include "overlay/graph.hpp"
#include "overlay/ring_set.hpp"

namespace elbowroom::overlay {

class RingBuilder {
 public:
  /// `chosen` is 1 or 0 for each face.
  [[nodiscard]] Region build(const Graph& graph, std::span<const std::uint8_t> chosen);

 private:
  void trace(const Graph& graph, std::span<const std::uint8_t> chosen, std::uint32_t first);
  void add_ring(const Graph& graph, std::span<const std::uint32_t> links);

  DisjointSets areas_;               // chosen faces that share an edge are one polygon
  std::vector<std::uint8_t> to_do_;  // for each link
  std::vector<std::uint32_t> trail_;
  std::vector<std::uint32_t> places_in_trail_;  // for each node
  RingSet rings_;
};

}  // namespace elbowroom::overlay
