#include "core/value/hole.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

bool spells_action(const Value& value) {
  if (value.is_sensitive()) return spells_action(value.revealed().value());
  const Nesting nesting;
  if (value.is_string()) return contains(value.string(), "{{");
  if (value.kind() == Kind::marked) return contains(value.marked().reveal().bytes, "{{");
  if (value.is_map()) return std::ranges::any_of(value.map(), spells_action, &Map::Entry::value);
  return std::ranges::any_of(value.items(), spells_action);
}

bool may_be_text(Kind kind) { return kind != Kind::boolean && kind != Kind::integer && kind != Kind::floating; }
bool may_hold_maps(Kind kind) { return may_be_text(kind) && kind != Kind::string; }

void add_sources(std::vector<Source>& all, std::span<const Source> more) {
  for (const Source& source : more) {
    const auto place = std::ranges::lower_bound(all, source);
    if (place == all.end() || *place != source) all.insert(place, source);
  }
}

// Few holes are ever written through, so finding the maps in these is left to whoever does.
std::vector<Value> ingredients_from(std::span<const Value> inputs, Kind kind) {
  std::vector<Value> ingredients;
  if (!may_hold_maps(kind)) return ingredients;
  std::ranges::copy_if(inputs, std::back_inserter(ingredients), [](const Value& input) {
    return input.is_map() || input.is_list() || (input.is_unknown() && !input.hole().taints().ingredients.empty());
  });
  return ingredients;
}

std::optional<Lines> lines_from(std::span<const Value> inputs, Kind kind) {
  return may_be_text(kind) && std::ranges::any_of(inputs, has_structure) ? std::optional(Lines()) : std::nullopt;
}

// The binding names every taint, so a new one does not compile until this says how it is carried.
Taints taints_from(std::span<const Value> inputs, Kind kind) {
  Taints taints;
  auto& [sources, ingredients, lines, sensitive, may_be_absent, may_hold_actions, may_restyle] = taints;
  ingredients = ingredients_from(inputs, kind);
  lines = lines_from(inputs, kind);
  sensitive = std::ranges::any_of(inputs, has_secrets);
  may_be_absent = false;  // a result is there, if only as nil
  may_hold_actions = std::ranges::any_of(inputs, spells_action);
  const Hole* previous = nullptr;  // in a redacted string, one hole stands in every gap
  for (const Value& input : inputs) {
    for_each_hole(input, [&](const Hole& parent) {
      if (std::exchange(previous, &parent) == &parent) return;
      add_sources(sources, parent.sources());
      may_hold_actions = may_hold_actions || parent.taints().may_hold_actions;
      may_restyle = may_restyle || parent.taints().may_restyle;
    });
  }
  return taints;
}

}  // namespace

// One id has one set of sources, and ingredients matter to writes alone.
bool Hole::is_identical_to(const Hole& other) const {
  const auto effects = [](const Taints& taints) {
    const auto& [sources, ingredients, lines, sensitive, may_be_absent, may_hold_actions, may_restyle] = taints;
    return std::tie(lines, sensitive, may_be_absent, may_hold_actions, may_restyle);
  };
  return id_ == other.id_ && effects(taints_) == effects(other.taints_);
}

NewHole NewHole::waiting_for(std::span<const Source> sources, Kind kind) {
  NewHole made(new Hole());
  made.hole_->known_.kind = kind;
  Lineage id = 0;
  for (const Source& source : sources) id = lineage_of_text(source.name, id + static_cast<Lineage>(source.kind));
  made.unrelated(id).also_waiting_for(sources);
  return made;
}

NewHole NewHole::derived(std::string_view operation, std::span<const Value> inputs, Kind kind) {
  NewHole made(new Hole());
  Hole& hole = *made.hole_;
  hole.known_.kind = kind;
  hole.taints_ = taints_from(inputs, kind);
  Lineage id = lineage_of_text(operation);
  for (const Value& input : inputs) {
    id = lineage_of(input, id);
    for_each_hole(input, [&](const Hole& parent) {
      if (!hole.cause_) hole.cause_ = parent.cause_;
    });
  }
  made.unrelated(id);
  return made;
}

NewHole NewHole::text_of(std::string_view operation, const Hole& hole) {
  const Value input = value_of(&hole);
  NewHole made = derived(operation, {&input, 1}, Kind::string);
  made.hole_->taints_.lines = hole.taints_.lines;
  return made;
}

NewHole NewHole::copy_of(const Hole& hole) { return NewHole(new Hole(hole)); }

NewHole& NewHole::non_empty(bool is_certain) { return is_certain ? found(true) : *this; }

NewHole& NewHole::found(bool truth) {
  hole_->known_.truth = truth;
  return *this;
}

NewHole& NewHole::one_of(std::vector<Value> choices) {
  if (choices.empty()) return *this;
  hole_->taints_.lines = lines_from(choices, hole_->kind());
  hole_->taints_.ingredients = ingredients_from(choices, hole_->kind());
  hole_->known_.choices = std::move(choices);
  return *this;
}

NewHole& NewHole::serializing(Value unknown) {
  hole_->taints_.may_restyle = hole_->taints_.may_restyle || !unknown.is_nil();
  hole_->known_.serialized = std::move(unknown);
  return *this;
}

NewHole& NewHole::true_when(const Hole& other, bool negate) {
  hole_->condition_ = other.condition_;
  hole_->is_negated_ = other.is_negated_ != negate;
  return *this;
}

NewHole& NewHole::comparing(const Value& subject) {
  hole_->condition_.subject = lineage_of(subject);
  return *this;
}

NewHole& NewHole::sensitive(bool is_sensitive) {
  hole_->taints_.sensitive = hole_->taints_.sensitive || is_sensitive;
  return *this;
}

NewHole& NewHole::maybe_absent() {
  hole_->taints_.may_be_absent = true;
  return *this;
}

NewHole& NewHole::maybe_with_actions() {
  hole_->taints_.may_hold_actions = true;
  return *this;
}

NewHole& NewHole::also_waiting_for(std::span<const Source> sources) {
  add_sources(hole_->taints_.sources, sources);
  return *this;
}

NewHole& NewHole::revealed() {
  hole_->taints_.sensitive = false;
  return *this;
}

NewHole& NewHole::present() {
  hole_->taints_.may_be_absent = false;
  return *this;
}

NewHole& NewHole::laid_out(const Lines& lines) {
  hole_->taints_.lines = lines;
  return *this;
}

NewHole& NewHole::within_scalar() {
  hole_->taints_.lines.reset();
  return *this;
}

NewHole& NewHole::as_word() {
  hole_->taints_.may_hold_actions = false;
  hole_->taints_.may_restyle = false;
  return within_scalar();
}

NewHole& NewHole::detached() {
  hole_->known_.choices.clear();
  hole_->taints_.ingredients.clear();
  return *this;
}

NewHole& NewHole::renamed(Lineage id) {
  hole_->id_ = id;
  return *this;
}

NewHole& NewHole::unrelated(Lineage id) {
  hole_->condition_ = {.id = id};
  hole_->is_negated_ = false;
  return renamed(id);
}

NewHole& NewHole::caused_by(Ref<const Hole> cause) {
  hole_->cause_ = std::move(cause);
  return *this;
}

Ref<const Hole> NewHole::finish() { return std::exchange(hole_, {}); }

void for_each_hole(const Value& value, void (*visit)(const Hole&, void*), void* context) {
  if (value.is_surely_unmarked()) return;
  if (value.is_sensitive()) {
    for_each_hole(value.revealed().value(), visit, context);
  } else if (value.is_unknown()) {
    visit(value.hole(), context);
  } else if (value.kind() == Kind::marked) {
    for (const auto& gap : value.marked().reveal().gaps) visit(*gap.hole, context);
  } else if (value.is_list()) {
    const Nesting nesting;
    for (const Value& item : value.list()) for_each_hole(item, visit, context);
  } else if (value.is_map()) {
    const Nesting nesting;
    for (const auto& entry : value.map()) for_each_hole(entry.value, visit, context);
    for_each_hole(value.map().unlisted(), visit, context);
  } else if (value.is_object()) {
    for (const auto& field : value.object().fields()) for_each_hole(field.value, visit, context);
  }
}

}  // namespace chartplan
