// An index that takes about as long to build as a few searches without one, for queries too few to repay a grid.
#pragma once

#include <span>
#include <vector>

#include "elbowroom/box_index.hpp"
#include "polygon/locate/runs.hpp"

namespace elbowroom::locating {

/// The rings, cut into stretches with a box round each. A search looks only at those that the point's ray meets.
class Sketch {
 public:
  Sketch(const Point* vertices, std::span<const Run> rings);

  [[nodiscard]] Whereabouts search(const Point* vertices, const Point& point) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_for(stretches_.capacity()); }
  /// An upper bound, before it is built.
  [[nodiscard]] static std::size_t bytes_for(std::span<const Run> rings) { return bytes_for(stretches_in(rings)); }

 private:
  static constexpr std::uint32_t longest = 32;

  struct Stretch {
    Run run;
    std::uint32_t ring;
    std::uint32_t polygon;
    double left;
  };

  [[nodiscard]] static std::size_t stretches_in(std::span<const Run> rings);
  [[nodiscard]] static std::size_t bytes_for(std::size_t count) {
    return count * (sizeof(Stretch) + sizeof(std::uint32_t)) + (count / 7 + 8) * sizeof(BoxIndex::Node);
  }

  std::vector<Stretch> stretches_;
  BoxIndex index_;
};

}  // namespace elbowroom::locating
