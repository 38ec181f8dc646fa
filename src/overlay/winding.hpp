// Stage 4: which faces each operand covers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/booleans.hpp"
#include "overlay/graph.hpp"

namespace elbowroom::overlay {

/// What is known of a face, as bits.
enum Cover : std::uint8_t {
  in_first = 1,    // operand
  in_second = 2,   // operand
  stray_hole = 4,  // it is in a hole that is outside its shell or inside another hole
  doubled = 8,     // two polygons of the first operand cover it
};

/// Which faces make the result: bit 1 for those in the first operand alone, 2 for the second alone, 3 for both.
enum class Operation : std::uint8_t { unite = 0b1110, intersect = 0b1000, subtract = 0b0010, exclude = 0b0110 };

/// Whether `operation` takes a place that has this `Cover`.
[[nodiscard]] inline bool takes(Operation operation, unsigned cover) {
  return (static_cast<unsigned>(operation) >> (cover & (in_first | in_second)) & 1) != 0;
}

[[nodiscard]] inline bool fills(FillRule rule, int winding) {
  return rule == FillRule::non_zero ? winding != 0 : rule == FillRule::positive ? winding > 0 : winding % 2 != 0;
}

/// Each path winds round a layer: a shell or a hole, which may consist of many paths. A walk from face to face keeps
/// count of the winding number of every layer, and so of which polygons and operands cover the face. That gives any
/// region its stated meaning in one pass, whichever way its rings run and however they cross.
class Winding {
 public:
  struct Layer {
    std::uint32_t polygon;
    FillRule rule;
    std::uint8_t operand;
    bool hole;
    int winding = 0;
  };

  void clear();
  /// These start a layer, to which the paths that follow belong.
  void add_shell(std::uint8_t operand, FillRule rule);
  void add_hole();
  /// Of the last layer or, if it does not wind, of none.
  void add_path(bool winds) { path_layers_.push_back(winds ? static_cast<std::uint32_t>(layers_.size() - 1) : none); }

  /// Sets `covers`.
  void walk(const Graph& graph);

  /// Without a walk, if there is just one path: the `Cover` of a place that it winds round so often.
  [[nodiscard]] unsigned cover_within_only_path(int winding) const;

  /// Holes follow their shell.
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  /// Its number, or `none`.
  [[nodiscard]] std::uint32_t layer_of(std::uint32_t path) const { return path_layers_[path]; }
  [[nodiscard]] std::uint32_t polygon_of(std::uint32_t path) const { return layers_[path_layers_[path]].polygon; }

  std::vector<std::uint8_t> covers;  // for each face

 private:
  struct Polygon {
    int shells = 0;  // that are filled here: 0 or 1
    int holes = 0;

    [[nodiscard]] int covers() const { return static_cast<int>(shells > 0) & static_cast<int>(holes == 0); }
    [[nodiscard]] int strays() const { return static_cast<int>(holes > shells); }
  };
  struct Visit {
    std::uint32_t entered_over;  // link
    std::uint32_t next;          // link to try
  };

  /// Steps from the right of `link` to its left.
  void cross(const Graph& graph, std::uint32_t link);

  std::vector<std::uint32_t> path_layers_;
  std::vector<Layer> layers_;
  std::vector<Polygon> polygons_;
  int covering_[2] = {};  // polygons, for each operand
  int strays_ = 0;

  std::vector<std::uint32_t> first_links_;  // of each face
  std::vector<std::uint32_t> next_links_;   // of the same face
  std::vector<Visit> visits_;
};

}  // namespace elbowroom::overlay
