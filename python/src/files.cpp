// Drawings and geometry files. _drawings.py and _features.py put their public faces on these.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "elbowroom/drawing.hpp"
#include "formats/files.hpp"
#include "loops.hpp"

namespace elbowroom::python {
namespace {

using std::filesystem::path;
using Strings = std::vector<std::string>;

/// The attribute or key of that name, with an error that names it.
template <class Value>
void read(nb::handle from, const char* name, Value& value) {
  const nb::object given = nb::isinstance<nb::dict>(from) ? from.attr("get")(name) : from.attr(name);
  if (given.is_none()) return;
  if constexpr (std::is_same_v<Value, Length> || std::is_same_v<Value, std::optional<Length>>) {
    value = Length::parse(nb::str(given).c_str());
  } else if constexpr (std::is_same_v<Value, std::optional<Side>>) {
    value = side_named(nb::str(given).c_str());
  } else if constexpr (std::is_same_v<Value, std::optional<Point>>) {
    value = point_from(given);
  } else if (!nb::try_cast(given, value)) {
    throw nb::type_error(fmt::format("{} cannot be {}", name, nb::repr(given).c_str()).c_str());
  }
}

DrawingOptions options_from(const nb::dict& given) {
  using Options = DrawingOptions;
  Options options;
  for (const auto& [name, layers] : {std::pair{"move", &Options::move},
                                     {"lock", &Options::lock},
                                     {"ignore", &Options::ignore},
                                     {"keep_out", &Options::keep_out},
                                     {"solid", &Options::solid},
                                     {"anchors", &Options::anchors},
                                     {"walls", &Options::walls},
                                     {"together", &Options::together},
                                     {"apart", &Options::apart},
                                     {"framed", &Options::framed},
                                     {"sliding", &Options::sliding},
                                     {"free", &Options::free}}) {
    read(given, name, options.*layers);
  }
  read(given, "clearance", options.clearance);
  read(given, "reach", options.reach);
  read(given, "leaders", options.leaders);
  read(given, "cover_anchors", options.cover_anchors);
  read(given, "effort", options.effort);
  read(given, "explain", options.explain);
  read(given, "seed", options.seed);
  return options;
}

NewLabel label_from(nb::handle row) {
  NewLabel label;
  for (const auto& [name, text] : {std::pair{"text", &NewLabel::text},
                                   {"along", &NewLabel::along},
                                   {"inside", &NewLabel::inside},
                                   {"block", &NewLabel::block},
                                   {"layer", &NewLabel::layer},
                                   {"source", &NewLabel::source}}) {
    read(row, name, label.*text);
  }
  read(row, "at", label.at);
  read(row, "height", label.height);
  read(row, "width", label.width);
  read(row, "angle", label.angle);
  read(row, "side", label.side);
  read(row, "repeat", label.repeat);
  read(row, "each", label.each);
  read(row, "priority", label.priority);
  return label;
}

nb::dict row_from(const NewLabel& label) {
  nb::dict row;
  const auto put = [&](const char* name, const auto& value, bool given) {
    if (given) row[name] = value;
  };
  for (const auto& [name, text] : {std::pair{"text", &label.text},
                                   {"along", &label.along},
                                   {"inside", &label.inside},
                                   {"block", &label.block},
                                   {"layer", &label.layer},
                                   {"source", &label.source}}) {
    put(name, text_of(*text), !text->empty());
  }
  for (const auto& [name, number] :
       {std::pair{"height", label.height}, {"width", label.width}, {"angle", label.angle}}) {
    put(name, number, number.has_value());
  }
  put("at", label.at, label.at.has_value());
  put("priority", label.priority, label.priority != 0);
  if (label.side) row["side"] = *label.side == Side::left ? "left" : *label.side == Side::right ? "right" : "either";
  if (label.repeat) row["repeat"] = fmt::format("{}{}", label.repeat->value, label.repeat->in_heights ? "h" : "");
  return row;
}

template <Outcome (*job)(const Drawing&, const DrawingOptions&)>
Outcome carry_out(const Drawing& drawing, const nb::dict& given) {
  const DrawingOptions options = options_from(given);
  return without_gil([&] { return job(drawing, options); });
}

Outcome add_labels(const Drawing& drawing, const nb::list& rows, const nb::dict& given) {
  const DrawingOptions options = options_from(given);
  std::vector<NewLabel> labels;
  for (const nb::handle row : rows) labels.push_back(label_from(row));
  return without_gil([&] { return label(drawing, labels, options); });
}

std::string render(const Outcome& outcome, std::string_view extension) {
  enum class Form : std::uint8_t { dxf, json, csv, svg, html };
  const auto form = named<Form>(extension, {".dxf", ".json", ".csv", ".svg", ".html"});
  if (form == Form::json) return outcome.report().json();
  if (form == Form::csv) return outcome.report().csv();
  if (form == Form::svg) return outcome.preview_svg();
  return form == Form::html ? outcome.preview_html() : outcome.dxf();
}

void bind_drawings(nb::module_& module) {
  const nb::call_guard<Unlocked> no_gil;
  nb::class_<Drawing>(module, "_Drawing")
      .def(nb::init<>())
      .def_static(
          "open", [](const path& file, const path& fonts) { return Drawing::open(file, {fonts}); }, no_gil)
      .def_static("from_bytes", [](const nb::bytes& bytes, const path& fonts) {
        std::string copy(bytes.c_str(), bytes.size());
        return without_gil([&] { return Drawing::from_bytes(std::move(copy), "the drawing", {fonts}); });
      });
  nb::class_<Outcome>(module, "_Outcome")
      .def("render",
           [](const Outcome& outcome, std::string_view extension) {
             const std::string bytes = without_gil([&] { return render(outcome, extension); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def(
          "save",
          [](const Outcome& outcome, const path& file, std::string_view extension) {
            write_file(file, render(outcome, extension));
          },
          no_gil)
      .def("summary", [](const Outcome& outcome) {
        nb::dict counts;
        for (const Status status :
             {Status::clear, Status::overlapping, Status::moved, Status::placed, Status::unresolved}) {
          counts[text_of(name_of(status))] = outcome.report().count(status);
        }
        return As<"dict[str, int]">(counts);
      });
  module.def("_check", carry_out<check>, "drawing"_a, "options"_a);
  module.def("_fix", carry_out<fix>, "drawing"_a, "options"_a);
  module.def("_label", add_labels, "drawing"_a, "rows"_a, "options"_a);
  module.def("_read_labels", [](const path& file) {
    nb::list rows;
    for (const NewLabel& label : without_gil([&] { return read_labels(file); })) rows.append(row_from(label));
    return As<"list[dict[str, Any]]">(rows);
  });
}

/// Each property that is JSON, each id, and last the coordinate system. One call reads them far faster than many.
nb::list json_values(std::span<const Feature> features) {
  std::string all = "[";
  for (const Feature& feature : features) {
    for (const Property& property : feature.properties) {
      if (property.is_json) all.append(property.value) += ',';
    }
    if (!feature.id.empty()) all.append(feature.id) += ',';
  }
  all.append(features.empty() || features.back().crs.empty() ? "null" : features.back().crs) += ']';
  static const Helper parse = from_package("_features", "parse_json");
  return nb::borrow<nb::list>(parse(text_of(all)));
}

As<"tuple[Geometries, list[dict[str, Any]], list[str | float | None], Any]"> read_file_features(const path& file,
                                                                                                Strings columns,
                                                                                                Strings layers) {
  std::vector<Feature> features = without_gil([&] {
    return read_features(file, {std::move(columns), std::move(layers)});
  });
  const nb::list values = json_values(features);
  std::size_t used = 0;
  Items shapes;
  shapes.items.reserve(features.size());
  nb::list rows;
  nb::list ids;
  std::vector<std::pair<std::string_view, nb::object>> names;  // of the row before, which are mostly the same
  for (Feature& feature : features) {
    shapes.items.push_back({std::move(feature.geometry), feature.type});
    names.resize(std::max(names.size(), feature.properties.size()));
    nb::dict row;
    auto name = names.begin();
    for (const Property& property : feature.properties) {
      if (!name->second.is_valid() || name->first != property.name) *name = {property.name, text_of(property.name)};
      row[name++->second] = property.is_json ? nb::object(values[used++]) : text_of(property.value);
    }
    rows.append(row);
    ids.append(feature.id.empty() ? nb::none() : nb::object(values[used++]));
  }
  return {nb::make_tuple(std::move(shapes), rows, ids, values[used])};
}

std::vector<Feature> features_from(nb::handle source) {
  std::vector<Item> items = Shapes(source).take();
  std::vector<Feature> features;
  features.reserve(items.size());
  for (Item& item : items) features.push_back({.geometry = std::move(item.geometry), .type = item.type});
  return features;
}

void write_file_features(const path& file, const ShapesLike& source,
                         const As<"list[list[tuple[str, str, bool]]]">& rows, Strings ids, std::string_view crs) {
  std::vector<Feature> features = features_from(source);
  if (!ids.empty() && ids.size() != features.size()) throw Error("there must be as many ids as shapes");
  for (std::size_t i = 0; i < ids.size(); ++i) features[i].id = std::move(ids[i]);
  for (Feature& feature : features) feature.crs = crs;
  if (rows.given() && nb::len(rows) != features.size())
    throw Error("there must be as many rows of properties as shapes");
  for (std::size_t i = 0; rows.given() && i < features.size(); ++i) {
    for (const nb::handle cell : rows.object[i]) {
      features[i].properties.push_back(
          {nb::cast<std::string>(cell[0]), nb::cast<std::string>(cell[1]), nb::cast<bool>(cell[2])});
    }
  }
  const Unlocked unlocked;
  write_features(file, features);
}

}  // namespace

void bind_files(nb::module_& module) {
  bind_drawings(module);
  module.def("_read_features", read_file_features);
  module.def("_write_features", write_file_features, "path"_a, "shapes"_a, "rows"_a.none(), "ids"_a, "crs"_a);
  module.def("_to_geojson", [](const ShapesLike& shapes) { return text_of(to_geojson(features_from(shapes))); });
}

}  // namespace elbowroom::python
