// The label solver's choices: who goes first, who gives way, and when to give up.
#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <utility>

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

/// Solves clusters, one after another.
class ClusterSolver {
 public:
  ClusterSolver(Board& board, std::vector<std::uint8_t>& hopeless)
      : board_(board), hopeless_(hopeless), scout_(board) {}

  /// Seats as many labels as it can without leaders.
  void seat_beside(std::span<const std::uint32_t> cluster, const Progress& progress) {
    Random random = random_for(cluster);
    for (const std::uint32_t label : cluster) {
      if (absent(label)) go_home(label);
    }
    bool all_seated = true;
    for (const std::uint32_t label : cluster) {
      if (absent(label) && !take(label, scout_.beside(label, Company::all))) all_seated = false;
    }
    if (all_seated || cluster.size() == 1) return;
    // Annealing leaves labels wherever they last touched something. Each pass makes room for the next.
    const std::vector<std::uint32_t> moved = anneal(board_, cluster, scout_, random, progress);
    for (int pass = 0; pass < 2; ++pass) {
      for (const std::uint32_t label : moved) improve(label);
    }
  }

  /// Gives the others leaders, or leaves them where they were.
  void seat_the_rest(std::span<const std::uint32_t> cluster) {
    std::vector<std::uint32_t> queue;
    std::copy_if(cluster.begin(), cluster.end(), std::back_inserter(queue), [&](auto label) { return absent(label); });
    if (queue.empty()) return;
    std::vector<std::uint32_t> left_over;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::uint32_t label = queue[next];
      if (seat_anywhere(label)) continue;
      hopeless_[label] = static_cast<std::uint8_t>(!fits_alone(label));
      left_over.push_back(label);
      if (board_.players[label].label->existing) pin(label, queue);
    }
    Random random = random_for(cluster);
    retry(left_over, random);
    for (const std::uint32_t label : queue) improve(label);
    // A label that was moved for one that has since moved away itself goes back.
    for (const std::uint32_t label : cluster) {
      if (board_.seats[label].state != State::fixed) go_home(label);
    }
  }

 private:
  [[nodiscard]] Random random_for(std::span<const std::uint32_t> cluster) const {
    return Random(Random(board_.options.seed).bits() + cluster.front());
  }
  [[nodiscard]] bool absent(std::uint32_t label) const { return board_.seats[label].state == State::absent; }

  bool take(std::uint32_t label, const std::optional<Seat>& seat) {
    if (seat) board_.seats[label] = *seat;
    return seat.has_value();
  }

  bool go_home(std::uint32_t label) {
    return board_.players[label].may_stay && scout_.clashes_at_home(label).empty() && take(label, Seat{State::home});
  }

  bool seat_anywhere(std::uint32_t label) {
    return go_home(label) || take(label, scout_.beside(label, Company::all)) ||
           take(label, scout_.with_leader(label, Company::all));
  }

  bool fits_alone(std::uint32_t label) {
    return board_.players[label].may_stay || scout_.beside(label, Company::fixed_only) ||
           scout_.with_leader(label, Company::fixed_only);
  }

  /// Moves a label to a cheaper seat, if there is one.
  void improve(std::uint32_t label) {
    const Seat now = board_.seats[label];
    if (now.state != State::placed || go_home(label)) return;
    const std::optional<Seat> other = scout_.beside(label, Company::all);
    if (other && (now.leader || scout_.cost(label, other->offset) < scout_.cost(label, now.offset))) take(label, other);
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

  /// Each label that finds a seat may have made room for another, so this ends only after a pass that seats none.
  void retry(std::vector<std::uint32_t>& left_over, Random& random) {
    std::erase_if(left_over, [&](std::uint32_t label) { return hopeless_[label] != 0; });
    const auto seat_some = [&](auto attempt) { return std::erase_if(left_over, attempt) > 0; };
    const std::uint64_t effort = 1U << board_.options.effort;
    const std::uint64_t limit =
        scout_.work() + effort * 5000 * std::min<std::size_t>(left_over.size(), 16 + left_over.size() / 64);
    for (std::uint64_t pass = 0; pass < effort && scout_.work() < limit; ++pass) {
      seat_some([&](std::uint32_t label) { return scout_.work() < limit && rearrange(label, random); });
    }
    while (seat_some([&](std::uint32_t label) { return seat_anywhere(label); })) {
    }
  }

  /// Lifts a few neighbours, seats the label, and then them. If one of them finds no seat, all is put back.
  bool rearrange(std::uint32_t label, Random& random) {
    const Player& player = board_.players[label];
    std::vector<std::uint32_t> lifted;
    board_.find_seated(label, player.sweep(player.window(random.below(4) == 0 ? Range::leader : Range::beside)),
                       lifted);
    std::erase_if(lifted, [&](std::uint32_t other) { return !board_.seats[other].yields(); });
    const std::size_t count = std::min<std::size_t>(lifted.size(), 1 + random.below(4));
    for (std::size_t i = 0; i < count; ++i) std::swap(lifted[i], lifted[i + random.below(lifted.size() - i)]);
    lifted.resize(count);
    if (lifted.empty()) return false;
    lifted.insert(lifted.begin(), label);

    std::vector<Seat> before;
    before.reserve(lifted.size());
    for (const std::uint32_t member : lifted) before.push_back(std::exchange(board_.seats[member], {}));
    if (std::all_of(lifted.begin(), lifted.end(), [&](std::uint32_t member) { return seat_anywhere(member); }))
      return true;
    for (std::size_t i = 0; i < lifted.size(); ++i) board_.seats[lifted[i]] = before[i];
    return false;
  }

  Board& board_;
  std::vector<std::uint8_t>& hopeless_;
  Scout scout_;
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

void solve_clusters(Board& board, Range range, std::vector<std::uint8_t>& hopeless) {
  const auto clusters = board.cluster(range);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<std::size_t> labels_done = 0;
  parallel_for(clusters.size(), 1, [&](std::size_t begin, std::size_t end) {
    ClusterSolver solver(board, hopeless);
    for (const auto& cluster : std::span(clusters).subspan(begin, end - begin)) {
      const Progress progress = [&](std::string_view stage, double done) {
        if (!board.options.progress || std::this_thread::get_id() != caller) return;
        const double labels = static_cast<double>(labels_done) + done * static_cast<double>(cluster.size());
        board.options.progress(stage, labels / static_cast<double>(board.players.size()));
      };
      progress(range == Range::beside ? "placing labels" : "drawing leaders", 0);
      if (range == Range::beside) solver.seat_beside(cluster, progress);
      if (range == Range::leader) solver.seat_the_rest(cluster);
      labels_done += cluster.size();
    }
  });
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
  using labelling::Range;
  using labelling::Seat;
  using Status = LabelPlacement::Status;
  labelling::Board board(labels, obstacles, options);
  std::vector<std::uint8_t> hopeless(labels.size());
  labelling::fix_clear_labels(board);
  labelling::solve_clusters(board, Range::beside, hopeless);
  if (std::any_of(board.seats.begin(), board.seats.end(), std::mem_fn(&Seat::unresolved))) {
    labelling::solve_clusters(board, Range::leader, hopeless);
  }

  std::vector<LabelPlacement> placements;
  placements.reserve(labels.size());
  for (std::size_t label = 0; label < labels.size(); ++label) {
    const Seat& seat = board.seats[label];
    Status status = seat.state == Seat::State::placed ? Status::placed : Status::stayed;
    if (seat.unresolved()) status = hopeless[label] != 0 ? Status::no_room : Status::crowded;
    placements.push_back({status, labels[label].home + seat.offset, seat.leader});
  }
  return placements;
}

}  // namespace elbowroom
