// A hole stands for a value that is not known yet. It never changes: NewHole makes one from others.
//
// What is said of a hole is of two sorts. A new hole starts with no refinements and with all the taints of what it is
// made from, so a rule that forgets something loses detail and stays true.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/value/lineage.h"
#include "core/value/lines.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan {

// What a hole is known to be. Each only narrows it, so dropping any is safe. The defaults claim nothing.
struct Refinements {
  Kind kind = Kind::unknown;   // `floating` stands for any number
  std::optional<bool> truth;   // what templates will find it
  std::vector<Value> choices;  // if there are any, it is one of them
  Value serialized;  // if not nil, it is what toYaml or toJson made of this unknown, which reading it back gives
};

// What a hole may do to the things that it goes into. Dropping one makes a false claim.
struct Taints {
  std::vector<Source> sources;     // what it waits for; sorted, each once
  std::vector<Value> ingredients;  // lists, maps and holes: a write through it may reach any map in them
  std::optional<Lines> lines;      // unset if it stays inside the YAML scalar that it is written into
  bool sensitive = false;
  bool may_be_absent = false;     // as an entry of a map
  bool may_hold_actions = false;  // text with `{{` in it; inputs are assumed to have none
  bool may_restyle = false;       // a serializer picks the quotes and line breaks around it by its content
};

// A question about unknowns that a template asked. Conditions with the same id have the same answer.
struct Condition {
  Lineage id = 0;
  Lineage subject = 0;  // for "x equals a constant", that of x: at most one such condition of a subject holds
};

class Hole final : public Shared {
 public:
  // Holes with one id are filled alike.
  Lineage id() const { return id_; }
  const Refinements& known() const { return known_; }
  const Taints& taints() const { return taints_; }

  Kind kind() const { return known_.kind; }
  bool is_non_empty() const { return known_.truth == true; }
  const std::vector<Source>& sources() const { return taints_.sources; }

  // Templates find it true exactly when this condition holds, or, if it is negated, when it does not.
  const Condition& condition() const { return condition_; }
  bool is_negated() const { return is_negated_; }

  // The first hole that was branched on, and left open, on the way to this one. Deciding it may make the hole known.
  const Ref<const Hole>& cause() const { return cause_; }

  // Whether either can stand for the other: they are filled alike, and do the same to a text or an object.
  bool is_identical_to(const Hole& other) const;

 private:
  friend class NewHole;
  Hole() = default;
  Hole(const Hole&) = default;

  Lineage id_ = 0;
  Refinements known_;
  Taints taints_;
  Condition condition_;
  bool is_negated_ = false;
  Ref<const Hole> cause_;
};

// A hole in the making: one of the four origins, then any of the operations.
class NewHole {
 public:
  // What `sources` will give, named by them.
  static NewHole waiting_for(std::span<const Source> sources, Kind kind = Kind::unknown);
  // The result of an operation. The same operation and inputs give the same id.
  static NewHole derived(std::string_view operation, std::span<const Value> inputs, Kind kind = Kind::unknown);
  // A string made of one hole by an operation that keeps its lines as they are.
  static NewHole text_of(std::string_view operation, const Hole& hole);
  // The very same unknown, with all that is said of it.
  static NewHole copy_of(const Hole& hole);

  // These refine it. The caller vouches for each.
  NewHole& non_empty(bool is_certain = true);
  NewHole& found(bool truth);
  NewHole& one_of(std::vector<Value> choices);  // whose lines and ingredients replace its own; none says nothing
  NewHole& serializing(Value unknown);
  NewHole& true_when(const Hole& other, bool negate = false);
  NewHole& comparing(const Value& subject);  // it says whether `subject` equals a constant

  // These taint it, which is always safe.
  NewHole& sensitive(bool is_sensitive = true);
  NewHole& maybe_absent();
  NewHole& maybe_with_actions();
  NewHole& also_waiting_for(std::span<const Source> sources);

  // These lift a taint. The caller vouches for each.
  NewHole& revealed();
  NewHole& present();
  NewHole& laid_out(const Lines& lines);  // Lines() is any text at all
  NewHole& within_scalar();
  NewHole& as_word();   // it has no space, quote or brace
  NewHole& detached();  // it shares no map with anything

  // Another unknown than it was, though a branch on it still asks the same question.
  NewHole& renamed(Lineage id);
  // An unknown like no other, if `id` is.
  NewHole& unrelated(Lineage id);
  NewHole& caused_by(Ref<const Hole> cause);

  // Each hands the hole over, and leaves nothing to operate on.
  Ref<const Hole> finish();
  Value value() { return Value(finish()); }

 private:
  explicit NewHole(Hole* hole) : hole_(hole) {}

  Ref<Hole> hole_;
};

inline Value value_of(const Ref<const Hole>& hole) { return Value(hole); }

// Whether this entry of a map may turn out not to be there.
inline bool may_be_absent(const Value& entry) { return entry.is_unknown() && entry.hole().taints().may_be_absent; }

// Calls visit(hole) for each hole anywhere in the value.
void for_each_hole(const Value& value, void (*visit)(const Hole&, void*), void* context);
template <typename Visit>
void for_each_hole(const Value& value, Visit visit) {
  for_each_hole(value, [](const Hole& hole, void* context) { (*static_cast<Visit*>(context))(hole); }, &visit);
}

}  // namespace chartplan
