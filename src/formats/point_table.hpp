// The sources of a PointReader's rows.
#pragma once

#include <istream>
#include <memory>
#include <string>
#include <vector>

#include "elbowroom/formats.hpp"
#include "formats/csv.hpp"

namespace elbowroom {

class PointReader::Source {
 public:
  virtual ~Source() = default;
  /// Adds a batch to `points` and `fields`, or at the end returns false.
  virtual bool fill() = 0;

  std::vector<std::string> headings;
  std::vector<Point> points;
  std::vector<std::string_view> fields;
};

/// `pieces` come from `stream`.
[[nodiscard]] std::unique_ptr<PointReader::Source> csv_point_source(std::unique_ptr<std::istream> stream,
                                                                    TextPieces pieces, const ReadOptions& options);
[[nodiscard]] std::unique_ptr<PointReader::Source> wkt_point_source(std::unique_ptr<std::istream> stream,
                                                                    TextPieces pieces);

}  // namespace elbowroom
