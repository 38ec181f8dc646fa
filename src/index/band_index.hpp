// An index for things that are long, thin and slanted, where upright boxes would all overlap.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// What lies both in an upright box and in a slanted rectangle. Coordinates must be far from overflowing.
struct Band {
  Band() = default;
  /// Round `points`, each multiplied by `scale`, with sides along and across `heading`. It allows for rounding.
  Band(std::span<const Point> points, Point heading, double scale = 1);

  /// True if they share a point, and false for most that do not.
  [[nodiscard]] bool may_meet(const Band& other) const;

  Box box;
  Point centre;
  Point axis;       ///< At length 1.
  Point half_size;  ///< Along the axis, and across it.
};

/// Bands can be added, and are numbered in that order. They are held in a few packed trees, each at least four times
/// the size of the next (Bentley and Saxe's logarithmic method).
class BandIndex {
 public:
  void add(const Band& band) { bands_.push_back(band); }
  /// It may still be found for a while.
  void remove(std::uint32_t number) { bands_[number].box = {}; }
  [[nodiscard]] const Band& operator[](std::uint32_t number) const { return bands_[number]; }

  /// Lets queries see all that have been added.
  void pack();
  /// Replaces `found` by the numbers of the bands that may meet `window`.
  void query(const Band& window, std::vector<std::uint32_t>& found) const;

 private:
  static constexpr std::size_t fanout = 8;

  struct Tree {
    std::uint32_t first;                    // of the bands that it holds, unless they are removed
    std::vector<std::uint32_t> numbers;     // along a Hilbert curve
    std::vector<std::vector<Band>> levels;  // above them, lowest first
  };

  /// The bands themselves are at height 0.
  [[nodiscard]] const Band& node(const Tree& tree, std::size_t height, std::size_t position) const {
    return height == 0 ? bands_[tree.numbers[position]] : tree.levels[height - 1][position];
  }
  [[nodiscard]] static std::size_t width(const Tree& tree, std::size_t height) {
    return height == 0 ? tree.numbers.size() : tree.levels[height - 1].size();
  }
  void add_level(Tree& tree) const;
  void search(const Tree& tree, std::size_t height, std::size_t first, const Band& window,
              std::vector<std::uint32_t>& found) const;

  std::vector<Band> bands_;
  std::uint32_t packed_ = 0;
  std::vector<Tree> trees_;
};

}  // namespace elbowroom
