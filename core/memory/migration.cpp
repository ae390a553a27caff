#include "core/memory/migration.h"

#include <map>
#include <set>

#include <utility>
#include "core/memory/fields.h"
#include "core/memory/sharpening.h"
#include "core/value/pointer.h"

namespace chartplan::memory {
namespace {

using manifest::ObjectKey;
using manifest::StoredObject;

// Format 1.0 names an object with no group, and with a label in place of each secret.
class OldNames {
 public:
  explicit OldNames(const std::vector<StoredObject>& objects) {
    for (const StoredObject& object : objects) {
      const ObjectKey& key = object.key();
      const manifest::Identity marked = manifest::identity_of(object.marked());
      // It may have been marked only since the landing was written.
      for (const ObjectKey& name :
           std::set<ObjectKey>{{"", key.kind, key.namespace_name, key.name},
                               {"", display(marked.kind), display(marked.namespace_), display(marked.name)}}) {
        objects_.emplace(name, &object);
      }
      groups_.emplace(key.kind, key.group);
    }
  }

  // Several objects can show alike. Those in which the value is not found as it is stay in only if none is.
  std::vector<manifest::ObjectKey> objects_for(const Landing& old, const Value& drawn) const {
    std::vector<ObjectKey> possible;
    std::vector<ObjectKey> proven;
    for (auto [it, end] = objects_.equal_range(old.place.object); it != end; ++it) {
      const Value* field = chartplan::reveal_at(it->second->reveal(), old.pointer);
      if (field == nullptr) continue;
      possible.push_back(it->second->key());
      if (holds(*field, drawn)) proven.push_back(possible.back());
    }
    if (!possible.empty()) return proven.empty() ? possible : proven;

    // Its name is generated, or a post-renderer changed it.
    ObjectKey key = old.place.object;
    if (const auto group = groups_.find(key.kind); group != groups_.end()) key.group = group->second;
    return {std::move(key)};
  }

 private:
  std::multimap<ObjectKey, const StoredObject*> objects_;
  std::map<std::string, std::string> groups_;  // by kind
};

}  // namespace

void migrate(Memory& memory, const manifest::StoredObjects& objects) {
  if (!std::exchange(memory.is_format_1_0, false) || memory.draws.empty()) return;
  const OldNames manifests(objects.manifests);
  const OldNames hooks(objects.hooks);
  const Fields fields(objects);
  for (RememberedDraw& draw : memory.draws) {
    draw.is_migrated = true;
    std::set<std::pair<Place, std::string>> seen;
    for (const Landing& old : std::exchange(draw.landings, {})) {
      for (ObjectKey& object : (old.place.in_hook ? hooks : manifests).objects_for(old, draw.value)) {
        Place place{std::move(object), old.place.in_hook};
        place.field = field_at(fields.object_at(place), old.pointer);
        if (seen.emplace(place, old.pointer).second) draw.landings.push_back({std::move(place), old.pointer});
      }
    }
    draw.landings = sharpen(draw.landings, draw.value, fields);
  }
}

}  // namespace chartplan::memory
