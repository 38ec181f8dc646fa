// The geometry that a command prints. A long run of features is made only as it is written.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "elbowroom/formats.hpp"

namespace elbowroom::cli {

class Printout {
 public:
  /// Is called on several threads, after the command's work is done, so what it uses must outlive that.
  using Make = std::function<Feature(std::size_t index)>;

  void add(Feature feature);
  void add(std::vector<Feature> features);
  void add(std::size_t count, Make make);
  /// Names the coordinate system, unless the first feature does.
  void inherit(const std::string& crs);

  /// Takes the next batch, which is empty at the end.
  [[nodiscard]] std::span<const Feature> next();
  /// Takes all that are left.
  [[nodiscard]] std::vector<Feature> rest();

 private:
  struct Run {
    std::vector<Feature> features;
    Make make;
    std::size_t count = 0;
    std::size_t made = 0;
  };

  std::deque<Run> runs_;
  std::vector<Feature> batch_;
  std::string crs_;
};

}  // namespace elbowroom::cli
