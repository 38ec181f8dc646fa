// Hands each label that overlaps to the solver, with as much freedom as its meaning leaves it.
#include <algorithm>

#include "core/convex.hpp"
#include "drawing/inspection.hpp"
#include "drawing/rails.hpp"
#include "elbowroom/labels.hpp"
#include "elbowroom/locator.hpp"

namespace elbowroom {
namespace {

using Tie = Meaning::Tie;
/// None for a label that the solver was not given.
using Attempt = std::optional<LabelPlacement::Status>;

// Lengths are in text heights.
/// The rule is 3, less a little for doubt about the ink. For a dot it is measured from the middle.
constexpr double near_anchor = 2.85;
/// The widest gap between rows that other labels are kept further away than.
constexpr double widest_row_gap = 0.6;

/// The gap between the rows of a label, in heights.
double row_gap(const Scene& scene, const TextBox& box, std::span<const std::uint32_t> texts) {
  if (texts.size() < 2) return 0;
  const double step = std::abs(box.local(scene.box(texts[1]).start).y);
  return std::clamp(step - 1, 0.0, widest_row_gap);
}

/// It gives their numbers among Sheet::paths.
BoxIndex index_wipeouts(const dxf::Sheet& sheet) {
  std::vector<Box> boxes;
  for (std::size_t index = 0; index < sheet.paths.size(); ++index) {
    if (sheet.paths[index].kind != dxf::Path::Kind::mask) continue;
    boxes.resize(index);
    boxes.push_back(bounds(sheet.paths[index].points.of(sheet.points)));
  }
  return BoxIndex(boxes);
}

class Mender {
 public:
  Mender(const Inspection& inspection, const DrawingOptions& options)
      : inspection_(inspection),
        scene_(inspection.scene),
        sheet_(inspection.scene.sheet()),
        reading_(inspection.reading),
        options_(options),
        wipeouts_(index_wipeouts(sheet_)) {}

  void mend(std::span<LabelReport> entries, dxf::Edits& edits) const {
    std::vector<std::uint32_t> movers;
    for (std::uint32_t group = 0; group < reading_.groups.size(); ++group) {
      if (wants_to_move(reading_.groups[group])) movers.push_back(group);
    }
    const std::vector<LabelPlacement> placements = place(movers);

    const std::string layer = leader_layer(scene_.document());
    std::vector<Point> steps(entries.size());
    std::vector<Attempt> attempts(reading_.groups.size());
    for (std::size_t i = 0; i < movers.size(); ++i) {
      const LabelPlacement& placement = placements[i];
      attempts[movers[i]] = placement.status;
      const auto texts = reading_.texts(reading_.groups[movers[i]]);
      const Point step = placement.position - scene_.box(texts[0]).start;
      if (step == Point{}) continue;
      if (placement.leader) {
        edits.add(inspection_.sheet_index, layer, dxf::NewLine{*placement.leader});
      }
      for (const std::uint32_t text : texts) {
        edits.move(sheet_.texts[text].record, step);
        steps[text] = step;
        record_move(entries[text], step, placement.leader);
      }
    }

    for (std::uint32_t text = 0; text < entries.size(); ++text) {
      if (steps[text] != Point{} || inspection_.overlaps.hits(text).empty()) continue;
      const Hits hits = inspection_.overlaps.hits_after(text, steps);
      if (hits.empty()) continue;
      entries[text].status = Status::unresolved;
      entries[text].reason = reason(text, attempts[reading_.group_of[text]]);
      inspection_.list_hits(hits, entries[text]);
    }
  }

 private:
  static void record_move(LabelReport& entry, Point step, const std::optional<Segment>& leader) {
    entry.status = Status::moved;
    entry.move = step;
    entry.leader = leader;
    if (!entry.box) return;
    for (Point& corner : *entry.box) corner = corner + step;
  }

  /// Whether two of a group's own texts overlap, which no move can mend.
  [[nodiscard]] bool overlaps_itself(std::uint32_t text) const {
    return std::ranges::any_of(inspection_.overlaps.hits(text).ids(), [&](std::uint32_t id) {
      return id < sheet_.texts.size() && reading_.group_of[id] == reading_.group_of[text];
    });
  }

  [[nodiscard]] bool wants_to_move(const Group& group) const {
    if (group.tie == Tie::fixed || group.tie == Tie::frame) return false;
    if (group.track && group.track->set_in && group.track->back + group.track->forth == 0) return false;
    const auto texts = reading_.texts(group);
    // A note that is moved off its own leader no longer lines up with it.
    const auto counts = [&](std::uint32_t id) {
      return group.tie != Tie::leader || scene_.entity_of(id) != group.owner;
    };
    const auto is_hit = [&](std::uint32_t text) {
      return std::ranges::any_of(inspection_.overlaps.hits(text).ids(), counts);
    };
    return std::ranges::any_of(texts, is_hit) && std::ranges::none_of(texts, [&](std::uint32_t text) {
             return overlaps_itself(text) || inspection_.overlaps.piled(text);
           });
  }

  [[nodiscard]] std::vector<LabelPlacement> place(std::span<const std::uint32_t> movers) const {
    if (movers.empty()) return {};
    std::vector<Label> labels;
    labels.reserve(movers.size());
    std::vector<bool> moves(reading_.groups.size());
    for (const std::uint32_t group : movers) {
      labels.push_back(label_for(reading_.groups[group]));
      moves[group] = true;
    }

    ObstacleList obstacles = scene_.linework();
    for (std::uint32_t text = 0; text < sheet_.texts.size(); ++text) {
      if (!moves[reading_.group_of[text]] && inspection_.overlaps.original(text) == text) {
        scene_.add_text(obstacles, text);
      }
    }
    const std::vector<Anchor> anchors = scene_.anchors();
    return place_labels(labels, Obstacles(std::move(obstacles)),
                        {anchors, options_.cover_anchors, options_.effort, options_.seed});
  }

  [[nodiscard]] Label label_for(const Group& group) const {
    const auto texts = reading_.texts(group);
    const TextBox box = box_of(scene_, texts);
    Label label{.home = box.start, .existing = true};
    double height = infinity;
    double shortest = infinity;
    for (const std::uint32_t index : texts) {
      if (inspection_.overlaps.original(index) != index) continue;
      const dxf::Text& text = sheet_.texts[index];
      const auto from_home = [&](dxf::Quad quad) {
        for (Point& corner : quad) corner = corner - label.home;
        return quad;
      };
      for (const dxf::TextRun& run : text.runs.of(sheet_.runs)) {
        const dxf::Quad room = from_home(run.room);
        const dxf::Quad body = from_home(scene_.body(text, run));
        // Text that is seen edge on, or is too small for its coordinates, has no area.
        if (convex_direction(room) != 0) label.shape.add(room);
        if (convex_direction(body) != 0) label.core.add(body);
      }
      height = std::min(height, text.height);
      shortest = std::min(shortest, scene_.box(index).extent.width() * text.height);
    }

    label.clearance = options_.clearance.for_height(height);
    label.spacing = row_gap(scene_, box, texts) * box.height;
    label.reach = options_.reach.for_height(height);
    label.leader = options_.leaders && group.may_lead;
    if (group.tie == Tie::point) {
      label.anchor = group.anchor;
      label.near = std::min(near_anchor * height - std::min(group.anchor->radius, 0.5 * height), label.reach);
      // It may always go round its anchor, but not also to the end of its reach on the far side.
      label.longest_move =
          std::max(label.reach, DrawingOptions{}.reach.for_height(height)) + 0.9 * shortest + 0.9 * height;
      if (!group.may_lead) label.longest_move = near_anchor * height + shortest / 2;
    } else if (group.tie == Tie::leader) {
      label.reach = std::min(label.reach, nudge * height);
    } else if (group.track) {
      label.rails = rails_for(*group.track, box, label);
      label.longest_move = label.reach;
    }
    return label;
  }

  [[nodiscard]] bool stands_on_wipeout(std::uint32_t text) const {
    constexpr std::size_t most_tried = 16;
    const Point start = scene_.box(text).start;
    std::vector<std::uint32_t> near;
    wipeouts_.query(Box{start, start}, near, most_tried);
    return std::ranges::any_of(near, [&](std::uint32_t path) {
      return locate(Region(sheet_.paths[path].points.of(sheet_.points)), start) == Location::inside;
    });
  }

  [[nodiscard]] std::string reason(std::uint32_t index, Attempt attempt) const {
    const dxf::Text& text = sheet_.texts[index];
    const Group& group = reading_.groups[reading_.group_of[index]];
    const Tie tie = group.tie;
    if (text.record == dxf::none) {
      const std::string_view type = sheet_.entities[text.entity].type;
      if (type == "INSERT") return "it is part of a block";
      if (type.ends_with("DIMENSION")) return "it is part of a dimension";
      return "text of the kind " + std::string(type) + " is never moved";
    }
    if (!scene_.rule(text.layer).movable) return "its layer may not move";
    if (tie == Tie::fixed) return "it reads as one with text that may not move";
    if (tie == Tie::frame) return "it belongs in its bubble, tag or table cell";
    if (inspection_.overlaps.piled(index)) return "it lies in a pile of hundreds of texts";
    if (!attempt) {
      if (group.track && group.track->set_in) return "it is set into its line, or in line with it";
      if (tie == Tie::leader && !overlaps_itself(index)) return "it belongs where its leader ends";
      return "texts of its own label overlap each other";
    }
    if (attempt == LabelPlacement::Status::crowded) return "other labels take what room there is";
    if (stands_on_wipeout(index)) return "it stands on a wipeout, where no text is put, and finds no room off it";
    if (tie == Tie::leader) return "there is no room at the end of its leader";
    if (tie == Tie::line) return "there is no room along its line";
    if (tie == Tie::none) return "there is no room within reach on its side of the lines round it";
    return options_.leaders && group.may_lead ? "there is no room within reach of its point"
                                              : "there is no room beside its point without a leader";
  }

  const Inspection& inspection_;
  const Scene& scene_;
  const dxf::Sheet& sheet_;
  const Reading& reading_;
  const DrawingOptions& options_;
  BoxIndex wipeouts_;
};

}  // namespace

Outcome fix(const Drawing& drawing, const DrawingOptions& options) {
  return inspect(drawing, options,
                 [&](const Inspection& inspection, std::span<LabelReport> entries, dxf::Edits& edits) {
                   Mender(inspection, options).mend(entries, edits);
                 });
}

}  // namespace elbowroom
