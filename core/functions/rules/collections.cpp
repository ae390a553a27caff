// Functions on lists and maps. Most only move elements, so marks on those pass through.
#include <algorithm>

#include "core/base/strings.h"
#include "core/functions/rules/reach.h"
#include "core/functions/rules/rule.h"
#include "core/functions/rules/unknown_writes.h"
#include "core/template/fields.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

bool is_sure(const Value* entry) { return entry != nullptr && !may_be_absent(*entry); }

Ruling push_rule(const Call& call) {
  if (call.arguments[0].is_plain()) return call.function.body(call);
  if (!is_open(call.arguments[0])) {
    return run_body(call, std::array{reveal(call.arguments[0]), call.arguments[1]}, true).with_sensitive();
  }
  return unknown_result(call).non_empty().value();
}

// The key may be any that came before. A map or a list is a key too, as where a chart has left out an argument, but it
// prints with brackets.
void add_under_open_key(const Call& call, Map& dict, const Value& key, const Value& value) {
  const Kind kind = eventual_kind(key);
  const Value text = kind == Kind::string ? key : NewHole::derived("key", {&key, 1}, Kind::string).value();
  for (const auto& [name, old] : std::vector(dict.begin(), dict.end())) {
    if ((kind == Kind::map || kind == Kind::list) && !contains(name.string(), "[")) continue;
    const Value is_the_same = equality(call, text, name);
    call.write(dict, name.string(), call.execution.choose(is_the_same, value, old));
  }
  add_unlisted_keys(call, dict, std::array{text, value});
}

// What stands under the known keys stays known. Otherwise all that the chart does with the dict would be unknown, and
// could reach every map in it.
Value dict_with_open_keys(const Call& call) {
  Value dict = Value::of_map();
  for (std::size_t at = 0; at < call.arguments.size(); at += 2) {
    const Value& key = call.arguments[at];
    const Value value = at + 1 < call.arguments.size() ? call.arguments[at + 1] : Value("");
    if (has_holes(key)) {
      add_under_open_key(call, dict.map(), key, value);
    } else if (has_secrets(key)) {
      return unknown_result(call).value();
    } else {
      const Value alone = run_body(call, std::array{key, value}, /*may_be_secret=*/false);
      call.write(dict.map(), alone.map().begin()->key.string(), value);
    }
  }
  return dict;
}

Ruling dict_rule(const Call& call) {
  Marks keys;
  for (std::size_t at = 0; at < call.arguments.size(); at += 2) {
    const Marks key = marks_of(call.arguments[at]);
    keys = {keys.holes || key.holes, keys.secrets || key.secrets};
  }
  if (!keys.any()) return std::nullopt;
  if (keys.holes) return dict_with_open_keys(call);
  std::vector arguments(call.arguments.begin(), call.arguments.end());
  for (std::size_t at = 0; at < arguments.size(); at += 2) arguments[at] = reveal(arguments[at]);
  Value map = run_body(call, arguments, /*may_be_secret=*/true);
  map.map().mark_secret_keys();
  return map;
}

// set MAP KEY VALUE, and unset MAP KEY
Ruling set_rule(const Call& call) {
  const Value& target = call.arguments[0];
  const Value& key = call.arguments[1];
  if (target.is_unknown()) {
    for (const Ref<Map>& map : Reach(call).maps_behind(target)) {
      key.is_plain() ? write_perhaps(call, *map, key.string(), call.arguments)
                     : write_anywhere(call, *map, call.arguments);
    }
    return unknown_result(call).one_of(target.hole().known().choices).value();
  }
  if (is_open(key)) {
    write_anywhere(call, target.revealed().map(), call.arguments.subspan(1));
    return target;
  }
  std::vector arguments(call.arguments.begin(), call.arguments.end());
  arguments[0] = target.revealed().value();
  arguments[1] = reveal(key);
  run_body(call, arguments, is_secret(key));
  if (is_secret(key)) target.revealed().map().mark_secret_keys();
  return target;
}

// Some charts search all their values for keys such as `$tpl`, and run what is under them. An unknown that might have
// one could become anything, just as one with `{{` in it could.
bool is_assumed_to_lack(const Call& call, const Value& map, const Value& key) {
  if (!key.is_plain() || !key.string_or().starts_with('$') || has_secrets(map)) return false;
  const Value& open = map.is_map() && !map.map().contains(key.string()) ? map.map().unlisted() : map;
  if (!open.is_unknown()) return false;
  call.execution.assume({concat("an unknown map has no key `", key.string(), '`'), sources_of(open)});
  return true;
}

Ruling has_key_rule(const Call& call) {
  const Value& map = call.arguments[0];
  const Value& key = call.arguments[1];
  if (is_assumed_to_lack(call, map, key)) return false;
  if (!map.is_map() || !map.is_plain() || map.map().has_secret_keys() || !key.is_plain()) return std::nullopt;
  const Value* entry = map.map().find(key.string());
  if (is_sure(entry) || (entry == nullptr && map.map().unlisted().is_nil())) return entry != nullptr;
  return derive_unknown("hasKey", std::array{tmpl::entry_of(map, key.string())}, UnknownType::boolean);
}

// An element picked by an unknown key or position. A later write to it may reach any element.
Value any_element(const Value& collection, const Value& key, const Value& if_absent) {
  NewHole element = NewHole::derived("element", std::array{collection, key, if_absent});
  if (collection.is_sensitive()) return element.value();
  const bool is_listed = collection.is_list() || (collection.is_map() && collection.map().unlisted().is_nil());
  if (!is_listed) return element.value();
  std::vector choices(collection.items().begin(), collection.items().end());
  if (collection.is_map()) {
    for (const auto& entry : collection.map()) choices.push_back(entry.value);
    choices.push_back(if_absent);
  }
  return element.one_of(std::move(choices)).value();
}

// `holder` is a map or a hole, and `key` a string of any kind.
Value entry_or(const Value& holder, const Value& key, const Value& if_absent) {
  if (is_open(key)) return any_element(holder, key, if_absent);
  const Value plain_key = reveal(key);
  const Value* listed = holder.is_map() ? holder.revealed().map().find(plain_key.string()) : nullptr;
  Value entry = tmpl::entry_of(holder, plain_key.string());
  if (holder.is_map() && listed == nullptr && holder.revealed().map().unlisted().is_nil()) {
    entry = if_absent.sensitive_if(holder.is_sensitive());
  } else if (!is_sure(listed) && !if_absent.is_nil()) {
    // The entry may be known although the holder is not, and the result still has to wait for something.
    entry = any_element(Value::of_list({entry, if_absent}), has_holes(entry) ? key : holder, {});
  }
  return is_secret(key) ? entry.with_sensitive() : entry;
}

Ruling get_rule(const Call& call) { return entry_or(call.arguments[0], call.arguments[1], ""); }

bool is_ordinary(const Value& holder, const Value& key) {
  if (!holder.is_plain() || !key.is_plain()) return false;
  if (!holder.is_map() || !key.is_string()) return true;
  const Value* entry = holder.map().find(key.string());
  return entry != nullptr ? is_sure(entry) : holder.map().unlisted().is_nil();
}

Ruling index_rule(const Call& call) {
  if (call.arguments.size() == 1) return call.arguments[0].is_nil() ? std::nullopt : Ruling(call.arguments[0]);
  Value item = call.arguments[0];
  for (const Value& key : call.arguments.subspan(1)) {
    if (is_ordinary(item, key)) {
      item = run_body(call, std::array{item, key}, /*may_be_secret=*/false);
    } else if ((item.is_unknown() || item.is_map()) && eventual_kind(key) == Kind::string) {
      const GoType* type = item.is_map() ? item.revealed().map().type() : nullptr;
      const bool is_typed = type != nullptr && type->element == Kind::string;
      item = entry_or(item, key, is_typed ? Value("") : Value());
    } else if (is_open(item) || is_open(key)) {
      item = any_element(item, key, {});
    } else {
      item = run_body(call, std::array{item.is_list() ? item.revealed().value() : reveal(item), reveal(key)}, true)
                 .with_sensitive();
    }
  }
  return item;
}

// dig KEY... FALLBACK MAP
Ruling dig_rule(const Call& call) {
  if (call.arguments.size() < 3) return std::nullopt;
  auto keys = call.arguments.first(call.arguments.size() - 2);
  const Value& fallback = call.arguments[keys.size()];
  Value reached = call.arguments.back();
  for (; !keys.empty() && is_ordinary(reached, keys.front()); keys = keys.subspan(1)) {
    reached = reached[keys.front().string_or()];
  }
  if (keys.empty()) return std::nullopt;
  for (const Value& key : keys) {
    const Kind key_kind = eventual_kind(key);
    if (key_kind != Kind::string && key_kind != Kind::unknown) fail("each of its keys must be a string");
    if (!reached.is_map() && !reached.is_unknown()) fail("a value on the way to the last key is not a map");
    if (reached.is_map() && !is_open(key) && reached.revealed().map().unlisted().is_nil() &&
        !reached.revealed().map().contains(reveal(key).string())) {
      return std::ranges::any_of(keys, is_secret) || reached.is_sensitive() ? fallback.with_sensitive() : fallback;
    }
    reached = entry_or(reached, key, fallback);
  }
  return reached;
}

Ruling copy_rule(const Call& call) {
  const Value& original = call.arguments[0];
  if (!original.is_unknown()) return deep_copy(original);
  return NewHole::copy_of(original.hole()).detached().value().sensitive_if(original.is_sensitive());
}

Ruling omit_rule(const Call& call) {
  const Value& map = call.arguments[0];
  if (!map.is_map() || !std::ranges::all_of(call.arguments, &Value::is_plain)) return std::nullopt;
  Value rest = call.function.body(call);
  rest.map().take_key_marks_of(map.map());
  return rest;
}

}  // namespace

void add_collection_rules(FunctionTable& table) {
  refine(table, {"list", "tuple"}, Reads::nothing);
  refine(table,
         {"concat", "first", "mustFirst", "last", "mustLast", "rest", "mustRest", "initial", "mustInitial", "reverse",
          "mustReverse", "slice", "mustSlice", "chunk", "mustChunk", "pick"},
         Reads::surface);
  refine(table, {"len", "keys", "values", "pluck"}, Reads::keys);
  refine(table, {"append", "mustAppend", "push", "mustPush", "prepend", "mustPrepend"}, Reads::surface, push_rule);
  refine(table, {"dict"}, Reads::nothing, dict_rule);
  refine(table, {"set", "unset"}, Reads::surface, set_rule);
  refine(table, {"hasKey"}, Reads::keys, has_key_rule);
  refine(table, {"get"}, Reads::keys, get_rule);
  refine(table, {"index"}, Reads::nothing, index_rule);
  refine(table, {"dig"}, Reads::nothing, dig_rule);
  refine(table, {"deepCopy", "mustDeepCopy"}, Reads::surface, copy_rule);
  refine(table, {"omit"}, Reads::surface, omit_rule);
}

}  // namespace chartplan::functions
