#include "commands.hpp"
#include "elbowroom/error.hpp"
#include "fit_command.hpp"

namespace elbowroom::cli {
namespace {

class FreeSpace : public FitCommand {
  Syntax describe() override {
    Syntax syntax{"free-space",
                  "Where the origin of a shape may go",
                  {"free-space desk.wkt plan.dxf --inside room.wkt --clearance 0.1 -o free.svg",
                   "free-space tag.wkt plan.dxf --along \"LINESTRING (0 0, 90 0)\""},
                  "An exact fit is a line or a point. Without --inside or --along, the plane is cut off\n"
                  "at a box round the obstacles. Exit 1 if there is no room."};
    declare_fit(syntax, "Polygons, which move as one");
    declare(syntax, "--along", "A guide, of which the free stretches are printed", guide_);
    syntax.flag("--blocked", "Print the collision space, where the origin may not go", blocked_);
    return syntax;
  }

  Answer work() override {
    if (blocked_ && guide_.given()) throw Error("--blocked and --along do not go together");
    require_no_loose_parts();
    const Shape shape = shape_of(shape_operand().region());
    if (wants_picture()) {
      draw_obstacles();
      draw_collision_space(shape);
    }
    if (blocked_) {
      print(collision_space(shape, obstacles(), fit_options()));
      return Answer::yes;
    }
    if (guide_.given()) {
      if (wants_picture()) draw_guide(shape, guide_of(guide_));
      return answer(free_parts(shape, obstacles(), guide_of(guide_), fit_options()), GeometryType::line_string);
    }
    Geometry free = free_space(shape, obstacles(), fit_options());
    if (free.empty() && !fit_options().inside)
      throw Error("there are no obstacles, so the whole plane is free: give --inside or --along");
    return answer(std::move(free), GeometryType::polygon);
  }

  Answer answer(Geometry free, GeometryType type) {
    const bool none = free.empty();
    print(Feature{std::move(free), {}, type});
    return none ? Answer::no : Answer::yes;
  }

  Operand guide_;
  bool blocked_ = false;
};

}  // namespace

std::unique_ptr<Command> free_space_command() { return std::make_unique<FreeSpace>(); }

}  // namespace elbowroom::cli
