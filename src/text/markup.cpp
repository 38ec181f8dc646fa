#include "text/markup.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "text/codes.hpp"

namespace elbowroom::text {
namespace {

// Far beyond real use, and small enough that no product of them overflows.
constexpr double largest_number = 1e9;
constexpr std::uint32_t most_tab_stops = 64;

bool take(std::string_view& rest, char wanted) {
  if (!rest.starts_with(wanted)) return false;
  rest.remove_prefix(1);
  return true;
}

char take_byte(std::string_view& rest) {
  if (rest.empty()) return '\0';
  const char byte = rest.front();
  rest.remove_prefix(1);
  return byte;
}

/// Takes `end` too, or everything if there is none.
std::string_view take_until(std::string_view& rest, char end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(taken.size());
  take(rest, end);
  return taken;
}

std::optional<double> take_number(std::string_view& rest) {
  take(rest, '+');
  // Left to itself, the parser would read the words "nan" and "information" as numbers.
  if (rest.empty() || std::string_view("-.0123456789").find(rest.front()) == std::string_view::npos) return {};
  double value = 0;
  const char* end = fast_float::from_chars(rest.data(), rest.data() + rest.size(), value).ptr;
  if (end == rest.data()) return {};
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  return std::isnan(value) ? 0 : std::clamp(value, -largest_number, largest_number);
}

/// What a pair of braces restores.
struct Format {
  Font font;
  double height = 1;
  double width = 1;
  double tracking = 1;
  double shear = 0;
  double alignment = 0;
  bool underlined = false;
  bool overlined = false;
};

class Parser {
 public:
  Parser(const Paragraphs& text, const Fonts& fonts, std::string& characters)
      : rest_(text.content),
        unit_(text.height),
        fonts_(fonts),
        characters_(characters),
        word_start_(characters.size()),
        format_{.font = text.font, .width = positive_or(text.width_factor, 1), .shear = shear_of(text.oblique)} {
    markup_.formatted = format_.width != 1 || format_.shear != 0 || text.columns.width > 0;
  }

  Markup read() && {
    while (!rest_.empty()) {
      if (take(rest_, '{')) {
        end_word();
        outer_.push_back(format_);
      } else if (take(rest_, '}')) {
        close_group();
      } else if (rest_.size() < 2 || rest_[0] != '\\' || !read_command()) {
        add(take_character(rest_));
      }
    }
    end_word();
    if (markup_.pieces.size() > paragraph_start_) end_paragraph(false);
    return std::move(markup_);
  }

 private:
  void close_group() {
    end_word();
    if (outer_.empty()) return;
    format_ = outer_.back();
    outer_.pop_back();
  }

  /// False if the backslash begins no command, and is either a code for a character or stands for itself.
  bool read_command() {
    const char command = rest_[1];
    if (std::string_view("\\{}~PNXSLlOoKkACcHWTQfFp").find(command) == std::string_view::npos) return false;
    rest_.remove_prefix(2);
    markup_.formatted |= command != 'P' && command != '~';
    if (command == '\\' || command == '{' || command == '}' || command == '~') {
      add(command == '~' ? 0xA0 : command);
      return true;
    }
    end_word();
    if (command == 'P' || command == 'N' || command == 'X') {
      end_paragraph(command == 'N');
    } else if (command == 'S') {
      read_stack();
    } else if (command == 'f' || command == 'F') {
      read_font(take_until(rest_, ';'));
    } else if (command == 'p') {
      read_paragraph_format(take_until(rest_, ';'));
    } else if (command == 'L' || command == 'l') {
      format_.underlined = command == 'L';
    } else if (command == 'O' || command == 'o') {
      format_.overlined = command == 'O';
    } else if (command != 'K' && command != 'k') {
      read_value(command);
    }
    return true;
  }

  void read_value(char command) {
    if (const auto value = take_number(rest_)) {
      const bool relative = take(rest_, 'x') || take(rest_, 'X');
      const auto change = [&](double& size, double unit) {
        const double wanted = relative ? size * std::abs(*value) : std::abs(*value) / unit;
        if (wanted > 0) size = std::clamp(wanted, 1 / largest_number, largest_number);
      };
      if (command == 'H') change(format_.height, unit_);
      if (command == 'W') change(format_.width, 1);
      if (command == 'T') change(format_.tracking, 1);
      if (command == 'Q') format_.shear = shear_of(*value);
      if (command == 'A') format_.alignment = *value == 1 || *value == 2 ? *value / 2 : 0;
    }
    take(rest_, ';');
  }

  /// "Arial|b1|i0|c0|p34", or "txt.shx,bigfont.shx|c134".
  void read_font(std::string_view fields) {
    std::string_view names = take_until(fields, '|');
    FontName name{.file = take_until(names, ',')};
    while (!fields.empty()) {
      const std::string_view field = take_until(fields, '|');
      name.bold |= field == "b1";
      name.italic |= field == "i1";
    }
    if (!name.file.empty()) format_.font = fonts_.find(name);
  }

  /// "xi-3,l3,qc,t3,c8,r12". A star in place of a value restores the default.
  void read_paragraph_format(std::string_view fields) {
    ParagraphFormat& format = paragraph_format_;
    while (!fields.empty()) {
      const char field = take_byte(fields);
      if (field == 'i') format.first_indent = take_number(fields).value_or(0);
      if (field == 'l') format.left_indent = take_number(fields).value_or(0);
      if (field == 'r') format.right_indent = take_number(fields).value_or(0);
      if (field == 'b') format.space_before = take_number(fields).value_or(0);
      if (field == 'a') format.space_after = take_number(fields).value_or(0);
      if (field == 's')
        format.line_spacing = take_byte(fields) == 'm' ? positive_or(take_number(fields).value_or(1), 1) : 1;
      if (field == 'q') format.justification = justification_of(take_byte(fields));
      if (field == 't') read_tab_stops(fields);
    }
  }

  static Justification justification_of(char letter) {
    if (letter == 'l') return Justification::left;
    if (letter == 'c') return Justification::centre;
    if (letter == 'r') return Justification::right;
    return letter == 'j' || letter == 'd' ? Justification::both : Justification::by_attachment;
  }

  void read_tab_stops(std::string_view& fields) {
    Slice& stops = paragraph_format_.tab_stops;
    stops = slice(markup_.tab_stops.size(), markup_.tab_stops.size());
    while (!fields.empty()) {
      std::string_view field = take_until(fields, ',');
      const double share_before = take(field, 'r') ? 1 : take(field, 'c') ? 0.5 : 0;
      const auto position = take_number(field);
      if (!position || stops.count == most_tab_stops) continue;
      markup_.tab_stops.push_back({*position, share_before});
      ++stops.count;
    }
  }

  /// Appends one half of a stack, and returns which of `ends` ended it.
  char read_stack_part(std::string_view ends) {
    while (!rest_.empty()) {
      if (ends.find(rest_.front()) != std::string_view::npos) return take_byte(rest_);
      const bool escaped = rest_.size() > 1 && rest_[0] == '\\' && rest_[1] != 'U' && rest_[1] != 'M';
      if (escaped) rest_.remove_prefix(1);
      const char32_t character = take_character(rest_);
      if (character < toggle_underline) append_utf8(characters_, is_control(character) ? ' ' : character);
    }
    return ';';
  }

  /// "1/2;" has a bar, "1#2;" a slash, and "1^ 2;" nothing between its halves.
  void read_stack() {
    const bool after_figure =
        !markup_.pieces.empty() && !characters_.empty() && characters_.back() >= '0' && characters_.back() <= '9';
    if (after_figure) skip(' ');  // four and a half is not 41/2
    const char divider = read_stack_part("/#^;");
    if (divider == ';') return end_word();
    if (divider == '^') take(rest_, ' ');
    Piece upper = measured(Piece::Kind::word);
    if (divider != '^' || (upper.inked && !rest_.starts_with(';'))) skip(divider == '^' ? ' ' : '/');
    read_stack_part(";");
    Piece lower = measured(Piece::Kind::word);

    const bool diagonal = divider == '#';
    upper.stacked = lower.stacked = true;
    upper.cell_height = lower.cell_height = format_.height * (diagonal ? 2 : 2.4);
    upper.rise = upper.cell_height - format_.height;
    if (!diagonal) {
      for (const Reader reader : {cad, viewer}) {
        const double width = std::max(upper.advance[reader], lower.advance[reader]);
        for (Piece* half : {&upper, &lower}) {
          const double indent = divider == '/' || reader == viewer ? (width - half->advance[reader]) / 2 : 0;
          Ink& ink = half->ink[reader];
          ink = {ink.left + indent, ink.right + indent, ink.shear, ink.room.shifted({indent, 0})};
        }
        upper.advance[reader] = 0;
        lower.advance[reader] = width;
      }
    }
    markup_.pieces.push_back(upper);
    markup_.pieces.push_back(lower);
  }

  void add(char32_t character) {
    if (character >= toggle_underline) {
      end_word();
      if (character == toggle_underline) format_.underlined = !format_.underlined;
      if (character == toggle_overline) format_.overlined = !format_.overlined;
    } else if (character == '\n') {
      end_word();
      end_paragraph(false);
    } else if (character == ' ' || is_control(character)) {
      end_word();
      characters_ += ' ';
      markup_.pieces.push_back(measured(character == '\t' ? Piece::Kind::tab : Piece::Kind::space));
    } else {
      // Closing punctuation stays with the character before it.
      if (is_full_width(character) &&
          std::u32string_view(U"、。，．：；！？）」』").find(character) == std::u32string_view::npos) {
        end_word();
        ideographic_ = true;
      }
      append_utf8(characters_, character);
    }
  }

  /// Adds to the words a character that is not drawn.
  void skip(char character) {
    characters_ += character;
    word_start_ = characters_.size();
  }

  /// Makes a piece of the characters since the last one.
  Piece measured(Piece::Kind kind) {
    const std::string_view words = std::string_view(characters_).substr(word_start_);
    Piece piece{.kind = kind,
                .ideographic = std::exchange(ideographic_, false),
                .words = slice(word_start_, characters_.size()),
                .height = format_.height,
                .cell_height = format_.height,
                .alignment = format_.alignment};
    word_start_ = characters_.size();
    for (const Reader reader : {cad, viewer}) {
      const Font font = reader == cad ? format_.font : Font{&stand_in(), Widths::built_in};
      const Extent extent = measure(*font.face, words, reader == cad ? format_.tracking : 1);
      const Setting setting{format_.height * format_.width * font.factor, format_.height, format_.shear,
                            format_.underlined, format_.overlined};
      piece.advance[reader] = extent.advance * setting.width;
      if (extent.blank()) continue;
      piece.ink[reader] = set(extent, font, setting);
      piece.inked |= reader == cad;
    }
    return piece;
  }

  void end_word() {
    if (characters_.size() > word_start_) markup_.pieces.push_back(measured(Piece::Kind::word));
  }

  void end_paragraph(bool ends_column) {
    markup_.paragraphs.push_back(
        {slice(paragraph_start_, markup_.pieces.size()), paragraph_format_, format_.height, ends_column});
    paragraph_start_ = markup_.pieces.size();
    skip('\n');
  }

  std::string_view rest_;
  double unit_;
  const Fonts& fonts_;
  std::string& characters_;
  std::size_t word_start_;
  std::size_t paragraph_start_ = 0;
  bool ideographic_ = false;
  Format format_;
  std::vector<Format> outer_;
  ParagraphFormat paragraph_format_;
  Markup markup_;
};

}  // namespace

Markup read_markup(const Paragraphs& text, const Fonts& fonts, std::string& characters) {
  return Parser(text, fonts, characters).read();
}

}  // namespace elbowroom::text
