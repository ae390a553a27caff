#include "core/functions/rules/reach.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/execution.h"

namespace chartplan::functions {
namespace {

// Each uncertain write ties more maps together. In a loop, following all of those ties takes cubic time.
constexpr std::size_t most_holes = 32;

bool is_writable(const Map& map) { return map.type() == nullptr || map.type()->element == Kind::nil; }

}  // namespace

std::vector<Ref<Map>> Reach::maps_behind(const Value& unknown) {
  add(unknown);
  return std::exchange(found_, {});
}

void Reach::add(const Value& value) {
  if (value.is_sensitive()) return add(value.revealed().value());
  const Nesting nesting;
  if (value.is_map() && added_.emplace(&value.map(), value).second) found_.emplace_back(&value.map());
  if (!value.is_unknown() || !added_.emplace(&value.hole(), value).second) return;
  const std::vector<Value>& choices = value.hole().known().choices;
  for (const Value& choice : choices) add(choice);
  if (!choices.empty()) return;
  call_.execution.decisions().retract_all();
  add_within(value);
}

void Reach::add_within(const Value& value) {
  if (value.is_sensitive()) return add_within(value.revealed().value());
  const Nesting nesting;
  if (value.is_unknown()) {
    const std::vector<Value>& ingredients = value.hole().taints().ingredients;
    if (ingredients.empty() || holes_followed_ > most_holes || !searched_.emplace(&value.hole(), value).second) return;
    if (++holes_followed_ > most_holes) return give_up(value);
    for (const Value& ingredient : ingredients) add_within(ingredient);
  } else if (value.is_list() && searched_.emplace(&value.list(), value).second) {
    for (const Value& item : value.list()) add_within(item);
  } else if (value.is_map() && is_writable(value.map()) && searched_.emplace(&value.map(), value).second) {
    add(value);
    for (const auto& entry : value.map()) add_within(entry.value);
    add_within(value.map().unlisted());
  }
}

void Reach::give_up(const Value& unknown) const {
  call_.execution.assume({concat("`", call_.function.name, "` on an unknown map in ", call_.execution.innermost_file(),
                                 " changes no map that went into it many steps before"),
                          sources_of(unknown)});
}

}  // namespace chartplan::functions
