// The moves at which the shapes overlap are the union of the differences of all pairs of pieces, and the way out is the
// point nearest (0, 0) that none of those covers. It is the foot of the perpendicular on the rim of one, or a crossing
// of two rims. Such candidates are tried nearest first, and a difference is only taken into account once it is found
// to cover a candidate. So the work follows the few that hem the answer in, and not the whole union.
#include "collide/way_out.hpp"

#include <queue>
#include <set>
#include <tuple>
#include <vector>

namespace elbowroom::collision {
namespace {

struct Candidate {
  double distance;
  Point move;
  /// A step that gains one unit of room from the rims that it lies on, or (0, 0) if they face each other.
  Point away;

  friend bool operator>(const Candidate& a, const Candidate& b) {
    return std::tie(b.distance, b.move.x, b.move.y, b.away.x, b.away.y) <
           std::tie(a.distance, a.move.x, a.move.y, a.away.x, a.away.y);
  }
};

/// A side of a difference, moved out by the radius; or, with no normal, the circle round its corner `edge.from`.
struct Rim {
  Segment edge;
  Point normal;
  Box box;
  double farthest;

  [[nodiscard]] bool round() const { return normal == Point{}; }
};

struct Blocker {
  PiecePair pair;
  Box box;
  double farthest = 0;
  std::vector<Rim> rims;
};

class Search {
 public:
  /// With `needs_room`, a move counts only if it can go on until the shapes no longer touch.
  Search(const PiecePairs& pairs, bool needs_room)
      : pairs_(pairs),
        radius_(pairs.frame.radius()),
        tolerance_(pairs.frame.tolerance),
        slack_(8 * tolerance_),
        needs_room_(needs_room) {}

  std::optional<Candidate> nearest_free(double limit) {
    limit_ = limit;
    candidates_.push({});
    while (!candidates_.empty()) {
      const Candidate candidate = candidates_.top();
      candidates_.pop();
      reached_ = std::max(reached_, candidate.distance - slack_);
      if (known_to_be_covered(candidate)) continue;
      const std::optional<PiecePair> pair = find_cover(candidate);
      if (!pair) return candidate;
      if (taken_.insert(*pair).second) add(*pair);
    }
    return {};
  }

 private:
  /// A point or line would slip along the seam between two pieces, since it overlaps neither.
  [[nodiscard]] bool could_slip(const Difference& difference) const {
    const auto is_whole = [](const Form& form) { return form.convex() && form.vertices.size() > 2; };
    return radius_ == 0 && ((difference.a().size() < 3 && !is_whole(pairs_.frame.b)) ||
                            (difference.b().size() < 3 && !is_whole(pairs_.frame.a)));
  }

  /// How deep in the difference of a pair a candidate lies, if that covers it.
  [[nodiscard]] std::optional<double> cover(PiecePair pair, const Candidate& candidate) const {
    const Difference difference = pairs_.difference(pair);
    const double depth = radius_ - difference.gap(candidate.move).width;
    if (depth > tolerance_) return depth;
    if (depth < -slack_ || !(needs_room_ || could_slip(difference))) return {};
    const double room = difference.gap(candidate.move + candidate.away * (slack_ / 2)).width - radius_;
    return room < tolerance_ ? std::optional(0.0) : std::nullopt;
  }

  bool known_to_be_covered(const Candidate& candidate) {
    for (std::size_t i = 0; i < blockers_.size(); ++i) {
      if (!blockers_[i].box.contains(candidate.move) || !cover(blockers_[i].pair, candidate)) continue;
      // Those that cover much drift to the front.
      if (i > 0) std::swap(blockers_[i], blockers_[i / 2]);
      return true;
    }
    return false;
  }

  /// The deepest of the first few, since a deep one also covers many other candidates.
  [[nodiscard]] std::optional<PiecePair> find_cover(const Candidate& candidate) const {
    std::optional<PiecePair> deepest;
    double most = -1;
    int choices = 64;
    pairs_.search_near(candidate.move, radius_ + slack_, [&](PiecePair pair) {
      if (const auto depth = pairs_.is_inner(pair) ? std::nullopt : cover(pair, candidate)) {
        if (*depth > most) deepest = pair;
        most = std::max(most, *depth);
        --choices;
      }
      return choices > 0 ? radius_ + slack_ : PiecePairs::done;
    });
    return deepest;
  }

  void add(PiecePair pair) {
    Blocker blocker{pair};
    const auto add_rim = [&](const Rim& rim) {
      blocker.box.add(rim.box);
      blocker.farthest = std::max(blocker.farthest, rim.farthest);
      if (rim.farthest < reached_) return;
      blocker.rims.push_back(rim);
      offer_foot(rim);
    };
    pairs_.difference(pair).for_each_side([&](const Difference::Side& side) {
      const Point corner = side.edge.from;
      const Segment edge{corner + side.normal * radius_, side.edge.to + side.normal * radius_};
      add_rim({edge, side.normal, bounds(edge).grown(slack_), std::max(length(edge.from), length(edge.to))});
      if (radius_ > 0)
        add_rim({{corner, corner}, {}, Box{corner, corner}.grown(radius_ + slack_), length(corner) + radius_});
    });

    std::erase_if(blockers_, [&](const Blocker& old) { return old.farthest < reached_; });
    for (const Blocker& other : blockers_) {
      if (other.box.intersects(blocker.box)) offer_crossings(blocker, other);
    }
    blockers_.push_back(std::move(blocker));
  }

  void offer_foot(const Rim& rim) {
    if (rim.round()) {
      const Point normal = unit(-rim.edge.from);
      offer(rim.edge.from + normal * radius_, normal, normal);
    } else if (const Point foot = rim.normal * dot(rim.normal, rim.edge.from); rim.box.contains(foot)) {
      offer(foot, rim.normal, rim.normal);
    }
  }

  void offer_crossings(const Blocker& first, const Blocker& second) {
    for (const Rim& b : second.rims) {
      if (b.farthest < reached_ || !b.box.intersects(first.box)) continue;
      for (const Rim& a : first.rims) {
        if (!a.box.intersects(b.box)) continue;
        if (a.round() && b.round()) {
          cross_circles(a.edge.from, b.edge.from);
        } else if (a.round() || b.round()) {
          cross_side_and_circle(a.round() ? b : a, (a.round() ? a : b).edge.from);
        } else {
          cross_sides(a, b);
        }
      }
    }
  }

  void cross_sides(const Rim& a, const Rim& b) {
    const double slope = cross(a.normal, b.normal);
    if (slope == 0) return;
    const Point move = a.edge.from + perpendicular(a.normal) * (dot(b.normal, b.edge.from - a.edge.from) / slope);
    if (a.box.contains(move) && b.box.contains(move)) offer(move, a.normal, b.normal);
  }

  void cross_side_and_circle(const Rim& side, Point centre) {
    const double height = dot(side.normal, side.edge.from - centre);
    if (std::abs(height) > radius_ + tolerance_) return;
    for (const Point spoke : spokes(side.normal, height)) {
      if (side.box.contains(centre + spoke)) offer(centre + spoke, side.normal, spoke / radius_);
    }
  }

  void cross_circles(Point a, Point b) {
    const double half = distance(a, b) / 2;
    if (half == 0 || half > radius_ + tolerance_) return;
    for (const Point spoke : spokes(unit(b - a), half)) offer(a + spoke, spoke / radius_, (a - b + spoke) / radius_);
  }

  /// The two steps as long as the radius that go `height` along `normal`.
  [[nodiscard]] std::array<Point, 2> spokes(Point normal, double height) const {
    const Point aside = perpendicular(normal) * std::sqrt(std::max((radius_ - height) * (radius_ + height), 0.0));
    return {normal * height + aside, normal * height - aside};
  }

  void offer(Point move, Point first_normal, Point second_normal) {
    const double distance = length(move);
    if (distance < reached_ || distance > limit_) return;
    const double agreement = 1 + dot(first_normal, second_normal);
    candidates_.push({distance, move, agreement > 0x1p-40 ? (first_normal + second_normal) / agreement : Point{}});
  }

  const PiecePairs& pairs_;
  double radius_;
  double tolerance_;
  double slack_;
  bool needs_room_;
  double limit_ = 0;
  double reached_ = 0;  // every shorter move is covered
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates_;
  std::vector<Blocker> blockers_;
  std::set<PiecePair> taken_;
};

}  // namespace

Point way_out(const PiecePairs& pairs) {
  // To part the bounds is always a way out, so no longer move need be tried.
  const Box box = pairs.moves().grown(pairs.frame.radius());
  const Point sure = std::ranges::min(
      {Point{box.min.x, 0}, Point{box.max.x, 0}, Point{0, box.min.y}, Point{0, box.max.y}}, {}, taxi_length);
  const std::optional<Candidate> found = Search(pairs, false).nearest_free(taxi_length(sure));
  return found ? found->move : sure;
}

std::optional<Point> way_off(const PiecePairs& pairs) {
  const std::optional<Candidate> found = Search(pairs, true).nearest_free(8 * pairs.frame.tolerance);
  return found ? std::optional(unit(found->away)) : std::nullopt;
}

}  // namespace elbowroom::collision
