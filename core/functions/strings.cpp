// Searching, cutting and padding strings. Positions and lengths count bytes.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/search.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/runes.h"

namespace chartplan::functions {
namespace {

std::string_view hello() { return "Hello!"; }

std::string_view plural(std::string_view one, std::string_view many, std::int64_t count) {
  return count == 1 ? one : many;
}

bool has_part(std::string_view part, std::string_view text) {
  spend_steps(text.size() / 16);
  return find_part(text, part) != std::string_view::npos;
}

bool has_prefix(std::string_view prefix, std::string_view text) { return text.starts_with(prefix); }
bool has_suffix(std::string_view suffix, std::string_view text) { return text.ends_with(suffix); }

std::string_view trim_prefix(std::string_view prefix, std::string_view text) {
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

std::string_view trim_suffix(std::string_view suffix, std::string_view text) {
  return text.substr(0, text.size() - (text.ends_with(suffix) ? suffix.size() : 0));
}

std::string_view trim_all(std::string_view unwanted, std::string_view text) {
  const std::u32string codes = runes_of(unwanted);
  const auto is_unwanted = [&](utf8::Rune rune) {
    spend_steps(1 + codes.size() / 64);
    return codes.find(rune.code) != std::u32string::npos;
  };
  while (!text.empty() && is_unwanted(utf8::last(text))) text.remove_suffix(utf8::last(text).size);
  while (!text.empty() && is_unwanted(utf8::first(text))) text.remove_prefix(utf8::first(text).size);
  return text;
}

// A negative size keeps the end.
std::string_view keep_bytes(std::int64_t size, std::string_view text) {
  if (size >= 0) return text.substr(0, static_cast<std::size_t>(size));
  return text.substr(static_cast<std::size_t>(std::max<std::int64_t>(std::ssize(text) + size, 0)));
}

std::string_view substring(std::int64_t start, std::int64_t end, std::string_view text) {
  if (start >= 0 && (end < 0 || end > std::ssize(text))) end = std::ssize(text);
  start = std::max<std::int64_t>(start, 0);
  if (start > end || end > std::ssize(text)) fail("runtime error: slice bounds out of range");
  return text.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start));
}

std::string repeat(std::int64_t count, std::string_view text) {
  if (count < 0) fail("strings: negative Repeat count");
  if (text.empty()) return "";
  const auto times = static_cast<std::size_t>(count);
  if (times > PTRDIFF_MAX / text.size()) fail("strings: Repeat output length overflow");
  const std::size_t size = times * text.size();
  check_string_size(size);
  std::string out(text.substr(0, size));
  out.reserve(size);
  while (out.size() < size) out.append(out, 0, size - out.size());
  return out;
}

std::string nindent(std::int64_t spaces, std::string_view text) {
  const std::string line_start = '\n' + repeat(spaces, " ");
  const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
  const std::size_t size = text.size() + lines * (line_start.size() - 1);
  check_string_size(size);
  std::string out;
  out.reserve(size + 1);
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    append(out, line_start, text.substr(start, end - start));
    start = end + 1;
  }
  return out;
}

std::string indent(std::int64_t spaces, std::string_view text) { return nindent(spaces, text).substr(1); }

// The empty string is found before and after every rune.
std::string replace(std::string_view from, std::string_view to, std::string_view text) {
  if (!from.empty()) return replace_all(text, from, to);
  check_string_size(text.size() + (utf8::count(text) + 1) * to.size());
  std::string out(to);
  while (!text.empty()) {
    const std::size_t size = utf8::first(text).size;
    append(out, text.substr(0, size), to);
    text.remove_prefix(size);
  }
  return out;
}

// At most `most` parts, unless that is negative. An empty separator splits into runes.
std::vector<Value> split_parts(std::string_view separator, std::int64_t most, std::string_view text) {
  std::vector<Value> parts;
  if (most == 0 || (separator.empty() && text.empty())) return parts;
  while (std::ssize(parts) + 1 != most) {
    const std::size_t end = separator.empty() ? utf8::first(text).size : find_part(text, separator);
    if (end >= text.size()) break;
    check_collection_size(parts.size() + 1);
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

Ref<List> split_list(std::string_view separator, std::string_view text) {
  return make<List>(split_parts(separator, -1, text), &string_list_type);
}

// The keys are _0, _1 and so on.
Ref<Map> split_some(std::string_view separator, std::int64_t most, std::string_view text) {
  std::vector<Map::Entry> entries;
  for (Value& part : split_parts(separator, most, text)) {
    spend_steps();
    entries.push_back({concat('_', entries.size()), std::move(part)});
  }
  return make<Map>(std::move(entries), &string_map_type);
}

Ref<Map> split_all(std::string_view separator, std::string_view text) { return split_some(separator, -1, text); }

}  // namespace

void define_strings(FunctionTable& table) {
  define<hello>(table, "hello");
  define<plural>(table, "plural");
  define<has_part>(table, "contains");
  define<has_prefix>(table, "hasPrefix");
  define<has_suffix>(table, "hasSuffix");
  define<trim_space>(table, "trim");
  define<trim_prefix>(table, "trimPrefix");
  define<trim_suffix>(table, "trimSuffix");
  define<trim_all>(table, "trimAll", "trimall");
  define<keep_bytes>(table, "trunc");
  define<substring>(table, "substr");
  define<repeat>(table, "repeat");
  define<indent>(table, "indent");
  define<nindent>(table, "nindent");
  define<replace>(table, "replace");
  define<split_list>(table, "splitList");
  define<split_all>(table, "split");
  define<split_some>(table, "splitn");
}

}  // namespace chartplan::functions
