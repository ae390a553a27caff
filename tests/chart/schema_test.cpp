// What Helm cannot be asked about: holes, secrets, fetching and limits.
//
// A $schema of another URL has the draft that the document there is written in. A schema that breaks its metaschema is
// refused, with the place of the first fault. Whole metaschemas are known without a download, and a broken reference in
// an unused definition is no error. An unknown string passes {"type": "string"}, fails {"type": "integer"}, and waits
// for a `pattern`.
#include "core/chart/schema/schema.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"
#include "tests/chart/random_schemas.h"
#include "tests/support/errors.h"

namespace chartplan::chart::schema {
namespace {

using testing::error_of;

Report check_against(std::string_view schema_in_yaml, const Value& values, const Options& options = {}) {
  return validate(yaml::write_json(yaml::read(schema_in_yaml)), values, options);
}

std::string_view outcome_of(const Report& report) {
  if (!report.violations.empty()) return "fails";
  return report.is_deferred ? "waits" : "passes";
}

Value hole_of(UnknownType type) { return make_unknown({Source::Kind::input, "a"}, type); }
Value at_key_a(const Value& value) { return Value::of_map({{"a", value}}); }

// An open value that could turn out to be the given one.
Value with_random_holes(testing::Dice& dice, const Value& value) {
  if (dice.one_in(6)) {
    if (value.is_string()) return hole_of(UnknownType::string);
    return hole_of(value.is_number() ? UnknownType::number : UnknownType::any);
  }
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(with_random_holes(dice, item));
  if (!value.is_map()) return value.is_list() ? Value::of_list(std::move(items)) : value;

  Value map = Value::of_map();
  if (dice.one_in(6)) map.map().set("c", hole_of(UnknownType::any));
  for (const auto& [key, child] : value.map()) {
    if (dice.one_in(8)) {
      map.map().set_unlisted(hole_of(UnknownType::map));
    } else {
      map.map().set(key.string(), with_random_holes(dice, child));
    }
  }
  return map;
}

TEST(Schema, ReportsInHelmsWords) {
  const Report report =
      check_against("{required: [c], properties: {a: {maximum: 65535}, b: {anyOf: [{type: string}, {enum: [1, x]}]}}}",
                    yaml::read("{a: 70000, b: true}"));
  EXPECT_EQ(report.violations,
            "- at '': missing property 'c'\n"
            "- at '/a': maximum: got 70,000, want 65,535\n"
            "- at '/b': 'anyOf' failed\n"
            "  - at '/b': got boolean, want string\n"
            "  - at '/b': value must be one of 1, 'x'\n");
}

TEST(Schema, ComparesIntegersFromSetFlagsExactly) {
  EXPECT_EQ(outcome_of(check_against("{type: integer, enum: [3], multipleOf: 1.5}", Value::of_int64(3))), "passes");
  EXPECT_EQ(outcome_of(validate(R"({"maximum": 9007199254740992})", Value::of_int64(9007199254740993))), "fails");
}

TEST(Schema, NamesThePlaceOfAFaultInTheSchema) {
  const Error error = error_of([] { check_against("properties: {a: {items: [{}]}}", Value::of_map()); });
  EXPECT_EQ(error.code(), ErrorCode::schema);
  EXPECT_EQ(error.message(),
            "the schema is not valid against its metaschema at '/properties/a/items': want an object or a boolean");
  EXPECT_EQ(error_of([] { validate("{\n,}", Value::of_map()); }).location().line, 2);
}

TEST(Schema, PutsOffOnlyWhatAHoleDecides) {
  struct Case {
    UnknownType type;
    std::string_view schema;
    std::string_view outcome;
  };
  using enum UnknownType;
  for (const auto& [type, schema, outcome] : std::initializer_list<Case>{
           {string, "{required: [a], properties: {a: {type: string, minimum: 1}}}", "passes"},
           {string, "properties: {a: {pattern: x}}", "waits"},
           {string, "properties: {a: {not: {const: x}}}", "waits"},
           {string, "properties: {a: {anyOf: [{const: x}, {type: string}]}}", "passes"},
           {string, "properties: {a: {oneOf: [{const: x}, {type: string}]}}", "waits"},
           {string, "properties: {a: {type: integer}}", "fails"},
           {string, "{required: [b], properties: {a: {pattern: x}}}", "fails"},
           {string, "{if: {properties: {a: {const: x}}}, then: {required: [b]}}", "waits"},
           {string, "additionalProperties: false", "fails"},
           {number, "properties: {a: {type: integer}}", "waits"},
           {boolean, "properties: {a: {enum: [1, x]}}", "fails"},
           {map, "properties: {a: {required: [b]}}", "waits"},
           {any, "required: [a]", "waits"},
           {any, "additionalProperties: false", "waits"},
       }) {
    EXPECT_EQ(outcome_of(check_against(schema, at_key_a(hole_of(type)))), outcome) << schema;
  }
}

TEST(Schema, NeverDecidesAgainstWhatTheHolesTurnOutToBe) {
  testing::Dice dice;
  int decided = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string schema = testing::random_schema(dice);
    const Value values = Value::of_map({{"v", Value::of_list({testing::random_values(dice)["v"].items()[0]})}});
    const Value open = with_random_holes(dice, values);
    const Report early = validate(schema, open);
    if (early.is_deferred || !has_holes(open)) continue;
    ++decided;
    ASSERT_EQ(outcome_of(early), outcome_of(validate(schema, values))) << schema << "\n"
                                                                       << display(open) << "\n"
                                                                       << display(values);
  }
  EXPECT_GT(decided, 100);
}

TEST(Schema, SaysTheSameOfEverySecretThatFails) {
  constexpr std::string_view schema = "properties: {a: {type: string, minLength: 4, pattern: '^[a-z]+$'}}";
  StringBuilder partly_secret;
  partly_secret.append("user");
  partly_secret.append_string(mark_sensitive("9"));
  for (const Value& secret : {mark_sensitive("abc"), mark_sensitive("ABCDEF"), mark_sensitive(Value::of_float(7)),
                              partly_secret.finish(), yaml::read("key: 1").with_sensitive()}) {
    EXPECT_EQ(check_against(schema, at_key_a(secret)).violations,
              "- at '/a': (sensitive) does not satisfy type \"string\", minLength 4, pattern \"^[a-z]+$\"\n");
  }
  EXPECT_EQ(outcome_of(check_against(schema, at_key_a(mark_sensitive("abcd")))), "passes");
}

TEST(Schema, DoesNotTellWhichSecretsAreEqual) {
  EXPECT_EQ(check_against("uniqueItems: true", mark_sensitive(yaml::read("[a, b, a]"))).violations,
            "- at '': two items are equal\n");
}

TEST(Schema, FetchesEachOutsideDocumentOnce) {
  std::vector<std::string> fetched;
  const Options options{.fetch = [&](const std::string& url) {
    fetched.push_back(url);
    return url.ends_with("a.json") ? R"({"$defs": {"x": {"$ref": "../b.json"}}})" : R"({"type": "string"})";
  }};
  const Report report = check_against(
      "properties: {a: {$ref: 'https://example.com/v1/a.json#/$defs/x'}, b: {$ref: 'https://example.com/b.json'}}",
      at_key_a(true), options);
  EXPECT_EQ(report.violations, "- at '/a': got boolean, want string\n");
  std::ranges::sort(fetched);
  EXPECT_EQ(join(fetched, " "), "https://example.com/b.json https://example.com/v1/a.json");
}

TEST(Schema, RefusesOutsideDocumentsWhenNothingFetches) {
  for (const std::string_view keyword : {"$ref", "$schema"}) {
    const Error error =
        error_of([&] { check_against(concat(keyword, ": https://example.com/a.json"), Value::of_map()); });
    EXPECT_TRUE(contains(error.message(), "'https://example.com/a.json', which is outside the chart"))
        << error.message();
  }
}

TEST(Schema, RefusesAnEndlessChainOfDocuments) {
  int served = 0;
  const Options chain{.fetch = [&](const std::string&) { return concat(R"({"$ref": ")", ++served, "\"}"); }};
  EXPECT_TRUE(contains(error_of([&] { check_against("$ref: first", Value(), chain); }).message(), "too many"));
  const Options loop{.fetch = [](const std::string& url) { return concat(R"({"$schema": ")", url, "\"}"); }};
  EXPECT_TRUE(
      contains(error_of([&] { check_against("$schema: file:///own", Value(), loop); }).message(), "not a known draft"));
}

TEST(Schema, TreatsAnUnknownUrnAsTheHelmVersionDoes) {
  const Report report = check_against("$ref: urn:a:b", Value::of_map());
  EXPECT_EQ(outcome_of(report), "passes");
  EXPECT_EQ(report.warnings.size(), 1U);
  EXPECT_EQ(error_of([] { check_against("$ref: urn:a:b", Value::of_map(), {.ignores_unknown_urns = false}); }).code(),
            ErrorCode::schema);
}

TEST(Schema, StopsReferencesThatMultiply) {
  std::string schema = "$ref: '#/$defs/0'\n$defs:\n  64: true\n";
  for (int level = 0; level < 64; ++level) {
    const std::string next = concat("{$ref: '#/$defs/", level + 1, "'}");
    append(schema, "  ", level, ": {allOf: [", next, ", ", next, "]}\n");
  }
  const Budget budget({.steps = 100'000});
  EXPECT_EQ(error_of([&] { check_against(schema, Value::of_map()); }).code(), ErrorCode::limit);
}

}  // namespace
}  // namespace chartplan::chart::schema
