// Points in regions, and boxes in boxes.
#include "elbowroom/box_index.hpp"
#include "elbowroom/measures.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// The regions and options are kept for pickling.
struct HeldLocator {
  Items regions;
  LocatorOptions options;
  Locator locator;
};

void make_locator(HeldLocator* self, const ShapesLike& source, std::optional<std::size_t> expected_queries,
                  std::optional<std::size_t> max_bytes) {
  Shapes shapes(source);
  const LocatorOptions options{expected_queries, max_bytes};
  new (self) HeldLocator(without_gil([&] {
    std::vector<Region> regions = shapes.take_regions();
    HeldLocator held{{}, options, Locator(regions, options)};
    held.regions.items.reserve(regions.size());
    for (Region& region : regions) held.regions.items.push_back({{.region = std::move(region)}});
    return held;
  }));
}

/// The answers go straight into a NumPy array, whose memory is neither cleared nor copied first.
template <class Answer>
nb::object answers(const HeldLocator& held, const Points& points, const char* type) {
  static const nb::handle empty = nb::getattr(nb::module_::import_("numpy"), "empty").release();
  nb::object array = empty(points.size(), type);
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw nb::python_error();
  const std::span out(static_cast<Answer*>(buffer.buf), points.size());
  PyBuffer_Release(&buffer);
  const Unlocked unlocked;
  if constexpr (std::is_same_v<Answer, Location>) {
    held.locator.whereabouts(points.view(), {}, out);
  } else {
    held.locator.whereabouts(points.view(), out, {});
  }
  return array;
}

using EachLocation = As<"Each[int, Locations]">;

EachLocation locate_points(const HeldLocator& held, const PointsLike& xy) {
  const Points points(xy);
  if (!points.extent().many) return {nb::int_(static_cast<int>(held.locator.locate(points[0])))};
  return answers<Location>(held, points, "int8");
}

EachIndex find_points(const HeldLocator& held, const PointsLike& xy) {
  const Points points(xy);
  if (!points.extent().many) return {nb::int_(held.locator.find(points[0]))};
  return answers<std::int32_t>(held, points, "int32");
}

EachLocation locate_once(const ShapesLike& source, const PointsLike& xy) {
  const ShapeStream shapes(source);
  const Points points(xy);
  if (points.extent().many && !shapes.extent().many) {
    return array_of<std::int8_t>(without_gil([&] { return locate(shapes[0]->region(), points.view()); }));
  }
  return each(shapes.extent() & points.extent(),
              [&](std::size_t i) { return static_cast<std::int8_t>(locate(shapes[i]->region(), points[i])); });
}

/// An empty shape has an empty box.
Results<Box> boxes_of(nb::handle source) {
  const ShapeStream shapes(source);
  return compute(shapes.extent(), [&](std::size_t i) { return bounds(shapes[i]->geometry); });
}

void make_box_index(BoxIndex* self, const ShapesLike& source) {
  const Results<Box> boxes = boxes_of(source);
  new (self) BoxIndex(without_gil([&] { return BoxIndex(boxes.values); }));
}

Indices query_boxes(const BoxIndex& index, const ShapesLike& source) {
  const Results<Box> boxes = boxes_of(source);
  const auto find = [&](std::size_t i, std::vector<std::uint32_t>& near) {
    near.clear();
    if (!boxes.values[i].empty()) index.query(boxes.values[i], near);
    std::ranges::sort(near);
  };
  if (!boxes.many) {
    std::vector<std::uint32_t> near;
    find(0, near);
    return array_of<std::uint32_t>(std::move(near));
  }
  constexpr std::size_t block = 64;
  const std::size_t count = boxes.values.size();
  const auto found = compute({(count + block - 1) / block, count == 0 || count > block}, [&](std::size_t number) {
    std::vector<std::uint32_t> near;
    std::vector<BoxIndex::Pair> pairs;
    pairs.reserve(block);
    for (std::size_t i = number * block; i < std::min(count, (number + 1) * block); ++i) {
      find(i, near);
      for (const std::uint32_t other : near) pairs.push_back({static_cast<std::uint32_t>(i), other});
    }
    return pairs;
  });
  std::vector<BoxIndex::Pair> pairs;
  for (const auto& some : found.values) pairs.insert(pairs.end(), some.begin(), some.end());
  return array_of<std::uint32_t>(std::move(pairs));
}

}  // namespace

void bind_locating(nb::module_& module) {
  nb::class_<HeldLocator>(module, "Locator", R"doc(An index that says, exactly, where points lie in one region or many.

`expected_queries` and `max_bytes` set how fine it is, which changes its speed and never an answer.

>>> er.Locator(er.box(0, 0, 2, 2)).locate([(1, 1), (2, 1), (3, 1)])
array([ 1,  0, -1], dtype=int8)
>>> er.Locator([er.box(0, 0, 2, 2), er.box(2, 0, 4, 2)]).find((3, 1))
1)doc")
      .def("__init__", make_locator, "regions"_a, "expected_queries"_a = nb::none(), "max_bytes"_a = nb::none())
      .def("locate", locate_points, "xy"_a,
           "1 inside, 0 on the boundary and -1 outside, in the first region that holds a point.")
      .def("find", find_points, "xy"_a, "The first region that holds a point, inside or on its boundary, or -1.")
      .def_ro("regions", &HeldLocator::regions, "The regions, in order.")
      .def_prop_ro(
          "nbytes", [](const HeldLocator& held) { return held.locator.bytes(); }, "The memory of the index.")
      .def(
          "__reduce__", [](nb::pointer_and_handle<HeldLocator> self) -> As<"tuple[Any, ...]"> {
            return from_package("_pickling", "locator")(self.h, self.p->options.expected_queries,
                                                        self.p->options.max_bytes);
          });
  module.def("locate", locate_once, "regions"_a, "xy"_a,
             R"doc(1 inside, 0 on the boundary and -1 outside. To ask again and again, make a `Locator`.

>>> er.locate(er.box(0, 0, 2, 2), (2, 1))
0)doc");
  nb::class_<BoxIndex>(module, "BoxIndex", R"doc(Finds the shapes whose bounds meet those of another. Touching counts.

>>> er.BoxIndex(er.box([0, 5], 0, [1, 6], 1)).query((5, 1))
array([1], dtype=uint32))doc")
      .def("__init__", make_box_index, "shapes"_a)
      .def("query", query_boxes, "shapes"_a,
           "Their positions. For a sequence, rows of (position there, position here).");
}

}  // namespace elbowroom::python
