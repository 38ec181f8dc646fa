// Reads and makes Shapely's geometries through the GEOS that Shapely itself has loaded, which is several times as fast
// as any way through Python. Nothing is linked against GEOS. Where this cannot be had safely, WKB serves instead.
#pragma once

#include "shapes.hpp"

namespace elbowroom::python {

/// GEOS's geometry. It lives as long as Shapely's object does, and never changes.
struct GeosShape;

class Geos {
 public:
  /// Imports Shapely. Null unless its version is one that _shapely.py knows, and it is certain which GEOS it calls.
  [[nodiscard]] static const Geos* of_shapely();

  /// Null if `object` holds none.
  [[nodiscard]] const GeosShape* shape_in(nb::handle object) const;
  /// Needs no GIL.
  [[nodiscard]] Item read(const GeosShape* shape) const;

  /// Nothing unless it is a point. NaN if that is empty.
  [[nodiscard]] std::optional<Point> point_of(const GeosShape* shape) const;

  /// False for what is empty, or has too few vertices for GEOS.
  [[nodiscard]] static bool can_make(const Geometry& geometry);
  /// `type` must be able to hold `geometry`.
  [[nodiscard]] nb::object make(const Geometry& geometry, GeometryType type) const;

 private:
  struct Context;
  struct Sequence;

  bool bind(void* library, void* const* shapely_functions);
  GeometryType add(Geometry& geometry, const GeosShape* shape, int depth) const;
  template <class Use>
  void with_points(const GeosShape* path, const Use& use) const;
  [[nodiscard]] Sequence* sequence_of(std::span<const Point> points) const;
  [[nodiscard]] GeosShape* make_part(const Geometry& geometry, GeometryType type, std::size_t part) const;
  [[nodiscard]] GeosShape* make_collection(const Geometry& geometry, GeometryType type) const;

  Context* context_ = nullptr;

  // From Shapely's c_api.h.
  PyObject* (*wrap_)(GeosShape*, Context*) = nullptr;
  char (*unwrap_)(PyObject*, GeosShape**) = nullptr;

  // From geos_c.h, whose functions keep their signatures from one version to the next.
  int (*type_)(Context*, const GeosShape*) = nullptr;
  int (*part_count_)(Context*, const GeosShape*) = nullptr;
  int (*point_count_)(Context*, const GeosShape*) = nullptr;
  int (*hole_count_)(Context*, const GeosShape*) = nullptr;
  const GeosShape* (*part_)(Context*, const GeosShape*, int) = nullptr;
  const GeosShape* (*hole_)(Context*, const GeosShape*, int) = nullptr;
  const GeosShape* (*shell_)(Context*, const GeosShape*) = nullptr;
  const Sequence* (*sequence_)(Context*, const GeosShape*) = nullptr;
  int (*size_)(Context*, const Sequence*, unsigned*) = nullptr;
  int (*copy_out_)(Context*, const Sequence*, double*, int has_z, int has_m) = nullptr;
  Sequence* (*copy_in_)(Context*, const double*, unsigned size, int has_z, int has_m) = nullptr;
  GeosShape* (*new_point_)(Context*, double, double) = nullptr;
  GeosShape* (*new_line_)(Context*, Sequence*) = nullptr;
  GeosShape* (*new_ring_)(Context*, Sequence*) = nullptr;
  GeosShape* (*new_polygon_)(Context*, GeosShape* shell, GeosShape** holes, unsigned count) = nullptr;
  GeosShape* (*new_collection_)(Context*, int type, GeosShape** parts, unsigned count) = nullptr;
};

}  // namespace elbowroom::python
