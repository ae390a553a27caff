#include "core/set/outlook.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"

namespace chartplan::set {
namespace {

// Helm leaves a namespace alone that is there, and marks alone hide no change.
bool takes_over(const Trace& later, const Trace* earlier) {
  if (earlier == nullptr) return true;
  return later.fate == Trace::Fate::ensured ? earlier->fate == Trace::Fate::deleted : later.fate != Trace::Fate::kept;
}

}  // namespace

const Trace* Outlook::find(const manifest::ObjectKey& key) const {
  const Trace* last = nullptr;
  for (const auto& aftermath : aftermaths_) {
    const auto found = aftermath->traces.find(key);
    if (found != aftermath->traces.end() && takes_over(found->second, last)) last = &found->second;
  }
  return last;
}

Outlook::Traces Outlook::select(const Test& test) const {
  Traces traces;
  for (const auto& aftermath : aftermaths_) {
    for (const auto& [key, trace] : aftermath->traces) {
      if (!test(key, trace)) continue;
      if (const Trace*& last = traces[key]; takes_over(trace, last)) last = &trace;
    }
  }
  return traces;
}

std::set<std::string> Outlook::nameless_kinds() const {
  std::set<std::string> kinds;
  for (const auto& it : aftermaths_) kinds.insert(it->nameless_kinds.begin(), it->nameless_kinds.end());
  return kinds;
}

bool Outlook::may_define_kinds() const {
  return std::ranges::any_of(aftermaths_, [](const auto& it) {
    return it->may_define_kinds || it->nameless_kinds.contains("") ||
           it->nameless_kinds.contains("CustomResourceDefinition");
  });
}

Value Outlook::with_secrets_marked(const release::Address& address, const Value& found) const {
  return rewrite_found(address, found, [&](const manifest::ObjectKey& key, const Value& object) {
    const Trace* trace = find(key);
    return trace != nullptr ? mark_sensitive_at(object, pointers_to_secrets(trace->manifest)) : object;
  });
}

Value rewrite_found(const release::Address& address, const Value& found,
                    const std::function<Value(const manifest::ObjectKey& key, const Value& object)>& change) {
  const auto rewritten = [&](const Value& object) {
    const std::optional<manifest::ObjectKey> key = manifest::key_of(manifest::identity_of(object));
    return key ? change(*key, object) : object;
  };
  if (!address.name.empty()) return rewritten(found);
  if (!found["items"].is_list()) return found;
  return manifest::with_entry(
      found, "items", rewrite_items(found["items"], [&](std::size_t, const Value& it) { return rewritten(it); }));
}

}  // namespace chartplan::set
