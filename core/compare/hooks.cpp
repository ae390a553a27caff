#include "core/compare/hooks.h"

#include <algorithm>
#include <charconv>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"

namespace chartplan::compare {
namespace {

using plan::DraftChange;
using plan::DraftHook;
using plan::Operation;

bool is_fired_by(std::string_view event, Operation operation) {
  if (!take_prefix(event, "pre-") && !take_prefix(event, "post-")) return false;
  switch (operation) {
    case Operation::none: return false;
    case Operation::install: return event == "install";
    case Operation::upgrade: return event == "upgrade";
    case Operation::uninstall: return event == "delete";
    case Operation::install_or_upgrade: return event == "install" || event == "upgrade";
  }
  return false;
}

// As for Helm, what is no integer weighs nothing.
int weight_of(std::string_view text) {
  take_prefix(text, "+");
  int weight = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), weight);
  return problem == std::errc() && end == text.data() + text.size() ? weight : 0;
}

// The events are a few words of Helm's, so they show even in a stored hook that is marked whole for want of memory.
DraftHook schedule(DraftChange change, Operation operation) {
  const bool is_run_now = change.after.is_nil() == (operation == Operation::uninstall);
  const Value& object = change.after.is_nil() ? change.before : change.after;
  const Value annotations = manifest::field_of(manifest::field_of(object, "metadata"), "annotations");
  const Value weight = manifest::field_of(annotations, "helm.sh/hook-weight");
  const std::string events = ascii_lower(manifest::reveal_string(annotations["helm.sh/hook"]));
  DraftHook hook{.weight = weight_of(manifest::public_string(weight))};
  if (events.empty()) {
    hook.runs = is_run_now && operation != Operation::none;  // the events are not known yet
  } else {
    for (const std::string_view event : split(events, ",")) hook.events.emplace_back(trim_space(event));
    hook.runs =
        is_run_now && std::ranges::any_of(hook.events, [&](const auto& it) { return is_fired_by(it, operation); });
  }
  hook.change = std::move(change);
  return hook;
}

}  // namespace

std::vector<DraftHook> schedule_hooks(std::vector<DraftChange> changes, Operation operation) {
  std::vector<DraftHook> hooks;
  hooks.reserve(changes.size());
  for (DraftChange& change : changes) hooks.push_back(schedule(std::move(change), operation));
  std::ranges::stable_sort(hooks, {}, &DraftHook::weight);
  return hooks;
}

}  // namespace chartplan::compare
