#include "values.hpp"

#include <cstdlib>
#include <exception>
#include <new>

#include "core/convex.hpp"
#include "elbowroom/monitor.hpp"

namespace elbowroom::web {

extern "C" {
void ELBOWROOM_IMPORT(give_array)(int kind, const void* numbers, std::size_t count);
void ELBOWROOM_IMPORT(give_error)(const char* text, std::size_t size);
bool ELBOWROOM_IMPORT(report)(const char* stage, std::size_t size, double done);
}

namespace {

std::array<double, 2048> desk;
double* room = nullptr;  // for the arguments of the next call, if they are not on the desk

void run_monitored(void (*entry)()) {
  const Monitor monitor([](std::string_view stage, double done) {
    // JavaScript keeps what its callback threw, and throws that in the end.
    if (!report(stage.data(), stage.size(), done)) throw std::exception();
  });
  entry();
}

}  // namespace

/// Where JavaScript puts the numbers of a call.
__attribute__((export_name("desk"))) double* find_desk() { return desk.data(); }

/// Where it is to put them instead, for the next call only. Null if there is not the memory.
__attribute__((export_name("make_room"))) double* make_room(std::size_t count) {
  std::free(room);
  return room = static_cast<double*>(std::calloc(count + 1, sizeof(double)));
}

std::optional<std::span<const double>> take_numbers() {
  const auto count = static_cast<std::ptrdiff_t>(take_number());
  if (count < 0) return std::nullopt;
  next_argument += count;
  return std::span(next_argument - count, next_argument);
}

template <class Number>
void give_numbers(std::span<const Number> numbers) {
  // A few are quicker among the other numbers than by a call into JavaScript.
  if (numbers.size() <= 16) {
    give_number(static_cast<double>(numbers.size()));
    for (const Number number : numbers) give_number(number);
    return;
  }
  give_number(-1);
  // The position of its class among the engine's `views`.
  const int kind = sizeof(Number) == 8 ? 0 : (sizeof(Number) == 4 ? 1 : 3) + int{std::is_signed_v<Number>};
  give_array(kind, numbers.data(), numbers.size());
}

template void give_numbers(std::span<const double>);
template void give_numbers(std::span<const std::uint32_t>);
template void give_numbers(std::span<const std::int32_t>);
template void give_numbers(std::span<const std::uint8_t>);
template void give_numbers(std::span<const std::int8_t>);

const double* run(void (*entry)(), bool monitored) {
  next_argument = room != nullptr ? room : desk.data();
  results.clear();
  const auto fail = [](std::string_view message) { give_error(message.data(), message.size()); };
  try {
    monitored ? run_monitored(entry) : entry();
  } catch (const std::bad_alloc&) {
    fail("out of memory");
  } catch (const std::exception& error) {
    fail(error.what());
  }
  if (room != nullptr) std::free(std::exchange(room, nullptr));
  return results.data();
}

__attribute__((export_name("release"))) void release(const Held* held) { delete held; }

template <>
std::string take() {
  std::string text(take_size(), '\0');
  take_bytes(text.data());
  return text;
}

template <>
std::vector<std::uint32_t> take() {
  std::vector<std::uint32_t> indices(take<std::size_t>());
  for (std::uint32_t& index : indices) index = take<std::uint32_t>();
  return indices;
}

template <>
Box take() {
  return {take<Point>(), take<Point>()};
}

/// Points with no ends are one ring.
template <>
Region take() {
  // Most are one short, closed ring, which needs no lists of ends.
  if (const double size = next_argument[0]; size >= 4) {
    const auto count = static_cast<std::size_t>(size) / 2;
    const std::span ring(reinterpret_cast<const Point*>(next_argument + 1), count);
    const double* const ends = next_argument + 1 + 2 * count;
    if (ends[0] == 1 && ends[1] == size / 2 && ends[2] == 1 && ends[3] == 1 && ring.front() == ring.back()) {
      next_argument = ends + 4;
      return Region(ring);
    }
  }
  auto points = take<std::vector<Point>>();
  auto ring_ends = take<std::vector<std::uint32_t>>();
  auto polygon_ends = take<std::vector<std::uint32_t>>();
  if (ring_ends.empty() && polygon_ends.empty()) return Region(points);
  return {std::move(points), std::move(ring_ends), std::move(polygon_ends)};
}

template <>
Lines take() {
  const auto points = take<std::vector<Point>>();
  Lines lines;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : take<std::vector<std::uint32_t>>()) {
    if (end < begin || end > points.size()) break;
    lines.add(std::span(points).first(end).subspan(begin));
    begin = end;
  }
  if (begin != points.size()) throw Error("the ends of the lines do not match their points");
  return lines;
}

template <>
AnyShape take() {
  if (!take<bool>()) return {{.region = take<Region>()}, true};
  AnyShape shape{{take<std::vector<Point>>(), take<Lines>(), take<Region>()}};
  require_finite(shape.geometry.points, "a point");
  return shape;
}

template <>
Geometry take() {
  return take<AnyShape>().geometry;
}

template <>
void Giver<Box>::give(const Box& value) {
  value.empty() ? web::give(false) : web::give(true, value.min, value.max);
}

template <>
void Giver<Circle>::give(const Circle& value) {
  web::give(value.centre, value.radius);
}

template <>
void Giver<Region>::give(const Region& value) {
  web::give(value.points(), value.ring_ends(), value.polygon_ends());
}

template <>
void Giver<Lines>::give(const Lines& value) {
  web::give(value.points(), value.ends());
}

template <>
void Giver<Geometry>::give(const Geometry& value) {
  web::give(value.points, value.lines, value.region);
}

template <>
void Giver<AnyShape>::give(const AnyShape& value) {
  value.is_region ? web::give(true, value.geometry.region) : web::give(false, value.geometry);
}

}  // namespace elbowroom::web
