// Shapes on their way in: what is taken from Python's objects, so that the rest can be done without the GIL.
#pragma once

#include <forward_list>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "geos.hpp"
#include "shapes.hpp"

namespace elbowroom::python {

struct InGeos {
  const Geos* geos;
  const GeosShape* shape;
};

/// Nothing, a shape of our own, text or WKB, an array, or a shape of Shapely's.
using Source = std::variant<std::monostate, const Item*, std::string_view, Points*, InGeos>;

/// Keeps alive what its sources point to. The objects that it is given must outlive it.
class Sources {
 public:
  /// Nothing unless `object` is one shape in a form that needs no help from _convert.py.
  [[nodiscard]] Source read_directly(nb::handle object);
  /// For any one shape, or None.
  [[nodiscard]] Source read(nb::handle object);
  [[nodiscard]] std::vector<Source> read_each(const nb::tuple& objects, std::size_t first, std::size_t end);

 private:
  std::forward_list<nb::object> objects_;
  std::forward_list<Points> arrays_;
};

/// `source` as a list, if its first item shows it to be of shapes and not of coordinates. Otherwise a null object.
[[nodiscard]] nb::object evident_list(nb::handle source);

/// The coordinates of a point of Shapely's, or an array of those of a list of them. Otherwise a null object.
[[nodiscard]] nb::object shapely_points(nb::handle source);

/// Needs no GIL.
[[nodiscard]] Item finish(const Source& source, Shapes::Rows rows);

}  // namespace elbowroom::python
