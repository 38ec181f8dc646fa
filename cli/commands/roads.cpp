#include "elbowroom/roads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "commands.hpp"
#include "console.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/measures.hpp"
#include "elbowroom/voronoi.hpp"
#include "geometry_command.hpp"
#include "town_picture.hpp"

namespace elbowroom::cli {
namespace {

/// The default distance from one block's middle to the next, in widths of a road.
constexpr double block_size = 8;
constexpr std::uint64_t most_sites = 1'000'000;

Property number(const std::string& name, double value) { return {name, fmt::format("{}", value), true}; }

Lines line_along(const RoadNetwork& network, Road road) {
  return Lines(std::array{network.junctions()[road.from], network.junctions()[road.to]});
}

std::vector<Property> properties_of(const std::string& layer, const Road& road, const OrientedBox& box) {
  return {{"layer", layer},
          {"from", std::to_string(road.from), true},
          {"to", std::to_string(road.to), true},
          number("centre_x", box.centre.x),
          number("centre_y", box.centre.y),
          number("length", box.length),
          number("width", box.width),
          number("angle", box.angle)};
}

class Roads : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"roads",
                  "A road network, with a block round each site",
                  {"roads --sites 200 --width 8 -o town.svg", "roads sites.csv --width 6 --only boxes -o roads.geojson",
                   "roads --sites 50 --width 8 --from 0,0 --to 500,300 --only drive"},
                  "Each feature's layer names its part: surface, blocks, roads (their middles), boxes or drive."};
    declare(syntax, "POINTS", "The sites, unless --sites is given", input_).required = false;
    syntax.action("--sites", "N", "Scatter this many sites",
                  [this](const std::string& typed) { count_ = read_whole_number(typed, 1, most_sites); });
    syntax.option("--width", "W", "The width of a road", width_).required = true;
    declare(syntax, "--box", "The ring road follows its bounds (default: a box to suit the sites)", box_);
    syntax.flag("--uniform", "Scatter the sites independently, not evenly spaced", uniform_);
    syntax.seed_option(seed_);
    syntax.option("--shortest", "LENGTH", "Merge the ends of shorter roads (default: twice the width)",
                  options_.shortest_road);
    syntax.option("--from", "X,Y", "Where the shortest drive starts", from_);
    syntax.option("--to", "X,Y", "Where it ends", to_);
    syntax.option("--only", "PARTS", "The parts to write, with commas (default: all but boxes)", parts_).repeatable =
        true;
    return syntax;
  }

  Answer work() override {
    check_options();
    const RoadNetwork& network = network_.emplace(build());
    if (wants_picture() && parts_.empty()) {
      hide_operands();
      picture().add_picture(town_picture(network));
    } else {
      print_parts(network);
    }
    if (from_ && wants("drive")) print_drive(network.shortest_drive(*from_, *to_));
    remark(counted(network.roads().size(), "road") + ", " + counted(network.junctions().size(), "junction"));
    return Answer::yes;
  }

  void check_options() const {
    if (input_.given() == (count_ > 0)) throw Error("give either POINTS or --sites");
    if (input_.given() && uniform_) throw Error("--uniform goes with --sites");
    if (!(width_ > 0)) throw Error("--width must be above 0");
    if (from_.has_value() != to_.has_value()) throw Error("a drive needs both --from and --to");
    for (const std::string& part : parts_) {
      constexpr std::array known{"surface", "blocks", "roads", "boxes", "drive"};
      if (std::ranges::find(known, part) == known.end())
        throw Error(fmt::format("--only: expected one of {}, but found {:?}", fmt::join(known, ", "), part));
      if (part == "drive" && !from_) throw Error("a drive needs both --from and --to");
    }
  }

  [[nodiscard]] RoadNetwork build() {
    std::vector<Point> sites = input_.vertices();
    if (input_.given() && sites.empty()) throw Error(input_.name() + ": there are no points");
    const double height = width_ * block_size * std::sqrt(static_cast<double>(count_) / 1.5);
    Box box = input_.given() ? box_round(sites) : Box{{0, 0}, {1.5 * height, height}};
    if (box_.given()) box = bounds(box_.geometry());
    if (count_ > 0) sites = scatter(count_, box, seed_, uniform_ ? Spacing::uniform : Spacing::even);
    return {sites, box, width_, options_};
  }

  [[nodiscard]] bool wants(std::string_view part) const {
    return parts_.empty() ? part != "boxes" : std::ranges::find(parts_, part) != parts_.end();
  }

  void print_parts(const RoadNetwork& network) {
    if (wants("surface")) print(Feature{{.region = network.surface()}, {{"layer", "surface"}}});
    if (wants("blocks")) {
      Region all = network.blocks();
      const std::size_t count = all.polygon_count();
      print(count, [blocks = std::move(all)](std::size_t block) {
        return Feature{{.region = blocks.polygon(block)}, {{"layer", "blocks"}}};
      });
    }
    for (const std::string part : {"roads", "boxes"}) {
      if (!wants(part)) continue;
      print(network.roads().size(),
            [part, &network, boxes = network.boxes(), whole = prints_properties()](std::size_t index) {
              const OrientedBox& box = boxes[index];
              const Road road = network.roads()[index];
              Feature feature{part == "roads" ? Geometry{.lines = line_along(network, road)}
                                              : Geometry{.region = Region(box.corners())}};
              if (whole) feature.properties = properties_of(part, road, box);
              return feature;
            });
    }
  }

  void print_drive(const Drive& drive) {
    const Geometry path = drive.path.size() > 1 ? Geometry{.lines = Lines(drive.path)} : Geometry{drive.path};
    print(Feature{path, {{"layer", "drive"}, number("length", drive.length)}});
    picture().add({{drive.path.front(), drive.path.back()}, path.lines},
                  {.stroke = "#1565e0", .width = 3, .point_radius = 5});
    remark(fmt::format("the drive is {} long", drive.length));
  }

  Operand input_;
  std::optional<RoadNetwork> network_;  // outlives the work, since roads are printed as they are written
  Operand box_;
  std::uint64_t count_ = 0;
  std::uint64_t seed_ = 0;
  double width_ = 0;
  bool uniform_ = false;
  RoadOptions options_;
  std::optional<Point> from_;
  std::optional<Point> to_;
  std::vector<std::string> parts_;
};

}  // namespace

std::unique_ptr<Command> roads_command() { return std::make_unique<Roads>(); }

}  // namespace elbowroom::cli
