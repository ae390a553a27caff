// Runs cases/*.txt, whose format README.md describes.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/table.h"
#include "tests/functions/judge.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view arrow = " ==> ";

struct Case {
  std::string file;
  std::size_t line;  // from 0
  std::string source;
  std::vector<std::string> results;  // one for each Helm version

  std::string text() const {
    return replace_all(contains(source, "{{") ? source : concat("{{ ", source, " }}"), "⏎", "\n");
  }
  std::string place() const { return concat(file, ':', line + 1, ": ", source); }
};

std::vector<Case> read_cases() {
  std::vector<Case> cases;
  const std::filesystem::directory_iterator folder("tests/functions/cases");
  for (const std::string file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    const std::string content = read_file(file);
    const auto lines = split(content, "\n");
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (lines[line].empty() || lines[line].starts_with('#')) continue;
      const auto parts = split(lines[line], arrow);
      std::vector<std::string> results(parts.begin() + 1, parts.end());
      results.resize(helm_versions().size(), results.empty() ? "" : results.back());
      cases.push_back({file, line, std::string(parts[0]), results});
    }
  }
  return cases;
}

bool agrees(const Verdict& verdict, std::string_view result) {
  if (verdict.failed && take_prefix(result, "error: ")) return contains(verdict.text, result);
  return result == (verdict.failed ? "error" : verdict.shown());
}

void record(Case changed) {
  auto& results = changed.results;
  while (results.size() > 1 && results.back() == results[results.size() - 2]) results.pop_back();
  const std::string line = concat(changed.source, arrow, join(results, arrow));
  const std::string content = read_file(changed.file);
  auto lines = split(content, "\n");
  lines[changed.line] = line;
  std::ofstream(changed.file) << join(lines, "\n");
}

TEST(Cases, AreWhatWeGive) {
  for (const Case& each : read_cases()) {
    for (std::size_t version = 0; version < each.results.size(); ++version) {
      const HelmVersion& helm = helm_versions()[version];
      const Verdict ours = our_verdict(each.text(), helm);
      if (agrees(ours, each.results[version])) continue;
      ADD_FAILURE() << each.place() << "\n  Helm " << helm.major << ": " << each.results[version]
                    << "\n    ours: " << ours.shown();
      break;
    }
  }
}

TEST(Cases, AreTheSameWhenTheValuesAreSecret) {
  const HelmVersion& helm = helm_versions()[0];
  for (const Case& each : read_cases()) {
    const Verdict ours = our_verdict(each.text(), helm, Dot::secret);
    const bool is_same = ours.failed ? each.results[0].starts_with("error") : agrees(ours, each.results[0]);
    EXPECT_TRUE(is_same) << each.place() << "\n  Helm: " << each.results[0] << "\n  ours: " << ours.shown();
  }
}

TEST(Cases, AreWhatHelmGives) {
  const bool records = std::getenv("CHARTPLAN_RECORD") != nullptr;
  std::vector<Case> cases = read_cases();
  std::vector<std::string> texts;
  std::ranges::transform(cases, std::back_inserter(texts), &Case::text);
  for (std::size_t version = 0; version < helm_versions().size(); ++version) {
    const HelmVersion& helm = helm_versions()[version];
    REQUIRE_HELM(helm.major);
    const std::vector<Verdict> verdicts = helm_verdicts(texts, helm);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (agrees(verdicts[i], cases[i].results[version])) continue;
      EXPECT_TRUE(records) << cases[i].place() << "\n  Helm " << helm.major << " gives " << verdicts[i].shown();
      cases[i].results[version] = verdicts[i].shown();
      if (records) record(cases[i]);
    }
  }
}

// Words in actions, but not fields, variables or the content of strings.
void add_names_called(std::string_view text, std::set<std::string>& names) {
  const auto is_word = [](char c) { return is_alnum(c) || c == '_' || c == '.' || c == '$'; };
  bool in_action = false;
  while (!text.empty()) {
    if (take_prefix(text, in_action ? "}}" : "{{")) {
      in_action = !in_action;
    } else if (in_action && is_word(text[0])) {
      names.emplace(take_while(text, is_word));
    } else if (const char quote = take_bytes(text, 1)[0]; in_action && (quote == '"' || quote == '`')) {
      while (!text.empty() && text[0] != quote) take_bytes(text, quote == '"' && text[0] == '\\' ? 2 : 1);
      take_bytes(text, 1);
    }
  }
}

TEST(Cases, CallEveryFunction) {
  std::set<std::string> called;
  for (const Case& each : read_cases()) {
    if (!each.results[0].starts_with("error")) add_names_called(each.text(), called);
  }
  called.insert({"call", "fail"});  // these cannot succeed
  for (const auto& [name, function] : functions::function_table(helm_versions()[0])) {
    EXPECT_TRUE(called.contains(std::string(name))) << "no case calls " << name << " with success";
  }
}

TEST(FunctionTable, HasAsManyFunctionsAsHelm) {
  EXPECT_EQ(functions::function_table(helm_version(4)).size(), 240U);
  EXPECT_EQ(functions::function_table(helm_version(3)).size(), 238U);
}

}  // namespace
}  // namespace chartplan::testing
