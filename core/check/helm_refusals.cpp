#include "core/check/helm_refusals.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/check/mending.h"
#include "core/check/notices.h"
#include "core/compare/objects.h"
#include "core/manifest/content.h"
#include "core/manifest/served_apis.h"

namespace chartplan::check {
namespace {

using manifest::reveal_string;
using outcome::Role;

using ApiKind = std::pair<std::string, std::string>;  // the API version and the kind; real, so not to be shown

ApiKind api_kind_of(const manifest::Identity& identity) {
  return {reveal_string(identity.api_version), reveal_string(identity.kind)};
}

std::string describe_kind(const manifest::Identity& identity) {
  return concat(display(identity.kind), " (", display(identity.api_version), ')');
}

// A sentence, or nothing if it is served or may be.
std::optional<std::string> why_not_served(const Run& run, const manifest::Identity& identity) {
  const auto [api_version, kind] = api_kind_of(identity);
  if (api_version.empty() || kind.empty()) return std::nullopt;
  const release::Discovery* discovery = run.discovery();
  if (discovery != nullptr &&
      (discovery->find(api_version, kind) != nullptr || std::ranges::count(discovery->unavailable, api_version) > 0))
    return std::nullopt;

  const auto known = run.minor() > 0 ? manifest::why_unserved(api_version, kind, run.minor()) : std::nullopt;
  if (discovery == nullptr && !known) return std::nullopt;
  std::string sentence = concat(discovery != nullptr ? "The cluster" : concat("Kubernetes 1.", run.minor()),
                                " does not serve ", describe_kind(identity));
  if (known && identity.api_version.is_plain()) {
    append(sentence, known->removed_in > 0 ? concat(", which 1.", known->removed_in, " removed")
                                           : concat(", which came with 1.", known->first_minor));
    if (!known->replacement.empty()) append(sentence, " in favour of ", known->replacement);
  }
  return sentence + '.';
}

bool may_define(const Step& step, const ApiKind& api_kind) {
  const Value& object = step.target.rendered;
  if (object.is_unknown()) return true;
  const std::string_view group = manifest::group_of(api_kind.first);
  const auto may_be = [](const Value& value, std::string_view text) {
    return has_holes(value) || value.string_or() == text;
  };
  const Value& spec = object["spec"];
  if (object["kind"].string_or() == "APIService") return may_be(spec["group"], group);
  if (object["kind"].string_or() != "CustomResourceDefinition") return false;
  if (spec.is_unknown()) return true;
  const auto is_it = [&](const Value& version) {
    return version.is_unknown() ||
           may_be(version["name"],
                  std::string_view(api_kind.first).substr(std::min(group.size() + 1, api_kind.first.size())));
  };
  return may_be(spec["group"], group) && may_be(manifest::field_of(spec["names"], "kind"), api_kind.second) &&
         (spec["versions"].is_unknown() || std::ranges::any_of(spec["versions"].items(), is_it));
}

Notice foreign_object(const std::string& object, const Value& live, const render::Release& release) {
  const Value& annotations = live["metadata"]["annotations"];
  const std::string_view name = annotations["meta.helm.sh/release-name"].string_or();
  const std::string_view namespace_name = annotations["meta.helm.sh/release-namespace"].string_or();
  const auto notice = [&](Remedy remedy, const auto&... whose) {
    return Notice{.code = NoticeCode::foreign_object,
                  .message = concat(object, " exists and ", whose...),
                  .subject = object,
                  .remedy = remedy};
  };
  const bool is_this = name == release.name && namespace_name == release.namespace_name;
  if (name.empty() || namespace_name.empty() || is_this)
    return notice(Remedy::take_ownership, "does not belong to this release. It must be deleted or taken over.");
  const std::string owner = concat("belongs to the release ", name, " in the namespace ", namespace_name, ". ");
  if (name == release.name) return notice(Remedy::none, owner, "If that is the release you mean, use its namespace.");
  return notice(Remedy::take_ownership, owner, "It must be renamed, removed from that release, or taken over.");
}

}  // namespace

void note_unserved_kinds(const Run& run, std::span<const Step> steps, plan::Draft& draft) {
  std::set<std::pair<ApiKind, bool>> seen;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    const ApiKind api_kind = api_kind_of(step.object->identity);
    const std::optional<std::string> why = why_not_served(run, step.object->identity);
    if (!why || !seen.emplace(api_kind, step.is_hook()).second) continue;

    // Helm reads the whole manifest right after it has installed crds/, and each hook only when it runs it.
    const auto defines = [&](const Step& other) { return may_define(other, api_kind); };
    const auto defines_in_time = [&](const Step& other) {
      return (step.is_hook() || other.target.role == Role::crd) && defines(other);
    };
    const std::span<const Step> earlier = steps.first(i);
    if (std::ranges::any_of(earlier, defines_in_time)) continue;

    const bool may_come = step.is_hook() && (running_hook_among(earlier) != nullptr ||
                                             std::ranges::any_of(earlier, [](const Step& other) {
                                               return other.target.role == Role::manifest && other.changes_something();
                                             }));
    std::string_view advice =
        " The apply fails unless its definition is installed first, or the chart uses a version that is served.";
    if (manifest::why_unserved(api_kind.first, api_kind.second, run.modelled_minor())) {
      advice = " The apply fails unless the chart uses a version that is served.";
    } else if (std::ranges::any_of(steps, defines)) {
      advice =
          " The chart has its definition, but Helm reads the whole manifest before it applies any of it. Install the "
          "definition first.";
    }
    add_failure({NoticeCode::kind_not_served, concat(*why, advice), describe(step.change->identity)},
                !step.change->conditional && !may_come, draft);
  }
}

void note_unserved_old_kinds(const Run& run, plan::Draft& draft) {
  const auto& revision = run.terms.is_uninstall ? run.terms.history.newest : run.terms.history.deployed;
  if (!revision) return;
  std::set<ApiKind> seen;
  for (const manifest::StoredObject& object : revision->objects.manifests) {
    if (run.terms.is_uninstall && compare::is_kept_by_uninstall(object)) continue;
    if (!seen.insert(api_kind_of(manifest::identity_of(object.reveal()))).second) continue;
    if (!why_not_served(run, manifest::identity_of(object.reveal()))) continue;
    const manifest::Identity identity = manifest::identity_of(object.marked());
    const std::string text =
        concat("Helm cannot read the release's stored manifest. ", why_not_served(run, identity).value(),
               " Serve that version again, or rewrite the stored manifest, as the Helm plugin mapkubeapis does.");
    add_failure(notice_about(NoticeCode::old_kind_not_served, identity, {}, text), true, draft);
  }
}

void note_foreign_objects(const Run& run, std::span<const Step> steps, plan::Draft& draft) {
  for (const Step& step : steps) {
    if (step.change->live != plan::Presence::foreign) continue;
    add_failure(foreign_object(describe(step.change->identity), step.target.live, run.terms.release),
                !step.change->conditional, draft);
  }
}

}  // namespace chartplan::check
