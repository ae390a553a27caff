#include "core/check/judgement.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/manifest/content.h"
#include "core/outcome/model.h"
#include "core/outcome/server_check.h"

namespace chartplan::check {
namespace {

using plan::Judge;
using release::Accepted;
using release::Conflicted;
using release::Undecided;
using release::Verdict;

// A plan that lists a conflict promises to take the field.
outcome::Run forcing(outcome::Run helm) {
  helm.force_conflicts = true;
  return helm;
}

bool can_be_judged(const Step& step) {
  return step.target.rendered.is_map() && step.change->live != plan::Presence::foreign;
}

// The kinds whose definition the run itself changes. What the server says of them now would not hold by then.
std::set<std::pair<std::string, std::string>> redefined_kinds(const std::vector<Step>& steps) {
  std::set<std::pair<std::string, std::string>> kinds;
  for (const Step& step : steps) {
    const Value& object = step.target.rendered;
    if (object["kind"].string_or() != "CustomResourceDefinition" || !step.changes_something()) continue;
    kinds.emplace(object["spec"]["group"].string_or(), object["spec"]["names"]["kind"].string_or());
  }
  return kinds;
}

// The server takes up to a second over a large definition. The same apply as last time, of one that nobody else has
// touched, ends as that did.
bool repeats_a_definition(const outcome::Run& helm, const Step& step) {
  return step.object->key->kind == "CustomResourceDefinition" && step.object->key->group == "apiextensions.k8s.io" &&
         helm.server_side && helm.was_server_side && step.change->drift.empty() &&
         manifest::same_content(step.target.old, step.target.rendered);
}

bool is_live(const Value& object, const Step& step) {
  const Value metadata = manifest::without_entry(step.target.live["metadata"], "managedFields");
  return manifest::same_content(object, manifest::with_entry(step.target.live, "metadata", metadata));
}

// Helm 4 sends every object again. That is sure to end as it began only if the model says so and nothing else has a
// say.
bool stays_as_it_is(const outcome::Run& helm, const Step& step, const Judgement& modelled, Admission& admission) {
  const auto* accepted = std::get_if<Accepted>(&modelled.verdict);
  if (step.changes_something() || accepted == nullptr || !modelled.conflicts.empty()) return false;
  const bool is_same = accepted->is_approximate ? repeats_a_definition(helm, step) : is_live(accepted->object, step);
  return is_same && !admission.may_see_update_of(*step.object);
}

void hear_server(const Run& run, const outcome::Run& helm, const std::vector<Step>& steps,
                 const std::vector<std::size_t>& asked, std::vector<Judgement>& judgements) {
  std::vector<outcome::Target> targets;
  for (const std::size_t i : asked) targets.push_back(steps[i].target);
  std::vector<Verdict> verdicts = ask_server(run.cluster.cluster(), helm, targets);

  std::vector<std::size_t> conflicted;
  for (std::size_t at = 0; at < asked.size(); ++at) {
    Judgement& judgement = judgements[asked[at]];
    Verdict& verdict = verdicts[at];
    if (std::holds_alternative<Undecided>(verdict) || std::holds_alternative<release::NotAllowed>(verdict)) {
      judgement.instead_of_server = std::move(verdict);
    } else if (auto* found = std::get_if<Conflicted>(&verdict); found != nullptr && !helm.force_conflicts) {
      judgement.conflicts = std::move(found->conflicts);
      conflicted.push_back(asked[at]);
    } else {
      if (!helm.force_conflicts) judgement.conflicts.clear();
      judgement.judge = Judge::server;
      judgement.verdict = std::move(verdict);
    }
  }
  if (!conflicted.empty()) hear_server(run, forcing(helm), steps, conflicted, judgements);
}

}  // namespace

Judgement judge_by_model(const Run& run, const outcome::Run& helm, const Step& step) {
  if (!can_be_judged(step)) return {};
  const int minor = run.modelled_minor();
  Judgement judgement{Judge::model, predict(helm, step.target, minor)};
  if (auto* conflicted = std::get_if<Conflicted>(&judgement.verdict)) {
    judgement.conflicts = std::move(conflicted->conflicts);
    judgement.verdict = predict(forcing(helm), step.target, minor);
  }
  if (const auto* accepted = std::get_if<Accepted>(&judgement.verdict)) {
    std::ranges::copy(accepted->may_conflict, std::back_inserter(judgement.conflicts));
  }
  return judgement;
}

std::vector<Judgement> judge(const Run& run, const outcome::Run& helm, const std::vector<Step>& steps,
                             Admission& admission) {
  std::vector<Judgement> judgements(steps.size());
  share_steps(steps, [&](std::size_t i) {
    // With no cluster, an object is taken to be as its manifest left it, so writing the same again tells nothing.
    if (run.cluster.has_cluster() || steps[i].changes_something()) judgements[i] = judge_by_model(run, helm, steps[i]);
  });
  if (!run.cluster.has_cluster() || run.options.server_check == ServerCheck::off) return judgements;

  const auto redefined = redefined_kinds(steps);
  std::vector<std::size_t> asked;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    if (!can_be_judged(step)) continue;
    if (has_holes(step.target.rendered)) {
      judgements[i].instead_of_server = Undecided{Undecided::Why::unknown_value};
    } else if (!step.is_live_read) {
      judgements[i].instead_of_server = release::NotAllowed{"these credentials may not read it"};
    } else if (redefined.contains({step.object->key->group, step.object->key->kind})) {
      judgements[i].instead_of_server = Undecided{Undecided::Why::missing_kind};
    } else if (run.options.runs_helm || !stays_as_it_is(helm, step, judgements[i], admission)) {
      asked.push_back(i);  // with Helm's own credentials, even an idle write tells whether they have the right
    }
  }
  hear_server(run, helm, steps, asked, judgements);
  return judgements;
}

}  // namespace chartplan::check
