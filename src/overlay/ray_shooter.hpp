#pragma once

#include <cstdint>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "overlay/graph.hpp"

namespace elbowroom::overlay {

/// Finds what lies to the left of a point, which tells in which face the point is.
class RayShooter {
 public:
  /// Builds an index only if that many shots repay it.
  RayShooter(const Graph& graph, std::size_t shots);

  /// The first link that a ray to the left meets, from just above `point`, in the direction that has the point on its
  /// left. `none` if there is none. Edges through the point itself do not count.
  [[nodiscard]] std::uint32_t link_left_of(Point point);

 private:
  /// Some consecutive edges of a chain.
  struct Stretch {
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t chain;
  };
  struct Hit {
    std::uint32_t link = none;
    Segment upwards;
  };

  void shoot(Point point, const Stretch& stretch, Hit& hit) const;

  const Graph& graph_;
  std::vector<Stretch> stretches_;
  BoxIndex index_;
  double stride_ = 0;
  std::vector<std::uint32_t> found_;
};

}  // namespace elbowroom::overlay
