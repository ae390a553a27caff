#include "core/plan/draws/recollection.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/glob.h"
#include "core/manifest/path.h"
#include "core/plan/draws/matching.h"

namespace chartplan::plan {
namespace {

using release::Landing;
using release::RememberedDraw;

render::DrawId id_of(const RememberedDraw& draw) {
  return {draw.file, draw.origin, draw.function, draw.arguments, draw.ordinal, draw.turn, draw.subject};
}

void add_landings(const Object& object, bool in_hook, Landings& landings) {
  for (const manifest::MarkedField& field : manifest::marked_fields(object.value)) {
    if (!field.marks.holes) continue;
    for (const Source& source : sources_of(field.value)) {
      if (source.kind != Source::Kind::draw && source.kind != Source::Kind::clock) continue;
      const manifest::Identity& id = object.identity;
      landings[source.name].push_back(
          {display(id.kind), display(id.namespace_), display(id.name), field.pointer, in_hook});
    }
  }
}

// As it does when the chart reads the value back through `lookup` and so never asks for the draw.
bool still_holds(const Landing& landing, const Baseline& baseline, const Objects& next) {
  const Value* now = value_at(next, landing);
  return now != nullptr &&
         std::ranges::any_of(std::array{baseline.newest, baseline.deployed}, [&](const auto& revision) {
           const Value* then = value_at(revision->objects, landing);
           return then != nullptr && manifest::same_content(*then, *now);
         });
}

bool selects(std::string_view pattern, const RememberedDraw& draw) {
  return manifest::matches_glob(pattern, id_of(draw).label()) ||
         std::ranges::any_of(draw.landings, [&](const Landing& landing) {
           return manifest::matches_glob(pattern, concat(landing.kind, '/', landing.name));
         });
}

// A new user of a loop replaces nobody's value, though the field that they all share has one.
bool joins_a_loop(const render::DrawId& id, const Remembered& remembered) {
  bool has_peers = false;
  for (const auto& [other, draw] : remembered) {
    if (other.file != id.file || other.origin != id.origin || other.function != id.function) continue;
    if (draw.subject.empty() || draw.subject == id.subject) return false;
    has_peers = has_peers || other.arguments == id.arguments;
  }
  return has_peers && !id.subject.empty();
}

// Whether the field has a value in an object that the release takes over, such as one that an uninstall kept.
bool is_adopted(const Landing& landing, const std::vector<Change>& changes) {
  return !landing.in_hook && std::ranges::any_of(changes, [&](const Change& change) {
    return change.presence == Presence::adopted && display(change.identity.kind) == landing.kind &&
           display(change.identity.name) == landing.name &&
           std::ranges::any_of(change.fields, [&](const manifest::FieldChange& field) {
             return field.edit == manifest::Edit::change && manifest::pointer_of(field.path) == landing.pointer;
           });
  });
}

bool is_pod_annotation(const Landing& landing) { return contains(landing.pointer, "/template/metadata/annotations/"); }

bool has_other(const std::vector<Landing>& these, const std::vector<Landing>& than) {
  const std::set<Landing> others(than.begin(), than.end());
  return std::ranges::any_of(these, [&](const Landing& landing) { return !others.contains(landing); });
}

}  // namespace

const std::vector<Landing>& landings_of(const Landings& landings, const std::string& label) {
  static const std::vector<Landing> nowhere;
  const auto found = landings.find(label);
  return found != landings.end() ? found->second : nowhere;
}

const Value* value_at(const Objects& objects, const Landing& landing) {
  for (const Object& object : landing.in_hook ? objects.hooks : objects.manifests) {
    const manifest::Identity& id = object.identity;
    if (id.name.string_or() == landing.name && id.kind.string_or() == landing.kind &&
        id.namespace_.string_or() == landing.namespace_name) {
      return manifest::find_pointer(object.value, landing.pointer);
    }
  }
  return nullptr;
}

Landings find_landings(const Objects& objects) {
  Landings landings;
  for (const Object& object : objects.manifests) add_landings(object, false, landings);
  for (const Object& object : objects.hooks) add_landings(object, true, landings);
  return landings;
}

bool only_names_hooks(const std::vector<Landing>& landings) {
  return std::ranges::all_of(landings, &Landing::in_hook) &&
         std::ranges::any_of(landings, [](const Landing& it) { return it.pointer == "/metadata/name"; });
}

Recollection::Recollection(const Situation& situation) : situation_(situation) {
  // A failed upgrade may have dropped a draw that is still in use in the cluster.
  for (const auto& revision : {situation.baseline.newest, situation.baseline.deployed}) {
    if (!revision || !revision->memory) continue;
    for (const RememberedDraw& draw : revision->memory->draws) replayed_.emplace(id_of(draw), draw);
  }
  if (!situation.baseline.newest) return;
  for (const std::string& pattern : situation.request.rotate) {
    rotate([&](const RememberedDraw& draw) { return selects(pattern, draw); });
    if (std::ranges::none_of(rotated_, [&](const auto& entry) { return selects(pattern, entry.second); })) {
      throw Error(ErrorCode::invalid_request,
                  concat("nothing to rotate: the release remembers no generated value that matches \"", pattern,
                         "\". Name one by its label, or by an object that it is in, as Kind/name"));
    }
  }
  // A checksum of a Secret's template makes a draw of its own. It has to follow, or no pod would restart.
  rotate([&](const RememberedDraw& draw) {
    const auto is_same_call = [&](const auto& other) {
      return other.first.origin == draw.origin && other.first.function == draw.function;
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

bool Recollection::follow(const Rendering& rendering, const Landings& landings) {
  return follow_landings(replayed_, rendering, landings);
}

render::DrawTable Recollection::table() const {
  render::DrawTable table;
  for (const auto& [id, draw] : replayed_) table.emplace(id, draw.value);
  return table;
}

OwnObjects Recollection::own_objects() const {
  OwnObjects own{.fill_in = situation_.basis == Basis::state};
  for (const auto& entry : rotated_) {
    for (const Landing& it : entry.second.landings) own.hidden.insert(place_of(it.kind, it.namespace_name, it.name));
  }
  return own;
}

bool Recollection::refresh(const Rendering& rendering, const Landings& landings) {
  for (const auto& draw : rendering.draws) {
    const render::DrawId& id = draw.first;
    if (!id.is_clock() && !only_names_hooks(landings_of(landings, id.label()))) continue;
    if (replayed_.erase(id) > 0) refreshed_.insert(id.label());
  }
  return !refreshed_.empty();
}

Generated::Fate Recollection::fate_of(const render::DrawId& id, const std::vector<Landing>& landings,
                                      const std::vector<Change>& changes) const {
  using Fate = Generated::Fate;
  if (const auto kept = replayed_.find(id); kept != replayed_.end()) {
    const std::vector<Landing>& before = kept->second.landings;
    const bool changes_hands =
        !id.subject.empty() && !kept->second.subject.empty() && id.subject != kept->second.subject;
    return changes_hands || (has_other(landings, before) && has_other(before, landings)) ? Fate::move : Fate::keep;
  }
  const std::string label = id.label();
  if (std::ranges::any_of(rotated_, [&](const auto& entry) { return entry.first.label() == label; }))
    return Fate::rotate;
  if (refreshed_.contains(label)) return Fate::refresh;
  if (joins_a_loop(id, replayed_)) return Fate::create;
  const Revision* deployed = situation_.baseline.deployed.get();
  const bool overwrites = std::ranges::any_of(landings, [&](const Landing& landing) {
    return (deployed != nullptr && value_at(deployed->objects, landing) != nullptr) || is_adopted(landing, changes);
  });
  return overwrites ? Fate::regenerate : Fate::create;
}

std::vector<Generated> Recollection::announce(const Rendering& rendering, const Landings& landings,
                                              const std::vector<Change>& changes) const {
  // The sides of a branch can give one label to two draws. Then a new one is the news.
  std::map<std::string, const render::DrawId*> by_label;
  for (const auto& draw : rendering.draws) {
    const render::DrawId*& id = by_label[draw.first.label()];
    if (id == nullptr || !replayed_.contains(draw.first)) id = &draw.first;
  }
  std::vector<Generated> all;
  for (const auto& [label, places] : landings) {
    const auto used = by_label.find(label);
    if (used != by_label.end()) all.push_back({label, fate_of(*used->second, places, changes), places});
  }
  return all;
}

std::vector<RememberedDraw> Recollection::next_memory(const Rendering& rendering, const Landings& landings) const {
  Remembered next = replayed_;
  std::set<std::string> files_in_use;
  for (auto& [id, draw] : next) {
    std::erase_if(draw.landings,
                  [&](const Landing& it) { return !still_holds(it, situation_.baseline, rendering.objects); });
    if (!draw.landings.empty()) files_in_use.insert(id.file);
  }
  // A draw that never landed itself, such as the key of a CA, may be what another was made from.
  std::erase_if(next, [&](const auto& entry) {
    const auto& [id, draw] = entry;
    const bool is_ingredient = replayed_.at(id).landings.empty() && files_in_use.contains(id.file);
    return draw.landings.empty() && !is_ingredient;
  });
  for (const auto& [id, value] : rendering.draws) {
    std::vector<Landing> places = landings_of(landings, id.label());
    if (places.empty()) places = next[id].landings;
    next[id] = {id.file, id.origin,         id.function, id.arguments, id.ordinal,
                value,   std::move(places), id.turn,     id.subject};
  }
  std::vector<RememberedDraw> draws;
  draws.reserve(next.size());
  for (auto& entry : next) draws.push_back(std::move(entry.second));
  return draws;
}

}  // namespace chartplan::plan
