// Gives the same texts to Helm's template functions and to core/yaml, many in one run of Helm.
#include <gtest/gtest.h>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"
#include "tests/support/helm.h"
#include "tests/yaml/random_documents.h"

namespace chartplan::yaml {
namespace {

using testing::Dice;
using Texts = std::vector<std::string>;

template <typename Make>
Texts many(std::size_t count, Make make) {
  Dice dice;
  Texts texts(count);
  for (std::string& text : texts) text = make(dice);
  return texts;
}

// Each is a list of one, since the readers of templates take no bare scalar.
Texts trees_as_json() {
  return many(1500, [](Dice& dice) { return write_json(Value::of_list({testing::random_tree(dice)})); });
}

// As a template function gives it: without the last line break, and empty after a fault.
std::string shown_by(std::string (*writer)(const Value&), const Value& value) {
  try {
    std::string text = writer(value);
    if (text.ends_with('\n')) text.pop_back();
    return text;
  } catch (const Error&) {
    return "";
  }
}

constexpr std::string_view misfit = "the document is of another type";

// As `fromYaml | toJson` or `fromJsonArray | toJson` gives it.
std::string shown_after(Value (*reader)(std::string_view), std::string_view text, Kind wanted) {
  try {
    const Value value = reader(text);
    if (value.is_nil()) return wanted == Kind::map ? "{}" : "null";
    return value.kind() == wanted ? write_json(value) : std::string(misfit);
  } catch (const Error& error) {
    return write_json(wanted == Kind::map ? Value::of_map({{"Error", error.message()}})
                                          : Value::of_list({error.message()}));
  }
}

std::string after_from_yaml(const std::string& text) { return shown_after(read, text, Kind::map); }

// The known differences: where Helm goes on to print a value of the document, our message stops, and go-yaml can
// notice a missing colon some lines later than libyaml.
bool agree(std::string_view ours, std::string_view helms) {
  if (ours == misfit) return contains(helms, "cannot unmarshal");
  if (contains(ours, "map key")) return contains(helms, "map key");
  constexpr std::string_view no_colon = "could not find expected ':'";
  return ours == helms || (contains(ours, no_colon) && contains(helms, no_colon));
}

class YamlAgainstHelm : public ::testing::TestWithParam<testing::Helm> {
 protected:
  void SetUp() override { REQUIRE_HELM(GetParam()); }

  static void expect_same(std::string_view pipeline, const Texts& inputs, std::string (*ours)(const std::string&)) {
    Texts encoded;
    for (const std::string& input : inputs) encoded.push_back(to_base64(input));
    const std::string text =
        concat("kind: Answers\n{{ range splitList \" \" (.Files.Get \"cases\") }}\n#>{{ b64dec . | ", pipeline,
               " | b64enc }}{{ end }}\n");
    const auto outcome =
        testing::helm_template(GetParam(), {{"cases", join(encoded, " ")}, {"templates/a.yaml", text}});
    const auto answers = split(outcome.out, "\n#>");
    ASSERT_EQ(answers.size(), inputs.size() + 1) << outcome.err;
    for (std::size_t i = 0, faults = 0; i < inputs.size() && faults < 8; ++i) {
      const std::string helms = from_base64(answers[i + 1]).value_or("not base64");
      const std::string our = ours(inputs[i]);
      if (agree(our, helms)) continue;
      ++faults;
      ADD_FAILURE() << "input: " << go_quote(inputs[i]) << "\n ours: " << go_quote(our)
                    << "\n Helm: " << go_quote(helms);
    }
  }
};

TEST_P(YamlAgainstHelm, WritesRandomTreesAsToYaml) {
  expect_same("fromJsonArray | first | toYaml", trees_as_json(),
              [](const std::string& json) { return shown_by(write, read_json(json).items()[0]); });
}

TEST_P(YamlAgainstHelm, WritesRandomTreesAsToYamlPretty) {
  expect_same("fromJsonArray | first | toYamlPretty", trees_as_json(),
              [](const std::string& json) { return shown_by(write_pretty, read_json(json).items()[0]); });
}

TEST_P(YamlAgainstHelm, WritesRandomTreesAsToPrettyJsonAndToRawJson) {
  const Texts trees = trees_as_json();
  expect_same("fromJsonArray | toPrettyJson", trees,
              [](const std::string& json) { return write_json(read_json(json), {.indent = true}); });
  expect_same("fromJsonArray | toRawJson", trees,
              [](const std::string& json) { return write_json(read_json(json), {.escape_html = false}); });
}

TEST_P(YamlAgainstHelm, WritesRawBytesAndLongKeys) {
  const Texts texts{"a\xFF",
                    std::string(51, '\xC0'),
                    std::string(200, '\x80'),
                    std::string(128, 'k'),
                    std::string(129, 'k'),
                    std::string(1022, 'k'),
                    std::string(1023, 'k'),
                    "a \u0085 b",
                    "\uFFFE",
                    std::string("a\0b", 3)};
  expect_same(R"(dict "a" | toYaml)", texts,
              [](const std::string& text) { return shown_by(write, Value::of_map({{"a", text}})); });
  expect_same(R"(dict "a" | toYamlPretty)", texts,
              [](const std::string& text) { return shown_by(write_pretty, Value::of_map({{"a", text}})); });
  expect_same("dict | toYaml", texts,
              [](const std::string& text) { return shown_by(write, Value::of_map({{text, ""}})); });
  expect_same("dict | toYamlPretty", texts,
              [](const std::string& text) { return shown_by(write_pretty, Value::of_map({{text, ""}})); });
}

TEST_P(YamlAgainstHelm, ReadsJsonWithTypos) {
  const auto damaged = [](Dice& dice) {
    return testing::with_typos(dice, write_json(Value::of_list({testing::random_tree(dice, 2)})));
  };
  expect_same("fromJsonArray | toJson", many(2000, damaged), [](const std::string& text) {
    return shown_after([](std::string_view json) { return read_json(json); }, text, Kind::list);
  });
}

TEST_P(YamlAgainstHelm, TypesScalarsAsValuesAndAsKeys) {
  const auto entry = [](Dice& dice) {
    const std::string text = testing::random_scalar_text(dice);
    return dice.one_in(2) ? concat("a: ", text) : concat(text, ": a");
  };
  expect_same("fromYaml | toJson", many(2000, entry), after_from_yaml);
}

TEST_P(YamlAgainstHelm, ReadsRandomDocuments) {
  expect_same("fromYaml | toJson", many(1500, testing::random_yaml), after_from_yaml);
}

TEST_P(YamlAgainstHelm, ReadsDocumentsWithTypos) {
  const auto damaged = [](Dice& dice) { return testing::with_typos(dice, testing::random_yaml(dice)); };
  expect_same("fromYaml | toJson", many(2000, damaged), after_from_yaml);
}

TEST_P(YamlAgainstHelm, ReadsTheCornersOfTheSyntax) {
  const Texts texts{
      "",
      "# nothing",
      "--- {a: 1}",
      "{a: 1} # note\n",
      "a: &one 1\nb:\n- &two 'x' # note\n- *one\nc: &one goes\n  on\nd: *one\ne: *two",
      "a: 9223372036854775000",
      "a: 1\n---\nb: [",
      "a: 1\n...\n",
      "\uFEFFa: 1",
      "a: 1\r\nb: 2\rc: 3",
      std::string("\xFF\xFE"
                  "a\0:\0 \0"
                  "1\0",
                  10),
      "a: \xFF",
      "a: \x01",
      "a: &x [*x]",
      "a: &x [&x 1, *x]\nb: *x",
      "? [a]\n: 1",
      "~: 1",
      "a: .inf\na: 1",
      "\"<<\": {a: 1}",
      "a: &l [{b: 1}]\n<<: *l",
      "a: !!binary /w==",
      "a: !!set {b, c}",
      "%YAML 1.1\n---\na: 1",
      "%YAML 1.2\n---\na: 1",
      "%YAML 1.3\n---\na: 1",
      R"(a: "\/")",
      R"(a: "\\/")",
      R"(a: "it\'s")",
      R"(a: "\\'")",
      R"(a: 'b\')",
      "a: [x:]",
      "a: {b:}",
      "a: [x:, y]",
      "a: [x?y]",
      "a: [http://x/y?z=1]",
      "a: {b: c:d}",
      "a: [b:c]",
      "a: ['x?y']",
      "a: [? x]",
      "a: [x:[y]]",
      "a: 1\n\uFEFFb: 2",
      "a: \"\\'é\\'\n  b\\/\"",
      "a: !t,[] b",
  };
  expect_same("fromYaml | toJson", texts, after_from_yaml);
}

INSTANTIATE_TEST_SUITE_P(Helm, YamlAgainstHelm, ::testing::ValuesIn(testing::newest_helms()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace chartplan::yaml
