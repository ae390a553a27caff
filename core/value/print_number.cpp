// Integers and floats under a verb.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/print.h"
#include "core/value/print_verb.h"

namespace chartplan {
namespace printing {
namespace {

std::string digits_of(std::uint64_t magnitude, int base, std::size_t at_least) {
  std::array<char, 64> buffer{};
  std::string digits(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), magnitude, base).ptr);
  if (digits.size() < at_least) digits.insert(0, at_least - digits.size(), '0');
  return digits;
}

std::string_view sign_of(const Verb& verb, bool is_negative) {
  if (is_negative) return "-";
  if (verb.plus) return "+";
  return verb.space ? " " : "";
}

std::string rune_of(std::uint64_t code) {
  const bool is_valid = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  std::string text;
  utf8::append(text, is_valid ? static_cast<char32_t>(code) : utf8::replacement);
  return text;
}

std::string code_point(const Verb& verb, std::uint64_t code) {
  std::string text = "U+" + digits_of(code, 16, std::max<std::size_t>(4, verb.precision.value_or(0)));
  make_upper(text);
  if (verb.sharp && code <= 0x10FFFF && utf8::is_print(static_cast<char32_t>(code))) {
    append(text, " '", rune_of(code), '\'');
  }
  return text;
}

std::string in_base(const Verb& verb, int base, std::uint64_t magnitude, bool is_negative) {
  if (verb.precision == 0 && magnitude == 0) return "";
  std::string text(sign_of(verb, is_negative));
  const std::size_t zero_filled = verb.pads_with_zeros() && verb.width > 0 ? verb.width - text.size() : 0;
  const std::string digits = digits_of(magnitude, base, verb.precision.value_or(zero_filled));
  if (verb.letter == 'O') text += "0o";
  if (verb.sharp && base == 2) text += "0b";
  if (verb.sharp && base == 8 && digits[0] != '0') text += '0';
  if (verb.sharp && base == 16) text += "0x";
  text += digits;
  if (verb.letter == 'X') make_upper(text);
  return text;
}

std::string float_chars(double number, std::chars_format format, int precision) {
  constexpr std::size_t longest_shortest = 330;  // 5e-324 written out
  std::string text(longest_shortest + static_cast<std::size_t>(std::max(precision, 0)), '\0');
  char* const last = text.data() + text.size();
  const auto result = precision < 0 ? std::to_chars(text.data(), last, number, format)
                                    : std::to_chars(text.data(), last, number, format, precision);
  text.resize(static_cast<std::size_t>(result.ptr - text.data()));
  return text;
}

// The fewest digits that read back, without an exponent. std::to_chars would print a large number's exact digits.
std::string shortest_fixed(double magnitude) {
  if (magnitude < 0x1p53) return float_chars(magnitude, std::chars_format::fixed, -1);
  std::string digits = float_chars(magnitude, std::chars_format::scientific, -1);
  const std::size_t exponent_at = digits.find('e');
  const auto exponent = std::stoul(digits.substr(exponent_at + 1));
  digits.resize(exponent_at);
  std::erase(digits, '.');
  digits.resize(exponent + 1, '0');
  return digits;
}

std::string general(double magnitude, int precision) {
  if (precision >= 0) return float_chars(magnitude, std::chars_format::general, precision);
  const bool is_moderate = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e6);
  return float_chars(magnitude, is_moderate ? std::chars_format::fixed : std::chars_format::scientific, -1);
}

std::string binary_exponent(int exponent, std::size_t digits) {
  return concat(exponent < 0 ? "p-" : "p+", digits_of(static_cast<std::uint64_t>(std::abs(exponent)), 10, digits));
}

std::string binary_float(double magnitude) {
  constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(magnitude);
  const auto biased = static_cast<int>(bits / hidden_bit);
  return concat(bits % hidden_bit + (biased > 0 ? hidden_bit : 0), binary_exponent(std::max(biased, 1) - 1075, 1));
}

std::string hex_float(double magnitude, int precision) {
  int exponent = magnitude == 0 ? 0 : std::ilogb(magnitude);
  std::string mantissa = float_chars(std::scalbn(magnitude, -exponent), std::chars_format::hex, precision);
  mantissa.resize(mantissa.find('p'));
  if (mantissa[0] == '2') {  // rounded up
    mantissa[0] = '1';
    ++exponent;
  }
  return concat("0x", mantissa, binary_exponent(exponent, 2));
}

std::string magnitude_text(double magnitude, char format, int precision) {
  switch (format) {
    case 'b': return binary_float(magnitude);
    case 'x':
    case 'X': return hex_float(magnitude, precision);
    case 'e':
    case 'E': return float_chars(magnitude, std::chars_format::scientific, precision);
    case 'g':
    case 'G': return general(magnitude, precision);
    default:
      return precision < 0 ? shortest_fixed(magnitude) : float_chars(magnitude, std::chars_format::fixed, precision);
  }
}

// The # flag: always a decimal point, and no trailing zero removed.
void keep_point_and_zeros(const Verb& verb, std::string& text) {
  const std::size_t end = std::min(text.find_first_of(verb.is_one_of("xX") ? "pP" : "eE"), text.size());
  const std::string_view mantissa = std::string_view(text).substr(0, end);
  const std::string_view significant = mantissa.substr(std::min(mantissa.find_first_not_of("0."), end));
  const std::size_t present = mantissa == "0" ? 1 : significant.size() - (contains(significant, ".") ? 1 : 0);
  const std::size_t wanted = verb.is_one_of("vgGx") ? verb.precision.value_or(6) : 0;
  text.insert(end, concat(contains(mantissa, ".") ? "" : ".", std::string(wanted - std::min(wanted, present), '0')));
}

}  // namespace

bool print_integer(std::string& out, const Verb& verb, const Value& integer) {
  const bool is_signed = integer.int_type() == IntType::int_ || integer.int_type() == IntType::int64;
  const bool is_negative = is_signed && integer.integer() < 0;
  const auto bits = static_cast<std::uint64_t>(integer.integer());
  const std::uint64_t magnitude = is_negative ? 0 - bits : bits;
  Verb numeric = verb;
  int base = 10;
  switch (verb.letter) {
    case 'c': print_padded(out, verb, rune_of(bits)); return true;
    case 'q': print_padded(out, verb, quoted(rune_of(bits), '\'', verb.plus)); return true;
    case 'U': print_spaced(out, verb, code_point(verb, bits)); return true;
    case 'b': base = 2; break;
    case 'o':
    case 'O': base = 8; break;
    case 'x':
    case 'X': base = 16; break;
    case 'd': break;
    case 'v':
      numeric.sharp = verb.go_syntax && !is_signed;
      base = numeric.sharp ? 16 : 10;
      break;
    default: return false;
  }
  print_spaced(out, verb, in_base(numeric, base, magnitude, is_negative));
  return true;
}

bool print_float(std::string& out, const Verb& verb, double number) {
  if (!verb.is_one_of("vbgGxXfFeE")) return false;
  if (!std::isfinite(number)) {
    const std::string_view sign = sign_of(verb, number < 0);
    print_spaced(out, verb, std::isnan(number) ? concat(sign, "NaN") : concat(sign.empty() ? "+" : sign, "Inf"));
    return true;
  }
  const int usual_precision = verb.is_one_of("fFeE") ? 6 : -1;
  std::string text = format_float(std::abs(number), verb.letter == 'v' ? 'g' : static_cast<char>(verb.letter),
                                  verb.precision ? static_cast<int>(*verb.precision) : usual_precision);
  if (verb.sharp && verb.letter != 'b') keep_point_and_zeros(verb, text);
  const std::string_view sign = sign_of(verb, std::signbit(number));
  const std::size_t size = sign.size() + text.size();
  if (verb.pads_with_zeros() && verb.width > size) text.insert(0, verb.width - size, '0');
  print_padded(out, verb, concat(sign, text));
  return true;
}

}  // namespace printing

std::string format_float(double number, char format, int precision) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Inf" : "+Inf";
  std::string text = printing::magnitude_text(std::abs(number), format, precision);
  if (format < 'a') printing::make_upper(text);
  return std::signbit(number) ? '-' + text : text;
}

}  // namespace chartplan
