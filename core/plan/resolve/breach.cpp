#include "core/plan/resolve/breach.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/path.h"
#include "core/plan/agreement.h"
#include "core/plan/json/plan_names.h"
#include "core/plan/objects.h"

namespace chartplan::plan {
namespace {

using Breach = std::optional<Error>;

Error refusal(std::string_view cause, Location location = {}) {
  return {ErrorCode::refused, concat("the plan no longer holds: ", cause, ". Nothing was changed; make a new plan"),
          std::move(location)};
}

Error refusal(const Change& change, const std::string& pointer, std::string_view cause) {
  return refusal(cause, {.object = manifest::describe(change.identity), .field = pointer});
}

bool overlaps(const manifest::Path& a, const manifest::Path& b) {
  const auto is_same = [](const manifest::Step& x, const manifest::Step& y) {
    return x.index ? y.index && (x.index == y.index || (!x.key.empty() && x.label == y.label)) : x.key == y.key;
  };
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, is_same);
  return in_a == a.end() || in_b == b.end();
}

bool lists_change(const Change& planned, const manifest::Path& path) {
  return std::ranges::any_of(planned.fields, [&](const auto& field) { return overlaps(field.path, path); });
}

bool lists_drift(const Change& planned, const manifest::Path& path) {
  return std::ranges::any_of(planned.drift, [&](const auto& drift) { return overlaps(drift.field.path, path); });
}

bool lists_conflict(const Change& planned, const manifest::Path& path) {
  return std::ranges::any_of(planned.conflicts, [&](const auto& conflict) { return overlaps(conflict.path, path); });
}

// Helm writes an object that does not change, too.
Breach conflict_breach(const Change& planned, const Change& actual) {
  for (const auto& [path, manager] : actual.conflicts) {
    if (lists_conflict(planned, path) || lists_change(planned, path)) continue;
    return refusal(actual, manifest::pointer_of(path),
                   concat(manager, " has taken it over in the cluster since, and the apply would overwrite it"));
  }
  return {};
}

Breach live_breach(const Change& planned, const Change& actual) {
  if (planned.presence == Presence::unread || actual.presence == Presence::unread) return {};
  if (!actual.matters()) return conflict_breach(planned, actual);
  if (planned.presence != actual.presence) {
    return refusal(actual, "",
                   actual.presence == Presence::absent ? "it has been deleted from the cluster since"
                                                       : "it has appeared in the cluster, or changed hands, since");
  }
  for (const manifest::Drift& drift : actual.drift) {
    const manifest::Path& path = drift.field.path;
    if (drift.reverted && !lists_drift(planned, path) && !lists_change(planned, path)) {
      return refusal(actual, manifest::pointer_of(path),
                     "it has been edited in the cluster since, and the apply would undo that");
    }
  }
  return conflict_breach(planned, actual);
}

// A plan cannot show what a secret is, but it does say whether one changes.
Breach old_side_breach(const Change& planned, const Change& actual) {
  if (planned.action == Action::replace || planned.before.is_nil() || actual.before.is_nil()) return {};
  if (const auto found = find_disagreement(planned.before, actual.before)) {
    return refusal(actual, found->pointer, "the plan was made against another previous state");
  }
  for (const manifest::FieldChange& field : actual.fields) {
    if ((has_secrets(field.before) || has_secrets(field.after)) && !lists_change(planned, field.path)) {
      return refusal(actual, manifest::pointer_of(field.path),
                     "this sensitive field would change, and the plan showed it as unchanged");
    }
    const auto listed = std::ranges::find(planned.fields, field.path, &manifest::FieldChange::path);
    if (field.secret_changes && listed != planned.fields.end() && manifest::keeps_its_secrets(*listed)) {
      return refusal(actual, manifest::pointer_of(field.path),
                     "a secret in this field would change, and the plan showed only the text around it changing");
    }
  }
  return {};
}

// Whether a scalar stands at the pointer, or under it, and nothing there is masked.
bool is_exposed(const Value& root, const std::string& pointer) {
  const Value* value = manifest::find_pointer(root, pointer);
  if (value == nullptr || !has_secrets(conceal(*value))) return false;
  return std::ranges::none_of(manifest::marked_fields(root), [&](const manifest::MarkedField& field) {
    return (pointer + '/').starts_with(field.pointer + '/') || field.pointer.starts_with(pointer + '/');
  });
}

constexpr std::string_view exposure = "it had this as sensitive, and the apply does not. Give both the same marks";

// A field with a hole may be sensitive on only one side of a branch.
Breach exposure_breach(const Change& planned, const Change& actual) {
  for (const manifest::MarkedField& field : manifest::marked_fields(planned.after)) {
    if (!field.marks.holes && is_exposed(actual.after, field.pointer)) return refusal(planned, field.pointer, exposure);
  }
  return {};
}

Breach object_breach(const Change& planned, const Change& actual) {
  if (Breach breach = exposure_breach(planned, actual)) return breach;
  if (const auto found = find_disagreement(planned.after, actual.after)) {
    return refusal(actual, found->pointer,
                   concat("it showed ", found->planned, " here, and the chart now gives ", found->actual,
                          ". An input or the cluster has changed, or an input broke one of the plan's assumptions"));
  }
  if (Breach breach = old_side_breach(planned, actual)) return breach;
  return live_breach(planned, actual);
}

bool could_be(const manifest::Identity& planned, const manifest::Identity& actual) {
  const auto allows = [](const Value& part, const Value& real) { return !find_disagreement(part, real); };
  return allows(planned.name, actual.name) && allows(planned.kind, actual.kind) &&
         allows(planned.namespace_, actual.namespace_);
}

bool is_named(const manifest::Identity& identity) {
  return identity.kind.is_plain() && identity.namespace_.is_plain() && identity.name.is_plain();
}

// Finds the planned changes whose object may be a given one.
class ByIdentity {
 public:
  void add(const manifest::Identity& identity, const Change* change) {
    entries_.emplace(is_named(identity) ? place_of(identity) : "", std::pair(identity, change));
  }

  // Those that name it come first.
  std::vector<const Change*> candidates(const manifest::Identity& actual) const {
    std::vector<const Change*> found;
    for (const std::string& place : {place_of(actual), std::string()}) {
      for (auto [it, end] = entries_.equal_range(place); it != end; ++it) {
        spend_steps();
        if (could_be(it->second.first, actual)) found.push_back(it->second.second);
      }
    }
    return found;
  }

 private:
  // By place, or by "" if that is unknown or sensitive.
  std::multimap<std::string, std::pair<manifest::Identity, const Change*>> entries_;
};

// One list of a plan: its objects, or its hooks.
class PlannedChanges {
 public:
  PlannedChanges(std::vector<const Change*> changes, bool complete)
      : changes_(std::move(changes)), complete_(complete) {
    for (const Change* change : changes_) {
      if (!change->before.is_nil()) old_sides_.add(manifest::identity_of(change->before), change);
      if (!change->after.is_nil()) new_sides_.add(change->identity, change);
    }
  }

  Breach check_rendered(const Change& actual) {
    Breach first;
    bool is_planned = false;
    bool is_promised = false;
    for (const Change* planned : new_sides_.candidates(actual.identity)) {
      Breach breach = object_breach(*planned, actual);
      if (!breach) fulfilled_.insert(planned);
      is_planned = is_planned || !breach;
      is_promised = is_promised || (is_named(planned->identity) && !planned->conditional);
      if (!first) first = std::move(breach);
    }
    if (is_planned || (!complete_ && !is_promised)) return {};
    return first ? first : refusal(actual, "", "the chart now renders this object, which the plan did not list");
  }

  Breach check_leaving(const Change& actual) const {
    const auto lets_it_leave = [&](const Change* planned) {
      if (planned->after.is_nil()) return planned->action == Action::remove || actual.left_behind;
      return planned->conditional || planned->action == Action::replace;
    };
    if (!actual.matters() || std::ranges::any_of(old_sides_.candidates(actual.identity), lets_it_leave)) return {};
    return refusal(actual, "", "this object would be deleted or leave the release, which the plan did not say");
  }

  Breach check_all_rendered() const {
    for (const Change* change : changes_) {
      if (change->after.is_nil() || change->conditional || fulfilled_.contains(change)) continue;
      return refusal(*change, "", "the chart no longer renders this object");
    }
    return {};
  }

 private:
  std::vector<const Change*> changes_;
  bool complete_;
  ByIdentity old_sides_;
  ByIdentity new_sides_;
  std::set<const Change*> fulfilled_;
};

Breach list_breach(const Plan& plan, std::vector<const Change*> planned, const std::vector<const Change*>& actual) {
  PlannedChanges changes(std::move(planned), plan.complete);
  for (const Change* change : actual) {
    if (change->after.is_nil() && plan.basis == Basis::unknown_cluster) continue;
    if (Breach breach = change->after.is_nil() ? changes.check_leaving(*change) : changes.check_rendered(*change))
      return breach;
  }
  return changes.check_all_rendered();
}

struct Lists {
  std::vector<const Change*> objects;
  std::vector<const Change*> hooks;
};

Lists lists_of(const Plan& plan) {
  Lists lists;
  for (const Change& change : plan.changes) lists.objects.push_back(&change);
  for (const Hook& hook : plan.hooks) lists.hooks.push_back(&hook.change);
  return lists;
}

bool may_turn_hook(const Change& planned) {
  const Value annotations = manifest::field_of(manifest::field_of(planned.after, "metadata"), "annotations");
  return planned.before.is_nil() && annotations.is_unknown();
}

// A plan cannot tell whether a new object with unknown annotations is a hook. Those that are change lists.
void move_new_hooks(Lists& planned, const Lists& actual) {
  std::erase_if(planned.objects, [&](const Change* change) {
    const auto is_it = [&](const Change* other) { return could_be(change->identity, other->identity); };
    const bool is_hook = may_turn_hook(*change) && std::ranges::any_of(actual.hooks, is_it) &&
                         std::ranges::none_of(actual.objects, is_it);
    if (is_hook) planned.hooks.push_back(change);
    return is_hook;
  });
}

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

std::optional<Error> find_stale(const Plan& planned, const Plan& actual) {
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

std::optional<Error> find_unmarked_input(const Plan& planned, const Value& values) {
  for (const std::string& pointer : planned.sensitive_unknowns) {
    if (is_exposed(values, pointer)) return refusal(exposure, {.object = "the values", .field = pointer});
  }
  return {};
}

std::optional<Error> find_breach(const Plan& planned, const Plan& actual) {
  if (!has_holes(planned.notes) && has_secrets(planned.notes) && actual.has_changes() && !has_secrets(actual.notes)) {
    return refusal(exposure, {.object = "the notes"});
  }
  if (Breach breach = rotation_breach(planned, actual)) return breach;
  Lists promised = lists_of(planned);
  const Lists given = lists_of(actual);
  move_new_hooks(promised, given);
  if (Breach breach = list_breach(planned, promised.objects, given.objects)) return breach;
  if (Breach breach = list_breach(planned, promised.hooks, given.hooks)) return breach;
  return option_breach(planned, actual);
}

}  // namespace chartplan::plan
