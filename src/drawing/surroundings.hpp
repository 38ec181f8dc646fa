// What the linework round a text says about it: that it is framed, or runs along a line.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "drawing/scene.hpp"

namespace elbowroom {

/// The line that a text runs along, in the text's own frame.
struct Track {
  std::uint32_t entity = dxf::none;
  std::vector<Point> line;  // from left to right
  double radius = 0;
  double back = 0;  // how far the text can slide either way and still be beside it; 0 for a text that is centred on it
  double forth = 0;
  bool set_in = false;  // the text fills a gap in the line, carries on from its end, or has rows on both its sides

  /// The box round the line's ink between two values of x.
  [[nodiscard]] Box beside(double from_x, double to_x) const;
};

/// It refers to the scene, which must outlive it. Each thread needs its own.
class Surroundings {
 public:
  explicit Surroundings(const Scene& scene) : scene_(scene) {}

  /// The entity of a side of the table cell or box that the text is in, or `dxf::none`.
  [[nodiscard]] std::uint32_t cell(const TextBox& box);
  /// The entity of a side of a bubble or tag, of any shape, that closely surrounds the text, or `dxf::none`.
  [[nodiscard]] std::uint32_t tag(const TextBox& box);
  /// A line that is parallel to the text and at most `widest_gap` heights from it. It is followed for `reach` heights.
  [[nodiscard]] std::optional<Track> track(const TextBox& box, double widest_gap, double reach);

 private:
  /// A few consecutive edges of a path.
  struct Stretch {
    std::uint32_t source;
    std::uint32_t first;
    std::uint32_t count;
  };
  struct Stretches {
    std::vector<Stretch> all;
    BoxIndex index;
  };
  /// In the text's frame, from left to right.
  struct Edge {
    Point from;
    Point to;
    double radius;
    std::uint32_t entity;
  };
  enum class Lines : std::uint8_t { frames, all };

  [[nodiscard]] Stretches index_stretches(Lines lines) const;
  [[nodiscard]] std::uint32_t bubble(const TextBox& box, double largest);

  void gather(const TextBox& box, const Box& local_window, Lines lines);
  [[nodiscard]] const Edge* level_edge(double x, double from_y, double to_y) const;
  [[nodiscard]] std::optional<double> upright_edge(const Box& rows, double from_x, double to_x) const;
  [[nodiscard]] bool centred(const Box& extent) const;
  [[nodiscard]] const Edge* pointing_at(const Box& extent, int side) const;
  [[nodiscard]] std::vector<Point> follow(const Edge& host) const;

  const Scene& scene_;
  // Each is indexed when it is first needed. A survey needs only the first, which is small.
  std::optional<Stretches> frames_;
  std::optional<Stretches> lines_;
  std::optional<BoxIndex> circles_;
  std::vector<std::uint32_t> found_;
  std::vector<Edge> edges_;
};

}  // namespace elbowroom
