#include "core/chart/schema/shapes.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/chart/schema/compare.h"
#include "core/chart/schema/patterns.h"
#include "core/chart/schema/uri.h"

namespace chartplan::chart::schema {
namespace {

bool is_type_name(const Value& name) {
  constexpr auto names =
      std::to_array<std::string_view>({"string", "object", "boolean", "array", "integer", "number", "null"});
  return std::ranges::find(names, name.string_or()) != names.end();
}

bool is_set(const Value& list) { return list.is_list() && !find_duplicate(list.items()); }
bool is_choices(const Value& list) { return is_set(list) && !list.list().empty(); }

bool is_names(const Value& list, Draft draft) {
  return (draft == Draft::v4 ? is_choices(list) : is_set(list)) && std::ranges::all_of(list.items(), &Value::is_string);
}

bool is_anchor(std::string_view name, Draft draft) {
  const bool is_2019 = draft == Draft::v2019;
  if (name.empty() || !(is_alpha(name[0]) || (name[0] == '_' && !is_2019))) return false;
  return std::ranges::all_of(name, [&](char c) { return is_alnum(c) || contains(is_2019 ? "-._:" : "-._", {&c, 1}); });
}

bool is_base_uri(std::string_view text) { return is_uri_reference(text) && split_fragment(text).fragment.empty(); }

template <typename Accepts>
bool is_map_of(const Value& map, Accepts accepts) {
  return map.is_map() && std::ranges::all_of(map.map(), accepts);
}

std::string_view unless(bool is_met, std::string_view wanted) { return is_met ? "" : wanted; }

}  // namespace

std::string_view unmet_shape(Shape shape, const Value& argument, Draft draft) {
  const bool is_string = argument.is_string();
  const std::string_view text = argument.string_or();
  const auto holds_names = [draft](const Value::Entry& entry) { return is_names(entry.value, draft); };
  const auto may_depend = [&](const Value::Entry& entry) { return !entry.value.is_list() || holds_names(entry); };
  const auto is_flag = [](const Value::Entry& entry) { return is_uri(entry.key.string()) && entry.value.is_bool(); };
  switch (shape) {
    case Shape::boolean: return unless(argument.is_bool(), "a boolean");
    case Shape::number: return unless(argument.is_number(), "a number");
    case Shape::positive_number: return unless(argument.is_number() && argument.number() > 0, "a number above 0");
    case Shape::count: return unless(is_whole(argument) && argument.number() >= 0, "an integer of 0 or more");
    case Shape::string: return unless(is_string, "a string");
    case Shape::regex: return unless(is_string && is_valid_pattern(text), "a regular expression in Go's syntax");
    case Shape::uri: return unless(is_uri(text), "a URI");
    case Shape::uri_reference: return unless(is_string && is_uri_reference(text), "a URI reference");
    case Shape::base_uri: return unless(is_string && is_base_uri(text), "a URI reference with no fragment");
    case Shape::anchor: return unless(is_anchor(text, draft), "the name of an anchor");
    case Shape::list: return unless(argument.is_list(), "an array");
    case Shape::choices: return unless(is_choices(argument), "an array of one or more distinct values");
    case Shape::types:
      return unless(
          is_type_name(argument) || (is_choices(argument) && std::ranges::all_of(argument.items(), is_type_name)),
          "array, boolean, integer, null, number, object or string, or an array of distinct ones");
    case Shape::names: return unless(is_names(argument, draft), "an array of distinct strings");
    case Shape::names_by_name:
      return unless(is_map_of(argument, holds_names), "an object of arrays of distinct strings");
    case Shape::flags_by_uri: return unless(is_map_of(argument, is_flag), "an object of booleans, with URIs as keys");
    case Shape::schemas: return unless(!argument.items().empty(), "an array of one or more schemas");
    case Shape::schema_or_schemas:
      return unless(!argument.is_list() || !argument.list().empty(), "a schema, or an array of one or more");
    case Shape::schemas_by_name: return unless(argument.is_map(), "an object of schemas");
    case Shape::schemas_or_names_by_name:
      return unless(is_map_of(argument, may_depend), "an object of schemas, or of arrays of distinct strings");
    case Shape::anything:
    case Shape::schema:
    case Shape::schema_or_boolean: break;
  }
  return {};
}

}  // namespace chartplan::chart::schema
