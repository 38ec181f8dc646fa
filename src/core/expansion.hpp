// Exact sums of products, on the stack. A predicate's stage between its filter and `Exact`.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "core/rounding.hpp"
#include "elbowroom/primitives.hpp"

namespace elbowroom {

/// A sum of products, held exactly as doubles that do not overlap, smallest first.
class Expansion {
 public:
  void add_product(double a, double b) {
    if (a == 0 || b == 0) return;
    const auto [product, error] = exact_product(a, b);
    // Outside this range the product's error, or a later sum, may be no double.
    in_range_ = in_range_ && std::abs(product) > 0x1p-900 && std::abs(product) < 0x1p1000 && size_ + 2 <= terms_.size();
    if (!in_range_) return;
    add(error);
    add(product);
  }
  void add_product(Split a, Split b) {
    for (const double u : {a.error, a.value}) {
      for (const double v : {b.error, b.value}) add_product(u, v);
    }
  }
  void add_product(const Expansion& a, const Expansion& b) {
    in_range_ = in_range_ && a.in_range_ && b.in_range_;
    for (const double u : a.terms()) {
      for (const double v : b.terms()) add_product(u, v);
    }
  }

  /// If not, its value means nothing.
  [[nodiscard]] bool in_range() const { return in_range_; }
  [[nodiscard]] int sign() const { return size_ == 0 ? 0 : terms_[size_ - 1] > 0 ? 1 : -1; }
  [[nodiscard]] double rounded() const {
    double sum = 0;
    for (const double term : terms()) sum += term;
    return sum;
  }

 private:
  [[nodiscard]] std::span<const double> terms() const { return {terms_.data(), size_}; }

  void add(double term) {
    if (term == 0) return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const Split sum = exact_sum(term, terms_[i]);
      if (sum.error != 0) terms_[kept++] = sum.error;
      term = sum.value;
    }
    if (term != 0) terms_[kept++] = term;
    size_ = kept;
  }

  std::array<double, 64> terms_;
  std::size_t size_ = 0;
  bool in_range_ = true;
};

/// cross(b - a, d - c).
[[nodiscard]] inline Expansion cross_expansion(Point a, Point b, Point c, Point d) {
  Expansion sum;
  sum.add_product(exact_sum(b.x, -a.x), exact_sum(d.y, -c.y));
  sum.add_product(exact_sum(a.y, -b.y), exact_sum(d.x, -c.x));
  return sum;
}

}  // namespace elbowroom
