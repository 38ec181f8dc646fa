// Shapes as Python holds them, and as arguments bring them.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "arrays.hpp"
#include "elbowroom/as_given.hpp"
#include "elbowroom/collision.hpp"
#include "elbowroom/formats.hpp"

namespace elbowroom::python {

using ShapeLike = As<"ShapeLike">;
using ShapesLike = As<"ShapesLike">;

/// A collider that is kept from one call to the next. Only the holder of the GIL touches it, so a copy starts without.
struct KeptCollider {
  KeptCollider() = default;
  KeptCollider(const KeptCollider& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  KeptCollider& operator=(const KeptCollider& /*other*/) noexcept {
    value.reset();
    return *this;
  }

  std::optional<Collider> value;
};

/// Python's `Geometry`. It never changes, so views of it stay right and threads may share it.
struct Item {
  enum class Validity : std::uint8_t { unknown, valid, invalid };

  Geometry geometry;
  GeometryType type = GeometryType::none;
  mutable Validity validity = Validity::unknown;  ///< Of the region.
  mutable KeptCollider collider;

  [[nodiscard]] bool is_area() const { return geometry.points.empty() && geometry.lines.empty(); }
  /// Throws if there are points or lines.
  [[nodiscard]] const Region& region() const;
  /// Checked once.
  [[nodiscard]] bool region_is_valid() const;
  [[nodiscard]] bool is_known_valid() const { return std::atomic_ref(validity).load() == Validity::valid; }

  /// `measure(geometry)`, or `measure(geometry, as_given)` where that is the same, which spares checking it again.
  template <class Measure>
  [[nodiscard]] auto measured(const Measure& measure) const {
    return is_known_valid() || region_is_valid() ? measure(geometry, as_given) : measure(geometry);
  }
};

/// Python's `Region`.
struct RegionItem : Item {};

/// Python's `Geometries`.
struct Items {
  std::vector<Item> items;
};

/// A result that the library promises to be valid.
[[nodiscard]] inline Item valid(Geometry geometry) {
  return {.geometry = std::move(geometry), .validity = Item::Validity::valid};
}
[[nodiscard]] inline Item valid(Region region) { return valid(Geometry{.region = std::move(region)}); }

/// A `Region` if it is only an area, and else a `Geometry`.
[[nodiscard]] nb::object to_python(Item item);
[[nodiscard]] nb::object to_python(Region valid_region);

/// An argument that is one shape or a sequence of them. The package's own types are not copied.
class Shapes {
 public:
  /// What an (n, 2) array stands for.
  enum class Rows : std::uint8_t { ring, points };

  explicit Shapes(nb::handle source, Rows rows = Rows::ring);
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;

  [[nodiscard]] Extent extent() const { return {items_.size(), many_}; }
  [[nodiscard]] std::span<const Item> items() const { return items_; }
  /// A single shape answers to every index.
  [[nodiscard]] const Item& operator[](std::size_t index) const { return items_[many_ ? index : 0]; }
  /// Throws for a sequence.
  [[nodiscard]] const Item& only() const;

  /// These leave nothing behind. They copy only what belongs to Python.
  [[nodiscard]] std::vector<Item> take();
  [[nodiscard]] std::vector<Region> take_regions();
  /// The parts of all, side by side.
  [[nodiscard]] Geometry take_combined();

 private:
  void read_list(const nb::list& sources, Rows rows);

  std::vector<Item> own_;
  std::span<const Item> items_;
  bool many_ = false;
};

}  // namespace elbowroom::python
