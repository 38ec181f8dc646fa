// The concave outline of what a block draws.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "dxf/sheet.hpp"
#include "elbowroom/region.hpp"

namespace elbowroom {

struct Ink {
  Lines lines;
  double radius = 0;  // how far the widest of the lines reaches to each side
  std::vector<dxf::Circle> discs;

  void add(const dxf::Sheet& sheet, const dxf::Path& path);
};

/// One ring that covers the ink and its hollows, and follows it into wide bays, such as that under a flag. It stays
/// within the convex hull. Empty if the ink is a hairline.
[[nodiscard]] std::vector<Point> outline_of(const Ink& ink);

/// Outlines of inserts. One that is a moved, turned, scaled or mirrored copy of an earlier one takes over its outline.
class BlockOutlines {
 public:
  [[nodiscard]] std::vector<Point> of(std::uint32_t block, Ink ink);

 private:
  struct Known {
    Ink ink;
    std::vector<Point> outline;
  };

  /// By block and number of points, since a larger copy of a curve is flattened to more.
  std::map<std::pair<std::uint32_t, std::size_t>, std::vector<Known>> known_;
};

}  // namespace elbowroom
