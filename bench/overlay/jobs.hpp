// Each job has a file of races.
#pragma once

#include <vector>

#include "elbowroom/region.hpp"

namespace elbowroom::bench {

/// Real boundaries, made valid, since each peer would take invalid ones in its own way.
struct Maps {
  Region austria, canada, chile, indonesia, norway;
  std::vector<Region> counties, countries;
};

void race_booleans(const Maps& maps);
void race_unions(const Maps& maps);
void race_validity(const Maps& maps);
void race_relations(const Maps& maps);
void race_offsets(const Maps& maps);
void race_simplification(const Maps& maps);

}  // namespace elbowroom::bench
