// Runs a test on every vector target and on several thread counts.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "elbowroom/threads.hpp"

namespace elbowroom {

/// Expects `compute()` to give the same result on each vector target that this CPU has, with one thread and with all.
template <class Compute>
void expect_same_everywhere(Compute compute) {
  const auto expected = compute();
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const unsigned count : {1U, 0U}) {
      set_threads(count);
      EXPECT_TRUE(compute() == expected) << "on " << hwy::TargetName(target) << " with " << threads() << " threads";
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace elbowroom
