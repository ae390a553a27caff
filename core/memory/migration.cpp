#include "core/memory/migration.h"

#include <algorithm>
#include <map>
#include <set>

#include <utility>
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/pointer.h"
#include "core/value/secret_texts.h"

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
  std::vector<Landing> landings_for(Landing old, const Value& drawn) const {
    std::set<std::string> texts;
    reveal_secret_texts(mark_sensitive(drawn), texts);
    std::vector<Landing> possible;
    std::vector<Landing> proven;
    for (auto [it, end] = objects_.equal_range(old.object); it != end; ++it) {
      const Value* field = find_pointer(it->second->reveal(), old.pointer);
      if (field == nullptr) continue;
      possible.push_back({it->second->key(), old.pointer, old.in_hook});
      const std::string content = manifest::reveal_string(*field);
      if (std::ranges::any_of(texts, [&](const auto& text) { return contains(content, text); }))
        proven.push_back(possible.back());
    }
    if (!possible.empty()) return proven.empty() ? possible : proven;

    // Its name is generated, or a post-renderer changed it.
    if (const auto group = groups_.find(old.object.kind); group != groups_.end()) old.object.group = group->second;
    return {std::move(old)};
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
  for (RememberedDraw& draw : memory.draws) {
    std::set<Landing> seen;
    for (const Landing& old : std::exchange(draw.landings, {})) {
      for (Landing& landing : (old.in_hook ? hooks : manifests).landings_for(old, draw.value)) {
        if (seen.insert(landing).second) draw.landings.push_back(std::move(landing));
      }
    }
  }
}

}  // namespace chartplan::memory
