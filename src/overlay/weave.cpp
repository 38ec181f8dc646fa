#include "overlay/weave.hpp"

#include <algorithm>
#include <array>

#include "core/turn.hpp"
#include "polygon/extent.hpp"

namespace elbowroom::overlay {
namespace {

/// How often a ring winds round the place just left of `point`, and a hair above.
int winding_beside(Point point, std::span<const Point> ring) {
  int winding = 0;
  const Point* from = &ring.back();
  bool was_above = from->y > point.y;
  for (const Point& to : ring) {
    const bool is_above = to.y > point.y;
    if (is_above != was_above && *from != point && to != point) {
      const int downwards = is_above ? -1 : 1;
      winding += turn(*from, to, point) == downwards ? downwards : 0;
    }
    from = &to;
    was_above = is_above;
  }
  return winding;
}

/// Whether that place beside the first point of a closed ring is on the ring's left.
bool starts_with_place_on_left(std::span<const Point> ring) {
  const Point before = ring[ring.size() - 2];
  const Point after = ring[1];
  if ((before.y > ring[0].y) != (after.y > ring[0].y)) return after.y > ring[0].y;
  const int side = turn(ring[0], before, after);
  return side != 0 ? side > 0 : before.x < after.x;
}

/// The strand that starts where `link` does, if that is at a crossing.
std::uint32_t strand_from_start_of(std::uint32_t link) { return (link + 1) / 2; }

/// The winding numbers of a place, and a bit for each layer that is filled there. Those of holes are just below that of
/// their shell, so one addition carries from any of them into it.
class Tally {
 public:
  static constexpr std::uint32_t most_layers = 63;

  Tally(std::span<const Winding::Layer> layers, Operation operation) : layers_(layers), operation_(operation) {
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer)
      (layers[layer].hole ? holes_ : layers[layer].operand == 0 ? first_shells_ : second_shells_) |= bit_of(layer);
  }

  void clear() {
    std::fill_n(windings_.begin(), layers_.size(), 0);
    filled_ = 0;
  }
  void add(std::uint32_t layer, int windings) {
    if (layer == none) return;
    filled_ = filled_with(layer, windings);
    windings_[layer] += windings;
  }
  [[nodiscard]] bool is_taken() const { return takes_place(filled_); }
  /// Were `layer` to wind round it once more.
  [[nodiscard]] bool is_taken_with(std::uint32_t layer) const {
    return takes_place(layer == none ? filled_ : filled_with(layer, 1));
  }

 private:
  [[nodiscard]] static std::uint64_t bit_of(std::uint32_t layer) { return std::uint64_t{1} << (most_layers - layer); }
  [[nodiscard]] std::uint64_t filled_with(std::uint32_t layer, int more) const {
    const bool is_filled = fills(layers_[layer].rule, windings_[layer] + more);
    return (filled_ & ~bit_of(layer)) | bit_of(layer) * static_cast<std::uint64_t>(is_filled);
  }
  [[nodiscard]] bool takes_place(std::uint64_t filled) const {
    const std::uint64_t covering = filled & ~((filled & holes_) + holes_);
    return takes(operation_, static_cast<unsigned>((covering & first_shells_) != 0) * in_first +
                                 static_cast<unsigned>((covering & second_shells_) != 0) * in_second);
  }

  std::span<const Winding::Layer> layers_;
  Operation operation_;
  std::uint64_t first_shells_ = 0;
  std::uint64_t second_shells_ = 0;
  std::uint64_t holes_ = 0;
  std::uint64_t filled_ = 0;
  std::array<int, most_layers> windings_;
};

}  // namespace

bool Weave::suits(const Paths& paths, const Noder& noder, const Winding& winding) {
  // The start of each path may be held against all edges.
  constexpr std::size_t few_paths = 12;
  constexpr std::size_t few_tries = 1 << 14;
  if (!noder.found_only_plain_crossings() || winding.layers().size() > Tally::most_layers) return false;
  if (paths.size() > few_paths && std::uint64_t{paths.size()} * paths.points.size() > few_tries) return false;
  for (std::uint32_t path = 0; path < paths.size(); ++path) {
    if (paths[path].size() < 2 || (winding.layer_of(path) != none && paths[path].front() != paths[path].back()))
      return false;
  }
  return true;
}

void Weave::build(const Paths& paths, const Noder& noder, const Winding& winding, Operation operation,
                  std::uint32_t path_count) {
  paths_ = &paths;
  cut_into_strands(noder.cuts(), winding);
  judge_sides(winding, operation, path_count);
}

void Weave::cut_into_strands(std::span<const Noder::Cut> cuts, const Winding& winding) {
  strands.resize(paths_->size() + cuts.size());
  strand_ends_.resize(paths_->size());
  strands_from_.resize(cuts.size());
  clockwise_.resize(2 * strands.size());
  for (std::uint32_t path = 0, cut = 0, strand = 0; path < paths_->size(); ++path) {
    const std::uint32_t forwards = 2 * strand;
    const std::uint32_t layer = winding.layer_of(path);
    std::uint32_t first = paths_->begin_of(path);
    // Each cut has added a point.
    for (; cut < cuts.size() && cuts[cut].edge + cut + 1 < paths_->ends[path]; ++cut) {
      const std::uint32_t last = cuts[cut].edge + cut + 1;
      strands[strand++] = {std::exchange(first, last), last, path, layer};
      strands_from_[cuts[cut].split] = strand;
    }
    strands[strand++] = {first, paths_->ends[path] - 1, path, layer};
    strand_ends_[path] = strand;
    clockwise_[forwards] = 2 * strand - 1;
    clockwise_[2 * strand - 1] = forwards;
  }
  for (std::size_t split = 0; split < cuts.size(); split += 2) {
    const std::uint32_t north = 2 * strands_from_[split];
    const std::uint32_t east = 2 * strands_from_[split + 1];
    clockwise_[north] = east;
    clockwise_[east] = north - 1;
    clockwise_[north - 1] = east - 1;
    clockwise_[east - 1] = north;
  }
}

void Weave::judge_sides(const Winding& winding, Operation operation, std::uint32_t path_count) {
  const Paths& paths = *paths_;
  taken.resize(clockwise_.size());
  boxes_.resize(paths.size() > 2 ? paths.size() : 0);
  for (std::uint32_t path = 0; path < boxes_.size(); ++path) boxes_[path] = finite_bounds(paths[path]);

  Tally on_right(winding.layers(), operation);
  // Writing bytes would make the compiler read these again for each strand.
  const std::span<std::uint8_t> sides = taken;
  const std::span<const std::uint32_t> clockwise = clockwise_;
  const std::span<const Strand> all = strands;
  for (std::uint32_t path = 0, link = 0; path < path_count; ++path) {
    const Point start = paths[path].front();
    const std::uint32_t layer = winding.layer_of(path);
    on_right.clear();
    for (std::uint32_t other = 0; other < paths.size(); ++other) {
      if (winding.layer_of(other) != none && (boxes_.empty() || boxes_[other].contains(start)))
        on_right.add(winding.layer_of(other), winding_beside(start, paths[other]));
    }
    if (layer != none && starts_with_place_on_left(paths[path])) on_right.add(layer, -1);
    for (const std::uint32_t end = 2 * strand_ends_[path];;) {
      sides[link] = static_cast<std::uint8_t>(on_right.is_taken_with(layer));
      sides[link + 1] = static_cast<std::uint8_t>(on_right.is_taken());
      link += 2;
      if (link == end) break;
      on_right.add(all[strand_from_start_of(clockwise[link])].layer, 1 - 2 * static_cast<int>(clockwise[link] % 2));
    }
  }
}

Region Weave::result() {
  rings_.clear();
  traced_.assign(strands.size(), 0);
  places_in_trail_.resize(strands.size() + 1);
  borders_.resize(strands.size());
  std::size_t count = 0;
  for (std::uint32_t link = 0; link < taken.size(); link += 2) {
    borders_[count] = link + taken[link + 1];
    count += taken[link] ^ taken[link + 1];
  }
  borders_.resize(count);
  for (const std::uint32_t link : borders_) {
    if (traced_[link / 2] == 0) trace(link);
  }
  find_shells_of_holes();
  return rings_.assemble();
}

/// As `RingBuilder::trace` does.
void Weave::trace(std::uint32_t first) {
  const Point* points = paths_->points.data();
  trail_.clear();
  std::uint32_t link = first;
  do {
    const std::uint32_t before = link;
    int passed = 0;
    for (link = clockwise_[link ^ 1]; taken[link ^ 1] != 0; link = clockwise_[link]) ++passed;
    traced_[link / 2] = 1;
    const std::ptrdiff_t step = link % 2 == 0 ? 1 : -1;
    const Point* at = points + (link % 2 == 0 ? strands[link / 2].first : strands[link / 2].last);
    const Point* end = points + (link % 2 == 0 ? strands[link / 2].last : strands[link / 2].first);

    std::uint32_t& place = places_in_trail_[strand_from_start_of(std::min(link, clockwise_[link]))];
    if (place < trail_.size() && trail_[place] == *at) end_ring(place, before);
    place = static_cast<std::uint32_t>(trail_.size());
    if (passed == 1 && turn(at[-step], *at, at[step]) == 0) at += step;
    for (; at != end; at += step) trail_.push_back(*at);
  } while (link != first);
  end_ring(0, first);
}

/// Takes it off the trail. For now its polygon is the number of one of its strands.
void Weave::end_ring(std::size_t begin, std::uint32_t link) {
  rings_.points.insert(rings_.points.end(), trail_.begin() + static_cast<std::ptrdiff_t>(begin), trail_.end());
  rings_.end_ring(link / 2);
  trail_.resize(begin);
}

void Weave::find_areas() {
  stretches_.resize(strands.size());
  std::uint32_t stretch = 0;
  for (std::uint32_t strand = 1, link = 2; strand < strands.size(); ++strand, link += 2) {
    const auto same_path = static_cast<unsigned>(strands[strand].path == strands[strand - 1].path);
    stretch += 1 - (same_path & ((taken[link] & taken[link - 2]) | (taken[link + 1] & taken[link - 1])));
    stretches_[strand] = stretch;
  }
  areas_.reset(stretch + 1);
  const auto join_round_corner = [&](std::uint32_t link) {
    areas_.join(stretches_[link / 2], stretches_[clockwise_[link ^ 1] / 2]);
  };
  for (const std::uint32_t link : borders_) join_round_corner(link);
  for (const std::uint32_t end : strand_ends_) {
    if (taken[2 * end - 2] != 0) join_round_corner(2 * end - 2);
  }
  // At a crossing within an area, stretches lead from one corner to the others.
  for (std::size_t split = 0; split < strands_from_.size(); split += 2) {
    if (const std::uint32_t link = 2 * strands_from_[split] + 1; taken[link] != 0) join_round_corner(link);
  }
}

void Weave::find_shells_of_holes() {
  const std::span<RingSet::Ring> rings = rings_.rings();
  const auto shell_count = std::ranges::count(rings, false, &RingSet::Ring::hole);
  if (shell_count == std::ssize(rings)) return;
  if (shell_count == 1) {
    for (RingSet::Ring& ring : rings) ring.polygon = 0;
    return;
  }
  find_areas();
  for (RingSet::Ring& ring : rings) ring.polygon = areas_.find(stretches_[ring.polygon]);
  shells_.assign(stretches_.back() + 1, none);
  for (std::uint32_t number = 0; number < rings.size(); ++number) {
    if (!rings[number].hole) shells_[rings[number].polygon] = number;
  }
  // If no strands lead from a hole to a shell, it belongs to the innermost round it. That begins furthest right.
  const auto shell_round = [&](Point point) {
    std::uint32_t found = none;
    for (std::uint32_t number = 0; number < rings.size(); ++number) {
      const RingSet::Ring& ring = rings[number];
      if (ring.hole || !(ring.start < point) || (found != none && ring.start < rings[found].start)) continue;
      if (winding_beside(point, std::span(rings_.points).first(ring.end).subspan(ring.begin)) != 0) found = number;
    }
    return found;
  };
  for (RingSet::Ring& ring : rings) {
    std::uint32_t& shell = shells_[ring.polygon];
    if (shell == none) shell = shell_round(ring.start);
    ring.polygon = shell;
  }
}

}  // namespace elbowroom::overlay
