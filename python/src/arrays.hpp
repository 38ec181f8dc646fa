// NumPy arrays in and out.
#pragma once

#include <nanobind/ndarray.h>

#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "elbowroom/locator.hpp"
#include "support.hpp"

namespace elbowroom::python {

using PointLike = As<"PointLike">;
using PointsLike = As<"PointsLike">;
using NumbersLike = As<"NumbersLike">;
using BoxLike = As<"BoxLike">;

/// How many things an argument holds, and whether it is a sequence or a single one.
struct Extent {
  std::size_t count = 1;
  bool many = false;

  /// Arguments go together if they are equally long, or one is single. Throws otherwise.
  friend Extent operator&(Extent a, Extent b);
};

/// One point, or rows of them with any strides. Doubles are not copied. A third column may follow x and y.
class Points {
 public:
  explicit Points(nb::handle source);
  /// None unless `source` is a tuple of numbers or a NumPy array of doubles, which need no converting.
  [[nodiscard]] static std::optional<Points> if_plain(nb::handle source);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] std::size_t size() const { return extent_.count; }
  /// A single point answers to every row.
  [[nodiscard]] Point operator[](std::size_t row) const { return {at(row, 0), at(row, 1)}; }
  /// 0 if there is none.
  [[nodiscard]] double third(std::size_t row) const { return columns_ == 3 ? at(row, 2) : 0; }
  [[nodiscard]] PointView view() const { return {&at(0, 0), &at(0, 1), size(), row_step_}; }
  /// Copies the points if they are not side by side.
  [[nodiscard]] std::span<const Point> span();
  /// A copy, for work that would go astray if another thread changed the array under it.
  [[nodiscard]] std::span<const Point> snapshot();

 private:
  struct Release {
    void operator()(Py_buffer* buffer) const;
  };

  Points() = default;
  bool take_tuple(nb::handle source);
  bool take_buffer(nb::handle source);
  [[nodiscard]] const double& at(std::size_t row, std::ptrdiff_t column) const {
    const char* first = buffer_ ? static_cast<const char*>(buffer_->buf) : reinterpret_cast<const char*>(single_);
    return *reinterpret_cast<const double*>(first + static_cast<std::ptrdiff_t>(row) * row_step_ +
                                            column * column_step_);
  }

  std::unique_ptr<Py_buffer, Release> buffer_;
  double single_[3]{};
  Extent extent_;
  std::ptrdiff_t columns_ = 2;
  std::ptrdiff_t row_step_ = 0;
  std::ptrdiff_t column_step_ = sizeof(double);
  std::vector<Point> packed_;
};

/// One number or a sequence of them, none NaN.
class Numbers {
 public:
  explicit Numbers(nb::handle source);

  [[nodiscard]] Extent extent() const { return {values.size(), many_}; }
  [[nodiscard]] double operator[](std::size_t index) const { return values[many_ ? index : 0]; }

  std::vector<double> values;

 private:
  bool many_ = false;
};

/// Whether `source` is a NumPy array of Python's objects.
[[nodiscard]] bool holds_objects(nb::handle source);

/// These throw unless the coordinates are finite.
[[nodiscard]] Point finite(Point point);
[[nodiscard]] Point point_from(nb::handle source);
[[nodiscard]] Box box_from(nb::handle source);

/// Rows of numbers in memory that `owner` keeps alive. With 0 columns the array has one dimension.
struct Table {
  const void* data;
  nb::dlpack::dtype type;
  std::size_t rows;
  std::size_t columns;
};
[[nodiscard]] nb::object to_numpy(const Table& table, nb::handle owner, bool writable);
[[nodiscard]] nb::object copy_to_numpy(const Table& table);

template <class Value>
[[nodiscard]] std::pair<Value*, nb::capsule> hand_over(Value value) {
  auto* kept = new Value(std::move(value));
  return {kept, nb::capsule(kept, [](void* held) noexcept { delete static_cast<Value*>(held); })};
}

/// `values` as `Number`s. By default a value that holds several is a row.
template <class Number, class Value>
[[nodiscard]] Table table_of(std::span<const Value> values, std::size_t columns) {
  constexpr std::size_t width = sizeof(Value) / sizeof(Number);  // NOLINT(bugprone-sizeof-expression)
  if (columns == 0) return {values.data(), nb::dtype<Number>(), values.size(), width == 1 ? 0 : width};
  return {values.data(), nb::dtype<Number>(), values.size() * width / columns, columns};
}

/// A read-only view.
template <class Number, class Value>
[[nodiscard]] nb::object view_of(std::span<const Value> values, nb::handle owner, std::size_t columns = 0) {
  return to_numpy(table_of<Number>(values, columns), owner, false);
}

/// An array that takes over the vector's memory, unless it is quicker to copy that.
template <class Number, class Value>
[[nodiscard]] nb::object array_of(std::vector<Value> values, std::size_t columns = 0) {
  constexpr std::size_t few_bytes = 2048;
  if (values.size() * sizeof(Value) <= few_bytes)
    return copy_to_numpy(table_of<Number>(std::span<const Value>(values), columns));
  const auto [kept, owner] = hand_over(std::move(values));
  return to_numpy(table_of<Number>(std::span<const Value>(*kept), columns), owner, true);
}

}  // namespace elbowroom::python
