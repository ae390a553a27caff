#include "core/planner/why/lost_values.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/planner/old_render.h"
#include "core/planner/why/trials.h"
#include "core/render/settled.h"

namespace chartplan::planner {
namespace {

bool starts_with_keys(const chart::Path& path, const chart::Path& start) {
  return path.size() >= start.size() &&
         std::ranges::equal(start, std::span(path).first(start.size()), {}, &chart::Step::key, &chart::Step::key);
}

// Whether the defaults have the key, or an empty map that it goes into.
bool is_foreseen(const Value& defaults, std::span<const chart::Step> path) {
  std::size_t known = path.size();
  while (value_at(defaults, path.first(known)) == nullptr) --known;
  const Value& last = *value_at(defaults, path.first(known));
  return known == path.size() || (known > 0 && (!last.is_map() || last.map().empty()));
}

// Charts keep defaults that nothing reads, so only one that has gone tells of a setting that has.
bool has_left_the_defaults(const Situation& situation, const chart::Path& leaf) {
  const Value now = render::effective_values({.chart = situation.request.inputs.chart, .helm = situation.inputs.helm});
  return is_foreseen(situation.history.deployed->chart.values, leaf) && !is_foreseen(now, leaf);
}

bool was_read(const Situation& situation, const chart::Path& leaf) {
  const installed::Revision& deployed = *situation.history.deployed;
  if (deployed.memory && deployed.memory->unread_values) return !is_under_any(leaf, *deployed.memory->unread_values);
  if (deployed.memory) return has_left_the_defaults(situation, leaf);

  // Plain Helm's record has the root chart's templates. The present subcharts stand in for its own.
  render::Inputs then = situation.inputs;
  then.chart = chart_of(deployed.chart, situation.inputs.chart.get());
  then.values = with_value_at(Value::of_map(), leaf, *value_at(deployed.values, leaf));
  const auto is_of_the_leaf = [&](const usage::Unread& it) { return starts_with_keys(leaf, it.path); };
  return std::ranges::none_of(usage::find_unread(then), is_of_the_leaf) ||
         (leaf.size() > 1 && has_left_the_defaults(situation, leaf));
}

bool was_switched_off(const installed::Revision& deployed, chart::Path path) {
  const bool is_a_switch = path.back().key == "enabled";
  for (path.resize(path.size() - (is_a_switch ? 1 : 0)); path.size() > 1; path.pop_back()) {
    path.back().key = "enabled";
    const Value* given = value_at(deployed.values, path);
    const Value* enabled = given != nullptr ? given : value_at(deployed.chart.values, path);
    if (enabled != nullptr && enabled->is_bool() && !enabled->boolean()) return true;
  }
  return false;
}

}  // namespace

bool had_an_effect(const Situation& situation, const chart::Path& leaf) {
  const installed::Revision& deployed = *situation.history.deployed;
  const Value* given = value_at(deployed.values, leaf);
  if (given == nullptr || was_switched_off(deployed, leaf)) return false;
  // Whether a secret text is the chart's default is not to be told.
  const Value* now = value_at(situation.inputs.values, leaf);
  const bool is_secret = now != nullptr && has_secrets(*now) && !now->is_bool() && !now->is_number();
  const Value* by_default = value_at(deployed.chart.values, leaf);
  if (!is_secret && by_default != nullptr && manifest::same_content(*given, *by_default)) return false;
  return was_read(situation, leaf);
}

bool is_under_any(const chart::Path& path, std::span<const std::string> pointers) {
  const std::string inner = chart::pointer_of(path);
  return std::ranges::any_of(pointers, [&](const std::string& outer) { return is_within(inner, outer); });
}

std::optional<Notice> lost_value_risk(const Situation& situation, const usage::Unread& value,
                                      const plan::Draft& draft) {
  const auto& deployed = situation.history.deployed;
  if (!deployed || !draft.has_changes()) return std::nullopt;
  std::vector<chart::Path> lost = usage::leaves_of(*value_at(situation.inputs.values, value.path), value.path);
  std::erase_if(lost, [&](const chart::Path& leaf) { return !had_an_effect(situation, leaf); });
  if (lost.empty()) return std::nullopt;
  const std::string name = chart::spell(lost.size() == 1 ? lost.front() : value.path);
  return Notice{NoticeCode::value_lost,
                concat("The value `", name, "` is no longer read: the deployed chart used it, and this one does not.",
                       value.meant.empty() ? " Look for its new name in the chart's values.yaml, or remove it."
                                           : concat(" It may now be `", chart::spell(value.meant), "`.")),
                name};
}

}  // namespace chartplan::planner
