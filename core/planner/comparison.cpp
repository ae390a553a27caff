#include "core/planner/comparison.h"

#include <algorithm>

#include "core/chart/chart.h"
#include "core/compare/crds.h"
#include "core/compare/hooks.h"
#include "core/compare/leftovers.h"
#include "core/compare/live.h"
#include "core/compare/objects.h"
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
          .server_side = situation.server_side,
          .take_ownership = situation.request.take_ownership};
}

Operation operation_of(const Situation& situation, const plan::Draft& draft, const std::vector<DraftChange>& hooks) {
  const bool may_exist = situation.history.newest || situation.basis == Basis::unknown_cluster;
  if (situation.request.uninstall) return may_exist ? Operation::uninstall : Operation::none;
  if (!may_exist) return Operation::install;
  if (situation.basis == Basis::unknown_cluster) return Operation::install_or_upgrade;
  const bool differs =
      std::ranges::any_of(draft.changes, &DraftChange::matters) || std::ranges::any_of(hooks, &DraftChange::matters);
  const bool is_settled = situation.history.status == release::Status::deployed;
  return differs || !draft.complete || !is_settled || situation.request.force_render ? Operation::upgrade
                                                                                     : Operation::none;
}

}  // namespace

plan::Draft heading(const Situation& situation) {
  const installed::History& history = situation.history;
  plan::Draft draft{
      .basis = situation.basis,
      .helm_version = std::string(situation.inputs.helm->version),
      .release = {.name = situation.inputs.release.name,
                  .namespace_name = situation.namespace_name(),
                  .revision = history.newest_number,
                  .status = history.newest_number > 0 ? history.status : release::Status::unknown,
                  .deployed_revision = history.deployed_number,
                  .made_outside = situation.basis == Basis::cluster && history.newest && !history.newest->memory},
      .ignore = situation.request.ignore};
  for (MarkedField& field : marked_fields(situation.request.inputs.values)) {
    if (field.marks.holes && field.marks.secrets) draft.sensitive_unknowns.push_back(std::move(field.pointer));
  }
  if (!situation.request.uninstall) {
    const chart::Metadata& metadata = situation.inputs.chart->metadata;
    draft.chart = {metadata.name, metadata.version, metadata.app_version, situation.chart_digest,
                   situation.request.origin};
  }
  if (history.deployed) draft.chart.deployed_version = history.deployed->chart.metadata["version"].string_or();
  return draft;
}

plan::Draft compare_release(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired) {
  const compare::Terms terms = terms_of(situation);
  const manifest::StoredObjects nothing;
  // Helm upgrades from the last revision that succeeded, but uninstalls the newest.
  const auto& revision = terms.is_uninstall ? situation.history.newest : situation.history.deployed;
  const manifest::StoredObjects& old = revision ? revision->objects : nothing;

  plan::Draft draft = heading(situation);
  draft.complete = desired.complete && situation.basis != Basis::unknown_cluster;
  draft.changes = compare::compare_objects(old.manifests, desired.objects.manifests, desired.complete, terms.ignore);
  for (DraftChange& change : draft.changes) compare::apply_keep_policy(change.before, terms.is_uninstall, change);
  if (cluster.has_cluster()) compare_with_cluster(terms, cluster, draft.changes);

  std::vector<DraftChange> hooks =
      compare::compare_objects(old.hooks, desired.objects.hooks, desired.complete, terms.ignore);
  draft.release.operation = operation_of(situation, draft, hooks);
  draft.hooks =
      compare::schedule_hooks(std::move(hooks), situation.request.no_hooks ? Operation::none : draft.release.operation);
  if (draft.has_changes()) {
    draft.notes = desired.notes;
  } else {
    for (DraftChange& change : draft.changes) change.conflicts.clear();
  }
  draft.assumptions = desired.assumptions;
  draft.warnings = desired.warnings;
  add_leftovers(terms, cluster, draft);
  return draft;
}

std::vector<plan::DraftCrd> compare_crds(const Situation& situation, release::ClusterReads& cluster,
                                         const Rendering& desired) {
  // Manifests made without --include-crds say nothing about them.
  const bool are_untold = situation.basis == Basis::manifests && situation.history.deployed->objects.crds.empty();
  if (situation.request.skip_crds || are_untold) return {};
  return compare::compare_crds(terms_of(situation), cluster, desired.objects.crds);
}

}  // namespace chartplan::planner
