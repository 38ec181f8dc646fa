#pragma once

#include <cstdint>

namespace elbowroom {

/// SplitMix64 (Steele, Lea and Flood). The standard distributions differ between platforms, and these do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  /// From 0 up to, but not including, `count`, which fits 32 bits.
  std::uint32_t below(std::uint64_t count) { return static_cast<std::uint32_t>((bits() >> 32) * count >> 32); }
  /// From 0 up to, but not including, 1.
  double share() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * share(); }

 private:
  std::uint64_t state_;
};

}  // namespace elbowroom
