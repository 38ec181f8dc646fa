#include "drawing/layer_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "dxf/code_page.hpp"
#include "dxf/document.hpp"
#include "elbowroom/error.hpp"

namespace elbowroom {
namespace {

bool matches(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  // Taking each middle piece where it first occurs leaves the most for those after it.
  for (std::size_t next = pattern.find('*'); next != std::string_view::npos; next = pattern.find('*')) {
    const std::size_t found = name.find(pattern.substr(0, next));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + next);
    pattern.remove_prefix(next + 1);
  }
  return name.ends_with(pattern);
}

/// The fewest edits that make `word` a part of `name`.
std::size_t edits_to_part(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  for (const char letter : word) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == name[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return std::ranges::min(row);
}

std::string nearest_names(const dxf::Document& document, std::string pattern) {
  constexpr std::size_t longest_name = 255;
  std::erase(pattern, '*');
  pattern.resize(std::min(pattern.size(), longest_name));
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  ranked.reserve(document.layers.size());
  for (const dxf::Layer& layer : document.layers) {
    ranked.emplace_back(edits_to_part(pattern, dxf::folded(layer.name)), layer.name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string_view> names(std::min<std::size_t>(ranked.size(), 5));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = ranked[i].second;
  return fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

/// Four separate lines round a pond would otherwise keep nothing out, and nobody would know.
void require_closed_shape(const dxf::Document& document, const std::string& pattern) {
  const std::vector<bool> matched = match_layers(document, {pattern}, "--keep-out");
  for (const dxf::Sheet& sheet : document.sheets) {
    const auto is_ring = [&](const dxf::Path& path) { return matched[path.layer] && is_closed(sheet, path); };
    const auto is_circle = [&](const dxf::Circle& circle) { return matched[circle.layer]; };
    if (std::ranges::any_of(sheet.paths, is_ring) || std::ranges::any_of(sheet.circles, is_circle)) return;
  }
  throw Error(fmt::format("{}: no closed shape shows on \"{}\" (--keep-out); join its lines into a closed polyline",
                          document.name, pattern));
}

void check_length(Length length, std::string_view option) {
  if (!std::isfinite(length.value) || length.value < 0) {
    throw Error(fmt::format("{} must be a length of 0 or more, not {}", option, length.value));
  }
}

}  // namespace

bool is_closed(const dxf::Sheet& sheet, const dxf::Path& path) {
  const auto points = path.points.of(sheet.points);
  return points.size() >= 3 && (path.closed || points.front() == points.back());
}

std::string leader_layer(const dxf::Document& document) {
  std::string name = "LABEL_LEADERS";
  for (int number = 2;; ++number) {
    const std::uint32_t layer = document.find_layer(name);
    if (layer == dxf::none || document.layers[layer].visible()) return name;
    name = fmt::format("LABEL_LEADERS_{}", number);
  }
}

std::vector<bool> match_layers(const dxf::Document& document, const Layers& patterns, std::string_view option) {
  std::vector<bool> matched(document.layers.size());
  for (const std::string& typed : patterns) {
    const std::string pattern = dxf::folded(typed);
    bool found = false;
    for (std::size_t layer = 0; layer < matched.size(); ++layer) {
      if (matches(pattern, dxf::folded(document.layers[layer].name))) matched[layer] = found = true;
    }
    if (!found) {
      throw Error(fmt::format("{}: no layer matches \"{}\" ({}); the nearest names are {}", document.name, typed,
                              option, nearest_names(document, pattern)));
    }
  }
  return matched;
}

LayerRules layer_rules(const dxf::Document& document, const DrawingOptions& options) {
  check_length(options.clearance, "the clearance");
  check_length(options.reach, "the reach");
  if (options.effort < 1 || options.effort > 9) {
    throw Error(fmt::format("the effort must be from 1 to 9, not {}", options.effort));
  }

  LayerRules rules(document.layers.size());
  const auto set = [&](const Layers& patterns, std::string_view option, auto member, auto value) {
    const std::vector<bool> matched = match_layers(document, patterns, option);
    for (std::size_t layer = 0; layer < rules.size(); ++layer) {
      if (matched[layer]) rules[layer].*member = value;
    }
  };
  const auto set_only = [&](const Layers& patterns, std::string_view option, auto member) {
    if (patterns.empty()) return;
    for (LayerRule& rule : rules) rule.*member = false;
    set(patterns, option, member, true);
  };
  set_only(options.move, "--move", &LayerRule::movable);
  set(options.lock, "--lock", &LayerRule::movable, false);
  set(options.ignore, "--ignore", &LayerRule::ignored, true);
  set(options.keep_out, "--keep-out", &LayerRule::keep_out, true);
  for (const std::string& pattern : options.keep_out) require_closed_shape(document, pattern);
  set(options.solid, "--solid", &LayerRule::solid, true);
  set_only(options.anchors, "--anchors", &LayerRule::anchor);
  set_only(options.walls, "--walls", &LayerRule::wall);
  // Where these conflict, the later one wins.
  set(options.together, "--together", &LayerRule::grouped, true);
  set(options.apart, "--apart", &LayerRule::grouped, false);
  set(options.free, "--free", &LayerRule::tie, Meaning::Tie::none);
  set(options.sliding, "--sliding", &LayerRule::tie, Meaning::Tie::line);
  set(options.framed, "--framed", &LayerRule::tie, Meaning::Tie::frame);
  return rules;
}

}  // namespace elbowroom
