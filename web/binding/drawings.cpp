// Drawings: the other half of web/package/src/drawings.ts, whose tables give the order of the fields.
#include <fmt/format.h>

#include "elbowroom/drawing.hpp"
#include "values.hpp"

namespace elbowroom::web {
namespace {

/// Which of the outputs that take time are wanted.
struct Wanted {
  bool csv = false;
  bool svg = false;
  bool html = false;
  bool review = false;
};

template <class... Fields>
void take_each(Fields&... fields) {
  ((fields = take<Fields>()), ...);
}

/// A field that is not given keeps its default.
template <class... Fields>
void take_each_given(Fields&... fields) {
  ((fields = take<std::optional<Fields>>().value_or(fields)), ...);
}

void give_outcome(const Outcome& outcome, Wanted wanted) {
  const Report& report = outcome.report();
  for (const Status status : {Status::clear, Status::overlapping, Status::moved, Status::placed, Status::unresolved}) {
    give(report.count(status));
  }
  give(report.json());
  give(as_numbers<std::uint8_t>(outcome.dxf()));
  if (wanted.csv) give(report.csv());
  if (wanted.svg) give(outcome.preview_svg());
  if (wanted.html) give(outcome.preview_html());
  if (wanted.review) give(outcome.review_json());
}

}  // namespace

template <>
struct Taker<Length> {
  static Length take() { return Length::parse(web::take<std::string>()); }
};

template <>
struct Taker<Wanted> {
  static Wanted take() { return {web::take<bool>(), web::take<bool>(), web::take<bool>(), web::take<bool>()}; }
};

template <>
struct Taker<Drawing> {
  static Drawing take() {
    auto bytes = web::take<std::string>();
    return Drawing::from_bytes(std::move(bytes), web::take<std::string>());
  }
};

template <>
struct Taker<DrawingOptions> {
  static DrawingOptions take() {
    DrawingOptions options;
    take_each(options.move, options.lock, options.ignore, options.keep_out, options.solid, options.anchors,
              options.walls, options.together, options.apart, options.framed, options.sliding, options.free);
    take_each_given(options.clearance, options.reach, options.leaders, options.cover_anchors, options.explain,
                    options.effort, options.seed);
    return options;
  }
};

template <>
struct Taker<NewLabel> {
  static NewLabel take() {
    NewLabel label;
    take_each(label.text, label.along, label.inside, label.block, label.layer, label.at, label.height, label.width,
              label.angle, label.side, label.repeat, label.each, label.priority);
    return label;
  }
};

template <>
struct Giver<LayerSummary> {
  static void give(const LayerSummary& layer) { web::give(layer.name, layer.visible, layer.texts); }
};

ELBOWROOM_ENTRY(drawing_layers, [](const Drawing& drawing) { return drawing.layers(); })

ELBOWROOM_ENTRY(drawing_check, [](const DrawingOptions& options, Wanted wanted, const Drawing& drawing) {
  give_outcome(check(drawing, options), wanted);
})

ELBOWROOM_ENTRY(drawing_fix, [](const DrawingOptions& options, Wanted wanted, const Drawing& drawing) {
  give_outcome(fix(drawing, options), wanted);
})

ELBOWROOM_ENTRY(drawing_label, [](const DrawingOptions& options, Wanted wanted, std::vector<NewLabel> labels,
                                  const std::optional<Drawing>& drawing) {
  for (std::size_t index = 0; index < labels.size(); ++index) labels[index].source = fmt::format("labels[{}]", index);
  give_outcome(label(drawing.value_or(Drawing()), labels, options), wanted);
})

}  // namespace elbowroom::web
