#include "core/planner/why/silenced_values.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/planner/why/changed_values.h"
#include "core/planner/why/idle_values.h"
#include "core/planner/why/lost_values.h"
#include "core/planner/why/shown_text.h"
#include "core/planner/why/trials.h"
#include "core/render/settled.h"

namespace chartplan::planner {
namespace {

// A field or an object that the new chart changes or takes away, as a plan shows it.
struct Loss {
  std::string place;  // in lower case: the field's path, or the object's kind and file
  std::string before;
  std::string after;
  bool is_removal = false;
};

void add_losses(const plan::DraftChange& change, std::vector<Loss>& losses) {
  const auto is_by_the_chart = [](const auto& it) {
    return std::ranges::count(it.because, Source::Kind::chart, &Source::kind) > 0;
  };
  if (change.after.is_nil() && is_by_the_chart(change)) {
    const std::string_view file = std::string_view(change.source).substr(change.source.find('/') + 1);
    losses.push_back({ascii_lower(concat(display(change.identity.kind), ' ', file)), display(change.before), "", true});
  }
  for (const manifest::FieldChange& field : change.fields) {
    if (field.edit == manifest::Edit::add || !is_by_the_chart(field)) continue;
    const bool is_removal = field.edit == manifest::Edit::remove;
    losses.push_back(
        {ascii_lower(describe(field.path)), display(field.before), is_removal ? "" : display(field.after), is_removal});
  }
}

// A short text is anywhere by chance, so its key must be there too.
bool takes_text(const Loss& loss, const Value& value, std::string_view key) {
  constexpr std::size_t shortest_telling = 4;
  if (value.is_sensitive()) return false;
  const Nesting nesting;
  if (value.is_list())
    return std::ranges::any_of(value.list(), [&](const Value& item) { return takes_text(loss, item, key); });
  if (value.is_map())
    return std::ranges::any_of(value.map(), [&](const auto& it) { return takes_text(loss, it.value, key); });
  const std::string text(trim_space(display(value)));
  if (text.empty() || !shows(loss.before, text) || shows(loss.after, text)) return false;
  if (!value.is_bool() && text.size() >= shortest_telling) return true;
  std::string_view field = std::string_view(loss.place).substr(loss.place.rfind('.') + 1);
  if (field.ends_with('s')) field.remove_suffix(1);  // as `replicas` is to `replicaCount`
  return contains(key, field) || contains(field, key) || shows(ascii_lower(loss.before), key);
}

// Whether the value looks like what wrote that.
bool leaves_a_trace(const Loss& loss, const chart::Path& leaf, const Value& value) {
  spend_steps(1 + (loss.before.size() / 4096));
  const std::string key = ascii_lower(leaf.back().key);
  if (value.is_sensitive()) return loss.is_removal && shows(loss.place, key);
  if (!value.is_bool() || !value.boolean()) return takes_text(loss, value, key);
  // A switch is named for what it brings.
  const bool is_bare = leaf.size() > 1 && (key == "enabled" || key == "create");
  const std::string name = is_bare ? ascii_lower(leaf[leaf.size() - 2].key) : key;
  return (loss.is_removal && contains(loss.place, name)) || takes_text(loss, value, name);
}

}  // namespace

void add_silenced_values(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                         std::span<const std::string> unread, plan::Draft& draft) {
  if (!situation.history.deployed || situation.inputs.values.map().empty()) return;
  std::vector<Loss> losses;
  for (const plan::DraftChange& change : draft.changes) add_losses(change, losses);
  for (const plan::DraftHook& hook : draft.hooks) add_losses(hook.change, losses);
  if (losses.empty()) return;

  const Value deployed = deployed_values(situation);
  std::vector<chart::Path> suspects = usage::leaves_of(situation.inputs.values, {});
  std::erase_if(suspects, [&](const chart::Path& leaf) {
    const Value* then = leaf.empty() ? nullptr : value_at(deployed, leaf);
    return then == nullptr || is_under_any(leaf, unread) ||
           std::ranges::none_of(losses, [&](const Loss& loss) { return leaves_a_trace(loss, leaf, *then); });
  });
  if (suspects.empty()) return;

  // Without one that is the default by now, the chart renders the same and nothing is lost. Whether a secret is that
  // is not to be told.
  const Value defaults = render::effective_values({.chart = situation.inputs.chart, .helm = situation.inputs.helm});
  std::erase_if(suspects, [&](const chart::Path& leaf) {
    const Value* by_default = value_at(defaults, leaf);
    if (by_default == nullptr || by_default->is_nil()) return false;
    return has_secrets(*value_at(deployed, leaf)) ||
           manifest::same_content(*by_default, *value_at(situation.inputs.values, leaf));
  });
  for (const chart::Path& leaf : idle_among(suspects, situation, cluster, desired)) {
    if (!had_an_effect(situation, leaf)) continue;
    const std::string name = chart::spell(leaf);
    draft.risks.push_back({NoticeCode::value_lost,
                           concat("The value `", name,
                                  "` no longer has an effect: this chart reads it only under a condition that does not "
                                  "hold. Look for a new switch, or one whose default has changed."),
                           name});
  }
}

}  // namespace chartplan::planner
