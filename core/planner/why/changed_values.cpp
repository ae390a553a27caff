#include "core/planner/why/changed_values.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "core/base/strings.h"
#include "core/chart/guess.h"
#include "core/chart/values/secret_marker.h"
#include "core/installed/late_marks.h"
#include "core/manifest/content.h"
#include "core/planner/why/shown_text.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"

namespace chartplan::planner {
namespace {

Value given_values(const render::Inputs& inputs) {
  const Value marked = chart::SecretMarker(inputs.secrecy).apply(inputs.values);
  return inputs.secrecy.guess ? chart::mark_guessed_secrets(marked) : marked;
}

// A record has only floats, where --set gave an integer. Templates tell the two apart.
Value typed_like(const Value& old, const Value& next) {
  constexpr double largest_exact = 9e15;
  if (!old.is_float() || !next.is_int()) return old;
  const double number = old.revealed().floating();
  if (std::abs(number) > largest_exact || number != std::floor(number)) return old;
  return Value::of_int(static_cast<std::int64_t>(number), next.int_type()).sensitive_if(old.is_sensitive());
}

class ValuesDiff {
 public:
  std::vector<ChangedValue> run(const Value& before, const Value& after) && {
    compare_maps(before, after);
    return std::move(changes_);
  }

 private:
  static bool is_open(const Value* value) {
    return value == nullptr || (manifest::is_public_map(*value) && !value->map().has_secret_keys());
  }

  void compare_maps(const Value& before, const Value& after) {
    const Nesting nesting;
    std::set<std::string_view> keys;
    for (const Value* side : {&before, &after}) {
      for (const auto& entry : side->map()) keys.insert(entry.key.string());
    }
    for (const std::string_view key : keys) {
      path_.push_back({std::string(key)});
      compare(before.map().find(key), after.map().find(key));
      path_.pop_back();
    }
  }

  void compare(const Value* before, const Value* after) {
    const bool has_both = before != nullptr && after != nullptr;
    if (has_both && (manifest::same_content(*before, *after) || identical(*before, *after))) return;
    const auto has_entries = [](const Value* map) { return map != nullptr && !map->map().empty(); };
    if (is_open(before) && is_open(after) && (has_entries(before) || has_entries(after))) {
      return compare_maps(before != nullptr ? *before : Value::of_map(), after != nullptr ? *after : Value::of_map());
    }
    ChangedValue& change = changes_.emplace_back(ChangedValue{.path = path_});
    if (before != nullptr) change.before = has_both ? typed_like(*before, *after) : *before;
    if (after != nullptr) change.after = *after;
  }

  chart::Path path_;
  std::vector<ChangedValue> changes_;
};

// What one side of the plan's changes shows.
class ShownSide {
 public:
  enum Side : bool { before, after };

  ShownSide(const plan::Draft& draft, Side side) : draft_(draft), side_(side) {}

  // Masks each scalar of the value that is not known to be public.
  Value mask(const Value& value, const ChangedValue& about, bool is_vouched_for) {
    std::string caused;
    for (const ChangedValue::Effect& effect : about.caused) append(caused, display(of(effect)), '\n');
    ShownText own(std::move(caused));
    return mask_unless(value, [&](const Value& scalar) {
      const std::string text(trim_space(display(scalar)));
      if (text.empty() || own.shows(text)) return true;
      if (!about.stays_out_of_secrets) return false;
      return (is_vouched_for && (about.is_a_cause || (side_ == after && scalar.is_number()))) || all().shows(text);
    });
  }

 private:
  static Value mask_unless(const Value& value, const std::function<bool(const Value&)>& is_public) {
    const auto inside = [&](auto /*place*/, const Value& child) { return mask_unless(child, is_public); };
    if (value.is_sensitive() || value.is_nil() || value.is_bool() || value.is_unknown()) return value;
    if (value.is_map()) return rewrite_entries(value, inside);
    if (value.is_list()) return rewrite_items(value, inside);
    return is_public(value) ? value : mark_sensitive(value);
  }

  const Value& of(const auto& change) const { return side_ == before ? change.before : change.after; }

  void add(const plan::DraftChange& change, std::string& text) const {
    if (change.action == (side_ == before ? plan::Action::remove : plan::Action::create))
      append(text, display(of(change)), '\n');
    for (const manifest::FieldChange& field : change.fields) append(text, display(of(field)), '\n');
  }

  ShownText& all() {
    if (all_) return *all_;
    std::string text;
    for (const plan::DraftChange& change : draft_.changes) add(change, text);
    for (const plan::DraftHook& hook : draft_.hooks) add(hook.change, text);
    return all_.emplace(std::move(text));
  }

  const plan::Draft& draft_;
  Side side_;
  std::optional<ShownText> all_;
};

// What a secret replaces is taken for one too. So is an unknown, for which a `before` has no mark.
Value at_least_as_secret(const Value& before, const std::optional<Value>& after) {
  if (has_holes(before)) return Value("").with_sensitive();
  return after && has_secrets(*after) && !has_secrets(before) ? mark_sensitive(before) : before;
}

}  // namespace

Value deployed_values(const Situation& situation) {
  const installed::Revision& deployed = *situation.history.deployed;
  Pointers secrets = installed::marked_pointers(situation.inputs, deployed.values, Value::of_map());
  if (deployed.memory)
    secrets.insert(deployed.memory->sensitive_values.begin(), deployed.memory->sensitive_values.end());
  const bool guesses = situation.inputs.secrecy.guess ||
                       (deployed.memory ? deployed.memory->has_guessed_secrets : !situation.request.show_old_values);
  const Value marked = mark_sensitive_at(deployed.values, secrets);
  return guesses ? chart::mark_guessed_secrets(marked) : marked;
}

std::vector<ChangedValue> changed_values(const Situation& situation) {
  if (const compare::OpenSide* open = situation.open_side()) {
    render::Inputs then = situation.inputs;
    then.values = open->values;
    return ValuesDiff().run(given_values(then), given_values(situation.inputs));
  }
  if (manifest::same_content(situation.inputs.values, situation.history.deployed->values)) return {};
  return ValuesDiff().run(deployed_values(situation), given_values(situation.inputs));
}

std::vector<manifest::FieldChange> shown_values(const Situation& situation, const std::vector<ChangedValue>& values,
                                                const plan::Draft& draft) {
  const bool is_old_vouched_for = situation.history.deployed->memory || situation.request.show_old_values;
  ShownSide old_side(draft, ShownSide::before);
  ShownSide new_side(draft, ShownSide::after);
  std::vector<manifest::FieldChange> shown;
  for (const ChangedValue& value : values) {
    // Only a field that changes may tell that two secrets differ.
    const bool compares_secrets = value.before && value.after && !has_holes(*value.after) &&
                                  (has_secrets(*value.before) || has_secrets(*value.after));
    if (compares_secrets && !value.is_a_cause) continue;

    manifest::FieldChange& field = shown.emplace_back();
    for (const chart::Step& step : value.path) field.path.push_back({.key = step.key});
    if (!value.before || !value.after) field.edit = value.after ? manifest::Edit::add : manifest::Edit::remove;
    if (value.before)
      field.before = old_side.mask(at_least_as_secret(*value.before, value.after), value, is_old_vouched_for);
    if (value.after) field.after = new_side.mask(*value.after, value, /*is_vouched_for=*/true);
  }
  return shown;
}

}  // namespace chartplan::planner
