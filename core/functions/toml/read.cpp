// The reader, on toml++.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/time/values.h"
#include "core/functions/toml/library.h"
#include "core/functions/toml/toml.h"
#include "core/template/function.h"
#include "core/value/go_type.h"

namespace chartplan::functions {
namespace {

const GoType toml_table_array_type{.name = "[]map[string]interface {}", .element = Kind::map};

// toml++ builds its whole tree before any limit can be checked, and recurses once for each dot of a key. So this counts
// first, and counts too much rather than too little: every dot that may be in a key, and whatever may start a value.
void check_toml_size(std::string_view text) {
  std::size_t dots = 0;
  std::size_t values = 0;
  while (!text.empty()) {
    spend_steps();
    const std::string_view line = trim_leading_space(take_bytes(text, text.find('\n')));
    take_prefix(text, "\n");
    const bool may_be_header = line.starts_with('[') || line.starts_with("\xEF\xBB\xBF");
    dots += std::ranges::count(may_be_header ? line : line.substr(0, line.rfind('=') + 1), '.');
    values += std::ranges::count_if(line, [](char c) { return c == '=' || c == ',' || c == '['; });
  }
  check_collection_size(values);
  if (dots > Budget::limits().nesting) {
    throw Error(ErrorCode::limit, concat("a TOML document has too many dotted keys (the limit `nesting` is ",
                                         Budget::limits().nesting, ")"));
  }
}

Value toml_moment(const Civil& day, const toml::time& clock, const Zone& zone) {
  return make_time(
      Time::of({day.year, day.month, day.day, clock.hour, clock.minute, clock.second, clock.nanosecond}, zone));
}

Civil toml_day(const toml::date& date) { return {date.year, date.month, date.day}; }

Zone toml_zone(const toml::date_time& time) {
  if (!time.offset) return {std::string(toml_local_datetime)};
  return time.offset->minutes == 0 ? Zone{} : Zone{"", time.offset->minutes * 60};
}

Value toml_to_value(const toml::node& node);

Value toml_to_map(const toml::table& table) {
  std::vector<Map::Entry> entries;
  entries.reserve(table.size());
  for (const auto& [key, value] : table) entries.push_back({key.str(), toml_to_value(value)});
  return Value::of_map(std::move(entries));
}

Value toml_to_list(const toml::array& array) {
  std::vector<Value> items;
  items.reserve(array.size());
  for (const toml::node& item : array) items.push_back(toml_to_value(item));
  const bool has_headers = array.is_array_of_tables() && !array.front().as_table()->is_inline();
  return Value::of_list(std::move(items), has_headers ? &toml_table_array_type : nullptr);
}

Value toml_to_value(const toml::node& node) {
  const Nesting nesting;
  switch (node.type()) {
    case toml::node_type::table: return toml_to_map(*node.as_table());
    case toml::node_type::array: return toml_to_list(*node.as_array());
    case toml::node_type::string: return node.as_string()->get();
    case toml::node_type::integer: return Value::of_int64(node.as_integer()->get());
    case toml::node_type::floating_point: return Value::of_float(node.as_floating_point()->get());
    case toml::node_type::boolean: return node.as_boolean()->get();
    case toml::node_type::date: return toml_moment(toml_day(node.as_date()->get()), {}, {std::string(toml_local_date)});
    case toml::node_type::time: return toml_moment({}, node.as_time()->get(), {std::string(toml_local_time)});
    case toml::node_type::date_time: {
      const toml::date_time& time = node.as_date_time()->get();
      return toml_moment(toml_day(time.date), time.time, toml_zone(time));
    }
    case toml::node_type::none: break;
  }
  return {};
}

}  // namespace

Value read_toml(std::string_view text) {
  check_toml_size(text);
  try {
    return toml_to_value(toml::parse(text));
  } catch (const toml::parse_error& error) {
    tmpl::fail(concat("toml: line ", error.source().begin.line, ": ", error.description()));
  }
}

}  // namespace chartplan::functions
