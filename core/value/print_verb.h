// One directive of a format, such as %-8.2f, and how it prints a single value. Only print*.cpp include this.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::printing {

struct Verb {
  char32_t letter = 'v';
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  bool plus = false;
  bool minus = false;
  bool sharp = false;
  bool space = false;
  bool zero = false;
  bool field_names = false;  // %+v
  bool go_syntax = false;    // %#v

  bool is_one_of(std::string_view letters) const {
    return letter < 0x80 && letters.find(static_cast<char>(letter)) != std::string_view::npos;
  }
  bool pads_with_zeros() const { return zero && !minus; }
};

void print_argument(std::string& out, const Verb& verb, const Value& value);

// Each returns false, and prints nothing, if the verb does not suit the type.
bool print_integer(std::string& out, const Verb& verb, const Value& integer);
bool print_float(std::string& out, const Verb& verb, double number);
bool print_string(std::string& out, const Verb& verb, std::string_view text);

// Fills the verb's width, which counts runes.
void print_padded(std::string& out, const Verb& verb, std::string_view text);
void print_spaced(std::string& out, Verb verb, std::string_view text);  // never with zeros

std::string quoted(std::string_view text, char quote, bool ascii_only);
void make_upper(std::string& ascii);

}  // namespace chartplan::printing
