#include "drawing/reading.hpp"

#include <algorithm>
#include <utility>

#include "core/disjoint_sets.hpp"

namespace elbowroom {
namespace {

using Tie = Meaning::Tie;

/// The widest gap, in heights, between a text and the line that it runs along.
constexpr double track_gap = 0.9;
constexpr double chosen_track_gap = 3;
/// A note beside a symbol that is larger than this, in heights, may well be about something else.
constexpr double dot_radius = 1.5;
/// More texts than this at one point are a pile, not a label.
constexpr std::size_t most_rows = 32;

class Reader {
 public:
  Reader(const Scene& scene, std::span<const Anchoring> anchorings, const Overlaps& overlaps, Length reach)
      : scene_(scene),
        sheet_(scene.sheet()),
        anchorings_(anchorings),
        overlaps_(overlaps),
        reach_(reach),
        surroundings_(scene),
        frames_(anchorings.size(), dxf::none),
        sets_(anchorings.size()) {}

  Reading read() && {
    find_frames();
    join_kin();
    join_by_owner();
    list_groups();
    index_leaders();
    for (Group& group : reading_.groups) tie(group);
    return std::move(reading_);
  }

 private:
  [[nodiscard]] const LayerRule& rule(std::uint32_t text) const { return scene_.rule(sheet_.texts[text].layer); }
  [[nodiscard]] bool is_attribute(std::uint32_t text) const {
    return sheet_.texts[text].kind == dxf::Text::Kind::attribute;
  }
  [[nodiscard]] bool is_fixed(std::uint32_t text) const {
    return sheet_.texts[text].record == dxf::none || !rule(text).movable || rule(text).ignored;
  }

  void find_frames() {
    for (std::uint32_t text = 0; text < frames_.size(); ++text) {
      if (is_fixed(text) || rule(text).tie) continue;
      if (const std::uint32_t original = overlaps_.original(text); original != text) {
        frames_[text] = frames_[original];
        continue;
      }
      // The label of a point can be in a cell, as in a legend, but that matters only if it overlaps something.
      const bool sure = anchorings_[text].sure;
      if (sure && overlaps_.hits(text).empty()) continue;
      std::uint32_t& frame = frames_[text];
      frame = surroundings_.cell(scene_.box(text));
      if (frame == dxf::none && !sure) frame = surroundings_.tag(scene_.box(text));
      if (frame == dxf::none && fills_form(text)) frame = sheet_.texts[text].entity;
    }
  }

  /// Whether a text is an attribute inside a large block that has several, such as a title block.
  [[nodiscard]] bool fills_form(std::uint32_t text) const {
    if (!is_attribute(text) || anchorings_[text].marker != dxf::none) return false;
    const dxf::Entity& block = sheet_.entities[sheet_.texts[text].entity];
    if (block.texts.count < 3) return false;
    Box box;
    for (const dxf::Path& path : block.paths.of(sheet_.paths)) box.add(bounds(path.points.of(sheet_.points)));
    return box.contains(scene_.box(text).window(0).centre());
  }

  [[nodiscard]] bool may_join(std::uint32_t text) const { return rule(text).grouped != false; }

  void join_kin() {
    for (std::uint32_t text = 0; text < frames_.size(); ++text) sets_.join(text, overlaps_.original(text));
    for (const auto& [first, next, kinship] : overlaps_.kin()) {
      // A note under a table or a dimension is not a row of it.
      const bool alike = (frames_[first] == dxf::none) == (frames_[next] == dxf::none) &&
                         (sheet_.texts[first].record == dxf::none) == (sheet_.texts[next].record == dxf::none);
      if (kinship != Kinship::row || (alike && may_join(first) && may_join(next))) sets_.join(first, next);
    }
  }

  /// Joins the attributes of each block, and the loose texts of each point.
  void join_by_owner() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> attributes;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> loose;
    for (std::uint32_t text = 0; text < frames_.size(); ++text) {
      if (is_fixed(text) || !may_join(text) || frames_[text] != dxf::none) continue;
      if (is_attribute(text)) {
        attributes.emplace_back(sheet_.texts[text].entity, text);
      } else if (anchorings_[text].sure && overlaps_.original(text) == text) {
        loose.emplace_back(anchorings_[text].place, text);
      }
    }
    std::sort(loose.begin(), loose.end());
    join_runs(attributes);
    join_runs(loose);
  }

  /// Texts of one owner that overlap each other, like two levels of one point, go to separate labels.
  void join_runs(std::span<const std::pair<std::uint32_t, std::uint32_t>> owned) {
    std::vector<std::uint32_t> left;
    std::vector<std::uint32_t> label;
    for (std::size_t next = 0; next < owned.size();) {
      left.clear();
      for (const std::uint32_t owner = owned[next].first; next < owned.size() && owned[next].first == owner; ++next) {
        left.push_back(owned[next].second);
      }
      while (left.size() > 1 && left.size() <= most_rows) {
        label.clear();
        std::erase_if(left, [&](std::uint32_t text) {
          const auto clashes = [&](std::uint32_t row) { return !fit_together(row, text); };
          if (std::ranges::any_of(label, clashes)) return false;
          label.push_back(text);
          sets_.join(label[0], text);
          return true;
        });
      }
    }
  }

  [[nodiscard]] bool fit_together(std::uint32_t a, std::uint32_t b) const {
    const bool both_hit = !overlaps_.hits(a).empty() && !overlaps_.hits(b).empty();
    if (both_hit && texts_overlap(scene_, a, b)) return false;
    // Loose texts of two sizes were written by two jobs.
    const double ratio = sheet_.texts[a].height / sheet_.texts[b].height;
    return is_attribute(a) || (0.5 < ratio && ratio < 2);
  }

  void list_groups() {
    std::vector<Group>& groups = reading_.groups;
    std::vector<std::uint32_t>& group_of = reading_.group_of;
    group_of.resize(frames_.size());
    std::uint32_t count = 0;
    for (std::uint32_t text = 0; text < frames_.size(); ++text) {
      const std::uint32_t first = sets_.find(text);
      group_of[text] = first == text ? count++ : group_of[first];
    }
    groups.resize(count);
    for (const std::uint32_t group : group_of) ++groups[group].texts.count;
    std::uint32_t first = 0;
    for (Group& group : groups) group.texts = {std::exchange(first, first + group.texts.count), 0};
    reading_.members.resize(frames_.size());
    for (std::uint32_t text = 0; text < frames_.size(); ++text) {
      dxf::Range& range = groups[group_of[text]].texts;
      reading_.members[range.first + range.count++] = text;
    }
  }

  void index_leaders() {
    std::vector<Box> tips;
    for (const Leader& leader : scene_.leaders()) tips.push_back({leader.tip, leader.tip});
    leader_tips_ = BoxIndex(tips);
  }

  void tie(Group& group) {
    const auto texts = reading_.texts(group);
    if (std::ranges::any_of(texts, [&](std::uint32_t text) { return is_fixed(text); })) {
      group.tie = Tie::fixed;
      return;
    }
    std::optional<Tie> chosen;
    for (const std::uint32_t text : texts) {
      chosen = std::max(chosen, rule(text).tie);
      if (frames_[text] == dxf::none) continue;
      group.tie = Tie::frame;
      group.owner = frames_[text];
      return;
    }
    if (chosen) {
      group.tie = *chosen;
      if (chosen == Tie::line && !tie_to_line(group, chosen_track_gap)) {
        const double reach = reach_in_heights(texts[0]);
        group.track = Track{.back = reach, .forth = reach};
      }
      return;
    }

    const Anchoring& anchoring = best_anchoring(texts);
    if (tie_to_leader(group, anchoring)) return;
    if (anchoring.sure) return tie_to_marker(group, anchoring);
    if (is_attribute(texts[0]) && tie_to_block(group)) return;
    // A level is turned to suit the sheet, and so is often parallel to a wall that it does not name.
    const bool level = anchoring.among_labels && is_level(sheet_.words(sheet_.texts[texts[0]].words));
    const bool at_point = anchoring.marker != dxf::none && scene_.markers()[anchoring.marker].point;
    if (!level && !at_point && tie_to_line(group, track_gap)) return;
    if (anchoring.marker != dxf::none) tie_to_marker(group, anchoring);
  }

  [[nodiscard]] const Anchoring& best_anchoring(std::span<const std::uint32_t> texts) const {
    return anchorings_[std::ranges::min(texts, {}, [&](std::uint32_t text) {
      const Anchoring& anchoring = anchorings_[text];
      if (anchoring.marker == dxf::none) return infinity;
      return anchoring.sure ? -1 : scene_.box(text).gap_to(scene_.markers()[anchoring.marker].anchor.at);
    })];
  }

  [[nodiscard]] double reach_in_heights(std::uint32_t text) const {
    const double height = sheet_.texts[text].height;
    return reach_.for_height(height) / height;
  }

  void tie_to_marker(Group& group, const Anchoring& anchoring) const {
    const Marker& marker = scene_.markers()[anchoring.marker];
    const std::uint32_t first = reading_.texts(group)[0];
    group.may_lead = anchoring.sure || marker.point || is_attribute(first) ||
                     marker.anchor.radius <= dot_radius * sheet_.texts[first].height;
    group.tie = Tie::point;
    group.owner = marker.entity;
    group.anchor = scene_.markers().places()[marker.place];
  }

  /// The attributes of a large block belong to the part of it that they stand beside.
  bool tie_to_block(Group& group) const {
    const auto texts = reading_.texts(group);
    const std::uint32_t entity = sheet_.texts[texts[0]].entity;
    const TextBox box = box_of(scene_, texts);
    const Point middle = box.world(box.extent.centre());
    std::optional<Point> nearest;
    const auto offer = [&](Point p) {
      if (!nearest || distance(p, middle) < distance(*nearest, middle)) nearest = p;
    };
    for (const dxf::Circle& circle : sheet_.entities[entity].circles.of(sheet_.circles)) {
      offer(circle.centre + unit(middle - circle.centre) * circle.radius);
    }
    for (const dxf::Path& path : sheet_.entities[entity].paths.of(sheet_.paths)) {
      const auto points = path.points.of(sheet_.points);
      for (std::size_t i = path.closed ? 0 : 1; i < points.size(); ++i) {
        offer(closest_point({points[(i > 0 ? i : points.size()) - 1], points[i]}, middle));
      }
    }
    group.owner = entity;
    if (!nearest) return false;
    group.tie = Tie::point;
    group.anchor = Anchor{*nearest};
    group.may_lead = true;
    return true;
  }

  bool tie_to_leader(Group& group, const Anchoring& anchoring) {
    if (scene_.leaders().empty()) return false;
    const TextBox box = box_of(scene_, reading_.texts(group));
    leader_tips_.query(box.window(leader_gap), found_, most_neighbours);
    std::pair nearest{leader_gap, dxf::none};
    for (const std::uint32_t index : found_) {
      const Leader& leader = scene_.leaders()[index];
      if (anchoring.sure && leader.place != anchoring.place) continue;
      nearest = std::min(nearest, {box.gap_to(leader.tip), index});
    }
    if (nearest.second == dxf::none) return false;
    const Leader& leader = scene_.leaders()[nearest.second];
    group.tie = Tie::leader;
    group.owner = sheet_.paths[leader.path].entity;
    group.anchor = Anchor{leader.tip};
    return true;
  }

  bool tie_to_line(Group& group, double widest_gap) {
    const auto texts = reading_.texts(group);
    group.track = surroundings_.track(box_of(scene_, texts), widest_gap, reach_in_heights(texts[0]));
    if (!group.track) return false;
    group.tie = Tie::line;
    group.owner = group.track->entity;
    return true;
  }

  const Scene& scene_;
  const dxf::Sheet& sheet_;
  std::span<const Anchoring> anchorings_;
  const Overlaps& overlaps_;
  Length reach_;
  Surroundings surroundings_;
  std::vector<std::uint32_t> frames_;  // for each text, the entity that frames it
  DisjointSets sets_;
  BoxIndex leader_tips_;
  std::vector<std::uint32_t> found_;
  Reading reading_;
};

}  // namespace

TextBox box_of(const Scene& scene, std::span<const std::uint32_t> texts) {
  TextBox box = scene.box(texts[0]);
  for (const std::uint32_t text : texts.subspan(1)) box.include(scene.sheet(), scene.sheet().texts[text]);
  return box;
}

Reading read_sheet(const Scene& scene, std::span<const Anchoring> anchorings, const Overlaps& overlaps, Length reach) {
  return Reader(scene, anchorings, overlaps, reach).read();
}

}  // namespace elbowroom
