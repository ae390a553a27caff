#include "core/helmfile/environment.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/chart/values/tables.h"
#include "core/helmfile/typed.h"
#include "core/value/go_type.h"
#include "core/value/hole.h"

namespace chartplan::helmfile {
namespace {

bool is_or_may_be(const Value& value, Kind kind) { return value.kind() == kind || chart::may_become(value, kind); }

// Whether it depends on a hole how much of the earlier value stays.
bool is_open_merge(const Value& earlier, const Value& later, Merge rule) {
  const bool keeps_nulls_out = rule != Merge::entries;
  if (may_be_absent(later) || (keeps_nulls_out && eventual_kind(later) == Kind::unknown)) return true;
  if (chart::may_become(later, Kind::map)) return is_or_may_be(earlier, Kind::map);
  return keeps_nulls_out && chart::may_become(later, Kind::list) && is_or_may_be(earlier, Kind::list);
}

Value open_merge(const Value& earlier, const Value& later) {
  return NewHole::derived("merge", std::array{earlier, later}, eventual_kind(later)).within_scalar().detached().value();
}

Value merged_value(const Value& earlier, const Value& later, Merge rule);

Value merged_lists(const Value& earlier, const Value& later, Merge rule) {
  if (earlier.is_unknown()) return open_merge(earlier, later);
  std::vector items(earlier.list().begin(), earlier.list().end());
  items.resize(std::max(items.size(), later.list().size()));
  for (std::size_t i = 0; i < later.list().size(); ++i) {
    const Value& item = later.list()[i];
    items[i] = item.is_list() ? item : merged_value(items[i], item, rule);
  }
  return Value::of_list(std::move(items));
}

Value merged_value(const Value& earlier, const Value& later, Merge rule) {
  if (later.is_nil()) return rule == Merge::entries ? later : earlier;
  if (later.is_unknown()) {
    return !identical(earlier, later) && is_open_merge(earlier, later, rule) ? open_merge(earlier, later) : later;
  }
  if (later.is_map() && is_or_may_be(earlier, Kind::map)) return merged(earlier, later, rule);
  if (!later.is_list() || !is_or_may_be(earlier, Kind::list) || rule == Merge::entries) return later;
  const bool is_by_item = rule == Merge::assignments || std::ranges::any_of(later.list(), &Value::is_nil);
  return is_by_item ? merged_lists(earlier, later, rule) : later;
}

}  // namespace

Value merged(const Value& earlier, const Value& later, Merge rule) {
  const Nesting nesting;
  const Value over = chart::opened(later);
  // Keys that are not listed may replace anything.
  const bool hides_earlier =
      chart::has_unknown_keys(over) && !(earlier.is_map() && identical(earlier, Value::of_map()));
  const Value under = chart::opened(hides_earlier ? open_merge(earlier, over) : earlier);
  std::vector<Value::Entry> changes;
  for (const auto& [key, value] : over.map()) {
    const std::optional<Value> old = chart::entry_of(under.map(), key.string());
    changes.push_back({key, old ? merged_value(*old, value, rule) : value});
  }
  spend_steps(under.map().size() / 8 + changes.size());
  const auto result = make<Map>(under.map());
  chart::set_all(*result, std::move(changes));
  if (result->unlisted().is_nil()) result->set_unlisted(over.map().unlisted());
  if (over.map().has_secret_keys()) result->mark_secret_keys();
  return result;
}

Environment Environment::under(const Environment& stronger) const {
  return {.name = name,
          .kube_context = kube_context,
          .defaults = copied_through_yaml(defaults),
          .values = copied_through_yaml(merged(values, stronger.values, Merge::layers)),
          .assigned = copied_through_yaml(merged(assigned, stronger.assigned, Merge::assignments))};
}

Value Environment::all_values() const {
  return deep_copy(merged(merged(defaults, values, Merge::layers), assigned, Merge::assignments));
}

Value Environment::as_object() const {
  static const GoType type{"environment.Environment"};
  return make_object(type, std::vector<GoObject::Field>{{"Name", name},
                                                        {"KubeContext", kube_context},
                                                        {"Values", deep_copy(values)},
                                                        {"Defaults", deep_copy(defaults)},
                                                        {"CLIOverrides", deep_copy(assigned)}});
}

Value Environment::as_dot(const std::string& namespace_name, Value seen_values) const {
  static const GoType type{"*state.EnvironmentTemplateData"};
  Environment seen = *this;
  seen.values = merged(values, assigned, Merge::assignments);
  return make_object(type, std::vector<GoObject::Field>{{"Environment", seen.as_object()},
                                                        {"Namespace", namespace_name},
                                                        {"Values", seen_values},
                                                        {"StateValues", std::move(seen_values)}});
}

}  // namespace chartplan::helmfile
