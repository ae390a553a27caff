// What a plan says of each generated value.
#include <algorithm>

#include "core/memory/recollection.h"

namespace chartplan::memory {
namespace {

using Fate = plan::Generated::Fate;
using Position = render::DrawId::Position;

// A field may have been hidden inside a map that was unknown as a whole, so one that holds another is no other.
bool is_among(Place place, const std::set<Place>& places) {
  place.field += '/';
  const auto inside = places.lower_bound(place);
  if (inside != places.end() && inside->object == place.object && inside->in_hook == place.in_hook &&
      inside->field.starts_with(place.field))
    return true;
  while (!place.field.empty()) {
    place.field.resize(place.field.rfind('/'));
    if (places.contains(place)) return true;
  }
  return false;
}

bool has_other(const std::vector<Landing>& these, const std::vector<Landing>& than) {
  if (std::ranges::equal(these, than, {}, &Landing::place, &Landing::place)) return false;
  std::set<Place> places;
  for (const Landing& landing : than) places.insert(landing.place);
  return std::ranges::any_of(these,
                             [&](const Landing& it) { return !is_pod_annotation(it) && !is_among(it.place, places); });
}

}  // namespace

bool Recollection::has_left(const Held& held, const Place& place) const {
  if (!held.call || held.use != Held::Use::replay) return true;
  const std::vector<Landing> landings = landings_.of(*held.call);
  return std::ranges::find(landings, place, &Landing::place) == landings.end();
}

Fate Recollection::fate_of(const Call& call, const std::set<Place>& taken_over) const {
  const auto found = by_call_.find(call.id);
  if (found == by_call_.end()) return fate_of_new(call, taken_over);
  const Held& held = *found->second;
  switch (held.use) {
    case Held::Use::rotate: return Fate::rotate;
    case Held::Use::refresh: return Fate::refresh;
    case Held::Use::give_up: return Fate::regenerate;
    case Held::Use::replay: break;
  }
  const std::vector<Landing>& before = held.draw.landings;
  // It now fills a field that had another value.
  const auto displaces = [&](const Landing& it) {
    if (!has_other({it}, before)) return false;
    const auto* others = by_place_.find(it.place);
    return others != nullptr && has_left(*others->front(), it.place);
  };
  const bool moves = (has_other(call.landings, before) && has_other(before, call.landings)) ||
                     std::ranges::any_of(call.landings, displaces);
  return moves && !call.id.is_clock() ? Fate::move : Fate::keep;
}

Fate Recollection::fate_of_new(const Call& call, const std::set<Place>& taken_over) const {
  bool overwrites = false;
  for (const Landing& landing : call.landings) {
    const Place& place = landing.place;
    const std::vector<const Held*>* there = by_place_.find(place);
    overwrites = overwrites || taken_over.contains(place) || (there == nullptr && deployed_fields_.has(place));
    if (there == nullptr) continue;
    for (const Held* each : *there) {
      const Held& held = *each;
      const render::DrawId& old = held.draw.id;
      // A new user in a string or a list that all share replaces nobody's value.
      const bool is_anothers = !call.id.subject.empty() && !old.subject.empty() && old.subject != call.id.subject;
      const auto is_the_value = [&](const Value& field) { return is_just(field, held.draw.value); };
      if (is_anothers && (there->size() > 1 || place.field.find("/-") != std::string::npos ||
                          std::ranges::none_of(deployed_fields_.at(place), is_the_value)))
        continue;
      if (is_pod_annotation(landing) && !std::ranges::all_of(call.landings, is_pod_annotation)) continue;
      if (held.use == Held::Use::rotate && old.function == call.id.function) return Fate::rotate;
      overwrites = overwrites || has_left(held, place);
    }
  }
  if (!overwrites) return Fate::create;
  const Purpose* purpose = purposes_.find(call.id.position());
  return purpose != nullptr && *purpose != Purpose::lasting ? Fate::refresh : Fate::regenerate;
}

std::vector<plan::Generated> Recollection::announce(const Present& present, const std::set<Place>& taken_over) const {
  // The sides of a branch can have two draws in one position. They are told as one, and a new one is the news.
  std::map<Position, std::vector<render::DrawId>> by_position;
  for (const auto& [id, value] : present.draws.used) {
    if (!twins_.contains(id.position())) by_position[id.position()].push_back(id);
  }
  std::vector<plan::Generated> all;
  ByPosition<Fate> fates;
  for (const auto& [position, ids] : by_position) {
    const auto fresh = std::ranges::find_if(ids, [&](const render::DrawId& id) { return !by_call_.contains(id); });
    const Call call{fresh != ids.end() ? *fresh : ids.front(), landings_.of(ids)};
    if (!call.landings.empty())
      all.push_back({call.id.label(), fates[position] = fate_of(call, taken_over), landings_.shown(ids)});
  }
  for (const render::DrawId& id : twin_calls_) {
    if (const Fate* fate = fates.find(twins_.at(id.position()).position()))
      all.push_back({id.label(), *fate == Fate::regenerate ? Fate::refresh : *fate, landings_.shown({&id, 1})});
  }
  std::ranges::stable_sort(all, {}, &plan::Generated::label);
  return all;
}

std::set<manifest::ObjectKey> Recollection::hooks_with_rotated_values(const Present& present) const {
  std::set<manifest::ObjectKey> hooks;
  if (objects_with_rotated_values().empty()) return hooks;
  for (const Call& call : calls_among(present.draws.used)) {
    if (fate_of(call, {}) != Fate::rotate) continue;
    for (const Landing& landing : call.landings) {
      if (landing.place.in_hook) hooks.insert(landing.place.object);
    }
  }
  return hooks;
}

}  // namespace chartplan::memory
