#include "core/helmfile/typed.h"

#include <cmath>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/functions/time/layout.h"
#include "core/functions/time/values.h"
#include "core/value/tokens.h"
#include "core/yaml/numbers.h"
#include "core/yaml/resolve.h"
#include "core/yaml/scalars.h"
#include "core/yaml/written.h"
#include "core/yaml/yaml.h"

namespace chartplan::helmfile {
namespace {

// A list or map with `change` applied to each child. Anything else stays.
template <typename Change>
Value with_children(const Value& value, const Change& change) {
  const Nesting nesting;
  const Value::Revealed content = value.revealed();
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : content.list()) items.push_back(change(item));
    return Value::of_list(std::move(items));
  }
  if (!value.is_map()) return value;
  std::vector<Value::Entry> entries;
  for (const auto& [key, child] : content.map()) entries.push_back({key, change(child)});
  return content.map().with_entries(std::move(entries));
}

Value typed_key(const Value& key, const Place& place, Keys keys) {
  std::string_view text = key.string();
  if (!take_prefix(text, yaml::typed_key_sign)) return key;
  if (keys == Keys::refuse) place.refuse("this key is not a string; put it in quotes", ErrorCode::values);
  const Value spelt = keys == Keys::spell ? yaml::as_json_key(yaml::resolve(text).value_or(text)) : Value();
  return spelt.is_nil() ? text : spelt;
}

}  // namespace

Value typed_scalar(std::string_view text) {
  if (const std::optional<Value> resolved = yaml::resolve(text)) {
    const bool is_signed = resolved->is_int() && resolved->int_type() == IntType::int64;
    return is_signed ? Value::of_int(resolved->integer()) : *resolved;
  }
  for (const std::string_view layout : {"2006-1-2T15:4:5.999999999Z07:00", "2006-1-2t15:4:5.999999999Z07:00",
                                        "2006-1-2 15:4:5.999999999", "2006-1-2"}) {
    if (auto time = functions::parse_time(layout, text)) return functions::make_time(*std::move(time));
  }
  return text;
}

Value typed(const Value& written, const Place& place, Keys keys) {
  const Nesting nesting;
  if (written.kind() == Kind::bytes)
    return typed_scalar(written.revealed().string()).sensitive_if(written.is_sensitive());
  const Keys below = keys == Keys::refuse_below_top ? Keys::refuse : keys;
  if (written.is_list()) {
    std::vector<Value> items;
    for (const Value& item : written.list()) items.push_back(typed(item, place.at(items.size()), below));
    return Value::of_list(std::move(items));
  }
  if (!written.is_map()) return written;
  std::vector<Value::Entry> entries;
  for (const auto& [key, child] : written.map()) {
    const Place inner = written.map().has_secret_keys() ? place.hidden() : place.at(key.string());
    entries.push_back({typed_key(key, inner, keys), typed(child, inner, below)});
  }
  return written.map().with_entries(std::move(entries));
}

Value read_typed_map(Passage passage, Keys keys) {
  const Value documents = passage.parse(yaml::read_first_written);
  const Place place(std::move(passage));
  Value map = typed(documents.items().empty() ? Value() : documents.items()[0], place, keys);
  if (map.is_nil()) return Value::of_map();
  if (!map.is_map() && !map.is_unknown()) place.refuse("values must be a map of keys", ErrorCode::values);
  return map;
}

Value copied_through_yaml(const Value& value) {
  if (!value.is_number()) return with_children(value, copied_through_yaml);
  const Value::Revealed number = value.revealed();
  if (value.is_int() && value.int_type() == IntType::uint64) return value;
  const Value copy =
      value.is_int() ? Value::of_int(number.integer()) : typed_scalar(yaml::yaml_float(number.floating()));
  return copy.sensitive_if(value.is_sensitive());
}

Value with_whole_numbers(const Value& value) {
  if (!value.is_float()) return with_children(value, with_whole_numbers);
  const double number = value.revealed().floating();
  const bool is_whole = std::trunc(number) == number && std::abs(number) <= 0x1p53;
  return is_whole ? Value::of_int(static_cast<std::int64_t>(number)).sensitive_if(value.is_sensitive()) : value;
}

Value write_yaml(const Value& value) {
  const auto write = [](std::span<const Value> plain) { return Value(yaml::write_pretty(plain[0])); };
  if (!marks_of(value).any()) return write({&value, 1});
  const auto carry = [](const Hole& hole) {
    return NewHole::text_of("toYaml", hole).serializing(value_of(&hole)).non_empty().within_scalar().finish();
  };
  return compute_with_tokens({&value, 1}, write, carry, OpenEntries::keep);
}

Value with_marks_on_scalars(const Value& value) {
  if (!value.is_list() && !value.is_map()) return value;
  const bool is_secret = value.is_sensitive();
  Value copy = with_children(value, [&](const Value& child) {
    return with_marks_on_scalars(child.sensitive_if(is_secret && !child.is_nil()));
  });
  if (is_secret && copy.is_map()) copy.map().mark_secret_keys();
  return copy;
}

}  // namespace chartplan::helmfile
