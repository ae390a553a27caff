// A string whose copies share its bytes. It suits a part of a key that thousands of keys have in common.
#pragma once

#include <compare>
#include <concepts>
#include <string_view>

#include "core/value/value.h"

namespace chartplan {

class SharedString {
 public:
  SharedString() = default;
  template <std::convertible_to<std::string_view> Text>
  SharedString(const Text& text) : value_(std::string_view(text)) {}

  // It lasts as long as this very copy.
  std::string_view view() const { return value_.string(); }
  operator std::string_view() const { return view(); }
  bool empty() const { return view().empty(); }

  bool operator==(std::string_view text) const { return view() == text; }
  bool operator==(const std::same_as<SharedString> auto& other) const { return (*this <=> other) == 0; }
  std::strong_ordering operator<=>(const SharedString& other) const {
    return value_.has_bits_of(other.value_) ? std::strong_ordering::equal : view() <=> other.view();
  }

 private:
  Value value_ = "";
};

}  // namespace chartplan
