#include "drawing/leaders.hpp"

#include <algorithm>
#include <cmath>

namespace elbowroom {
namespace {

/// In heights of its text.
constexpr double longest_plain_leader = 30;

class LeaderFinder {
 public:
  explicit LeaderFinder(const Scene& scene) : scene_(scene), sheet_(scene.sheet()) {
    std::vector<Box> arrowheads;
    for (const dxf::Path& path : sheet_.paths) {
      const bool filled = path.kind == dxf::Path::Kind::solid || path.kind == dxf::Path::Kind::fill;
      if (filled && path.points.count <= 4 && scene.is_small(path)) {
        arrowheads.push_back(bounds(path.points.of(sheet_.points)));
      }
    }
    arrowheads_ = BoxIndex(arrowheads);

    // Only so can a search from a line's end find a text by a gap that depends on that text's height.
    std::vector<Box> surrounds;
    if (std::ranges::any_of(sheet_.paths, [&](const dxf::Path& path) { return could_lead(path); })) {
      surrounds.reserve(sheet_.texts.size());
      for (std::uint32_t text = 0; text < sheet_.texts.size(); ++text) {
        surrounds.push_back(scene.box(text).window(leader_gap));
      }
    }
    surrounds_ = BoxIndex(surrounds);
  }

  [[nodiscard]] std::optional<Leader> read(std::uint32_t index) {
    const dxf::Path& path = sheet_.paths[index];
    if (!could_lead(path)) return std::nullopt;
    const auto points = path.points.of(sheet_.points);
    if (sheet_.entities[path.entity].type == "LEADER") return Leader{index, points.back()};
    if (auto leader = read_from(index, points.front(), {points[points.size() - 2], points.back()})) return leader;
    return read_from(index, points.back(), {points[1], points.front()});
  }

 private:
  [[nodiscard]] bool could_lead(const dxf::Path& path) const {
    if (path.kind != dxf::Path::Kind::line || path.closed || path.points.count < 2) return false;
    const std::string_view type = sheet_.entities[path.entity].type;
    return type == "LEADER" ||
           (path.points.count <= 4 && !path.curved && (type == "LINE" || type.ends_with("POLYLINE")));
  }

  /// `last` is the leg at the text.
  std::optional<Leader> read_from(std::uint32_t path, Point root, const Segment& last) {
    const TextBox* box = text_at(last.to);
    if (box == nullptr || box->gap_to(root) <= box->gap_to(last.to)) return std::nullopt;
    if (distance(root, last.to) > longest_plain_leader * box->height) return std::nullopt;

    // A line from one marker to the next is a fence or a pipe.
    if (place_at(last.to, box->height, false) != dxf::none) return std::nullopt;
    const std::uint32_t place = place_at(root, box->height, true);
    arrowheads_.query(Box{root, root}.grown(0.01 * box->height), found_, 1);
    if (place == dxf::none && found_.empty() && !lands(*box, root, last)) return std::nullopt;
    return Leader{path, last.to, place};
  }

  /// Whether a slanting leg turns into a level one that stops beside or under the text.
  static bool lands(const TextBox& box, Point root, const Segment& last) {
    const Point landing = box.local(last.to) - box.local(last.from);
    const Point leg = box.local(last.from) - box.local(root);
    return std::abs(landing.y) < 0.02 && std::abs(landing.x) < box.extent.width() + 4 &&
           std::min(std::abs(leg.x), std::abs(leg.y)) > 0.1 * length(leg);
  }

  const TextBox* text_at(Point tip) {
    surrounds_.query({tip, tip}, found_, most_neighbours);
    const TextBox* nearest = nullptr;
    for (const std::uint32_t text : found_) {
      const TextBox& box = scene_.box(text);
      if (box.gap_to(tip) <= (nearest != nullptr ? nearest->gap_to(tip) : leader_gap)) nearest = &box;
    }
    return nearest;
  }

  /// The place of a marker whose centre, or if `or_rim` whose rim, is at the end of a line.
  std::uint32_t place_at(Point end, double height, bool or_rim) {
    double tolerance = 0.05 * height;
    scene_.markers().query(Box{end, end}.grown(or_rim ? largest_marker * height : tolerance), found_);
    std::uint32_t place = dxf::none;
    for (const std::uint32_t index : found_) {
      const std::uint32_t candidate = scene_.markers()[index].place;
      const Anchor& anchor = scene_.markers().places()[candidate];
      const double away = distance(anchor.at, end);
      const double miss = or_rim ? std::min(away, std::abs(away - anchor.radius)) : away;
      if (miss < tolerance) {
        tolerance = miss;
        place = candidate;
      }
    }
    return place;
  }

  const Scene& scene_;
  const dxf::Sheet& sheet_;
  BoxIndex arrowheads_;
  BoxIndex surrounds_;
  std::vector<std::uint32_t> found_;
};

}  // namespace

std::vector<Leader> find_leaders(const Scene& scene) {
  LeaderFinder finder(scene);
  std::vector<Leader> leaders;
  for (std::uint32_t path = 0; path < scene.sheet().paths.size(); ++path) {
    if (const std::optional<Leader> leader = finder.read(path)) leaders.push_back(*leader);
  }
  return leaders;
}

}  // namespace elbowroom
