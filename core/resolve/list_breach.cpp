#include "core/resolve/list_breach.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/base/budget.h"
#include "core/manifest/agreement.h"
#include "core/manifest/content.h"
#include "core/resolve/object_breach.h"

namespace chartplan::resolve {
namespace {

bool could_be(const manifest::Identity& planned, const manifest::Identity& actual) {
  const auto allows = [](const Value& part, const Value& real) { return !manifest::find_disagreement(part, real); };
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
    entries_.emplace(is_named(identity) ? in_any_group(identity) : std::nullopt, std::pair(identity, change));
  }

  // Those that name it come first.
  std::vector<const Change*> candidates(const manifest::Identity& actual) const {
    std::vector<const Change*> found;
    for (const Key& key : {in_any_group(actual), Key()}) {
      for (auto [it, end] = entries_.equal_range(key); it != end; ++it) {
        spend_steps();
        if (could_be(it->second.first, actual)) found.push_back(it->second.second);
      }
    }
    return found;
  }

 private:
  using Key = std::optional<manifest::ObjectKey>;  // unset if the plan does not name the object

  // The API version is held to the plan as a field, which says more than that the object was not listed.
  static Key in_any_group(manifest::Identity identity) {
    identity.api_version = "";
    return key_of(identity);
  }

  std::multimap<Key, std::pair<manifest::Identity, const Change*>> entries_;
};

// Holds what stands in the gaps of a planned object to be a secret, or the doing of an unknown.
class GapCheck {
 public:
  explicit GapCheck(SecondPlan& second) : second_(second) {}

  Breach check(const Change& planned, const DraftChange& actual) {
    const auto is_filled_in = [&](const Source& source) { return second_.fills_in(source); };
    auto pointer = manifest::find_new_text(planned.after, actual.after, is_filled_in);
    if (!pointer) return {};

    const std::vector<const Change*>& pictures = pictures_of(actual);
    for (const Change* again : pictures) {
      pointer = manifest::find_new_text(planned.after, again->after, is_filled_in);
      if (!pointer) return {};
    }
    if (pictures.empty() && !second_.get().complete) return {};
    return refusal(actual.identity, *pointer,
                   "the chart now gives text here that the plan did not show, and that is not part of a secret or an "
                   "unknown. An input or the cluster has changed");
  }

 private:
  // The changes of the second plan that allow it. Many planned objects with unknown names may ask about one.
  const std::vector<const Change*>& pictures_of(const DraftChange& actual) {
    if (std::exchange(pictured_, &actual) == &actual) return pictures_;
    pictures_ = second_changes().candidates(actual.identity);
    std::erase_if(pictures_,
                  [&](const Change* it) { return manifest::find_disagreement(it->after, actual.after).has_value(); });
    return pictures_;
  }

  const ByIdentity& second_changes() {
    if (second_changes_) return *second_changes_;
    ByIdentity changes;
    const auto add = [&](const Change& change) {
      if (!change.after.is_nil()) changes.add(change.identity, &change);
    };
    for (const Change& change : second_.get().changes) add(change);
    for (const plan::Hook& hook : second_.get().hooks) add(hook.change);
    return second_changes_.emplace(std::move(changes));
  }

  SecondPlan& second_;
  std::optional<ByIdentity> second_changes_;
  const DraftChange* pictured_ = nullptr;
  std::vector<const Change*> pictures_;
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

  Breach check_rendered(const DraftChange& actual, GapCheck& gaps) {
    Breach first;
    bool is_planned = false;
    bool is_promised = false;
    for (const Change* planned : new_sides_.candidates(actual.identity)) {
      Breach breach = find_object_breach(*planned, actual);
      if (!breach && !planned->omitted) breach = gaps.check(*planned, actual);
      if (!breach) fulfilled_.insert(planned);
      is_planned = is_planned || !breach;
      is_promised = is_promised || (is_named(planned->identity) && !planned->conditional);
      if (!first) first = std::move(breach);
    }
    if (is_planned || (!complete_ && !is_promised)) return {};
    return first ? first
                 : refusal(actual.identity, "", "the chart now renders this object, which the plan did not list");
  }

  Breach check_leaving(const DraftChange& actual) const {
    const auto lets_it_leave = [&](const Change* planned) {
      if (planned->after.is_nil()) return planned->action == plan::Action::remove || actual.left_behind;
      return planned->conditional || planned->action == plan::Action::replace;
    };
    if (!actual.matters() || std::ranges::any_of(old_sides_.candidates(actual.identity), lets_it_leave)) return {};
    return refusal(actual.identity, "",
                   "this object would be deleted or leave the release, which the plan did not say");
  }

  Breach check_all_rendered() const {
    for (const Change* change : changes_) {
      if (change->after.is_nil() || change->conditional || fulfilled_.contains(change)) continue;
      return refusal(change->identity, "", "the chart no longer renders this object");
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

Breach list_breach(const Plan& plan, std::vector<const Change*> planned, const std::vector<const DraftChange*>& actual,
                   GapCheck& gaps) {
  PlannedChanges changes(std::move(planned), plan.complete);
  for (const DraftChange* change : actual) {
    if (change->after.is_nil() && plan.basis == plan::Basis::unknown_cluster) continue;
    if (Breach breach = change->after.is_nil() ? changes.check_leaving(*change) : changes.check_rendered(*change, gaps))
      return breach;
  }
  return changes.check_all_rendered();
}

template <typename Content>
struct Lists {
  std::vector<const plan::BasicChange<Content>*> objects;
  std::vector<const plan::BasicChange<Content>*> hooks;
};

template <typename Content>
Lists<Content> lists_of(const plan::BasicPlan<Content>& plan) {
  Lists<Content> lists;
  for (const auto& change : plan.changes) lists.objects.push_back(&change);
  for (const auto& hook : plan.hooks) lists.hooks.push_back(&hook.change);
  return lists;
}

void move_new_hooks(Lists<Redacted>& planned, const Lists<Value>& actual) {
  std::erase_if(planned.objects, [&](const Change* change) {
    const auto is_it = [&](const DraftChange* other) { return could_be(change->identity, other->identity); };
    const bool is_hook = may_turn_hook(*change) && std::ranges::any_of(actual.hooks, is_it) &&
                         std::ranges::none_of(actual.objects, is_it);
    if (is_hook) planned.hooks.push_back(change);
    return is_hook;
  });
}

}  // namespace

bool may_turn_hook(const Change& planned) {
  const Value annotations = manifest::field_of(manifest::field_of(planned.after, "metadata"), "annotations");
  return planned.before.is_nil() && annotations.is_unknown();
}

Breach find_list_breach(const Plan& planned, const Draft& actual, SecondPlan& second) {
  Lists<Redacted> promised = lists_of(planned);
  const Lists<Value> given = lists_of(actual);
  move_new_hooks(promised, given);
  GapCheck gaps(second);
  if (Breach breach = list_breach(planned, promised.objects, given.objects, gaps)) return breach;
  return list_breach(planned, promised.hooks, given.hooks, gaps);
}

}  // namespace chartplan::resolve
