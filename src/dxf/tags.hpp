// The bottom layer of DXF: a file is a list of groups, each a code and a value, and code 0 starts a record.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dxf/space.hpp"

namespace elbowroom::dxf {

/// How a binary file stores the value of a code.
enum class ValueType : std::uint8_t { string, real, int8, int16, int32, int64, chunk };
[[nodiscard]] ValueType value_type(int code);
/// Of a number, in bytes.
[[nodiscard]] std::size_t binary_size(ValueType type);

[[nodiscard]] constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  return text;
}

/// The bytes of a DXF, and the way in which they spell groups.
struct File {
  /// Throws if the bytes do not start as a DXF does.
  File(std::string content, std::string file_name);

  std::string bytes;
  std::string name;
  std::uint32_t start = 0;           // of the first group
  int code_bytes = 0;                // 1 or 2 in a binary file, and 0 in an ASCII one
  std::string_view line_end = "\n";  // of an ASCII file
  bool padded = false;               // codes are written three wide
  bool byte_order_mark = false;

  [[nodiscard]] bool binary() const { return code_bytes != 0; }
  /// Throws an Error that names the file, and the line or byte unless `offset` is past the end.
  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;
};

/// A group. Its value stays in the file until someone asks for it.
struct Tag {
  std::int32_t code = 0;
  std::uint32_t offset = 0;  // of the value
  std::uint32_t size = 0;    // without the line end or the closing zero
};

/// An entity, table entry or object: the groups from one code 0 to the next.
class Record {
 public:
  explicit Record(const File& file) : file_(&file) {}

  [[nodiscard]] const File& file() const { return *file_; }
  [[nodiscard]] std::string_view type() const { return type_; }
  [[nodiscard]] std::uint32_t begin() const { return begin_; }
  [[nodiscard]] std::uint32_t end() const { return end_; }

  /// Its own groups, which come before any embedded object and extended data.
  [[nodiscard]] std::span<const Tag> tags() const { return {tags_.data(), own_count_}; }
  /// The groups after those.
  [[nodiscard]] std::span<const Tag> extras() const { return {tags_.data() + own_count_, count_ - own_count_}; }
  [[nodiscard]] bool has_embedded() const { return count_ > own_count_ && tags_[own_count_].code == 101; }
  /// The object that follows group 101.
  [[nodiscard]] Record embedded() const { return part(extras().subspan(1)); }
  /// Some of its groups, as a record of their own.
  [[nodiscard]] Record part(std::span<const Tag> some) const;

  /// The first of its own groups with that code, or null.
  [[nodiscard]] const Tag* find(int code) const {
    const std::uint32_t index = first_[slot(code)];
    return index < own_count_ && tags_[index].code == code ? &tags_[index] : nullptr;
  }
  [[nodiscard]] bool has(int code) const { return find(code) != nullptr; }

  [[nodiscard]] std::string_view text(const Tag& tag) const { return {file_->bytes.data() + tag.offset, tag.size}; }
  /// Throws unless it is a finite number.
  [[nodiscard]] double number(const Tag& tag) const;
  [[nodiscard]] int integer(const Tag& tag) const {
    return static_cast<int>(static_cast<std::int64_t>(std::clamp(number(tag), -0x1p62, 0x1p62)));
  }

  [[nodiscard]] std::string_view text(int code) const { return has(code) ? text(*find(code)) : std::string_view(); }
  [[nodiscard]] std::string_view word(int code) const { return trimmed(text(code)); }
  [[nodiscard]] double number(int code, double absent = 0) const { return has(code) ? number(*find(code)) : absent; }
  [[nodiscard]] int integer(int code, int absent = 0) const { return has(code) ? integer(*find(code)) : absent; }
  [[nodiscard]] bool flag(int code, int bits) const { return (integer(code) & bits) != 0; }
  [[nodiscard]] Point point(int code) const { return {number(code), number(code + 10)}; }
  [[nodiscard]] Vector vector(int code) const { return {number(code), number(code + 10), number(code + 20)}; }
  /// The point whose x is `x`, which is one of `tags()`, and whose other coordinates follow that.
  [[nodiscard]] Vector vector(const Tag& x) const;
  /// Every point with that code, in order.
  [[nodiscard]] std::vector<Vector> vectors(int code) const;
  [[nodiscard]] std::vector<double> numbers(int code) const;
  /// The object coordinate system that its extrusion gives.
  [[nodiscard]] Axes axes() const { return has(230) || has(210) || has(220) ? Axes::about(vector(210)) : Axes(); }

  [[noreturn]] void fail(std::string_view cause) const { file_->fail(begin_, cause); }

 private:
  friend class RecordReader;
  static constexpr std::uint32_t slots = 1073;  // one for each code that DXF defines, and one for all others
  static std::uint32_t slot(int code) { return std::min(static_cast<std::uint32_t>(code), slots - 1); }
  void index();

  const File* file_;
  std::string_view type_;
  std::uint32_t begin_ = 0;
  std::uint32_t end_ = 0;
  std::vector<Tag> tags_;  // only the first `count_` are in use
  std::size_t count_ = 0;
  std::size_t own_count_ = 0;
  std::array<std::uint32_t, slots> first_{};  // never cleared: `find` checks what it is told
};

/// Reads one record at a time into the same memory. Comments are left out.
class RecordReader {
 public:
  explicit RecordReader(const File& file) : record_(file) { record_.end_ = file.start; }

  /// The record that begins at `offset`. Throws if the file ends before the record EOF.
  const Record& read(std::uint32_t offset);
  const Record& next() { return read(record_.end()); }
  /// Reads the next record only if it has that type.
  const Record* next_if(std::string_view type);

 private:
  template <class Groups>
  void read_groups(Groups groups);

  Record record_;
};

}  // namespace elbowroom::dxf
