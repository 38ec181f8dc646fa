#include "formats/batches.hpp"

#include <algorithm>
#include <utility>

namespace elbowroom {

std::span<Feature> FeatureList::held_since(std::size_t first) {
  return std::span(held_).subspan(std::max(first, folded_) - folded_);
}

std::vector<Feature> FeatureList::finish() {
  if (keeps_all()) return std::move(held_);
  fold_(held_);
  folded_ += held_.size();
  held_.clear();
  return {};
}

void FeatureList::make_room(std::size_t read, std::size_t unread) {
  constexpr std::size_t batch = 256;
  if (held_.size() < batch) return;
  if (!keeps_all()) return void(finish());
  // Room that is never touched costs nothing, while each move of the array takes fresh memory.
  const std::size_t times = std::min<std::size_t>(unread / (read + 1) + 2, 64);
  held_.reserve(held_.size() * times);
}

FeatureBatches one_batch(std::span<const Feature> features) {
  return [features]() mutable { return std::exchange(features, {}); };
}

std::string written(BatchWriter& write, std::span<const Feature> features) {
  TextWriter out;
  write(out, one_batch(features));
  return out.take();
}

}  // namespace elbowroom
