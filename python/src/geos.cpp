#include "geos.hpp"

#include <dlfcn.h>

#include <array>
#include <cmath>
#include <utility>

#include "conversions.hpp"
#include "formats/parts.hpp"
#include "formats/scanner.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// By GEOS's numbers. Its third is a ring on its own.
constexpr std::array types{GeometryType::point,         GeometryType::line_string, GeometryType::line_string,
                           GeometryType::polygon,       GeometryType::multi_point, GeometryType::multi_line_string,
                           GeometryType::multi_polygon, GeometryType::collection};

/// GEOS is asked only for what it can do, so it fails only for lack of memory.
template <class Thing>
Thing* made(Thing* thing) {
  if (thing == nullptr) throw std::bad_alloc();
  return thing;
}

}  // namespace

const Geos* Geos::of_shapely() {
  // Importing lets go of the GIL, so no static variable's lock may be held meanwhile.
  static std::optional<const Geos*> known;
  if (known) return *known;
  const nb::object native = shapely_helper<"native_half">()();
  if (known) return *known;
  known = nullptr;
  if (native.is_none()) return nullptr;
  const auto functions = static_cast<void* const*>(nb::cast<nb::capsule>(native[1]).data());
  void* library = ::dlopen(nb::cast<nb::bytes>(native[0]).c_str(), RTLD_LAZY | RTLD_NOLOAD);
  static Geos geos;
  if (library != nullptr && geos.bind(library, functions)) known = &geos;
  return *known;
}

bool Geos::bind(void* library, void* const* shapely_functions) {
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    void* own = ::dlsym(library, name);
    // A program that embeds Python may have a GEOS of its own, which then may or may not be the one that Shapely got.
    const void* global = ::dlsym(RTLD_DEFAULT, name);
    function = reinterpret_cast<Function*>(own);
    return own != nullptr && (global == nullptr || global == own);
  };
  Context* (*new_context)() = nullptr;
  const bool found =
      find(new_context, "GEOS_init_r") && find(type_, "GEOSGeomTypeId_r") &&
      find(part_count_, "GEOSGetNumGeometries_r") && find(hole_count_, "GEOSGetNumInteriorRings_r") &&
      find(point_count_, "GEOSGetNumCoordinates_r") && find(part_, "GEOSGetGeometryN_r") &&
      find(hole_, "GEOSGetInteriorRingN_r") && find(shell_, "GEOSGetExteriorRing_r") &&
      find(sequence_, "GEOSGeom_getCoordSeq_r") && find(size_, "GEOSCoordSeq_getSize_r") &&
      find(copy_out_, "GEOSCoordSeq_copyToBuffer_r") && find(copy_in_, "GEOSCoordSeq_copyFromBuffer_r") &&
      find(new_point_, "GEOSGeom_createPointFromXY_r") && find(new_line_, "GEOSGeom_createLineString_r") &&
      find(new_ring_, "GEOSGeom_createLinearRing_r") && find(new_polygon_, "GEOSGeom_createPolygon_r") &&
      find(new_collection_, "GEOSGeom_createCollection_r");
  if (!found) return false;
  wrap_ = reinterpret_cast<decltype(wrap_)>(shapely_functions[0]);
  unwrap_ = reinterpret_cast<decltype(unwrap_)>(shapely_functions[1]);
  // Threads may share it for reading, since GEOS writes to a context only to report an error.
  context_ = new_context();
  return context_ != nullptr;
}

const GeosShape* Geos::shape_in(nb::handle object) const {
  GeosShape* shape = nullptr;
  return unwrap_(object.ptr(), &shape) != 0 ? shape : nullptr;
}

template <class Use>
void Geos::with_points(const GeosShape* path, const Use& use) const {
  constexpr unsigned few = 64;
  const Sequence* sequence = made(sequence_(context_, path));
  unsigned count = 0;
  size_(context_, sequence, &count);
  double short_path[2 * few];
  const auto long_path = count > few ? std::make_unique_for_overwrite<double[]>(std::size_t{2} * count) : nullptr;
  double* numbers = count > few ? long_path.get() : short_path;
  if (count > 0 && copy_out_(context_, sequence, numbers, 0, 0) == 0) throw std::bad_alloc();
  use(std::span(reinterpret_cast<const Point*>(numbers), count));
}

GeometryType Geos::add(Geometry& geometry, const GeosShape* shape, int depth) const {
  if (depth > deepest_nesting) throw Error(fmt::format("this is nested deeper than the limit of {}", deepest_nesting));
  const auto number = static_cast<std::size_t>(type_(context_, shape));
  if (number >= types.size()) throw Error("a shape is not a point, line, polygon or collection of those");
  const GeometryType type = types[number];
  if (type == GeometryType::point) {
    with_points(shape, [&](std::span<const Point> points) {
      // As in WKB, a point of two NaNs is empty.
      if (!points.empty() && !(std::isnan(points[0].x) && std::isnan(points[0].y)))
        geometry.points.push_back(finite(points[0]));
    });
  } else if (type == GeometryType::line_string) {
    with_points(shape, [&](std::span<const Point> points) { geometry.lines.add(points); });
  } else if (type == GeometryType::polygon) {
    std::size_t in_shell = 0;
    with_points(made(shell_(context_, shape)), [&](auto points) {
      geometry.region.add_polygon(points);
      in_shell = points.size();
    });
    // GEOS counts points far quicker than holes, for which it first checks the type with a dynamic_cast.
    if (std::cmp_equal(point_count_(context_, shape), in_shell)) return type;
    for (int hole = 0, count = hole_count_(context_, shape); hole < count; ++hole)
      with_points(made(hole_(context_, shape, hole)), [&](auto points) { geometry.region.add_hole(points); });
  } else {
    for (int part = 0, count = part_count_(context_, shape); part < count; ++part)
      add(geometry, made(part_(context_, shape, part)), depth + 1);
  }
  return type;
}

Item Geos::read(const GeosShape* shape) const {
  Item item;
  item.type = add(item.geometry, shape, 0);
  return item;
}

std::optional<Point> Geos::point_of(const GeosShape* shape) const {
  if (type_(context_, shape) != 0) return std::nullopt;
  Point point = no_point;
  with_points(shape, [&](std::span<const Point> points) { point = points.empty() ? no_point : points[0]; });
  return point;
}

bool Geos::can_make(const Geometry& geometry) {
  for (std::size_t line = 0; line < geometry.lines.size(); ++line) {
    if (geometry.lines[line].size() < 2) return false;
  }
  for (std::size_t ring = 0; ring < geometry.region.ring_count(); ++ring) {
    if (geometry.region.ring(ring).size() < 3) return false;
  }
  return !geometry.empty();
}

Geos::Sequence* Geos::sequence_of(std::span<const Point> points) const {
  return made(copy_in_(context_, &points.front().x, static_cast<unsigned>(points.size()), 0, 0));
}

GeosShape* Geos::make_part(const Geometry& geometry, GeometryType type, std::size_t part) const {
  if (type == GeometryType::point) return made(new_point_(context_, geometry.points[part].x, geometry.points[part].y));
  if (type == GeometryType::line_string) return made(new_line_(context_, sequence_of(geometry.lines[part])));
  const auto ring = [&](std::size_t index) {
    return made(new_ring_(context_, sequence_of(geometry.region.closed_ring(index))));
  };
  const auto [shell, end] = geometry.region.rings_of(part);
  std::vector<GeosShape*> holes;
  for (std::size_t hole = shell + 1; hole < end; ++hole) holes.push_back(ring(hole));
  return made(new_polygon_(context_, ring(shell), holes.data(), static_cast<unsigned>(holes.size())));
}

GeosShape* Geos::make_collection(const Geometry& geometry, GeometryType type) const {
  std::vector<GeosShape*> parts;
  for (const GeometryType member : part_types) {
    for (std::size_t part = 0; part < part_count(geometry, member); ++part)
      parts.push_back(make_part(geometry, member, part));
  }
  const auto number = static_cast<int>(std::ranges::find(types, type) - types.begin());
  return made(new_collection_(context_, number, parts.data(), static_cast<unsigned>(parts.size())));
}

nb::object Geos::make(const Geometry& geometry, GeometryType type) const {
  GeosShape* shape = type <= GeometryType::polygon ? make_part(geometry, type, 0) : make_collection(geometry, type);
  PyObject* object = wrap_(shape, context_);
  if (object == nullptr) throw nb::python_error();
  return nb::steal(object);
}

}  // namespace elbowroom::python
