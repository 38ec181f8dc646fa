#include "values.hpp"

#include <cstdlib>
#include <exception>
#include <new>

#include "core/convex.hpp"
#include "elbowroom/monitor.hpp"

namespace elbowroom::web {

extern "C" {
void ELBOWROOM_IMPORT(give_error)(const char* text, std::size_t size);
bool ELBOWROOM_IMPORT(report)(const char* stage, std::size_t size, double done);
}

namespace {

double* arguments = nullptr;

void run_monitored(void (*entry)()) {
  const Monitor monitor([](std::string_view stage, double done) {
    // JavaScript keeps what its callback threw, and throws that in the end.
    if (!report(stage.data(), stage.size(), done)) throw std::exception();
  });
  entry();
}

}  // namespace

/// Where JavaScript is to put the numbers of each call from now on. Null, and no change, if there is not the memory.
__attribute__((export_name("make_room"))) double* make_room(std::size_t count) {
  auto* room = static_cast<double*>(std::calloc(count, sizeof(double)));
  if (room != nullptr) std::free(std::exchange(arguments, room));
  return room;
}

std::optional<std::span<const double>> take_numbers() {
  const auto count = static_cast<std::ptrdiff_t>(take_number());
  if (count < 0) return std::nullopt;
  next_argument += count;
  return std::span(next_argument - count, next_argument);
}

const double* run(void (*entry)(), bool monitored) {
  next_argument = arguments;
  results.clear();
  const auto fail = [](std::string_view message) { give_error(message.data(), message.size()); };
  try {
    monitored ? run_monitored(entry) : entry();
  } catch (const std::bad_alloc&) {
    fail("out of memory");
  } catch (const std::exception& error) {
    fail(error.what());
  }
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
