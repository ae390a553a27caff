#include "core/planner/why/unused_values.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/chart/origins.h"
#include "core/planner/why/idle_values.h"
#include "core/planner/why/lost_values.h"
#include "core/planner/why/silenced_values.h"
#include "core/planner/why/trials.h"
#include "core/usage/unread.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

using usage::Unread;

// Reading the templates can miss a key that they compute. So a value counts as unused only if the chart renders the
// same without it.
std::vector<Unread> find_unused(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired) {
  std::vector<Unread> unread = usage::find_unread(situation.inputs);
  std::vector<chart::Path> suspects;
  for (const Unread& value : unread) suspects.push_back(value.path);
  Pointers idle;
  for (const chart::Path& path : idle_among(suspects, situation, cluster, desired))
    idle.insert(chart::pointer_of(path));
  std::erase_if(unread, [&](const Unread& value) { return !idle.contains(chart::pointer_of(value.path)); });
  return unread;
}

// One file of globals often serves many charts, and a key may be there only to hold an anchor.
bool is_given_on_purpose(const Unread& value, const Pointers& anchors) {
  const auto is_global = [](const chart::Step& step) { return step.key == "global"; };
  const std::string pointer = chart::pointer_of(value.path);
  return (!value.is_misspelt && std::ranges::any_of(value.path, is_global)) ||
         std::ranges::any_of(anchors, [&](const auto& it) { return is_within(it, pointer) || is_within(pointer, it); });
}

Notice unused_warning(const Unread& value, const Value& content) {
  constexpr std::size_t most_named = 3;
  const std::vector<chart::Path> leaves = usage::leaves_of(content, value.path);
  std::string message = concat("Nothing in the chart reads the value `",
                               chart::spell(leaves.size() == 1 ? leaves.front() : value.path), '`');
  for (std::size_t i = 0; leaves.size() > 1 && i < std::min(leaves.size(), most_named); ++i)
    append(message, i == 0 ? ", which holds `" : ", `", chart::spell(leaves[i]), '`');
  if (leaves.size() > most_named) append(message, " and ", leaves.size() - most_named, " more");
  append(message, '.', value.meant.empty() ? "" : concat(" Did you mean `", chart::spell(value.meant), "`?"));
  return {NoticeCode::unused_value, std::move(message), chart::spell(value.path)};
}

}  // namespace

std::optional<std::vector<std::string>> note_unused_values(const Situation& situation, release::ClusterReads& cluster,
                                                           const Rendering& desired, plan::Draft& draft) {
  const render::Inputs& inputs = situation.inputs;
  if (!desired.complete) return std::nullopt;
  std::optional<std::vector<std::string>> pointers;
  aside([&] {
    const std::vector<Unread> idle = find_unused(situation, cluster, desired);
    const Pointers anchors = !idle.empty() && inputs.sources ? chart::anchors_in_use(*inputs.sources) : Pointers();

    std::vector<std::string> found;
    for (const Unread& value : idle) {
      found.push_back(chart::pointer_of(value.path));
      if (auto risk = lost_value_risk(situation, value, draft)) draft.risks.push_back(std::move(*risk));
      // One that Helm carries over is in no file that could be mended, and an unknown has a warning of its own.
      const Value* given = value_at(situation.request.inputs.values, value.path);
      if (given != nullptr && !given->is_unknown() && !is_given_on_purpose(value, anchors))
        draft.warnings.push_back(unused_warning(value, *given));
    }
    pointers = std::move(found);
    add_silenced_values(situation, cluster, desired, *pointers, draft);
  });
  return pointers;
}

}  // namespace chartplan::planner
