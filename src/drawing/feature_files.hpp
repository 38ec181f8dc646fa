#pragma once

#include <span>
#include <string>
#include <string_view>

#include "elbowroom/formats.hpp"

namespace elbowroom {

struct FeatureWriter {
  std::string_view extension;
  std::string (*write)(std::span<const Feature>);
};

/// The formats that features are written in. The first is the default.
[[nodiscard]] std::span<const FeatureWriter> feature_writers();

}  // namespace elbowroom
