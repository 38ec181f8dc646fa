// The overlay engine. Paths go in, and pass through five stages:
//   1. pairs    finds the edges that meet: by their boxes or, where those mislead, by a partition
//   2. noder    splits them there, with columns as its fallback
//   3. graph    joins them into faces, and nests separate pieces by shooting rays
//   4. winding  works out what covers each face
//   5. rings    traces the border of the chosen faces
// Where a few paths only cross plainly, a weave does the work of the last three.
// Booleans, offsets, Minkowski sums and validity differ only in the paths that they put in and the faces they choose.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/large_pages.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/region.hpp"
#include "overlay/graph.hpp"
#include "overlay/noder.hpp"
#include "overlay/paths.hpp"
#include "overlay/rings.hpp"
#include "overlay/weave.hpp"
#include "overlay/winding.hpp"

namespace elbowroom::overlay {

/// Those chains or strands of the first `line_count` paths for which `keep` holds, joined where they follow each other.
template <class Parts, class Keep>
[[nodiscard]] Lines kept_lines(const Paths& paths, const Parts& parts, std::size_t line_count, Keep keep) {
  Lines kept;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  const auto add = [&] { kept.add(std::span(paths.points).first(end).subspan(begin)); };
  for (std::uint32_t number = 0; number < parts.size() && parts[number].path < line_count; ++number) {
    if (!keep(number)) continue;
    if (parts[number].first + 1 != end) {
      add();
      begin = parts[number].first;
    }
    end = parts[number].last + 1;
  }
  add();
  return kept;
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
  void reserve(std::size_t points) { reserve_large(stages_->paths.points, points); }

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

  /// Instead, if the first `line_count` paths are lines and the rest rings: the parts of those that are in the first
  /// operand or on its border, or else the other parts.
  [[nodiscard]] Lines finish_lines(std::uint32_t line_count, bool inside);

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
    Weave weave;
    std::vector<std::uint8_t> chosen;
  };

 private:
  /// False if it does not suit.
  [[nodiscard]] bool weave(Operation operation, std::uint32_t path_count);
  void find_faces();
  [[nodiscard]] bool is_one_simple_ring() const;

  std::unique_ptr<Stages> stages_;
};

}  // namespace elbowroom::overlay
