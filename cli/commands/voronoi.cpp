#include "elbowroom/voronoi.hpp"

#include "commands.hpp"
#include "elbowroom/error.hpp"
#include "formats/parts.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class Voronoi : public GeometryCommand {
  Syntax describe() override {
    Syntax syntax{"voronoi",
                  "The part of the plane that is nearest to each point",
                  {"voronoi wells.csv -o cells.svg", "voronoi wells.csv --clip county.geojson -o cells.geojson"},
                  "A cell for each distinct point, in their order and with their properties.\n"
                  "A cell that misses the clip is empty."};
    declare(syntax, "POINTS", "Points, or the vertices of any geometry", input_);
    declare(syntax, "--clip", "The polygons that the cells fill (default: a box round the points)", clip_);
    syntax.action("--relax", "ROUNDS", "First even out the points: each round moves them to their cells' centroids",
                  [this](const std::string& typed) { rounds_ = read_whole_number(typed, 0, 10'000); });
    return syntax;
  }

  Answer work() override {
    std::vector<Point> sites;
    std::vector<const Feature*> owners;
    if (prints_properties()) {
      for (const Feature& feature : input_.features()) {
        append_vertices(sites, feature.geometry);
        owners.resize(sites.size(), &feature);
      }
    } else {
      sites = input_.vertices();
    }
    if (sites.empty()) throw Error(input_.name() + ": there are no points");
    const Region clip = clip_.given() ? clip_.region() : Region(box_round(sites));
    sites = relax(sites, clip, static_cast<unsigned>(rounds_));

    VoronoiCells all = voronoi_cells(sites, clip);
    const std::size_t count = all.size();
    print(count, [cells = std::move(all), owners = std::move(owners)](std::size_t cell) {
      if (owners.empty()) return Feature{{.region = cells[cell]}, {}, GeometryType::polygon};
      const Feature& owner = *owners[cells.sites[cell]];
      const bool is_one_point = owner.geometry.points.size() == 1;
      return Feature{{.region = cells[cell]}, owner.properties, GeometryType::polygon, is_one_point ? owner.id : ""};
    });
    if (wants_picture()) {
      hide_operands();
      picture().add({.points = std::move(sites)}, Style::accent());
    }
    return Answer::yes;
  }

  Operand input_;
  Operand clip_;
  std::uint64_t rounds_ = 0;
};

}  // namespace

std::unique_ptr<Command> voronoi_command() { return std::make_unique<Voronoi>(); }

}  // namespace elbowroom::cli
