#include "elbowroom/validity.hpp"
#include "loops.hpp"
#include "stream.hpp"

namespace elbowroom::python {

const Region& Item::region() const {
  if (!is_area()) throw Error("expected polygons, but the shape has points or lines");
  return geometry.region;
}

bool Item::region_is_valid() const {
  const std::atomic_ref known(validity);
  if (known.load() == Validity::unknown) known = is_valid(geometry.region) ? Validity::valid : Validity::invalid;
  return known.load() == Validity::valid;
}

nb::object to_python(Item item) {
  return item.is_area() ? nb::cast(RegionItem{std::move(item)}) : nb::cast(std::move(item));
}

nb::object to_python(Region valid_region) { return to_python(valid(std::move(valid_region))); }

Shapes::Shapes(nb::handle source, Rows rows) {
  if (const Items* all = nullptr; nb::isinstance<Items>(source) && nb::try_cast(source, all)) {
    items_ = all->items;
    many_ = true;
    return;
  }
  if (const Item* item = nullptr; nb::isinstance<Item>(source) && nb::try_cast(source, item)) {
    items_ = {item, 1};
    return;
  }
  if (const nb::object list = evident_list(source); list.is_valid()) {
    read_list(nb::borrow<nb::list>(list), rows);
    return;
  }
  nb::object plain;
  Sources sources;
  Source single = sources.read_directly(source);
  if (std::holds_alternative<std::monostate>(single)) {
    static const Helper convert = from_package("_convert", "plain");
    plain = convert(source);
    if (nb::isinstance<nb::list>(plain)) {
      read_list(nb::borrow<nb::list>(plain), rows);
      return;
    }
    single = sources.read(plain);
  }
  // Only text takes much longer to read than the GIL does to release.
  const auto finished = [&] { return finish(single, rows); };
  own_.push_back(std::holds_alternative<std::string_view>(single) ? without_gil(finished) : finished());
  items_ = own_;
}

void Shapes::read_list(const nb::list& sources, Rows rows) {
  const nb::tuple objects(nb::handle{sources});  // another thread may change the list
  const auto read = [&](std::size_t first, std::size_t end) {
    Sources reader;
    const std::vector<Source> found = reader.read_each(objects, first, end);
    for_each_index({found.size(), true}, [&](std::size_t index) { own_[first + index] = finish(found[index], rows); });
  };
  // A batch stays in the cache from the first look at it to the last, and the next one uses its memory again.
  constexpr std::size_t batch = 4096;
  resize_large(own_, objects.size());
  for (std::size_t first = 0; first < own_.size(); first += batch) {
    const std::size_t end = std::min(first + batch, own_.size());
    try {
      read(first, end);
    } catch (const Error&) {
      if (first > 0) read(0, end);  // fails again, counting items from the start
      throw;
    }
  }
  items_ = own_;
  many_ = true;
}

ShapeStream::ShapeStream(nb::handle source, Shapes::Rows rows) : rows_(rows) {
  const nb::object list = evident_list(source);
  if (!list.is_valid()) {
    whole_.emplace(source, rows);
    return;
  }
  const nb::tuple objects(nb::handle{list});  // another thread may change the list
  objects_ = objects;
  sources_ = reader_.read_each(objects, 0, objects.size());
}

const Item& Shapes::only() const {
  if (many_) throw Error("expected one shape, not a sequence of shapes");
  return items_.front();
}

std::vector<Item> Shapes::take() {
  if (own_.empty()) own_.assign(items_.begin(), items_.end());
  items_ = {};
  return std::move(own_);
}

std::vector<Region> Shapes::take_regions() {
  std::vector<Region> regions;
  regions.reserve(items_.size());
  for (Item& item : take()) {
    static_cast<void>(item.region());
    regions.push_back(std::move(item.geometry.region));
  }
  return regions;
}

Geometry Shapes::take_combined() {
  if (!many_) return std::move(take().front().geometry);
  std::vector<Feature> features;
  features.reserve(items_.size());
  for (Item& item : take()) features.push_back({std::move(item.geometry)});
  return combined(features);
}

}  // namespace elbowroom::python
