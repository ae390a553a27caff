#include "core/report/outline.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/object_entries.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

std::string_view prose_of(plan::Operation operation) {
  switch (operation) {
    case plan::Operation::install: return "will be installed";
    case plan::Operation::upgrade: return "will be upgraded";
    case plan::Operation::uninstall: return "will be uninstalled";
    case plan::Operation::install_or_upgrade: return "will be installed or upgraded";
    case plan::Operation::none: break;
  }
  return "needs no change";
}

std::string_view prose_of(plan::Basis basis) {
  switch (basis) {
    case plan::Basis::state: return "against a saved state";
    case plan::Basis::manifests: return "against given manifests";
    case plan::Basis::cluster: return "against the cluster";
    case plan::Basis::unknown_cluster: return "for a cluster that is not known yet";
    case plan::Basis::offline: break;
  }
  return "offline";
}

// Empty if there is no server, or nothing that it could have checked.
std::string_view prose_of_check(const plan::Plan& plan) {
  const auto changes_by = [&](plan::Judge judge) {
    return std::ranges::any_of(
        plan.changes, [&](const plan::Change& change) { return change.matters() && change.checked_by == judge; });
  };
  if (plan.basis != plan::Basis::cluster) return "";
  if (!changes_by(plan::Judge::model)) return changes_by(plan::Judge::server) ? "checked by the API server" : "";
  return changes_by(plan::Judge::server) ? "checked in part by the API server" : "not checked by the API server";
}

Entry release_entry(const plan::Plan& plan) {
  const plan::ReleaseSummary& release = plan.release;
  const plan::ChartSummary& chart = plan.chart;
  std::vector<std::string> facts;
  if (!chart.name.empty()) {
    const bool moves = !chart.deployed_version.empty() && chart.deployed_version != chart.version;
    facts.push_back(concat("chart ", chart.name, ' ', moves ? chart.deployed_version + " -> " : "", chart.version));
  }
  if (release.revision > 0) {
    facts.push_back(concat("revision ", release.revision, " is ", name_of(release.status),
                           release.made_outside ? ", made by plain Helm" : ""));
  }
  facts.push_back(concat("planned ", prose_of(plan.basis), " as Helm ", plan.helm_version));
  if (const std::string_view check = prose_of_check(plan); !check.empty()) facts.emplace_back(check);
  return {.subject = printable(concat("Release ", release.namespace_name, '/', release.name)),
          .prose = std::string(plan.blockers.empty() ? prose_of(release.operation) : "is blocked"),
          .comment = printable(join(facts, "; "))};
}

template <typename Item>
Section section_of(std::string title, const std::vector<Item>& items, std::optional<Entry> (*entry_of)(const Item&)) {
  Section section{std::move(title)};
  for (const Item& item : items) {
    if (auto entry = entry_of(item)) section.entries.push_back(std::move(*entry));
  }
  return section;
}

Section notice_section(std::string title, Symbol symbol, const Notices& notices) {
  Section section{std::move(title), symbol};
  for (const Notice& notice : notices) section.sentences.push_back(printable(notice.message));
  return section;
}

// Some blockers are among the warnings too.
Notices warnings_of(const plan::Plan& plan) {
  Notices warnings = plan.warnings;
  std::erase_if(warnings, [&](const Notice& warning) { return std::ranges::count(plan.blockers, warning) > 0; });
  return warnings;
}

Section conflict_section(const plan::Plan& plan) {
  Section section = section_of("Conflicts: the apply needs --force-conflicts", plan.changes, conflict_entry);
  for (const plan::Crd& crd : plan.crds) {
    if (auto entry = conflict_entry(crd.change)) section.entries.push_back(std::move(*entry));
  }
  return section;
}

Section assumption_section(const plan::Plan& plan) {
  Section section{"Assumptions"};
  for (const Assumption& assumption : plan.assumptions) section.sentences.push_back(printable(assumption.text));
  return section;
}

std::string tally_of(const plan::Plan& plan) {
  const auto count = [&](plan::Action action) {
    return std::ranges::count(plan.changes, action, &plan::Change::action);
  };
  std::string tally =
      concat("Plan: ", count(plan::Action::create), " to create, ", count(plan::Action::update), " to update, ");
  if (count(plan::Action::replace) > 0) append(tally, count(plan::Action::replace), " that may be replaced, ");
  append(tally, count(plan::Action::remove), " to delete");
  if (const auto left = std::ranges::count_if(plan.changes, &plan::Change::left_behind))
    append(tally, ", ", left, " left behind");
  const auto crds = std::ranges::count_if(
      plan.crds, [](auto& crd) { return crd.applied && crd.change.action != plan::Action::none; });
  if (crds > 0) append(tally, ", ", count_of(static_cast<std::size_t>(crds), "CRD"), " to install");
  if (const auto hooks = std::ranges::count_if(plan.hooks, &plan::Hook::runs)) {
    append(tally, ", ", count_of(static_cast<std::size_t>(hooks), "hook"), " to run");
  }
  return tally + '.';
}

std::string summary_of(const plan::Plan& plan, std::size_t drifted) {
  std::string summary = plan.has_changes() ? tally_of(plan) : "No changes.";
  if (drifted > 0) append(summary, ' ', count_of(drifted, "object"), drifted == 1 ? " has" : " have", " drifted.");
  if (!plan.complete) summary += " The plan is incomplete: objects may appear that are not listed.";
  if (!plan.blockers.empty()) summary += " It is blocked, and cannot be applied.";
  return summary;
}

}  // namespace

Outline outline_of(const plan::Plan& plan) {
  Outline outline;
  if (!plan.release.name.empty()) outline.release = release_entry(plan);
  const auto add = [&](Section section) {
    if (!section.entries.empty() || !section.sentences.empty()) outline.sections.push_back(std::move(section));
  };
  const bool has_failed = plan.release.status == release::Status::failed;
  Section drift =
      section_of(concat("Drift: changes made outside Helm", has_failed ? ", or left by a failed revision" : ""),
                 plan.changes, drift_entry);
  outline.summary_prose = summary_of(plan, drift.entries.size());
  add(std::move(drift));
  add(section_of("Custom resource definitions", plan.crds, crd_entry));
  add(section_of("Changes", plan.changes, change_entry));
  add(section_of("Side effects: changes that the chart does not ask for", plan.changes, side_effect_entry));
  add(section_of("Hooks", plan.hooks, hook_entry));
  add(section_of("Generated values", plan.generated, generated_entry));
  add(conflict_section(plan));
  add(assumption_section(plan));
  add(notice_section("Warnings", Symbol::change, warnings_of(plan)));
  add(notice_section("Blocked", Symbol::alert, plan.blockers));
  return outline;
}

}  // namespace chartplan::report
