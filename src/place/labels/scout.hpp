// Where one label may stand by the rule. All the solver's collision queries are here, and none of its choices.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "place/labels/board.hpp"
#include "place/labels/leaders.hpp"
#include "place/rim.hpp"

namespace elbowroom::labelling {

/// Which other labels are in the way.
enum class Company : std::uint8_t { all, fixed_only };

/// Holds buffers, so each thread needs its own.
class Scout {
 public:
  explicit Scout(const Board& board) : board_(board), leaders_(board) {}

  /// The cheapest seat that needs no leader.
  [[nodiscard]] std::optional<Seat> beside(std::uint32_t label, Company company, double most_cost = infinity);
  /// For a label with an anchor and no rails, the seat without a leader that is about furthest in one direction.
  [[nodiscard]] std::optional<Seat> beside_towards(std::uint32_t label, Point heading);
  /// The cheapest seat with a leader. Unless it is `thorough`, it looks only on rings round the anchor.
  [[nodiscard]] std::optional<Seat> with_leader(std::uint32_t label, Company company, bool thorough = true);
  /// The stretches that the label could slide along without a leader, were it not for the labels that may move.
  [[nodiscard]] std::vector<Track> tracks(std::uint32_t label);
  /// The seat of the same kind that is nearest to the one that a placed label has, for when its spacing has changed.
  [[nodiscard]] std::optional<Seat> step_aside(std::uint32_t label, double longest_step);
  /// The labels that an existing label would clash with at home. Valid until the next call.
  [[nodiscard]] const std::vector<std::uint32_t>& clashes_at_home(std::uint32_t label);

  /// How much a drafter would mind a seat without a leader: its distance from home, and more if it strays from
  /// its anchor.
  [[nodiscard]] double cost(std::uint32_t label, Point offset) const;
  /// Whether a label that may move was in the way of the last query.
  [[nodiscard]] bool met_movers() const {
    return std::ranges::any_of(others_, [&](std::uint32_t other) { return board_.seats[other].yields(); });
  }
  /// Grows with the time spent, but is the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_ + rim_.work(); }

 private:
  void start(std::uint32_t label, const Box& window);
  void gather(std::uint32_t label, Range range, Company company, const Box& window = {});
  void block_part(std::uint32_t part);
  void block_seat(std::uint32_t other);
  void block_behind_wall(std::span<const Point> corners);
  void block_outside(const std::array<Slab, 4>& octagon);

  [[nodiscard]] double rival_gap(const Anchor& rival, double own_gap) const;
  [[nodiscard]] bool swallowed(Point offset) const;
  [[nodiscard]] double search_radius() const;
  [[nodiscard]] std::optional<Seat> nearest_beside(Point target, double radius);
  [[nodiscard]] std::optional<Seat> nearest_with_leader(Point target, double radius);
  [[nodiscard]] bool is_blocked(const Track& track);
  /// These three append to `free_`.
  void add_free_parts(const Track& track, const CollisionSpace* more = nullptr);
  void add_free_ring(double gap);
  void add_free_rails();

  const Board& board_;
  std::uint64_t work_ = 0;

  // Of the label that was gathered for last.
  std::uint32_t label_ = 0;
  const Player* player_ = nullptr;
  Box window_;
  double longest_move_ = 0;  // shrinks as better seats are found
  CollisionSpace space_;
  std::vector<std::uint32_t> parts_;
  std::vector<std::uint32_t> others_;
  std::vector<Anchor> rivals_;

  Rim rim_;
  LeaderRouter leaders_;
  CollisionSpace rival_space_;
  std::vector<Track> sides_;
  std::vector<Track> free_;
  std::vector<Cut> cuts_;
};

}  // namespace elbowroom::labelling
