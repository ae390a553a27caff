// Where generated values go: which fields of which objects.
#pragma once

#include <compare>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/flat_map.h"
#include "core/manifest/object.h"
#include "core/plan/plan.h"
#include "core/render/draws.h"
#include "core/value/value.h"

namespace chartplan::memory {

// A field, named so that it stays the same when others come and go. It is made of real content, whatever is marked, so
// it belongs in memory and never in a plan.
struct Place {
  manifest::ObjectKey object;
  bool in_hook = false;
  // As a JSON Pointer, but that a list item is "name=web", or "-" if nothing names it. Empty if that is not known.
  std::string field;

  auto operator<=>(const Place&) const = default;
};

struct PlaceHash {
  std::size_t operator()(const Place& place) const {
    return hash_of_texts({place.object.kind, place.object.namespace_name, place.object.name, place.field});
  }
};
template <typename Mapped>
using ByPlace = FlatMap<Place, Mapped, PlaceHash>;

struct PositionHash {
  std::size_t operator()(const render::DrawId::Position& position) const {
    const auto& [file, origin, function, turn] = position;
    return hash_of_texts({file, origin, function}) + static_cast<std::size_t>(turn);
  }
};
template <typename Mapped>
using ByPosition = FlatMap<render::DrawId::Position, Mapped, PositionHash>;

struct Landing {
  Place place;
  std::string pointer;
  std::string lead = {};  // a short digest of the word before the value, where that is a part of a string
};

// As manifest::key_of(), but a name may have a generated part, for which one fixed word stands.
manifest::ObjectKey landing_key(const manifest::Identity& identity);
bool has_open_name(const manifest::ObjectKey& key);
bool may_name(const manifest::ObjectKey& open, const manifest::ObjectKey& key);

// A step of Place::field. The item must be revealed.
std::string step_to(const Value& item);

// Place::field for a pointer into a revealed object.
std::string field_at(const Value& object, std::string_view pointer);

// A replayed or generated value is plain text that remembers no origin, so only holes can show where draws land.
class Landings {
 public:
  // A render of the same chart and values as the others. Each replays more than the one before.
  void add(const manifest::Objects& objects, const render::DrawTable& draws);

  // Replaces each landing of the newest render with what `better` gives for it.
  void replace(const std::function<std::vector<Landing>(const render::DrawId&, const Landing&)>& better);

  // From the first render in which these landed as holes. The results are in the order of the objects.
  std::vector<Landing> of(std::span<const render::DrawId> draws) const;
  std::vector<Landing> of(const render::DrawId& draw) const { return of({&draw, 1}); }
  std::vector<plan::ShownLanding> shown(std::span<const render::DrawId> draws) const;

 private:
  struct Field {
    Landing landing;
    std::size_t shown;  // an index. Several fields inside one sensitive map show as that map.
  };
  using Indexes = std::vector<std::size_t>;  // of fields
  using Round = ByPosition<std::map<render::DrawId, Indexes>>;
  using ByHole = FlatMap<std::uint64_t, Indexes*>;  // by Source::draw, into the newest round

  void add_object(const manifest::Object& object, bool in_hook, const ByHole& draws);
  Indexes fields_of(std::span<const render::DrawId> draws) const;

  std::deque<Field> fields_;
  std::deque<plan::ShownLanding> shown_;
  std::deque<Round> rounds_;
};

}  // namespace chartplan::memory
