// A hole stands for a value that is not known yet. Its facts only narrow it, so ignoring any of them is safe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/lines.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan {

// A digest of how a value came to be. It may depend on secrets, so it is never shown and never orders anything.
using Lineage = std::uint64_t;
Lineage lineage_of_text(std::string_view bytes, Lineage seed = 0);
Lineage lineage_of(const Value& value, Lineage seed = 0);

// A question about unknowns that a template asked. Conditions with the same id have the same answer.
struct Condition {
  Lineage id = 0;
  Lineage subject = 0;  // for "x equals a constant", that of x: at most one such condition of a subject holds
};

struct Hole final : Shared {
  Lineage id = 0;
  Kind kind = Kind::unknown;  // what it will be; `floating` stands for any number
  bool non_empty = false;     // templates will find it true
  bool empty = false;         // templates will find it false
  bool sensitive = false;
  bool may_be_absent = false;     // as an entry of a map
  bool may_hold_actions = false;  // it was computed from text with `{{` in it; inputs are assumed to have none
  std::vector<Source> sources;

  // Unset for a hole that stays inside the YAML scalar that it is written into.
  std::optional<Lines> lines;

  // If not empty, it is one of these. A write through it may reach any of them.
  std::vector<Value> choices;

  // Known lists and maps that went into it. A write through it may reach any map in those too.
  std::vector<Value> ingredients;

  // If not nil, this is the text that toYaml or toJson made of that unknown, and reading it back gives that unknown.
  Value serialized;

  // Templates find it true exactly when this condition holds, or, if `negated`, when it does not.
  Condition truth;
  bool negated = false;

  // The first hole that was branched on, and left open, on the way to this one. Deciding it may make the hole known.
  Ref<const Hole> cause;
};

// A hole with no facts but its kind, for the caller to add to.
Ref<Hole> derive_hole(std::string_view operation, std::span<const Value> inputs, Kind kind = Kind::unknown);

void add_ingredients(Hole& hole, std::span<const Value> values);  // those that are lists or maps

// A new hole with the facts of `hole`, for a result that is close to it.
Ref<Hole> vary_hole(std::string_view operation, const Hole& hole);

inline Value value_of(const Ref<const Hole>& hole) { return Value(hole); }

// Calls visit(hole) for each hole anywhere in the value.
void for_each_hole(const Value& value, void (*visit)(const Hole&, void*), void* context);
template <typename Visit>
void for_each_hole(const Value& value, Visit visit) {
  for_each_hole(value, [](const Hole& hole, void* context) { (*static_cast<Visit*>(context))(hole); }, &visit);
}

}  // namespace chartplan
