// Each path is split at its farthest point until the pieces are straight enough (Douglas and Peucker). Then any piece
// whose shortcut meets another, or sweeps over the end of another, is split further (Saalfeld). At worst that leads
// back to the edges of the input, so it ends, and is valid.
#include "elbowroom/simplify.hpp"

#include <algorithm>
#include <bit>

#include "core/checkpoint.hpp"
#include "core/turn.hpp"
#include "core/two.hpp"
#include "elbowroom/booleans.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "index/band_index.hpp"
#include "overlay/oriented.hpp"
#include "overlay/ring_set.hpp"
#include "overlay/shortcut.hpp"
#include "polygon/extent.hpp"

namespace elbowroom {
namespace {

using overlay::Paths;
using overlay::Ruler;

/// Below this depth a split falls in the middle half, or a zigzag would take quadratic time.
constexpr std::uint32_t free_depth = 32;
/// For the same reason, a piece of more points than this is split rather than walked more times than this.
constexpr std::uint32_t most_walks = 256;
/// So many consecutive pieces lie close together, and are one item of the index.
constexpr std::uint32_t run_length = 8;

/// Whether two edges share more than an end.
bool clash(const Segment& a, const Segment& b) {
  if (!bounds(a).intersects(bounds(b))) return false;
  for (const auto& [hub, tip] : {a, Segment{a.to, a.from}}) {
    if (hub != b.from && hub != b.to) continue;
    const Point other = hub == b.from ? b.to : b.from;
    return tip != hub && other != hub && (tip < hub) == (other < hub) && turn(hub, tip, other) == 0;
  }
  return intersects(a, b);
}

class Simplifier {
 public:
  /// The first `growing` paths are rings that may only move to their right.
  Simplifier(const Paths& paths, std::uint32_t growing, double tolerance)
      : points_(paths.points),
        growing_end_(paths.begin_of(growing)),
        tolerance_(tolerance),
        ruler_(finite_bounds(points_)),
        pieces_from_(points_.size()) {
    pieces_.reserve(std::min<std::size_t>(points_.size(), 1024));
    for (std::uint32_t path = 0; path < paths.size(); ++path) add(paths.begin_of(path), paths.ends[path] - 1, 0);
    for (std::uint32_t checked = 0; checked < pieces_.size();) checked = settle_from(checked);
  }

  /// Appends what is left of the points from `begin` up to `end`, which are one path, but for its last.
  void append(std::uint32_t begin, std::uint32_t end, std::vector<Point>& kept) const {
    while (begin + 1 < end) {
      const Piece& piece = pieces_[pieces_from_[begin]];
      kept.push_back(points_[begin]);
      if (piece.corner != kept.back()) kept.push_back(piece.corner);
      begin = piece.last;
    }
  }

 private:
  struct Piece {
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t depth;
    std::uint32_t split;  // where, if it has to be
    Point corner;         // that its shortcut goes by, or its first point
    double squared_reach = 0;
    Box box;
    std::uint32_t walks = 0;
    bool dropped = false;

    [[nodiscard]] bool is_shortcut() const { return last - first > 1; }
  };

  struct Run {
    std::uint32_t first;  // of its pieces
    std::uint32_t count;
    std::uint32_t left;  // that are not dropped
    Box box;
  };

  [[nodiscard]] std::span<const Point> stretch_of(const Piece& piece) const {
    return points_.subspan(piece.first, piece.last - piece.first + 1);
  }
  [[nodiscard]] Segment chord_of(const Piece& piece) const { return {points_[piece.first], points_[piece.last]}; }

  void add(std::uint32_t first, std::uint32_t last, std::uint32_t depth) {
    Piece piece{first, last, depth, first, points_[first]};
    if (piece.is_shortcut() && !find_shortcut(piece)) return split(piece);
    piece.box = finite_bounds(stretch_of(piece));
    if (first < growing_end_) piece.box.add(piece.corner);
    pieces_from_[first] = static_cast<std::uint32_t>(pieces_.size());
    pieces_.push_back(piece);
  }

  void split(Piece piece) {
    add(piece.first, piece.split, piece.depth + 1);
    add(piece.split, piece.last, piece.depth + 1);
  }

  /// Returns whether there is one within the tolerance.
  bool find_shortcut(Piece& piece) const {
    const std::span<const Point> stretch = stretch_of(piece);
    const Segment chord = chord_of(piece);
    const Farthest farthest = ruler_.farthest(chord, stretch);
    piece.squared_reach = farthest.squared_gap;
    std::size_t split = farthest.position;
    bool found = chord.from != chord.to && farthest.squared_gap <= ruler_.squared(tolerance_);
    if (const auto bulge = piece.first < growing_end_ ? rightmost(stretch, ruler_) : std::nullopt) {
      if (found) split = *bulge;
      const auto corner = stretch.size() > 3 ? covering_corner(stretch, tolerance_, ruler_) : std::nullopt;
      found = corner.has_value();
      piece.corner = corner.value_or(chord.from);
      piece.squared_reach = std::max(piece.squared_reach, ruler_.squared_gap(chord, piece.corner));
    }
    const std::size_t margin = piece.depth > free_depth ? std::max<std::size_t>(stretch.size() / 4, 1) : 1;
    if (split < margin || split >= stretch.size() - margin)
      split = margin + ruler_.farthest(chord, stretch.subspan(margin, stretch.size() - 2 * margin)).position;
    piece.split = piece.first + static_cast<std::uint32_t>(split);
    return found;
  }

  /// Holds the pieces from `first` on against all, and splits those at fault. Returns where the new ones start.
  std::uint32_t settle_from(std::uint32_t first) {
    const auto end = static_cast<std::uint32_t>(pieces_.size());
    const auto first_run = static_cast<std::uint32_t>(runs_.size());
    while (first < end) first += add_run(first);
    index_.pack();
    std::vector<std::uint32_t> near;
    for (std::uint32_t one = first_run; one < runs_.size(); ++one) {
      if (one % 256 == 255) checkpoint();
      index_.query(index_[one], near);
      for (const std::uint32_t other : near) {
        if (other <= one) compare_runs(one, other);
      }
    }
    for (const std::uint32_t number : faulty_) split(pieces_[number]);
    faulty_.clear();
    return end;
  }

  /// Returns how many pieces it took.
  std::uint32_t add_run(std::uint32_t first) {
    Run run{first, 0, 0};
    Point longest;
    std::uint32_t last = pieces_[first].first;
    corners_.clear();
    for (const Piece& piece : std::span(pieces_).subspan(first)) {
      if (run.count == run_length || piece.first != last) break;
      ++run.count;
      last = piece.last;
      run.box = {as_point(lesser(as_two(run.box.min), as_two(piece.box.min))),
                 as_point(greater(as_two(run.box.max), as_two(piece.box.max)))};
      const Point chord = ruler_.step(points_[piece.first], points_[last]);
      if (dot(chord, chord) > dot(longest, longest)) longest = chord;
      if (piece.corner != points_[piece.first]) corners_.push_back(piece.corner);
    }
    run.left = run.count;
    runs_.push_back(run);
    const std::span<const Point> stretch = points_.first(last + 1).subspan(pieces_[first].first);
    if (!corners_.empty()) corners_.insert(corners_.end(), stretch.begin(), stretch.end());
    index_.add({corners_.empty() ? stretch : corners_, longest, ruler_.scale()});
    return run.count;
  }

  /// A bit for each piece of `run` whose box meets `box`.
  [[nodiscard]] unsigned pieces_meeting(const Run& run, std::uint32_t count, const Box& box) const {
    unsigned bits = 0;
    for (std::uint32_t i = 0; i < count; ++i) bits |= meeting(pieces_[run.first + i].box, box) << i;
    return bits;
  }

  void compare_runs(std::uint32_t one, std::uint32_t other) {
    const Run& own = runs_[one];
    const Run& theirs = runs_[other];
    for (unsigned rows = pieces_meeting(own, own.count, theirs.box); rows != 0; rows &= rows - 1) {
      const std::uint32_t row = std::countr_zero(rows);
      const std::uint32_t a = own.first + row;
      for (unsigned near = pieces_meeting(theirs, one == other ? row : theirs.count, pieces_[a].box); near != 0;
           near &= near - 1) {
        const std::uint32_t b = theirs.first + std::countr_zero(near);
        const Piece* culprit = at_fault(pieces_[a], pieces_[b]);
        if (culprit != nullptr) culprit == &pieces_[a] ? drop(a, one) : drop(b, other);
      }
    }
  }

  /// The parts of a piece that is dropped meet all others again, so one of the two is enough.
  const Piece* at_fault(Piece& a, Piece& b) const {
    if (a.dropped || b.dropped || !(a.is_shortcut() || b.is_shortcut())) return nullptr;
    if (sweeps_over_an_end(a, b)) return &a;
    if (sweeps_over_an_end(b, a)) return &b;
    if (!shortcuts_clash(a, b)) return nullptr;
    return !b.is_shortcut() || (a.is_shortcut() && a.squared_reach >= b.squared_reach) ? &a : &b;
  }

  void drop(std::uint32_t piece, std::uint32_t run) {
    pieces_[piece].dropped = true;
    faulty_.push_back(piece);
    if (--runs_[run].left == 0) index_.remove(run);
  }

  bool sweeps_over_an_end(Piece& piece, const Piece& other) const {
    if (!piece.is_shortcut()) return false;
    const Segment chord = chord_of(piece);
    for (const Point end : {points_[other.first], points_[other.last]}) {
      if (end == chord.from || end == chord.to || !piece.box.contains(end)) continue;
      // The margin is far above the rounding of both distances.
      if (ruler_.squared_gap(chord, end) > 1.01 * piece.squared_reach + 0x1p-80) continue;
      if (++piece.walks > most_walks && piece.last - piece.first > most_walks) return true;
      if (overlay::sweeps_over(stretch_of(piece), piece.corner, end)) return true;
    }
    return false;
  }

  [[nodiscard]] bool shortcuts_clash(const Piece& a, const Piece& b) const {
    // Two that join the same two places could swap sides without meeting.
    const Segment chord = chord_of(a);
    if (chord == chord_of(b) || Segment{chord.to, chord.from} == chord_of(b)) return true;
    const bool a_bends = a.corner != points_[a.first];
    const bool b_bends = b.corner != points_[b.first];
    // A corner is new, so it may not even share its place with an end.
    const auto is_at = [&](Point corner, const Piece& piece) {
      return corner == piece.corner || corner == points_[piece.first] || corner == points_[piece.last];
    };
    if ((a_bends && is_at(a.corner, b)) || (b_bends && is_at(b.corner, a))) return true;
    const Segment a_edges[] = {{a.corner, points_[a.last]}, {points_[a.first], a.corner}};
    const Segment b_edges[] = {{b.corner, points_[b.last]}, {points_[b.first], b.corner}};
    for (const Segment& a_edge : std::span(a_edges, a_bends ? 2 : 1)) {
      for (const Segment& b_edge : std::span(b_edges, b_bends ? 2 : 1)) {
        if (clash(a_edge, b_edge)) return true;
      }
    }
    return false;
  }

  std::span<const Point> points_;
  std::uint32_t growing_end_;
  double tolerance_;
  Ruler ruler_;
  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> pieces_from_;  // for each point, the latest piece to start there
  std::vector<Run> runs_;
  BandIndex index_;  // of the runs, in the ruler's unit
  std::vector<std::uint32_t> faulty_;
  std::vector<Point> corners_;  // of one run
};

}  // namespace

Geometry simplify(const Geometry& geometry, double tolerance, const SimplifyOptions& options) {
  if (!(tolerance >= 0)) throw Error("the tolerance must be 0 or more");
  Geometry input = repair(geometry);
  Paths paths = overlay::rings_of(input.region);
  const std::uint32_t ring_count = paths.size();
  for (std::size_t line = 0; line < input.lines.size(); ++line) paths.add(input.lines[line]);
  for (const Point& point : input.points) paths.add({&point, 1});
  const Simplifier simplifier(paths, options.grow_only ? ring_count : 0, tolerance);

  overlay::RingSet rings;
  std::uint32_t path = 0;
  for (std::uint32_t polygon = 0; polygon < input.region.polygon_count(); ++polygon) {
    for (; path < input.region.rings_of(polygon).end; ++path) {
      simplifier.append(paths.begin_of(path), paths.ends[path], rings.points);
      rings.end_ring(polygon);
    }
  }
  Geometry result{.points = std::move(input.points), .region = rings.assemble()};
  for (std::vector<Point> line; path < ring_count + input.lines.size(); ++path, line.clear()) {
    simplifier.append(paths.begin_of(path), paths.ends[path], line);
    line.push_back(paths[path].back());
    result.lines.add(line);
  }
  return result;
}

Region simplify(const Region& region, double tolerance, const SimplifyOptions& options) {
  return simplify(Geometry{.region = region}, tolerance, options).region;
}

Lines simplify(const Lines& lines, double tolerance) { return simplify(Geometry{.lines = lines}, tolerance).lines; }

}  // namespace elbowroom
