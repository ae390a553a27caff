#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/chart/effective.h"
#include "core/chart/user_values.h"
#include "core/value/hole.h"
#include "core/yaml/yaml.h"
#include "tests/chart/charts.h"
#include "tests/support/errors.h"

namespace chartplan::chart {
namespace {

using testing::chart_of;
using testing::chart_yaml;
using testing::error_of;
using testing::unknown_input;

Value merged(const ValueSources& sources, int major = 4) { return merge_user_values(sources, helm_version(major)); }

std::string utf16(std::string_view ascii, bool is_little_endian) {
  std::string out = is_little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) append(out, is_little_endian ? c : '\0', is_little_endian ? '\0' : c);
  return out;
}

TEST(UserValues, AFileGivesTheSameHoweverItIsSaved) {
  const std::string clean = "a:\n  b: 1\n  c: x\n";
  for (const std::string& text :
       std::vector<std::string>{clean, "\uFEFF" + clean, "a:\r\n  b: 1\r\n  c: x", "a:\r  b: 1\r  c: x\r",
                                utf16(clean, true), utf16(clean, false), utf16("a: {b: 1, c: x}", true),
                                utf16("a: {b: 1, c: x}", false), "---\na: {b: 1}\n---\n---\na: {c: x}\n...\n",
                                "--- {a: {b: 1, c: x}}", "{\n\t\"a\": {\"b\": 1, \"c\": \"x\"}\n}",
                                "a: {<<: &m {b: 1}, c: x}", "a: {b: 1, c: x}" + std::string(4096 - 15, ' ')}) {
    for (const int major : {3, 4}) {
      EXPECT_EQ(yaml::write_json(merged({.documents = {{"f", text}}}, major)), R"({"a":{"b":1,"c":"x"}})") << text;
    }
  }
  for (const auto* text : {"", "# nothing", "null", "---\n", "\uFEFF"}) {
    EXPECT_EQ(yaml::write_json(merged({.documents = {{"f", text}}})), "{}") << text;
  }
}

TEST(UserValues, AChangeToAnAliasedMapLeavesTheOtherAlone) {
  const Value values =
      merged({.documents = {{"f", "a: &m {x: 1}\nb: *m\nc: *m"}, {"g", "a: {x: 2}"}}, .set = {"b.x=3"}});
  EXPECT_EQ(display(values), "map[a:map[x:2] b:map[x:3] c:map[x:1]]");
}

TEST(UserValues, LaterKindsOfSourceWin) {
  const testing::Scratch scratch;
  const std::string file = scratch.write("f", "file");
  const Value values = merged({
      .documents = {{"f", "{a: doc, b: doc}"}},
      .set_json = {R"(b="json",c="json")"},
      .set = {"c=set,d=set"},
      .set_string = {"d=string,e=string"},
      .set_file = {concat("e=", file, ",f=", file)},
      .set_literal = {"f=literal", "g=literal"},
      .placements = {{"g", "x,h=1"}},
  });
  EXPECT_EQ(display(values), "map[a:doc b:json c:set d:string e:file f:literal g:x,h=1]");
}

TEST(UserValues, AnErrorNamesThePlaceAndNeverTheValue) {
  const std::vector<std::pair<ValueSources, std::string_view>> cases{
      {{.documents = {{"f", "a: 1\nb: *hunter2"}}}, "f:2: an alias has no anchor"},
      {{.documents = {{"f", "a: !!int hunter2"}}}, "does not fit its tag"},
      {{.documents = {{"f", "a: {{hunter2}}"}}}, "a key is null, a list or a map"},
      {{.documents = {{"f", "a: &hunter2 [*hunter2]"}}}, "inside its own anchor"},
      {{.documents = {{"f", "a:\n\tb: hunter2"}}}, "f:2"},
      {{.documents = {{"f", "a:\n\t- hunter2"}}}, "f:2: a tab indents the line"},
      {{.documents = {{"f", "hunter2"}}}, "f: values must be a map of keys, not a string"},
      {{.set_json = {"a={hunter2}"}}, "--set-json a=...: a value is not valid JSON"},
      {{.set_json = {R"({"a": "hunter2=)"}}, "--set-json number 1"},
      {{.set = {"a=x,hunter2"}}, "--set a=...: a key has no `=`"},
      {{.set = {"a=1", "hunter2"}}, "--set number 2"},
      {{.set = {"a=x,y[hunter2]=1"}}, "an index must be"},
      {{.set = {"a={hunter2"}}, "no closing }"},
      {{.set = {"a=hunter2,a.b=1"}}, "needs a map where an earlier value put a string"},
      {{.set = {"a[65537]=hunter2"}}, "from 0 to 65536"},
      {{.placements = {{"a..b", "hunter2"}}}, "\"a..b\" is malformed: a key is empty"},
      {{.placements = {{"a", "hunter2"}, {"a[0]", "x"}}}, "needs a list"},
      {{.secrecy = {.paths = {"a=hunter2"}}}, "\"a\" is malformed"},
      {{.secrecy = {.keys = {"[a"}}}, "\"[a\" is malformed"},
  };
  for (const auto& fault : cases) {
    const Error error = error_of([&] { merged(fault.first); });
    EXPECT_EQ(error.code(), ErrorCode::values);
    EXPECT_TRUE(contains(error.what(), fault.second) && !contains(error.what(), "hunter")) << error.what();
  }
}

TEST(UserValues, PlacesMarksAtPaths) {
  const Value values = merged({
      .documents = {{"f", "{list: [{m: x, k: v}], api/Token: t}"},
                    {.name = "g", .text = "doc: [d]", .is_sensitive = true}},
      .placements = {{"a\\.b.c", unknown_input("a", UnknownType::string)}, {"list[1]", mark_sensitive("s")}},
      .secrecy = {.paths = {"list[0].k", "absent"}, .keys = {"*token"}},
  });
  EXPECT_EQ(display(values),
            "map[a.b:map[c:(known after apply)] api/Token:(sensitive) doc:[(sensitive)] "
            "list:[map[k:(sensitive) m:x] (sensitive)]]");
}

TEST(UserValues, OnlyWhatFollowsAnUnknownDocumentIsKnown) {
  const Value values = merged(
      {.documents = {{"f", "a: 1"}, {.name = "g", .is_unknown = true}, {"h", "b: {c: 2}"}}, .set = {"d.e=3,l[0]=4"}});
  EXPECT_EQ(display(values), "map[b:map[c:2] d:map[e:3] l:(known after apply)]");
  for (const Value& map : {values, values["b"], values["d"]}) {
    EXPECT_EQ(sources_of(map.map().unlisted()).at(0).name, "g");
  }
}

TEST(UserValues, AnUnknownMapInADocumentMayKeepAnEarlierSecret) {
  const Value later = Value::of_map({{"a", unknown_input("a", UnknownType::map)}});
  const Value values = merged({.documents = {{"f", "a: {b: s}", true}, {.name = "g", .parsed = later}}});
  EXPECT_TRUE(values["a"].is_unknown() && values["a"].hole().taints().sensitive);
}

const Chart& umbrella() {
  static const auto chart = chart_of({
      {"Chart.yaml", chart_yaml("demo",
                                "dependencies: [{name: db, version: 1.x, alias: main, condition: main.use, tags: [t], "
                                "import-values: [{child: auth, parent: copied}]}]")},
      {"values.yaml", "{global: {token: g}, apiKey: k}"},
      {"charts/db/Chart.yaml", chart_yaml("db")},
      {"charts/db/values.yaml", "{auth: {password: p, user: u}, global: {salt: s}}"},
  });
  return *chart;
}

TEST(Settle, MarksDefaultsWhereverTheyAreCopied) {
  const Secrecy secrecy{.paths = {"main.auth.password", "global.token", "global.salt", "typo"}, .keys = {"*KEY"}};
  const Effective effective = settle(umbrella(), Value::of_map(), secrecy, helm_version(4));
  EXPECT_EQ(display(effective.values),
            "map[apiKey:(sensitive) copied:map[password:(sensitive) user:u] global:map[token:(sensitive)] "
            "main:map[auth:map[password:(sensitive) user:u] global:map[salt:(sensitive) token:(sensitive)]]]");
  ASSERT_EQ(effective.warnings.size(), 1U);
  EXPECT_EQ(effective.warnings[0].code, NoticeCode::unused_mark);
  EXPECT_EQ(effective.warnings[0].subject, "typo");
  EXPECT_TRUE(contains(effective.warnings[0].message, "`typo`"));
  EXPECT_FALSE(has_secrets(umbrella().defaults));
}

TEST(Settle, AsksAboutAnUnknownConditionOrTag) {
  for (const auto* path : {"main.use", "tags.t", "main", "tags"}) {
    const auto type = contains(path, ".") ? UnknownType::boolean : UnknownType::map;
    const Value values = merged({.placements = {{path, unknown_input(path, type)}}});
    for (const bool answer : {true, false}) {
      std::vector<Source> asked;
      const auto decide = [&](const Value& hole) {
        asked = sources_of(hole);
        return answer;
      };
      EXPECT_EQ(settle(umbrella(), values, {}, helm_version(4), decide).root.subcharts.size(), answer ? 1U : 0U)
          << path;
      EXPECT_EQ(asked.at(0).name, path);
    }
    EXPECT_EQ(error_of([&] { settle(umbrella(), values, {}, helm_version(4)); }).code(), ErrorCode::values);
  }
}

TEST(Settle, KeepsTheRestKnownBesideAnUnknownString) {
  const Value values = merged({.placements = {{"global.token", unknown_input("t", UnknownType::string)}}});
  const Value global = settle(umbrella(), values, {}, helm_version(4)).values["main"]["global"];
  EXPECT_TRUE(identical(global["token"], values["global"]["token"]));
  EXPECT_EQ(display(global["salt"]), "s");
}

TEST(Settle, ChecksTheSchemaOfEachChart) {
  const auto chart = chart_of({{"values.schema.json", R"({"required": ["a"]})"},
                               {"charts/s/Chart.yaml", chart_yaml("s")},
                               {"charts/s/values.schema.json", R"({"properties": {"b": {"enum": [1]}}})"}});
  Effective effective =
      settle(*chart, merged({.placements = {{"s.b", mark_sensitive("hunter2")}}}), {}, helm_version(4));
  const Error error = error_of([&] { check_schemas(effective, {}); });
  EXPECT_EQ(error.code(), ErrorCode::schema);
  EXPECT_TRUE(contains(error.what(), "demo:\n- at '': missing property 'a'\ns:\n- at '/b'")) << error.what();
  EXPECT_FALSE(contains(error.what(), "hunter2"));
}

TEST(Settle, RefusesAliasesThatMultiplyWithoutBound) {
  std::string aliases = "dependencies: [";
  for (int i = 0; i < 10; ++i) append(aliases, "{name: s, version: 1.x, alias: a", i, "},");
  testing::ChartFiles files;
  std::string folder;
  for (int level = 0; level < 12; ++level, folder += "charts/s/") {
    files[folder + "Chart.yaml"] = chart_yaml("s", aliases + "]");
  }
  const auto chart = chart_of(files);
  const Budget budget({.steps = 200'000});
  EXPECT_EQ(error_of([&] { settle(*chart, Value::of_map(), {}, helm_version(4)); }).code(), ErrorCode::limit);
}

TEST(Settle, RefusesAMapImportedIntoItself) {
  const auto chart = chart_of({{"Chart.yaml", chart_yaml("demo",
                                                         "dependencies: [{name: s, version: 1.x, import-values: "
                                                         "[{child: a, parent: x}, {child: a, parent: x.y}]}]")},
                               {"charts/s/Chart.yaml", chart_yaml("s")},
                               {"charts/s/values.yaml", "a: {b: 1}"}});
  EXPECT_EQ(error_of([&] { settle(*chart, Value::of_map(), {}, helm_version(4)); }).code(), ErrorCode::chart);
}

}  // namespace
}  // namespace chartplan::chart
