#include "core/plan/resolve/breach.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/plan/json/plan_names.h"
#include "core/plan/resolve/exposure.h"
#include "core/plan/resolve/list_breach.h"

namespace chartplan::plan {
namespace {

// What the request's options decide, which no field shows.
Breach option_breach(const Plan& planned, const Plan& actual) {
  if (actual.has_changes() && !planned.has_changes())
    return refusal("it was empty, and the apply would make a revision");
  if (!planned.complete) return {};
  if (std::ranges::any_of(actual.hooks, &Hook::runs) && std::ranges::none_of(planned.hooks, &Hook::runs) &&
      std::ranges::none_of(planned.changes, may_turn_hook)) {
    return refusal("it ran no hook, and the apply would");
  }
  const auto is_sure_to_run = [](const Hook& hook) {
    return hook.runs && !hook.change.conditional && !hook.events.empty();
  };
  if (actual.has_changes() && std::ranges::any_of(planned.hooks, is_sure_to_run) &&
      std::ranges::none_of(actual.hooks, &Hook::runs)) {
    return refusal("it ran hooks, and the apply would not");
  }
  if (std::ranges::any_of(actual.crds, &Crd::applied) && planned.crds.empty()) {
    return refusal("it skipped crds/, and the apply would install them");
  }
  return {};
}

std::string rotated_in(const Plan& plan) {
  std::vector<std::string> labels;
  for (const Generated& generated : plan.generated) {
    if (generated.fate == Generated::Fate::rotate) labels.push_back(generated.label);
  }
  return labels.empty() ? "nothing" : join(labels, ", ");
}

// Under an unknown cluster, a plan cannot know what there is to rotate.
Breach rotation_breach(const Plan& planned, const Plan& actual) {
  if (planned.basis == Basis::unknown_cluster || rotated_in(planned) == rotated_in(actual)) return {};
  return refusal(concat("it rotates ", rotated_in(planned), ", and the apply would rotate ", rotated_in(actual)));
}

// A rule takes fields out of both plans, so one that only the apply has would hide a change from every other check.
Breach ignore_breach(const Plan& planned, const Plan& actual) {
  const auto rules_of = [](const Plan& it) {
    return std::set<manifest::IgnoreRule>(it.ignore.begin(), it.ignore.end());
  };
  if (rules_of(planned) == rules_of(actual)) return {};
  return refusal("it was made with other ignore rules");
}

std::string describe_revision(const ReleaseSummary& release) {
  return release.revision == 0 ? "no revision"
                               : concat("revision ", release.revision, " (", release::name_of(release.status), ")");
}

}  // namespace

Breach find_stale(const Plan& planned, const Plan& actual) {
  const auto differs = [](std::string_view what, const std::string& then, const std::string& now) -> Breach {
    if (then == now) return {};
    return refusal(concat("it was made for ", what, then, ", and this is ", what, now));
  };
  const auto release_of = [](const Plan& it) { return concat(it.release.namespace_name, '/', it.release.name); };
  const auto chart_of = [](const Plan& it) {
    return it.chart.digest.empty() ? "an uninstall"
                                   : concat("chart ", it.chart.name, ' ', it.chart.version, " (", it.chart.digest, ')');
  };
  if (Breach breach = differs("release ", release_of(planned), release_of(actual))) return breach;
  if (Breach breach = differs("", chart_of(planned), chart_of(actual))) return breach;
  if (Breach breach = differs("Helm ", planned.helm_version, actual.helm_version)) return breach;
  if (Breach breach = ignore_breach(planned, actual)) return breach;
  const bool needs_cluster = planned.basis == Basis::cluster || planned.basis == Basis::unknown_cluster;
  if (needs_cluster && actual.basis != Basis::cluster) return refusal("it was made for a cluster, and none is given");
  if (planned.basis == Basis::unknown_cluster) return {};
  if ((planned.basis == Basis::manifests) != (actual.basis == Basis::manifests)) {
    return differs("a comparison with ", std::string(spelling_of(planned.basis)),
                   std::string(spelling_of(actual.basis)));
  }
  return differs("a release with ", describe_revision(planned.release), describe_revision(actual.release));
}

Breach find_breach(const Plan& planned, const Plan& actual) {
  if (Breach breach = find_unmarked_notes(planned, actual)) return breach;
  if (Breach breach = rotation_breach(planned, actual)) return breach;
  if (Breach breach = find_list_breach(planned, actual)) return breach;
  return option_breach(planned, actual);
}

}  // namespace chartplan::plan
