// What `check`, `fix` and `label` hand to the writers of drawings and previews.
#pragma once

#include <cstdint>
#include <vector>

#include "drawing/explanation.hpp"
#include "dxf/edits.hpp"
#include "dxf/sheet.hpp"
#include "elbowroom/drawing.hpp"

namespace elbowroom {

struct Outcome::Data {
  /// Where an entry of the report is in the drawing.
  struct Source {
    std::uint32_t sheet = 0;
    std::uint32_t text = dxf::none;  // in Sheet::texts; none for a new label
    Point wanted;                    // for a new label, the place that it was to name
  };

  Drawing drawing;
  Report report;
  std::vector<Source> sources;  // one for each of report.labels
  dxf::Edits edits;
  Explanation explanation;  // of model space
};

}  // namespace elbowroom
