#include "core/base/strings.h"

#include <set>

#include "core/base/budget.h"
#include "core/base/search.h"
#include "core/base/utf8.h"

namespace chartplan {

std::string some_of(const std::vector<std::string>& texts, std::size_t most) {
  std::set<std::string_view> seen;
  std::vector<std::string_view> named;
  for (const std::string& text : texts) {
    if (seen.insert(text).second && named.size() < most) named.push_back(text);
  }
  const std::string list = join(named, ", ");
  return seen.size() > most ? concat(list, " and ", seen.size() - most, " more") : list;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (auto at = find_part(text, separator); at != std::string_view::npos; at = find_part(text, separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
    check_collection_size(parts.size());
  }
  parts.push_back(text);
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  out.reserve(text.size());
  for (auto at = find_part(text, from); at != std::string_view::npos; at = find_part(text, from)) {
    check_string_size(out.size() + at + to.size());
    append(out, text.substr(0, at), to);
    text.remove_prefix(at + from.size());
  }
  out += text;
  return out;
}

std::string ended_line(std::string_view text) {
  std::string line;
  line.reserve(text.size() + 1);
  append(line, text, '\n');
  return line;
}

std::string ascii_lower(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return out;
}

std::string_view trim_leading_space(std::string_view text) {
  while (!text.empty()) {
    const auto rune = utf8::first(text);
    if (!utf8::is_space(rune.code)) break;
    text.remove_prefix(rune.size);
  }
  return text;
}

std::string_view trim_trailing_space(std::string_view text) {
  while (!text.empty()) {
    const auto rune = utf8::last(text);
    if (!utf8::is_space(rune.code)) break;
    text.remove_suffix(rune.size);
  }
  return text;
}

std::string_view trim_space(std::string_view text) { return trim_trailing_space(trim_leading_space(text)); }

}  // namespace chartplan
