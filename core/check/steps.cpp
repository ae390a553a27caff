#include "core/check/steps.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/vectors.h"
#include "core/compare/hooks.h"
#include "core/compare/live.h"
#include "core/manifest/content.h"
#include "core/manifest/pairing.h"
#include "core/outcome/model.h"

namespace chartplan::check {
namespace {

using manifest::ObjectPair;
using outcome::Role;

const manifest::StoredObjects& stored_objects(const Run& run) {
  static const manifest::StoredObjects none;
  return run.terms.history.deployed ? run.terms.history.deployed->objects : none;
}

Step step_for(Role role, const ObjectPair& pair, plan::DraftChange& change) {
  const manifest::Object& object = *pair.after;
  const Value& written = object.value.is_unknown() ? object.value : object.written;
  const bool has_old = role == Role::manifest && pair.before != nullptr && !pair.is_guess;
  const Value& namespace_name = object.identity.namespace_;
  return {&change,
          &object,
          {.role = role,
           .old = has_old ? pair.before->reveal_written() : Value(),
           .rendered = revealed(written),
           .is_namespaced = has_holes(namespace_name) || !manifest::reveal_string(namespace_name).empty()}};
}

void read_live_objects(release::ClusterReads& cluster, std::span<Step> steps) {
  std::vector<manifest::Identity> identities;
  std::vector<Step*> named;
  for (Step& step : steps) {
    const auto& key = step.object->key;
    if (!key || key->name.empty()) continue;
    identities.push_back(step.object->identity);
    named.push_back(&step);
  }
  const std::vector<Value> live = cluster.read_all(identities);
  for (std::size_t i = 0; i < named.size(); ++i) named[i]->target.live = live[i];
  for (Step& step : steps) step.is_live_read = step.object->key.has_value();
}

void add_live_sides(const Run& run, const outcome::Run& helm, std::span<Step> steps) {
  if (run.cluster.has_cluster()) {
    read_live_objects(run.cluster, steps);
  } else {
    for (Step& step : steps) {
      step.target.live = step.target.old;  // which is near enough for a step that nobody judges
      if (step.changes_something()) step.target.live = stand_in_for_live(helm, step.target);
    }
  }
}

std::vector<Step> object_steps(const Run& run, const outcome::Run& helm, plan::Draft& draft, const auto& selects) {
  std::vector<Step> steps;
  steps.reserve(run.desired.manifests.size());
  const std::vector<ObjectPair> pairs = pair_objects(stored_objects(run).manifests, run.desired.manifests);
  for (std::size_t i = 0; i < run.desired.manifests.size(); ++i) {
    if (selects(draft.changes[i])) steps.push_back(step_for(Role::manifest, pairs[i], draft.changes[i]));
  }
  add_live_sides(run, helm, steps);
  return steps;
}

std::vector<Step> hook_steps(const Run& run, const outcome::Run& helm, plan::Draft& draft, bool are_first) {
  std::vector<Step> steps;
  const std::vector<ObjectPair> pairs = compare::pair_hooks(stored_objects(run).hooks, run.desired.hooks);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    plan::DraftHook& hook = draft.hooks[i];
    if (hook.runs && compare::runs_before(hook, draft.release) == are_first) {
      steps.push_back(step_for(Role::hook, pairs[i], hook.change));
      steps.back().comes_last = !are_first;
    }
  }
  if (run.options.server_check == ServerCheck::off) return steps;  // each is taken to be made anew
  try {
    add_live_sides(run, helm, steps);
  } catch (const Error& error) {
    // A plan needs no right to read hooks. The model judges them then, and the plan says so.
    if (error.code() != ErrorCode::forbidden) throw;
  }
  return steps;
}

std::vector<Step> crd_steps(const Run& run, const outcome::Run& helm, plan::Draft& draft) {
  std::vector<Step> steps;
  for (std::size_t i = 0; i < draft.crds.size(); ++i) {
    if (draft.crds[i].applied)
      steps.push_back(step_for(Role::crd, {.after = &run.desired.crds[i]}, draft.crds[i].change));
  }
  add_live_sides(run, helm, steps);
  return steps;
}

}  // namespace

manifest::ObjectKey Step::known_key() const {
  using manifest::reveal_string;
  const manifest::Identity& identity = object->identity;
  return {std::string(manifest::group_of(reveal_string(identity.api_version))), reveal_string(identity.kind),
          reveal_string(identity.namespace_), reveal_string(identity.name)};
}

outcome::Run helm_run(const Run& run, const plan::Draft& draft) {
  const compare::Terms& terms = run.terms;
  const std::string& manager = run.options.field_manager;
  const installed::Revision* deployed = terms.history.deployed.get();
  const bool knows_method = deployed != nullptr && run.cluster.has_cluster();
  return {
      .helm = run.inputs.helm,
      .release_name = terms.release.name,
      .release_namespace = terms.release.namespace_name,
      .is_install = deployed == nullptr,
      .is_rollback = terms.history.wanted != nullptr,
      .server_side = terms.server_side,
      .was_server_side = knows_method ? deployed->apply_method == release::ApplyMethod::server_side : terms.server_side,
      .force_replace = run.options.force_replace,
      .take_ownership = terms.take_ownership,
      .manager = manager.empty() ? compare::applier_of(terms, run.cluster, draft.changes).manager : manager};
}

std::vector<Step> steps_of(const Run& run, const outcome::Run& helm, plan::Draft& draft) {
  std::vector<Step> steps = crd_steps(run, helm, draft);
  move_to_end(steps, hook_steps(run, helm, draft, /*are_first=*/true));
  move_to_end(steps, object_steps(run, helm, draft, [](const plan::DraftChange&) { return true; }));
  move_to_end(steps, hook_steps(run, helm, draft, /*are_first=*/false));
  return steps;
}

std::vector<Step> steps_that_undo_drift(const Run& run, const outcome::Run& helm, plan::Draft& draft) {
  return object_steps(run, helm, draft, [](const plan::DraftChange& change) {
    return std::ranges::any_of(change.drift, &manifest::Drift::reverted);
  });
}

}  // namespace chartplan::check
