#include "core/plan/installed/fingerprint.h"

#include <algorithm>

#include "core/base/digest.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/plan/changes/pairing.h"
#include "core/plan/installed/plain_helm.h"
#include "core/plan/installed/value_digest.h"
#include "core/plan/rendering/post_render.h"
#include "core/plan/secrets/rewrite.h"

namespace chartplan::plan {
namespace {

release::Fingerprint of_inputs(const Situation& situation) {
  const render::Inputs& inputs = situation.inputs;
  const Value values = effective_values(inputs);
  Sha256 digest;
  digest.add_field(situation.chart_digest);
  digest.add_field(concat(inputs.helm->major));
  digest.add_field(place_of("Release", inputs.release.namespace_name, inputs.release.name));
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
std::set<std::string> own_places(const Situation& situation, const Objects& objects) {
  std::set<std::string> places;
  add_places(objects, places);
  for (const auto& revision : {situation.baseline.newest, situation.baseline.deployed}) {
    if (revision) add_places(revision->objects, places);
  }
  return places;
}

bool is_release_record(const Value& object) {
  return object["metadata"]["name"].string_or().starts_with("sh.helm.release.v1.");
}

std::string digest_of_answer(Situation& situation, const release::Address& address, const std::set<std::string>& own) {
  Sha256 digest;
  for (const Value& object : objects_in_answer(address, situation.reads.read(address))) {
    if (own.contains(place_of(manifest::identity_of(object))) || is_release_record(object)) continue;
    const Value metadata =
        manifest::without_entry(manifest::without_entry(object["metadata"], "resourceVersion"), "managedFields");
    add_to_digest(manifest::with_entry(object, "metadata", metadata), digest);
  }
  return digest.finish_hex();
}

bool lookups_answer_alike(Situation& situation, const release::Fingerprint& stored) {
  const std::set<std::string> own = own_places(situation, {});
  return std::ranges::all_of(stored.lookups, [&](const release::RememberedLookup& lookup) {
    return digest_of_answer(situation, lookup.address, own) == lookup.digest;
  });
}

bool looks_outside(const Situation& situation, const Rendering& rendering) {
  const std::set<std::string> own = own_places(situation, {});
  return std::ranges::any_of(rendering.lookups, [&](const release::Address& address) {
    return !own.contains(place_of(address.kind, address.namespace_name, address.name));
  });
}

// The chart as it would have been rendered for the newest revision.
Rendering explore_as_of_newest(Situation& situation, render::Inputs inputs, const render::DrawTable& remembered) {
  inputs.release.revision = situation.baseline.newest_number;
  inputs.release.is_upgrade = inputs.release.revision > 1;
  OwnObjects own{.fill_in = true};
  if (!inputs.release.is_upgrade) own.hidden = own_places(situation, {});
  return explore_chart(situation, std::move(inputs), std::move(own), remembered);
}

bool are_identical(const std::vector<Object>& a, const std::vector<Object>& b) {
  return std::ranges::equal(a, b, identical, &Object::value, &Object::value);
}

// A cluster's list of APIs changes with every CRD, and few charts care. Rendering with each list shows if this one
// does.
bool capabilities_act_alike(Situation& situation, const release::Fingerprint& stored,
                            const render::DrawTable& remembered) {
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
  const Objects with_old = explore_as_of_newest(situation, std::move(then), remembered).objects;
  const Objects with_new = explore_as_of_newest(situation, situation.inputs, remembered).objects;
  return are_identical(with_old.manifests, with_new.manifests) && are_identical(with_old.hooks, with_new.hooks);
}

bool post_renderer_acts_alike(const Situation& situation, const release::Fingerprint& stored) {
  if (!stored.post_renderer_input) return !situation.request.post_renderer;
  return situation.request.post_renderer &&
         post_renders_as_before(situation, *situation.baseline.newest, *stored.post_renderer_input);
}

std::vector<Object> each_marked_by(const std::vector<Object>& stored, const std::vector<Object>& rendered) {
  std::map<const Object*, Value> counterparts;
  for (const Pair& pair : pair_objects(stored, rendered)) {
    if (pair.after != nullptr) counterparts.emplace(pair.before, pair.after->value);
  }
  std::vector<Object> objects;
  for (const Object& object : stored) {
    Object& copy = objects.emplace_back(object);
    copy.value = object.masked(counterparts[&object]);
    copy.identity = manifest::identity_of(copy.value);
    copy.is_stored = false;
  }
  return objects;
}

}  // namespace

Objects marked_by(const Objects& stored, const Objects& rendered) {
  return {each_marked_by(stored.manifests, rendered.manifests), each_marked_by(stored.hooks, rendered.hooks),
          stored.crds};
}

release::Fingerprint take_fingerprint(Situation& situation, const std::vector<release::Address>& lookups,
                                      const Objects& objects) {
  release::Fingerprint fingerprint = of_inputs(situation);
  const std::set<std::string> own = own_places(situation, objects);
  for (const release::Address& address : lookups) {
    if (own.contains(place_of(address.kind, address.namespace_name, address.name))) continue;
    fingerprint.lookups.push_back({address, digest_of_answer(situation, address, own)});
  }
  return fingerprint;
}

std::optional<Rendering> find_unchanged(Situation& situation, const render::DrawTable& remembered) {
  const Revision* newest = situation.baseline.newest.get();
  if (newest == nullptr || situation.basis == Basis::manifests || has_holes(situation.inputs.values)) return {};

  // Where memory does not say which fields are secret under this request, a render has to show it.
  Rendering shadow;
  if (newest->memory) {
    const release::Fingerprint& stored = newest->memory->fingerprint;
    const release::Fingerprint now = of_inputs(situation);
    if (now.inputs != stored.inputs || !lookups_answer_alike(situation, stored) ||
        !capabilities_act_alike(situation, stored, remembered) || !post_renderer_acts_alike(situation, stored)) {
      return {};
    }
    if (now.marks != stored.marks) {
      if (stored.post_renderer_input) return {};
      shadow = explore_as_of_newest(situation, situation.inputs, remembered);
    }
    shadow.lookups.clear();
    for (const release::RememberedLookup& lookup : stored.lookups) shadow.lookups.push_back(lookup.address);
    shadow.post_renderer_input = stored.post_renderer_input;
  } else {
    if (situation.request.post_renderer || !has_same_chart_and_values(situation, *newest)) return {};
    shadow = explore_as_of_newest(situation, situation.inputs, {});
    // Helm's record holds neither the subcharts nor what `lookup` found.
    const bool doubts_all = looks_outside(situation, shadow) || has_large_number(newest->values);
    const Templates doubted = doubts_all ? Templates::all : Templates::of_subcharts;
    if (!can_have_rendered(doubted, newest->objects, shadow.objects)) return {};
  }
  return Rendering{.objects = marked_by(newest->objects, shadow.objects),
                   .lookups = std::move(shadow.lookups),
                   .contents = newest->contents,
                   .post_renderer_input = std::move(shadow.post_renderer_input)};
}

}  // namespace chartplan::plan
