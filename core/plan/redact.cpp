// No member can get from a draft into a plan unseen. Each structure that holds a Value is taken apart by a structured
// binding, which stops compiling when a member is added. Only what cannot hold a Value is copied as it is.
#include <concepts>
#include <utility>

#include "core/plan/plan.h"

namespace chartplan::plan {
namespace {

// A Value has no ==, so neither has a structure that holds one and compares member by member.
template <typename Member>
concept HoldsNoValue = std::equality_comparable<Member>;
static_assert(!HoldsNoValue<Value>);

class Redaction {
 public:
  static Plan of(const Draft& draft) {
    const auto& [basis, helm_version, cluster, release, chart, ignore, sensitive_unknowns, unknown_inputs, values,
                 complete, changes, hooks, crds, generated, notes, assumptions, warnings, blockers, risks] = draft;
    return of_each<Plan>(basis, helm_version, cluster, release, chart, ignore, sensitive_unknowns, unknown_inputs,
                         values, complete, changes, hooks, crds, generated, notes, assumptions, warnings, blockers,
                         risks);
  }

 private:
  static Change of(const DraftChange& change) {
    const auto& [identity, source, action, conditional, decided_by, left_behind, ignored, before, after, fields, live,
                 drift, conflicts, checked_by, side_effects, because, omitted] = change;
    return of_each<Change>(identity, source, action, conditional, decided_by, left_behind, ignored, before, after,
                           fields, live, drift, conflicts, checked_by, side_effects, because, omitted);
  }

  static Hook of(const DraftHook& hook) {
    const auto& [change, events, weight, runs] = hook;
    return of_each<Hook>(change, events, weight, runs);
  }

  static Crd of(const DraftCrd& crd) {
    const auto& [change, applied] = crd;
    return of_each<Crd>(change, applied);
  }

  static Identity of(const manifest::Identity& identity) {
    const auto& [api_version, kind, namespace_name, name] = identity;
    return of_each<Identity>(api_version, kind, namespace_name, name);
  }

  static FieldChange of(const manifest::FieldChange& field) {
    const auto& [edit, path, before, after, immutable, secret_changes, not_applied, because] = field;
    return of_each<FieldChange>(edit, path, before, after, immutable, secret_changes, not_applied, because);
  }

  static Drift of(const manifest::Drift& drift) {
    const auto& [field, reverted, clashes] = drift;
    return of_each<Drift>(field, reverted, clashes);
  }

  static Assumption of(const Assumption& assumption) {
    const auto& [text, sources] = assumption;
    return of_each<Assumption>(text, sources);
  }

  static Redacted of(const Value& value) { return chartplan::redact(value); }
  static std::vector<Source> of(const std::vector<Source>& sources) { return chartplan::redact(sources); }

  template <HoldsNoValue Member>
  static Member of(const Member& member) {
    return member;
  }

  template <typename Item, typename RedactedItem = decltype(of(std::declval<const Item&>()))>
  static std::vector<RedactedItem> of(const std::vector<Item>& items) {
    std::vector<RedactedItem> redacted;
    redacted.reserve(items.size());
    for (const Item& item : items) redacted.push_back(of(item));
    return redacted;
  }

  template <typename Structure>
  static Structure of_each(const auto&... members) {
    return {of(members)...};
  }
};

}  // namespace

Plan redact(const Draft& draft) { return Redaction::of(draft); }

}  // namespace chartplan::plan
