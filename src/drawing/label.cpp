// Adds labels to a drawing. Those at points are placed together, and those with a guide one after another.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/checkpoint.hpp"
#include "core/convex.hpp"
#include "drawing/guided.hpp"
#include "drawing/outcome.hpp"
#include "drawing/rooms.hpp"
#include "drawing/scene.hpp"
#include "elbowroom/box_index.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "formats/numbers.hpp"
#include "place/obstacle_index.hpp"

namespace elbowroom {
namespace {

constexpr std::string_view default_layer = "LABELS";
constexpr std::size_t most_hits = 5;
constexpr ObstacleTraits new_label{.id = dxf::none, .wall = false, .stops_leaders = true};

struct Job {
  const NewLabel& label;
  Stamp stamp;
  std::span<const Guide> guides;  // none for a label at a point, or in a room
  std::optional<Point> in_room;
  Anchor anchor;
  Spot spot;
  std::vector<Stance> repeats;  // after `spot`
  std::optional<Segment> leader;
};

/// The first of a label's guides, and their number.
using GuideSet = std::pair<const Guide*, std::size_t>;

bool at_point(const Job& job) { return job.guides.empty() && !job.in_room; }

BoxIndex index_of(std::span<const Anchor> anchors) {
  std::vector<Box> boxes;
  boxes.reserve(anchors.size());
  for (const Anchor& anchor : anchors) boxes.push_back(Box{anchor.at, anchor.at}.grown(anchor.radius));
  return BoxIndex(boxes);
}

/// A height that is worked out from a turned text is off in its last digits, which a drafter would see.
double height_for(const Scene& scene) {
  return read_plain_number(fmt::format("{:.10g}", scene.usual_height())).value_or(scene.usual_height());
}

/// What to go by on a sheet that has no text.
double height_without_text(std::span<const NewLabel> labels) {
  constexpr double on_paper = 2.5;
  const auto given = std::ranges::find_if(labels, [](const NewLabel& label) { return label.height > 0; });
  return given == labels.end() ? on_paper : *given->height;
}

void validate(const NewLabel& label) {
  // Beyond this, a double cannot tell a thousandth of a unit, and products start on their way to overflow.
  constexpr double largest = 1e12;
  const auto require = [](std::string_view name, double value, bool allowed, std::string_view rule) {
    if (!allowed) throw Error(fmt::format("the {} is {}, but must be {}", name, value, rule));
  };
  for (const auto& [name, size] : {std::pair("height", label.height), std::pair("width", label.width)}) {
    if (size) require(name, *size, *size > 0 && *size <= largest, "above 0 and at most 1e12");
  }
  const Point at = label.at.value_or(Point{});
  for (const auto& [name, value] : {std::pair("x", at.x), std::pair("y", at.y), std::pair("priority", label.priority),
                                    std::pair("angle", label.angle.value_or(0))}) {
    require(name, value, std::abs(value) <= largest, "from -1e12 to 1e12");
  }
  if (label.repeat) require("repeat", label.repeat->value, label.repeat->value > 0, "above 0");
  if (!label.at && label.along.empty() && label.inside.empty()) {
    throw Error("the label has no place; give it x and y, or along, or inside");
  }
  if (!label.along.empty() && (label.at || !label.inside.empty())) {
    throw Error("the label has two places; with along, give neither inside nor x and y");
  }
}

/// Runs `work`, and puts the label's source before any Error that it throws.
template <class Work>
void on_behalf_of(const NewLabel& label, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    if (label.source.empty()) throw;
    throw Error(fmt::format("{}: {}", label.source, error.what()));
  }
}

class Labeller {
 public:
  Labeller(const dxf::Document& document, std::span<const NewLabel> labels, const DrawingOptions& options)
      : options_(options),
        rules_(layer_rules(document, options)),
        scene_(document, document.sheets[0], rules_, height_without_text(labels)),
        usual_height_(height_for(scene_)),
        guides_(document),
        obstacles_(scene_.all_obstacles()) {
    jobs_.reserve(labels.size());
    for (const NewLabel& label : labels) on_behalf_of(label, [&] { add_job(label); });
    find_anchors();
    any_guided_ = !std::ranges::all_of(jobs_, at_point);
    if (!any_guided_) return;
    find_obstacles_to_guided();
    for (const Job& job : jobs_) {
      if (at_point(job)) other_anchors_.push_back(job.anchor);
    }
    anchor_index_ = index_of(other_anchors_);
  }

  /// By falling priority. Among equals those with a guide go first, since they have the least choice.
  void place() {
    std::vector<Job*> order;
    order.reserve(jobs_.size());
    for (Job& job : jobs_) order.push_back(&job);
    std::ranges::stable_sort(order, {},
                             [&](const Job* job) { return std::pair(-job->label.priority, at_point(*job)); });
    std::optional<Stage> stage;
    if (any_guided_) stage.emplace("placing labels", order.size());
    for (auto next = order.begin(); next != order.end();) {
      const auto end = std::find_if_not(next, order.end(), [](const Job* job) { return at_point(*job); });
      if (end != next) place_at_points({next, end});
      if (end == order.end()) break;
      if (stage) stage->advance(static_cast<std::size_t>(end - next) + 1);
      on_behalf_of((*end)->label, [&] { place_by_guide(**end); });
      next = end + 1;
    }
  }

  void record(Outcome::Data& data) const {
    std::vector<std::pair<std::size_t, std::size_t>> additions;  // a report's index, and its addition's
    data.report.labels.reserve(jobs_.size());
    data.sources.reserve(jobs_.size());
    for (const Job& job : jobs_) {
      const auto add = [&](const Stance& pose) {
        const LabelReport& report = data.report.labels.emplace_back(report_of(job, pose));
        data.sources.push_back({.wanted = job.label.at.value_or(pose.position)});
        if (report.status != Status::placed) return;
        additions.emplace_back(data.sources.size() - 1, job.stamp.draw(pose, report.layer, data.edits));
      };
      add(job.spot.pose);
      std::ranges::for_each(job.repeats, add);
      if (job.leader && job.spot.reason.empty()) {
        data.edits.add(0, leader_layer(data.drawing.document()), dxf::NewLine{*job.leader});
      }
    }
    const dxf::Document& document = scene_.document();
    const std::vector<std::string> handles = dxf::added_handles(document, data.edits);
    for (const auto& [report, addition] : additions) data.report.labels[report].handle = handles[addition];
    for (std::size_t style = 0; style < document.styles.size(); ++style) {
      if (document.styles[style].used || style == document.current_style) {
        data.report.styles.push_back(document.styles[style].report);
      }
    }
    data.report.unread = document.unread;
    data.explanation = explanation_;
  }

 private:
  void add_job(const NewLabel& label) {
    validate(label);
    Job job{label, Stamp(scene_.document(), label, usual_height_)};
    if (label.along.empty() && label.inside.empty()) return jobs_.push_back(std::move(job));
    job.in_room = point_named(label.inside);
    if (job.in_room) {
      if (!rooms_) rooms_.emplace(scene_, obstacles_);
      return jobs_.push_back(std::move(job));
    }

    const std::span<const Guide> guides = guides_.find(label.along.empty() ? label.inside : label.along);
    const auto serves = [&](const Guide& guide) { return label.inside.empty() || !guide.area.empty(); };
    if (std::ranges::none_of(guides, serves)) {
      throw Error(
          "inside needs a closed shape, and this line is open; for loose lines, give a point among them as X,Y");
    }
    job.guides = guides;
    if (!label.each) return jobs_.push_back(std::move(job));
    for (const Guide& guide : guides) {
      if (serves(guide)) jobs_.emplace_back(job).guides = {&guide, 1};
    }
  }

  /// Gives each point the radius of the symbol that is drawn there, and keeps the markers that no label names.
  void find_anchors() {
    const std::vector<Anchor> markers = scene_.anchors();
    const BoxIndex index = index_of(markers);
    std::vector<bool> named(markers.size());
    std::vector<std::uint32_t> found;
    for (Job& job : jobs_) {
      if (!at_point(job) || !job.label.at) continue;
      const Point at = *job.label.at;
      job.anchor = {at};
      // A table's coordinates are often rounded more than the drawing's.
      const double slack = job.stamp.height() / 20;
      index.query(Box{at, at}.grown(slack), found);
      for (const std::uint32_t marker : found) {
        const double apart = distance(at, markers[marker].at);
        if (apart > markers[marker].radius / 2 + slack) continue;
        named[marker] = true;
        job.anchor.radius = std::max(job.anchor.radius, markers[marker].radius + apart);
      }
    }
    for (std::size_t marker = 0; marker < markers.size(); ++marker) {
      if (!named[marker]) other_anchors_.push_back(markers[marker]);
    }
  }

  void find_obstacles_to_guided() {
    ObstacleList points;
    for (const Job& job : jobs_) {
      if (at_point(job) && !options_.cover_anchors) points.add_line({&job.anchor.at, 1}, new_label);
    }
    obstacles_to_guided_ = obstacles_;
    obstacles_to_guided_.add(std::move(points));
  }

  [[nodiscard]] bool is_drawn_near(const Anchor& anchor, double margin) const {
    const Shape square(Box{{}, {}}.grown(anchor.radius + margin));
    return obstacles_.index().overlaps(square, anchor.at);
  }

  [[nodiscard]] Label label_at_point(const Job& job) const {
    const double height = job.stamp.height();
    Shape shape = job.stamp.shape(job.label.angle.value_or(0));
    const Box extent = bounds(shape.corners());
    Label label = Label::at_point(job.anchor, extent.width(), height);
    label.shape = std::move(shape);
    label.reach = options_.reach.for_height(height);
    label.near = std::min(label.near, label.reach);
    label.spacing = label.clearance = options_.clearance.for_height(height);
    // What is drawn at its point is an obstacle too, so a clearance beyond the reach would leave it no place.
    const double gap = std::min(label.clearance, label.reach);
    if (gap < label.clearance && is_drawn_near(job.anchor, label.clearance)) label.clearance = gap;
    label.home = job.anchor.at + direction(45) * (job.anchor.radius + gap) - extent.min;
    label.leader = options_.leaders;
    label.priority = job.label.priority;
    return label;
  }

  /// Between labels with guides there may be thousands of small batches, so each gets only the anchors that it can see.
  [[nodiscard]] std::vector<Anchor> anchors_near(std::span<const Label> labels) const {
    if (!any_guided_ || 64 * labels.size() > other_anchors_.size()) return other_anchors_;
    std::vector<std::uint32_t> near;
    std::vector<std::uint32_t> found;
    for (const Label& label : labels) {
      const Box extent = bounds(label.shape.corners());
      const double sight = 4 * (label.anchor->radius + label.reach + label.spacing + distance(extent.min, extent.max));
      anchor_index_.query(Box{label.anchor->at, label.anchor->at}.grown(sight), found);
      near.insert(near.end(), found.begin(), found.end());
      if (near.size() > other_anchors_.size()) return other_anchors_;
    }
    std::vector<Anchor> anchors;
    anchors.reserve(near.size());
    for (const std::uint32_t index : near) anchors.push_back(other_anchors_[index]);
    return anchors;
  }

  void place_at_points(std::span<Job* const> batch) {
    std::vector<Label> labels;
    labels.reserve(batch.size());
    for (const Job* job : batch) labels.push_back(label_at_point(*job));
    const std::vector<Anchor> others = anchors_near(labels);
    const std::vector<LabelPlacement> placements =
        place_labels(labels, obstacles_, {others, options_.cover_anchors, options_.effort, options_.seed});
    for (std::size_t index = 0; index < batch.size(); ++index) {
      Job& job = *batch[index];
      const LabelPlacement& placement = placements[index];
      job.spot.pose = {placement.position, job.label.angle.value_or(0)};
      job.leader = placement.leader;
      if (placement.status == LabelPlacement::Status::no_room) {
        job.spot.reason = "there is no room within reach of its point";
      } else if (placement.status == LabelPlacement::Status::crowded) {
        job.spot.reason = "other labels take the room within reach of its point";
      }
      if (job.spot.reason.empty()) occupy(job, job.spot.pose);
    }
  }

  void place_by_guide(Job& job) {
    const Seeker seeker{job.label, job.stamp, options_.clearance.for_height(job.stamp.height()), obstacles_to_guided_,
                        options_.explain ? &explanation_ : nullptr};
    bool first = true;
    const auto take = [&](const Spot& spot) {
      if (spot.reason.empty()) occupy(job, spot.pose);
      if (!std::exchange(first, false)) return job.repeats.push_back(spot.pose);
      job.spot = spot;
    };
    const GuideSet set{job.guides.data(), job.guides.size()};
    if (!job.label.along.empty()) return guide_fillers_.try_emplace(set, job.guides).first->second.place(seeker, take);
    if (job.in_room) {
      const std::optional<Region> room = rooms_->round(*job.in_room, job.stamp.height());
      if (!room) return take({{*job.in_room}, "no lines close round its point"});
      AreaFiller filler(*room);
      return take(spot_inside(seeker, std::array{&filler}));
    }
    std::vector<AreaFiller*>& areas = areas_by_size_[set];
    if (areas.empty()) areas = largest_first(job.guides);
    take(spot_inside(seeker, areas));
  }

  std::vector<AreaFiller*> largest_first(std::span<const Guide> guides) {
    std::vector<AreaFiller*> areas;
    for (const Guide& guide : guides) {
      if (!guide.area.empty()) areas.push_back(&area_fillers_.try_emplace(&guide, guide.area).first->second);
    }
    std::ranges::stable_sort(areas, std::greater(), [](const AreaFiller* filler) { return area(filler->area()); });
    return areas;
  }

  /// Makes a label that is placed an obstacle to those that follow.
  void occupy(const Job& job, const Stance& pose) {
    if (!any_guided_) return;
    ObstacleList list;
    list.add(job.stamp.shape(pose.angle), pose.position, new_label);
    if (job.leader) list.add_line(std::array{job.leader->from, job.leader->to}, new_label);
    obstacles_.add(list);
    obstacles_to_guided_.add(std::move(list));
  }

  /// In a pile, a few of the obstacles stand for all.
  [[nodiscard]] std::vector<Hit> hits_of(const dxf::Quad& box) const {
    std::vector<std::uint32_t> ids;
    if (convex_direction(box) > 0) obstacles_.index().add_overlapping(box, ids, most_neighbours);
    std::erase(ids, new_label.id);
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    ids.resize(std::min(ids.size(), most_hits));
    std::vector<Hit> hits;
    hits.reserve(ids.size());
    for (const std::uint32_t id : ids) hits.push_back(scene_.hit(id));
    return hits;
  }

  [[nodiscard]] LabelReport report_of(const Job& job, const Stance& pose) const {
    LabelReport report{.text = job.label.text,
                       .layer = job.label.layer.empty() ? std::string(default_layer) : job.label.layer,
                       .layout = scene_.sheet().name,
                       .status = job.spot.reason.empty() ? Status::placed : Status::unresolved,
                       .leader = job.leader,
                       .reason = std::string(job.spot.reason)};
    if (at_point(job)) {
      report.meaning = {.tie = Meaning::Tie::point, .anchor = job.anchor.at};
    } else {
      report.meaning.tie = job.label.along.empty() ? Meaning::Tie::frame : Meaning::Tie::line;
      if (job.guides.size() == 1) report.meaning.owner = job.guides[0].handle;
    }
    if (report.status == Status::placed) {
      report.box = job.stamp.box(pose);
    } else {
      report.hits = hits_of(job.stamp.box(pose));
    }
    return report;
  }

  const DrawingOptions& options_;
  LayerRules rules_;
  Scene scene_;
  double usual_height_;
  Guides guides_;
  Obstacles obstacles_;
  Obstacles obstacles_to_guided_;  // those, and the points of other new labels
  std::optional<Rooms> rooms_;
  Explanation explanation_;
  bool any_guided_ = false;
  std::vector<Job> jobs_;
  /// The markers that no label names and, if labels at points may come in several batches, their points.
  std::vector<Anchor> other_anchors_;
  BoxIndex anchor_index_;
  std::map<GuideSet, GuideFiller> guide_fillers_;
  std::map<const Guide*, AreaFiller> area_fillers_;
  std::map<GuideSet, std::vector<AreaFiller*>> areas_by_size_;
};

}  // namespace

Outcome label(const Drawing& drawing, std::span<const NewLabel> labels, const DrawingOptions& options) {
  Labeller labeller(drawing.document(), labels, options);
  labeller.place();
  auto data = std::make_shared<Outcome::Data>(Outcome::Data{drawing});
  labeller.record(*data);
  return Outcome(std::move(data));
}

}  // namespace elbowroom
