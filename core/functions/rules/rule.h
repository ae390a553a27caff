// Precise rules: what the functions that charts pass holes and secrets through do instead of the default rule.
// A rule may always decline by giving nothing. It must never give a known value that some filling would contradict.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "core/functions/define.h"
#include "core/template/call_rule.h"
#include "core/template/execution.h"

namespace chartplan::functions {

using tmpl::Reads;
using Ruling = std::optional<Value>;

inline void refine(FunctionTable& table, std::initializer_list<std::string_view> names, Reads reads,
                   Ruling (*rule)(const Call&) = nullptr) {
  for (const std::string_view name : names) {
    tmpl::Function& function = table.at(name);
    function.reads = reads;
    function.precise = rule;
  }
}

// Whether the value itself is or has a secret, leaving aside the elements of a list or map.
inline bool is_secret(const Value& value) {
  return value.is_sensitive() || (value.kind() >= Kind::unknown && has_secrets(value));
}

// Whether the value itself is or has a hole, leaving aside the elements of a list or map.
inline bool is_open(const Value& value) { return value.kind() >= Kind::unknown && has_holes(value); }

// A boolean, known or not, that is true when templates find `value` true; or when they do not, if `negate`.
Value truth_value(const Call& call, const Value& value, bool negate = false);

// A boolean, known or not, that is true when the two are equal.
Value equality(const Call& call, const Value& a, const Value& b);

// Whether `{{` can come out of the text's holes. If not, records what that answer assumes.
bool holes_may_hold_actions(const Call& call, const Text& text);

void add_collection_rules(FunctionTable& table);
void add_comparison_rules(FunctionTable& table);
void add_editing_rules(FunctionTable& table);
void add_logic_rules(FunctionTable& table);
void add_printing_rules(FunctionTable& table);
void add_serializing_rules(FunctionTable& table);
void define_engine_functions(FunctionTable& table);

}  // namespace chartplan::functions
