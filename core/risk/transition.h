// What an apply does to one object in the cluster. That is more than how its manifest changes: drift is undone, a write
// has side effects, and some changes are not applied.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/manifest/path_index.h"
#include "core/plan/plan.h"
#include "core/risk/field.h"

namespace chartplan::risk {

struct Transition {
  const plan::Change* change;
  const plan::Hook* hook = nullptr;  // if it is one
  std::string group;
  std::string kind;

  Field was;                             // absent if the object is new
  Field will_be;                         // absent if it goes
  std::vector<plan::FieldChange> edits;  // between the two; only these tell whether a hidden field changes
  bool is_certain = true;                // the object is sure to be rendered, or to go, and its old side is known

  mutable std::optional<manifest::ByPath<const plan::FieldChange>> edits_by_path = {};  // for touches()

  // The two halves of a rename.
  const Transition* predecessor = nullptr;
  const Transition* successor = nullptr;

  bool is(std::string_view of_group, std::string_view of_kind) const { return group == of_group && kind == of_kind; }
  bool is_new() const { return was.is_absent() && !will_be.is_absent(); }
  bool leaves() const { return !was.is_absent() && will_be.is_absent(); }
  bool stays() const { return !was.is_absent() && !will_be.is_absent(); }

  // What it was, under this name or another.
  const Field& former() const { return predecessor != nullptr ? predecessor->was : was; }

  // Whether anything at, in or around that place may change.
  bool touches(const manifest::Path& place) const;
};
using Transitions = std::span<const Transition>;

// Of every object and hook, unchanged ones too. They point into the plan and at each other.
std::vector<Transition> transitions_of(const plan::Plan& plan);

}  // namespace chartplan::risk
