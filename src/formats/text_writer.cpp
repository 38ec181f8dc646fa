#include "formats/text_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "elbowroom/threads.hpp"
#include "formats/utf8.hpp"

namespace elbowroom {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
/// Of a piece that is drained. It stays in the cache.
constexpr std::size_t drained_size = 1 << 17;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }
bool is_high(char c) { return static_cast<unsigned char>(c) > 127; }

/// Writes `text` with each byte for which `escape` gives a string replaced by that. A file's name may be in any
/// encoding, and one stray byte would make a whole JSON or SVG file unreadable, so what is not UTF-8 is replaced too.
template <class Escape>
TextWriter& write_escaped(TextWriter& out, std::string_view text, Escape escape) {
  const bool valid = is_plain_ascii(text) || is_valid_utf8(text);
  std::size_t written = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view escaped = !valid && is_high(text[i]) ? replacement_character : escape(text[i]);
    if (escaped.empty()) continue;
    out << text.substr(written, i - written) << escaped;
    written = i + 1;
  }
  return out << text.substr(written);
}

/// Most cells of a large table are, and need no closer look.
bool is_plain_number(std::string_view cell) {
  return std::ranges::all_of(cell.substr(cell.starts_with('-') ? 1 : 0),
                             [](char c) { return (c >= '0' && c <= '9') || c == '.'; });
}

bool looks_like_formula(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of(" \""), cell.size()));
  if (cell.size() < 2) return false;
  if (cell[0] == '=' || cell[0] == '@') return true;
  if (cell[0] != '+' && cell[0] != '-') return false;
  const std::size_t exponent = cell.find_first_of("eE");
  if (cell.substr(0, exponent).find_first_not_of("0123456789., ", 1) != std::string_view::npos) return true;
  if (exponent == std::string_view::npos) return false;
  // -1e-5 is a number, but -E5 is a reference to a cell.
  const std::size_t digits = cell.find_first_not_of("+-", exponent + 1);
  return cell.find_first_of("123456789") > exponent || digits > exponent + 2 ||
         cell.find_first_not_of("0123456789", digits) != std::string_view::npos;
}

std::size_t print(double number, char* start) {
  return static_cast<std::size_t>(fmt::format_to(start, FMT_COMPILE("{}"), number) - start);
}

}  // namespace

PrintedNumber::PrintedNumber(double number) : size_(print(number, text_)) {}

TextWriter& TextWriter::operator<<(double number) {
  const std::size_t size = print(number, room(longest_number));
  used_ += size;
  return *this;
}

TextWriter& TextWriter::add_with_more_room(std::string_view text) {
  if (drain_ != nullptr && text.size() >= drained_size) {
    (*drain_)({bytes_.data(), std::exchange(used_, 0)});
    (*drain_)(text);
    return *this;
  }
  std::memcpy(room(text.size()), text.data(), text.size());
  used_ += text.size();
  return *this;
}

void TextWriter::grow(std::size_t size) {
  if (drain_ != nullptr && used_ >= drained_size) (*drain_)({bytes_.data(), std::exchange(used_, 0)});
  if (bytes_.size() - used_ >= size) return;
  // The string doubles its own capacity. Its size goes up in small steps, since that much of it has to be zeroed.
  constexpr std::size_t step = 4096;
  constexpr std::size_t first_step = 960;
  bytes_.resize(used_ + size + std::min(used_ + first_step, step));
}

std::string TextWriter::take() {
  bytes_.resize(std::exchange(used_, 0));
  return std::exchange(bytes_, {});
}

void TextWriter::each(std::size_t count, const std::function<void(TextWriter&, std::size_t)>& write) {
  // A few small buffers, used again and again, stay in the cache and cost no fresh pages.
  constexpr std::size_t block = 512;
  if (count <= block || (drain_ != nullptr && threads() == 1)) {
    for (std::size_t i = 0; i < count; ++i) write(*this, i);
    return;
  }
  std::vector<TextWriter> parts(std::size_t{4} * threads());
  const std::size_t round = block * parts.size();
  for (std::size_t first = 0; first < count; first += round) {
    parallel_for(parts.size(), 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t part = begin; part < end; ++part) {
        TextWriter out = std::move(parts[part]);  // neighbours in `parts` share a cache line
        out.used_ = 0;
        const std::size_t start = first + part * block;
        for (std::size_t i = start; i < std::min(start + block, count); ++i) write(out, i);
        parts[part] = std::move(out);
      }
    });
    const std::size_t before = used_;
    for (const TextWriter& part : parts) *this << part.view();
    // Guess the whole from the first round, to spare most of the copying as the text grows.
    constexpr std::size_t largest_guess = std::size_t{1} << 28;
    if (first == 0 && drain_ == nullptr)
      bytes_.reserve(used_ + std::min((used_ - before) * (count / round) * 5 / 4, largest_guess));
  }
}

TextWriter& operator<<(TextWriter& out, JsonString string) {
  char code[] = "\\u0000";
  return write_escaped(out << '"', string.text,
                       [&](char c) -> std::string_view {
                         if (c == '"') return "\\\"";
                         if (c == '\\') return "\\\\";
                         if (c == '\n') return "\\n";
                         if (c != '<' && !is_control(c)) return {};
                         constexpr std::string_view hex = "0123456789abcdef";
                         code[4] = hex[c / 16];
                         code[5] = hex[c % 16];
                         return code;
                       })
         << '"';
}

TextWriter& operator<<(TextWriter& out, JsonNumber number) {
  return std::isfinite(number.value) ? out << number.value : out << "null";
}

TextWriter& operator<<(TextWriter& out, CsvField field) {
  if (is_plain_number(field.text)) return out << field.text;
  // A spreadsheet that expects semicolons or tabs starts a cell at each of these, even inside our quotes.
  const auto starts_cell = [](char c) { return c == ';' || c == '\t' || c == '\n' || c == '\r'; };
  std::string_view rest = field.text;
  // Many readers trim a cell that has no quotes.
  const bool quoted = rest.starts_with(' ') || rest.ends_with(' ') ||
                      std::ranges::any_of(rest, [&](char c) { return c == ',' || c == '"' || starts_cell(c); });
  if (quoted) out << '"';
  while (!rest.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if(rest, starts_cell) - rest.begin());
    const bool whole_field = rest.size() == field.text.size();
    if (looks_like_formula(whole_field ? rest : rest.substr(0, size))) out << '\'';
    const std::string_view cell = rest.substr(0, size + 1);
    write_escaped(out, cell, [](char c) { return c == '"' ? std::string_view("\"\"") : std::string_view(); });
    rest.remove_prefix(cell.size());
  }
  return quoted ? out << '"' : out;
}

TextWriter& operator<<(TextWriter& out, Markup markup) {
  const auto escape = [](char c) -> std::string_view {
    if (c == '<') return "&lt;";
    if (c == '>') return "&gt;";
    if (c == '&') return "&amp;";
    if (c == '"') return "&quot;";
    if (c == '\'') return "&#39;";
    return is_control(c) && c != '\n' && c != '\t' ? replacement_character : std::string_view();
  };
  // U+FFFE and U+FFFF are good UTF-8, but no XML.
  std::string_view rest = markup.text;
  for (std::size_t at = 0; (at = rest.find("\xEF\xBF", at)) != std::string_view::npos;) {
    if (rest.substr(at + 2, 1) != "\xBE" && rest.substr(at + 2, 1) != "\xBF") {
      at += 2;
      continue;
    }
    write_escaped(out, rest.substr(0, at), escape) << replacement_character;
    rest.remove_prefix(std::exchange(at, 0) + 3);
  }
  return write_escaped(out, rest, escape);
}

TextWriter& operator<<(TextWriter& out, OneLine line) {
  return write_escaped(out, line.text,
                       [](char c) { return is_control(c) || c == 127 ? std::string_view(" ") : std::string_view(); });
}

bool is_plain_ascii(std::string_view text) {
  char bits = 0;
  for (const char c : text) bits |= c;
  return !is_high(bits);
}

}  // namespace elbowroom
