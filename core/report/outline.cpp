#include "core/report/outline.h"

#include <algorithm>

#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/first_screen.h"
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

std::string_view basis_of(const plan::Plan& plan) {
  switch (plan.basis) {
    case plan::Basis::state: return plan.release.revision == 0 ? "against its base" : "against a saved state";
    case plan::Basis::manifests: return "against given manifests";
    case plan::Basis::cluster: return "against the cluster";
    case plan::Basis::unknown_cluster: return "for a cluster that is not known yet";
    case plan::Basis::offline: break;
  }
  return "offline";
}

// Empty if there is no server, or nothing that it could have checked.
std::string prose_of_check(const plan::Plan& plan) {
  const auto changes_by = [&](plan::Judge judge) {
    return std::ranges::any_of(
        plan.changes, [&](const plan::Change& change) { return change.matters() && change.checked_by == judge; });
  };
  if (plan.basis != plan::Basis::cluster) return "";
  if (!changes_by(plan::Judge::model)) return changes_by(plan::Judge::server) ? "checked by the API server" : "";
  const bool has_unknowns = std::ranges::any_of(plan.changes, [](const plan::Change& change) {
    return change.checked_by == plan::Judge::model && marks_of(change.after).holes;
  });
  return concat(changes_by(plan::Judge::server) ? "checked in part" : "not checked", " by the API server",
                has_unknowns ? ", which is not asked about objects with unknowns" : "");
}

Entry release_entry(const plan::Plan& plan) {
  const plan::ReleaseSummary& release = plan.release;
  std::vector<std::string> facts;
  if (!plan.chart.name.empty()) facts.push_back("chart " + chart_text(plan.chart));
  if (const plan::Signer& signer = plan.chart.origin.signer; !signer.fingerprint.empty()) {
    facts.push_back("signed by " + (signer.name.empty() ? signer.fingerprint : signer.name));
  }
  if (release.revision > 0) {
    facts.push_back(concat("revision ", release.revision, " is ", name_of(release.status),
                           release.made_outside ? ", made by plain Helm" : ""));
  }
  facts.push_back(concat("planned ", basis_of(plan), " as Helm ", plan.helm_version));
  if (std::string check = prose_of_check(plan); !check.empty()) facts.push_back(std::move(check));
  return {.subject = printable(concat("Release ", release.namespace_name, '/', release.name)),
          .prose = verdict_of(plan),
          .comment = printable(join(facts, "; ")),
          .weight = Weight::verdict};
}

template <typename Item, typename EntryOf>
void add_entries(Section& section, const std::vector<Item>& items, const EntryOf& entry_of) {
  for (const Item& item : items) {
    if (auto entry = entry_of(item)) section.entries.push_back(std::move(*entry));
  }
}

// The sections after the first screen, in the order of a report. Some are empty.
class Details {
 public:
  Details(const plan::Plan& plan, const Bodies& bodies, const Wording& wording)
      : plan_(plan), bodies_(bodies), wording_(wording) {}

  std::vector<Section> sections() const {
    const bool has_failed = plan_.release.status == release::Status::failed;
    return {
        conflicts(),
        about_changes(concat("Drift: changes made outside Helm", has_failed ? ", or left by a failed revision" : ""),
                      drift_entry),
        about_changes("Side effects: changes that the chart does not ask for", side_effect_entry),
        changes(),
        shared("Shared changes", bodies_.shared()),
        with_crds({"Custom resource definitions"}, true),
        hooks(),
        generated(),
        assumptions(),
        with_crds(shared("Custom resource definitions that Helm will not apply", bodies_.shared_unapplied()), false)};
  }

 private:
  Section about_changes(std::string title, std::optional<Entry> (*entry_of)(const plan::Change&, const Bodies&)) const {
    Section section{std::move(title)};
    add_entries(section, plan_.changes, [&](const plan::Change& change) { return entry_of(change, bodies_); });
    return section;
  }

  Section changes() const {
    Section section = about_changes("Changes", change_entry);
    if (bodies_.causes().are_the_charts_by_default())
      section.points = {{.text = "Where no cause is given, it is the chart."}};
    if (bodies_.folds()) std::ranges::stable_sort(section.entries, {}, &Entry::weight);
    return section;
  }

  Section conflicts() const {
    Section section{std::string(wording_.heading_of_conflicts())};
    add_entries(section, plan_.changes, conflict_entry);
    add_entries(section, plan_.crds, [](const plan::Crd& crd) { return conflict_entry(crd.change); });
    return section;
  }

  Section shared(std::string title, const SharedChanges& changes) const {
    Section section{std::move(title)};
    for (const SharedChanges::Group& group : changes.groups()) {
      section.entries.push_back(shared_entry(group, bodies_, plan_.release.namespace_name));
    }
    return section;
  }

  Section with_crds(Section section, bool applied) const {
    for (Entry& entry : section.entries) {
      entry.prose = "differ alike";
      entry.weight = Weight::unapplied;
    }
    add_entries(section, plan_.crds,
                [&](const plan::Crd& crd) { return crd.applied == applied ? crd_entry(crd, bodies_) : std::nullopt; });
    return section;
  }

  Section hooks() const {
    Section section{"Hooks"};
    add_entries(section, plan_.hooks, [&](const plan::Hook& hook) { return hook_entry(hook, bodies_); });
    return section;
  }

  Section generated() const {
    return {.prose = "Generated values", .entries = generated_entries(plan_.generated, bodies_.folds())};
  }

  Section assumptions() const {
    Section section{"Assumptions", Weight::background};
    for (const Assumption& assumption : plan_.assumptions)
      section.points.push_back({.text = printable(assumption.text)});
    return section;
  }

  const plan::Plan& plan_;
  const Bodies& bodies_;
  Wording wording_;
};

std::size_t count_lines(const std::vector<Section>& sections) {
  std::size_t lines = 0;
  for (const Section& section : sections) {
    for (const Entry& entry : section.entries) lines += 1 + entry.lines.size();
  }
  return lines;
}

std::string tally_of(const plan::Plan& plan) {
  const auto count = [&](plan::Action action) {
    return std::ranges::count(plan.changes, action, &plan::Change::action);
  };
  const auto uncertain = std::ranges::count_if(plan.changes, may_stay);
  std::string tally = concat("Plan: ", count(plan::Action::create));
  if (plan.basis == plan::Basis::unknown_cluster) {
    tally += " to create or update";  // and nothing says what is there to delete
  } else {
    append(tally, " to create, ", count(plan::Action::update), " to update, ");
    if (count(plan::Action::replace) > 0) append(tally, count(plan::Action::replace), " that may be replaced, ");
    if (uncertain > 0) append(tally, uncertain, " that may be deleted, ");
    append(tally, count(plan::Action::remove) - uncertain, " to delete");
  }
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

std::string summary_of(const plan::Plan& plan) {
  const auto drifted = static_cast<std::size_t>(std::ranges::count_if(plan.changes, has_drifted));
  std::string summary = plan.has_changes() ? tally_of(plan) : "No changes.";
  if (drifted > 0) append(summary, ' ', count_of(drifted, "object"), drifted == 1 ? " has" : " have", " drifted.");
  if (!plan.risks.empty()) append(summary, ' ', count_of(plan.risks.size(), "risk"), '.');
  if (!plan.complete) summary += " The plan is incomplete: objects may appear that are not listed.";
  if (!plan.blockers.empty()) summary += " It is blocked, and cannot be applied.";
  return summary;
}

}  // namespace

std::string verdict_of(const plan::Plan& plan) {
  if (!plan.blockers.empty()) return "is blocked";
  if (plan.has_changes() && plan.release.rollback_to > 0)
    return concat("will be rolled back to revision ", plan.release.rollback_to);
  return std::string(prose_of(plan.release.operation));
}

std::string chart_text(const plan::ChartSummary& chart) {
  if (chart.name.empty()) return "";
  const bool moves = !chart.deployed_version.empty() && chart.deployed_version != chart.version;
  return printable(concat(chart.name, ' ', moves ? chart.deployed_version + " -> " : "", chart.version));
}

Outline outline_of(const plan::Plan& plan, Detail detail, const Wording& wording) {
  const auto advised = [&](const char* prose, Remedy remedy) {
    return wording.message_of({.code = NoticeCode::other, .message = prose, .remedy = remedy});
  };
  const Bodies bodies(plan, detail);
  FirstScreen screen = first_screen_of(plan, bodies, wording);
  Outline outline{.summary_prose = summary_of(plan), .screen = std::move(screen.sections)};
  if (!plan.release.name.empty()) outline.release = release_entry(plan);
  if (detail == Detail::summary) {
    if (!outline.screen.empty()) outline.folding_prose = advised("This is the summary.", Remedy::detail_normal);
    return outline;
  }
  outline.details = std::move(screen.overflow);
  for (Section& section : Details(plan, bodies, wording).sections()) {
    if (!section.entries.empty() || !section.points.empty()) outline.details.push_back(std::move(section));
  }
  if (bodies.folds() && (bodies.lists_new_objects() || count_lines(outline.details) > screen_lines / 2)) {
    outline.folding_prose = advised("This report is folded.", Remedy::detail_full);
  }
  return outline;
}

}  // namespace chartplan::report
