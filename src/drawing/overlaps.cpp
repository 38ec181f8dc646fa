#include "drawing/overlaps.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/parallel.hpp"
#include "elbowroom/predicates.hpp"

namespace elbowroom {
namespace {

/// Unless it is inlined, the compiler drops a call that only prefetches.
template <class Object>
HWY_INLINE void fetch(const Object& object) {
  const auto* bytes = reinterpret_cast<const char*>(&object);
  hwy::Prefetch(bytes);
  hwy::Prefetch(bytes + sizeof(object) - 1);
}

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
  const Obstacles linework(scene.linework(Scene::Symbols::by_ink));
  const auto order = scene.text_index().spatial_order();
  std::mutex kin_mutex;
  parallel_for(order.size(), 2048, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> found;
    std::vector<Kin> kin;
    for (std::size_t i = begin; i < end; ++i) {
      prefetch(order.subspan(i, end - i));
      if (scene.rule(scene.sheet().texts[order[i]].layer).ignored) continue;
      compare_with_linework(order[i], linework, found);
      compare_with_neighbours(order[i], found, kin);
    }
    const std::scoped_lock lock(kin_mutex);
    kin_.insert(kin_.end(), kin.begin(), kin.end());
  });
  for (std::uint32_t& original : original_) original = original_[original];
}

/// In spatial order the indexes stay in the cache, but the texts are all over memory.
HWY_INLINE void Overlaps::prefetch(std::span<const std::uint32_t> next) const {
  constexpr std::size_t ahead = 12;
  if (next.size() <= 2 * ahead) return;
  const dxf::Sheet& sheet = scene_.sheet();

  const std::uint32_t far = next[2 * ahead];
  fetch(sheet.texts[far]);
  fetch(scene_.box(far));
  fetch(anchorings_[far]);
  fetch(hits_[far]);
  fetch(sheet.runs[sheet.texts[next[ahead]].runs.first].core);
}

void Overlaps::compare_with_linework(std::uint32_t index, const Obstacles& linework, std::vector<std::uint32_t>& ids) {
  const dxf::Text& text = scene_.sheet().texts[index];
  Hits& hits = hits_[index];
  for (const dxf::TextRun& run : text.runs.of(scene_.sheet().runs)) {
    const dxf::Quad body = scene_.body(text, run);
    linework.overlapping(body, ids);
    for (const std::uint32_t id : ids) {
      if (hits.full()) return;
      const auto same_entity = [&](std::uint32_t hit) { return scene_.entity_of(hit) == scene_.entity_of(id); };
      if (std::ranges::none_of(hits.ids(), same_entity) && spoils(scene_, text, body, id)) hits.add(id);
    }
  }
}

bool Overlaps::collide(std::uint32_t a, std::uint32_t b) const {
  const dxf::Sheet& sheet = scene_.sheet();
  if (!texts_overlap(scene_, a, b)) return false;
  const dxf::Text& first = sheet.texts[a];
  const dxf::Text& second = sheet.texts[b];
  if (first.entity == second.entity && first.record == dxf::none && second.record == dxf::none) return false;
  return kinship(scene_, anchorings_, a, b) < Kinship::row && kinship(scene_, anchorings_, b, a) < Kinship::row;
}

void Overlaps::compare_with_neighbours(std::uint32_t text, std::vector<std::uint32_t>& found, std::vector<Kin>& kin) {
  // The rows of a point's label are known by their point, so only its pieces need be looked for. An extra row looks for
  // it.
  const TextBox& box = scene_.box(text);
  Box around = box.extent.grown(kin_gap);
  if (anchorings_[text].sure && scene_.rule(scene_.sheet().texts[text].layer).grouped != true) {
    around = {box.extent.min, box.extent.max + Point{kin_gap, 0.1}};
  }
  const Box window = bounds(box.world(around));
  scene_.text_index().query(window, found, most_neighbours);
  // In a pile it is enough to know that a text overlaps or repeats another.
  const auto is_in_pile = [&](std::uint32_t other) { return other != text && texts_overlap(scene_, text, other); };
  if (found.size() >= most_neighbours && std::ranges::none_of(found, is_in_pile)) {
    scene_.text_index().query(window, found);
  }

  const bool in_pile = found.size() >= most_neighbours;
  std::ranges::sort(found);
  for (const std::uint32_t other : found) {
    if (other == text) continue;
    const Kinship relation = kinship(scene_, anchorings_, text, other);
    if (relation == Kinship::duplicate) {
      original_[text] = std::min(original_[text], other);
      // Its original speaks for it.
      if (other < text) return;
    } else if (relation != Kinship::none) {
      kin.push_back({text, other, relation});
    } else if (anchorings_[other].sure && !anchorings_[text].sure &&
               kinship(scene_, anchorings_, other, text) == Kinship::row) {
      kin.push_back({other, text, Kinship::row});
    }
    if (relation < Kinship::row && !hits_[text].full() && collide(text, other)) hits_[text].add(other);
    if (in_pile && hits_[text].full()) return;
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
