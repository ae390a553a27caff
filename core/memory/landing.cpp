#include "core/memory/landing.h"

#include <algorithm>
#include <utility>

#include "core/base/digest.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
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

bool may_spell(std::string_view open, std::string_view name) {
  const std::size_t first = open.find(in_place_of_a_hole);
  if (first == std::string_view::npos) return open == name;
  return name.starts_with(open.substr(0, first)) &&
         name.ends_with(open.substr(open.rfind(in_place_of_a_hole) + in_place_of_a_hole.size()));
}

// The last word, with the signs after it, as in `password="`. Longer text changes with settings that mean nothing here.
std::string lead_in(std::string_view text) {
  const auto is_of_a_word = [](char c) { return is_alnum(c) || c == '_' || c == '-' || c == '.'; };
  const auto word = std::find_if(text.rbegin(), text.rend(), is_of_a_word);
  const auto start = std::find_if_not(word, text.rend(), is_of_a_word).base();
  return word == text.rend() ? "" : sha256_hex(std::string_view(start, text.end())).substr(0, 8);
}

// The lead of each draw in a field, by Source::draw.
std::map<std::uint64_t, std::string> leads_in(const Value& field) {
  std::map<std::uint64_t, std::string> leads;
  const Text text = field.kind() == Kind::marked ? reveal_text(field) : Text();
  std::size_t done = 0;
  for (const Text::Gap& gap : text.gaps) {
    const std::string lead = lead_in(std::string_view(text.bytes).substr(done, gap.at - done));
    for (const Source& source : gap.hole->sources()) leads.emplace(source.draw, lead);
    done = gap.at;
  }
  for (const Source& source : sources_of(field)) leads.try_emplace(source.draw);
  return leads;
}

}  // namespace

manifest::ObjectKey landing_key(const manifest::Identity& identity) {
  return {std::string(manifest::group_of(reveal_around_holes(identity.api_version))),
          reveal_around_holes(identity.kind), reveal_around_holes(identity.namespace_),
          reveal_around_holes(identity.name)};
}

bool has_open_name(const manifest::ObjectKey& key) {
  return contains(key.name, in_place_of_a_hole) || contains(key.namespace_name, in_place_of_a_hole);
}

bool may_name(const manifest::ObjectKey& open, const manifest::ObjectKey& key) {
  return open.group == key.group && open.kind == key.kind && may_spell(open.namespace_name, key.namespace_name) &&
         may_spell(open.name, key.name);
}

std::string step_to(const Value& item) {
  for (const std::string_view key : {"name", "username", "user", "id", "key"}) {
    if (const auto name = manifest::reveal_scalar(item[key])) return concat(key, '=', *name);
  }
  return "-";
}

std::string field_at(const Value& object, std::string_view pointer) {
  std::string field;
  const Value* value = &object;
  for (const std::string& part : split_pointer(pointer)) {
    const bool is_item = value->is_list();
    std::string step;
    append_to_pointer(step, part);
    value = find_pointer(*value, step);
    if (value == nullptr) return "";
    append_to_pointer(field, is_item ? step_to(*value) : part);
  }
  return field;
}

void Landings::add(const manifest::Objects& objects, const render::DrawTable& draws) {
  ByHole holes;
  Round& round = rounds_.emplace_back();
  for (const auto& [id, value] : draws) {
    if (value.is_nil()) holes.add(id.source().draw, &round[id.position()][id]);
  }
  if (holes.empty()) return;
  for (const manifest::Object& object : objects.manifests) add_object(object, false, holes);
  for (const manifest::Object& object : objects.hooks) add_object(object, true, holes);
}

void Landings::add_object(const manifest::Object& object, bool in_hook, const ByHole& draws) {
  if (!has_holes(object.value)) return;
  const manifest::Identity& name = object.identity;
  const manifest::ObjectKey key = landing_key(name);
  const Value revealed = reveal(object.value);
  for (const MarkedField& outer : marked_fields(object.value)) {
    if (!outer.marks.holes) continue;
    shown_.push_back({display(name.kind), display(name.namespace_), display(name.name), outer.pointer, in_hook});
    for (const MarkedField& inner : marked_fields(reveal(outer.value))) {
      const std::string pointer = outer.pointer + inner.pointer;
      const Place place{key, in_hook, field_at(revealed, pointer)};
      for (auto& [source, lead] : leads_in(inner.value)) {
        Indexes* const* draw = draws.find(source);
        if (draw == nullptr) continue;
        (*draw)->push_back(fields_.size());
        fields_.push_back({{place, pointer, std::move(lead)}, shown_.size() - 1});
      }
    }
  }
}

void Landings::replace(const std::function<std::vector<Landing>(const render::DrawId&, const Landing&)>& better) {
  for (auto& [position, draws] : rounds_.back()) {
    for (auto& [id, indexes] : draws) {
      for (const std::size_t old : std::exchange(indexes, {})) {
        for (Landing& landing : better(id, fields_[old].landing)) {
          indexes.push_back(fields_.size());
          fields_.push_back({std::move(landing), fields_[old].shown});
        }
      }
    }
  }
}

// A draw whose arguments come from another has no identity while that one is a hole. It is found by its position.
Landings::Indexes Landings::fields_of(std::span<const render::DrawId> draws) const {
  Indexes fields;
  for (const render::DrawId& id : draws) {
    const std::size_t before = fields.size();
    for (auto round = rounds_.begin(); round != rounds_.end() && fields.size() == before; ++round) {
      const auto* here = round->find(id.position());
      if (here == nullptr) continue;
      const bool is_identified = here->contains(id);
      for (const auto& [traced, indexes] : *here) {
        if (is_identified ? traced == id : traced.arguments.empty())
          fields.insert(fields.end(), indexes.begin(), indexes.end());
      }
    }
  }
  std::ranges::sort(fields, {}, [&](std::size_t field) { return std::pair(fields_[field].shown, field); });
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
