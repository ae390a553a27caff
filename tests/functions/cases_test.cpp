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

std::vector<std::string> results_for_each_helm(std::span<const std::string_view> written) {
  std::vector<std::string> results;
  for (const HelmVersion& helm : helm_versions()) {
    std::string_view next = written.empty() ? "" : written.front();
    if (results.empty() || take_prefix(next, concat(helm.version, ": "))) {
      results.emplace_back(next);
      if (!written.empty()) written = written.subspan(1);
    } else {
      results.push_back(results.back());
    }
  }
  EXPECT_TRUE(written.empty()) << "this result names no Helm, or is out of order: " << written.front();
  return results;
}

std::vector<Case> read_cases() {
  std::vector<Case> cases;
  const std::filesystem::directory_iterator folder("tests/functions/cases");
  for (const std::string file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    const std::string content = read_file(file);
    const auto lines = split(content, "\n");
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (lines[line].empty() || lines[line].starts_with('#')) continue;
      const auto parts = split(lines[line], arrow);
      cases.push_back({file, line, std::string(parts[0]), results_for_each_helm(std::span(parts).subspan(1))});
    }
  }
  return cases;
}

bool agrees(const Verdict& verdict, std::string_view result) {
  if (result == "differs") return true;
  if (verdict.failed && take_prefix(result, "error: ")) return contains(verdict.text, result);
  return result == (verdict.failed ? "error" : verdict.shown());
}

void record(const Case& changed) {
  const auto& results = changed.results;
  std::string line = concat(changed.source, arrow, results.front());
  for (std::size_t i = 1; i < results.size(); ++i) {
    if (results[i] != results[i - 1]) append(line, arrow, helm_versions()[i].version, ": ", results[i]);
  }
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
      ADD_FAILURE() << each.place() << "\n  Helm " << helm.version << ": " << each.results[version]
                    << "\n    ours: " << ours.shown();
      break;
    }
  }
}

TEST(Cases, AreTheSameWhenTheValuesAreSecret) {
  const HelmVersion& helm = helm_versions().front();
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
    REQUIRE_HELM(helm);
    const std::vector<Verdict> verdicts = helm_verdicts(texts, helm);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (agrees(verdicts[i], cases[i].results[version])) continue;
      EXPECT_TRUE(records) << cases[i].place() << "\n  Helm " << helm.version << " gives " << verdicts[i].shown();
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
  for (const auto& [name, function] : functions::function_table(helm_versions().front())) {
    EXPECT_TRUE(called.contains(std::string(name))) << "no case calls " << name << " with success";
  }
}

TEST(FunctionTable, HasAsManyFunctionsAsHelm) {
  EXPECT_EQ(functions::function_table(helm_versions().front()).size(), 251U);
  EXPECT_EQ(functions::function_table(helm_version(4)).size(), 240U);
  EXPECT_EQ(functions::function_table(helm_version(3)).size(), 238U);
}

}  // namespace
}  // namespace chartplan::testing
