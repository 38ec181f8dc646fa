#pragma once

#include <span>
#include <string>
#include <string_view>

#include "elbowroom/formats.hpp"
#include "formats/batches.hpp"
#include "formats/detect.hpp"

namespace elbowroom {

struct FeatureWriter {
  std::string_view extension;
  BatchWriter* write_batches;
  /// For a format that has to see all features before it can start.
  std::string (*write_whole)(std::span<const Feature>);
};

/// The formats that features are written in. The first is the default.
[[nodiscard]] std::span<const FeatureWriter> feature_writers();

/// For any format but DXF, in UTF-8.
void parse_features(std::string_view bytes, FileFormat format, std::string_view name, const ReadOptions& options,
                    FeatureList& features);

}  // namespace elbowroom
