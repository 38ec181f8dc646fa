#include "commands.hpp"
#include "elbowroom/circles.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/transform.hpp"
#include "geometry_command.hpp"

namespace elbowroom::cli {
namespace {

class CircleCommand : public GeometryCommand {
 public:
  CircleCommand() : GeometryCommand(Prints::json, Draws::yes) {}

 private:
  Syntax describe() override {
    Syntax syntax{
        "circle",
        "The circle through three points, fitted to more, or enclosing them",
        {"circle \"MULTIPOINT ((0 0), (6 0), (0 8))\"", "circle shots.csv --enclosing -o circle.svg"},
        "A fit also has its residual, the root mean square distance of the points, and their sweep in degrees.\n"
        "Exit 2 if they are collinear."};
    declare(syntax, "POINTS", "Points, or the vertices of any geometry", input_);
    syntax.flag("--enclosing", "The smallest circle that holds them all", enclosing_);
    return syntax;
  }

  Answer work() override {
    const std::vector<Point> points = input_.vertices();
    if (enclosing_) {
      const std::optional<Circle> circle = enclosing_circle(points);
      if (!circle) throw Error(input_.name() + ": there are no points");
      show(*circle);
    } else {
      if (points.size() < 3) throw Error(input_.name() + ": a circle needs three points or more");
      const std::optional<CircleFit> fit = fit_circle(points);
      if (!fit) throw Error(input_.name() + ": the points are collinear, or no circle fits them better than a line");
      show(fit->circle);
      text() << R"(, "residual": )" << JsonNumber{fit->residual} << R"(, "sweep": )" << fit->sweep;
    }
    text() << "}\n";
    return Answer::yes;
  }

  void show(const Circle& circle) {
    text() << R"({"x": )" << circle.centre.x << R"(, "y": )" << circle.centre.y << R"(, "radius": )" << circle.radius;
    if (!wants_picture()) return;
    std::vector<Point> ring;
    for (double degrees = 0; ring.size() <= 360; ++degrees)
      ring.push_back(from_polar({circle.radius, degrees}, circle.centre));
    picture().add({{circle.centre}, Lines(ring)}, Style::accent());
  }

  Operand input_;
  bool enclosing_ = false;
};

}  // namespace

std::unique_ptr<Command> circle_command() { return std::make_unique<CircleCommand>(); }

}  // namespace elbowroom::cli
