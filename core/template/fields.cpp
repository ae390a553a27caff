#include "core/template/fields.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/function.h"
#include "core/value/go_type.h"
#include "core/value/hole.h"

namespace chartplan::tmpl {
namespace {

Value zero_element(const Map& map) {
  switch (map.type() != nullptr ? map.type()->element : Kind::nil) {
    case Kind::string: return "";
    case Kind::bytes: return Value::of_bytes("");
    default: return {};
  }
}

Value unknown_entry(const Value& holder, std::string_view key) {
  const Nesting nesting;
  std::vector<Value> choices;
  for (const Value& choice : holder.hole().known().choices) {
    const bool has_entries = choice.is_map() || choice.is_unknown();
    choices.push_back(has_entries ? entry_of(choice, key) : Value());
  }
  const auto is_first = [&](const Value& choice) { return !choice.is_map() && identical(choice, choices[0]); };
  if (!choices.empty() && std::ranges::all_of(choices, is_first) && holder.hole().kind() == Kind::map)
    return choices[0];

  return NewHole::derived("entry", std::array{holder, Value(key), Value::of_list(choices)}).one_of(choices).value();
}

Value inherit(const Value& holder, const Value& part) { return part.sensitive_if(holder.is_sensitive()); }

}  // namespace

Value entry_of(const Value& holder, std::string_view key) {
  if (holder.is_unknown()) return inherit(holder, unknown_entry(holder, key));
  const Map& map = holder.revealed().map();
  if (const Value* found = map.find(key)) return inherit(holder, *found);
  if (map.unlisted().is_nil()) return zero_element(map);
  return inherit(holder, NewHole::derived("entry", std::array{map.unlisted(), Value(key)}).value());
}

Value field_of(const Value& holder, std::string_view name) {
  if (holder.is_held_nil()) fail(concat("nil pointer evaluating interface {}.", name));
  if (holder.is_nil()) return {};
  const Kind kind = eventual_kind(holder);
  if (kind == Kind::map || (holder.is_unknown() && (kind == Kind::unknown || kind == Kind::object))) {
    const Value entry = entry_of(holder, name);
    return entry.is_nil() ? Value::of_held_nil().sensitive_if(entry.is_sensitive()) : entry;
  }
  if (const Value* field = holder.is_object() ? holder.revealed().object().find(name) : nullptr)
    return inherit(holder, *field);
  if (!holder.is_unknown()) fail(concat("can't evaluate field ", name, " in type ", type_name(holder)));
  const std::vector<Source>& sources = holder.hole().sources();
  const bool is_input = sources.size() == 1 && sources[0].kind == Source::Kind::input;
  fail(concat("can't evaluate field ", name, " in an unknown that is not a map",
              is_input ? concat("; if ", sources[0].name, " will be one, give it the type `map`") : ""));
}

}  // namespace chartplan::tmpl
