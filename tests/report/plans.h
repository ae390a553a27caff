// Plans made by hand, and their reports.
#pragma once

#include <gtest/gtest.h>

#include "core/manifest/content.h"
#include "core/plan/plan.h"
#include "core/report/report.h"
#include "tests/manifest/marked_yaml.h"

namespace chartplan::testing {

inline plan::DraftChange reported_change(const Value& before, const Value& after) {
  using plan::Action;
  plan::DraftChange change{
      .identity = manifest::identity_of(after.is_nil() ? before : after), .before = before, .after = after};
  change.action = before.is_nil() ? Action::create : (after.is_nil() ? Action::remove : Action::update);
  if (change.action == Action::update) change.fields = manifest::diff(before, after);
  return change;
}

inline plan::Draft plan_with(std::vector<plan::DraftChange> changes) {
  return {.release = {.namespace_name = "apps", .operation = plan::Operation::upgrade}, .changes = std::move(changes)};
}

inline Value config_map_with(std::string_view name, std::string_view key, const Value& text) {
  const Value object = object_of(config_map_type, concat("metadata: {name: ", name, "}"));
  return manifest::with_entry(object, "data", Value::of_map({{key, text}}));
}

inline std::string text_of(const plan::Draft& draft, report::Detail detail = report::Detail::normal) {
  return report::text_report(redact(draft), {detail});
}
inline std::string markdown_of(const plan::Draft& draft) { return report::markdown_report(redact(draft)); }
inline std::string html_of(const plan::Draft& draft) { return report::html_report(redact(draft)); }

// The lines under the headings of objects, less their margin.
inline std::string bodies_in(const std::string& report) {
  std::string body;
  for (const std::string_view line : split(report, "\n")) {
    if (line.starts_with("      ")) append(body, '\n', line.substr(6));
  }
  return body;
}

inline std::size_t count_in(std::string_view text, std::string_view part) { return split(text, part).size() - 1; }

// What make(0), make(1) and so on give, one after the other.
template <typename Make>
std::string series_of(int count, const Make& make) {
  std::string text;
  for (int number = 0; number < count; ++number) text += make(number);
  return text;
}

#define EXPECT_SAYS(report, part) EXPECT_PRED2(::chartplan::contains, report, part)
#define EXPECT_OMITS(report, part) EXPECT_FALSE(::chartplan::contains(report, part)) << (report)

}  // namespace chartplan::testing
