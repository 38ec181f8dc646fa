#include "overlay/noder.hpp"

#include <cmath>

#include "core/crossing.hpp"
#include "core/large_pages.hpp"
#include "core/turn.hpp"
#include "overlay/contact.hpp"
#include "overlay/shared_edges.hpp"

namespace elbowroom::overlay {
namespace {

/// Orders points along an edge, by its longer axis first. The reverse edge gives just the reverse order.
class AlongEdge {
 public:
  explicit AlongEdge(const Segment& edge)
      : steep_(std::abs(edge.to.y - edge.from.y) > std::abs(edge.to.x - edge.from.x)) {
    const Point from = key(edge.from);
    const Point to = key(edge.to);
    const double forwards = from.x < to.x ? 1 : -1;
    signs_ = {forwards, from.y == to.y ? forwards : from.y < to.y ? 1.0 : -1.0};
  }
  bool operator()(Point a, Point b) const { return key(a) < key(b); }
  /// It never falls from one point to the next.
  [[nodiscard]] double progress(Point p) const { return key(p).x; }

 private:
  [[nodiscard]] Point key(Point p) const {
    return steep_ ? Point{p.y * signs_.x, p.x * signs_.y} : Point{p.x * signs_.x, p.y * signs_.y};
  }

  bool steep_;
  Point signs_{1, 1};
};

/// Sets to `none` the edges in a list whose boxes meet none of `boxes`.
void keep_edges_meeting(std::span<const Box> boxes, const Paths& paths, std::span<std::uint32_t> edges) {
  constexpr std::size_t block = 16;
  constexpr std::size_t few = 16;
  const BoxIndex index(boxes);
  std::vector<std::uint32_t> near_block;
  std::vector<std::uint32_t> near_edge;
  for (std::size_t first = 0; first + 1 < edges.size(); first += block) {
    const std::size_t count = std::min(block, edges.size() - 1 - first);
    index.query(bounds(std::span(paths.points).subspan(first, count + 1)), near_block, few);
    for (std::uint32_t& edge : edges.subspan(first, count)) {
      if (edge == none) continue;
      const Box own = bounds(paths.edge(edge));
      if (near_block.size() == few) index.query(own, near_edge, 1);
      const auto meets = [&](std::uint32_t box) { return boxes[box].intersects(own); };
      if (std::ranges::none_of(near_block.size() == few ? near_edge : near_block, meets)) edge = none;
    }
  }
}

int negative_signs(Point point) { return (std::signbit(point.x) ? 2 : 0) + (std::signbit(point.y) ? 1 : 0); }

std::size_t count_rings(const Paths& paths) {
  std::size_t count = 0;
  for (std::uint32_t path = 0; path < paths.size(); ++path)
    count += static_cast<std::size_t>(paths[path].size() > 1 && paths[path].front() == paths[path].back());
  return count;
}

/// One end of an edge, as seen from another edge.
struct End {
  std::uint32_t point;
  std::uint32_t edge;
  std::uint32_t other_edge;
  double area;  // the rounded cross product that tells its side
  double span;  // of the other edge
  int side = 0;
  bool is_near = false;  // to the other's line, but not on it
};

/// Of the ends of two edges that cross, the one to which the crossing is moved, if any is within `snap` rounding steps.
const End* end_to_snap_to(const Paths& paths, std::span<const End> ends, const Contact& contact, double snap) {
  // At extreme scales gaps are measured in another unit, so that their products stay within the range of doubles.
  const double size = std::max(contact.a_size, contact.b_size);
  const double scale = is_ordinary(size) ? 1 : std::ldexp(1.0, std::clamp(-std::ilogb(size), -1000, 1000));
  double least = snap * 0x1p-52 * (std::min(contact.a_size, contact.b_size) * scale);
  const End* nearest = nullptr;
  for (const End& end : ends) {
    if (!end.is_near) continue;
    const Point at = paths.points[end.point];
    Segment edge = paths.edge(end.other_edge);
    if (edge.to < edge.from) std::swap(edge.from, edge.to);
    const double gap = std::abs(precise_cross(edge.from * scale, edge.to * scale, at * scale)) /
                       distance(edge.from * scale, edge.to * scale);
    const AlongEdge before(edge);
    if (gap < least && before(edge.from, at) && before(at, edge.to)) {
      least = gap;
      nearest = &end;
    }
  }
  return nearest;
}

}  // namespace

void Noder::inspect_pair(const Paths& paths, EdgePair pair, std::optional<double> snap, Findings& findings) {
  const std::uint32_t first = pair.first;
  const std::uint32_t second = pair.second;
  const Segment a = paths.edge(first);
  const Segment b = paths.edge(second);
  const Contact contact(a, b);
  const auto mark = [&](std::uint32_t point, Mark what) { findings.marks.emplace_back(point, what); };
  const auto is_end_of = [](const Segment& edge, Point point) {
    return static_cast<std::uint32_t>(std::min(gap_between(edge.from, point), gap_between(edge.to, point)) <= 0);
  };
  const std::uint32_t a_hub = is_end_of(b, a.to);
  const std::uint32_t b_hub = is_end_of(a, b.to);
  const std::span<const Point> points = paths.points;
  if (gap_between(points[first + a_hub], points[second + b_hub]) <= 0 &&
      contact.is_plain_corner(points[first + a_hub], points[first + 1 - a_hub], points[second + 1 - b_hub])) {
    ++findings.corners;
    mark(first + a_hub, junction);
    return mark(second + b_hub, junction);
  }

  findings.any_close = true;
  End ends[] = {{first, first, second, cross(b.to - b.from, a.from - b.from), contact.b_span},
                {first + 1, first, second, cross(b.to - b.from, a.to - b.from), contact.b_span},
                {second, second, first, cross(a.to - a.from, b.from - a.from), contact.a_span},
                {second + 1, second, first, cross(a.to - a.from, b.to - a.from), contact.a_span}};
  for (End& end : ends) {
    const Point at = points[end.point];
    const auto [from, to] = paths.edge(end.other_edge);
    if (std::abs(end.area) > contact.near * end.span + underflow_error) {
      end.side = 2 * static_cast<int>(end.area > 0) - 1;
    } else if (is_end_of({from, to}, at) != 0) {
      mark(end.point, junction);
    } else if (end.side = turn(from, to, at); end.side != 0) {
      end.is_near = true;
      mark(first, fragile);
      mark(second, fragile);
    } else if ((from < at) == (at < to)) {
      mark(end.point, junction);
      findings.splits.push_back({at, 0, end.other_edge, end.edge});
    }
  }
  if (ends[0].side * ends[1].side >= 0 || ends[2].side * ends[3].side >= 0) return;

  if (!snap) {
    const Point at = crossing_point(a, b);
    findings.crossing = std::min(findings.crossing.value_or(at), at);
  } else if (const End* end = end_to_snap_to(paths, ends, contact, *snap)) {
    findings.splits.push_back({points[end->point], infinity, end->other_edge, end->edge});
  } else {
    findings.add(pair, {crossing_point(a, b), contact.doubt(ends[0].area - ends[1].area)});
  }
}

void Noder::Findings::clear() {
  splits.clear();
  marks.clear();
  crossing.reset();
  corners = 0;
  any_close = false;
}

void Noder::Findings::add(const Findings& more) {
  splits.insert(splits.end(), more.splits.begin(), more.splits.end());
  if (more.crossing) crossing = std::min(crossing.value_or(*more.crossing), *more.crossing);
  corners += more.corners;
  any_close = any_close || more.any_close;
}

void Noder::Findings::add(EdgePair pair, const PlainCrossing& found) {
  const std::uint32_t swap = (pair.first ^ pair.second) * static_cast<std::uint32_t>(!found.leftwards);
  splits.push_back({found.at, found.doubt, pair.first ^ swap, pair.second ^ swap});
  splits.push_back({found.at, found.doubt, pair.second ^ swap, pair.first ^ swap});
}

void Noder::inspect(const Paths& paths, std::optional<double> snap) {
  findings_.clear();
  const auto take = [&](std::span<const EdgePair> pairs) {
    thread_local Findings own;
    const bool alone = finder_.makes_one_batch();
    Findings& found = alone ? findings_ : own;
    found.clear();
    const auto look_closely = [&](EdgePair pair) { inspect_pair(paths, pair, snap, found); };
    const auto split = [&](EdgePair pair, const PlainCrossing& crossing) {
      snap ? found.add(pair, crossing) : look_closely(pair);
    };
    sort_out_pairs(paths, pairs, split, look_closely);
    std::unique_lock lock(findings_mutex_, std::defer_lock);
    if (!alone) {
      lock.lock();
      findings_.add(found);
    }
    for (const auto& [point, what] : found.marks) marks_[point] |= what;
  };
  finder_.find(paths, std::ref(take), originals_);
  share_junctions(paths);
}

/// Where a path starts or stops running over another, both have a junction. In between it has those of the other.
void Noder::share_junctions(const Paths& paths) {
  const auto is_copy = [&](std::uint32_t edge) { return originals_[edge] < edge; };
  const auto for_each_end_of_a_copy = [&](const auto& visit) {
    for (std::uint32_t edge = 1; edge < originals_.size(); ++edge) {
      if (!is_copy(edge)) continue;
      const std::uint32_t original = originals_[edge];
      const bool forwards = paths.points[edge] == paths.points[original];
      const auto carries_on = [&](std::uint32_t neighbour, bool onwards) {
        return is_copy(neighbour) && originals_[neighbour] == (onwards ? original + 1 : original - 1);
      };
      visit(edge, forwards ? original : original + 1, carries_on(edge - 1, !forwards));
      visit(edge + 1, forwards ? original + 1 : original, carries_on(edge + 1, forwards));
    }
  };
  for_each_end_of_a_copy([&](std::uint32_t own, std::uint32_t of_original, bool together) {
    marks_[of_original] |= together ? marks_[own] & junction : junction;
  });
  for_each_end_of_a_copy(
      [&](std::uint32_t own, std::uint32_t of_original, bool) { marks_[own] |= marks_[of_original] & junction; });
}

void Noder::choose_originals(const Paths& paths) {
  list_edges(paths, originals_);
  find_originals(paths, originals_);
}

/// The pieces of the last round's suspects, and all edges that they might meet. Not all that is near the latter will be
/// seen, so they count as fragile.
void Noder::choose_round_suspects(const Paths& paths) {
  std::vector<Box> boxes;
  for (std::uint32_t point = 0, before = none; point < marks_.size(); ++point) {
    if ((marks_[point] & inserted) == 0) ++before;
    if ((spare_marks_[before] & suspect) != 0) {
      boxes.push_back(bounds(paths.edge(point)));
    } else {
      marks_[point] |= fragile;
    }
  }
  if (boxes.size() > marks_.size() / edges_for_a_suspect) {
    for (std::uint8_t& marks : marks_) marks &= junction;
    return choose_originals(paths);
  }

  list_edges(paths, originals_);
  keep_edges_meeting(boxes, paths, originals_);
  find_originals(paths, originals_);
}

/// The doubt of a place is that of the worst split there.
bool Noder::mark_suspects(std::uint32_t edge, Point from, std::span<const Cut> cuts) {
  bool any = false;
  const auto suspect_edge = [&](std::uint32_t number) {
    marks_[number] |= suspect;
    any = true;
  };
  double doubt_before = 0;
  for (std::size_t i = 0, place_before = 0; i < cuts.size();) {
    const std::size_t place = i;
    const Point at = cuts[i].at;
    double doubt = 0;
    for (; i < cuts.size() && cuts[i].at == at; ++i) doubt = std::max(doubt, cuts[i].doubt);
    if (doubt != 0 && (marks_[edge] & fragile) != 0) suspect_edge(edge);
    if (!(span_of(at - from) > doubt + doubt_before)) {
      // The edges that cross here may run on side by side, and be bent across each other anywhere.
      suspect_edge(edge);
      for (std::size_t near = place_before; near < i; ++near)
        suspect_edge(findings_.splits[cuts[near].split].other_edge);
    }
    from = at;
    doubt_before = doubt;
    place_before = place;
  }
  return any;
}

std::span<Noder::Cut> Noder::cuts_of(std::uint32_t edge) {
  const std::uint32_t original = originals_.empty() ? edge : std::min(originals_[edge], edge);
  return std::span(cuts_).first(cut_ends_[original]).subspan(original == 0 ? 0 : cut_ends_[original - 1]);
}

bool Noder::apply_splits(Paths& paths) {
  resize_large(cuts_, findings_.splits.size());
  if (cuts_.empty()) return true;
  const std::span<const Split> splits = findings_.splits;
  sort_into_buckets(
      splits.size(), paths.points.size(), [&](std::uint32_t split) { return splits[split].edge; },
      [&](std::uint32_t split, std::uint32_t place) {
        cuts_[place] = {splits[split].at, splits[split].doubt, splits[split].edge, split};
      },
      cut_ends_);

  std::size_t added = originals_.empty() ? cuts_.size() : 0;
  for (std::uint32_t edge = 0; edge < originals_.size(); ++edge) added += cuts_of(edge).size();
  resize_large(spare_.points, paths.points.size() + added);
  spare_marks_.resize(spare_.points.size());
  spare_.ends.clear();
  std::uint32_t size = 0;
  bool sure = true;
  const auto split_edge = [&](std::uint32_t edge, std::span<Cut> cuts) {
    const Segment segment = paths.edge(edge);
    if (cuts.size() > 1) {
      const AlongEdge before(segment);
      sorter_.sort(
          cuts, before.progress(segment.from), before.progress(segment.to),
          [&](const Cut& cut) { return before.progress(cut.at); },
          [&](const Cut& a, const Cut& b) { return before(a.at, b.at); });
    }
    if (mark_suspects(edge, segment.from, cuts)) sure = false;
    for (const Cut& cut : cuts) {
      if (cut.at == segment.from || cut.at == segment.to) continue;
      if (Point& last = spare_.points[size - 1]; cut.at == last) {
        // They may differ in the sign of a zero, and threads decide their order. Only a vertex can have a -0.
        if (negative_signs(cut.at) > negative_signs(last)) last = cut.at;
        continue;
      }
      // Both sides of a sharp spike may be cut at one point. Its tip is then a dead end, where chains must stop.
      if (size >= 2 && spare_.points[size - 2] == cut.at) spare_marks_[size - 1] |= junction;
      spare_.points[size] = cut.at;
      spare_marks_[size++] = junction | inserted;
    }
  };
  std::uint32_t point = 0;
  for (const std::uint32_t end : paths.ends) {
    for (; point < end; ++point) {
      spare_.points[size] = paths.points[point];
      spare_marks_[size++] = marks_[point] & junction;
      if (const std::span<Cut> cuts = cuts_of(point); !cuts.empty()) split_edge(point, cuts);
    }
    spare_.ends.push_back(size);
  }
  spare_.points.resize(size);
  spare_marks_.resize(size);
  std::swap(paths, spare_);
  std::swap(marks_, spare_marks_);
  return sure;
}

void Noder::start(const Paths& paths) {
  plain_ = false;
  marks_.assign(paths.points.size(), 0);
  shares_many_edges(paths) ? choose_originals(paths) : originals_.clear();
}

void Noder::node(Paths& paths) {
  start(paths);
  const std::size_t given = paths.points.size();
  for (int round = 0; round < most_rounds; ++round) {
    if (round > 0) choose_round_suspects(paths);
    inspect(paths, 1.0 + round);
    if (apply_splits(paths)) {
      // Each ring has a corner where it closes.
      plain_ = round == 0 && originals_.empty() && !findings_.any_close &&
               paths.points.size() == given + cuts_.size() && findings_.corners == count_rings(paths);
      return;
    }
    if (round == 0) std::swap(unbent_, spare_);
  }
  paths = node_by_columns(most_rounds > 0 ? unbent_ : paths);
  marks_.assign(paths.points.size(), 0);
  choose_originals(paths);
  inspect(paths, std::nullopt);
  apply_splits(paths);
}

std::optional<Point> Noder::node_unless_crossed(Paths& paths) {
  start(paths);
  inspect(paths, std::nullopt);
  const bool any_split = !findings_.splits.empty();
  apply_splits(paths);
  // Two edges that seemed to cross may both have been split just there, at the vertex of a third.
  if (findings_.crossing && any_split) {
    choose_originals(paths);
    inspect(paths, std::nullopt);
  }
  return findings_.crossing;
}

}  // namespace elbowroom::overlay
