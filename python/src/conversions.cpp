#include "conversions.hpp"

#include "formats/parts.hpp"
#include "formats/wkb.hpp"
#include "geos.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// An empty area is written as a polygon.
GeometryType type_of(const Item& item) {
  const bool untyped = item.type == GeometryType::none && item.geometry.empty();
  return untyped ? GeometryType::polygon : written_type(item.geometry, item.type);
}

std::string binary_of(const Item& item) { return to_wkb(item.geometry, type_of(item)); }
nb::bytes bytes_of(const std::string& bytes) { return nb::bytes(bytes.data(), bytes.size()); }

template <auto write, auto wrap>
nb::object list_of(const Items& all) {
  // A few at a time, so that the same memory serves again.
  constexpr std::size_t batch = 2048;
  nb::list list;
  for (std::size_t first = 0; first < all.items.size(); first += batch) {
    const Extent extent{std::min(batch, all.items.size() - first), true};
    const auto written = compute(extent, [&](std::size_t index) { return write(all.items[first + index]); });
    for (const std::string& bytes : written.values) list.append(wrap(bytes));
  }
  return list;
}

nb::object from_wkb(nb::handle bytes) { return shapely_helper<"from_wkb">()(bytes); }

}  // namespace

std::string wkt_of(const Item& item) { return to_wkt(item.geometry, type_of(item)); }
nb::bytes wkb_of(const Item& item) { return bytes_of(binary_of(item)); }
As<"list[str]"> wkt_of_each(const Items& all) { return list_of<wkt_of, text_of>(all); }
As<"list[bytes]"> wkb_of_each(const Items& all) { return list_of<binary_of, bytes_of>(all); }

nb::object to_shapely(const Item& item) {
  const Geos* geos = Geos::of_shapely();
  if (geos != nullptr && Geos::can_make(item.geometry)) return geos->make(item.geometry, type_of(item));
  return from_wkb(wkb_of(item));
}

nb::object to_shapely(const Items& all) {
  const Geos* geos = Geos::of_shapely();
  const Helper array_from = shapely_helper<"objects">();
  nb::list shapes;
  nb::list places;
  nb::list written;
  for (const Item& item : all.items) {
    if (geos != nullptr && Geos::can_make(item.geometry)) {
      shapes.append(geos->make(item.geometry, type_of(item)));
    } else {
      places.append(shapes.size());
      written.append(wkb_of(item));
      shapes.append(nb::none());
    }
  }
  nb::object array = array_from(shapes);
  if (!places.empty()) array[places] = from_wkb(array_from(written));
  return array;
}

}  // namespace elbowroom::python
