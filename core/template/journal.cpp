#include "core/template/journal.h"

#include <map>
#include <set>
#include <string>

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::tmpl {
namespace {

using Place = std::pair<const Map*, std::string>;

Place place_of(const Write& write) {
  return {write.map.get(), write.key.is_nil() ? "" : concat('.', write.key.string())};
}

Write current_state(const Write& place) {
  const Value* value = place.key.is_nil() ? &place.map->unlisted() : place.map->find(place.key.string());
  return {place.map, place.key, value != nullptr ? std::optional(*value) : std::nullopt};
}

void set_state(const Write& write) {
  if (write.key.is_nil()) {
    write.map->set_unlisted(write.value.value_or(Value()));
  } else if (write.value) {
    write.map->set(write.key.string(), *write.value);
  } else {
    write.map->erase(write.key.string());
  }
}

Write join_states(const Join& join, const Write& if_true, const Write& if_false) {
  const auto entry = [](const Write& side) { return side.value ? &*side.value : nullptr; };
  if (!if_true.value && !if_false.value) return if_true;
  return {if_true.map, if_true.key, join.entry(entry(if_true), entry(if_false))};
}

}  // namespace

Journal::~Journal() {
  for (const auto& map : may_be_cyclic_) map->clear();
}

void Journal::apply(const Write& write) {
  spend_steps(4);
  if (write.map->serial() < bound_) earlier_states_.push_back(current_state(write));
  const bool may_hold_maps = write.value && write.value->kind() >= Kind::list;
  if (may_hold_maps && (may_be_cyclic_.empty() || may_be_cyclic_.back() != write.map)) {
    may_be_cyclic_.push_back(write.map);
  }
  set_state(write);
}

void Journal::apply(const Writes& writes) {
  for (const Write& write : writes) apply(write);
}

Journal::Trial::Trial(Journal& journal)
    : journal_(journal),
      start_(journal.earlier_states_.size()),
      outer_bound_(std::exchange(journal.bound_, Map::next_serial())) {}

Journal::Trial::~Trial() {
  journal_.bound_ = outer_bound_;
  try {
    take_back();
  } catch (...) {  // NOLINT(bugprone-empty-catch): only a limit gets here, and the next step reports it again
  }
}

Writes Journal::Trial::take_back() {
  auto& log = journal_.earlier_states_;
  Writes last_states;
  std::set<Place> seen;
  for (const Write& write : std::span(log).subspan(start_)) {
    if (seen.insert(place_of(write)).second) last_states.push_back(current_state(write));
  }
  for (; log.size() > start_; log.pop_back()) set_state(log.back());
  return last_states;
}

Writes join_writes(const Join& join, const Writes& if_true, const Writes& if_false) {
  std::map<Place, const Write*> only_if_false;
  for (const Write& write : if_false) only_if_false.emplace(place_of(write), &write);
  Writes joined;
  for (const Write& write : if_true) {
    const auto other = only_if_false.extract(place_of(write));
    joined.push_back(join_states(join, write, other ? *other.mapped() : current_state(write)));
  }
  for (const Write& write : if_false) {
    if (only_if_false.contains(place_of(write))) joined.push_back(join_states(join, current_state(write), write));
  }
  return joined;
}

}  // namespace chartplan::tmpl
