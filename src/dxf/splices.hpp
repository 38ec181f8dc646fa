// Writes groups as a given file spells them, and splices them into it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dxf/tags.hpp"

namespace elbowroom::dxf {

/// Each splice takes all that is written until the next begins. They must not overlap.
class Splices {
 public:
  explicit Splices(const File& file) : file_(file) {}

  /// Makes room for that many numbers.
  void reserve(std::size_t count) {
    splices_.reserve(count);
    written_.reserve(20 * count);
  }

  /// Starts groups that go before the one at `offset`, and after those that were put there earlier.
  void insert_at(std::uint32_t offset) { splices_.push_back({offset, 0, written_.size()}); }
  /// Starts groups that go after `tag`.
  void insert_after(const Tag& tag);
  void replace(const Tag& tag, double value);
  void replace(const Tag& tag, std::string_view value);

  /// The value is in the file's code page, and holds no line break.
  Splices& add(int code, std::string_view value);
  /// An integer or not, as the code has it.
  Splices& add(int code, double value);
  /// With z = 0.
  Splices& add(int code, Point point) { return add(code, Vector{point.x, point.y, 0}); }
  Splices& add(int code, Vector point) { return add(code, point.x).add(code + 10, point.y).add(code + 20, point.z); }

  /// The file with all of them in it.
  [[nodiscard]] std::string result();

 private:
  struct Splice {
    std::uint32_t offset = 0;
    std::uint32_t removed = 0;
    std::size_t first = 0;  // in `written_`
    std::size_t end = 0;
  };

  void write_code(int code);
  void write_number(int code, double value);

  const File& file_;
  std::string written_;
  std::vector<Splice> splices_;
};

}  // namespace elbowroom::dxf
