// iOverlay, through ioverlay.rs: its interface for doubles, with its default settings, on one thread.
#pragma once

#include <cstdint>
#include <memory>

#include "elbowroom/region.hpp"

namespace elbowroom::bench::ioverlay {

enum class Operation : std::uint8_t { union_of, intersection, difference, symmetric_difference };
struct Polygons;

extern "C" {
Polygons* ioverlay_new();
void ioverlay_free(Polygons* shape);
void ioverlay_add_ring(Polygons* shape, const Point* points, std::size_t count, bool shell);
Polygons* ioverlay_boolean(const Polygons* a, const Polygons* b, Operation operation);
Polygons* ioverlay_unite(const Polygons* shape);
double ioverlay_area(const Polygons* shape);
}

struct Free {
  void operator()(Polygons* shape) const { ioverlay_free(shape); }
};
using Shape = std::unique_ptr<Polygons, Free>;

inline Shape from(const Region& region) {
  Shape shape(ioverlay_new());
  for (std::size_t polygon = 0; polygon < region.polygon_count(); ++polygon) {
    const auto [shell, end] = region.rings_of(polygon);
    for (std::uint32_t ring = shell; ring < end; ++ring)
      ioverlay_add_ring(shape.get(), region.ring(ring).data(), region.ring(ring).size(), ring == shell);
  }
  return shape;
}

inline Shape boolean(const Shape& a, const Shape& b, Operation operation) {
  return Shape(ioverlay_boolean(a.get(), b.get(), operation));
}
/// The union of all its polygons.
inline Shape unite(const Shape& shape) { return Shape(ioverlay_unite(shape.get())); }
inline double area(const Shape& shape) { return ioverlay_area(shape.get()); }

}  // namespace elbowroom::bench::ioverlay
