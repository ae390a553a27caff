// Building, cutting and trimming byte strings. Nothing here depends on the locale.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan {

inline void append_one(std::string& out, std::string_view text) { out += text; }
inline void append_one(std::string& out, char c) { out += c; }
template <std::integral Number>
void append_one(std::string& out, Number number) {
  out += std::to_string(number);
}

// Parts are strings, characters or integers.
template <typename... Parts>
void append(std::string& out, const Parts&... parts) {
  (append_one(out, parts), ...);
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  append(out, parts...);
  return out;
}

template <typename Strings>
std::string join(const Strings& parts, std::string_view separator) {
  std::string out;
  std::string_view between;
  for (const auto& part : parts) {
    append(out, between, part);
    between = separator;
  }
  return out;
}

// "a, b, c and 2 more", with each text once.
std::string some_of(const std::vector<std::string>& texts, std::size_t most = 3);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_alpha(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_alnum(char c) { return is_digit(c) || is_alpha(c); }
constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

// Always gives one part more than there are separators. The separator must not be empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separator);

// `from` must not be empty. The result counts against the string limit.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// With a line break after it, in one allocation.
std::string ended_line(std::string_view text);

std::string ascii_lower(std::string_view text);

// White space is Unicode's, as in Go's strings.TrimSpace.
std::string_view trim_space(std::string_view text);
std::string_view trim_leading_space(std::string_view text);
std::string_view trim_trailing_space(std::string_view text);

}  // namespace chartplan
