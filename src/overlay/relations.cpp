// Most questions are settled by a witness, or because the outlines do not meet. Regions whose outlines run together go
// to the engine, which rounds nothing so long as no edges cross. The tour answers the rest.
#include "elbowroom/relations.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "elbowroom/locator.hpp"
#include "overlay/nearby_rings.hpp"
#include "overlay/outlines.hpp"
#include "overlay/overlay.hpp"
#include "overlay/tour.hpp"
#include "overlay/witnesses.hpp"
#include "polygon/extent.hpp"

namespace elbowroom {
namespace {

using overlay::Edge;
using overlay::Finding;
using overlay::none;
using overlay::Operand;
using overlay::Outlines;

Box common_box(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// An end of an edge.
struct Probe {
  const Edge* edge;
  Point at;

  [[nodiscard]] bool is_part_of(const Operand& own) const {
    return is_solid(*edge, own) || locate(own.region, at) != Location::outside;
  }
};

/// Looks for a point of the paths that `edges` make up, which is `wanted` in `region`. If none of them meets its
/// outline, one point of each tells for all.
std::optional<Probe> probe_each_path(std::span<const Edge> edges, const Region& region, Location wanted) {
  constexpr std::size_t few = 8;
  std::vector<const Edge*> rest;
  std::vector<Point> starts;
  std::size_t tried = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Probe probe{&edges[i], edges[i].segment.from};
    if (i > 0 && (edges[i].ring == none ? edges[i - 1].segment.to == probe.at : edges[i - 1].ring == edges[i].ring))
      continue;
    if (++tried > few) {
      rest.push_back(probe.edge);
      starts.push_back(probe.at);
    } else if (locate(region, probe.at) == wanted) {
      return probe;
    }
  }
  if (rest.empty()) return std::nullopt;
  const std::vector<Location> locations = locate(region, starts);
  const auto found = static_cast<std::size_t>(std::ranges::find(locations, wanted) - locations.begin());
  return found == rest.size() ? std::nullopt : std::optional(Probe{rest[found], starts[found]});
}

/// The same among the ends of an edge that `meets` the outline, and two more points.
std::optional<Probe> probe_round(const Edge* meets, std::span<const Edge> edges, const Region& region,
                                 Location wanted) {
  const Edge& middle = edges[edges.size() / 2];
  for (const Probe& probe : {Probe{meets, meets->segment.from}, Probe{meets, meets->segment.to},
                             Probe{&middle, middle.segment.from}, Probe{&edges.back(), edges.back().segment.to}}) {
    if (locate(region, probe.at) == wanted) return probe;
  }
  return std::nullopt;
}

/// Looks for a point outside `region` where `edges` join or leave a run of vertices that they share with `its_edges`.
/// That is where a piece that was cut from a region sticks out of it by a rounding, if it does.
std::optional<Probe> probe_partings(std::span<const Edge> edges, std::span<const Edge> its_edges,
                                    const Region& region) {
  constexpr int most_searches = 64;
  constexpr int most_partings = 8;
  int searches = 0;
  int partings = 0;
  std::size_t match = its_edges.size();
  for (std::size_t i = 0; i < edges.size() && searches < most_searches && partings < most_partings; ++i) {
    const auto starts_here = [&](const Edge& edge) { return edge.segment.from == edges[i].segment.from; };
    const bool was_shared = match < its_edges.size();
    if (was_shared && match + 1 < its_edges.size() && starts_here(its_edges[match + 1])) {
      ++match;
    } else if (was_shared && match > 0 && starts_here(its_edges[match - 1])) {
      --match;
    } else {
      ++searches;
      match = static_cast<std::size_t>(std::ranges::find_if(its_edges, starts_here) - its_edges.begin());
    }
    if (i == 0 || was_shared == (match < its_edges.size())) continue;
    ++partings;
    const Edge& own = edges[was_shared ? i : i - 1];
    if (locate(region, own.segment.from) == Location::outside) return Probe{&own, own.segment.from};
  }
  return std::nullopt;
}

/// The same findings as a tour's, unless edges cross.
std::optional<unsigned> read_off_faces(const Region& a, const Region& b, const Box& window) {
  constexpr unsigned both = overlay::in_first | overlay::in_second;
  overlay::Overlay job;
  job.add_near(a, window, 0);
  job.add_near(b, window, 1);
  if (job.arrange_unless_crossed()) return std::nullopt;
  unsigned findings = 0;
  std::vector<unsigned> round_nodes(job.graph().nodes.size());
  for (const overlay::Link& link : job.graph().links) {
    const unsigned cover = job.winding().covers[link.face] & both;
    if (cover == both) findings |= overlay::shared_interior;
    if (cover == overlay::in_second) findings |= overlay::second_sticks_out;
    round_nodes[link.node] |= cover;
    if (round_nodes[link.node] == both) findings |= overlay::shared_point;
  }
  return findings;
}

/// Two shapes, as far as they show in a window.
class Pair {
 public:
  Pair(const Operand& a, const Operand& b, const Box& window)
      : operands_{&a, &b}, window_(window), outlines_(a, b, window), meeting_(outlines_.find_meeting()) {}

  /// Whether they share `what`, if that is plain to see.
  [[nodiscard]] std::optional<bool> share(Finding what) const {
    if (meeting_ && what == overlay::shared_point && is_solid(*(*meeting_)[0], *operands_[0]) &&
        is_solid(*(*meeting_)[1], *operands_[1]))
      return true;
    // A point is the sooner shown to be part of a shape, the fewer rings that has.
    const std::size_t simpler = operands_[1]->region.ring_count() < operands_[0]->region.ring_count() ? 1 : 0;
    for (const std::size_t own : {simpler, 1 - simpler}) {
      if (const auto inside = probe(own, Location::inside))
        return inside->is_part_of(*operands_[own]) ? std::optional(true) : std::nullopt;
    }
    return meeting_ ? std::nullopt : std::optional(false);
  }

  /// Whether all of the second is in the interior of the first, or else some of it outside, if that is plain to see.
  /// `starts_inside` says that the second is one ring, whose first point is in that interior.
  [[nodiscard]] std::optional<bool> first_holds_second(bool starts_inside) const {
    const auto& [a, b] = operands_;
    std::optional<Probe> outside;
    if (meeting_) outside = probe_partings(outlines_.edges(1), outlines_.edges(0), a->region);
    if (!outside && (meeting_ || !starts_inside)) outside = probe(1, Location::outside);
    if (outside) return (a->is_area() || !meeting_) && outside->is_part_of(*b) ? std::optional(false) : std::nullopt;
    if (const auto inside = probe(0, Location::inside))
      return locate(a->region, inside->at) == Location::boundary ? std::optional(false) : std::nullopt;
    if (meeting_) return std::nullopt;
    const std::span<const Edge> edges = outlines_.edges(1);
    return !edges.empty() && Probe{edges.data(), edges[0].segment.from}.is_part_of(*b) ? std::optional(true)
                                                                                       : std::nullopt;
  }

  /// All the findings, or some that include one of `enough`.
  [[nodiscard]] unsigned examine(unsigned enough) const {
    // The engine takes whole rings, but passes this many of their vertices while the tour follows one edge.
    constexpr std::size_t vertices_for_an_edge = 30;
    const auto& [a, b] = operands_;
    const std::size_t near = outlines_.edges(0).size() + outlines_.edges(1).size();
    if (a->is_area() && b->is_area() &&
        near * vertices_for_an_edge > a->region.vertex_count() + b->region.vertex_count()) {
      if (const std::optional<unsigned> findings = read_off_faces(a->region, b->region, window_)) return *findings;
    }
    return tour(*a, *b, window_, enough);
  }

 private:
  /// A point of one operand's outline that is `wanted` in the region of the other.
  [[nodiscard]] std::optional<Probe> probe(std::size_t own, Location wanted) const {
    const Region& region = operands_[1 - own]->region;
    return meeting_ ? probe_round((*meeting_)[own], outlines_.edges(own), region, wanted)
                    : probe_each_path(outlines_.edges(own), region, wanted);
  }

  std::array<const Operand*, 2> operands_;
  Box window_;
  Outlines outlines_;
  std::optional<Outlines::Meeting> meeting_;
};

bool edges_meet(const Operand& a, const Operand& b) {
  return a.bounds.intersects(b.bounds) && Outlines(a, b, common_box(a.bounds, b.bounds)).find_meeting();
}

bool seen_to_share(const Region& a, const Region& b, Finding what) {
  const bool touch_counts = what == overlay::shared_point;
  // Beside a much smaller region, a vertex of the larger is a poor guess, and costs as much as the answer.
  const auto seen_in = [&](const Region& own, const Region& other) {
    return own.points().size() <= 16 * other.points().size() && overlay::seen_in(own, other, touch_counts);
  };
  if (a.points().size() > 3 * b.points().size()) return seen_in(b, a) || seen_in(a, b);
  return seen_in(a, b) || seen_in(b, a);
}

bool repays_trimming(const Operand& shape, const Operand& other) {
  return overlay::has_many_rings_beside(shape.region, other.bounds) && shape.is_area();
}

bool share_untrimmed(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  if (seen_to_share(a.region, b.region, what)) return true;
  const Pair pair(a, b, common_box(a.bounds, b.bounds));
  const std::optional<bool> answer = pair.share(what);
  return answer ? *answer : (pair.examine(what) & what) != 0;
}

bool share(const Operand& a, const Operand& b, Finding what) {
  if (!a.bounds.intersects(b.bounds)) return false;
  if (repays_trimming(a, b)) return share_untrimmed(Operand(overlay::rings_near(a.region, b.bounds)), b, what);
  if (repays_trimming(b, a)) return share_untrimmed(a, Operand(overlay::rings_near(b.region, a.bounds)), what);
  return share_untrimmed(a, b, what);
}

bool holds_untrimmed(const Operand& a, const Operand& b, Finding what) {
  // Where there is just one ring, its first point often tells, and otherwise spares the pair from locating it.
  bool starts_inside = false;
  if (b.region.ring_count() == 1 && b.is_area() && a.is_area()) {
    const Location start = locate(a.region, b.region.points()[0]);
    if (start == Location::outside && overlay::belongs(0, b.region)) return false;
    starts_inside = start == Location::inside;
  }
  const Pair pair(a, b, b.bounds);
  const std::optional<bool> answer = pair.first_holds_second(starts_inside);
  return answer ? *answer : (pair.examine(overlay::second_sticks_out) & (what | overlay::second_sticks_out)) == what;
}

/// Whether they share `what`, and no part of `b` is outside `a`.
bool holds(const Operand& a, const Operand& b, Finding what) {
  if (FilledSides::leave(b.region, a.bounds) || !a.bounds.intersects(b.bounds) ||
      overlay::seen_beyond(b.region, a.bounds))
    return false;
  if (repays_trimming(a, b)) return holds_untrimmed(Operand(overlay::rings_near(a.region, b.bounds)), b, what);
  return holds_untrimmed(a, b, what);
}

}  // namespace

bool outlines_meet(const Region& a, const Region& b) { return edges_meet(Operand(a), Operand(b)); }
bool outlines_meet(const Geometry& a, const Geometry& b) { return edges_meet(Operand(a), Operand(b)); }

bool intersects(const Region& a, const Region& b) { return share(Operand(a), Operand(b), overlay::shared_point); }
bool intersects(const Geometry& a, const Geometry& b) { return share(Operand(a), Operand(b), overlay::shared_point); }

bool overlaps(const Region& a, const Region& b) { return share(Operand(a), Operand(b), overlay::shared_interior); }
bool overlaps(const Geometry& a, const Geometry& b) { return share(Operand(a), Operand(b), overlay::shared_interior); }

bool covers(const Region& a, const Region& b) {
  return !FilledSides::leave(b, a.bounds()) && holds(Operand(a), Operand(b), overlay::shared_point);
}
bool covers(const Geometry& a, const Geometry& b) { return holds(Operand(a), Operand(b), overlay::shared_point); }

bool contains(const Geometry& a, const Geometry& b) { return holds(Operand(a), Operand(b), overlay::shared_interior); }

}  // namespace elbowroom
