#pragma once

#include <optional>
#include <string_view>

#include "elbowroom/region.hpp"

namespace elbowroom {

/// Why a shape is not valid, and a place where that shows.
struct Flaw {
  std::string_view reason;  ///< Such as "edges cross". It lives as long as the program.
  Point at;
};

/// Nothing if `region` is valid by the OGC rules: no ring touches itself; rings meet only at points and never cross;
/// each hole is in its shell and in no other hole; each polygon's interior is connected; no two polygons overlap.
/// Rings may run either way and repeat a point. Exact, but for the place of a crossing, which is rounded.
[[nodiscard]] std::optional<Flaw> find_flaw(const Region& region);
/// Each line also needs two different points. Points and lines may meet themselves, each other and the region.
[[nodiscard]] std::optional<Flaw> find_flaw(const Geometry& geometry);

[[nodiscard]] inline bool is_valid(const Region& region) { return !find_flaw(region); }
[[nodiscard]] inline bool is_valid(const Geometry& geometry) { return !find_flaw(geometry); }

}  // namespace elbowroom
