// Printing is most of the time that writing a file takes. Coordinates lie in a range where it needs no table and no
// approximation, so the choice of digits of Giulietti's "The Schubfach way to render doubles" is made here exactly.
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

constexpr double least_plain = 1e-4;  // below which fmt uses an exponent
constexpr double most_plain = 0x1p52;

constexpr auto powers_of_five = [] {
  std::array<std::uint64_t, 21> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 5 * powers[i - 1];
  return powers;
}();

/// 16 or 17 digits, of which the last `places` stand after the point. It may end in zeros.
struct Decimal {
  std::uint64_t digits;
  int places;
};

Decimal shortest_decimal(double size) {
  __extension__ using Wide = unsigned __int128;
  constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52;
  const auto bits = std::bit_cast<std::uint64_t>(size);
  const int binary_places = 1075 - static_cast<int>(bits >> 52);
  // With so many places, one rounding step is between 1 and 10 in the last: it is `step / one`.
  const int places = (binary_places * 1233 >> 12) + 1;
  const int shift = (binary_places - places) & 63;
  const std::uint64_t one = std::uint64_t{1} << shift;
  const std::uint64_t step = powers_of_five[places];
  const Wide scaled = Wide{bits % hidden_bit + hidden_bit} * step;
  const auto whole = static_cast<std::uint64_t>(scaled >> shift);
  const std::uint64_t fraction = static_cast<std::uint64_t>(scaled) & (one - 1);

  // At most one multiple of ten is within half a step, and none is just so far, since `step` is odd. A power of two
  // has a shorter step below it, but is itself such a multiple.
  const std::uint64_t ten_below = whole / 10 * 10;
  const std::uint64_t past_ten = (whole - ten_below) * one + fraction;
  const bool down = 2 * past_ten < step;
  const bool up = 2 * (10 * one - past_ten) < step;
  const std::uint64_t nearest = whole + (2 * fraction + whole % 2 > one ? 1 : 0);
  // Which it is cannot be foreseen, so there is no branch.
  const std::uint64_t shorter = -static_cast<std::uint64_t>(down || up);
  return {((ten_below + 10 * std::uint64_t{up}) & shorter) | (nearest & ~shorter), places};
}

/// A digit in each byte, the first in the lowest. Each step divides all the parts of the word at once.
std::uint64_t eight_digits(std::uint64_t number) {
  const std::uint64_t fours = number / 10000 | number % 10000 << 32;
  const std::uint64_t hundreds = fours * 10486 >> 20 & 0x0000'007F'0000'007F;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = twos * 103 >> 10 & 0x000F'000F'000F'000F;
  return tens | (twos - 10 * tens) << 8;
}

char* write_plain(char* out, Decimal decimal) {
  constexpr std::uint64_t eight_places = 100'000'000;
  constexpr std::uint64_t zeros = 0x3030'3030'3030'3030;
  constexpr int width = 24;
  const std::uint64_t first = decimal.digits / (eight_places * eight_places);
  const std::uint64_t middle = eight_digits(decimal.digits / eight_places - first * eight_places);
  const std::uint64_t last = eight_digits(decimal.digits % eight_places);
  const std::uint64_t words[2 * width / 8] = {zeros + (first << 56), zeros + middle, zeros + last};
  const auto* text = reinterpret_cast<const char*>(words);

  const int point = width - decimal.places;
  const int start = std::min(first != 0 ? 7 : 8, point - 1);
  const int end = width - (last != 0 ? std::countl_zero(last) : 64 + std::countl_zero(middle)) / 8;
  // Copies of a fixed size are the fastest.
  std::memcpy(out, text + start, 16);
  out += point - start;
  *out = '.';
  std::memcpy(out + 1, text + point, width);
  return end > point ? out + 1 + (end - point) : out;
}

}  // namespace

char* write_number(char* out, double number) {
  const double size = std::abs(number);
  if (std::endian::native != std::endian::little || !(size >= least_plain && size < most_plain))
    return fmt::format_to(out, FMT_COMPILE("{}"), number);
  *out = '-';
  return write_plain(out + (number < 0 ? 1 : 0), shortest_decimal(size));
}

}  // namespace elbowroom
