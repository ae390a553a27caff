#include "core/report/overview.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/object_entries.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

std::string counts_of(const plan::Plan& plan) {
  const auto count = [&](plan::Action action) {
    return std::ranges::count(plan.changes, action, &plan::Change::action);
  };
  if (!plan.has_changes()) return "";
  return concat('+', count(plan::Action::create), " ~", count(plan::Action::update) + count(plan::Action::replace),
                " -", count(plan::Action::remove), plan.complete ? "" : ", incomplete");
}

std::string codes_of(const Notices& risks) {
  std::map<NoticeCode, std::size_t> counts;
  for (const Notice& risk : risks) ++counts[risk.code];
  std::vector<std::string> codes;
  for (const auto& [code, count] : counts)
    codes.push_back(concat(name_of(code), count > 1 ? concat(" (", count, ')') : ""));
  return join(codes, ", ");
}

Overview::Row row_of(const TitledPlan& titled, std::size_t number, Interface interface) {
  const plan::Plan& plan = titled.plan;
  Overview::Row row{.plan = &plan,
                    .wording = {interface, titled.is_of_set},
                    .title = printable(titled.title),
                    .prose = verdict_of(plan),
                    .chart = chart_text(plan.chart),
                    .counts_prose = counts_of(plan),
                    .risks_prose = codes_of(plan.risks)};
  if (plan.release.name.empty()) {
    row.subject = row.title.empty() ? concat("plan ", number) : row.title;
    if (plan.has_changes()) row.prose = "has changes";
  } else {
    row.subject = printable(concat(plan.release.namespace_name, '/', plan.release.name));
    if (!row.title.empty()) append(row.subject, " (", row.title, ')');
  }
  if (plan.has_changes()) row.symbol = Symbol::change;
  if (plan.release.operation == plan::Operation::install) row.symbol = Symbol::add;
  if (plan.release.operation == plan::Operation::uninstall) row.symbol = Symbol::remove;
  if (!plan.blockers.empty()) row.symbol = Symbol::alert;

  const bool is_risky =
      std::ranges::any_of(plan.risks, [](const Notice& it) { return it.code != NoticeCode::restart; });
  if (!plan.has_changes()) row.weight = Weight::background;
  if (is_risky) row.weight = Weight::risk;
  if (!plan.blockers.empty()) row.weight = Weight::blocker;
  row.has_report = row.weight != Weight::background || !plan.warnings.empty() || !plan.risks.empty() ||
                   !plan.complete || std::ranges::any_of(plan.changes, has_drifted);
  return row;
}

std::vector<Section> sections_of(const Remarks& remarks, Interface interface) {
  Section warnings{.prose = "Warnings", .weight = Weight::risk};
  for (const Notice& warning : Wording{.interface = interface, .is_of_set = true}.advised(remarks.warnings))
    warnings.points.push_back({Symbol::alert, std::string(name_of(warning.code)), printable(warning.message)});
  Section hooks{.prose = "Hooks, which an apply runs on its own machine if it is allowed to", .weight = Weight::risk};
  for (const std::string& hook : remarks.hooks) hooks.points.push_back({.text = printable(hook)});

  std::vector<Section> sections{std::move(warnings), std::move(hooks)};
  std::erase_if(sections, [](const Section& section) { return section.points.empty(); });
  return sections;
}

}  // namespace

Overview overview_of(std::span<const TitledPlan> plans, const Remarks& remarks, Interface interface) {
  Overview overview{.sections = sections_of(remarks, interface)};
  for (const TitledPlan& titled : plans) overview.rows.push_back(row_of(titled, overview.rows.size() + 1, interface));
  std::ranges::stable_sort(overview.rows, {}, &Overview::Row::weight);

  std::vector<std::string> counts;
  const auto add = [&](std::string_view prose, const auto& test) {
    if (const auto count = std::ranges::count_if(plans, test, &TitledPlan::plan))
      counts.push_back(concat(count, prose));
  };
  add(" with changes", [](const plan::Plan& plan) { return plan.has_changes(); });
  add(" without changes", [](const plan::Plan& plan) { return !plan.has_changes(); });
  add(" blocked", [](const plan::Plan& plan) { return !plan.blockers.empty(); });
  add(" with risks", [](const plan::Plan& plan) { return !plan.risks.empty(); });
  overview.summary_prose = concat(count_of(plans.size(), "plan"), counts.empty() ? "" : ": ", join(counts, ", "), '.');
  return overview;
}

Outline outline_of(const Overview::Row& row, Detail detail) {
  const Budget budget(Budget::limits(), Budget::cancellation());  // the limits are for each plan
  Outline outline = outline_of(*row.plan, detail, row.wording);
  if (!outline.release) {
    outline.release = {.subject = row.subject, .prose = row.prose};
  } else if (!row.title.empty()) {
    append(outline.release->subject, " (", row.title, ')');
  }
  return outline;
}

}  // namespace chartplan::report
