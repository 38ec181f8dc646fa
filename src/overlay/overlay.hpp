// The overlay engine. Paths go in, and pass through five stages:
//   1. pairs    finds the edges that meet: by their boxes or, where those mislead, by a partition
//   2. noder    splits them there, with columns as its fallback
//   3. graph    joins them into faces, and nests separate pieces by shooting rays
//   4. winding  works out what covers each face
//   5. rings    traces the border of the chosen faces
// Booleans, offsets, Minkowski sums and validity differ only in the paths that they put in and the faces they choose.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "elbowroom/booleans.hpp"
#include "elbowroom/region.hpp"
#include "overlay/graph.hpp"
#include "overlay/noder.hpp"
#include "overlay/paths.hpp"
#include "overlay/rings.hpp"
#include "overlay/winding.hpp"

namespace elbowroom::overlay {

/// Which faces make the result: bit 1 for those in the first operand alone, 2 for the second alone, 3 for both.
enum class Operation : std::uint8_t { unite = 0b1110, intersect = 0b1000, subtract = 0b0010, exclude = 0b0110 };

/// Whether `operation` takes a place that has this `Cover`.
[[nodiscard]] inline bool takes(Operation operation, unsigned cover) {
  return (static_cast<unsigned>(operation) >> (cover & (in_first | in_second)) & 1) != 0;
}

/// One job. It borrows its buffers from those that its thread has used before, so a small job allocates only its
/// result.
class Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  /// Spares a large job the copying, and the memory, of growing to so many points.
  void reserve(std::size_t points) { stages_->paths.points.reserve(points); }

  /// Adds a region to operand 0 or 1, with its stated meaning. Each ring becomes one path.
  void add(const Region& region, std::uint8_t operand = 0);
  /// Leaves out the rings that make no difference within `window`.
  void add_near(const Region& region, const Box& window, std::uint8_t operand = 0);
  void add_polygon(const Region& region, std::size_t polygon, std::uint8_t operand = 0);

  /// Adds to an operand the area that the paths which follow, taken together, fill by `rule`.
  void begin_layer(FillRule rule, std::uint8_t operand = 0) { stages_->winding.add_shell(operand, rule); }
  /// A path need not be closed, so long as as many of the layer's paths end at each point as start there.
  void add_path(std::span<const Point> path);
  /// A line that bounds nothing, but cuts faces and is cut like any path.
  void add_line(std::span<const Point> line);

  /// Does all that is left to do.
  [[nodiscard]] Region finish(Operation operation = Operation::unite);

  /// Instead, for a closer look: works out the faces and what covers them.
  void arrange();
  /// The same, with no rounding at all, if no two edges cross. Otherwise it stops, and returns a place where two do.
  [[nodiscard]] std::optional<Point> arrange_unless_crossed();

  // After arranging.
  [[nodiscard]] const Paths& paths() const { return stages_->paths; }
  [[nodiscard]] const Graph& graph() const { return stages_->graph; }
  [[nodiscard]] const Winding& winding() const { return stages_->winding; }
  [[nodiscard]] Region result(Operation operation = Operation::unite);
  /// The union of the faces for which `chosen` is 1. The outer face must not be one.
  [[nodiscard]] Region result(std::span<const std::uint8_t> chosen) { return stages_->rings.build(graph(), chosen); }

  struct Stages {
    Paths paths;
    Noder noder;
    Graph graph;
    Winding winding;
    RingBuilder rings;
    std::vector<std::uint8_t> chosen;
  };

 private:
  void find_faces();
  [[nodiscard]] bool is_one_simple_ring() const;

  std::unique_ptr<Stages> stages_;
};

}  // namespace elbowroom::overlay
