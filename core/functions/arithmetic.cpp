// Integer arithmetic, which wraps around as Go's does, and rounding.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

std::uint64_t bits_of(const Value& number) { return static_cast<std::uint64_t>(to_int64(number)); }
Int64 wrapped(std::uint64_t bits) { return {static_cast<std::int64_t>(bits)}; }

Int64 add(Rest<> terms) {
  std::uint64_t sum = 0;
  for (const Value& term : terms) sum += bits_of(term);
  return wrapped(sum);
}

Int64 add1(const Value& number) { return wrapped(bits_of(number) + 1); }
Int64 sub(const Value& a, const Value& b) { return wrapped(bits_of(a) - bits_of(b)); }

Int64 mul(const Value& first, Rest<> factors) {
  std::uint64_t product = bits_of(first);
  for (const Value& factor : factors) product *= bits_of(factor);
  return wrapped(product);
}

std::int64_t divisor_of(const Value& number) {
  const std::int64_t divisor = to_int64(number);
  if (divisor == 0) fail("runtime error: integer divide by zero");
  return divisor;
}

// Dividing the smallest integer by -1 would trap.
Int64 quotient(const Value& a, const Value& b) {
  const std::int64_t divisor = divisor_of(b);
  return divisor == -1 ? wrapped(0 - bits_of(a)) : Int64{to_int64(a) / divisor};
}

Int64 modulo(const Value& a, const Value& b) {
  const std::int64_t divisor = divisor_of(b);
  return {divisor == -1 ? 0 : to_int64(a) % divisor};
}

enum class Extreme : std::int8_t { least = -1, greatest = 1 };

template <Extreme extreme>
Int64 extreme_int(const Value& first, Rest<> others) {
  std::int64_t best = to_int64(first);
  for (const Value& other : others) {
    best = extreme == Extreme::greatest ? std::max(best, to_int64(other)) : std::min(best, to_int64(other));
  }
  return {best};
}

// Infinity beats NaN, NaN beats any other number, and 0 is greater than -0.
template <Extreme extreme>
double extreme_float(const Value& first, Rest<> others) {
  constexpr double sign = static_cast<int>(extreme);
  constexpr double infinity = std::numeric_limits<double>::infinity();
  double best = sign * to_float64(first);
  for (const Value& other : others) {
    const double next = sign * to_float64(other);
    if (best == infinity) break;
    if (next == infinity || std::isnan(next) || next > best || (next == best && std::signbit(best))) best = next;
  }
  return sign * best;
}

double round_down(const Value& number) { return std::floor(to_float64(number)); }
double round_up(const Value& number) { return std::ceil(to_float64(number)); }

// By repeated squaring: beyond 10^22, std::pow rounds differently from Go.
double power_of_ten(std::int64_t exponent) {
  double power = 1;
  double square = 10;
  for (std::int64_t rest = exponent; rest != 0; rest /= 2, square *= square) {
    if (rest % 2 != 0) power *= square;
  }
  return exponent < 0 ? 1 / power : power;
}

// A negative number has a negative fraction, so it is always rounded down.
double round_to(const Value& number, std::int64_t places, Rest<Param::float64> threshold) {
  const double scale = power_of_ten(places);
  const double scaled = scale * to_float64(number);
  const bool goes_up = scaled - std::trunc(scaled) >= (threshold.empty() ? 0.5 : threshold[0].floating());
  return (goes_up ? std::ceil(scaled) : std::floor(scaled)) / scale;
}

}  // namespace

void define_arithmetic(FunctionTable& table) {
  define<add>(table, "add");
  define<add1>(table, "add1");
  define<sub>(table, "sub");
  define<mul>(table, "mul");
  define<quotient>(table, "div");
  define<modulo>(table, "mod");
  define<extreme_int<Extreme::greatest>>(table, "max", "biggest");
  define<extreme_int<Extreme::least>>(table, "min");
  define<extreme_float<Extreme::greatest>>(table, "maxf");
  define<extreme_float<Extreme::least>>(table, "minf");
  define<round_down>(table, "floor");
  define<round_up>(table, "ceil");
  define<round_to>(table, "round");
}

}  // namespace chartplan::functions
