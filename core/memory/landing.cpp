#include "core/memory/landing.h"

#include <algorithm>

#include "core/value/pointer.h"
#include "core/value/text.h"

namespace chartplan::memory {
namespace {

// Stored memory has these bytes.
constexpr std::string_view in_place_of_a_hole = "(known after apply)";

std::string reveal_around_holes(const Value& string) {
  const Text text = reveal_text(string);
  std::string known;
  std::size_t done = 0;
  for (const Text::Gap& gap : text.gaps) {
    known.append(text.bytes, done, gap.at - done).append(in_place_of_a_hole);
    done = gap.at;
  }
  return known.append(text.bytes, done);
}

// Its name only labels the draw.
Source without_name(Source source) {
  source.name.clear();
  return source;
}

}  // namespace

manifest::ObjectKey landing_key(const manifest::Identity& identity) {
  return {std::string(manifest::group_of(reveal_around_holes(identity.api_version))),
          reveal_around_holes(identity.kind), reveal_around_holes(identity.namespace_),
          reveal_around_holes(identity.name)};
}

const manifest::StoredObject* object_at(const manifest::StoredObjects& objects, const Landing& landing) {
  const auto& role = landing.in_hook ? objects.hooks : objects.manifests;
  const auto found = std::ranges::find(role, landing.object, &manifest::StoredObject::key);
  return found != role.end() ? &*found : nullptr;
}

const Value* reveal_at(const manifest::Objects& objects, const Landing& landing) {
  for (const manifest::Object& object : landing.in_hook ? objects.hooks : objects.manifests) {
    if (object.key == landing.object) return find_pointer(object.value, landing.pointer);
  }
  return nullptr;
}

const Value* reveal_at(const manifest::StoredObjects& objects, const Landing& landing) {
  const manifest::StoredObject* object = object_at(objects, landing);
  return object != nullptr ? find_pointer(object->reveal(), landing.pointer) : nullptr;
}

bool only_names_hooks(const std::vector<Landing>& landings) {
  return std::ranges::all_of(landings, &Landing::in_hook) &&
         std::ranges::any_of(landings, [](const Landing& it) { return it.pointer == "/metadata/name"; });
}

Landings::Landings(const manifest::Objects& objects, const render::DrawTable& draws) {
  std::map<Source, render::DrawId> by_source;
  for (const auto& [id, value] : draws) {
    by_source.emplace(without_name(id.source()), id);
    by_draw_[id.position()].try_emplace(id);
  }
  for (const manifest::Object& object : objects.manifests) add(object, false, by_source);
  for (const manifest::Object& object : objects.hooks) add(object, true, by_source);
}

void Landings::add(const manifest::Object& object, bool in_hook, const std::map<Source, render::DrawId>& draws) {
  const manifest::Identity& name = object.identity;
  for (const MarkedField& outer : marked_fields(object.value)) {
    if (!outer.marks.holes) continue;
    shown_.push_back({display(name.kind), display(name.namespace_), display(name.name), outer.pointer, in_hook});
    for (const MarkedField& inner : marked_fields(reveal(outer.value))) {
      for (Source& source : sources_of(inner.value)) {
        const auto draw = draws.find(without_name(std::move(source)));
        if (draw != draws.end()) by_draw_[draw->second.position()][draw->second].push_back(fields_.size());
      }
      fields_.push_back({{landing_key(name), outer.pointer + inner.pointer, in_hook}, shown_.size() - 1});
    }
  }
}

// A draw whose arguments come from another has no identity while that one is a hole. It is found by its position.
Landings::Indexes Landings::fields_of(std::span<const render::DrawId> draws) const {
  Indexes fields;
  for (const render::DrawId& id : draws) {
    const auto here = by_draw_.find(id.position());
    if (here == by_draw_.end()) continue;
    const bool is_identified = here->second.contains(id);
    for (const auto& [traced, indexes] : here->second) {
      if (!is_identified || traced == id) fields.insert(fields.end(), indexes.begin(), indexes.end());
    }
  }
  std::ranges::sort(fields);
  fields.erase(std::ranges::unique(fields).begin(), fields.end());
  return fields;
}

std::vector<Landing> Landings::of(std::span<const render::DrawId> draws) const {
  std::vector<Landing> landings;
  for (const std::size_t field : fields_of(draws)) landings.push_back(fields_[field].landing);
  return landings;
}

std::vector<plan::ShownLanding> Landings::shown(std::span<const render::DrawId> draws) const {
  std::vector<plan::ShownLanding> landings;
  std::size_t next = 0;
  for (const std::size_t field : fields_of(draws)) {
    const std::size_t index = fields_[field].shown;
    if (index >= next) landings.push_back(shown_[index]);
    next = index + 1;
  }
  return landings;
}

}  // namespace chartplan::memory
