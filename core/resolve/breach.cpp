#include "core/resolve/breach.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/plan/names.h"
#include "core/resolve/exposure.h"
#include "core/resolve/list_breach.h"

namespace chartplan::resolve {
namespace {

// What the request's options decide, which no field shows.
Breach option_breach(const Plan& planned, const Draft& actual) {
  if (actual.has_changes() && !planned.has_changes())
    return refusal("it was empty, and the apply would make a revision");
  if (!planned.complete) return {};
  if (std::ranges::any_of(actual.hooks, &plan::DraftHook::runs) &&
      std::ranges::none_of(planned.hooks, &plan::Hook::runs) && std::ranges::none_of(planned.changes, may_turn_hook)) {
    return refusal("it ran no hook, and the apply would");
  }
  const auto is_sure_to_run = [](const plan::Hook& hook) {
    return hook.runs && !hook.change.conditional && !hook.events.empty();
  };
  if (actual.has_changes() && std::ranges::any_of(planned.hooks, is_sure_to_run) &&
      std::ranges::none_of(actual.hooks, &plan::DraftHook::runs)) {
    return refusal("it ran hooks, and the apply would not");
  }
  if (std::ranges::any_of(actual.crds, &plan::DraftCrd::applied) && planned.crds.empty()) {
    return refusal("it skipped crds/, and the apply would install them");
  }
  return {};
}

// A plan may not hold the identity of a draw, so there its label is its name.
std::vector<std::string> rotated_among(const std::vector<plan::Generated>& generated) {
  std::vector<std::string> labels;
  for (const plan::Generated& it : generated) {
    if (it.fate == plan::Generated::Fate::rotate) labels.push_back(it.label);
  }
  return labels;
}

// Under an unknown cluster, a plan cannot know what there is to rotate.
Breach rotation_breach(const Plan& planned, const Draft& actual) {
  const std::vector<std::string> then = rotated_among(planned.generated);
  const std::vector<std::string> now = rotated_among(actual.generated);
  if (planned.basis == plan::Basis::unknown_cluster || then == now) return {};
  const auto listed = [](const auto& labels) { return labels.empty() ? "nothing" : join(labels, ", "); };
  return refusal(concat("it rotates ", listed(then), ", and the apply would rotate ", listed(now)));
}

// A rule takes fields out of both plans, so one that only the apply has would hide a change from every other check.
Breach ignore_breach(const Plan& planned, const Draft& actual) {
  const auto rules_of = [](const auto& it) {
    return std::set<manifest::IgnoreRule>(it.ignore.begin(), it.ignore.end());
  };
  if (rules_of(planned) == rules_of(actual)) return {};
  return refusal("it was made with other ignore rules");
}

std::string describe_release(const plan::ReleaseSummary& release) {
  return concat("release ", release.namespace_name, '/', release.name);
}

std::string describe_aim(const plan::ReleaseSummary& release, const plan::ChartSummary& chart) {
  if (release.rollback_to > 0) return concat("a rollback to revision ", release.rollback_to);
  return chart.digest.empty() ? "an uninstall"
                              : concat("chart ", chart.name, ' ', chart.version, " (", chart.digest, ')');
}

std::string describe_revision(const plan::ReleaseSummary& release) {
  if (release.revision == 0) return "a release with no revision";
  return concat("a release with revision ", release.revision, " (", release::name_of(release.status), ")");
}

Error made_for(std::string_view then, std::string_view now) {
  return refusal(concat("it was made for ", then, ", and this is ", now));
}

// The most lasting UID that both sides could read decides.
Breach cluster_breach(const Plan& planned, const Draft& actual) {
  const auto differs = [](std::string_view object, const std::string& then, const std::string& now) -> Breach {
    if (then == now) return {};
    return Error(ErrorCode::refused,
                 concat("the plan was made for another cluster: ", object, " had the UID ", then, " there, and has ",
                        now, " here. Nothing was changed; check the kubeconfig and its context"),
                 {.field = "cluster"});
  };
  const plan::ClusterIdentity& then = planned.cluster;
  const plan::ClusterIdentity& now = actual.cluster;
  if (!then.uid.empty() && !now.uid.empty()) return differs("the namespace kube-system", then.uid, now.uid);
  if (!then.namespace_uid.empty() && !now.namespace_uid.empty())
    return differs("the release's namespace", then.namespace_uid, now.namespace_uid);
  if (!then.record_uid.empty() && !now.record_uid.empty() && planned.release.revision == actual.release.revision)
    return differs(concat("the record of revision ", actual.release.revision), then.record_uid, now.record_uid);
  return {};
}

}  // namespace

Breach find_stale(const Plan& planned, const Draft& actual) {
  using plan::Basis;
  const plan::ReleaseSummary& then = planned.release;
  const plan::ReleaseSummary& now = actual.release;
  if (then.name != now.name || then.namespace_name != now.namespace_name)
    return made_for(describe_release(then), describe_release(now));
  if (Breach breach = cluster_breach(planned, actual)) return breach;
  if (planned.chart.digest != actual.chart.digest || then.rollback_to != now.rollback_to)
    return made_for(describe_aim(then, planned.chart), describe_aim(now, actual.chart));
  if (planned.helm_version != actual.helm_version)
    return made_for("Helm " + planned.helm_version, "Helm " + actual.helm_version);
  if (Breach breach = ignore_breach(planned, actual)) return breach;

  const bool needs_cluster = planned.basis == Basis::cluster || planned.basis == Basis::unknown_cluster;
  if (needs_cluster && actual.basis != Basis::cluster) return refusal("it was made for a cluster, and none is given");
  if (planned.basis == Basis::unknown_cluster) return {};
  if ((planned.basis == Basis::manifests) != (actual.basis == Basis::manifests)) {
    return made_for(concat("a comparison with ", spelling_of(planned.basis)),
                    concat("a comparison with ", spelling_of(actual.basis)));
  }
  if (then.revision == now.revision && then.status == now.status) return {};
  // No option can bring the old revision back, so this has no remedy.
  return Error(ErrorCode::refused,
               concat(made_for(describe_revision(then), describe_revision(now)).message(), ". Make a new plan"));
}

Breach find_breach(const Plan& planned, const Draft& actual, SecondPlan& second) {
  if (Breach breach = find_unmarked_notes(planned, actual)) return breach;
  if (Breach breach = rotation_breach(planned, actual)) return breach;
  if (Breach breach = find_list_breach(planned, actual, second)) return breach;
  return option_breach(planned, actual);
}

}  // namespace chartplan::resolve
