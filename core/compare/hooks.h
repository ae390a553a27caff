// Hooks: when each runs, and in what order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/manifest/ignore.h"
#include "core/manifest/pairing.h"
#include "core/plan/plan.h"

namespace chartplan::compare {

// In the order in which Helm runs those of one event: by weight, and then by name.
std::vector<manifest::ObjectPair> pair_hooks(const std::vector<manifest::StoredObject>& before,
                                             const std::vector<manifest::Object>& after);

// One for each pair, in their order. None runs yet.
std::vector<plan::DraftHook> compare_hooks(std::span<const manifest::ObjectPair> pairs, bool complete,
                                           const manifest::IgnoreRules& ignore);

enum class IgnoredHooks : std::uint8_t { none, tests, all };

// As an ignore rule for the whole object would.
void ignore_hooks(IgnoredHooks which, std::vector<plan::DraftHook>& hooks);

// Whether it runs before the objects are written, or after. For one whose events are not known yet, both hold.
bool runs_before(const plan::DraftHook& hook, const plan::ReleaseSummary& release);
bool runs_after(const plan::DraftHook& hook, const plan::ReleaseSummary& release);

}  // namespace chartplan::compare
