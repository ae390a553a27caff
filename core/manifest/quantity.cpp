#include "core/manifest/quantity.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/strings.h"

namespace chartplan::manifest {
namespace {

constexpr std::array<std::string_view, 10> decimal_suffixes = {"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 7> binary_suffixes = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
constexpr int nano = -9;
constexpr int exa = 18;
constexpr std::size_t longest_quantity = 100;  // no real one comes near, and it bounds the arithmetic

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

template <typename Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
  text = trim_space(text);
  if (text.size() > longest_quantity) return std::nullopt;
  Quantity quantity;
  quantity.is_negative_ = text.starts_with('-');
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  quantity.digits_ = take_digits(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    quantity.digits_ += fraction;
    quantity.exponent_ = -static_cast<int>(fraction.size());
  }
  if (quantity.digits_.empty() || !quantity.apply_suffix(text)) return std::nullopt;
  quantity.trim_zeros();
  return quantity.rounded_up(nano);
}

bool Quantity::apply_suffix(std::string_view suffix) {
  if (const auto* found = std::ranges::find(decimal_suffixes, suffix); found != decimal_suffixes.end()) {
    exponent_ += nano + 3 * static_cast<int>(found - decimal_suffixes.begin());
    return true;
  }
  if (const auto* found = std::ranges::find(binary_suffixes, suffix); found != binary_suffixes.end()) {
    notation_ = Notation::binary;
    for (; found != binary_suffixes.begin(); --found) multiply(1024, 0);
    return true;
  }
  if (suffix[0] != 'e' && suffix[0] != 'E') return false;
  const auto power = whole_number<std::int16_t>(suffix.substr(suffix.substr(1).starts_with('+') ? 2 : 1));
  notation_ = Notation::exponent;
  exponent_ += power.value_or(0);
  return power.has_value();
}

void Quantity::multiply(unsigned factor, unsigned addend) {
  unsigned carry = addend;
  for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit) {
    carry += static_cast<unsigned>(*digit - '0') * factor;
    *digit = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  if (carry != 0) digits_.insert(0, std::to_string(carry));
}

void Quantity::trim_zeros() {
  digits_.erase(0, digits_.find_first_not_of('0'));
  for (; digits_.ends_with('0'); ++exponent_) digits_.pop_back();
  if (digits_.empty()) *this = {};
}

Quantity Quantity::rounded_up(int least_exponent) const {
  if (exponent_ >= least_exponent) return *this;
  Quantity rounded = *this;
  const auto excess = static_cast<std::size_t>(least_exponent - exponent_);
  rounded.digits_.resize(digits_.size() - std::min(excess, digits_.size()));
  rounded.exponent_ = least_exponent;
  rounded.multiply(1, 1);  // what was cut off ended in a digit other than zero
  rounded.trim_zeros();
  return rounded;
}

std::optional<std::string> Quantity::binary_text() const {
  if (exponent_ < 0) return std::nullopt;
  auto amount = whole_number<std::uint64_t>(digits_ + std::string(static_cast<std::size_t>(exponent_), '0'));
  if (!amount || *amount < 1024) return std::nullopt;
  std::size_t power = 0;
  for (; *amount % 1024 == 0; ++power) *amount /= 1024;
  return concat(*amount, binary_suffixes.at(power));
}

std::string Quantity::text() const {
  if (digits_.empty()) return "0";
  const std::string_view sign = is_negative_ ? "-" : "";
  if (notation_ == Notation::binary) {
    if (const auto text = binary_text()) return concat(sign, *text);
  }
  int power = exponent_ - (exponent_ - nano) % 3;
  if (notation_ != Notation::exponent) power = std::min(power, exa);
  const std::string number = concat(sign, digits_, std::string(static_cast<std::size_t>(exponent_ - power), '0'));
  if (notation_ == Notation::exponent && power != 0) return concat(number, 'e', power);
  return concat(number, decimal_suffixes.at(static_cast<std::size_t>(power - nano) / 3));
}

bool Quantity::is_less_than(const Quantity& other) const {
  if (is_negative_ || other.is_negative_ || other.digits_.empty()) return false;
  if (digits_.empty()) return true;
  const auto magnitude = std::ssize(digits_) + exponent_;
  const auto other_magnitude = std::ssize(other.digits_) + other.exponent_;
  return magnitude != other_magnitude ? magnitude < other_magnitude : digits_ < other.digits_;
}

bool Quantity::operator==(const Quantity& other) const {
  return is_negative_ == other.is_negative_ && digits_ == other.digits_ && exponent_ == other.exponent_;
}

}  // namespace chartplan::manifest
