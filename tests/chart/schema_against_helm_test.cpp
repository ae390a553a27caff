// Compares verdicts and messages with Helm's. Each case is a subchart, so one run of Helm judges them all.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/schema/schema.h"
#include "core/yaml/yaml.h"
#include "tests/chart/random_schemas.h"
#include "tests/support/helm.h"

namespace chartplan::chart::schema {
namespace {

using testing::Dice;

struct SchemaCase {
  std::string schema;
  std::string values;
};

constexpr std::string_view bad_schema = "the schema is refused";

// Leaves out what is random in Helm's report, the explanations that we word differently, and the place of a bad
// property name, which Helm loses.
std::string comparable(std::string_view report) {
  if (!report.empty() && !report.starts_with("- at ")) return std::string(bad_schema);
  std::vector<std::string> lines;
  for (const std::string_view whole : split(report, "\n")) {
    std::string& line = lines.emplace_back(whole);
    if (const std::size_t format = line.find(" is not valid "); format != std::string::npos) {
      line = line.substr(0, line.find(':', format));
    }
    if (contains(line, "invalid propertyName")) line.erase(line.find('\''), line.find("': ") - line.find('\''));
    if (contains(line, "reference cycle")) line.resize(line.find("': "));
    if (contains(line, "additional properties")) std::ranges::sort(line);
  }
  std::ranges::sort(lines);
  return join(lines, "\n");
}

class SchemaAgainstHelm : public ::testing::TestWithParam<testing::Helm> {
 protected:
  void SetUp() override { REQUIRE_HELM(GetParam()); }

  static std::string our_report(const SchemaCase& each) {
    const Value values = yaml::read_json(each.values);
    values.map().set("global", Value::of_map());
    try {
      return validate(each.schema, values, options_for(*GetParam())).violations;
    } catch (const Error& error) {
      return error.message();
    }
  }

  static void expect_same(const std::vector<SchemaCase>& cases) {
    testing::ChartFiles files;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const std::string name = concat("subchart-", i);
      files[concat("charts/", name, "/Chart.yaml")] = concat("apiVersion: v2\nversion: 1.0.0\nname: ", name);
      files[concat("charts/", name, "/values.schema.json")] = cases[i].schema;
      append(files["given.yaml"], name, ": ", cases[i].values, "\n");
    }
    const auto outcome = testing::helm_template(GetParam(), files, {"--values", "given.yaml"});
    ASSERT_TRUE(contains(outcome.err, "values don't meet the specifications")) << outcome.err;

    std::vector<std::string> reports(cases.size());
    const auto parts = split(outcome.err, "subchart-");
    for (const std::string_view part : std::span(parts).subspan(1)) {
      reports.at(std::stoul(std::string(part))) = trim_space(part.substr(part.find('\n')));
    }
    for (std::size_t i = 0, faults = 0; i < cases.size() && faults < 8; ++i) {
      const std::string ours(trim_space(our_report(cases[i])));
      if (comparable(ours) == comparable(reports[i])) continue;
      ++faults;
      ADD_FAILURE() << cases[i].schema << "\n" << cases[i].values << "\nours:\n" << ours << "\nHelm:\n" << reports[i];
    }
  }
};

// Values sit in a list, where Helm keeps their nulls.
TEST_P(SchemaAgainstHelm, JudgesRandomValuesByRandomSchemas) {
  Dice dice;
  std::vector<SchemaCase> cases(600);
  for (auto& [schema, values] : cases) {
    schema = testing::random_schema(dice);
    values = yaml::write_json(testing::random_values(dice));
  }
  expect_same(cases);
}

TEST_P(SchemaAgainstHelm, RefusesTheSameSchemas) {
  const auto keywords = split(
      "$anchor $comment $defs $dynamicAnchor $id $recursiveAnchor $vocabulary additionalItems additionalProperties "
      "allOf "
      "anyOf const contains contentEncoding contentMediaType contentSchema definitions dependencies dependentRequired "
      "dependentSchemas deprecated description else enum examples exclusiveMaximum exclusiveMinimum format id if items "
      "maxContains maxItems maxLength maxProperties maximum minContains minItems minLength minProperties minimum "
      "multipleOf not oneOf pattern patternProperties prefixItems properties propertyNames readOnly required then "
      "title "
      "type unevaluatedItems unevaluatedProperties uniqueItems writeOnly",
      " ");
  const auto arguments =
      split(R"(null true 0 -1 1.5 2.0 "string" "a#b" "(" "_a" [] ["a"] ["a","a"] ["null"] [{}] [1] {} )"
            R"({"a":1} {"a":true} {"(":{}} {"a":["b"]} {"a":[]})",
            " ");
  Dice dice;
  std::vector<SchemaCase> cases(800);
  for (auto& [schema, values] : cases) {
    schema = concat(R"({"$schema":")", dice.pick(testing::draft_urls));
    append(schema, R"(","properties":{"unused":{")", dice.pick(keywords));
    append(schema, "\":", dice.pick(arguments), "}}}");
    values = "{}";
  }
  expect_same(cases);
}

TEST_P(SchemaAgainstHelm, AcceptsTheSameFormats) {
  const std::string texts =
      yaml::write_json(yaml::read(R"(v: ['', a, a b, é, a.b, a.b., a..b, -a, a_b, '2024-02-29', '2023-02-29',
    '2024-2-09', '2024-02-9 ', '10:20:30Z', '10:20:30', '24:00:00Z', '23:59:60z', '22:59:60Z', '15:59:60.5-08:00', '00:29:60+00:30',
    2024-01-02T10:20:30+01:00, 2024-01-02t10:20:30.Z, P1W, P1Y2D, P1D2Y, PT, PT1H, P, P1DT, P1.5D, 2024-01-02T10:20:30Z/P1D,
    P1D/P1D, 1.2.3.4, 1.2.3.04, 256.1.1.1, 1.2.3, 1.2.3-rc.1+b, 1.2.3-01, v1.2.3, '::1', '::ffff:1.2.3.4', 'fe80::1%eth0',
    '1:2:3', a@b.c, a.b@c, .a@b, a.@b, a..b@c, '"a b"@c', 'a@[1.2.3.4]', 'a@[IPv6:::1]', a@b_c, '@b', /a/~0, /~2, '0#', 01/a,
    1/a, 'https://u:p@h:80/p?q=%#f', 'http://h:x/', 'http://[::1]:1/', 'http://a b/', 'http://h/a b', 'http://h/%zz',
    'urn:a:b', '//h/p', ':a', '1a:b', 'a\b', '/{a}/{b}', '/{a', '/{a{b}}', 123e4567-e89b-12d3-a456-426614174000, '(a', '(?=a)',
    '(?i)a', '(?<n>a)', 'a**', 'a{2,1}', '[b-a]', '[a', '[\w-.]', '[]a]', '[^]', '^*', 'a|*', '\1', 'a{1001}'])"));
  std::vector<SchemaCase> cases;
  for (const std::string_view format :
       split("date date-time duration email hostname idn-email ipv4 ipv6 iri iri-reference "
             "json-pointer period regex relative-json-pointer semver time uri uri-reference "
             "uri-template uuid",
             " ")) {
    cases.push_back(
        {concat(R"({"$schema":"http://json-schema.org/draft-07/schema#","properties":{"v":{"items":{"format":")",
                format, "\"}}}}"),
         texts});
  }
  expect_same(cases);
}

TEST_P(SchemaAgainstHelm, FollowsTheSameReferences) {
  const std::string values = R"({"a": 1, "b": {"a": "x", "b": {"c": 70000}}, "s": {"type": "object"}})";
  std::vector<SchemaCase> cases;
  for (const std::string_view schema : {
           "true",
           "false",
           "{required: [x], maxProperties: 1}",
           "{$ref: '#/$defs/d', $defs: {d: {required: [x], maxProperties: 1}}}",
           "{properties: {a: {type: number}, b: {$ref: '#'}, c: {maximum: 65535}}}",
           "{properties: {a: {$ref: '#/$defs/a~1b%20c'}}, $defs: {a/b c: {type: string}}}",
           "{properties: {a: {$ref: '#/elsewhere/0'}}, elsewhere: [{type: string}]}",
           "{properties: {a: {$ref: '#/elsewhere'}}, elsewhere: {type: text}}",
           "{properties: {unused: {$ref: '#/missing'}}}",
           "{$defs: {unused: {$ref: '#/missing'}}}",
           "{properties: {a: {$ref: '#name'}}, $defs: {d: {$anchor: name, type: string}}}",
           "{$defs: {d: {$anchor: name}, e: {$anchor: name}}}",
           "{$defs: {d: {$id: same}, e: {$id: same}}}",
           "{$id: 'own://host/x/y', properties: {a: {$ref: '../z'}}, $defs: {d: {$id: /z, type: string}}}",
           "{$id: 'urn:own:schema', properties: {a: {$ref: 'urn:own:schema#/$defs/d'}}, $defs: {d: false}}",
           "{properties: {a: {$ref: 'values.schema.json#/$defs/d'}}, $defs: {d: false}}",
           "{properties: {a: {$ref: 'urn:not:known'}}}",
           "{properties: {a: {$ref: 'other://host/a'}}}",
           "{properties: {s: {$ref: 'http://json-schema.org/draft-07/schema#'}}}",
           "{properties: {a: {not: {$ref: 'https://json-schema.org/draft/2020-12/schema'}}}}",
           "{allOf: [{$ref: '#'}]}",
           "{$schema: 'http://json-schema.org/draft-07/schema', properties: {a: {$ref: '#n', type: array}}, "
           "definitions: {d: {$id: '#n', minimum: 2}}}",
           "{properties: {a: {$id: old, $schema: 'http://json-schema.org/draft-07/schema', dependentRequired: 1}}}",
           "{$dynamicAnchor: node, $ref: tree, required: [a], $defs: {t: {$id: tree, $dynamicAnchor: node, properties: "
           "{b: {$dynamicRef: '#node'}}}}}",
           "{$anchor: node, $ref: tree, required: [a], $defs: {t: {$id: tree, $dynamicAnchor: node, properties: {b: "
           "{$dynamicRef: '#node'}}}}}",
           "{$schema: 'https://json-schema.org/draft/2019-09/schema', $recursiveAnchor: true, $ref: tree, required: "
           "[a], $defs: {t: {$id: tree, $recursiveAnchor: true, properties: {b: {$recursiveRef: '#'}}}}}",
       }) {
    cases.push_back({yaml::write_json(yaml::read(schema)), values});
  }
  expect_same(cases);
}

INSTANTIATE_TEST_SUITE_P(Helm, SchemaAgainstHelm, ::testing::Values(3, 4), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace chartplan::chart::schema
