#include "core/planner/fingerprint.h"

#include <algorithm>

#include <set>
#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/pairing.h"
#include "core/memory/value_digest.h"
#include "core/planner/plain_helm.h"
#include "core/planner/post_render.h"
#include "core/render/settled.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

using Keys = std::set<manifest::ObjectKey>;
using memory::add_to_digest;

memory::Fingerprint of_inputs(const Situation& situation) {
  const render::Inputs& inputs = situation.inputs;
  const Value values = render::effective_values(inputs);
  Sha256 digest;
  digest.add_field(situation.chart_digest());
  digest.add_field(inputs.helm->name());
  digest.add_field(concat("Release/", inputs.release.namespace_name, '/', inputs.release.name));
  add_to_digest(values, digest);

  Sha256 marks;
  for (const std::string& pointer : pointers_to_secrets(values)) marks.add_field(pointer);
  return {.inputs = digest.finish_hex(),
          .marks = marks.finish_hex(),
          .kube_version = inputs.capabilities.kube_version,
          .api_versions = inputs.capabilities.api_versions,
          .is_discovered = inputs.capabilities.is_discovered};
}

// The objects that applying the release itself creates, changes or deletes.
Keys own_objects(const installed::History& history, const manifest::Objects& next = {}) {
  Keys keys;
  for (const auto* role : next.roles()) {
    for (const manifest::Object& object : *role) keys.insert(object.key.value());
  }
  for (const auto& revision : {history.newest, history.deployed}) {
    if (!revision) continue;
    for (const auto* role : revision->objects.roles()) {
      for (const manifest::StoredObject& object : *role) keys.insert(object.key());
    }
  }
  return keys;
}

bool is_release_record(const Value& object) {
  return object["metadata"]["name"].string_or().starts_with("sh.helm.release.v1.");
}

std::string digest_of_answer(release::ClusterReads& cluster, const release::Address& address, const Keys& own) {
  Sha256 digest;
  for (const Value& object : objects_in_answer(address, cluster.read(address))) {
    if (own.contains(manifest::key_of_known(object)) || is_release_record(object)) continue;
    const Value metadata =
        manifest::without_entry(manifest::without_entry(object["metadata"], "resourceVersion"), "managedFields");
    add_to_digest(manifest::with_entry(object, "metadata", metadata), digest);
  }
  return digest.finish_hex();
}

bool lookups_answer_alike(const Situation& situation, release::ClusterReads& cluster,
                          const memory::Fingerprint& stored) {
  const Keys own = own_objects(situation.history);
  return std::ranges::all_of(stored.lookups, [&](const memory::RememberedLookup& lookup) {
    return digest_of_answer(cluster, lookup.address, own) == lookup.digest;
  });
}

bool looks_outside(const Situation& situation, const Rendering& rendering) {
  const Keys own = own_objects(situation.history);
  return std::ranges::any_of(rendering.lookups,
                             [&](const release::Address& address) { return !own.contains(key_at(address)); });
}

// The chart as it would have been rendered for the newest revision.
Rendering explore_as_of_newest(const Situation& situation, release::ClusterReads& cluster, render::Inputs inputs,
                               const render::DrawTable& remembered) {
  inputs.release.revision = situation.history.newest_number;
  inputs.release.is_upgrade = inputs.release.revision > 1;
  OwnObjects own{.fill_in = true};
  if (!inputs.release.is_upgrade) own.hidden = own_objects(situation.history);
  return explore_chart(situation, cluster, std::move(inputs), std::move(own), {.remembered = remembered});
}

bool are_identical(const std::vector<manifest::Object>& a, const std::vector<manifest::Object>& b) {
  return std::ranges::equal(a, b, identical, &manifest::Object::value, &manifest::Object::value);
}

// A cluster's list of APIs changes with every CRD, and few charts care. Rendering with each list shows if this one
// does.
bool capabilities_act_alike(const Situation& situation, release::ClusterReads& cluster,
                            const memory::Fingerprint& stored, const render::DrawTable& remembered) {
  const render::Capabilities& now = situation.inputs.capabilities;
  if (now.kube_version == stored.kube_version && now.api_versions == stored.api_versions &&
      now.is_discovered == stored.is_discovered) {
    return true;
  }
  render::Inputs then = situation.inputs;
  then.capabilities = {.kube_version = stored.kube_version,
                       .api_versions = stored.api_versions,
                       .is_discovered = stored.is_discovered,
                       .kube_minor = stored.kube_version == now.kube_version ? now.kube_minor : ""};
  const manifest::Objects with_old = explore_as_of_newest(situation, cluster, std::move(then), remembered).objects;
  const manifest::Objects with_new = explore_as_of_newest(situation, cluster, situation.inputs, remembered).objects;
  return are_identical(with_old.manifests, with_new.manifests) && are_identical(with_old.hooks, with_new.hooks);
}

bool any_depends_on_capabilities(const Situation& situation, release::ClusterReads& cluster,
                                 const std::set<std::string>& templates) {
  render::Inputs inputs = situation.inputs;
  inputs.capabilities = {.is_unknown = true};
  const Rendering open = explore_as_of_newest(situation, cluster, std::move(inputs), {});
  const auto is_the_cluster = [](const Source& source) { return source.kind == Source::Kind::cluster; };
  const auto depends = [&](const manifest::Object& object) {
    return templates.contains(object.source) && (std::ranges::any_of(object.decided_by, is_the_cluster) ||
                                                 std::ranges::any_of(sources_of(object.value), is_the_cluster));
  };
  return !open.complete || std::ranges::any_of(open.objects.manifests, depends) ||
         std::ranges::any_of(open.objects.hooks, depends);
}

// Helm's record does not say which version made it.
bool any_fits_another_helm(const Situation& situation, release::ClusterReads& cluster,
                           const std::set<std::string>& templates) {
  return std::ranges::any_of(helm_versions(), [&](const HelmVersion& helm) {
    if (&helm == situation.inputs.helm) return false;
    render::Inputs inputs = situation.inputs;
    inputs.helm = &helm;
    try {
      const SeparateSteps steps;
      const Rendering other = explore_as_of_newest(situation, cluster, std::move(inputs), {});
      return !std::ranges::includes(contradicting_templates(situation.history.newest->objects, other.objects),
                                    templates);
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      return false;
    }
  });
}

// For the same chart and values. A template may still give other objects by chance, as when it ranges over `keys`, and
// that is no change. But Helm's record holds neither the subcharts, nor what `lookup` found, nor what the cluster
// served, nor which Helm it was.
bool plain_helm_can_have_rendered(const Situation& situation, release::ClusterReads& cluster, const Rendering& shadow) {
  const installed::Revision& newest = *situation.history.newest;
  const std::set<std::string> templates = contradicting_templates(newest.objects, shadow.objects);
  if (templates.empty()) return true;
  const auto is_of_a_subchart = [](const std::string& source) { return contains(source, "/charts/"); };
  return !looks_outside(situation, shadow) && !has_large_number(newest.values) &&
         std::ranges::none_of(templates, is_of_a_subchart) &&
         !any_depends_on_capabilities(situation, cluster, templates) &&
         !any_fits_another_helm(situation, cluster, templates);
}

bool post_renderer_acts_alike(const Situation& situation, const memory::Fingerprint& stored) {
  if (!stored.post_renderer_input) return !situation.request.post_renderer;
  return situation.request.post_renderer &&
         post_renders_as_before(situation, *situation.history.newest, *stored.post_renderer_input);
}

}  // namespace

memory::Fingerprint take_fingerprint(const Situation& situation, release::ClusterReads& cluster,
                                     const std::vector<release::Address>& lookups, const manifest::Objects& objects) {
  memory::Fingerprint fingerprint = of_inputs(situation);
  const Keys own = own_objects(situation.history, objects);
  for (const release::Address& address : lookups) {
    if (own.contains(key_at(address))) continue;
    fingerprint.lookups.push_back({address, digest_of_answer(cluster, address, own)});
  }
  return fingerprint;
}

LookupsSince lookups_since(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired) {
  const std::optional<memory::Memory>& memory = situation.history.deployed->memory;
  if (desired.lookups.empty()) return LookupsSince::alike;
  if (!memory) return LookupsSince::untold;
  memory::Fingerprint still_asked{.lookups = memory->fingerprint.lookups};
  std::erase_if(still_asked.lookups, [&](const memory::RememberedLookup& it) {
    return !std::ranges::binary_search(desired.lookups, it.address, release::AddressOrder());
  });
  if (!lookups_answer_alike(situation, cluster, still_asked)) return LookupsSince::changed;
  const Keys own = own_objects(situation.history);
  const auto may_be_own = [&](const release::Address& at) { return at.name.empty() || own.contains(key_at(at)); };
  return std::ranges::any_of(desired.lookups, may_be_own) ? LookupsSince::untold : LookupsSince::alike;
}

std::optional<Rendering> find_unchanged(const Situation& situation, release::ClusterReads& cluster,
                                        const render::DrawTable& remembered) {
  const installed::Revision* newest = situation.history.newest.get();
  if (newest == nullptr || situation.basis == plan::Basis::manifests || has_holes(situation.inputs.values)) return {};

  // Where memory does not say which fields are secret under this request, a render has to show it.
  Rendering shadow;
  if (newest->memory) {
    const memory::Fingerprint& stored = newest->memory->fingerprint;
    const memory::Fingerprint now = of_inputs(situation);
    if (now.inputs != stored.inputs || !lookups_answer_alike(situation, cluster, stored) ||
        !capabilities_act_alike(situation, cluster, stored, remembered) ||
        !post_renderer_acts_alike(situation, stored)) {
      return {};
    }
    if (now.marks != stored.marks) {
      shadow = explore_as_of_newest(situation, cluster, situation.inputs, remembered);
      if (stored.post_renderer_input) shadow.objects = as_post_rendered(situation, shadow.objects, *newest);
    }
    shadow.lookups.clear();
    for (const memory::RememberedLookup& lookup : stored.lookups) shadow.lookups.push_back(lookup.address);
    shadow.post_renderer_input = stored.post_renderer_input;
  } else {
    if (situation.request.post_renderer || !has_same_chart_and_values(situation, *newest)) return {};
    shadow = explore_as_of_newest(situation, cluster, situation.inputs, {});
    if (!plain_helm_can_have_rendered(situation, cluster, shadow)) return {};
  }
  return Rendering{.objects = marked_by(newest->objects, shadow.objects),
                   .lookups = std::move(shadow.lookups),
                   .contents = newest->contents,
                   .post_renderer_input = std::move(shadow.post_renderer_input)};
}

}  // namespace chartplan::planner
