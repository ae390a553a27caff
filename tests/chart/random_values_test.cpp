// Seeded random charts, values and --set expressions. --gtest_repeat=N --gtest_shuffle tries other seeds.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/base/error.h"
#include "core/chart/effective.h"
#include "core/chart/user_values.h"
#include "core/chart/values/tables.h"
#include "core/yaml/yaml.h"
#include "tests/chart/charts.h"

namespace chartplan::chart {
namespace {

using testing::ChartFiles;

class Dice {
 public:
  Dice() : engine_(GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 1) {}

  bool one_in(std::size_t count) { return engine_() % count == 0; }
  std::string pick(const std::vector<std::string>& choices) { return choices[engine_() % choices.size()]; }

  // Few keys, so that maps meet.
  std::string value(int depth) {
    return depth > 0 && !one_in(3) ? map(depth)
                                   : pick({"null", "null", "true", "false", "1", "text", "[{a: null}]", "{}"});
  }

  std::string map(int depth, std::string entries = "") {
    for (const auto* key : {"a", "b", "c"}) {
      if (!one_in(3)) append(entries, key, ": ", value(depth - 1), ", ");
    }
    return concat('{', entries, '}');
  }

  // For the chart at that level of the umbrella.
  std::string values(int level) {
    const std::vector<std::vector<std::string>> subcharts{{"mid", "twin"}, {"leaf", "bud"}, {}};
    std::string entries;
    if (!one_in(3)) append(entries, "global: ", one_in(12) ? value(0) : map(3), ", ");
    if (one_in(3)) append(entries, "tags: ", map(1), ", ");
    if (one_in(2)) append(entries, "exports: ", map(3), ", ");
    for (const std::string& name : subcharts.at(level)) {
      if (one_in(2)) append(entries, name, ": ", one_in(40) ? value(0) : values(level + 1), ", ");
    }
    return map(3, entries);
  }

  std::string dependencies(const std::string& name, const std::string& alias) {
    const auto entry = [&](const std::string& used_name) {
      std::string text = concat("{name: ", name, ", version: ", one_in(8) ? "2.x" : "1.x");
      if (used_name != name) append(text, ", alias: ", used_name);
      if (one_in(2)) append(text, ", condition: '", used_name, pick({".a", ".b.c", ".a,global.b", ".c, a"}), "'");
      if (one_in(2)) append(text, ", tags: ", pick({"[a]", "[a, b]"}));
      if (one_in(2)) {
        append(text, ", import-values: [", pick({"a", "b, c", "{child: a, parent: b}", "{child: b, parent: .}, a"}),
               "]");
      }
      return text + "},";
    };
    if (one_in(8)) return pick({"", "dependencies: []"});
    const std::string first = one_in(4) ? "" : entry(name);
    return concat("dependencies: [", first, one_in(3) ? "" : entry(alias), "]");
  }

  // Three levels of charts, and two files of the user's values.
  ChartFiles umbrella() {
    return {{"Chart.yaml", testing::chart_yaml("demo", dependencies("mid", "twin"))},
            {"values.yaml", values(0)},
            {"one.yaml", values(0)},
            {"two.yaml", one_in(2) ? values(0) : ""},
            {"charts/mid/Chart.yaml", testing::chart_yaml("mid", dependencies("leaf", "bud"))},
            {"charts/mid/values.yaml", values(1)},
            {"charts/mid/charts/leaf/Chart.yaml", testing::chart_yaml("leaf")},
            {"charts/mid/charts/leaf/values.yaml", values(2)}};
  }

  std::string set_expression(const std::string& root, bool is_json) {
    std::string text;
    do {
      append(text, text.empty() ? "" : ",", root);
      while (!one_in(3)) text += pick({".a", ".b", ".a", "[0]", "[1]", "[+0]", ".é", ".a\\.b", ". "});
      if (one_in(12)) text += pick({".", "[", "[x]", "[-1]", "[0]z", "\\", ",", "..a"});
      if (!one_in(15)) text += '=';
      text += is_json ? pick({"1", "-1.5e3", "null", " true ", "", "[1,{}]", R"({"a":"}\","})", R"("x")", "{", "x"})
                      : pick({"1",    "-0",    "+7",   "007",        "1.5",    "0",   "9223372036854775808",
                              "TRUE", "False", "nUll", "",           "",       "x y", "a\\,b",
                              "a=b",  "\\\\",  "{}",   "{1,null,x}", "{a\\}}", "{a",  " {a}",
                              "+-1"});
    } while (one_in(3));
    return text;
  }

 private:
  std::mt19937 engine_;
};

// As JSON, or "refused".
std::string values_in_helm(testing::Helm version, ChartFiles files, const std::vector<std::string>& flags) {
  files["templates/values.yaml"] = "# {{ toJson .Values }}";
  const testing::Outcome helm = testing::helm_template(version, files, flags);
  return helm.status != 0 ? "refused" : std::string(split(helm.out, "\n").at(2).substr(2));
}

std::string or_refused(const auto& compute) {
  try {
    return yaml::write_json(compute());
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::values) << error.what();
    return "refused";
  }
}

Value user_values_in(const ChartFiles& files, const HelmVersion& helm, std::vector<Placement> placements = {}) {
  return merge_user_values({.documents = {{"one", files.at("one.yaml")}, {"two", files.at("two.yaml")}},
                            .placements = std::move(placements)},
                           helm);
}

std::string text_of(const ChartFiles& files) {
  std::string text;
  for (const auto& [path, content] : files) append(text, "== ", path, '\n', content, '\n');
  return text;
}

class RandomValues : public ::testing::TestWithParam<testing::Helm> {
 protected:
  void SetUp() override { REQUIRE_HELM(GetParam()); }
};

TEST_P(RandomValues, CoalesceAsInHelm) {
  const HelmVersion& helm = *GetParam();
  Dice dice;
  for (int round = 0; round < 40; ++round) {
    const ChartFiles files = dice.umbrella();
    ASSERT_EQ(
        or_refused([&] { return settle(*testing::chart_of(files), user_values_in(files, helm), {}, helm).values; }),
        values_in_helm(helm, files, {"-f", "one.yaml", "-f", "two.yaml"}))
        << text_of(files);
  }
}

// Each expression has a root key of its own, so that one run of Helm takes all that are well formed.
TEST_P(RandomValues, SetExpressionsParseAsInHelm) {
  const HelmVersion& helm = *GetParam();
  using Member = std::vector<std::string> ValueSources::*;
  const std::pair<std::string, Member> forms[] = {{"--set", &ValueSources::set},
                                                  {"--set-string", &ValueSources::set_string},
                                                  {"--set-json", &ValueSources::set_json},
                                                  {"--set-literal", &ValueSources::set_literal}};
  Dice dice;
  for (const auto& [flag, member] : forms) {
    ValueSources accepted;
    std::vector<std::string> flags;
    int refusals_to_check = 5;
    for (int i = 0; i < 300; ++i) {
      ValueSources one;
      const std::string expression =
          (one.*member).emplace_back(dice.set_expression(concat('k', i), flag == "--set-json"));
      if (or_refused([&] { return merge_user_values(one, helm); }) != "refused") {
        (accepted.*member).push_back(expression);
        flags.insert(flags.end(), {flag, expression});
      } else if (std::ranges::count(expression, '[') == std::ranges::count(expression, ']') &&
                 refusals_to_check-- > 0) {
        // Helm 4 silently drops an expression whose index is not closed.
        EXPECT_EQ(values_in_helm(helm, {}, {flag, expression}), "refused") << flag << ' ' << expression;
      }
    }
    const Value ours = merge_user_values(accepted, helm);
    const Value theirs = yaml::read(values_in_helm(helm, {}, flags));
    ASSERT_TRUE(theirs.is_map()) << flag;
    for (const std::string& expression : accepted.*member) {
      const std::string root = expression.substr(0, expression.find_first_not_of("k0123456789"));
      EXPECT_EQ(yaml::write_json(ours[root]), yaml::write_json(theirs[root])) << flag << ' ' << expression;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Helm, RandomValues, ::testing::ValuesIn(testing::every_helm()),
                         ::testing::PrintToStringParamName());

// Whether all that `planned` shows as known is so in `real`.
bool predicts(const Value& planned, const Value& real) {
  if (planned.is_unknown()) return true;
  if (!planned.is_map() || !real.is_map()) return identical(planned, real);
  const auto is_predicted = [&](const Value::Entry& entry) {
    const auto known = entry_of(planned.map(), entry.key.string());
    return known && predicts(*known, entry.value);
  };
  const auto is_there = [&](const Value::Entry& entry) {
    return entry.value.is_unknown() || real.map().contains(entry.key.string());
  };
  return std::ranges::all_of(real.map(), is_predicted) && std::ranges::all_of(planned.map(), is_there);
}

// Whether some series of answers that starts with these gives a prediction of `real`.
bool some_branch_predicts(const auto& plan, const Value& real, std::vector<bool> answers = {}) {
  std::size_t asked = 0;
  const Value planned = plan([&](const Value& /*hole*/) {
    ++asked;
    return asked <= answers.size() && answers[asked - 1];
  });
  if (asked <= answers.size()) return predicts(planned, real);
  answers.push_back(true);
  if (some_branch_predicts(plan, real, answers)) return true;
  answers.back() = false;
  return some_branch_predicts(plan, real, answers);
}

TEST(RandomHoles, WhatCoalescingShowsAsKnownHoldsOnceTheyAreFilled) {
  Dice dice;
  int compared = 0;
  for (int round = 0; round < 400; ++round) {
    const HelmVersion& helm = helm_versions()[static_cast<std::size_t>(round) % helm_versions().size()];
    const ChartFiles files = dice.umbrella();
    const auto chart = testing::chart_of(files);
    const std::string path =
        dice.pick({"a", "a.b", "tags", "global", "global.a", "global.a.b", "mid", "mid.a", "mid.global", "mid.global.a",
                   "mid.global.a.b", "twin.leaf", "mid.leaf.global"});
    const Value filling = yaml::read(dice.one_in(4) ? dice.value(0) : dice.values(2));
    const Value hole =
        testing::unknown_input(path, filling.is_map() && dice.one_in(2) ? UnknownType::map : UnknownType::any);
    const auto settled_with = [&](const Value& value, const Decide& decide) {
      try {
        return settle(*chart, user_values_in(files, helm, {{path, value}}), {}, helm, decide).values;
      } catch (const Error&) {
        return Value();
      }
    };
    const Value real = settled_with(filling, {});
    if (real.is_nil()) continue;
    ++compared;
    ASSERT_TRUE(some_branch_predicts([&](const Decide& decide) { return settled_with(hole, decide); }, real))
        << "Helm " << helm.version << ", " << path << " = " << display(filling) << '\n'
        << text_of(files);
  }
  EXPECT_GT(compared, 200);
}

}  // namespace
}  // namespace chartplan::chart
