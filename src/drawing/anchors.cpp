#include "drawing/anchors.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace elbowroom {
namespace {

// Lengths are in text heights.
constexpr double widest_shared_gap = 4;
constexpr double widest_gap = 3;
constexpr double usual_gap = 2;
/// Offsets that differ by less are the same. It is no round number, so that round offsets fall inside a bin.
constexpr double bin_size = 1.0 / 23;

constexpr std::size_t most_voters = 600;
constexpr std::size_t most_offsets = 12;

/// Whether a text stands inside a symbol that is large enough for it, and so is its content rather than its label.
bool holds(const Marker& marker, const TextBox& box) { return !marker.point && is_bubble(marker.anchor, box); }

Anchoring tie_to(const Scene& scene, std::uint32_t marker, bool sure) {
  return {marker, scene.markers()[marker].place, sure};
}

/// Finds the markers of one kind of loose text: that of one layer and height.
class KindOfLabel {
 public:
  KindOfLabel(const Scene& scene, std::span<const std::uint32_t> texts) : scene_(scene), texts_(texts) {
    collect_votes();
    while (offsets_.size() < most_offsets && elect_offset()) {
    }
  }

  [[nodiscard]] bool shares_offsets() const { return !offsets_.empty(); }

  [[nodiscard]] Anchoring anchor(std::uint32_t text) {
    const TextBox& box = scene_.box(text);
    for (const Point offset : offsets_) {
      const Point expected = scene_.sheet().texts[text].origin + box.world_step(offset);
      const double tolerance = bin_size * box.height;
      // Most programs write a label straight after its point.
      const std::uint32_t last = scene_.markers().last_up_to(scene_.sheet().texts[text].entity);
      if (last != dxf::none && Box{expected, expected}.grown(tolerance).contains(scene_.markers()[last].anchor.at) &&
          could_name(box, scene_.markers()[last])) {
        return tie_to(scene_, last, true);
      }
      scene_.markers().query(Box{expected, expected}.grown(tolerance), found_);
      const std::uint32_t marker =
          best_found(box, infinity, [&](const Marker& each) { return distance(each.anchor.at, expected); });
      if (marker != dxf::none) return tie_to(scene_, marker, true);
    }
    // A room's name beside a floor drain is not the drain's label, unless most text of its kind is beside one.
    scene_.markers().query(box.window(widest_gap + largest_marker), found_);
    const std::uint32_t nearest = best_found(box, widest_gap, [&](const Marker& each) {
      const double away = gap(box, each);
      return beside_markers_ || chosen(each) || (each.point && away <= usual_gap) ? away : infinity;
    });
    return nearest != dxf::none ? tie_to(scene_, nearest, false) : Anchoring{};
  }

 private:
  struct Vote {
    std::pair<long, long> bin;
    std::uint32_t voter;
    std::uint32_t marker;
    Point offset;
  };

  static double gap(const TextBox& box, const Marker& marker) {
    return box.gap_to(marker.anchor.at) - marker.anchor.radius / box.height;
  }

  [[nodiscard]] std::optional<bool> option(const Marker& marker) const { return scene_.rule(marker.layer).anchor; }
  [[nodiscard]] bool chosen(const Marker& marker) const { return option(marker).value_or(false); }

  [[nodiscard]] bool could_name(const TextBox& box, const Marker& marker) const {
    const bool small = marker.point || marker.anchor.radius <= largest_marker * box.height;
    return option(marker).value_or(small) && !holds(marker, box);
  }

  template <class Cost>
  [[nodiscard]] std::uint32_t best_found(const TextBox& box, double limit, const Cost& cost) const {
    std::pair best{limit, dxf::none};
    for (const std::uint32_t index : found_) {
      const Marker& marker = scene_.markers()[index];
      if (could_name(box, marker)) best = std::min(best, {cost(marker), index});
    }
    return best.second;
  }

  void collect_votes() {
    voters_ = std::min(texts_.size(), most_voters);
    std::size_t beside = 0;
    for (std::uint32_t voter = 0; voter < voters_; ++voter) {
      // Runs of neighbours in the file, since an even stride could miss one of three rows that take turns.
      const std::size_t run = voter / 7 * 7;
      const std::uint32_t text = texts_[run * texts_.size() / voters_ + voter - run];
      const TextBox& box = scene_.box(text);
      const Point origin = box.local(scene_.sheet().texts[text].origin);
      scene_.markers().query(box.window(widest_shared_gap + largest_marker), found_);
      double least = infinity;
      for (const std::uint32_t index : found_) {
        const Marker& marker = scene_.markers()[index];
        if (!could_name(box, marker) || gap(box, marker) > widest_shared_gap) continue;
        least = std::min(least, gap(box, marker));
        const Point offset = box.local(marker.anchor.at) - origin;
        votes_.push_back({{std::lround(offset.x / bin_size), std::lround(offset.y / bin_size)}, voter, index, offset});
      }
      beside += least <= usual_gap ? 1 : 0;
    }
    beside_markers_ = 2 * beside >= voters_;
    std::ranges::sort(votes_, {}, [](const Vote& vote) { return std::tie(vote.bin, vote.marker, vote.voter); });
  }

  /// The votes of one bin count once for each text and place, so that duplicates prove nothing.
  [[nodiscard]] std::size_t count(std::span<const Vote> bin) const {
    if (bin.size() == 1) return 1;
    std::vector<std::uint32_t> places;
    for (const Vote& vote : bin) places.push_back(scene_.markers()[vote.marker].place);
    std::ranges::sort(places);
    return static_cast<std::size_t>(std::unique(places.begin(), places.end()) - places.begin());
  }

  /// Takes the commonest offset if it is common enough, and retires the texts that it explains.
  bool elect_offset() {
    std::span<const Vote> winner;
    std::size_t most = 0;
    for (auto first = votes_.begin(); first != votes_.end();) {
      const auto last = std::find_if(first, votes_.end(), [&](const Vote& vote) { return vote.bin != first->bin; });
      const std::span<const Vote> bin(first, last);
      const std::size_t votes = count(bin);
      if (votes > most || (votes == most && length(first->offset) < length(winner[0].offset))) {
        winner = bin;
        most = votes;
      }
      first = last;
    }
    if (most < 2) return false;

    // A detail that was copied a few times also repeats its offsets, to things that its texts do not name.
    const Marker& marker = scene_.markers()[winner[0].marker];
    const bool likely = beside_markers_ || marker.point || chosen(marker);
    if (4 * most < voters_ && !(likely && most >= 3)) return false;

    beside_markers_ = beside_markers_ || 4 * most >= voters_;
    offsets_.push_back(winner[winner.size() / 2].offset);
    std::vector<bool> retired(voters_);
    for (const Vote& vote : winner) retired[vote.voter] = true;
    std::erase_if(votes_, [&](const Vote& vote) { return retired[vote.voter]; });
    return true;
  }

  const Scene& scene_;
  std::span<const std::uint32_t> texts_;
  std::size_t voters_ = 0;
  bool beside_markers_ = false;
  std::vector<Vote> votes_;
  std::vector<Point> offsets_;  // from a text's origin to its marker, commonest first
  std::vector<std::uint32_t> found_;
};

}  // namespace

std::vector<Anchoring> find_anchors(const Scene& scene) {
  const dxf::Sheet& sheet = scene.sheet();
  std::vector<Anchoring> anchorings(sheet.texts.size());
  if (scene.markers().all().empty()) return anchorings;

  std::map<std::pair<std::uint32_t, float>, std::vector<std::uint32_t>> kinds;
  for (std::uint32_t index = 0; index < sheet.texts.size(); ++index) {
    const dxf::Text& text = sheet.texts[index];
    if (text.record == dxf::none || scene.rule(text.layer).ignored) continue;
    if (text.kind != dxf::Text::Kind::attribute) {
      kinds[{text.layer, static_cast<float>(text.height)}].push_back(index);
    } else if (const std::uint32_t own = scene.markers().of_entity(text.entity); own != dxf::none) {
      const Marker& marker = scene.markers()[own];
      if (marker.anchor.radius > largest_marker * text.height) continue;
      anchorings[index] = tie_to(scene, own, !holds(marker, scene.box(index)));
    }
  }

  std::map<std::uint32_t, bool> layer_has_labels;
  for (const auto& [key, texts] : kinds) {
    KindOfLabel kind(scene, texts);
    for (const std::uint32_t text : texts) anchorings[text] = kind.anchor(text);
    layer_has_labels[key.first] |= kind.shares_offsets();
  }
  for (const auto& [key, texts] : kinds) {
    const bool among_labels = layer_has_labels[key.first];
    for (const std::uint32_t text : texts) anchorings[text].among_labels = among_labels;
  }
  return anchorings;
}

}  // namespace elbowroom
