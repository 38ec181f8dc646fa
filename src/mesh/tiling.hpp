// Tiles that cover a box, as rings of shared corners.
//
// Each edge is either on a side of the box or run once each way, so the rings together wind once round every point of
// the box. Merging two corners keeps that true. If, besides, each ring is simple and anticlockwise or has no area, then
// no point is in two tiles or in none. So a check of each ring by itself proves the whole, however corners were
// rounded.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/compact.hpp"
#include "core/disjoint_sets.hpp"
#include "elbowroom/primitives.hpp"

namespace elbowroom::mesh {

class Tiling {
 public:
  enum class Shape : std::uint8_t { sound, flat, tangled, unlisted };
  struct Tile {
    std::uint32_t site;
    std::uint32_t begin;  // in `corners`
    std::uint32_t size = 0;
    std::uint32_t lowest = 0;  // the position in its ring of the least corner, by x and then y, if it is sound
    Shape shape = Shape::flat;
  };

  /// Merges corners, the nearest first, until each tile is sound or flat.
  void untangle();
  /// The same, and until no edge is shorter than `shortest`, but for those between two sides or corners of the box.
  void merge_edges_below(double shortest);

  /// It sets `lowest`, and writes over `outline`.
  [[nodiscard]] Shape shape_of(Tile& tile, std::vector<Point>& outline) const;
  [[nodiscard]] std::span<const std::uint32_t> ring(const Tile& tile) const {
    return {corners.data() + tile.begin, tile.size};
  }

  Box box;
  std::vector<Point> points;           // some are in no ring
  std::vector<std::uint32_t> corners;  // positions in `points`. No ring has one twice in a row
  std::vector<Tile> tiles;

 private:
  struct Edge {
    double length;
    std::uint32_t from;
    std::uint32_t to;
  };

  /// It sets `lowest`.
  [[nodiscard]] bool is_plainly_convex(Tile& tile) const;
  [[nodiscard]] unsigned sides_at(std::uint32_t corner) const;
  [[nodiscard]] bool can_merge(std::uint32_t a, std::uint32_t b) const;
  void add_edges_that_can_merge(const Tile& tile, double below, std::vector<Edge>& edges) const;
  /// Shortest first, each unless earlier merges have made it longer than `longest`.
  void merge(std::vector<Edge>& edges, double longest, DisjointSets& merged);
  void follow_merges(Tile& tile, DisjointSets& merged);
  /// Returns whether it merged anything.
  bool mend(Tile& tile, DisjointSets& merged);
  void check_tiles();
};

/// Neighbours are a little before or after one another in the lists, in no order that the CPU would foresee. So a pass
/// fetches what lies some way ahead of a position.
template <class Items>
void fetch_ahead(const Items& items, std::size_t position) {
  constexpr std::size_t bytes_ahead = 1 << 15;
  const std::size_t ahead = position + bytes_ahead / sizeof(items[0]);
  if (!compact && ahead < items.size()) __builtin_prefetch(&items[ahead], 0, 2);
}

/// Calls `prepare` for each of a few hundred tiles and then `visit`, and so on, both with the tile's position. Tiles of
/// one size are visited in a row, so that the CPU can guess where a loop over their corners ends.
void for_each_by_size(std::span<const Tiling::Tile> tiles, std::size_t begin, std::size_t end, const auto& prepare,
                      const auto& visit) {
  constexpr std::size_t block = 256;
  constexpr std::uint32_t largest = 11;
  for (; begin < end; begin += block) {
    std::array<std::array<std::uint16_t, block>, largest + 1> lists;
    std::array<std::uint32_t, largest + 1> counts{};
    for (std::size_t tile = begin; tile < std::min(begin + block, end); ++tile) {
      const std::uint32_t size = std::min(tiles[tile].size, largest);
      lists[size][counts[size]++] = static_cast<std::uint16_t>(tile - begin);
      prepare(tile);
    }
    for (std::uint32_t size = 0; size <= largest; ++size) {
      for (const std::uint16_t offset : std::span(lists[size]).first(counts[size])) visit(begin + offset);
    }
  }
}

/// The Voronoi cells of the distinct sites in a box, untangled. Tiles that are near in the list are near in the plane.
///
/// If it is given `twins`, it stores the triangulation's there, and may leave sound tiles `unlisted`. The corners of
/// such a tile are the numbers of the triangles round its site, and its `lowest` is the half-edge that leads into that
/// one.
[[nodiscard]] Tiling voronoi_tiling(std::span<const Point> sites, const Box& box,
                                    std::vector<std::uint32_t>* twins = nullptr);

[[nodiscard]] inline bool has_area(const Box& box) { return box.width() > 0 && box.height() > 0; }

}  // namespace elbowroom::mesh
