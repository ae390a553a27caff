// What holds without a Helm to compare with: its best-known rules, Go's types, places of faults, and limits.
#include "core/yaml/yaml.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"
#include "tests/support/errors.h"

namespace chartplan::yaml {
namespace {

using testing::error_of;

struct TextCase {
  std::string_view text;
  std::string_view expected;
};

std::string repeated(std::string_view text, std::size_t times) {
  return replace_all(std::string(times, '*'), "*", text);
}

TEST(YamlRead, FollowsHelmsRules) {
  for (const auto& [text, json] : std::initializer_list<TextCase>{
           {"[y, No, tRue, ~, '~']", R"([true,false,"tRue",null,"~"])"},
           {"[010, 0o10, 08, 0x1F, 0b11, 1__0, 1e3, .5, 5.]", "[8,8,8,31,3,10,1000,0.5,5]"},
           {"[_1, 1e999, 2001-12-14, 9007199254740993]", R"(["_1","1e999","2001-12-14",9007199254740992])"},
           {"[!!str 1, !!int '2', !own 3, !!binary aGk=]", R"(["1",2,"3","hi"])"},
           {"{on: a, 010: b, 1.50: c}", R"({"1.5":"c","8":"b","true":"a"})"},
           {"a: {b: 1}\na: {c: 2}", R"({"a":{"c":2}})"},
           {"{a: 0, <<: [{a: 1, b: 1}, {b: 2, c: 2}], c: 3}", R"({"a":1,"b":1,"c":3})"},
           {"a: 1\n---\n[", R"({"a":1})"},
           {"\uFEFFa: 1\r\nb: 2\r\n", R"({"a":1,"b":2})"},
           {R"(["it\'s", 'a\/b', x:])", R"(["it's","a\\/b","x:"])"},
       }) {
    EXPECT_EQ(write_json(read(text)), json) << text;
  }
}

TEST(YamlRead, GivesEveryDocument) {
  EXPECT_EQ(write_json(Value::of_list(read_all("a: 1\n---\n---\n- b\n"))), R"([{"a":1},null,["b"]])");
  EXPECT_TRUE(read_all("# nothing\n").empty());
}

TEST(YamlRead, MakesEachAliasACopy) {
  const Value document = read("a: &x {b: {c: 1}}\nd: *x");
  document["a"]["b"].map().clear();
  EXPECT_EQ(write_json(document["d"]), R"({"b":{"c":1}})");
}

TEST(YamlRead, WordsAFaultAsHelmAndLocatesItTruly) {
  struct Case {
    std::string_view text;
    int line;
    std::string_view problem;
  };
  for (const auto& [text, line, problem] : std::initializer_list<Case>{
           {"a: b: c", 1, "yaml: mapping values are not allowed in this context"},
           {"a: 1\n\tb: 2", 2, "yaml: line 2: found a tab character that violates indentation"},
           {"a:\n  - 1\n b: 2", 3, "yaml: line 2: did not find expected key"},
           {"a: 1\nb\nc: 2", 3, "yaml: line 3: could not find expected ':'"},
           {"a: 1\nb: [x?y]", 2, "yaml: line 1: did not find expected ',' or ']'"},
           {"a: 1\nb: \x01", 2, "yaml: control characters are not allowed"},
           {"a: 1\nb: *c", 2, "yaml: unknown anchor 'c' referenced"},
           {"a: &a\n- *a", 2, "yaml: anchor 'a' value contains itself"},
           {"a: 1\nb: !!int c", 2, "yaml: cannot decode !!str `c` as a !!int"},
           {"a: 1\nb: -.inf", 2, "json: unsupported value: -Inf"},
           {"a: 1\n~: secret", 2, "unsupported map key of type: %!s(<nil>)"},
       }) {
    const Error error = error_of([input = text] { read(input); });
    EXPECT_EQ(error.code(), ErrorCode::yaml) << text;
    EXPECT_EQ(error.message(), concat("error converting YAML to JSON: ", problem));
    EXPECT_EQ(error.location().line, line) << text;
  }
}

TEST(YamlRead, RefusesAliasesThatMultiply) {
  std::string bomb = "0: &0 [a]\n";
  for (int level = 1; level < 10; ++level)
    append(bomb, level, ": &", level, " [", repeated(concat("*", level - 1, ","), 9), "]\n");
  EXPECT_TRUE(error_of([&] { read(bomb); }).message().ends_with("document contains excessive aliasing"));

  const std::string wide = concat("- &a ", std::string(1U << 20U, 'x'), repeated("\n- *a", 5000));
  EXPECT_TRUE(contains(error_of([&] { read(wide); }).message(), "`alias_bytes`"));
}

TEST(YamlRead, StopsAtTheLimits) {
  const Budget budget({.nesting = 50, .collection_items = 10});
  for (const std::string& text :
       {repeated("[", 51), concat(repeated("- ", 51), "a"), concat("[", repeated("1,", 11), "1]")}) {
    EXPECT_EQ(error_of([&] { read(text); }).code(), ErrorCode::limit) << text;
  }
  EXPECT_EQ(error_of([] { read_json(repeated("[", 51)); }).code(), ErrorCode::limit);
}

TEST(YamlRead, ChargesForWorkThatIsQuadratic) {
  for (const std::string& text : {concat(repeated("[", 800), repeated("a,", 2000)), repeated("- \"\\'\"\n", 1000)}) {
    const Budget budget({.steps = 100'000});
    EXPECT_EQ(error_of([&] { read(text); }).code(), ErrorCode::limit);
  }
}

TEST(YamlWrite, LaysOutEachDialect) {
  const Value value = read_json(R"({"b10":[1000000,{"a":"x\ny"}],"b2":"on","B":"a: b","_":{}})");
  EXPECT_EQ(write(value), "_: {}\nB: 'a: b'\nb2: \"on\"\nb10:\n- 1000000\n- a: |-\n    x\n    y\n");
  EXPECT_EQ(write_pretty(value), "_: {}\nB: 'a: b'\nb2: \"on\"\nb10:\n  - 1e+06\n  - a: |-\n      x\n      y\n");
}

TEST(YamlWrite, QuotesASignedOctalOnlyWhenPretty) {
  for (const std::string text : {"0o-1", "0_o-1", "0o_+1_7"}) {
    EXPECT_EQ(write(text), text + "\n");
    EXPECT_EQ(write_pretty(text), '"' + text + "\"\n");
  }
}

TEST(YamlWrite, KnowsGoTypes) {
  static const GoType pair_type{"main.Pair"};
  struct Case {
    Value value;
    std::string_view json;
    std::string_view yaml;
    std::string_view pretty;
  };
  for (const auto& [value, json, yaml, pretty] : std::initializer_list<Case>{
           {make<List>(std::vector<Value>(), &string_list_type, true), "null", "null\n", "[]\n"},
           {make<Map>(std::vector<Value::Entry>(), nullptr, true), "null", "null\n", "{}\n"},
           {Value::of_bytes("hi"), R"("aGk=")", "aGk=\n", "- 104\n- 105\n"},
           {Value::of_int64(9007199254740993), "9007199254740993", "9007199254740993\n", "9007199254740993\n"},
           {make_object(pair_type, std::vector<GoObject::Field>{{"To", "b"}, {"From", "a"}}),
            R"({"To":"b","From":"a"})", "From: a\nTo: b\n", "to: b\nfrom: a\n"},
       }) {
    EXPECT_EQ(write_json(value), json);
    EXPECT_EQ(write(value), yaml);
    EXPECT_EQ(write_pretty(value), pretty);
  }
}

TEST(YamlWrite, HasInfinityOnlyWhereJsonIsNotOnTheWay) {
  const Value infinity = Value::of_float(HUGE_VAL);
  EXPECT_EQ(error_of([&] { write(infinity); }).message(), "json: unsupported value: +Inf");
  EXPECT_EQ(write_pretty(infinity), ".inf\n");
}

TEST(YamlWrite, RefusesAMapThatHoldsItself) {
  const Budget budget({.nesting = 100});
  const Value map = Value::of_map();
  map.map().set("self", map);
  EXPECT_EQ(error_of([&] { write(map); }).code(), ErrorCode::limit);
  EXPECT_EQ(error_of([&] { write_pretty(map); }).code(), ErrorCode::limit);
  EXPECT_EQ(error_of([&] { write_json(map); }).code(), ErrorCode::limit);
  map.map().clear();
}

TEST(Json, ReadsEscapesAndReplacesWhatIsNotUnicode) {
  EXPECT_EQ(read_json(R"("\ud83d\ude00 \ud83d \/)"
                      "\xFF\"")
                .string_or(),
            "\U0001F600 \uFFFD /\uFFFD");
}

TEST(Json, KeepsIntegersOnRequest) {
  EXPECT_TRUE(read_json("1").is_float());
  const Value numbers = read_json("[9007199254740993, 1.0, 9223372036854775808]", JsonNumbers::keep_integers);
  EXPECT_TRUE(identical(numbers.items()[0], Value::of_int64(9007199254740993)));
  EXPECT_TRUE(numbers.items()[1].is_float() && numbers.items()[2].is_float());
}

TEST(Json, WordsAFaultAsGo) {
  for (const auto& [text, message] : std::initializer_list<TextCase>{
           {"", "unexpected end of JSON input"},
           {"tru", "invalid character ' ' in literal true (expecting 'e')"},
           {"{'a':1}", R"(invalid character '\'' looking for beginning of object key string)"},
           {"[1] 2", "invalid character '2' after top-level value"},
           {"1e999", "json: cannot unmarshal number 1e999 into Go value of type float64"},
       }) {
    EXPECT_EQ(error_of([input = text] { read_json(input); }).message(), message);
  }
  const Location place = error_of([] { read_json("[1,\n  x]"); }).location();
  EXPECT_EQ(std::pair(place.line, place.column), std::pair(2, 3));
}

}  // namespace
}  // namespace chartplan::yaml
