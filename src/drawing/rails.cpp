#include "drawing/rails.hpp"

#include <algorithm>

namespace elbowroom {
namespace {

/// In heights. It keeps a rail from touching the line's margin, which rounding could turn into an overlap.
constexpr double hair = 1e-3;

/// The slides at which an end of the room passes a vertex of the line. Between them a straight rail is safe.
std::vector<double> turning_points(const Track& track, const Box& room) {
  std::vector<double> slides{-track.back, 0, track.forth};
  for (const Point vertex : track.line) {
    for (const double slide : {vertex.x - room.min.x, vertex.x - room.max.x}) {
      if (-track.back < slide && slide < track.forth) slides.push_back(slide);
    }
  }
  std::ranges::sort(slides);
  slides.erase(std::unique(slides.begin(), slides.end()), slides.end());
  return slides;
}

}  // namespace

std::vector<Segment> rails_for(const Track& track, const TextBox& box, const Label& label) {
  std::vector<Segment> rails;
  const auto add = [&](Point from, Point to) { rails.push_back({box.world(from), box.world(to)}); };
  if (track.set_in || track.line.empty()) {
    add({-track.back, 0}, {track.forth, 0});
    return rails;
  }

  Box room;
  for (const Point corner : label.shape.corners()) room.add(box.local(label.home + corner));
  room = room.grown(label.clearance / box.height + hair);
  const std::vector<double> slides = turning_points(track, room);
  const double side = box.extent.centre().y - track.beside(room.min.x, room.max.x).centre().y;
  for (const double up : {1.0, -1.0}) {
    // The step away from the line that the text needs, after a slide, to clear it on this side.
    const auto needed = [&](double slide) {
      const Box ink = track.beside(room.min.x + slide, room.max.x + slide);
      return up > 0 ? ink.max.y - room.min.y : room.max.y - ink.min.y;
    };
    // It keeps to its side of the line, unless the line runs through its middle.
    const bool own_side = side * up > -0.25;
    // A wall has two faces, so clearing the nearer line may not be enough.
    add({}, {0, up * (own_side ? std::max(needed(0), 0.0) + nudge : nudge)});
    if (!own_side) continue;
    const double spare = std::max(-needed(0), 0.0);
    const auto at = [&](double slide) { return Point{slide, up * (needed(slide) + spare)}; };
    for (std::size_t i = 1; i < slides.size(); ++i) add(at(slides[i - 1]), at(slides[i]));
  }
  return rails;
}

}  // namespace elbowroom
