#include "place/labels/annealer.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "place/labels/slider.hpp"

namespace elbowroom::labelling {
namespace {

/// The work allowed for each label without a seat, and for each label of its cluster within limits: a small cluster
/// has few arrangements to try.
constexpr double work_a_pair = 20;
constexpr std::size_t smallest_size_that_counts = 200;
constexpr std::size_t largest_size_that_counts = 1000;
/// The chance, at the start, that a label may evict two.
constexpr double first_double_eviction = 0.01;
/// In one round, so many neighbours of a waiting label slide, and then so many labels evict each other in turn.
constexpr int slides_a_round = 2;
constexpr int evictions_a_round = 4;
/// A label in a thicker crowd than this has no hope, and its table of neighbours would be large.
constexpr std::size_t most_neighbours = 400;
/// What evicting a label of lower priority costs, where one of the same priority costs 1.
constexpr double lesser_eviction = 1.0 / 64;

class Annealer {
 public:
  Annealer(Board& board, std::span<const std::uint32_t> cluster, Scout& scout, Random& random)
      : board_(board), scout_(scout), random_(random), labels_(cluster.begin(), cluster.end()) {
    std::sort(labels_.begin(), labels_.end());
    members_.resize(labels_.size());
    for (std::uint32_t member = 0; member < labels_.size(); ++member) {
      const Seat& seat = board.seats[labels_[member]];
      offsets_.push_back(seat.state == Seat::State::absent ? nowhere : seat.offset);
      priorities_.push_back(board.players[labels_[member]].label->priority);
      if (seat.state == Seat::State::absent && !prepared(member).way.bundles.empty()) start_waiting(member);
    }
    best_offsets_ = offsets_;
  }

  void run(const std::function<void(double)>& report) {
    const double size =
        static_cast<double>(std::clamp(labels_.size(), smallest_size_that_counts, largest_size_that_counts));
    const double effort = static_cast<double>(1 << board_.options.effort) / 32;
    const double budget = work_a_pair * effort * static_cast<double>(waiting_.size()) * size;
    for (std::uint64_t round = 1; !waiting_.empty() && static_cast<double>(slider_.work()) < budget; ++round) {
      const double done = static_cast<double>(slider_.work()) / budget;
      if (round % 64 == 0) report(done);
      double_eviction_ = first_double_eviction * (1 - done) * (1 - done);
      std::uint32_t member = waiting_[random_.below(waiting_.size())];
      const auto& neighbours = members_[member].way.neighbours;
      for (int i = 0; i < slides_a_round && !neighbours.empty(); ++i) {
        const std::uint32_t neighbour = neighbours[random_.below(neighbours.size())].number;
        if (seated(neighbour)) visit(neighbour);
      }
      for (int i = 0; i < evictions_a_round; ++i) {
        visit(member);
        if (evicted_.empty()) break;
        member = evicted_[random_.below(evicted_.size())];
      }
    }
  }

  std::vector<std::uint32_t> keep_best() {
    std::vector<std::uint32_t> moved;
    for (std::uint32_t member = 0; member < labels_.size(); ++member) {
      const Point offset = best_offsets_[member];
      Seat& seat = board_.seats[labels_[member]];
      if (offset == (seat.state == Seat::State::absent ? nowhere : seat.offset)) continue;
      const bool at_home = offset == Point{} && board_.players[labels_[member]].may_stay;
      seat = offset == nowhere ? Seat{} : Seat{at_home ? Seat::State::home : Seat::State::placed, offset};
      moved.push_back(labels_[member]);
    }
    return moved;
  }

 private:
  struct Member {
    bool prepared = false;
    bool changed = false;  // since the best arrangement
    std::uint32_t place_in_queue = 0;
    Slideway way;
  };

  [[nodiscard]] bool seated(std::uint32_t member) const { return offsets_[member].x != nowhere.x; }

  /// Most labels of a large cluster are never visited, so this waits until one is.
  Member& prepared(std::uint32_t member) {
    Member& self = members_[member];
    if (self.prepared) return self;
    self.prepared = true;
    const std::uint32_t label = labels_[member];
    const Player& player = board_.players[label];
    const Prospect prospect = board_.prospects[label];
    if (prospect == Prospect::swamped || (prospect == Prospect::not_beside && !player.may_stay)) return self;
    std::vector<std::uint32_t> found;
    board_.find_neighbours(label, player.sweep(player.window(Range::beside)), found);
    if (found.size() > most_neighbours) return self;
    const std::vector<Track> tracks = scout_.tracks(label);
    if (tracks.empty()) return self;
    self.way = Slideway(tracks, player.tolerance);

    Box window;
    for (const Track& track : tracks) window.add(bounds(track.ends()));
    board_.find_neighbours(label, player.sweep(window), found);
    for (const std::uint32_t other : found) {
      if (board_.seats[other].state == Seat::State::fixed) continue;
      const auto neighbour =
          static_cast<std::uint32_t>(std::lower_bound(labels_.begin(), labels_.end(), other) - labels_.begin());
      const double lead = player.label->priority - board_.players[other].label->priority;
      sums_.clear();
      board_.block(label, other, {}, CollisionSpace::everywhere, sums_);
      self.way.add_neighbour(neighbour, lead < 0 ? infinity : lead > 0 ? lesser_eviction : 1, sums_);
    }
    return self;
  }

  /// Moves a member to a random one of its cheapest places, if it can afford that.
  void visit(std::uint32_t member) {
    evicted_.clear();
    const double most_cost = seated(member) ? 0 : random_.share() < double_eviction_ ? 2.5 : 1.5;
    const std::optional<Point> offset = slider_.choose(prepared(member).way, offsets_, most_cost, random_, evicted_);
    if (!offset) return;
    for (const std::uint32_t other : evicted_) set_offset(other, nowhere);
    set_offset(member, *offset);
    note_if_best();
  }

  void start_waiting(std::uint32_t member) {
    members_[member].place_in_queue = static_cast<std::uint32_t>(waiting_.size());
    waiting_.push_back(member);
  }

  void set_offset(std::uint32_t member, Point offset) {
    const bool was_seated = seated(member);
    offsets_[member] = offset;
    Member& self = members_[member];
    if (!std::exchange(self.changed, true)) changed_.push_back(member);
    if (was_seated == seated(member)) return;

    if (was_seated) {
      start_waiting(member);
    } else {
      members_[waiting_.back()].place_in_queue = self.place_in_queue;
      waiting_[self.place_in_queue] = waiting_.back();
      waiting_.pop_back();
    }
    gains_[priorities_[member]] += was_seated ? -1 : 1;
  }

  /// One more label of some priority is worth any number of a lower one.
  void note_if_best() {
    const auto highest = std::find_if(gains_.begin(), gains_.end(), [](const auto& gain) { return gain.second != 0; });
    if (highest == gains_.end() || highest->second < 0) return;
    gains_.clear();
    for (const std::uint32_t member : changed_) {
      best_offsets_[member] = offsets_[member];
      members_[member].changed = false;
    }
    changed_.clear();
  }

  Board& board_;
  Scout& scout_;
  Random& random_;
  std::vector<std::uint32_t> labels_;  // of each member, ascending
  std::vector<Member> members_;
  std::vector<Point> offsets_;  // nowhere, for one that has no seat
  std::vector<double> priorities_;
  std::vector<std::uint32_t> waiting_;

  std::vector<Point> best_offsets_;
  std::vector<std::uint32_t> changed_;
  std::map<double, int, std::greater<>> gains_;  // in labels seated since the best arrangement, by priority

  double double_eviction_ = 0;
  Slider slider_;
  std::vector<std::uint32_t> evicted_;
  CollisionSpace sums_;
};

}  // namespace

std::vector<std::uint32_t> anneal(Board& board, std::span<const std::uint32_t> cluster, Scout& scout, Random& random,
                                  const std::function<void(double)>& report) {
  Annealer annealer(board, cluster, scout, random);
  annealer.run(report);
  return annealer.keep_best();
}

}  // namespace elbowroom::labelling
