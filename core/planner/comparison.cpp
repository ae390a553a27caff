#include "core/planner/comparison.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/chart/chart.h"
#include "core/check/check.h"
#include "core/check/helm_refusals.h"
#include "core/check/notices.h"
#include "core/check/remains.h"
#include "core/compare/crds.h"
#include "core/compare/hooks.h"
#include "core/compare/leftovers.h"
#include "core/compare/live.h"
#include "core/compare/objects.h"
#include "core/planner/old_render.h"
#include "core/planner/unknown_inputs.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

using plan::Basis;
using plan::DraftChange;
using plan::Operation;

compare::Terms terms_of(const Situation& situation) {
  return {.release = situation.inputs.release,
          .history = situation.history,
          .ignore = situation.ignore,
          .is_uninstall = situation.request.uninstall,
          .deletes_only_its_own = situation.inputs.helm->uninstalls_only_its_own,
          .server_side = situation.server_side,
          .take_ownership = situation.request.take_ownership || situation.request.rollback};  // a rollback asks nobody
}

Operation operation_of(const Situation& situation, const plan::Draft& draft) {
  const bool may_exist = situation.history.newest || situation.basis == Basis::unknown_cluster;
  if (situation.request.uninstall) return may_exist ? Operation::uninstall : Operation::none;
  if (!may_exist) return Operation::install;
  if (situation.basis == Basis::unknown_cluster) return Operation::install_or_upgrade;
  const bool differs = std::ranges::any_of(draft.changes, &DraftChange::matters) ||
                       std::ranges::any_of(draft.hooks, &DraftChange::matters, &plan::DraftHook::change);
  const bool is_settled = situation.history.status == release::Status::deployed;
  return differs || !draft.complete || !is_settled || situation.request.force_render ? Operation::upgrade
                                                                                     : Operation::none;
}

check::Run run_of(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired) {
  const Request& request = situation.request;
  return {.terms = terms_of(situation),
          .options = {.server_check = request.server_check,
                      .force_replace = request.force_replace,
                      .create_namespace = request.create_namespace,
                      .field_manager = request.field_manager,
                      .runs_helm = request.runs_helm},
          .inputs = situation.inputs,
          .desired = desired.objects,
          .contents = desired.contents,
          .texts = desired.texts,
          .cluster = cluster};
}

// What follows from the changes as they now stand.
void conclude(const Situation& situation, const Rendering& desired, plan::Draft& draft) {
  draft.release.operation = operation_of(situation, draft);
  for (plan::DraftHook& hook : draft.hooks) {
    hook.runs = !situation.request.no_hooks &&
                (compare::runs_before(hook, draft.release) || compare::runs_after(hook, draft.release));
  }
  draft.notes = draft.has_changes() ? desired.notes : "";
}

std::vector<DraftChange> compare_manifests(const compare::Terms& terms, release::ClusterReads& cluster,
                                           const manifest::StoredObjects& old, const Rendering& desired) {
  const std::vector<manifest::ObjectPair> pairs = pair_objects(old.manifests, desired.objects.manifests);
  std::vector<DraftChange> changes = compare::compare_objects(pairs, desired.complete, terms.ignore);
  for (std::size_t i = desired.objects.manifests.size(); i < pairs.size(); ++i) {
    const manifest::StoredObject& leaving = *pairs[i].before;
    const bool is_kept = terms.is_uninstall ? compare::is_kept_by_uninstall(leaving)
                                            : !cluster.has_cluster() && compare::is_kept_by_upgrade(leaving.reveal());
    if (is_kept) compare::leave_behind(changes[i]);
  }
  if (cluster.has_cluster()) compare_with_cluster(terms, cluster, changes);
  return changes;
}

// No write can be judged against an object that has unknowns of its own, so this is all that is said of them.
void warn_of_immutable_fields(plan::Draft& draft) {
  for (const DraftChange& change : draft.changes) {
    for (const manifest::FieldChange& field : change.fields) {
      if (!field.immutable) continue;
      draft.warnings.push_back(check::notice_about(NoticeCode::immutable_field, change.identity, field.path,
                                                   "The API server does not let this change, so the apply may fail. If "
                                                   "it does, rename the object or delete it first."));
    }
  }
}

plan::Draft heading_without_digest(const Situation& situation) {
  const installed::History& history = situation.history;
  plan::Draft draft{
      .basis = situation.basis,
      .helm_version = std::string(situation.inputs.helm->version),
      .cluster = {.record_uid = history.record_uid},
      .release = {.name = situation.inputs.release.name,
                  .namespace_name = situation.namespace_name(),
                  .revision = history.newest_number,
                  .status = history.newest_number > 0 ? history.status : release::Status::unknown,
                  .deployed_revision = history.deployed_number,
                  .made_outside = situation.basis == Basis::cluster && history.newest && !history.newest->memory,
                  .rollback_to = history.wanted ? history.wanted->number : 0},
      .ignore = situation.request.ignore,
      .unknown_inputs = unknown_inputs_in(situation.request.inputs.values)};
  for (MarkedField& field : marked_fields(situation.request.inputs.values)) {
    if (field.marks.holes && field.marks.secrets) draft.sensitive_unknowns.push_back(std::move(field.pointer));
  }
  if (history.wanted) {
    const auto text = [&](const char* key) { return std::string(history.wanted->chart.metadata[key].string_or()); };
    draft.chart = {text("name"), text("version"), text("appVersion")};
  } else if (situation.inputs.chart) {
    const chart::Metadata& metadata = situation.inputs.chart->metadata;
    draft.chart = {metadata.name, metadata.version, metadata.app_version, "", situation.request.origin};
  }
  if (history.deployed) draft.chart.deployed_version = history.deployed->chart.metadata["version"].string_or();
  return draft;
}

}  // namespace

plan::Draft heading(const Situation& situation) {
  plan::Draft draft = heading_without_digest(situation);
  draft.chart.digest = situation.chart_digest();
  return draft;
}

plan::Draft compare_release(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired) {
  const compare::Terms terms = terms_of(situation);
  const manifest::StoredObjects nothing;
  // Helm upgrades from the last revision that succeeded, but uninstalls the newest.
  const auto& revision = terms.is_uninstall ? situation.history.newest : situation.history.deployed;
  const auto witnessed = revision ? with_witnesses(situation, *revision, desired.objects) : std::nullopt;
  const manifest::StoredObjects& unwitnessed = revision ? revision->objects : nothing;
  const manifest::StoredObjects& old = witnessed ? *witnessed : unwitnessed;

  plan::Draft draft = heading_without_digest(situation);
  draft.complete = desired.complete && situation.basis != Basis::unknown_cluster;
  if (const compare::OpenSide* open = situation.open_side()) {
    compare_with_open_side(*open, desired.objects, terms.ignore, draft);
  } else {
    draft.changes = compare_manifests(terms, cluster, old, desired);
    draft.hooks =
        compare::compare_hooks(compare::pair_hooks(old.hooks, desired.objects.hooks), desired.complete, terms.ignore);
  }
  compare::ignore_hooks(situation.request.ignore_hooks, draft.hooks);
  settle_drift(run_of(situation, cluster, desired), draft);
  conclude(situation, desired, draft);
  draft.assumptions = desired.assumptions;
  draft.warnings = desired.warnings;
  add_leftovers(terms, cluster, draft);
  return draft;
}

void compare_crds(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                  plan::Draft& draft) {
  // Manifests made without --include-crds say nothing about them.
  const bool are_untold = situation.basis == Basis::manifests && situation.history.deployed->objects.crds.empty();
  if (situation.request.skip_crds || are_untold) return;
  try {
    draft.crds = compare::compare_crds(terms_of(situation), cluster, desired.objects.crds);
  } catch (const Error& error) {
    // An upgrade leaves crds/ alone, so it needs no right outside its namespace.
    if (error.code() != ErrorCode::forbidden || !situation.history.deployed) throw;
    draft.warnings.push_back({NoticeCode::not_checked,
                              "The credentials may not read CustomResourceDefinitions, so crds/ was not compared with "
                              "the cluster. An upgrade does not apply it."});
  }
}

void check_release(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                   plan::Draft& draft) {
  const check::Run run = run_of(situation, cluster, desired);
  if (draft.release.operation == Operation::uninstall) {
    note_unserved_old_kinds(run, draft);
  } else if (situation.open_side() != nullptr) {
    warn_of_immutable_fields(draft);
  } else if (draft.has_changes() && situation.basis != Basis::unknown_cluster) {
    const SeparateSteps steps;  // so that the check takes nothing from what a chart may use
    check::Check check(run, draft);
    conclude(situation, desired, draft);
    if (draft.has_changes()) check.announce();
  }
  note_remains(run, draft);
}

}  // namespace chartplan::planner
