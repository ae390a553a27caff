#include "core/compare/hooks.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/compare/objects.h"
#include "core/manifest/content.h"
#include "core/value/text.h"

namespace chartplan::compare {
namespace {

using manifest::ObjectPair;
using plan::DraftHook;
using plan::Operation;

bool is_fired_by(std::string_view event, const plan::ReleaseSummary& release) {
  switch (release.operation) {
    case Operation::none: return false;
    case Operation::install: return event == "install";
    case Operation::upgrade: return event == (release.rollback_to > 0 ? "rollback" : "upgrade");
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

// A List is one hook, with the List's own name and annotations.
Value head_of(const ObjectPair& pair) {
  return pair.after != nullptr ? pair.after->head() : pair.before->marked_object().head();
}

int weight_in(const Value& head) {
  return weight_of(manifest::public_string(manifest::annotation_of(head, "helm.sh/hook-weight")));
}

// They are a few words of Helm's, so they show even in a stored hook that is marked whole for want of memory.
std::vector<std::string> events_in(const Value& head) {
  const std::string text = ascii_lower(manifest::reveal_string(manifest::annotation_of(head, "helm.sh/hook")));
  std::vector<std::string> events;
  if (text.empty()) return events;
  for (const std::string_view event : split(text, ",")) events.emplace_back(trim_space(event));
  return events;
}

bool runs_in(std::string_view phase, const DraftHook& hook, const plan::ReleaseSummary& release) {
  const Operation operation = release.operation;
  // An uninstall runs the hooks that the release has stored, and anything else those of the chart.
  if (operation == Operation::none || hook.change.after.is_nil() != (operation == Operation::uninstall)) return false;
  return hook.events.empty() || std::ranges::any_of(hook.events, [&](std::string_view event) {
           return take_prefix(event, phase) && is_fired_by(event, release);
         });
}

}  // namespace

std::vector<ObjectPair> pair_hooks(const std::vector<manifest::StoredObject>& before,
                                   const std::vector<manifest::Object>& after) {
  std::multimap<std::pair<int, std::string>, ObjectPair> sorted;  // equals keep their order
  for (const ObjectPair& pair : pair_objects(before, after)) {
    const Value head = head_of(pair);
    // No secret may decide an order that is shown.
    sorted.emplace(std::pair(weight_in(head), shown_text(manifest::identity_of(head).name).bytes), pair);
  }
  std::vector<ObjectPair> pairs;
  for (const auto& entry : sorted) pairs.push_back(entry.second);
  return pairs;
}

std::vector<DraftHook> compare_hooks(std::span<const ObjectPair> pairs, bool complete,
                                     const manifest::IgnoreRules& ignore) {
  std::vector<DraftHook> hooks;
  for (DraftChange& change : compare_objects(pairs, complete, ignore)) {
    const Value head = head_of(pairs[hooks.size()]);
    hooks.push_back({std::move(change), events_in(head), weight_in(head)});
  }
  return hooks;
}

void ignore_hooks(IgnoredHooks which, std::vector<DraftHook>& hooks) {
  const auto is_test = [](const std::string& event) { return event == "test" || event == "test-success"; };
  for (DraftHook& hook : hooks) {
    const bool only_tests = !hook.events.empty() && std::ranges::all_of(hook.events, is_test);
    if (which != IgnoredHooks::all && (which != IgnoredHooks::tests || !only_tests)) continue;
    hook.change.ignored = true;
    hook.change.action = plan::Action::none;
    hook.change.fields.clear();
  }
}

bool runs_before(const DraftHook& hook, const plan::ReleaseSummary& release) { return runs_in("pre-", hook, release); }
bool runs_after(const DraftHook& hook, const plan::ReleaseSummary& release) { return runs_in("post-", hook, release); }

}  // namespace chartplan::compare
