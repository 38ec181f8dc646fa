// Printing is most of the time that writing a file takes. Coordinates lie in a range where it needs no table and no
// approximation, so the choice of digits of Giulietti's "The Schubfach way to render doubles" is made here exactly.
#include <fmt/compile.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "formats/numbers.hpp"

namespace elbowroom {
namespace {

__extension__ using Wide = unsigned __int128;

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

/// A digit in each byte, the first in the lowest. Each step divides all the parts at once.
std::array<std::uint64_t, 2> sixteen_digits(std::uint32_t high, std::uint32_t low) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  using Eight = std::uint16_t __attribute__((vector_size(16)));
  const auto fours = std::bit_cast<Eight>(Four{high / 10000, high % 10000, low / 10000, low % 10000});
  const Eight hundreds = fours / 100;
  const Eight twos = hundreds | std::bit_cast<Eight>(std::bit_cast<Four>(fours - hundreds * 100) << 16);
  const Eight tens = twos / 10;
  return std::bit_cast<std::array<std::uint64_t, 2>>(tens | (twos - tens * 10) << 8);
}

/// Text is stored in whole words, beyond its end, and never read back.
char* write_plain(char* out, Decimal decimal) {
  constexpr std::uint32_t eight_places = 100'000'000;
  constexpr std::uint64_t zeros = 0x3030'3030'3030'3030;
  const auto nine = static_cast<std::uint32_t>(decimal.digits / eight_places);
  const std::uint32_t first = nine / eight_places;
  const auto [middle, last] = sixteen_digits(nine % eight_places, decimal.digits % eight_places);
  const int used = 16 - (last != 0 ? std::countl_zero(last) : 64 + std::countl_zero(middle)) / 8;
  const auto store = [](char* to, Wide text) {
    const auto low = static_cast<std::uint64_t>(text);
    const auto high = static_cast<std::uint64_t>(text >> 64);
    std::memcpy(to, &low, 8);
    std::memcpy(to + 8, &high, 8);
  };
  const Wide sixteen = Wide{zeros + last} << 64 | (zeros + middle);
  const int has_first = first != 0 ? 1 : 0;
  const int point = 16 - decimal.places;
  const bool below_one = point + has_first <= 0;
  if (below_one) {
    store(out, zeros);
    out[1] = '.';
    out += 2 - point - has_first;
  }
  *out = static_cast<char>('0' + first);
  out += has_first;
  store(out, sixteen);
  if (below_one) return out + used;
  out[point] = '.';
  store(out + point + 1, sixteen >> 8 * point);
  return out + (used > point ? used + 1 : point);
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
