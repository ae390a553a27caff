// Where generated values go: which fields of which objects.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/manifest/stored_object.h"
#include "core/plan/plan.h"
#include "core/render/draws.h"
#include "core/value/value.h"

namespace chartplan::memory {

// It is made of real content, whatever is marked, so it belongs in memory and never in a plan.
struct Landing {
  manifest::ObjectKey object;
  std::string pointer;
  bool in_hook = false;

  auto operator<=>(const Landing&) const = default;
};

// As manifest::key_of(), but a name may have a generated part, for which one fixed word stands.
manifest::ObjectKey landing_key(const manifest::Identity& identity);

// Null if there is no such object.
const manifest::StoredObject* object_at(const manifest::StoredObjects& objects, const Landing& landing);

// For comparing. Null if there is no such field.
const Value* reveal_at(const manifest::Objects& objects, const Landing& landing);
const Value* reveal_at(const manifest::StoredObjects& objects, const Landing& landing);

// Whether a draw serves only to give a hook a name that it never had before.
bool only_names_hooks(const std::vector<Landing>& landings);

// A replayed or generated value is plain text that remembers no origin, so only holes can show where draws land.
class Landings {
 public:
  Landings() = default;

  // From a render that left a hole for each of its `draws`.
  Landings(const manifest::Objects& objects, const render::DrawTable& draws);

  // These draws may be those of another render of the same chart and values. The results are in the objects' order.
  std::vector<Landing> of(std::span<const render::DrawId> draws) const;
  std::vector<Landing> of(const render::DrawId& draw) const { return of({&draw, 1}); }
  std::vector<plan::ShownLanding> shown(std::span<const render::DrawId> draws) const;

 private:
  struct Field {
    Landing landing;
    std::size_t shown;  // an index. Several fields inside one sensitive map show as that map.
  };
  using Indexes = std::vector<std::size_t>;  // of fields

  void add(const manifest::Object& object, bool in_hook, const std::map<Source, render::DrawId>& draws);
  Indexes fields_of(std::span<const render::DrawId> draws) const;

  std::vector<Field> fields_;
  std::vector<plan::ShownLanding> shown_;
  std::map<render::DrawId::Position, std::map<render::DrawId, Indexes>> by_draw_;
};

}  // namespace chartplan::memory
