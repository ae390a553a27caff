#include "core/chart/values/path.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/chart/fields.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// Helm's limits.
constexpr std::size_t highest_index = 65536;
constexpr int most_dots = 30;

[[noreturn]] void reject_path(const auto&... fault) { throw Error(ErrorCode::values, concat(fault...)); }

std::size_t take_index(std::string_view& text, Escapes escapes) {
  const std::string written = take_until(text, "]", escapes);
  if (!take_prefix(text, "]")) reject_path("an index has no closing ]");
  std::string_view digits = written;
  const bool is_negative = !take_prefix(digits, "+") && take_prefix(digits, "-");
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (error != std::errc() || end != digits.data() + digits.size() || index > (is_negative ? 0 : highest_index)) {
    reject_path("an index must be a number from 0 to ", highest_index);
  }
  return index;
}

class Assigner {
 public:
  explicit Assigner(const Assignment& assignment) : assignment_(assignment) {}

  void into_map(Map& map, std::span<const Step> path) const {
    const std::string& key = path[0].key;
    std::optional<Value> value = assignment_.value;
    if (path.size() > 1 && path[1].index) {
      value = into_list(entry_of(map, key).value_or(Value::of_list()), path.subspan(1));
    } else if (path.size() > 1) {
      value = into_copy(opened(entry_of(map, key).value_or(Value::of_map())), path.subspan(1));
      if (value->map().empty() && !assignment_.is_cut_short) reject_path("a key is empty");
      if (value->map().empty()) return;
    }
    if (value && !key.empty()) map.set(key, std::move(*value));
  }

 private:
  Value into_copy(const Value& map, std::span<const Step> path) const {
    const Nesting nesting;
    if (!map.is_map()) reject_path("the path needs a map where an earlier value put ", describe_kind(map));
    const auto copy = make<Map>(map.map());
    into_map(*copy, path);
    return copy;
  }

  Value into_list(const Value& list, std::span<const Step> path) const {
    const Nesting nesting;
    if (may_become(list, Kind::list)) {
      return derive_unknown("item", std::array{list, into_list(Value::of_list(), path)}, UnknownType::list);
    }
    if (!list.is_list()) reject_path("the path needs a list where an earlier value put ", describe_kind(list));
    std::vector<Value> items(list.list().begin(), list.list().end());
    const std::size_t index = path[0].index.value_or(0);
    const Value old = index < items.size() ? items[index] : Value();
    std::optional<Value> item = assignment_.value;
    if (path.size() > 1 && path[1].index) {
      item = into_list(old.is_nil() ? Value::of_list() : old, path.subspan(1));
      if (assignment_.is_cut_short && old.is_nil()) return list;
    } else if (path.size() > 1) {
      item = into_copy(old.is_map() || may_become(old, Kind::map) ? opened(old) : Value::of_map(), path.subspan(1));
    }
    if (!item || (assignment_.is_cut_short && index >= items.size())) return list;
    items.resize(std::max(items.size(), index + 1));
    items[index] = std::move(*item);
    return Value::of_list(std::move(items));
  }

  const Assignment& assignment_;
};

}  // namespace

std::string take_until(std::string_view& text, std::string_view stops, Escapes escapes) {
  std::string taken;
  while (!text.empty() && stops.find(text[0]) == std::string_view::npos) {
    if (escapes == Escapes::backslash && take_prefix(text, "\\") && text.empty()) break;
    const utf8::Rune rune = utf8::first(text);
    utf8::append(taken, rune.code);
    text.remove_prefix(rune.size);
  }
  return taken;
}

Path take_path(std::string_view& text, Escapes escapes) {
  Path path;
  int dots = 0;
  do {
    if (!path.empty() && !path.back().index && ++dots > most_dots) reject_path("a path has over ", most_dots, " dots");
    path.push_back({take_until(text, escapes == Escapes::backslash ? "=[.," : "=[.", escapes)});
    while (take_prefix(text, "[")) path.push_back({.index = take_index(text, escapes)});
    if (path.back().index && !take_until(text, "=[.", escapes).empty()) reject_path("text follows an index");
  } while (take_prefix(text, "."));
  return path;
}

Path parse_path(std::string_view text) {
  try {
    std::string_view rest = text;
    Path path = take_path(rest, Escapes::backslash);
    if (!rest.empty()) reject_path("write `=` and `,` within a key as \\= and \\,");
    if (std::ranges::any_of(path, [](const Step& step) { return !step.index && step.key.empty(); })) {
      reject_path("a key is empty");
    }
    return path;
  } catch (const Error& error) {
    // What follows `=` may be a value that was put here by mistake.
    reject_path("the path ", go_quote(text.substr(0, text.find('='))), " is malformed: ", error.message());
  }
}

std::string spell(const Path& path) {
  std::string text;
  for (const Step& step : path) {
    if (step.index) {
      append(text, '[', *step.index, ']');
      continue;
    }
    if (&step != path.data()) text += '.';
    for (const char c : step.key) {
      if (std::string_view(".[=,\\").find(c) != std::string_view::npos) text += '\\';
      text += c;
    }
  }
  return text;
}

std::string pointer_of(const Path& path) {
  std::string pointer;
  for (const Step& step : path) append_to_pointer(pointer, step.index ? std::to_string(*step.index) : step.key);
  return pointer;
}

void assign(Map& values, const Assignment& assignment) { Assigner(assignment).into_map(values, assignment.path); }

}  // namespace chartplan::chart
