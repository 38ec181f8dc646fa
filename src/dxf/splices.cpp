#include "dxf/splices.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "elbowroom/error.hpp"

namespace elbowroom::dxf {
namespace {

template <class T>
void append_bytes(std::string& output, T value, std::size_t size = sizeof(T)) {
  output.append(reinterpret_cast<const char*>(&value), size);
}

}  // namespace

void Splices::insert_after(const Tag& tag) {
  const std::size_t end = tag.offset + tag.size;
  insert_at(file_.binary() ? end + (value_type(tag.code) == ValueType::string ? 1 : 0)
                           : file_.bytes.find(file_.line_end.back(), end) + 1);
}

void Splices::replace(const Tag& tag, double value) {
  splices_.push_back({tag.offset, tag.size, written_.size()});
  write_number(tag.code, value);
}

void Splices::replace(const Tag& tag, std::string_view value) {
  splices_.push_back({tag.offset, tag.size, written_.size()});
  written_ += value;
}

void Splices::write_code(int code) {
  if (!file_.binary()) {
    fmt::format_to(std::back_inserter(written_), "{:{}}{}", code, file_.padded ? 3 : 1, file_.line_end);
  } else if (file_.code_bytes == 1 && code < 255) {
    written_ += static_cast<char>(code);
  } else {
    if (file_.code_bytes == 1) written_ += '\xFF';
    append_bytes(written_, static_cast<std::int16_t>(code));
  }
}

void Splices::write_number(int code, double value) {
  if (!std::isfinite(value)) throw Error(fmt::format("{}: an edit has a number that is not finite", file_.name));
  const ValueType type = value_type(code);
  if (file_.binary() && type == ValueType::real) return append_bytes(written_, value);
  if (file_.binary()) return append_bytes(written_, static_cast<std::int64_t>(value), binary_size(type));
  std::array<char, 32> digits;
  // Adding zero drops the sign of -0.
  const std::string_view number(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));
  written_ += number;
  if (type == ValueType::real && std::abs(value) < 1e15 && value == std::trunc(value)) written_ += ".0";
}

Splices& Splices::add(int code, std::string_view value) {
  write_code(code);
  written_ += value;
  written_ += file_.binary() ? std::string_view("\0", 1) : file_.line_end;
  return *this;
}

Splices& Splices::add(int code, double value) {
  write_code(code);
  write_number(code, value);
  if (!file_.binary()) written_ += file_.line_end;
  return *this;
}

std::string Splices::result() {
  for (std::size_t i = 0; i < splices_.size(); ++i) {
    splices_[i].end = i + 1 < splices_.size() ? splices_[i + 1].first : written_.size();
  }
  // Moves come in the file's order, so only what follows them needs sorting.
  const auto unsorted = std::ranges::is_sorted_until(splices_, {}, &Splice::offset);
  std::ranges::stable_sort(unsorted, splices_.end(), {}, &Splice::offset);
  std::ranges::inplace_merge(splices_, unsorted, {}, &Splice::offset);
  std::string output;
  output.reserve(file_.bytes.size() + written_.size());
  std::size_t copied = 0;
  for (const Splice& splice : splices_) {
    output.append(file_.bytes, copied, splice.offset - copied);
    output.append(written_, splice.first, splice.end - splice.first);
    copied = splice.offset + splice.removed;
  }
  output.append(file_.bytes, copied);
  return output;
}

}  // namespace elbowroom::dxf
