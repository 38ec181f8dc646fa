#include "dxf/tags.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "dxf/limits.hpp"
#include "elbowroom/error.hpp"
#include "formats/numbers.hpp"

namespace elbowroom::dxf {
namespace {

static_assert(std::endian::native == std::endian::little, "binary DXF is read and written in place");

constexpr int comment = 999;
constexpr std::string_view binary_sentinel{"AutoCAD Binary DXF\r\n\x1a\0", 22};

template <class T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Enough of a value to recognise it in a message, whatever bytes it holds.
std::string excerpt(std::string_view value) {
  std::string shown(value.substr(0, 40));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

[[noreturn]] void cut_off(const File& file) {
  file.fail(file.bytes.size() - 1, "the file is cut off: it ends before its EOF mark");
}

bool parse_code(std::string_view line, int& code) {
  line = trimmed(line);
  const auto [stop, error] = std::from_chars(line.data(), line.data() + line.size(), code);
  return error == std::errc() && stop == line.data() + line.size();
}

class AsciiGroups {
 public:
  AsciiGroups(const File& file, std::size_t offset)
      : file_(file), data_(file.bytes.data()), size_(file.bytes.size()), at_(offset), break_(file.line_end.back()) {}

  [[nodiscard]] std::uint32_t offset() const { return at_; }

  int code() {
    // Nearly every code is three digits or blanks and a line end.
    if (size_ - at_ >= 8) {
      const auto word = load<std::uint64_t>(data_ + at_);
      const bool crlf = ((word >> 24) & 0xFFFF) == 0x0A0D;
      const unsigned hundreds = leading_digit[word & 0xFF];
      const unsigned tens = leading_digit[(word >> 8) & 0xFF];
      const unsigned units = ((word >> 16) & 0xFF) - '0';
      if ((crlf || ((word >> 24) & 0xFF) == '\n') && (hundreds | tens) < 16 && units < 10) {
        at_ += crlf ? 5 : 4;
        return static_cast<int>(hundreds * 100 + tens * 10 + units);
      }
    }
    const Tag tag = value(0);
    return unusual_code(file_, tag);
  }

  Tag value(int code) {
    if (at_ >= size_) cut_off(file_);
    const std::size_t begin = at_;
    std::size_t end = find_break();
    at_ = std::min(end + 1, size_);
    while (end > begin && data_[end - 1] == '\r') --end;
    return {code, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin)};
  }

 private:
  static constexpr auto leading_digit = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(0xFF);
    values[' '] = 0;
    for (int digit = 0; digit < 10; ++digit) values['0' + digit] = digit;
    return values;
  }();

  static int unusual_code(const File& file, const Tag& tag) {
    const std::string_view line(file.bytes.data() + tag.offset, tag.size);
    int code = 0;
    if (parse_code(line, code)) return code;
    if (file.bytes.find_first_not_of(std::string_view(" \r\n\0", 4), tag.offset) == std::string::npos) cut_off(file);
    file.fail(tag.offset, fmt::format("expected a group code, but found \"{}\"", excerpt(line)));
  }

  /// Lines are so short that testing eight bytes at a time beats a call to memchr.
  [[nodiscard]] std::size_t find_break() const {
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::size_t at = at_;
    for (; at + 8 <= size_; at += 8) {
      const std::uint64_t word = load<std::uint64_t>(data_ + at) ^ (ones * break_);
      const std::uint64_t zeros = (word - ones) & ~word & (ones << 7);
      if (zeros != 0) return at + std::countr_zero(zeros) / 8;
    }
    while (at < size_ && data_[at] != break_) ++at;
    return at;
  }

  const File& file_;
  const char* data_;
  std::size_t size_;
  std::size_t at_;
  char break_;
};

class BinaryGroups {
 public:
  BinaryGroups(const File& file, std::size_t offset) : file_(file), at_(offset) {}

  [[nodiscard]] std::uint32_t offset() const { return at_; }

  int code() {
    if (file_.code_bytes == 1) {
      const int code = load<std::uint8_t>(take(1));
      if (code != 255) return code;
    }
    return load<std::int16_t>(take(2));
  }

  Tag value(int code) {
    const ValueType type = value_type(code);
    std::size_t size = binary_size(type);
    if (type == ValueType::chunk) size = load<std::uint8_t>(take(1));
    if (type == ValueType::string) size = std::strlen(file_.bytes.c_str() + at_);
    const Tag tag{code, offset(), static_cast<std::uint32_t>(size)};
    take(type == ValueType::string ? size + 1 : size);
    return tag;
  }

 private:
  const char* take(std::size_t size) {
    if (size > file_.bytes.size() - at_) cut_off(file_);
    at_ += size;
    return file_.bytes.data() + at_ - size;
  }

  const File& file_;
  std::size_t at_;
};

template <class Groups>
std::string_view read_type(const File& file, Groups& groups) {
  int code = groups.code();
  for (; code == comment; code = groups.code()) groups.value(code);
  const Tag tag = groups.value(code);
  if (code != 0) file.fail(tag.offset, "this is not a DXF file: it does not start with a section");
  return trimmed({file.bytes.data() + tag.offset, tag.size});
}

double binary_number(const char* bytes, ValueType type) {
  switch (type) {
    case ValueType::real:
      return load<double>(bytes);
    case ValueType::int8:
      return load<std::uint8_t>(bytes);
    case ValueType::int16:
      return load<std::int16_t>(bytes);
    case ValueType::int32:
      return load<std::int32_t>(bytes);
    case ValueType::int64:
      return static_cast<double>(load<std::int64_t>(bytes));
    default:
      return infinity;
  }
}

}  // namespace

ValueType value_type(int code) {
  const auto within = [code](int low, int high) { return low <= code && code <= high; };
  if (within(10, 59) || within(110, 149) || within(210, 239) || within(460, 469) || within(1010, 1059)) {
    return ValueType::real;
  }
  if (within(60, 79) || within(170, 179) || within(270, 289) || within(370, 389) || within(400, 409) ||
      within(1060, 1070)) {
    return ValueType::int16;
  }
  if (within(90, 99) || within(420, 429) || within(440, 459) || code == 1071) return ValueType::int32;
  if (within(160, 169)) return ValueType::int64;
  if (within(290, 299)) return ValueType::int8;
  return within(310, 319) || code == 1004 ? ValueType::chunk : ValueType::string;
}

std::size_t binary_size(ValueType type) {
  return type == ValueType::int8 ? 1 : type == ValueType::int16 ? 2 : type == ValueType::int32 ? 4 : 8;
}

File::File(std::string content, std::string file_name) : bytes(std::move(content)), name(std::move(file_name)) {
  const auto refuse = [this](std::string_view cause) { fail(std::string::npos, cause); };
  if (bytes.size() > limits::file_bytes) refuse(fmt::format("it is over the limit of {} bytes", limits::file_bytes));
  if (bytes.starts_with("AC1") || bytes.starts_with("AC2")) {
    refuse("this is a DWG file, not a DXF file; save it as DXF from your CAD program");
  }
  if (bytes.starts_with(binary_sentinel)) {
    start = binary_sentinel.size();
    if (bytes.size() < start + 2) cut_off(*this);
    const int first_code = load<std::int16_t>(bytes.data() + start);
    code_bytes = first_code == 0 || first_code == comment ? 2 : 1;
    return;
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    refuse("this is UTF-16 text, which DXF never is; save it as UTF-8");
  }
  byte_order_mark = bytes.starts_with("\xEF\xBB\xBF");
  const std::size_t first = bytes.find_first_not_of(" \t\r\n", byte_order_mark ? 3 : 0);
  if (first == std::string::npos) refuse("the file is empty");
  const std::size_t blank_lines = bytes.find_last_of("\r\n", first);
  start = blank_lines != std::string::npos ? blank_lines + 1 : byte_order_mark ? 3 : 0;

  const std::size_t stop = std::min(bytes.find_first_of("\r\n", first), bytes.size());
  int code = 0;
  if (!parse_code(std::string_view(bytes).substr(first, stop - first), code) || (code != 0 && code != comment)) {
    refuse("this is not a DXF file: it does not start with a section");
  }
  if (bytes[stop] == '\r')
    line_end = bytes[std::min(bytes.find_first_not_of('\r', stop), bytes.size())] == '\n' ? "\r\n" : "\r";
  const std::size_t section = bytes.find(fmt::format("0{}SECTION", line_end));
  padded = section != std::string::npos && section > 0 && bytes[section - 1] == ' ';
}

void File::fail(std::size_t offset, std::string_view cause) const {
  if (offset > bytes.size()) throw Error(fmt::format("{}: {}", name, cause));
  if (binary()) throw Error(fmt::format("{}, byte {}: {}", name, offset, cause));
  const auto line = 1 + std::ranges::count(std::string_view(bytes).substr(0, offset), line_end.back());
  throw Error(fmt::format("{}, line {}: {}", name, line, cause));
}

double Record::number(const Tag& tag) const {
  const bool binary = file_->binary();
  const double value = binary ? binary_number(text(tag).data(), value_type(tag.code))
                              : read_plain_number(trimmed(text(tag))).value_or(infinity);
  if (std::isfinite(value)) return value;
  file_->fail(tag.offset, fmt::format("group {} of this {} must be a finite number, but is \"{}\"", tag.code,
                                      excerpt(type_), binary ? fmt::to_string(value) : excerpt(text(tag))));
}

Vector Record::vector(const Tag& x) const {
  const std::span<const Tag> rest = tags().subspan(&x - tags_.data());
  const auto coordinate = [&](std::size_t axis) {
    return axis < rest.size() && rest[axis].code == x.code + 10 * static_cast<int>(axis) ? number(rest[axis]) : 0;
  };
  return {number(x), coordinate(1), coordinate(2)};
}

std::vector<Vector> Record::vectors(int code) const {
  std::vector<Vector> all;
  for (const Tag& tag : tags()) {
    if (tag.code == code) all.push_back(vector(tag));
  }
  return all;
}

std::vector<double> Record::numbers(int code) const {
  std::vector<double> all;
  for (const Tag& tag : tags()) {
    if (tag.code == code) all.push_back(number(tag));
  }
  return all;
}

Record Record::part(std::span<const Tag> some) const {
  Record result(*file_);
  result.type_ = type_;
  result.begin_ = begin_;
  result.end_ = end_;
  result.tags_.assign(some.begin(), some.end());
  result.count_ = some.size();
  result.index();
  return result;
}

void Record::index() {
  own_count_ = count_;
  for (std::size_t i = count_; i-- > 0;) {
    const int code = tags_[i].code;
    first_[slot(code)] = i;
    if (code == 101 || code == 1001) own_count_ = i;
  }
}

template <class Groups>
void RecordReader::read_groups(Groups groups) {
  std::vector<Tag>& tags = record_.tags_;
  record_.begin_ = groups.offset();
  record_.type_ = read_type(record_.file(), groups);
  std::size_t count = 0;
  std::uint32_t end = groups.offset();
  // Anything may follow the EOF mark, even on its line.
  if (record_.type_.starts_with("EOF")) {
    record_.type_ = "EOF";
  } else {
    for (int code = groups.code(); code != 0; code = groups.code()) {
      if (count == tags.size()) {
        if (count == limits::groups_of_entity) record_.fail(fmt::format("this is over the limit of {} groups", count));
        tags.resize(std::min(2 * count + 64, limits::groups_of_entity));
      }
      tags[count] = groups.value(code);
      count += code != comment ? 1 : 0;
      end = groups.offset();
    }
  }
  record_.end_ = end;
  record_.count_ = count;
  record_.index();
}

const Record& RecordReader::read(std::uint32_t offset) {
  const File& file = record_.file();
  if (file.binary()) {
    read_groups(BinaryGroups(file, offset));
  } else {
    read_groups(AsciiGroups(file, offset));
  }
  return record_;
}

const Record* RecordReader::next_if(std::string_view type) {
  const File& file = record_.file();
  const auto peek = [&](auto groups) { return read_type(file, groups); };
  const std::uint32_t offset = record_.end();
  const std::string_view next_type = file.binary() ? peek(BinaryGroups(file, offset)) : peek(AsciiGroups(file, offset));
  return next_type == type ? &next() : nullptr;
}

}  // namespace elbowroom::dxf
