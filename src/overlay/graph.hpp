// Stage 3: the noded paths as a planar graph, with its faces. Every decision from here on is exact.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/disjoint_sets.hpp"
#include "overlay/noder.hpp"
#include "overlay/paths.hpp"
#include "overlay/point_numbers.hpp"

namespace elbowroom::overlay {

/// A stretch of a path from one junction to the next. Nothing meets it between them, so it is handled as a whole.
struct Chain {
  std::uint32_t first;   // point
  std::uint32_t last;    // point
  std::uint32_t lowest;  // point, by x and then y
  std::uint32_t path;
};

/// A chain in one direction. Link 2c runs along chain c and link 2c + 1 against it, so `link ^ 1` is the way back.
struct Link {
  std::uint32_t node;  // that it starts from
  std::uint32_t next;  // round the face on its left
  std::uint32_t face;  // on its left
  /// Links that run over the same edge form a list. Only the first, the original, is part of the graph.
  std::uint32_t original;
  std::uint32_t next_copy;
};

class Graph {
 public:
  static constexpr std::uint32_t outer_face = 0;

  /// A ray to the left, from just above the lowest point of a connected piece.
  struct Shot {
    Point from;
    std::uint32_t cycle;  // round the outside of the piece
    /// The first that it meets, in the direction that has the piece on its left. Edges through `from` do not count.
    std::uint32_t link = none;
  };

  /// `paths` are noded, by `noder`, and must outlive the use of the graph.
  void build(const Paths& paths, const Noder& noder);

  [[nodiscard]] std::uint32_t link_count() const { return static_cast<std::uint32_t>(links.size()); }
  [[nodiscard]] bool is_original(std::uint32_t link) const { return links[link].original == link; }
  [[nodiscard]] Point point(std::uint32_t number) const { return paths_->points[number]; }
  [[nodiscard]] const Point* points() const { return paths_->points.data(); }
  [[nodiscard]] Point start_of(std::uint32_t link) const { return nodes[links[link].node]; }
  /// The point after that.
  [[nodiscard]] Point second_of(std::uint32_t link) const {
    return point(link % 2 == 0 ? chains[link / 2].first + 1 : chains[link / 2].last - 1);
  }

  std::vector<Chain> chains;  // in the order of the paths
  std::vector<Link> links;
  PointNumbers nodes;
  std::uint32_t face_count = 0;

 private:
  /// A link that leaves a node, and where it heads.
  struct Spoke {
    Point towards;
    std::uint32_t link;
    std::uint32_t sector;  // by the signs of its step, in the order of `comes_first`. Set only where that is used
  };

  void cut_into_chains(const Noder& noder);
  void number_nodes();
  void order_round_nodes();
  static void find_sectors(Point hub, std::span<Spoke> spokes);
  [[nodiscard]] static bool comes_first(Point hub, const Spoke& a, const Spoke& b);
  [[nodiscard]] std::span<Spoke> spokes_of(std::uint32_t node);
  [[nodiscard]] bool link_plain_node(Point hub, std::span<const Spoke> spokes);
  void link_any_node(Point hub, std::span<Spoke> spokes);
  [[nodiscard]] std::uint32_t trace_cycles();
  [[nodiscard]] Point lowest_on(std::uint32_t chain) const { return point(chains[chain].lowest); }
  void find_pieces(std::uint32_t cycle_count);
  void join_cycles_into_faces(std::uint32_t cycle_count);
  [[nodiscard]] std::uint32_t outside_link(std::uint32_t chain);

  const Paths* paths_ = nullptr;
  std::vector<std::uint32_t> spoke_ends_;  // for each node
  std::vector<Spoke> spokes_;
  std::vector<std::uint32_t> lowest_chains_;  // of each connected piece
  std::vector<Shot> shots_;
  std::vector<std::uint32_t> face_numbers_;
  DisjointSets sets_;
};

}  // namespace elbowroom::overlay
