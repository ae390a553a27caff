#include "core/memory/recollection.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/glob.h"

namespace chartplan::memory {
namespace {

using render::DrawId;
using Fate = plan::Generated::Fate;

// A new user of a loop replaces nobody's value, though the field that they all share has one.
bool joins_a_loop(const DrawId& id, const Remembered& remembered) {
  bool has_peers = false;
  for (const auto& [other, draw] : remembered) {
    if (other.file != id.file || other.origin != id.origin || other.function != id.function) continue;
    if (draw.id.subject.empty() || draw.id.subject == id.subject) return false;
    has_peers = has_peers || other.arguments == id.arguments;
  }
  return has_peers && !id.subject.empty();
}

bool is_pod_annotation(const Landing& landing) { return contains(landing.pointer, "/template/metadata/annotations/"); }

// A landing stops short of its field where a map around that was hidden whole, so one that holds another is no other.
bool is_among(Landing landing, const std::set<Landing>& landings) {
  landing.pointer += '/';
  const auto inside = landings.lower_bound(landing);
  if (inside != landings.end() && inside->object == landing.object && inside->in_hook == landing.in_hook &&
      inside->pointer.starts_with(landing.pointer)) {
    return true;
  }
  while (!landing.pointer.empty()) {
    landing.pointer.resize(landing.pointer.rfind('/'));
    if (landings.contains(landing)) return true;
  }
  return false;
}

bool has_other(const std::vector<Landing>& these, const std::vector<Landing>& than) {
  const std::set<Landing> others(than.begin(), than.end());
  return !std::ranges::all_of(these, [&](const Landing& landing) { return is_among(landing, others); });
}

}  // namespace

Recollection::Recollection(Past newest, Past deployed, std::span<const std::string> patterns)
    : newest_(newest), deployed_(deployed) {
  // A failed upgrade may have dropped a draw that is still in use in the cluster.
  for (const Past& past : {newest, deployed}) {
    for (const RememberedDraw& draw : past.draws) replayed_.emplace(draw.id, draw);
  }
  if (newest.objects == nullptr) return;
  for (const std::string& pattern : patterns) {
    rotate([&](const RememberedDraw& draw) { return is_selected_by(pattern, draw); });
    if (std::ranges::none_of(rotated_, [&](const auto& entry) { return is_selected_by(pattern, entry.second); })) {
      throw Error(ErrorCode::invalid_request,
                  concat("nothing to rotate: the release remembers no generated value that matches \"", pattern,
                         "\". Name one by its label, or by an object that it is in, as Kind/name"));
    }
  }
  // A checksum of a Secret's template makes a draw of its own. It has to follow, or no pod would restart.
  rotate([&](const RememberedDraw& draw) {
    const auto is_same_call = [&](const auto& other) {
      return other.first.origin == draw.id.origin && other.first.function == draw.id.function;
    };
    return !draw.landings.empty() && std::ranges::all_of(draw.landings, is_pod_annotation) &&
           std::ranges::any_of(rotated_, is_same_call);
  });
}

void Recollection::rotate(const std::function<bool(const RememberedDraw&)>& selects) {
  for (auto entry = replayed_.begin(); entry != replayed_.end();) {
    const auto here = entry++;
    if (selects(here->second)) rotated_.insert(replayed_.extract(here));
  }
}

// People type these, so an object with a sensitive name answers to what a plan shows of it, too.
bool Recollection::is_selected_by(std::string_view pattern, const RememberedDraw& draw) const {
  const auto is_named = [&](const Landing& landing) {
    if (manifest::matches_glob(pattern, concat(landing.object.kind, '/', landing.object.name))) return true;
    const manifest::StoredObject* object = object_at(*newest_.objects, landing);
    if (object == nullptr) return false;
    const manifest::Identity marked = manifest::identity_of(object->marked());
    return manifest::matches_glob(pattern, concat(display(marked.kind), '/', display(marked.name)));
  };
  return manifest::matches_glob(pattern, draw.id.label()) || std::ranges::any_of(draw.landings, is_named);
}

// If its arguments were rotated too, it has another identity now, but stands where it stood.
bool Recollection::is_rotated(const DrawId& id) const {
  const auto stood_here = [&](const auto& entry) { return entry.first.position() == id.position(); };
  return !replayed_.contains(id) && (rotated_.contains(id) || std::ranges::any_of(rotated_, stood_here));
}

bool Recollection::follow(const Present& present) {
  return follow_landings(replayed_, present.draws, present.objects, present.landings);
}

render::DrawTable Recollection::table() const {
  render::DrawTable table;
  for (const auto& [id, draw] : replayed_) table.emplace(id, draw.value);
  return table;
}

std::set<manifest::ObjectKey> Recollection::objects_with_rotated_values() const {
  std::set<manifest::ObjectKey> objects;
  for (const auto& [id, draw] : rotated_) {
    for (const Landing& landing : draw.landings) objects.insert(landing.object);
  }
  return objects;
}

std::set<manifest::ObjectKey> Recollection::hooks_with_rotated_values(const Present& present) const {
  std::set<manifest::ObjectKey> hooks;
  for (const auto& [id, value] : present.draws) {
    if (!is_rotated(id)) continue;
    for (Landing& landing : present.landings.of(id)) {
      if (landing.in_hook) hooks.insert(std::move(landing.object));
    }
  }
  return hooks;
}

bool Recollection::refresh(const Present& present) {
  for (const auto& [id, value] : present.draws) {
    if (!id.is_clock() && !only_names_hooks(present.landings.of(id))) continue;
    if (replayed_.erase(id) > 0) refreshed_.insert(id.position());
  }
  return !refreshed_.empty();
}

Fate Recollection::fate_of(const DrawId& id, const std::vector<Landing>& landings,
                           const std::set<Landing>& adopted) const {
  if (const auto kept = replayed_.find(id); kept != replayed_.end()) {
    const RememberedDraw& before = kept->second;
    const bool changes_hands = !id.subject.empty() && !before.id.subject.empty() && id.subject != before.id.subject;
    const bool changes_fields = has_other(landings, before.landings) && has_other(before.landings, landings);
    return changes_hands || changes_fields ? Fate::move : Fate::keep;
  }
  if (is_rotated(id)) return Fate::rotate;
  if (refreshed_.contains(id.position())) return Fate::refresh;
  if (joins_a_loop(id, replayed_)) return Fate::create;
  const bool overwrites = std::ranges::any_of(landings, [&](const Landing& landing) {
    return (deployed_.objects != nullptr && reveal_at(*deployed_.objects, landing) != nullptr) ||
           adopted.contains(landing);
  });
  return overwrites ? Fate::regenerate : Fate::create;
}

std::vector<plan::Generated> Recollection::announce(const Present& present, const std::set<Landing>& adopted) const {
  // The sides of a branch can have two draws in one position. They are told as one, and a new one is the news.
  std::map<DrawId::Position, std::vector<DrawId>> by_position;
  for (const auto& [id, value] : present.draws) by_position[id.position()].push_back(id);

  std::vector<plan::Generated> all;
  for (const auto& [position, ids] : by_position) {
    const auto is_new = [&](const DrawId& id) { return !replayed_.contains(id); };
    const auto fresh = std::ranges::find_if(ids, is_new);
    const DrawId& id = fresh != ids.end() ? *fresh : ids.front();
    const std::vector<Landing> landings = present.landings.of(ids);
    if (!landings.empty()) all.push_back({id.label(), fate_of(id, landings, adopted), present.landings.shown(ids)});
  }
  std::ranges::sort(all, {}, &plan::Generated::label);
  return all;
}

// As it does when the chart reads the value back through `lookup` and so never asks for the draw.
bool Recollection::still_holds(const Landing& landing, const manifest::Objects& next) const {
  const Value* now = reveal_at(next, landing);
  return now != nullptr && std::ranges::any_of(std::array{newest_, deployed_}, [&](const Past& past) {
           const Value* then = reveal_at(*past.objects, landing);
           return then != nullptr && manifest::same_content(*then, *now);
         });
}

std::vector<RememberedDraw> Recollection::next_memory(const Present& present) const {
  Remembered next = replayed_;
  std::set<std::string> files_in_use;
  for (auto& [id, draw] : next) {
    std::erase_if(draw.landings, [&](const Landing& it) { return !still_holds(it, present.objects); });
    if (!draw.landings.empty()) files_in_use.insert(id.file);
  }
  // A draw that never landed itself, such as the key of a CA, may be what another was made from.
  std::erase_if(next, [&](const auto& entry) {
    const auto& [id, draw] = entry;
    const bool is_ingredient = replayed_.at(id).landings.empty() && files_in_use.contains(id.file);
    return draw.landings.empty() && !is_ingredient;
  });
  for (const auto& [id, value] : present.draws) {
    std::vector<Landing> landings = present.landings.of(id);
    if (landings.empty()) landings = next[id].landings;
    next[id] = {id, value, std::move(landings)};
  }
  std::vector<RememberedDraw> draws;
  draws.reserve(next.size());
  for (auto& entry : next) draws.push_back(std::move(entry.second));
  return draws;
}

}  // namespace chartplan::memory
