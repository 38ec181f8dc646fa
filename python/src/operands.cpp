#include "elbowroom/validity.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

/// A shape that can be finished without the GIL.
struct Source {
  const Item* item = nullptr;
  std::string_view bytes;
  std::unique_ptr<Points> points;
};

/// False unless `object` is one shape in a form that `_convert.plain` gives.
bool read_plain(nb::handle object, Source& source) {
  if (nb::isinstance<Item>(object)) {
    if (!nb::try_cast(object, source.item)) throw Error("a shape was never initialised");
  } else if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    source.bytes = {bytes.c_str(), bytes.size()};
  } else if (nb::isinstance<nb::str>(object)) {
    if (!nb::try_cast(object, source.bytes)) throw Error("the text of a shape is not valid Unicode");
  } else {
    return false;
  }
  return true;
}

bool is_binary(std::string_view bytes) { return !bytes.empty() && (bytes.front() == 0 || bytes.front() == 1); }

Item parse(std::string_view bytes) {
  const std::size_t start = bytes.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) throw Error("the text of a shape is empty");
  std::vector<Feature> features = is_binary(bytes) || bytes[start] == '0' ? read_wkb(bytes)
                                  : bytes[start] == '{'                   ? read_geojson(bytes)
                                                                          : read_wkt(bytes);
  if (features.size() == 1) return {std::move(features.front().geometry), features.front().type};
  return {combined(features)};
}

Item finish(const Source& source, Shapes::Rows rows) {
  if (source.item != nullptr) return *source.item;
  if (!source.points) return source.bytes.data() == nullptr ? Item() : parse(source.bytes);
  const std::span<const Point> points = source.points->span();
  if (source.points->extent().many && rows == Shapes::Rows::ring) return {{.region = Region(points)}};
  for (const Point point : points) static_cast<void>(finite(point));
  return {{.points = {points.begin(), points.end()}}};
}

}  // namespace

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
  Source single;
  nb::object plain;
  if (!read_plain(source, single)) {
    static const nb::handle convert = from_package("_convert", "plain");
    plain = convert(source);
    if (nb::isinstance<nb::list>(plain)) {
      read_list(nb::borrow<nb::list>(plain), rows);
      return;
    }
    if (!read_plain(plain, single)) single.points = std::make_unique<Points>(plain);
  }
  if (single.item != nullptr && !plain.is_valid()) {
    items_ = {single.item, 1};
  } else {
    own_.push_back(without_gil([&] { return finish(single, rows); }));
    items_ = own_;
  }
}

void Shapes::read_list(const nb::list& sources, Rows rows) {
  std::vector<Source> found(sources.size());
  for (std::size_t index = 0; index < found.size(); ++index) {
    const nb::object source = sources[index];
    if (source.is_none() || read_plain(source, found[index])) continue;
    found[index].points = std::make_unique<Points>(source);
  }
  own_ = compute({found.size(), true}, [&](std::size_t index) { return finish(found[index], rows); }).values;
  items_ = own_;
  many_ = true;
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
