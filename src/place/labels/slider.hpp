// The annealer's inner loop: the cheapest places on a label's tracks, as its neighbours stand at the moment.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "place/collision_space.hpp"

namespace elbowroom::labelling {

/// The offset of a label that has no seat.
inline constexpr Point nowhere{infinity, infinity};

/// One label's tracks, and its sums with each neighbour at that one's home.
struct Slideway {
  /// So many tracks are looked at together, one to a vector lane.
  static constexpr std::uint32_t width = 8;
  struct alignas(64) Bundle {
    double origin_x[width], origin_y[width], heading_x[width], heading_y[width], from[width], to[width];
    std::uint32_t size;
  };
  struct Neighbour {
    std::uint32_t number;
    std::uint32_t end;  // of its blockers
    double cost;        // of evicting it; sums of these must not round
  };

  Slideway() = default;
  Slideway(std::span<const Track> tracks, double label_tolerance);
  void add_neighbour(std::uint32_t number, double cost, const CollisionSpace& sums);

  double tolerance = 0;
  std::vector<Bundle> bundles;
  std::vector<Neighbour> neighbours;
  std::vector<std::uint32_t> blocker_ends;  // in `slabs`, after a 0
  std::vector<Slab> slabs;
};

/// Holds buffers, so each thread needs its own.
class Slider {
 public:
  /// A random one of the cheapest places on a random bundle of tracks, if that costs no more than `most_cost`. The
  /// places worth trying are the ends of a track, and those where the label touches a neighbour. It appends the
  /// neighbours that are in the way there to `evicted`.
  [[nodiscard]] std::optional<Point> choose(const Slideway& way, std::span<const Point> offsets, double most_cost,
                                            Random& random, std::vector<std::uint32_t>& evicted);
  /// Grows with the time spent, but is the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Where the tracks of a bundle pass through one neighbour. The first stands for their ends instead.
  struct alignas(64) Passage {
    double places[2][Slideway::width];  // where they enter and leave
    double costs[2][Slideway::width];   // of standing there
    double sink[Slideway::width], rise[Slideway::width];
    Slideway::Neighbour neighbour;
  };
  static constexpr std::size_t places_a_passage = 2 * Slideway::width;

 private:
  std::vector<Passage> passages_;
  std::vector<std::uint32_t> cheapest_;
  std::uint64_t work_ = 0;
};

}  // namespace elbowroom::labelling
