// The rim of the free space: the parts of the blockers' sides that are in no other blocker.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "place/collision_space.hpp"

namespace elbowroom {

/// A table of tracks, laid out for vector code. The origin of each is the point of its line nearest to (0, 0). It is
/// outside all blockers where it is clear, and within the tolerance of that where it is afloat. It is gone once nothing
/// is afloat.
struct RimPieces {
  enum Column : std::uint8_t {
    origin_x,
    origin_y,
    heading_x,
    heading_y,
    clear_from,
    clear_to,
    afloat_from,
    afloat_to,
    owner,
    squared_distance,
    column_count,
  };

  [[nodiscard]] double* operator[](std::size_t column) { return cells.data() + column * capacity; }
  [[nodiscard]] const double* operator[](std::size_t column) const { return cells.data() + column * capacity; }
  /// Makes room for so many more, and for a vector to reach past them.
  void reserve(std::size_t more) {
    if (size + more + CollisionSpace::group_size > capacity) grow(size + more);
  }
  void grow(std::size_t least);
  /// There must be room for it.
  void append(const Track& track, std::size_t blocker) {
    const auto [origin, heading, stretch] = track;
    const double row[column_count] = {origin.x,     origin.y,     heading.x,
                                      heading.y,    stretch.from, stretch.to,
                                      stretch.from, stretch.to,   static_cast<double>(blocker)};
    for (std::size_t column = 0; column < column_count; ++column) (*this)[column][size] = row[column];
    ++size;
  }
  void copy(std::size_t from, std::size_t to) {
    for (std::size_t column = 0; column < column_count; ++column) (*this)[column][to] = (*this)[column][from];
  }
  /// The last one takes its place.
  void remove(std::size_t index) { copy(--size, index); }

  std::vector<double> cells;
  std::size_t capacity = 0;
  std::size_t size = 0;
};

/// The rim of some dozens of blockers, as pieces that are kept up to date while one after another is added. The time
/// grows with the square of their number; `RimSearch` shares out more. Its buffers serve many uses.
class Rim {
 public:
  struct Limits {
    std::optional<Box> window;             // pieces are clipped to it
    double radius = infinity;              // those further than this from (0, 0) are left out
    double tolerance = 0;                  // how deep a piece may lie in a blocker
    double rounding = 0;                   // how far out a side may be
    std::size_t most_blockers = SIZE_MAX;  // for `nearest`
  };

  /// Starts afresh.
  void reset(const Limits& limits);
  void add(std::span<const Slab> blocker);

  [[nodiscard]] std::size_t size() const { return pieces_.size; }
  /// Its blocker is on its left.
  [[nodiscard]] Track piece(std::size_t index) const;
  /// Blockers count in the order of adding.
  [[nodiscard]] std::uint32_t blocker_of(std::size_t index) const {
    return static_cast<std::uint32_t>(pieces_[RimPieces::owner][index]);
  }

  /// What the caller thinks of a position that is outside all blockers.
  enum class Verdict {
    good,
    swallowed,  // it is inside a filled area whose edges are among the blockers
    blocked,    // the caller has written out one more blocker, which may hold it
    bad,        // so is all of the piece that it came from, for all the caller cares
  };
  using Judge = std::function<Verdict(Point position, std::vector<Slab>& blocker)>;

  /// The good position within the limits that is nearest to `target`, from which they count. Most blockers have no say
  /// in it, so this starts afresh with none, and adds one only when the best position so far lies inside it.
  [[nodiscard]] std::optional<Point> nearest(const CollisionSpace& space, Point target, const Limits& limits,
                                             const Judge& judge);
  /// Whether `nearest` found nothing only because it would have needed too many blockers.
  [[nodiscard]] bool gave_up() const { return size() > 0; }

  /// Grows with the time spent in all uses, but is the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  /// The target, or else the sides of the window that face it.
  void add_first_pieces();
  [[nodiscard]] std::size_t nearest_piece() const;

  Limits limits_;
  std::vector<Slab> slabs_;
  std::vector<std::uint32_t> starts_;  // of each blocker in `slabs_`, after those of the window
  RimPieces pieces_;
  std::uint64_t work_ = 0;

  std::vector<bool> taken_;
  std::vector<Slab> next_;
};

}  // namespace elbowroom
