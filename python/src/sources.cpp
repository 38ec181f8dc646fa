#include "sources.hpp"

#include <cmath>

#include "conversions.hpp"
#include "formats/wkb.hpp"

namespace elbowroom::python {
namespace {

/// Shapely is not imported before such an object is seen.
bool is_shapely(nb::handle object) {
  static PyTypeObject* base = nullptr;
  if (base != nullptr) return PyObject_TypeCheck(object.ptr(), base) != 0;
  PyTypeObject* type = Py_TYPE(object.ptr());
  while (type != nullptr && std::string_view(type->tp_name) != "shapely.lib.Geometry") type = type->tp_base;
  base = type;
  return base != nullptr;
}

/// Nothing if it has to go through WKB.
Source in_geos(nb::handle shapely_object) {
  const Geos* geos = Geos::of_shapely();
  const GeosShape* shape = geos != nullptr ? geos->shape_in(shapely_object) : nullptr;
  return shape != nullptr ? InGeos{geos, shape} : Source();
}

bool is_text(nb::handle object) { return nb::isinstance<nb::bytes>(object) || nb::isinstance<nb::str>(object); }

std::string_view text_in(nb::handle object) {
  if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    return {bytes.c_str(), bytes.size()};
  }
  std::string_view text;
  if (!nb::try_cast(object, text)) throw Error("the text of a shape is not valid Unicode");
  return text;
}

bool is_binary(std::string_view bytes) { return !bytes.empty() && (bytes.front() == 0 || bytes.front() == 1); }

Item parse(std::string_view bytes) {
  if (Item item; is_binary(bytes) && read_lone_wkb(bytes, item.geometry, item.type)) return item;
  const std::size_t start = bytes.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) throw Error("the text of a shape is empty");
  std::vector<Feature> features = is_binary(bytes) || bytes[start] == '0' ? read_wkb(bytes)
                                  : bytes[start] == '{'                   ? read_geojson(bytes)
                                                                          : read_wkt(bytes);
  if (features.size() == 1) return {std::move(features.front().geometry), features.front().type};
  return {combined(features)};
}

Item points_item(std::span<const Point> points) {
  for (const Point point : points) static_cast<void>(finite(point));
  return {{.points = {points.begin(), points.end()}}};
}

/// One or two rows were surely meant as points or a line, and as a ring would meet nothing.
Item ring_item(std::span<const Point> points) {
  if (points.size() == 1 || points.size() == 2)
    throw Error("rows of coordinates are read as a ring, which needs three; use er.points or er.line for other shapes");
  return {{.region = Region(points)}};
}

bool is_nothing(const Source& source) { return std::holds_alternative<std::monostate>(source); }

}  // namespace

Source Sources::read_directly(nb::handle object) {
  if (is_text(object)) return text_in(object);
  if (nb::isinstance<Item>(object)) {
    const Item* item = nullptr;
    if (!nb::try_cast(object, item)) throw Error("a shape was never initialised");
    return item;
  }
  if (is_shapely(object)) {
    const Source source = in_geos(object);
    return is_nothing(source) ? text_in(objects_.emplace_front(object.attr("wkb"))) : source;
  }
  if (std::optional<Points> points = Points::if_plain(object)) return &arrays_.emplace_front(std::move(*points));
  return {};
}

Source Sources::read(nb::handle object) {
  if (object.is_none()) return {};
  if (const Source source = read_directly(object); !is_nothing(source)) return source;
  static const Helper convert = from_package("_convert", "one");
  const nb::object& converted = objects_.emplace_front(convert(object));
  if (is_text(converted)) return text_in(converted);
  return &arrays_.emplace_front(converted);
}

std::vector<Source> Sources::read_each(const nb::tuple& objects, std::size_t first, std::size_t end) {
  std::vector<Source> sources(end - first);
  nb::list shapes;
  std::vector<std::size_t> places;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const nb::handle object = PyTuple_GET_ITEM(objects.ptr(), static_cast<Py_ssize_t>(first + index));
    const bool of_shapely = is_shapely(object);
    sources[index] = of_shapely ? in_geos(object) : read(object);
    if (!of_shapely || !is_nothing(sources[index])) continue;
    shapes.append(object);
    places.push_back(index);
  }
  if (places.empty()) return sources;
  const auto written = nb::borrow<nb::list>(objects_.emplace_front(shapely_helper<"to_wkb">()(shapes)));
  for (std::size_t index = 0; index < places.size(); ++index)
    sources[places[index]] = text_in(nb::object(written[index]));
  return sources;
}

nb::object evident_list(nb::handle source) {
  nb::object list = nb::borrow(source);
  if (holds_objects(source)) list = source.attr("tolist")();
  if (!PyList_CheckExact(list.ptr()) || nb::len(list) == 0) return {};
  const nb::handle first = PyList_GET_ITEM(list.ptr(), 0);
  const bool of_shapes = is_text(first) || nb::isinstance<Item>(first) || is_shapely(first);
  return of_shapes ? list : nb::object();
}

nb::object shapely_points(nb::handle source) {
  const auto point_in = [](nb::handle object) {
    const Source found = is_shapely(object) ? in_geos(object) : Source();
    const auto* theirs = std::get_if<InGeos>(&found);
    return theirs != nullptr ? theirs->geos->point_of(theirs->shape) : std::nullopt;
  };
  if (const auto point = point_in(source)) return std::isfinite(point->x + point->y) ? nb::cast(*point) : nb::object();
  const nb::object list = evident_list(source);
  if (!list.is_valid()) return {};
  std::vector<Point> points;
  points.reserve(nb::len(list));
  for (const nb::handle object : list) {
    const std::optional<Point> point = point_in(object);
    if (!point) return {};
    points.push_back(*point);
  }
  return array_of<double>(std::move(points));
}

Item finish(const Source& source, Shapes::Rows rows) {
  if (const auto* theirs = std::get_if<InGeos>(&source)) return theirs->geos->read(theirs->shape);
  if (const auto* item = std::get_if<const Item*>(&source)) return **item;
  if (const auto* bytes = std::get_if<std::string_view>(&source)) return parse(*bytes);
  if (is_nothing(source)) return {};
  Points& points = *std::get<Points*>(source);
  if (points.extent().many && rows == Shapes::Rows::ring) return ring_item(points.span());
  return points_item(points.span());
}

}  // namespace elbowroom::python
