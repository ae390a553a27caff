// Maps. These functions read keys, and move values without looking at them.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

// A last key with no value gets the empty string.
Ref<Map> dict(Rest<> pairs) {
  std::vector<Map::Entry> entries;
  entries.reserve((pairs.size() + 1) / 2);
  for (std::size_t at = 0; at < pairs.size(); at += 2) {
    const Value& key = pairs[at];
    entries.push_back(
        {key.is_string() ? key : Value(to_string(key)), at + 1 < pairs.size() ? pairs[at + 1] : Value("")});
  }
  return make<Map>(std::move(entries));
}

Value get_key(Map& map, std::string_view key) {
  const Value* found = map.find(key);
  return found != nullptr ? *found : Value("");
}

bool has_key(Map& map, std::string_view key) { return map.contains(key); }

Ref<Map> set_key(const Call& call, Map& map, std::string_view key, const Value& value) {
  if (map.is_nil()) fail("assignment to entry in nil map");
  call.write(map, key, value);
  return &map;
}

Ref<Map> unset_key(const Call& call, Map& map, std::string_view key) {
  call.erase(map, key);
  return &map;
}

Ref<List> pluck(std::string_view key, Rest<Param::map> maps) {
  std::vector<Value> found;
  for (const Value& map : maps) {
    if (const Value* value = map.map().find(key)) found.push_back(*value);
  }
  return make<List>(std::move(found));
}

// Helm's order within a map is random. Ours is that of the keys.
Ref<List> keys_of(Rest<Param::map> maps) {
  std::vector<Value> keys;
  for (const Value& map : maps) {
    check_collection_size(keys.size() + map.map().size());
    for (const auto& entry : map.map()) keys.push_back(entry.key);
  }
  return make<List>(std::move(keys), &string_list_type);
}

Ref<List> values_of(Map& map) {
  std::vector<Value> values;
  values.reserve(map.size());
  for (const auto& entry : map) values.push_back(entry.value);
  return make<List>(std::move(values));
}

Ref<Map> pick(Map& map, Rest<Param::string> keys) {
  std::vector<Map::Entry> entries;
  for (const Value& key : keys) {
    if (const Value* value = map.find(key.string())) entries.push_back({key, *value});
  }
  return make<Map>(std::move(entries));
}

Ref<Map> omit(Map& map, Rest<Param::string> keys) {
  spend_steps(map.size() * keys.size() / 16);
  std::vector<Map::Entry> entries;
  for (const auto& entry : map) {
    if (std::ranges::find(keys, entry.key.string(), &Value::string) == keys.end()) entries.push_back(entry);
  }
  return make<Map>(std::move(entries));
}

// Go's type assertion takes no other type, not even the named map that .Values is.
void assert_type(const Value& value, std::string_view type) {
  if (type_name(value) == type) return;
  fail(concat("interface conversion: interface {} is ", value.is_nil() ? "nil" : type_name(value), ", not ", type));
}

// dig KEY... FALLBACK MAP
Value dig(Rest<> arguments) {
  if (arguments.size() < 3) fail("dig needs at least three arguments");
  const auto keys = arguments.first(arguments.size() - 2);
  for (const Value& key : keys) assert_type(key, "string");
  const Value* reached = &arguments.back();
  for (const Value& key : keys) {
    assert_type(*reached, "map[string]interface {}");
    reached = reached->map().find(key.string());
    if (reached == nullptr) return arguments[keys.size()];
  }
  return *reached;
}

}  // namespace

void define_dicts(FunctionTable& table) {
  define<dict>(table, "dict");
  define<get_key>(table, "get");
  define<has_key>(table, "hasKey");
  define<set_key>(table, "set");
  define<unset_key>(table, "unset");
  define<pluck>(table, "pluck");
  define<keys_of>(table, "keys");
  define<values_of>(table, "values");
  define<pick>(table, "pick");
  define<omit>(table, "omit");
  define<dig>(table, "dig");
}

}  // namespace chartplan::functions
