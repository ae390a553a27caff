#include "core/memory/recollection.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "core/manifest/content.h"
#include "core/memory/sharpening.h"
#include "core/yaml/yaml.h"

namespace chartplan::memory {
namespace {

using render::DrawId;

Fields fields_of(const Past& past) { return past.objects != nullptr ? Fields(*past.objects) : Fields(); }

std::vector<Call> calls_of(std::span<const RememberedDraw> draws) {
  std::vector<Call> calls;
  for (const RememberedDraw& draw : draws) calls.push_back({draw.id, draw.landings});
  return calls;
}

bool is_identified(const DrawId& id) { return !id.arguments.empty() || id.is_clock(); }

}  // namespace

Recollection::Recollection(const Past& newest, const Past& deployed, std::span<const std::string> rotate, Edits edits)
    : deployed_(deployed),
      newest_fields_(fields_of(newest)),
      deployed_fields_(fields_of(deployed)),
      edits_(std::move(edits)),
      rotation_(rotate, newest.objects) {
  std::set<std::pair<SharedString, SharedString>> rotated_calls;
  const auto hold = [&](const RememberedDraw& draw, bool is_of_newest) {
    const bool is_rotated = rotation_.selects(draw.id, draw.landings);
    const Held& held = held_.emplace_back(Held{draw, is_of_newest, is_rotated ? Held::Use::rotate : Held::Use::replay});
    for (const Landing& landing : draw.landings) by_place_[landing.place].push_back(&held);
    if (is_rotated) rotated_calls.emplace(draw.id.origin, draw.id.function);
  };
  for (const RememberedDraw& draw : newest.draws) hold(draw, true);

  // A failed upgrade may have dropped a draw that is still in use in the cluster.
  if (deployed.objects != newest.objects) {
    std::set<std::string> values;
    for (const RememberedDraw& draw : newest.draws) values.insert(yaml::write_json(draw.value));
    for (const RememberedDraw& draw : deployed.draws) {
      if (!values.contains(yaml::write_json(draw.value))) hold(draw, false);
    }
  }

  // A checksum with a draw of its own has to follow its Secret, or no pod would restart.
  for (Held& held : held_) {
    const auto& [id, value, landings, is_migrated] = held.draw;
    if (!landings.empty() && std::ranges::all_of(landings, is_pod_annotation) &&
        rotated_calls.contains({id.origin, id.function}))
      held.use = Held::Use::rotate;
  }
}

Recollection::Recollection(const Past& deployed) : Recollection({}, {.objects = deployed.objects}, {}, {}) {
  adoption_.emplace();
}

render::Draws Recollection::draws(render::Draws::Missing missing) const {
  render::Draws draws{.missing = missing, .twins = twins_, .strings = strings_};
  for (const auto& [id, held] : by_call_) {
    if (held->use == Held::Use::replay) draws.remembered.emplace_hint(draws.remembered.end(), id, held->draw.value);
  }
  return draws;
}

std::set<manifest::ObjectKey> Recollection::objects_with_rotated_values() const {
  std::set<manifest::ObjectKey> objects;
  for (const Held& held : held_) {
    if (held.use != Held::Use::rotate) continue;
    for (const Landing& landing : held.draw.landings) objects.insert(landing.place.object);
  }
  return objects;
}

std::vector<Call> Recollection::calls_among(const render::DrawTable& draws) const {
  std::vector<Call> calls;
  calls.reserve(draws.size());
  for (const auto& [id, value] : draws) calls.push_back({id, landings_.of(id)});
  return calls;
}

bool Recollection::learn(const Present& present, const Explore& explore) {
  strings_ = present.draws.strings;
  landings_.add(present.objects, present.draws.used);
  sharpen_landings(present, explore);
  std::vector<Call> calls = calls_among(present.draws.used);
  const std::vector<Purpose> purposes = purposes_of(calls);
  for (std::size_t i = 0; i < calls.size(); ++i) purposes_.add(calls[i].id.position(), purposes[i]);
  if (!has_sought_twins_ && !calls.empty()) find_twins(calls);

  std::erase_if(calls,
                [&](const Call& call) { return by_call_.contains(call.id) || twins_.contains(call.id.position()); });
  const bool has_matched = match_remembered(calls, present);
  const bool has_adopted = adopt(calls, present, explore);
  if (has_matched || has_adopted || give_up_what_is_needed_and_lost(present)) return true;
  rotation_.check_all_used();
  return false;
}

// It takes a render, so it is done only where there is something to match or to adopt.
void Recollection::sharpen_landings(const Present& present, const Explore& explore) {
  const auto is_blunt = [&](const Landing& it) {
    return names_a_collection(it, newest_fields_) || names_a_collection(it, deployed_fields_);
  };
  const auto needs_it = [&](const auto& draw) {
    return draw.second.is_nil() && std::ranges::any_of(landings_.of(draw.first), is_blunt);
  };
  if (std::ranges::none_of(present.draws.used, needs_it)) return;
  const std::optional<Probed> probed = explore_with_probes(draws(render::Draws::Missing::leave_hole), explore);
  if (!probed) return;
  const Fields fields(probed->objects);
  landings_.replace([&](const DrawId& id, const Landing& landing) {
    const Probe* probe = probed->probes.find(id.position());
    return sharpen(landing, probe != nullptr ? probe->value : Value(), fields);
  });
}

// A checksum that has draws of its own in memory keeps them, since it must not change while its Secret stays.
void Recollection::find_twins(const std::vector<Call>& calls) {
  std::set<std::tuple<SharedString, SharedString, SharedString>> with_own_draws;
  for (const Held& held : held_) {
    const auto& [id, value, landings, is_migrated] = held.draw;
    if (!landings.empty() && std::ranges::all_of(landings, is_pod_annotation))
      with_own_draws.emplace(id.file, id.origin, id.function);
  }
  twins_ = twins_of(calls);
  std::erase_if(twins_, [&](const auto& entry) {
    const auto& [file, origin, function, turn] = entry.first;
    return with_own_draws.contains({file, origin, function});
  });
  for (const Call& call : calls) {
    if (twins_.contains(call.id.position())) twin_calls_.push_back(call.id);
  }
  has_sought_twins_ = true;
}

// Returns whether it is replayed.
bool Recollection::give(Held& held, const DrawId& call) {
  held.call = call;
  by_call_.emplace(call, &held);
  return held.use == Held::Use::replay;
}

// It takes the calls that it matches out of `calls`.
bool Recollection::match_remembered(std::vector<Call>& calls, const Present& present) {
  if (held_.empty()) return false;
  const Fields next(present.objects);
  bool replays_more = false;
  for (const bool of_newest : {true, false}) {
    std::vector<Held*> free;
    std::vector<const RememberedDraw*> draws;
    std::set<Place> settled;
    for (Held& held : held_) {
      if (held.call) std::ranges::transform(held.draw.landings, std::inserter(settled, settled.end()), &Landing::place);
      if (held.call || held.is_of_newest != of_newest) continue;
      free.push_back(&held);
      draws.push_back(&held.draw);
    }
    const Setting setting{of_newest ? newest_fields_ : deployed_fields_, next, edits_, settled};
    for (const auto [call, draw] : match(calls, draws, setting)) {
      replays_more = give(*free[draw], calls[call].id) || replays_more;
    }
    std::erase_if(calls, [&](const Call& call) { return by_call_.contains(call.id); });
  }
  return replays_more;
}

bool Recollection::adopt(const std::vector<Call>& calls, const Present& present, const Explore& explore) {
  const auto is_unaccounted_for = [&](const Landing& it) {
    return !by_place_.contains(it.place) && deployed_fields_.has(it.place);
  };
  if (!adoption_) {
    std::vector<const Call*> orphans;
    for (const Call& call : calls) {
      if (!call.id.is_clock() && purposes_.at(call.id.position()) != Purpose::checksum &&
          std::ranges::any_of(call.landings, is_unaccounted_for))
        orphans.push_back(&call);
    }
    adoption_ = orphans.empty() ? Adoption()
                                : Adoption(orphans, deployed_fields_, deployed_.values,
                                           draws(render::Draws::Missing::leave_hole), explore);
  }
  bool replays_more = false;
  for (const auto& [id, landings] : calls) {
    const auto call = present.draws.holes.find(id);
    const std::optional<Value> value =
        call != present.draws.holes.end() && is_identified(id) ? adoption_->value_for(id, call->second) : std::nullopt;
    if (!value) continue;
    Held& held = held_.emplace_back(
        Held{{id, *value, landings}, false, rotation_.selects(id, landings) ? Held::Use::rotate : Held::Use::replay});
    for (const Landing& landing : landings) by_place_[landing.place].push_back(&held);
    replays_more = give(held, id) || replays_more;
  }
  return replays_more;
}

// As an authority without its key is, once there is something new to sign.
bool Recollection::give_up_what_is_needed_and_lost(const Present& present) {
  if (present.draws.lost.empty()) return false;
  std::set<std::uint64_t> awaited;
  const auto add = [&](const std::vector<Source>& sources) {
    for (const Source& source : sources) awaited.insert(source.draw);
  };
  add(sources_of(present.notes));
  for (const auto* role : present.objects.roles()) {
    for (const manifest::Object& object : *role) {
      add(object.decided_by);
      add(sources_of(object.value));
    }
  }
  bool has_given_up = false;
  for (const auto& [id, held] : by_call_) {
    if (held->use != Held::Use::replay || !render::has_lost_part(held->draw.value) ||
        !awaited.contains(id.source().draw))
      continue;
    held->use = Held::Use::give_up;
    has_given_up = true;
  }
  return has_given_up;
}

bool Recollection::refresh() {
  bool has_any = false;
  for (const auto& [id, held] : by_call_) {
    if (held->use != Held::Use::replay || purposes_.at(id.position()) != Purpose::fleeting) continue;
    held->use = Held::Use::refresh;
    has_any = true;
  }
  return has_any;
}

// As it does when the chart reads the value back through `lookup`, and so draws nothing for that place.
bool Recollection::still_holds(const Held& held, const Place& place, const Fields& next) const {
  return std::ranges::any_of(next.at(place), [&](const Value& now) {
    const auto is_same = [&](const Value& then) { return manifest::same_content(then, now); };
    return std::ranges::any_of((held.is_of_newest ? newest_fields_ : deployed_fields_).at(place), is_same) ||
           holds(now, held.draw.value);
  });
}

std::vector<RememberedDraw> Recollection::next_memory(const Present& present) const {
  std::vector<RememberedDraw> draws;
  draws.reserve(present.draws.used.size());
  const Fields next = held_.empty() && present.draws.used.empty() ? Fields() : Fields(present.objects);
  for (const Held& held : held_) {
    if (held.use != Held::Use::replay || (held.call && present.draws.used.contains(*held.call))) continue;
    RememberedDraw resting = held.draw;
    std::erase_if(resting.landings, [&](const Landing& it) { return !still_holds(held, it.place, next); });
    if (!resting.landings.empty()) draws.push_back(std::move(resting));
  }
  for (const auto& [id, value] : present.draws.used) {
    if (!value.is_nil()) draws.push_back({id, value, sharpen(landings_.of(id), value, next)});
  }
  return draws;
}

render::DrawTable table_of(std::span<const RememberedDraw> draws) {
  render::DrawTable table;
  for (const RememberedDraw& draw : draws) table.emplace(draw.id, draw.value);
  return table;
}

bool has_fleeting_draw(std::span<const RememberedDraw> draws) {
  const std::vector<Purpose> purposes = purposes_of(calls_of(draws));
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (purposes[i] == Purpose::fleeting && !draws[i].id.is_clock()) return true;
  }
  return false;
}

}  // namespace chartplan::memory
