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
    labels_.emplace(id.label());
    if (!manifest::matches_glob(pattern, id.label()) && std::ranges::none_of(landings, is_named)) continue;
    is_selected = true;
    unused_.erase(pattern);
  }
  return is_selected;
}

void Rotation::check_all_used() const {
  if (unused_.empty()) return;
  constexpr std::size_t most_shown = 10;
  std::string message =
      concat("nothing to rotate: no generated value of the release matches \"", *unused_.begin(), '"');
  if (!labels_.empty()) message += ". Name an object that holds one, as in Secret/NAME, or one of these:";
  std::size_t count = 0;
  for (const std::string& label : labels_) {
    if (++count <= most_shown) append(message, "\n  ", label);
  }
  if (count > most_shown) append(message, "\n  and ", count - most_shown, " more");
  throw Error(ErrorCode::invalid_request, std::move(message));
}

}  // namespace chartplan::memory
