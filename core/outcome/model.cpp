#include "core/outcome/model.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/base/strings.h"
#include "core/manifest/built_in_types.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/model/decoding.h"
#include "core/outcome/model/defaults.h"
#include "core/outcome/model/field_rules.h"
#include "core/outcome/model/fixed_fields.h"
#include "core/outcome/model/services.h"
#include "core/outcome/model/validation.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/merge_patch.h"
#include "core/outcome/patch/server_side_apply.h"
#include "core/outcome/patch/strategic_patch.h"

namespace chartplan::outcome {
namespace {

using release::Cause;
using release::Write;

// The built-in types describe one version of each API.
bool is_described(const Value& object) {
  const std::string api_version = text_of(object["apiVersion"]).value_or("");
  const bool is_current = api_version == "v1" || api_version.ends_with("/v1") || api_version == "autoscaling/v2";
  return is_current && manifest::built_in_kind_of(object) != nullptr;
}

bool has_exact_defaults(const Value& object) {
  return is_described(object) && manifest::schema_of(object).is_closed && text_of(object["kind"]) != "Pod";
}

class Prediction {
 public:
  Prediction(const Run& run, const Target& target, int minor)
      : target_(target),
        minor_(minor),
        writes_(writes_for(run, target)),
        live_(writes_.deletes_first ? Value() : target.live) {}

  release::Verdict verdict() && {
    if (writes_.refusal) return *writes_.refusal;
    if (!writes_.write) return accepted(live_);
    const Write& write = *writes_.write;
    if (write.verb == Write::Verb::apply) check_reading(write.body, write);
    if (!findings_.certain.empty()) return refused();

    const Value merged = merge(write);
    if (!write.is_forced && !applied_.conflicts.empty()) return release::Conflicted{applied_.conflicts};
    if (write.is_forced) applied_.possible_conflicts.clear();
    if (write.verb != Write::Verb::apply) check_reading(merged, write);
    if (!findings_.certain.empty()) return refused();

    const Value stored = store(merged);
    if (!findings_.certain.empty()) return refused();
    if (write.verb == Write::Verb::create && !live_.is_nil()) {
      return release::Refused{.reason = "AlreadyExists", .message = "it exists, and Helm would not delete it first"};
    }
    return accepted(stored);
  }

 private:
  bool is_known_version() const { return minor_ <= manifest::newest_known_minor; }
  bool is_update() const { return !live_.is_nil() && writes_.write->verb != Write::Verb::create; }

  void add(std::vector<Cause> causes, bool is_certain = true) {
    for (Cause& cause : causes) findings_.add(std::move(cause), is_certain);
  }

  void check_reading(const Value& object, const Write& write) {
    if (!is_described(object)) return;
    const Place root(object);
    const manifest::Schema& schema = manifest::schema_of(object);
    add(type_faults(root, schema));
    if (write.is_strict) add(unknown_fields(root, schema), is_known_version());
    if (write.verb == Write::Verb::apply) add(repeated_keys(root, schema));
  }

  Value merge(const Write& write) {
    switch (write.verb) {
      case Write::Verb::apply:
        applied_ = apply_server_side(migrated(live_, writes_), write.body, write.manager);
        return applied_.object;
      case Write::Verb::strategic_patch: {
        Patched patched = apply_strategic_patch(live_, write.body);
        if (patched.fault) findings_.add(std::move(*patched.fault));
        return patched.value;
      }
      case Write::Verb::merge_patch: return apply_merge_patch(live_, write.body);
      default: return write.body;
    }
  }

  Value with_server_fields(Value object) const {
    if (!object.is_map()) return object;
    const Value live = is_update() ? live_ : Value();
    for (const std::string_view key : {"uid", "resourceVersion", "generation", "creationTimestamp"}) {
      object = with_metadata(object, key, live["metadata"][key]);
    }
    object = editable(object);
    if (is_described(object) || object["status"].is_nil()) put(object, "status", live["status"]);
    return object;
  }

  Value store(const Value& merged) {
    Value after = with_server_fields(merged);
    if (!is_described(after)) {
      check_labels_and_annotations(Place(after)["metadata"], findings_);
      return after;
    }
    const Value before = is_update() ? with_defaults(live_) : Value();
    const auto settled = [&](Undeclared undeclared) {
      const Value object = with_defaults(after, undeclared);
      return text_of(object["kind"]) == "Service" ? with_assigned_values(before, object) : object;
    };
    const Value known = settled(Undeclared::dropped);
    check_rules(before, known);
    if (is_update()) check_fixed_fields(before, known);
    // To the server, even an empty map in place of none changes data that is marked immutable.
    for (const std::string_view key : {"data", "binaryData"}) {
      if (text_of(before["immutable"]) == "true" && before[key].is_nil() && is_empty_map(after[key])) {
        findings_.add({std::string(key), "cannot change", true}, /*is_certain=*/false);
      }
    }
    return is_known_version() ? known : settled(Undeclared::kept);
  }

  // The server lets an object keep many a fault that it was stored with.
  void check_rules(const Value& before, const Value& after) {
    Findings found = validate(after, minor_);
    if (!found.certain.empty() && !before.is_nil()) {
      std::set<std::string> earlier;
      for (const Cause& cause : validate(before, minor_).certain) earlier.insert(sentence_of(cause));
      std::erase_if(found.certain, [&](const Cause& cause) { return earlier.contains(sentence_of(cause)); });
    }
    add(std::move(found.certain));
    add(std::move(found.possible), false);
  }

  // If the chart leaves a fixed field as it was and the live one still differs, a webhook may have made the difference,
  // and may make it again.
  void check_fixed_fields(const Value& before, const Value& after) {
    Findings found = changes_to_fixed_fields(before, after);
    add(std::move(found.possible), false);
    const bool has_past = !target_.old.is_nil() && writes_.write->verb != Write::Verb::replace;
    for (Cause& cause : found.certain) {
      const bool is_certain = !has_past || is_changed_by_chart(cause.field);
      findings_.add(std::move(cause), is_certain);
    }
  }

  bool is_changed_by_chart(std::string_view field) const {
    Value old = with_defaults(target_.old);
    Value rendered = with_defaults(target_.rendered);
    for (const std::string_view key : split(field, ".")) {
      old = manifest::field_of(old, key);
      rendered = manifest::field_of(rendered, key);
    }
    return !manifest::same_content(old, rendered);
  }

  release::Refused refused() {
    std::vector<std::string> sentences;
    for (const Cause& cause : findings_.certain) sentences.push_back(sentence_of(cause));
    return {.reason = "Invalid", .message = join(sentences, "; "), .causes = std::move(findings_.certain)};
  }

  release::Accepted accepted(const Value& object) {
    return {.object = with_metadata(object, "managedFields", {}),
            .may_be_refused = std::move(findings_.possible),
            .may_conflict = std::move(applied_.possible_conflicts),
            .is_approximate = writes_.write && !has_exact_defaults(object)};
  }

  const Target& target_;
  int minor_;
  Writes writes_;
  Value live_;
  Applied applied_;
  Findings findings_;
};

}  // namespace

release::Verdict predict(const Run& run, const Target& target, int minor) {
  return Prediction(run, target, minor).verdict();
}

Value with_known_defaults(const Value& object) { return is_described(object) ? with_defaults(object) : object; }

bool knows_defaults_of(const Value& object, int minor) {
  return has_exact_defaults(object) && minor <= manifest::newest_known_minor;
}

std::vector<Cause> fixed_fields_between(const Value& old, const Value& rendered) {
  if (!is_described(old) || !is_described(rendered)) return {};
  const Value before = with_defaults(old);
  const Value after = with_defaults(rendered);
  Findings found = changes_to_fixed_fields(
      before, text_of(after["kind"]) == "Service" ? with_assigned_values(before, after) : after);
  std::ranges::move(found.possible, std::back_inserter(found.certain));
  return std::move(found.certain);
}

Value stand_in_for_live(const Run& run, const Target& target) {
  if (target.old.is_nil()) return {};
  Run earlier = run;
  earlier.is_install = true;
  earlier.server_side = run.was_server_side;
  const Writes writes =
      writes_for(earlier, {.role = target.role, .rendered = target.old, .is_namespaced = target.is_namespaced});
  Value sent = writes.write ? writes.write->body : target.old;
  if (!sent.is_map()) return sent;
  const Value stored = is_described(sent) ? with_defaults(manifest::without_entry(sent, "status")) : sent;
  // An apply owns what it sent, and a create owns the defaults too.
  const Value entry = earlier.server_side ? entry_owning(sent, run.manager, Operation::apply)
                                          : entry_owning(stored, run.manager, Operation::update);
  return with_metadata(stored, "managedFields", Value::of_list({entry}));
}

}  // namespace chartplan::outcome
