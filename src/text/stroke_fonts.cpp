// SHX fonts. Each character is a small program for a pen, which is run here to see where the pen goes.
#include <fmt/format.h>

#include <cstdint>
#include <map>

#include "elbowroom/error.hpp"
#include "formats/files.hpp"
#include "text/font_files.hpp"

namespace elbowroom::text {
namespace {

struct Bytes {
  std::string_view rest;

  std::string_view take(std::size_t count) {
    if (count > rest.size()) throw Error("it is cut off");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }
  int byte() { return static_cast<unsigned char>(take(1)[0]); }
  int signed_byte() { return static_cast<std::int8_t>(byte()); }
  int word() {
    const int low = byte();
    return low | byte() << 8;
  }
  Point step() { return {static_cast<double>(signed_byte()), static_cast<double>(signed_byte())}; }
  void skip_past(char end) {
    while (take(1)[0] != end) {
    }
  }
};

struct Shapes {
  bool unicode = false;
  std::map<int, Bytes> programs;  // number 0 describes the font

  void add(int number, std::string_view record) {
    Bytes program{record};
    program.skip_past('\0');  // its name
    programs[number] = program;
  }
};

Shapes read_shapes(std::string_view file) {
  Shapes shapes{.unicode = file.starts_with("AutoCAD-86 unifont")};
  if (!shapes.unicode && !file.starts_with("AutoCAD-86 shapes")) throw Error("it is not a plain or Unicode shape font");
  Bytes bytes{file};
  bytes.skip_past('\x1A');
  if (shapes.unicode) {
    // The upper half of the 32-bit count doubles as the number of the first record, 0.
    for (bytes.take(2); !bytes.rest.empty();) {
      const int number = bytes.word();
      shapes.add(number, bytes.take(bytes.word()));
    }
  } else {
    bytes.take(4);  // the first and last numbers
    for (Bytes index{bytes.take(4 * static_cast<std::size_t>(bytes.word()))}; !index.rest.empty();) {
      const int number = index.word();
      shapes.add(number, bytes.take(index.word()));
    }
  }
  return shapes;
}

class Pen {
 public:
  /// `budget` counts down the commands of the whole font, since shapes can call each other without end.
  Pen(const Shapes& shapes, int& budget) : shapes_(&shapes), budget_(&budget) {}

  void draw(int number, int depth = 0) {
    constexpr int deepest = 16;
    if (depth > deepest) throw Error("a shape draws itself");
    const auto found = shapes_->programs.find(number);
    if (found == shapes_->programs.end()) return;
    down_ = true;
    for (Bytes program = found->second; !program.rest.empty() && program.rest[0] != 0;) obey(program, depth);
  }

  [[nodiscard]] Glyph glyph(double cap) const {
    constexpr double largest = 1000;
    if (!(length(at_) < largest * cap) || !(ink_.empty() || length(ink_.max) + length(ink_.min) < largest * cap)) {
      throw Error("a shape is absurdly large");
    }
    const auto scaled = [cap](double units) { return static_cast<float>(units / cap); };
    if (ink_.empty()) return {scaled(at_.x)};
    return {scaled(at_.x), scaled(ink_.min.x), scaled(ink_.max.x), scaled(ink_.min.y), scaled(ink_.max.y)};
  }

 private:
  enum Command : std::uint8_t {
    pen_down = 1,
    pen_up,
    shrink,
    enlarge,
    push,
    pop,
    subshape,
    step,
    steps,
    octant_arc,
    fractional_arc,
    bulged_step,
    bulged_steps,
    if_vertical,
  };

  void spend() {
    if (--*budget_ < 0) throw Error("its shapes are too intricate");
  }

  void obey(Bytes& program, int depth) {
    spend();
    const int command = program.byte();
    switch (command) {
      case pen_down:
      case pen_up:
        down_ = command == pen_down;
        break;
      case shrink:
        scale_ /= program.byte();
        break;
      case enlarge:
        scale_ *= program.byte();
        break;
      case push:
        saved_.push_back(at_);
        break;
      case pop:
        if (saved_.empty()) break;
        at_ = saved_.back();
        saved_.pop_back();
        break;
      case subshape: {
        const int first = program.byte();
        draw(shapes_->unicode ? first << 8 | program.byte() : first, depth + 1);
        break;
      }
      case step:
      case bulged_step: {
        const Point by = program.step();
        move(by, command == bulged_step ? program.signed_byte() : 0);
        break;
      }
      case steps:
      case bulged_steps:
        for (Point by = program.step(); by != Point{}; by = program.step()) {
          move(by, command == bulged_steps ? program.signed_byte() : 0);
        }
        break;
      case octant_arc:
      case fractional_arc:
        arc(program, command == fractional_arc);
        break;
      case if_vertical:
        // A pen of its own reads past the next command, which is not for horizontal text.
        if (!program.rest.starts_with(if_vertical)) Pen(*shapes_, *budget_).obey(program, depth);
        break;
      default:
        move(compass(command & 15) * (command >> 4), 0);
    }
  }

  /// Sixteen directions, which end on a square.
  static Point compass(int index) {
    constexpr double x[] = {1, 1, 1, 0.5, 0, -0.5, -1, -1, -1, -1, -1, -0.5, 0, 0.5, 1, 1};
    return {x[index], x[(index + 12) % 16]};
  }

  void visit(Point place) {
    if (down_) ink_.add(place);
    at_ = place;
  }

  /// A bulge of 127 is a half circle.
  void move(Point by, int bulge) {
    spend();
    const Point from = at_;
    const Point chord = by * scale_;
    visit(from);
    visit(from + chord * 0.5 - perpendicular(chord) * (bulge / 254.0));
    visit(from + chord);
  }

  void arc(Bytes& program, bool fractional) {
    const double start_offset = fractional ? program.byte() / 256.0 : 0;
    const double end_offset = fractional ? program.byte() / 256.0 : 0;
    const int high = fractional ? program.byte() : 0;
    const double radius = (high << 8 | program.byte()) * scale_;
    const int octants = program.byte();
    const int span = (octants & 7) == 0 ? 8 : octants & 7;
    const double sense = (octants & 0x80) != 0 ? -1 : 1;
    const auto spoke = [&](double turned) { return direction(45 * ((octants >> 4 & 7) + sense * turned)) * radius; };
    const Point centre = at_ - spoke(start_offset);
    visit(at_);
    for (int octant = 1; octant < span; ++octant) visit(centre + spoke(octant));
    visit(centre + spoke(end_offset == 0 ? span : span - 1 + end_offset));
  }

  const Shapes* shapes_;
  int* budget_;
  Point at_;
  double scale_ = 1;
  bool down_ = true;
  Box ink_;
  std::vector<Point> saved_;
};

Face measure_shapes(const Shapes& shapes) {
  if (!shapes.programs.contains(0)) throw Error("it holds shapes, and no letters");
  Bytes description = shapes.programs.at(0);
  const double above = description.byte();
  const double below = description.byte();
  if (above == 0) throw Error("its letters have no height");

  Glyphs glyphs;
  int budget = 20'000'000;
  for (const auto& [number, program] : shapes.programs) {
    // Past ASCII, a plain font's numbers are in a code page that it does not name.
    if (number < ' ' || (!shapes.unicode && number > '~')) continue;
    Pen pen(shapes, budget);
    pen.draw(number);
    glyphs.emplace_back(number, pen.glyph(above));
  }
  return {std::move(glyphs), {.descent = below / above, .strokes = true}, &stand_in()};
}

}  // namespace

Face read_stroke_face(const std::filesystem::path& path) {
  const std::string file = read_file(path);
  try {
    return measure_shapes(read_shapes(file));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: cannot use this SHX font: {}", path.string(), error.what()));
  }
}

}  // namespace elbowroom::text
