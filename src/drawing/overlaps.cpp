#include "drawing/overlaps.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "elbowroom/predicates.hpp"

namespace elbowroom {
namespace {

/// Whether a text is harmed by linework that its body meets.
bool spoils(const Scene& scene, const dxf::Text& text, const dxf::Quad& body, std::uint32_t id) {
  // What a block or dimension draws over its own text is its design.
  if (text.record == dxf::none && scene.entity_of(id) == text.entity) return false;
  if (const dxf::Circle* circle = scene.circle_of(id)) {
    const LayerRule& rule = scene.rule(circle->layer);
    if (rule.keep_out || scene.rule(scene.sheet().entities[circle->entity].layer).solid) return true;
    const auto inside = [&](Point p) {
      return dot(p - circle->centre, p - circle->centre) <= circle->radius * circle->radius;
    };
    return !text.masked && !std::ranges::all_of(body, inside);
  }
  const dxf::Path& path = *scene.path_of(id);
  if (scene.rule(path.layer).keep_out) return true;
  if (path.kind == dxf::Path::Kind::fill && path.colour != text.colour && !scene.is_small(path)) return false;
  return !text.masked;
}

}  // namespace

bool texts_overlap(const Scene& scene, std::uint32_t a, std::uint32_t b) {
  const dxf::Sheet& sheet = scene.sheet();
  const dxf::Text& first = sheet.texts[a];
  const dxf::Text& second = sheet.texts[b];
  for (const dxf::TextRun& one : first.runs.of(sheet.runs)) {
    const Box window = bounds(one.core);
    for (const dxf::TextRun& other : second.runs.of(sheet.runs)) {
      if (window.intersects(bounds(other.core)) && convex_overlap(scene.body(first, one), scene.body(second, other))) {
        return true;
      }
    }
  }
  return false;
}

Overlaps::Overlaps(const Scene& scene, std::span<const Anchoring> anchorings)
    : scene_(scene), anchorings_(anchorings), hits_(anchorings.size()), original_(anchorings.size()) {
  std::iota(original_.begin(), original_.end(), 0U);
  find_linework();
  std::vector<std::uint32_t> found;
  for (std::uint32_t text = 0; text < original_.size(); ++text) {
    if (original_[text] == text && !scene.rule(scene.sheet().texts[text].layer).ignored) {
      compare_with_neighbours(text, found);
    }
  }
}

void Overlaps::find_linework() {
  const dxf::Sheet& sheet = scene_.sheet();
  const Obstacles linework(scene_.linework(Scene::Symbols::by_ink));
  const auto order = scene_.text_index().spatial_order();
  parallel_for(order.size(), 2048, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> ids;
    for (const std::uint32_t index : order.subspan(begin, end - begin)) {
      const dxf::Text& text = sheet.texts[index];
      if (scene_.rule(text.layer).ignored) continue;
      Hits& hits = hits_[index];
      for (const dxf::TextRun& run : text.runs.of(sheet.runs)) {
        const dxf::Quad body = scene_.body(text, run);
        linework.overlapping(body, ids);
        for (const std::uint32_t id : ids) {
          const auto same_entity = [&](std::uint32_t hit) { return scene_.entity_of(hit) == scene_.entity_of(id); };
          if (std::ranges::none_of(hits.ids(), same_entity) && spoils(scene_, text, body, id)) hits.add(id);
        }
      }
    }
  });
}

bool Overlaps::collide(std::uint32_t a, std::uint32_t b) const {
  const dxf::Sheet& sheet = scene_.sheet();
  if (!texts_overlap(scene_, a, b)) return false;
  const dxf::Text& first = sheet.texts[a];
  const dxf::Text& second = sheet.texts[b];
  if (first.entity == second.entity && first.record == dxf::none && second.record == dxf::none) return false;
  return kinship(scene_, anchorings_, a, b) < Kinship::row && kinship(scene_, anchorings_, b, a) < Kinship::row;
}

void Overlaps::compare_with_neighbours(std::uint32_t text, std::vector<std::uint32_t>& found) {
  const Box window = scene_.box(text).window(kin_gap);
  const auto is_duplicate = [&](std::uint32_t other) {
    return other > text && kinship(scene_, anchorings_, text, other) == Kinship::duplicate;
  };
  const auto is_hit = [&](std::uint32_t other) { return other != text && collide(text, other); };
  scene_.text_index().query(window, found, most_neighbours);
  // In a pile it is enough to know that a text overlaps something.
  if (found.size() >= most_neighbours && std::ranges::none_of(found, is_hit)) scene_.text_index().query(window, found);
  if (found.size() >= most_neighbours && std::ranges::any_of(found, is_duplicate)) {
    scene_.text_index().query(window, found);
  }

  std::ranges::sort(found);
  for (const std::uint32_t other : found) {
    if (other == text || original_[other] != other) continue;
    const Kinship relation = kinship(scene_, anchorings_, text, other);
    if (relation == Kinship::duplicate && other > text) {
      original_[other] = text;
      continue;
    }
    if (relation != Kinship::none) kin_.push_back({text, other, relation});
    if (relation < Kinship::row && !hits_[text].full() && collide(text, other)) hits_[text].add(other);
  }
}

Hits Overlaps::hits_after(std::uint32_t text, std::span<const Point> steps) const {
  const Hits& before = hits(text);
  Hits after;
  for (const std::uint32_t id : before.ids()) {
    if (id >= steps.size() || steps[id] == Point{}) after.add(id);
  }
  if (!after.empty() || !before.full()) return after;

  std::vector<std::uint32_t> found;
  scene_.text_index().query(scene_.box(text).window(0), found);
  for (const std::uint32_t other : found) {
    if (other != text && steps[other] == Point{} && collide(text, other)) after.add(other);
    if (after.full()) break;
  }
  return after;
}

}  // namespace elbowroom
