// Whether the outlines of two shapes meet, and where.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "overlay/edge_set.hpp"

namespace elbowroom::overlay {

/// The edges of two operands whose boxes meet a window. It borrows its buffer from its thread.
class Outlines {
 public:
  Outlines(const Operand& first, const Operand& second, const Box& window);
  ~Outlines();
  Outlines(const Outlines&) = delete;
  Outlines& operator=(const Outlines&) = delete;

  /// Of operand 0 or 1, in the order of its paths.
  [[nodiscard]] std::span<const Edge> edges(std::size_t operand) const {
    return operand == 0 ? std::span(edges_).first(border_) : std::span(edges_).subspan(border_);
  }

  /// An edge of each operand. Which of several pairs it is may depend on the threads.
  using Meeting = std::array<const Edge*, 2>;
  [[nodiscard]] std::optional<Meeting> find_meeting() const;

 private:
  [[nodiscard]] std::optional<Meeting> find_meeting_among_many() const;

  std::vector<Edge> edges_;
  std::size_t border_;
};

}  // namespace elbowroom::overlay
