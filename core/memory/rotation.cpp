#include "core/memory/rotation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/glob.h"

namespace chartplan::memory {

Rotation::Rotation(std::span<const std::string> patterns, const manifest::StoredObjects* objects)
    : patterns_(patterns) {
  if (objects == nullptr || patterns.empty()) return;
  unused_.insert(patterns.begin(), patterns.end());
  // People type these, so an object with a sensitive name answers to what a plan shows of it, too.
  for (const auto* role : objects->roles()) {
    for (const manifest::StoredObject& object : *role) {
      const manifest::Identity marked = manifest::identity_of(object.marked());
      shown_names_.emplace(object.key(), concat(display(marked.kind), '/', display(marked.name)));
    }
  }
}

bool Rotation::selects(const render::DrawId& id, const std::vector<Landing>& landings) {
  bool is_selected = false;
  for (const std::string& pattern : patterns_) {
    const auto is_named = [&](const Landing& landing) {
      const manifest::ObjectKey& object = landing.place.object;
      const auto shown = shown_names_.find(object);
      return manifest::matches_glob(pattern, concat(object.kind, '/', object.name)) ||
             (shown != shown_names_.end() && manifest::matches_glob(pattern, shown->second));
    };
    if (!manifest::matches_glob(pattern, id.label()) && std::ranges::none_of(landings, is_named)) continue;
    is_selected = true;
    unused_.erase(pattern);
  }
  return is_selected;
}

void Rotation::check_all_used() const {
  if (unused_.empty()) return;
  throw Error(ErrorCode::invalid_request,
              concat("nothing to rotate: the release remembers no generated value that matches \"", *unused_.begin(),
                     "\". Name one by its label, or by an object that it is in, as Kind/name"));
}

}  // namespace chartplan::memory
