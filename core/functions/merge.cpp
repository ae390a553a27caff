// merge and mergeOverwrite. They change their first argument, which ends up sharing maps with the others.
#include <optional>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/rules/reach.h"
#include "core/functions/rules/unknown_writes.h"
#include "core/template/call_rule.h"
#include "core/template/execution.h"
#include "core/template/fields.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

enum class Precedence : std::uint8_t { target, source };

// The decision for one key. `present` is null if the target lacks the key. Two maps have been merged by now.
bool takes_offered(const Value* present, const Value& offered, Precedence precedence) {
  if (offered.is_nil()) return precedence == Precedence::source;
  if (present == nullptr || !tmpl::is_true(*present)) return true;
  return precedence == Precedence::source && !(present->is_map() && offered.is_map());
}

// A map[string]string takes nothing from a map of interface{}, not even a string.
void check_assignable(const Map& target, const Map& source) {
  const GoType* type = target.type();
  if (type == nullptr || type->element == Kind::nil) return;
  if (source.type() == nullptr || source.type()->element != type->element) {
    fail(concat("reflect.Value.SetMapIndex: value is not assignable to an element of ", type->name));
  }
}

bool is_nil_map(const Value& value) { return value.is_map() && value.revealed().map().is_nil(); }

bool may_be_map(const Value& value) {
  return value.is_map() || eventual_kind(value) == Kind::map || eventual_kind(value) == Kind::unknown;
}

class Merger {
 public:
  Merger(const Call& call, Precedence precedence) : call_(call), precedence_(precedence) {}

  // Each is a map, or a hole that may be one.
  void merge(const Value& target, const Value& source) {
    const Nesting nesting;
    if (target.is_sensitive()) return merge(target.revealed().value(), source);  // its handles keep the mark
    if (!target.is_unknown() && !source.is_unknown()) return merge_known(target, source);
    const bool is_outermost = !blur_;
    if (is_outermost) blur_.emplace(Blur{Reach(call_)});
    if (target.is_unknown()) {
      const Value perhaps = NewHole::derived("merge", std::array{target, source}).maybe_absent().value();
      for (const Ref<Map>& map : blur_->reach.maps_behind(target)) merge_unknown(*map, perhaps);
    } else {
      merge_unknown(target.map(), source);
    }
    if (is_outermost) blur_.reset();
  }

 private:
  // How far the unknown that is being merged has come.
  struct Blur {
    Reach reach;
    std::set<const Map*> done = {};
  };

  void merge_known(const Value& target, const Value& source) {
    const Map& offers = source.revealed().map();
    spend_steps(offers.size());
    if (source.is_sensitive() || offers.has_secret_keys()) target.map().mark_secret_keys();
    // The source may be, or hold, a map that is about to change.
    for (const auto& [key, offered] : std::vector(offers.begin(), offers.end())) {
      merge_entry(target.map(), key.string(), offered.sensitive_if(source.is_sensitive()), offers);
    }
    if (!offers.unlisted().is_nil()) merge(target, Value(offers.unlisted()));
  }

  void merge_entry(Map& target, std::string_view key, const Value& offered, const Map& source) {
    const Value* present = target.find(key);
    const bool is_open = present != nullptr ? present->kind() >= Kind::unknown : !target.unlisted().is_nil();
    if (is_open || offered.kind() >= Kind::unknown) return merge_open_entry(target, key, offered);
    if (present != nullptr && present->is_map() && offered.is_map() && !present->revealed().map().is_nil()) {
      merge(Value(*present), offered);
      present = target.find(key);
    }
    if (!takes_offered(present, offered, precedence_)) return;
    check_assignable(target, source);
    call_.write(target, key, offered);
  }

  void merge_open_entry(Map& target, std::string_view key, const Value& offered) {
    const bool is_absent = !target.contains(key) && target.unlisted().is_nil();
    const Value present = tmpl::entry_of(Ref(&target), key);
    const bool may_vanish = eventual_kind(offered) == Kind::unknown;  // it may be nil, or not there at all
    if (may_be_map(present) && may_be_map(offered)) {
      merge(present, offered);
      const bool stays =
          present.is_map() && (precedence_ == Precedence::target ? known_truth(present) == true : !may_vanish);
      if (!stays) write_perhaps(call_, target, key, {&offered, 1});
    } else if (precedence_ == Precedence::target && call_.execution.decisions().truth_of(present) == true) {
      return;
    } else if (may_vanish) {
      write_perhaps(call_, target, key, {&offered, 1});
    } else if (precedence_ == Precedence::source || is_absent) {
      call_.write(target, key, offered);
    } else if (!offered.is_nil()) {
      call_.write(target, key, call_.execution.choose(present, given_truth(present, true), offered));
    }
  }

  // An unknown entry may be the very map that holds it. Merging parts of one unknown into a map twice adds nothing.
  void merge_unknown(Map& target, const Value& source) {
    if (!blur_->done.insert(&target).second) return;
    for (const auto& entry : std::vector(target.begin(), target.end())) {
      NewHole offered = NewHole::derived("entry", std::array{source, entry.key});
      merge_open_entry(target, entry.key.string(), offered.maybe_absent().value());
    }
    // A known map may stand under a key that is not known.
    if (const Value unlisted = target.unlisted();
        unlisted.is_unknown() && !unlisted.hole().taints().ingredients.empty())
      merge(unlisted, source);
    add_unlisted_keys(call_, target, {&source, 1});
  }

  const Call& call_;
  Precedence precedence_;
  std::optional<Blur> blur_;
};

template <Precedence precedence>
Value merge_maps(const Call& call) {
  Value target = call.arguments.front();
  for (const Value& source : call.arguments.subspan(1)) {
    if (is_nil_map(target) && !is_nil_map(source)) target = Value::of_map();
    Merger(call, precedence).merge(target, source);
  }
  return target.is_unknown() ? unknown_result(call).value() : target;
}

}  // namespace

// Which entries a merge reads shows only as it goes, so it minds the marks itself.
void define_merge(FunctionTable& table) {
  static constexpr std::array params{Param::map, Param::map};
  const auto add = [&](std::string_view name, Value (*body)(const Call&)) {
    table[name] = {.name = name,
                   .params = params,
                   .is_variadic = true,
                   .result = Kind::map,
                   .body = body,
                   .reads = tmpl::Reads::nothing};
  };
  add("merge", merge_maps<Precedence::target>);
  add("mustMerge", merge_maps<Precedence::target>);
  add("mergeOverwrite", merge_maps<Precedence::source>);
  add("mustMergeOverwrite", merge_maps<Precedence::source>);
}

}  // namespace chartplan::functions
