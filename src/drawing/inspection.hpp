// What `check` and `fix` have in common: all that is known of a sheet's texts, and their entries in the report.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "drawing/anchors.hpp"
#include "drawing/outcome.hpp"
#include "drawing/overlaps.hpp"
#include "drawing/reading.hpp"
#include "drawing/scene.hpp"

namespace elbowroom {

/// Each part refers to those before it, so it is not copied.
struct Inspection {
  Inspection(const dxf::Document& document, std::uint32_t sheet, const LayerRules& rules, Length reach);
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;

  void list_hits(const Hits& hits, LabelReport& entry) const;

  std::uint32_t sheet_index;
  Scene scene;
  std::vector<Anchoring> anchorings;
  Overlaps overlaps;
  Reading reading;
};

/// Gets an entry for each of a sheet's texts, which says that it is clear and what it means, and corrects them.
using SheetWork = std::function<void(const Inspection&, std::span<LabelReport>, dxf::Edits&)>;

/// Does `work` on each sheet that has text.
[[nodiscard]] Outcome inspect(const Drawing& drawing, const DrawingOptions& options, const SheetWork& work);

}  // namespace elbowroom
