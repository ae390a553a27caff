#include "tests/chart/random_schemas.h"

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {
namespace {

// In flow YAML. Each S stands for a schema.
constexpr std::string_view keywords_of_all_drafts =
    "type: string|type: integer|type: [object, array]|type: [string, 'null', number]|enum: [1, a, null]|enum: [[1], "
    "{}]|"
    "minimum: 1|maximum: 1.5|multipleOf: 0.1|multipleOf: 2|minLength: 2|maxLength: 1|pattern: ^a|format: ipv4|"
    "minItems: 2|maxItems: 1|uniqueItems: true|items: S|required: [a]|required: [b, c]|minProperties: 2|maxProperties: "
    "1|"
    "properties: {a: S, b: S}|properties: {a: S}|patternProperties: {'b+': S}|additionalProperties: false|"
    "additionalProperties: S|dependencies: {a: [b], c: S}|dependentRequired: {b: [a, c]}|dependentSchemas: {a: S}|"
    "allOf: [S, S]|anyOf: [S, S]|oneOf: [S, S, S]|not: S|const: 1|const: {a: 1}|contains: S|contains: S, minContains: "
    "2|"
    "contains: S, minContains: 0, maxContains: 1|if: S, then: S|if: S, then: S, else: S|prefixItems: [S, S]|"
    "unevaluatedProperties: false|unevaluatedProperties: S|unevaluatedItems: false|unevaluatedItems: S|"
    "propertyNames: S|$ref: '#/definitions/shared'";

std::string_view random_keyword(Dice& dice, std::size_t draft) {
  if (draft < 4 && dice.one_in(25)) return dice.pick({"items: [S], additionalItems: false", "items: [S, S]"});
  if (!dice.one_in(25)) return dice.pick(split(keywords_of_all_drafts, "|"));
  return draft == 0 ? "maximum: 2, exclusiveMaximum: true" : dice.pick({"exclusiveMinimum: 1", "exclusiveMaximum: 2"});
}

std::string subschema(Dice& dice, std::size_t draft, int depth) {
  if (depth < 0) return draft == 0 ? "{}" : std::string(dice.pick({"true", "{}", "false"}));
  std::string text = "{";
  for (std::size_t count = 1 + dice.below(static_cast<std::size_t>(depth) + 2); count > 0; --count) {
    for (const char c : random_keyword(dice, draft)) {
      const bool is_slot = c == 'S' && (text.ends_with(' ') || text.ends_with('['));
      text += is_slot ? subschema(dice, draft, depth - 1) : std::string(1, c);
    }
    text += ", ";
  }
  return text + "}";
}

Value small_value(Dice& dice, int depth) {
  const std::size_t shape = depth > 0 ? dice.below(3) : 0;
  if (shape == 0)
    return yaml::read(dice.pick({"~", "true", "0", "1", "1", "2", "0.3", "1.55", "a", "ab", "é", "1.2.3.4"}));
  std::vector<Value> items(dice.below(4));
  for (Value& item : items) item = small_value(dice, depth - 1);
  if (shape == 1) return Value::of_list(std::move(items));
  Value map = Value::of_map();
  for (const Value& item : items) map.map().set(dice.pick({"a", "b", "c", "a/b"}), item);
  return map;
}

}  // namespace

std::string random_schema(Dice& dice) {
  const std::size_t draft = std::min<std::size_t>(dice.below(7), 4);
  const std::string shared = subschema(dice, draft, 1);
  return yaml::write_json(yaml::read(concat("{$schema: '", draft_urls.at(draft), "', definitions: {shared: ", shared,
                                            "}, properties: {v: {items: ", subschema(dice, draft, 2), "}}}")));
}

Value random_values(Dice& dice) {
  std::vector<Value> items(4);
  for (Value& item : items) item = small_value(dice, 2);
  return Value::of_map({{"v", Value::of_list(std::move(items))}});
}

}  // namespace chartplan::testing
