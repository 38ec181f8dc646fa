#include "index/band_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/two.hpp"
#include "index/hilbert.hpp"

namespace elbowroom {

Band::Band(std::span<const Point> points, Point heading, double scale) : axis(unit(heading)) {
  Two low = twice(infinity), turned_low = low;
  Two high = -low, turned_high = high;
  for (const Point point : points) {
    const Two scaled = as_two(point) * scale;
    const Two turned = scaled[0] * Two{axis.x, -axis.y} + scaled[1] * Two{axis.y, axis.x};
    low = lesser(low, scaled);
    high = greater(high, scaled);
    turned_low = lesser(turned_low, turned);
    turned_high = greater(turned_high, turned);
  }
  box = {as_point(low), as_point(high)};
  const Two middle = (turned_low + turned_high) / 2;
  centre = axis * middle[0] + perpendicular(axis) * middle[1];
  // The margin is far above the rounding both here and in `may_meet`.
  half_size = as_point((turned_high - turned_low) / 2 + (greatest(greater(-low, high)) * 0x1p-44 + 0x1p-1000));
}

bool Band::may_meet(const Band& other) const {
  const Point step = other.centre - centre;
  const double cosine = std::abs(dot(axis, other.axis));
  const double sine = std::abs(cross(axis, other.axis));
  const auto is_beside = [&](const Band& a, const Band& b) {
    return std::abs(cross(a.axis, step)) > a.half_size.y + b.half_size.x * sine + b.half_size.y * cosine;
  };
  return box.intersects(other.box) && !is_beside(*this, other) && !is_beside(other, *this);
}

void BandIndex::pack() {
  Tree tree{std::exchange(packed_, static_cast<std::uint32_t>(bands_.size()))};
  for (; !trees_.empty() && trees_.back().numbers.size() < 4 * std::size_t{packed_ - tree.first}; trees_.pop_back())
    tree.first = trees_.back().first;
  tree.numbers.reserve(packed_ - tree.first);
  for (std::uint32_t number = tree.first; number < packed_; ++number) {
    if (!bands_[number].box.empty()) tree.numbers.push_back(number);
  }
  if (tree.numbers.size() > fanout) {
    std::vector<Point> centres(tree.numbers.size());
    std::ranges::transform(tree.numbers, centres.begin(), [&](std::uint32_t at) { return bands_[at].box.centre(); });
    std::vector<std::uint32_t> order = hilbert_order(centres);
    for (std::uint32_t& position : order) position = tree.numbers[position];
    tree.numbers.swap(order);
  }
  while (width(tree, tree.levels.size()) > fanout) add_level(tree);
  trees_.push_back(std::move(tree));
}

/// A node slants as the longest of its children does.
void BandIndex::add_level(Tree& tree) const {
  const std::size_t height = tree.levels.size();
  std::vector<Band> level;
  for (std::size_t first = 0; first < width(tree, height); first += fanout) {
    std::array<Point, 4 * fanout> corners;
    std::size_t count = 0;
    Box box;
    const Band* longest = &node(tree, height, first);
    for (std::size_t position = first; position < std::min(first + fanout, width(tree, height)); ++position) {
      const Band& child = node(tree, height, position);
      const Point along = child.axis * child.half_size.x;
      const Point across = perpendicular(child.axis) * child.half_size.y;
      for (const Point step : {along + across, along - across, across - along, -along - across})
        corners[count++] = child.centre + step;
      box.add(child.box);
      if (child.half_size.x > longest->half_size.x) longest = &child;
    }
    level.emplace_back(std::span(corners).first(count), longest->axis).box = box;
  }
  tree.levels.push_back(std::move(level));
}

void BandIndex::query(const Band& window, std::vector<std::uint32_t>& found) const {
  found.clear();
  for (const Tree& tree : trees_) search(tree, tree.levels.size(), 0, window, found);
}

void BandIndex::search(const Tree& tree, std::size_t height, std::size_t first, const Band& window,
                       std::vector<std::uint32_t>& found) const {
  unsigned near = 0;
  for (std::size_t slot = 0, count = std::min(fanout, width(tree, height) - first); slot < count; ++slot)
    near |= meeting(node(tree, height, first + slot).box, window.box) << slot;
  for (; near != 0; near &= near - 1) {
    const std::size_t position = first + std::countr_zero(near);
    if (!node(tree, height, position).may_meet(window)) continue;
    height == 0 ? found.push_back(tree.numbers[position]) : search(tree, height - 1, position * fanout, window, found);
  }
}

}  // namespace elbowroom
