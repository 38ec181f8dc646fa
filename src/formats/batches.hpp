// Reading and writing features a batch at a time, since millions of them take many times the memory of their points.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "elbowroom/formats.hpp"
#include "formats/text_writer.hpp"

namespace elbowroom {

/// Where a reader puts its features.
class FeatureList {
 public:
  using Fold = std::function<void(std::span<const Feature>)>;

  /// Keeps them all or, given `fold`, hands each batch to that. Then only their geometry and
  /// coordinate system count: they may lack properties, and the points of several may come as one.
  explicit FeatureList(Fold fold = {}) : fold_(std::move(fold)) {}

  [[nodiscard]] bool keeps_all() const { return !fold_; }
  /// A new feature, which is good until the next. The shares of the input that are read and unread hint at their
  /// number.
  Feature& add(std::size_t read, std::size_t unread) {
    if (held_.size() == held_.capacity()) make_room(read, unread);
    return held_.emplace_back();
  }
  [[nodiscard]] std::size_t size() const { return folded_ + held_.size(); }
  /// Those from the number `first` on that it still holds, which include the last.
  [[nodiscard]] std::span<Feature> held_since(std::size_t first);
  /// All that it kept.
  std::vector<Feature> finish();

 private:
  void make_room(std::size_t read, std::size_t unread);

  Fold fold_;
  std::vector<Feature> held_;
  std::size_t folded_ = 0;
};

void read_wkt(std::string_view text, std::string_view name, FeatureList& features);
void read_wkb(std::string_view bytes, std::string_view name, FeatureList& features);
void read_geojson(std::string_view text, std::string_view name, FeatureList& features);
void read_csv(std::string_view text, std::string_view name, const ReadOptions& options, FeatureList& features);

/// Gives the next batch, which is good until the next call, and an empty one at the end.
using FeatureBatches = std::function<std::span<const Feature>()>;
using BatchWriter = void(TextWriter& out, const FeatureBatches& next);

void write_wkt(TextWriter& all, const FeatureBatches& next);
void write_wkb(TextWriter& out, const FeatureBatches& next);
/// The coordinate system is taken from the first batch.
void write_geojson(TextWriter& all, const FeatureBatches& next);

[[nodiscard]] FeatureBatches one_batch(std::span<const Feature> features);
[[nodiscard]] std::string written(BatchWriter& write, std::span<const Feature> features);

}  // namespace elbowroom
