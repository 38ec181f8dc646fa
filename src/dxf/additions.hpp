#pragma once

#include <span>
#include <string>
#include <vector>

#include "dxf/edits.hpp"
#include "dxf/splices.hpp"

namespace elbowroom::dxf {

/// Writes the entities, their layers and the new $HANDSEED. Returns the first handle of each addition.
std::vector<std::string> write_additions(const Document& document, std::span<const Edits::Addition> additions,
                                         Splices& splices);

}  // namespace elbowroom::dxf
