// Is this point in that region, and in which of these? The answers are exact for all finite doubles.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// A point is inside if the filled area of the region surrounds it, on the boundary if that area only touches it, and
/// else outside. In a valid region the boundary is just the rings. In any other it is that of the repaired region: an
/// edge that two parts share is inside, and a spike of no width is outside. A point that is NaN or infinite is outside.
enum class Location : std::int8_t { outside = -1, boundary = 0, inside = 1 };

/// One point, without an index, in O(n).
[[nodiscard]] Location locate(const Region& region, Point point);

/// A view of points: an array of `Point`, a member of the caller's own structs, or two columns of a table.
struct PointView {
  PointView(const double* first_x, const double* first_y, std::size_t count, std::ptrdiff_t stride_in_bytes)
      : x(first_x), y(first_y), size(count), stride(stride_in_bytes) {}
  template <std::convertible_to<std::span<const Point>> Points>
  PointView(const Points& points) : size(std::size(points)) {
    if (size == 0) return;
    x = &std::data(points)->x;
    y = &std::data(points)->y;
  }

  const double* x = nullptr;
  const double* y = nullptr;
  std::size_t size = 0;
  std::ptrdiff_t stride = sizeof(Point);
};

/// Many points, through an index that is as large as their number repays.
[[nodiscard]] std::vector<Location> locate(const Region& region, PointView points);

struct LocatorOptions {
  /// The index is built at once, as fine as this many queries repay, and no query then waits. By default it is built
  /// in a few steps as the queries come, up to what 200,000 repay, and 32 more for each vertex. No answer depends on
  /// it.
  std::optional<std::size_t> expected_queries;
  /// The most that the index may take, beyond a copy of the regions. By default 64 MB, and 256 bytes for each vertex.
  std::optional<std::size_t> max_bytes;
};

/// The first region that holds a point, inside or on its boundary, and which of the two.
struct Whereabouts {
  std::int32_t region = -1;  ///< -1 if none does.
  Location location = Location::outside;

  friend constexpr bool operator==(Whereabouts, Whereabouts) = default;
};

/// An index over one region or many, which may overlap. It keeps its own copy of them, which never changes. Any number
/// of threads may query it, and copies of it are cheap. Batches use vector instructions and, if large, threads.
class Locator {
 public:
  /// Throws on more than 100 million regions or 500 million vertices.
  explicit Locator(std::span<const Region> regions, const LocatorOptions& options = {});
  explicit Locator(const Region& region, const LocatorOptions& options = {}) : Locator({&region, 1}, options) {}

  [[nodiscard]] Whereabouts whereabouts(Point point) const;
  /// Where the point lies in the first region that holds it.
  [[nodiscard]] Location locate(Point point) const { return whereabouts(point).location; }
  /// The position of the first region that holds the point, inside or on its boundary, or -1.
  [[nodiscard]] std::int32_t find(Point point) const { return whereabouts(point).region; }

  [[nodiscard]] std::vector<Location> locate(PointView points) const;
  [[nodiscard]] std::vector<std::int32_t> find(PointView points) const;
  /// Both, into the caller's arrays. Each is as long as `points`, or empty if it is not wanted. Throws otherwise.
  void whereabouts(PointView points, std::span<std::int32_t> regions, std::span<Location> locations) const;

  /// All the memory that it holds so far, with its copy of the regions.
  [[nodiscard]] std::size_t bytes() const;

  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace elbowroom
