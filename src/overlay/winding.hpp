// Stage 4: which faces each operand covers.
#pragma once

#include <cstdint>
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

/// Each path winds round a layer: a shell or a hole, which may consist of many paths. A walk from face to face keeps
/// count of the winding number of every layer, and so of which polygons and operands cover the face. That gives any
/// region its stated meaning in one pass, whichever way its rings run and however they cross.
class Winding {
 public:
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

  [[nodiscard]] std::uint32_t polygon_of(std::uint32_t path) const { return layers_[path_layers_[path]].polygon; }

  std::vector<std::uint8_t> covers;  // for each face

 private:
  struct Layer {
    std::uint32_t polygon;
    FillRule rule;
    bool hole;
    int winding = 0;
  };
  struct Polygon {
    std::uint8_t operand;
    int shells = 0;  // that are filled here: 0 or 1
    int holes = 0;
  };
  struct Visit {
    std::uint32_t entered_over;  // link
    std::uint32_t next;          // link to try
  };

  /// Steps from the right of `link` to its left.
  void cross(const Graph& graph, std::uint32_t link);
  void tally(const Polygon& polygon, int sign);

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
