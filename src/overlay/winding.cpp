#include "overlay/winding.hpp"

#include <utility>

namespace elbowroom::overlay {
namespace {

constexpr std::uint8_t unvisited = 0xff;

}  // namespace

void Winding::clear() {
  path_layers_.clear();
  layers_.clear();
  polygons_.clear();
}

void Winding::add_shell(std::uint8_t operand, FillRule rule) {
  layers_.push_back({static_cast<std::uint32_t>(polygons_.size()), rule, operand, false});
  polygons_.emplace_back();
}

void Winding::add_hole() {
  layers_.push_back({layers_.back().polygon, FillRule::non_zero, layers_.back().operand, true});
}

unsigned Winding::cover_within_only_path(int winding) const {
  const Layer& layer = layers_[path_layers_[0]];
  return static_cast<unsigned>(fills(layer.rule, winding)) << layer.operand;
}

void Winding::cross(const Graph& graph, std::uint32_t link) {
  for (; link != none; link = graph.links[link].next_copy) {
    const std::uint32_t number = path_layers_[graph.chains[link / 2].path];
    if (number == none) continue;
    Layer& layer = layers_[number];
    const int winding = layer.winding + 1 - 2 * static_cast<int>(link % 2);
    const int change =
        static_cast<int>(fills(layer.rule, winding)) - static_cast<int>(fills(layer.rule, layer.winding));
    layer.winding = winding;
    if (change == 0) continue;
    Polygon& polygon = polygons_[layer.polygon];
    const Polygon before = polygon;
    (layer.hole ? polygon.holes : polygon.shells) += change;
    covering_[layer.operand] += polygon.covers() - before.covers();
    strays_ += polygon.strays() - before.strays();
  }
}

void Winding::walk(const Graph& graph) {
  first_links_.assign(graph.face_count, none);
  next_links_.resize(graph.link_count());
  for (std::uint32_t link = 0; link < graph.link_count(); ++link) {
    if (graph.is_original(link)) next_links_[link] = std::exchange(first_links_[graph.links[link].face], link);
  }

  // Depth first, so that each step back undoes one step forward.
  covering_[0] = covering_[1] = strays_ = 0;
  covers.assign(graph.face_count, unvisited);
  covers[Graph::outer_face] = 0;
  visits_.assign(1, {none, first_links_[Graph::outer_face]});
  while (true) {
    std::uint32_t link = visits_.back().next;
    while (link != none && covers[graph.links[link ^ 1].face] != unvisited) link = next_links_[link];
    if (link == none) {
      if (visits_.size() == 1) return;
      cross(graph, visits_.back().entered_over);
      visits_.pop_back();
      continue;
    }
    visits_.back().next = next_links_[link];
    cross(graph, link ^ 1);
    const std::uint32_t face = graph.links[link ^ 1].face;
    covers[face] = (covering_[0] > 0 ? in_first : 0) | (covering_[1] > 0 ? in_second : 0) |
                   (strays_ > 0 ? stray_hole : 0) | (covering_[0] > 1 ? doubled : 0);
    visits_.push_back({link, first_links_[face]});
  }
}

}  // namespace elbowroom::overlay
