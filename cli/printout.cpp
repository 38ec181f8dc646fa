#include "printout.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/parallel.hpp"

namespace elbowroom::cli {

void Printout::add(Feature feature) {
  if (runs_.empty() || runs_.back().make) runs_.emplace_back();
  runs_.back().features.push_back(std::move(feature));
}

void Printout::add(std::vector<Feature> features) {
  if (!features.empty()) runs_.push_back({std::move(features)});
}

void Printout::add(std::size_t count, Make make) {
  if (count > 0) runs_.push_back({{}, std::move(make), count});
}

void Printout::inherit(const std::string& crs) {
  if (crs_.empty()) crs_ = crs;
}

std::span<const Feature> Printout::next() {
  if (runs_.empty()) return {};
  Run& run = runs_.front();
  if (run.make) {
    constexpr std::size_t most = 4096;
    batch_.resize(std::min(most, run.count - run.made));
    parallel_for(batch_.size(), 512, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) batch_[i] = run.make(run.made + i);
    });
    run.made += batch_.size();
  } else {
    batch_ = std::move(run.features);
  }
  if (run.made == run.count) runs_.pop_front();
  if (std::string crs = std::exchange(crs_, {}); batch_[0].crs.empty()) batch_[0].crs = std::move(crs);
  return batch_;
}

std::vector<Feature> Printout::rest() {
  std::vector<Feature> all;
  while (!next().empty()) {
    if (all.empty()) {
      all.swap(batch_);
    } else {
      std::ranges::move(batch_, std::back_inserter(all));
    }
  }
  return all;
}

}  // namespace elbowroom::cli
