#include "arrays.hpp"

#include <cmath>
#include <cstdint>

#include "sources.hpp"

namespace elbowroom::python {
namespace {

bool is_array(nb::handle source) { return std::string_view(Py_TYPE(source.ptr())->tp_name) == "numpy.ndarray"; }

/// NumPy's object for a type of number. Finding it by name would take longer than making a small array.
nb::handle numpy_type(nb::dlpack::dtype type) {
  static std::vector<std::pair<nb::dlpack::dtype, nb::handle>> known;
  for (const auto& [kind, object] : known) {
    if (kind == type) return object;
  }
  const nb::handle object = nb::getattr(to_numpy({nullptr, type, 0, 0}, nb::capsule(&known), true), "dtype").release();
  known.emplace_back(type, object);
  return object;
}

}  // namespace

Extent operator&(Extent a, Extent b) {
  if (a.many && b.many && a.count != b.count) {
    throw Error(fmt::format("sequences must be equally long, but one has {} items and another {}", a.count, b.count));
  }
  return a.many ? a : b;
}

void Points::Release::operator()(Py_buffer* buffer) const {
  PyBuffer_Release(buffer);
  delete buffer;
}

Points::Points(nb::handle source) {
  if (take_tuple(source) || take_buffer(source)) return;
  if (const nb::object found = shapely_points(source); found.is_valid() && (take_tuple(found) || take_buffer(found)))
    return;
  static const Helper convert = from_package("_convert", "coordinates");
  const nb::object array = convert(source);
  if (!take_buffer(array)) {
    throw Error(fmt::format("expected a point (x, y) or an (n, 2) array of points, not the shape {}",
                            nb::repr(array.attr("shape")).c_str()));
  }
}

std::optional<Points> Points::if_plain(nb::handle source) {
  Points points;
  if (is_array(source) ? points.take_buffer(source) : points.take_tuple(source)) return points;
  return std::nullopt;
}

bool Points::take_tuple(nb::handle source) {
  if (!PyTuple_CheckExact(source.ptr())) return false;
  columns_ = PyTuple_GET_SIZE(source.ptr());
  if (columns_ != 2 && columns_ != 3) return false;
  for (std::ptrdiff_t column = 0; column < columns_; ++column) {
    PyObject* number = PyTuple_GET_ITEM(source.ptr(), column);
    if (!(PyFloat_Check(number) || PyLong_Check(number)) || !nb::try_cast(nb::handle(number), single_[column])) {
      return false;
    }
  }
  return true;
}

bool Points::take_buffer(nb::handle source) {
  if (PyObject_CheckBuffer(source.ptr()) == 0) return false;
  std::unique_ptr<Py_buffer, Release> buffer(new Py_buffer{});
  if (PyObject_GetBuffer(source.ptr(), buffer.get(), PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();
    return false;
  }
  const int last = buffer->ndim - 1;
  if ((last != 0 && last != 1) || buffer->strides == nullptr || std::string_view(buffer->format) != "d") return false;
  const auto address = reinterpret_cast<std::intptr_t>(buffer->buf);
  const bool aligned = (address | buffer->strides[0] | buffer->strides[last]) % std::intptr_t{sizeof(double)} == 0;
  columns_ = buffer->shape[last];
  if (!aligned || (columns_ != 2 && columns_ != 3)) return false;
  column_step_ = buffer->strides[last];
  if (last == 1) {
    extent_ = {static_cast<std::size_t>(buffer->shape[0]), true};
    row_step_ = buffer->strides[0];
  }
  buffer_ = std::move(buffer);
  return true;
}

std::span<const Point> Points::span() {
  if (row_step_ == sizeof(Point) && column_step_ == sizeof(double)) {
    return {static_cast<const Point*>(buffer_->buf), size()};
  }
  return snapshot();
}

std::span<const Point> Points::snapshot() {
  packed_.reserve(size());
  while (packed_.size() < size()) packed_.push_back((*this)[packed_.size()]);
  return packed_;
}

Numbers::Numbers(nb::handle source) {
  if (PyFloat_Check(source.ptr()) || PyLong_Check(source.ptr())) {
    values.push_back(static_cast<double>(nb::float_(source)));
  } else {
    static const Helper convert = from_package("_convert", "numbers");
    const auto array = nb::cast<nb::ndarray<const double, nb::c_contig>>(convert(source));
    if (array.ndim() > 1) throw Error("expected a number or a flat sequence of numbers");
    values.assign(array.data(), array.data() + array.size());
    many_ = array.ndim() == 1;
  }
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) throw Error("a number is NaN");
}

bool holds_objects(nb::handle source) {
  if (!is_array(source)) return false;
  static const nb::handle dtype = PyUnicode_InternFromString("dtype");
  static const nb::handle kind = PyUnicode_InternFromString("kind");
  return nb::cast<std::string_view>(source.attr(dtype).attr(kind)) == "O";
}

Point finite(Point point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) throw Error("a coordinate is NaN or infinite");
  return point;
}

Point point_from(nb::handle source) {
  const Points points(source);
  if (points.extent().many) throw Error("expected one point (x, y), not a sequence of points");
  return finite(points[0]);
}

Box box_from(nb::handle source) {
  const std::vector<double> sides = Numbers(source).values;
  if (sides.size() != 4 || sides[0] > sides[2] || sides[1] > sides[3]) {
    throw Error("expected a box as (least x, least y, greatest x, greatest y)");
  }
  return {finite({sides[0], sides[1]}), finite({sides[2], sides[3]})};
}

nb::object to_numpy(const Table& table, nb::handle owner, bool writable) {
  static double nothing = 0;  // an empty vector has no address
  void* data = table.data == nullptr ? &nothing : const_cast<void*>(table.data);
  const std::size_t shape[] = {table.rows, table.columns};
  const std::size_t dimensions = table.columns == 0 ? 1 : 2;
  if (writable) return nb::ndarray<nb::numpy>(data, dimensions, shape, owner, nullptr, table.type).cast();
  return nb::ndarray<nb::numpy, nb::ro>(data, dimensions, shape, owner, nullptr, table.type).cast();
}

nb::object copy_to_numpy(const Table& table) {
  static const nb::handle empty = nb::getattr(nb::module_::import_("numpy"), "empty").release();
  const nb::handle type = numpy_type(table.type);
  nb::object array =
      table.columns == 0 ? empty(table.rows, type) : empty(nb::make_tuple(table.rows, table.columns), type);
  if (table.rows == 0) return array;
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw nb::python_error();
  std::memcpy(buffer.buf, table.data, static_cast<std::size_t>(buffer.len));
  PyBuffer_Release(&buffer);
  return array;
}

}  // namespace elbowroom::python
