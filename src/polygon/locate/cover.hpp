// Which polygons are filled, while a sweep changes the winding numbers of their rings.
#pragma once

#include <span>
#include <vector>

#include "polygon/locate/raster.hpp"

namespace elbowroom::locating {

/// A set of small numbers. Each level has a bit for each word of the one below that is not zero.
class NumberSet {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  explicit NumberSet(std::size_t limit);
  void toggle(std::uint32_t number);
  /// The least member that is `number` or more, or `none`.
  [[nodiscard]] std::uint32_t next(std::uint32_t number, std::size_t level = 0) const;

 private:
  std::vector<std::vector<std::uint64_t>> levels_;
};

class Cover {
 public:
  /// Starts from the winding numbers that the runs of the coarser cell hold.
  explicit Cover(std::span<const Run> runs);

  /// To the ring of that run.
  void add_winding(std::uint32_t run, std::int32_t gain) {
    Ring& ring = rings_[ring_of_run_[run]];
    std::int32_t& vetoes = polygons_[ring.polygon].vetoes;
    const bool was_filled = vetoes == 0;
    vetoes += veto(ring.winding + gain, ring.hole) - veto(ring.winding, ring.hole);
    ring.winding += gain;
    if (was_filled != (vetoes == 0)) filled_.toggle(ring.polygon);
  }
  /// The first region that is filled, or -1.
  [[nodiscard]] Cell answer() const { return region_of(filled_.next(0)); }
  /// Replaces `runs` by those of a cell that `strokes` pass through, less those that cannot change an answer there.
  /// If that leaves none, the result is the answer for the whole cell.
  Cell describe_cell(std::span<const Stroke* const> strokes, std::vector<Run>& runs) const;

 private:
  struct Ring {
    std::int32_t winding;
    std::uint32_t polygon;
    bool hole;
  };
  struct Polygon {
    std::int32_t vetoes;  // its rings that keep it from being filled
    std::uint32_t region;
  };

  [[nodiscard]] const Ring& ring_of(const Stroke* stroke) const { return rings_[ring_of_run_[stroke->run]]; }
  [[nodiscard]] Cell region_of(std::uint32_t polygon) const {
    return polygon == NumberSet::none ? -1 : static_cast<Cell>(polygons_[polygon].region);
  }
  [[nodiscard]] Cell backdrop(std::span<const Stroke* const> strokes) const;
  std::size_t add_polygon(std::span<const Stroke* const> strokes, std::vector<Run>& runs) const;

  std::vector<std::uint32_t> ring_of_run_;
  std::vector<Ring> rings_;
  std::vector<Polygon> polygons_;
  NumberSet filled_;
};

}  // namespace elbowroom::locating
