// One function serves a single argument and a sequence: the first gets plain values back, and the second arrays.
#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <type_traits>

#include "core/large_pages.hpp"
#include "stream.hpp"

namespace elbowroom::python {

/// Return types. The stub gives a function that returns `Each[One, Many]` an overload for either.
using EachShape = As<"Each[Geometry, Geometries]">;
using EachRegion = As<"Each[Region, Geometries]">;
using EachFlag = As<"Each[bool, Flags]">;
using EachIndex = As<"Each[int, Indices]">;
using EachPoint = As<"Each[tuple[float, float] | None, Floats]">;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr Point no_point{not_a_number, not_a_number};

/// `run(index, end)` advances `index` to `end`, so if it throws, `index` is the item at fault.
void for_each_run(Extent extent, const std::function<void(std::size_t&, std::size_t)>& run);

/// Calls `body` for each index, without the GIL and on threads. It stops on Ctrl-C, and an error names its item.
template <class Body>
void for_each_index(Extent extent, const Body& body) {
  for_each_run(extent, [&](std::size_t& reached, std::size_t end) {
    for (std::size_t index = reached; index < end; reached = ++index) body(index);
  });
}

template <class Value>
[[nodiscard]] nb::object python_value(Value value) {
  if constexpr (std::is_same_v<Value, Item>) {
    return to_python(std::move(value));
  } else if constexpr (std::is_same_v<Value, Box>) {
    return nb::make_tuple(value.min.x, value.min.y, value.max.x, value.max.y);
  } else if constexpr (std::is_same_v<Value, Point>) {
    return std::isnan(value.x) ? nb::none() : nb::cast(value);
  } else {
    return nb::cast(value);
  }
}

template <class Value>
struct Results {
  /// Threads cannot share a vector of bool.
  using Stored = std::conditional_t<std::is_same_v<Value, bool>, std::uint8_t, Value>;

  std::vector<Stored> values;
  bool many = false;

  [[nodiscard]] nb::object take() && {
    return many ? std::move(*this).all() : python_value<Value>(std::move(values.front()));
  }

  /// One part of each value.
  template <class Part>
  [[nodiscard]] nb::object column(const Part& part) const {
    Results<std::decay_t<std::invoke_result_t<Part, const Value&>>> parts{{}, many};
    parts.values.reserve(values.size());
    for (const Value& value : values) parts.values.push_back(std::invoke(part, value));
    return std::move(parts).take();
  }

 private:
  nb::object all() && {
    if constexpr (std::is_same_v<Value, Item>) {
      return nb::cast(Items{std::move(values)});
    } else {
      return array_of<std::conditional_t<std::is_arithmetic_v<Value>, Value, double>>(std::move(values));
    }
  }
};

template <class Work>
[[nodiscard]] auto compute(Extent extent, const Work& work) {
  Results<decltype(work(std::size_t{0}))> results{{}, extent.many};
  resize_large(results.values, extent.count);
  for_each_index(extent, [&](std::size_t index) { results.values[index] = work(index); });
  return results;
}

template <class Work>
[[nodiscard]] nb::object each(Extent extent, const Work& work) {
  return compute(extent, work).take();
}

template <class Work>
[[nodiscard]] nb::object each_shape(nb::handle source, const Work& work, Shapes::Rows rows = Shapes::Rows::ring) {
  const ShapeStream shapes(source, rows);
  return each(shapes.extent(), [&](std::size_t index) { return work(shapes[index]); });
}

template <class Work>
[[nodiscard]] nb::object each_pair(nb::handle first, nb::handle second, const Work& work) {
  const ShapeStream a(first);
  const ShapeStream b(second);
  return each(a.extent() & b.extent(), [&](std::size_t index) { return work(a[index], b[index]); });
}

/// A position, or -1.
template <class Index>
[[nodiscard]] std::int64_t index_or_none(const std::optional<Index>& index) {
  return index ? static_cast<std::int64_t>(*index) : -1;
}

}  // namespace elbowroom::python
