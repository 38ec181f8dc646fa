#include "town_picture.hpp"

#include <algorithm>
#include <array>

#include "core/hash.hpp"
#include "core/random.hpp"
#include "elbowroom/edges.hpp"
#include "elbowroom/locator.hpp"
#include "elbowroom/predicates.hpp"

namespace elbowroom::cli {
namespace {

using Rectangle = std::array<Point, 4>;

constexpr std::array roof_colours{"#c4704f", "#b25c45", "#d08f63", "#8d8f99"};

/// Fills blocks. Its sizes are in widths of a road.
class Builder {
 public:
  explicit Builder(double road_width) : width_(road_width) {}

  /// Side by side along the streets, where they fit.
  void add_houses(const Region& block, Random& random) {
    std::vector<Rectangle> plots;
    for (const Segment street : edges(block)) {
      const Point along = unit(street.to - street.from);
      const double end = distance(street.from, street.to) / width_;
      for (double start = 0.2; start + 1 < end;) {
        const Point size{random.between(0.8, 1.5), random.between(1, 1.5)};
        const Point centre =
            street.from + (along * (start + size.x / 2) + perpendicular(along) * (0.3 + size.y / 2)) * width_;
        const auto with_margin = [&](double margin) {
          return OrientedBox{centre, (size.x + margin) * width_, (size.y + margin) * width_, angle_of(along)}.corners();
        };
        const auto is_in_the_way = [&](const Rectangle& plot) { return convex_overlap(plot, with_margin(0)); };
        const bool fits = holds(block, with_margin(0.4)) && std::ranges::none_of(plots, is_in_the_way);
        start += fits ? size.x + 0.25 : 0.15;
        if (!fits) continue;
        plots.push_back(with_margin(0.4));
        houses[random.below(houses.size())].add_polygon(with_margin(0));
      }
    }
  }

  void add_trees(const Region& park, Random& random) {
    const Box box = park.bounds();
    const auto tries = static_cast<int>(box.width() / width_ * (box.height() / width_) / 3);
    for (int tree = 0; tree < tries; ++tree) {
      const Point at{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
      if (holds(park, OrientedBox{at, width_, width_}.corners())) trees.push_back(at);
    }
  }

  std::array<Region, roof_colours.size()> houses;
  std::vector<Point> trees;

 private:
  static bool holds(const Region& block, const Rectangle& corners) {
    return std::ranges::all_of(corners, [&](Point corner) { return locate(block, corner) == Location::inside; });
  }

  double width_;
};

/// The middles of the roads, stopping short of the junctions.
Lines markings_of(const RoadNetwork& network) {
  Lines markings;
  for (const OrientedBox& road : network.boxes()) {
    const Point half = direction(road.angle) * (road.length - 1.5 * road.width) / 2;
    if (road.length > 2 * road.width) markings.add(std::array{road.centre - half, road.centre + half});
  }
  return markings;
}

}  // namespace

Picture town_picture(const RoadNetwork& network) {
  Region surface = network.surface();
  // What the width of a road comes to, in a picture of the default size.
  const double pixels = 750 * network.width() / std::max(surface.bounds().width(), surface.bounds().height());
  const bool decorated = pixels >= 2;

  Builder builder(network.width());
  Region gardens;
  Region parks;
  const Region blocks = network.blocks();
  for (std::size_t index = 0; index < blocks.polygon_count(); ++index) {
    const Region block = blocks.polygon(index);
    Random random(hash_of(block.points()[0]));
    const bool is_park = random.below(9) == 0;
    (is_park ? parks : gardens).add(block);
    if (decorated) is_park ? builder.add_trees(block, random) : builder.add_houses(block, random);
  }

  Picture picture;
  const auto paint = [&](Region& region, const char* fill, double pavement = 0) {
    picture.add({.region = std::move(region)},
                {.stroke = "#f7f5ef", .fill = fill, .fill_opacity = 1, .width = pavement});
  };
  paint(surface, "#555b65");
  paint(gardens, "#dfe5c8", pixels / 6);
  paint(parks, "#a8d08d", pixels / 6);
  if (!decorated) return picture;
  for (std::size_t roof = 0; roof < roof_colours.size(); ++roof) paint(builder.houses[roof], roof_colours[roof]);
  picture.add({.points = std::move(builder.trees)}, {.stroke = "#5c9655", .point_radius = pixels * 0.45});
  picture.add({.lines = markings_of(network)}, {.stroke = "#f7f5ef", .width = pixels / 12, .dashed = true});
  return picture;
}

}  // namespace elbowroom::cli
