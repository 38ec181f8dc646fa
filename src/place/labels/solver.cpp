// The label solver's choices: who goes first, who gives way, and when to give up.
#include <algorithm>
#include <functional>
#include <utility>

#include "core/checkpoint.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "elbowroom/labels.hpp"
#include "place/labels/annealer.hpp"
#include "place/labels/board.hpp"
#include "place/labels/scout.hpp"

namespace elbowroom {
namespace labelling {
namespace {

using State = Seat::State;

bool wants_more_spacing(const Player& player) {
  return player.label->spacing > player.label->clearance && player.label->rails.empty();
}

/// Solves clusters, one after another.
class ClusterSolver {
 public:
  ClusterSolver(Board& board, Stage& stage) : board_(board), scout_(board), stage_(stage) {}

  /// Seats as many labels as it can without leaders.
  void seat_beside(std::span<const std::uint32_t> cluster) {
    for (const std::uint32_t label : cluster) {
      if (absent(label)) go_home(label);
    }
    bool any_crowded_out = false;
    for (const std::uint32_t label : cluster) {
      if (!absent(label) || swamped(label) || take(label, beside(label))) continue;
      const bool has_room = scout_.met_movers() && scout_.beside(label, Company::fixed_only);
      board_.prospects[label] = has_room ? Prospect::beside : Prospect::not_beside;
      any_crowded_out = any_crowded_out || has_room || board_.players[label].may_stay;
    }
    if (!any_crowded_out) return;

    // Annealing leaves labels wherever they last touched something.
    Random random = random_for(cluster);
    const std::vector<std::uint32_t> moved =
        anneal(board_, cluster, scout_, random, [&](double done) { report(cluster, done); });
    for (const std::uint32_t label : moved) improve(label);

    // The annealer knows only the rings. Between them there may be room that saves a leader.
    std::vector<std::uint32_t> waiting;
    std::copy_if(cluster.begin(), cluster.end(), std::back_inserter(waiting), [&](std::uint32_t label) {
      return absent(label) && board_.players[label].may_lead && board_.prospects[label] < Prospect::not_beside;
    });
    retry(waiting, Range::beside, random);
  }

  /// Gives the others leaders, or leaves them where they were.
  void seat_the_rest(std::span<const std::uint32_t> cluster) {
    std::vector<std::uint32_t> queue;
    std::copy_if(cluster.begin(), cluster.end(), std::back_inserter(queue), [&](auto label) { return absent(label); });
    if (queue.empty()) return;
    std::vector<std::uint32_t> left_over;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::uint32_t label = queue[next];
      if (!swamped(label)) {
        if (seat(label, Range::leader) || pull_rank(label, queue)) continue;
        if (fits_alone(label)) {
          left_over.push_back(label);
        } else {
          board_.prospects[label] = Prospect::none;
        }
      }
      if (board_.players[label].label->existing) pin(label, queue);
    }
    Random random = random_for(cluster);
    retry(left_over, Range::leader, random);
    for (const std::uint32_t label : queue) improve(label);
    // A label that was moved for one that has since moved away itself goes back.
    for (const std::uint32_t label : cluster) {
      if (board_.seats[label].state != State::fixed) go_home(label);
    }
  }

  /// Gives labels the spacing that has just been widened, where a short step will do.
  void spread(std::span<const std::uint32_t> cluster) {
    for (const std::uint32_t label : cluster) {
      const Player& player = board_.players[label];
      if (board_.seats[label].state == State::placed && wants_more_spacing(player))
        take(label, scout_.step_aside(label, player.spacing));
    }
  }

  void finish(std::span<const std::uint32_t> cluster) {
    report(cluster, 1);
    reported_ = 0;
  }

 private:
  void report(std::span<const std::uint32_t> cluster, double done) {
    const auto labels = static_cast<std::size_t>(done * static_cast<double>(cluster.size()));
    stage_.advance(labels - std::exchange(reported_, labels));
  }

  std::optional<Seat> beside(std::uint32_t label, double most_cost = infinity) {
    checkpoint();
    return board_.prospects[label] >= Prospect::not_beside ? std::nullopt
                                                           : scout_.beside(label, Company::all, most_cost);
  }

  [[nodiscard]] Random random_for(std::span<const std::uint32_t> cluster) const {
    return Random(Random(board_.options.seed).bits() + cluster.front());
  }
  [[nodiscard]] bool absent(std::uint32_t label) const { return board_.seats[label].state == State::absent; }

  [[nodiscard]] bool swamped(std::uint32_t label) const { return board_.prospects[label] == Prospect::swamped; }

  [[nodiscard]] bool circles_anchor(std::uint32_t label) const {
    const Label& own = *board_.players[label].label;
    return own.anchor && own.rails.empty() && board_.prospects[label] < Prospect::not_beside;
  }

  bool take(std::uint32_t label, const std::optional<Seat>& found) {
    if (found) board_.seats[label] = *found;
    return found.has_value();
  }

  bool go_home(std::uint32_t label) {
    return board_.players[label].may_stay && scout_.clashes_at_home(label).empty() && take(label, Seat{State::home});
  }

  bool seat(std::uint32_t label, Range range, bool thorough = true) {
    return go_home(label) || take(label, beside(label)) ||
           (range == Range::leader && take(label, scout_.with_leader(label, Company::all, thorough)));
  }

  bool fits_alone(std::uint32_t label) {
    return board_.players[label].may_stay ||
           (board_.prospects[label] < Prospect::not_beside && scout_.beside(label, Company::fixed_only)) ||
           scout_.with_leader(label, Company::fixed_only);
  }

  /// Moves a label to a cheaper seat, if there is one.
  void improve(std::uint32_t label) {
    const Seat now = board_.seats[label];
    if (now.state != State::placed || go_home(label)) return;
    take(label, beside(label, now.leader ? infinity : scout_.cost(label, now.offset)));
  }

  /// Seats a label in spite of those of lower priority. Any that it displaces must look again.
  bool pull_rank(std::uint32_t label, std::vector<std::uint32_t>& queue) {
    const Player& player = board_.players[label];
    std::vector<std::uint32_t> lesser;
    board_.find_seated(label, player.sweep(player.window(Range::leader)), lesser);
    std::erase_if(lesser, [&](std::uint32_t other) {
      return !board_.seats[other].yields() || board_.players[other].label->priority >= player.label->priority;
    });
    const std::vector<Seat> before = lift(lesser);
    const bool seated = !lesser.empty() && seat(label, Range::leader);
    for (std::size_t i = 0; i < lesser.size(); ++i) {
      const std::uint32_t other = lesser[i];
      board_.seats[other] = before[i];
      if (!seated || (before[i].state == State::home ? go_home(other) : scout_.step_aside(other, 0).has_value()))
        continue;
      board_.seats[other] = {};
      queue.push_back(other);
    }
    return seated;
  }

  /// Takes labels off the board, and returns the seats that they had.
  std::vector<Seat> lift(std::span<const std::uint32_t> labels) {
    std::vector<Seat> seats;
    seats.reserve(labels.size());
    for (const std::uint32_t label : labels) seats.push_back(std::exchange(board_.seats[label], {}));
    return seats;
  }

  /// Existing text that finds no room is still there, and those who had counted on its leaving must look again.
  void pin(std::uint32_t label, std::vector<std::uint32_t>& queue) {
    for (const std::uint32_t other : scout_.clashes_at_home(label)) {
      if (!board_.seats[other].yields()) continue;
      board_.seats[other] = {};
      queue.push_back(other);
    }
    board_.seats[label] = {State::pinned};
  }

  void retry(std::vector<std::uint32_t>& left_over, Range range, Random& random) {
    const std::uint64_t effort = std::max((1U << board_.options.effort) / (range == Range::beside ? 3 : 1), 1U);
    const std::uint64_t limit =
        scout_.work() + effort * 3000 * std::min<std::size_t>(left_over.size(), 16 + left_over.size() / 64);
    for (std::uint64_t pass = 0; pass < effort && scout_.work() < limit; ++pass) {
      std::erase_if(left_over, [&](std::uint32_t label) {
        return !board_.seats[label].unresolved() || (scout_.work() < limit && rearrange(label, range, random));
      });
    }
    seat_all_that_fit(left_over, range);
  }

  /// A pinned label that finds a seat leaves its home free, so those that can reach it look once more.
  void seat_all_that_fit(std::span<const std::uint32_t> labels, Range range) {
    std::vector<std::uint32_t> hopeful(labels.begin(), labels.end());
    std::vector<std::uint32_t> found;
    while (!hopeful.empty()) {
      std::vector<Box> vacated;
      for (const std::uint32_t label : hopeful) {
        const bool pinned = board_.seats[label].state == State::pinned;
        if (board_.seats[label].unresolved() && seat(label, range) && pinned)
          vacated.push_back(board_.players[label].sweep({{}, {}}));
      }
      if (vacated.empty()) return;
      const BoxIndex index(vacated);
      hopeful.clear();
      std::ranges::copy_if(labels, std::back_inserter(hopeful), [&](std::uint32_t label) {
        index.query(board_.players[label].territory(range), found, 1);
        return !found.empty();
      });
    }
  }

  /// Lifts a few neighbours, seats the label, and then them. If one of them finds no seat, all is put back.
  bool rearrange(std::uint32_t label, Range range, Random& random) {
    const Player& player = board_.players[label];
    std::vector<std::uint32_t> lifted;
    board_.find_seated(label, player.sweep(player.window(random.below(4) == 0 ? range : Range::beside)), lifted);
    std::erase_if(lifted, [&](std::uint32_t other) {
      return board_.seats[other].state == State::fixed || board_.prospects[other] >= Prospect::none;
    });
    const std::size_t count = std::min<std::size_t>(lifted.size(), 1 + random.below(4));
    for (std::size_t i = 0; i < count; ++i) std::swap(lifted[i], lifted[i + random.below(lifted.size() - i)]);
    lifted.resize(count);
    if (lifted.empty()) return false;
    lifted.insert(lifted.begin(), label);

    const std::vector<Seat> before = lift(lifted);
    // A seat that is out of the way leaves more room for those that follow than the cheapest does.
    const auto seat_aside = [&](std::uint32_t member) {
      if (range == Range::leader || member == lifted.back() || !circles_anchor(member))
        return seat(member, range, false);
      return take(member, scout_.beside_towards(member, direction(random.between(0, 360)))) || go_home(member);
    };
    if (std::ranges::all_of(lifted, seat_aside)) {
      if (range == Range::beside) std::ranges::for_each(lifted, [&](std::uint32_t member) { improve(member); });
      return true;
    }
    for (std::size_t i = 0; i < lifted.size(); ++i) board_.seats[lifted[i]] = before[i];
    return false;
  }

  Board& board_;
  Scout scout_;
  Stage& stage_;
  std::size_t reported_ = 0;  ///< Of the labels of the cluster in hand.
};

/// Existing labels that overlap nothing never move.
void fix_clear_labels(Board& board) {
  std::vector<Box> homes(board.players.size());
  for (std::size_t label = 0; label < homes.size(); ++label) {
    const Player& player = board.players[label];
    if (player.label->existing)
      homes[label] = bounds(player.core().corners()).shifted(player.label->home).grown(player.tolerance);
  }
  const BoxIndex index(homes);
  std::vector<std::uint32_t> found;
  for (const std::uint32_t label : index.spatial_order()) {
    if (!board.players[label].may_stay) continue;
    index.query(homes[label], found);
    const auto overlaps = [&](std::uint32_t other) { return other != label && board.homes_overlap(label, other); };
    if (std::none_of(found.begin(), found.end(), overlaps)) board.seats[label].state = State::fixed;
  }
}

/// Calls `solve` for each cluster, in parallel.
void for_each_cluster(Board& board, Range range, std::string_view name,
                      void (ClusterSolver::*solve)(std::span<const std::uint32_t>)) {
  const auto clusters = board.cluster(range);
  std::size_t labels = 0;
  for (const auto& cluster : clusters) labels += cluster.size();
  Stage stage(name, labels);
  parallel_for(clusters.size(), 1, [&](std::size_t begin, std::size_t end) {
    ClusterSolver solver(board, stage);
    for (const auto& cluster : std::span(clusters).subspan(begin, end - begin)) {
      (solver.*solve)(cluster);
      solver.finish(cluster);
    }
  });
}

void solve(Board& board) {
  fix_clear_labels(board);
  for_each_cluster(board, Range::beside, "placing labels", &ClusterSolver::seat_beside);
  if (std::ranges::any_of(board.seats, &Seat::unresolved)) {
    for_each_cluster(board, Range::leader, "drawing leaders", &ClusterSolver::seat_the_rest);
  }
  // Only now, so that no label goes without a seat for the sake of another's comfort.
  if (std::ranges::any_of(board.players, wants_more_spacing)) {
    for (Player& player : board.players) player.spacing *= wants_more_spacing(player) ? 2 : 1;
    for_each_cluster(board, Range::leader, "spacing labels", &ClusterSolver::spread);
  }
}

}  // namespace
}  // namespace labelling

Label Label::at_point(const Anchor& anchor, double width, double height) {
  Label label{.shape = Shape(Box{{0, 0}, {width, height}}), .anchor = anchor};
  label.clearance = 0.2 * height;
  label.near = 3 * height;
  label.reach = 12 * height;
  label.home = anchor.at + direction(45) * (anchor.radius + label.clearance);
  return label;
}

std::vector<LabelPlacement> place_labels(std::span<const Label> labels, const Obstacles& obstacles,
                                         const LabelOptions& options) {
  using labelling::Seat;
  using Status = LabelPlacement::Status;
  labelling::Board board(labels, obstacles, options);
  labelling::solve(board);

  std::vector<LabelPlacement> placements;
  placements.reserve(labels.size());
  for (std::size_t label = 0; label < labels.size(); ++label) {
    const Seat& seat = board.seats[label];
    Status status = seat.state == Seat::State::placed ? Status::placed : Status::stayed;
    if (seat.unresolved())
      status = board.prospects[label] == labelling::Prospect::none ? Status::no_room : Status::crowded;
    placements.push_back({status, labels[label].home + seat.offset, seat.leader});
  }
  return placements;
}

}  // namespace elbowroom
