#include "core/turn.hpp"

#include <array>
#include <cstddef>

#include "core/exact.hpp"
#include "core/rounding.hpp"

namespace elbowroom {
namespace {

/// A sum of products, held exactly as doubles that do not overlap, smallest first.
class Expansion {
 public:
  void add_product(double a, double b) {
    if (a == 0 || b == 0) return;
    const auto [product, error] = exact_product(a, b);
    // Outside this range the product's error, or a later sum, may be no double.
    in_range_ = in_range_ && std::abs(product) > 0x1p-900 && std::abs(product) < 0x1p1000;
    add(error);
    add(product);
  }
  [[nodiscard]] bool in_range() const { return in_range_; }
  [[nodiscard]] int sign() const { return size_ == 0 ? 0 : terms_[size_ - 1] > 0 ? 1 : -1; }

 private:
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

  std::array<double, 16> terms_;
  std::size_t size_ = 0;
  bool in_range_ = true;
};

int compare(double a, double b) { return static_cast<int>(a > b) - static_cast<int>(a < b); }

}  // namespace

int cross_sign_exactly(Point a, Point b, Point c, Point d) {
  // Level, upright and shared edges are the usual reason to be here, and need no arithmetic.
  const int left = compare(b.x, a.x) * compare(d.y, c.y);
  const int right = compare(b.y, a.y) * compare(d.x, c.x);
  if (left != right || left == 0) return compare(left, right);
  if (a == c && b == d) return 0;

  Expansion sum;
  const auto add_product = [&](Split p, Split q) {
    for (const double u : {p.error, p.value}) {
      for (const double v : {q.error, q.value}) sum.add_product(u, v);
    }
  };
  add_product(exact_sum(b.x, -a.x), exact_sum(d.y, -c.y));
  add_product(exact_sum(a.y, -b.y), exact_sum(d.x, -c.x));
  if (sum.in_range()) return sum.sign();

  for (const Point p : {a, b, c, d}) {
    if (!std::isfinite(p.x) || !std::isfinite(p.y)) return 0;
  }
  const auto step = [](double from, double to) { return Exact(to) - Exact(from); };
  return (step(a.x, b.x) * step(c.y, d.y) - step(a.y, b.y) * step(c.x, d.x)).sign();
}

}  // namespace elbowroom
