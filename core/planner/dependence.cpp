#include "core/planner/dependence.h"

#include <algorithm>
#include <set>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::planner {
namespace {

OwnObjects only_its_own(const installed::History& history) {
  std::set<manifest::ObjectKey> keys;
  if (history.deployed) {
    for (const manifest::StoredObject& object : history.deployed->objects.manifests) keys.insert(object.key());
  }
  return {.only_known = std::move(keys)};
}

// A name may be made of a secret, so only the sort of each source is told.
void add_awaited(const std::vector<Source>& sources, std::set<std::string>& causes) {
  for (const Source& source : sources) {
    if (source.kind != Source::Kind::cluster) continue;
    causes.emplace(source.name == "lookup" ? "what it looks up" : "an API that is not served yet");
  }
}

bool render_alike(const std::vector<manifest::Object>& a, const std::vector<manifest::Object>& b) {
  return std::ranges::equal(a, b, identical, &manifest::Object::value, &manifest::Object::value);
}

std::set<std::string> causes_of(const Situation& situation, release::ClusterReads& cluster,
                                const render::DrawTable& remembered, plan::Draft& draft) {
  const auto explored = [&](const render::Inputs& inputs) {
    const SeparateSteps steps;
    return explore_chart(situation, cluster, inputs, only_its_own(situation.history), {.remembered = remembered});
  };
  render::Inputs inputs = situation.inputs;
  inputs.capabilities.may_grow = true;
  const Rendering open = explored(inputs);
  if (draft.has_changes() && has_holes(open.notes)) draft.notes = open.notes;

  std::set<std::string> causes;
  if (!open.complete) causes.emplace("what else is in the cluster");
  for (const auto* role : {&open.objects.manifests, &open.objects.hooks}) {
    for (const manifest::Object& object : *role) {
      add_awaited(object.decided_by, causes);
      add_awaited(sources_of(object.value), causes);
    }
  }
  if (!causes.empty() || open.cluster_use.capabilities.empty()) return causes;

  inputs.capabilities.kube_version = concat("v1.", situation.discovery->minor_number() + 1, ".0");
  inputs.capabilities.kube_minor.clear();
  const manifest::Objects later = explored(inputs).objects;
  if (!render_alike(open.objects.manifests, later.manifests) || !render_alike(open.objects.hooks, later.hooks))
    causes.emplace("the version of Kubernetes");
  return causes;
}

}  // namespace

void note_dependence_on_cluster(const Situation& situation, release::ClusterReads& cluster,
                                const render::DrawTable& remembered, plan::Draft& draft) {
  std::set<std::string> causes;
  try {
    causes = causes_of(situation, cluster, remembered, draft);
  } catch (const Error& error) {
    if (error.is_fatal() && error.code() != ErrorCode::limit) throw;
    causes = {"the cluster"};
  }
  if (causes.empty()) return;
  draft.warnings.push_back(
      {NoticeCode::depends_on_cluster, concat("What the chart renders depends on ", join(causes, ", and on "),
                                              ". The apply can differ from this plan if that changes first.")});
}

}  // namespace chartplan::planner
