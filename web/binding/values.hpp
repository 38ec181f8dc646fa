// Carries values between JavaScript and C++. The other half is web/package/src/engine.ts.
//
// An entry is a lambda. Its arguments are taken in order, by their types, and its result is given back in order too.
// Numbers go through memory, all at once, since a call into JavaScript for each would cost more than most entries do.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "elbowroom/circles.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/region.hpp"

#define ELBOWROOM_IMPORT(name) __attribute__((import_module("values"), import_name(#name))) name
#define ELBOWROOM_ENTRY(name, ...)                                                 \
  __attribute__((export_name(#name))) const double* entry_##name(bool monitored) { \
    return run([] { answer(__VA_ARGS__); }, monitored);                            \
  }

namespace elbowroom::web {

extern "C" {
std::size_t ELBOWROOM_IMPORT(take_size)();
void ELBOWROOM_IMPORT(take_bytes)(void* bytes);
void ELBOWROOM_IMPORT(give_text)(const char* text, std::size_t size);
}

inline constinit const double* next_argument = nullptr;
inline constinit std::vector<double> results;

[[nodiscard]] inline double take_number() { return *next_argument++; }
/// The next so many numbers. The count comes first, and is negative if they wait in an array of JavaScript's instead.
[[nodiscard]] std::optional<std::span<const double>> take_numbers();
inline void give_number(double number) { results.push_back(number); }
/// As one typed array.
template <class Number>
void give_numbers(std::span<const Number> numbers);

/// Returns the numbers that the entry gave. An exception becomes JavaScript's.
const double* run(void (*entry)(), bool monitored);

// Taking. A specialisation of `Taker` teaches it a type.

template <class Value>
struct Taker {
  static Value take() {
    if constexpr (std::is_enum_v<Value>) {
      return static_cast<Value>(static_cast<int>(take_number()));
    } else {
      return static_cast<Value>(take_number());
    }
  }
};

template <class Value>
[[nodiscard]] Value take() {
  return Taker<Value>::take();
}

/// Items that stand side by side in one typed array, and not in a list.
template <class Item>
inline constexpr bool is_flat = std::is_arithmetic_v<Item> || std::is_same_v<Item, Point>;

template <class Item>
struct Taker<std::vector<Item>> {
  static std::vector<Item> take() {
    std::vector<Item> items;
    if constexpr (is_flat<Item>) {
      static_assert(alignof(Item) == alignof(double));
      if (const auto numbers = take_numbers()) {
        const auto* first = reinterpret_cast<const Item*>(numbers->data());
        return {first, first + numbers->size_bytes() / sizeof(Item)};
      }
      items.resize(take_size() / sizeof(Item));
      take_bytes(items.data());
    } else {
      const auto count = web::take<std::size_t>();
      items.reserve(count);
      while (items.size() < count) items.push_back(web::take<Item>());
    }
    return items;
  }
};

template <class Value>
struct Taker<std::optional<Value>> {
  static std::optional<Value> take() { return web::take<bool>() ? std::optional(web::take<Value>()) : std::nullopt; }
};

/// A flag, which is set for the first kind, and then the value.
template <class First, class Second>
struct Taker<std::variant<First, Second>> {
  static std::variant<First, Second> take() {
    if (web::take<bool>()) return web::take<First>();
    return web::take<Second>();
  }
};

/// A shape that came as a region goes back as one.
struct AnyShape {
  Geometry geometry;
  bool is_region = false;
};

// clang-format off
template <> [[nodiscard]] std::string take();
template <> [[nodiscard]] std::vector<std::uint32_t> take();
template <> [[nodiscard]] inline Point take() { return {take_number(), take_number()}; }
template <> [[nodiscard]] Box take();
template <> [[nodiscard]] Region take();
template <> [[nodiscard]] Lines take();
template <> [[nodiscard]] AnyShape take();
template <> [[nodiscard]] Geometry take();
// clang-format on

/// What an object of JavaScript's `Held` owns.
struct Held {
  virtual ~Held() = default;
};

template <class Value>
struct Holder final : Held {
  explicit Holder(Value held) : value(std::move(held)) {}
  Value value;
};

/// The address, for JavaScript to keep. It comes back as a `Value*`.
template <class Value>
[[nodiscard]] std::uintptr_t hold(Value value) {
  return reinterpret_cast<std::uintptr_t>(static_cast<Held*>(new Holder(std::move(value))));
}

template <class Value>
struct Taker<Value*> {
  static Value* take() {
    Held* held = reinterpret_cast<Held*>(web::take<std::uintptr_t>());  // NOLINT(performance-no-int-to-ptr)
    return &static_cast<Holder<std::remove_const_t<Value>>*>(held)->value;
  }
};

// Giving. A specialisation of `Giver` teaches it a type.

template <class Value>
struct Giver {
  static void give(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
      give_number(static_cast<double>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      give_text(std::string_view(value).data(), std::string_view(value).size());
    } else if constexpr (requires { value.has_value(); }) {
      give_number(value ? 1 : 0);
      if (value) Giver<typename Value::value_type>::give(*value);
    } else {
      give_items(std::span(value));
    }
  }

 private:
  template <class Item, std::size_t extent>
  static void give_items(std::span<const Item, extent> items) {
    if constexpr (std::is_same_v<Item, Point>) {
      give_numbers(std::span(reinterpret_cast<const double*>(items.data()), 2 * items.size()));
    } else if constexpr (is_flat<Item>) {
      give_numbers(std::span<const Item>(items));
    } else {
      give_number(static_cast<double>(items.size()));
      for (const Item& item : items) Giver<Item>::give(item);
    }
  }
};

template <class... Values>
void give(const Values&... values) {
  (Giver<Values>::give(values), ...);
}

// clang-format off
template <> inline void Giver<Point>::give(const Point& value) { web::give(value.x, value.y); }
template <> void Giver<Box>::give(const Box& value);
template <> void Giver<Circle>::give(const Circle& value);
template <> void Giver<Region>::give(const Region& value);
template <> void Giver<Lines>::give(const Lines& value);
template <> void Giver<Geometry>::give(const Geometry& value);
template <> void Giver<AnyShape>::give(const AnyShape& value);
// clang-format on

/// Bytes, or items of another type, as a typed array of `Number`.
template <class Number, class Items>
[[nodiscard]] std::span<const Number> as_numbers(const Items& items) {
  return {reinterpret_cast<const Number*>(std::data(items)), std::span(items).size_bytes() / sizeof(Number)};
}

/// An entry that returns nothing may have given its result itself.
template <class Entry, class Result, class... Arguments>
void answer_with(const Entry& entry, Result (Entry::* /*signature*/)(Arguments...) const) {
  std::tuple<std::decay_t<Arguments>...> arguments{take<std::decay_t<Arguments>>()...};
  if constexpr (std::is_void_v<Result>) {
    std::apply(entry, std::move(arguments));
  } else {
    give(std::apply(entry, std::move(arguments)));
  }
}

template <class Entry>
void answer(const Entry& entry) {
  answer_with(entry, &Entry::operator());
}

}  // namespace elbowroom::web
