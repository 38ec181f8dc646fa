// The list of commands.
#pragma once

#include "command.hpp"

namespace elbowroom::cli {

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> fix_command();
std::unique_ptr<Command> label_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> locate_command();
std::unique_ptr<Command> info_command();
std::unique_ptr<Command> transform_command();
std::unique_ptr<Command> raycast_command();
std::unique_ptr<Command> circle_command();
std::unique_ptr<Command> hull_command();
std::unique_ptr<Command> minkowski_command();
std::unique_ptr<Command> delaunay_command();
std::unique_ptr<Command> free_space_command();
std::unique_ptr<Command> place_command();
std::unique_ptr<Command> route_command();
std::unique_ptr<Command> union_command();
std::unique_ptr<Command> intersection_command();
std::unique_ptr<Command> difference_command();
std::unique_ptr<Command> xor_command();
std::unique_ptr<Command> repair_command();
std::unique_ptr<Command> offset_command();
std::unique_ptr<Command> simplify_command();
std::unique_ptr<Command> voronoi_command();
std::unique_ptr<Command> roads_command();
std::unique_ptr<Command> collide_command();

/// In the order that help shows them.
[[nodiscard]] inline Commands all_commands() {
  Commands commands;
  for (const auto make : {
           check_command,     fix_command,       label_command,      convert_command,      locate_command,
           info_command,      transform_command, raycast_command,    circle_command,       hull_command,
           minkowski_command, delaunay_command,  union_command,      intersection_command, difference_command,
           xor_command,       repair_command,    offset_command,     simplify_command,     voronoi_command,
           roads_command,     collide_command,   free_space_command, place_command,        route_command,
       }) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace elbowroom::cli
