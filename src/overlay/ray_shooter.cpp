#include "overlay/ray_shooter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "core/large_pages.hpp"
#include "core/turn.hpp"
#include "overlay/buckets.hpp"
#include "polygon/extent.hpp"

namespace elbowroom::overlay {
namespace {

using Shot = Graph::Shot;

constexpr std::size_t few_shots = 12;
constexpr std::uint32_t stretch_length = 16;
/// A sweep costs about as much for each edge as a ray does for this many stretches.
constexpr std::size_t stretches_for_an_edge = 8;

/// An edge that is not level, and the link that runs down it.
struct Wall {
  Segment upwards;
  std::uint32_t link = none;

  [[nodiscard]] static Wall of(const Segment& edge, std::uint32_t chain) {
    return edge.from.y < edge.to.y ? Wall{edge, 2 * chain + 1} : Wall{{edge.to, edge.from}, 2 * chain};
  }
};

/// For walls that span one height and do not cross, and points at that height.
struct IsLeftOf {
  using is_transparent = void;

  bool operator()(const Wall& wall, Point point) const { return turn(wall.upwards.from, wall.upwards.to, point) < 0; }
  bool operator()(const Wall& left, const Wall& right) const {
    const Segment& a = left.upwards;
    const Segment& b = right.upwards;
    if (a.from == b.from) return turn(a.from, a.to, b.to) < 0;
    return b.from.y >= a.from.y ? turn(a.from, a.to, b.from) < 0 : turn(b.from, b.to, a.from) > 0;
  }
};

/// Some consecutive edges of a chain.
struct Stretch {
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t chain;
};

template <class Visit>
void for_each_chain(const Graph& graph, Visit visit) {
  for (std::uint32_t chain = 0; chain < graph.chains.size(); ++chain) {
    if (graph.is_original(2 * chain)) visit(Stretch{graph.chains[chain].first, graph.chains[chain].last, chain});
  }
}

void shoot(const Graph& graph, Point point, const Stretch& stretch, Wall& hit) {
  for (std::uint32_t at = stretch.first; at < stretch.last; ++at) {
    const Segment edge{graph.point(at), graph.point(at + 1)};
    if ((edge.to.y > point.y) == (edge.from.y > point.y) || std::min(edge.from.x, edge.to.x) >= point.x) continue;
    const Wall wall = Wall::of(edge, stretch.chain);
    if (IsLeftOf()(wall, point) && (hit.link == none || IsLeftOf()(hit, wall))) hit = wall;
  }
}

/// How many of the rising `values` are at most `limit`, found without a branch that could not be guessed.
std::uint32_t count_up_to(std::span<const double> values, double limit) {
  if (values.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = values.size(); count > 1; count -= count / 2)
    first += count / 2 & -static_cast<std::size_t>(values[first + count / 2] <= limit);
  return static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(values[first] <= limit);
}

/// The plane in level bands with about equally many shots. Each lists the stretches that reach into it, by their right
/// ends, so a ray meets them in about that order.
class Bands {
 public:
  Bands(const Graph& graph, std::span<const Shot> shots) : graph_(graph) {
    cut_into_stretches();
    choose_bands(shots);
    fill();
  }

  /// Returns about how many stretches it could have tried in the time.
  std::size_t shoot_ray(Shot& shot) const {
    constexpr std::size_t boxes_for_a_stretch = 16;
    const Point point = shot.from;
    const std::uint32_t band = band_at(point.y) >> merges_;
    const std::uint32_t begin = starts_[band];
    const std::uint32_t end = begin + count_up_to(std::span(least_x_).first(starts_[band + 1]).subspan(begin), point.x);
    Wall hit;
    std::size_t tried = 0;
    std::uint32_t at = end;
    for (double needed = -infinity; at > begin && stretches_[members_[at - 1]].box.max.x >= needed; --at) {
      const auto& [box, stretch] = stretches_[members_[at - 1]];
      if (static_cast<int>(box.min.y <= point.y) + static_cast<int>(point.y < box.max.y) +
              static_cast<int>(box.min.x < point.x) <
          3)
        continue;
      ++tried;
      shoot(graph_, point, stretch, hit);
      if (hit.link != none) needed = std::min(hit.upwards.from.x, hit.upwards.to.x);
    }
    shot.link = hit.link;
    return tried + (end - at) / boxes_for_a_stretch;
  }

 private:
  struct Boxed {
    Box box;
    Stretch stretch;
  };

  void cut_into_stretches() {
    reserve_large(stretches_, graph_.chains.size() + graph_.chains.back().last / stretch_length);
    for_each_chain(graph_, [&](const Stretch& whole) {
      for (std::uint32_t first = whole.first; first < whole.last; first += stretch_length) {
        const std::uint32_t last = std::min(first + stretch_length, whole.last);
        Boxed& added = stretches_.emplace_back();
        added.box = finite_bounds(std::span(graph_.points() + first, last + 1 - first));
        added.stretch = {first, last, whole.chain};
      }
    });
  }

  void choose_bands(std::span<const Shot> shots) {
    const auto [lowest, highest] = std::ranges::minmax(shots, {}, [](const Shot& shot) { return shot.from.y; });
    bands_.assign(stretches_.size() + 1, 0);
    bottom_ = lowest.from.y;
    scale_ = static_cast<double>(stretches_.size()) / (highest.from.y - bottom_);
    for (const Shot& shot : shots) ++bands_[level_at(shot.from.y)];
    const auto shots_each = static_cast<std::uint32_t>(static_cast<double>(shots.size()) /
                                                       (2 * std::sqrt(static_cast<double>(stretches_.size()))));
    std::uint32_t band = 0;
    std::uint32_t shots_in_band = 0;
    for (std::uint32_t& level : bands_) {
      shots_in_band += std::exchange(level, band);
      if (shots_in_band > shots_each) {
        shots_in_band = 0;
        ++band;
      }
    }
  }

  /// It never falls as `y` rises, even where the arithmetic overflows.
  [[nodiscard]] std::size_t level_at(double y) const {
    return static_cast<std::uint32_t>(
        std::min(static_cast<double>(std::ssize(bands_) - 1), std::max(0.0, (y - bottom_) * scale_)));
  }
  [[nodiscard]] std::uint32_t band_at(double y) const { return bands_[level_at(y)]; }

  void fill() {
    struct Reach {
      double right;
      std::uint32_t stretch;
      std::uint32_t lowest, highest;  // band
    };
    std::vector<Reach> reaches(stretches_.size());
    std::uint64_t borders_crossed = 0;
    Box all;
    for (std::uint32_t i = 0; i < reaches.size(); ++i) {
      const Box& box = stretches_[i].box;
      reaches[i] = {box.max.x, i, band_at(box.min.y), band_at(box.max.y)};
      borders_crossed += reaches[i].highest - reaches[i].lowest;
      all.add(box);
    }
    SpreadSorter<Reach>().sort(
        reaches, all.min.x, all.max.x, [](const Reach& reach) { return reach.right; },
        [](const Reach& a, const Reach& b) { return a.right < b.right; });
    merges_ = static_cast<int>(std::bit_width(borders_crossed / (2 * reaches.size())));
    starts_.assign((bands_.back() >> merges_) + 2, 0);
    for (const Reach& reach : reaches) {
      ++starts_[reach.lowest >> merges_];
      --starts_[(reach.highest >> merges_) + 1];
    }
    // The first sum makes the size of each band, and the second its end. It is filled from there.
    for (int sum = 0; sum < 2; ++sum) std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    least_x_.resize(starts_.back());
    std::vector<double> least(starts_.size(), infinity);
    for (auto i = static_cast<std::uint32_t>(reaches.size()); i-- > 0;) {
      for (std::uint32_t band = reaches[i].lowest >> merges_; band <= reaches[i].highest >> merges_; ++band) {
        members_[--starts_[band]] = reaches[i].stretch;
        least_x_[starts_[band]] = least[band] = std::min(least[band], stretches_[reaches[i].stretch].box.min.x);
      }
    }
  }

  const Graph& graph_;
  std::vector<Boxed> stretches_;
  double bottom_ = 0;
  double scale_ = 0;
  std::vector<std::uint32_t> bands_;    // of each of many even levels
  int merges_ = 0;                      // of bands in pairs, since tall stretches would be in too many
  std::vector<std::uint32_t> starts_;   // of each band
  std::vector<std::uint32_t> members_;  // in `stretches_`
  std::vector<double> least_x_;         // of each member and those after it in its band
};

/// Returns the shots that are left, if it gives up because rays meet too many boxes.
std::span<Shot> shoot_through_bands(const Graph& graph, std::span<Shot> shots) {
  const Bands bands(graph, shots);
  const std::size_t edges = graph.chains.back().last;
  const std::size_t allowance = stretches_for_an_edge * edges / shots.size();
  std::size_t work = 0;
  for (std::size_t done = 0; done < shots.size(); ++done) {
    if (work > edges + done * allowance) return shots.subspan(done);
    work += bands.shoot_ray(shots[done]);
  }
  return {};
}

}  // namespace

void sweep_rays(const Graph& graph, std::span<Shot> shots) {
  const auto height = [](const Shot& shot) { return shot.from.y; };
  std::ranges::sort(shots, {}, height);
  const auto first_shot_from = [&](double y) {
    return static_cast<std::size_t>(std::ranges::lower_bound(shots, y, {}, height) - shots.begin());
  };

  // Each wall is on two lists: that of the first shot that it stands in the way of, and that of the first above it.
  using Standing = std::set<Wall, IsLeftOf>;
  struct Entry {
    Wall wall;
    std::uint32_t next_to_enter;
    std::uint32_t next_to_leave;
    Standing::iterator place;
  };
  std::vector<Entry> entries;
  std::vector<std::uint32_t> entering(shots.size(), none);
  std::vector<std::uint32_t> leaving(shots.size() + 1, none);
  for_each_chain(graph, [&](const Stretch& whole) {
    for (std::uint32_t at = whole.first; at < whole.last; ++at) {
      const Wall wall = Wall::of({graph.point(at), graph.point(at + 1)}, whole.chain);
      const std::size_t first = first_shot_from(wall.upwards.from.y);
      const std::size_t end = first_shot_from(wall.upwards.to.y);
      const auto number = static_cast<std::uint32_t>(entries.size());
      if (first < end)
        entries.push_back({wall, std::exchange(entering[first], number), std::exchange(leaving[end], number)});
    }
  });

  Standing standing;
  for (std::size_t shot = 0; shot < shots.size(); ++shot) {
    for (std::uint32_t at = leaving[shot]; at != none; at = entries[at].next_to_leave)
      standing.erase(entries[at].place);
    for (std::uint32_t at = entering[shot]; at != none; at = entries[at].next_to_enter)
      entries[at].place = standing.insert(entries[at].wall).first;
    const auto beyond = standing.lower_bound(shots[shot].from);
    shots[shot].link = beyond == standing.begin() ? none : std::prev(beyond)->link;
  }
}

void shoot_rays(const Graph& graph, std::span<Shot> shots) {
  if (shots.size() > few_shots) {
    const std::span<Shot> left = shoot_through_bands(graph, shots);
    if (!left.empty()) sweep_rays(graph, left);
    return;
  }
  for (Shot& shot : shots) {
    Wall hit;
    for_each_chain(graph, [&](const Stretch& whole) { shoot(graph, shot.from, whole, hit); });
    shot.link = hit.link;
  }
}

}  // namespace elbowroom::overlay
