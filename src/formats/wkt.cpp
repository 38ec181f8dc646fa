#include "formats/wkt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "elbowroom/error.hpp"
#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

std::optional<Figure::Kind> kind_named(std::string_view word) {
  if (word.starts_with("MULTI")) word.remove_prefix(5);
  if (word == "POINT") return Figure::Kind::point;
  if (word == "LINESTRING") return Figure::Kind::line;
  if (word == "POLYGON") return Figure::Kind::polygon;
  return std::nullopt;
}

class WktReader {
 public:
  WktReader(std::string_view text, std::string_view name) : text_(text), name_(name) {
    if (text_.starts_with("\xef\xbb\xbf")) end_ = 3;
    advance();
  }

  [[nodiscard]] const std::string& token() const { return token_; }

  std::vector<Figure> figures() {
    std::vector<Figure> all;
    while (!token_.empty()) {
      const std::optional<Figure::Kind> kind = kind_named(token_);
      if (!kind) fail("POINT, LINESTRING or POLYGON");
      const bool multiple = token_.starts_with("MULTI");
      advance();
      if (token_ == "Z" || token_ == "M" || token_ == "ZM") advance();
      if (take("EMPTY")) continue;
      if (multiple) {
        list([&] { all.push_back(figure(*kind)); });
      } else {
        all.push_back(figure(*kind));
      }
    }
    return all;
  }

 private:
  void advance() {
    start_ = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
    end_ = std::min(std::max(text_.find_first_of(" \t\r\n(),", start_), start_ + 1), text_.size());
    token_ = text_.substr(start_, end_ - start_);
    for (char& letter : token_)
      letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }

  bool take(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, start_), '\n');
    throw Error(fmt::format("{}{}: expected {}, but found {}", name_, line > 1 ? fmt::format(", line {}", line) : "",
                            expected, token_.empty() ? "the end" : fmt::format(R"("{}")", token_.substr(0, 40))));
  }

  template <class ReadItem>
  void list(const ReadItem& read_item) {
    if (!take("(")) fail(R"("(")");
    do read_item();
    while (take(","));
    if (!take(")")) fail("\",\" or \")\"");
  }

  double number() {
    const std::optional<double> value = read_plain_number(token_);
    if (!value) fail("a finite number");
    advance();
    return *value;
  }

  Point point() {
    const Point read{number(), number()};
    for (int extra = 0; extra < 2 && read_plain_number(token_); ++extra) advance();
    return read;
  }

  std::vector<Point> path() {
    std::vector<Point> points;
    list([&] { points.push_back(point()); });
    return points;
  }

  Figure figure(Figure::Kind kind) {
    if (kind == Figure::Kind::point && token_ != "(") return {kind, {{point()}}};
    if (kind != Figure::Kind::polygon) return {kind, {path()}};
    Figure polygon{kind};
    list([&] { polygon.paths.push_back(path()); });
    for (std::vector<Point>& ring : polygon.paths) {
      if (ring.front() != ring.back()) ring.push_back(ring.front());
    }
    return polygon;
  }

  std::string_view text_;
  std::string_view name_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::string token_;  // in capitals
};

}  // namespace

bool looks_like_wkt(std::string_view text) { return kind_named(WktReader(text, {}).token()).has_value(); }

std::vector<Figure> read_wkt(std::string_view text, std::string_view name) { return WktReader(text, name).figures(); }

}  // namespace elbowroom
