#include "core/planner/read_back.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/manifest/content.h"
#include "core/planner/rendering.h"
#include "core/value/pointer.h"

namespace chartplan::planner {

bool reads_back_its_drift(const Situation& situation, release::ClusterReads& cluster,
                          const std::vector<plan::DraftChange>& changes, const render::DrawTable& remembered) {
  std::multimap<std::optional<manifest::ObjectKey>, const manifest::FieldChange*> drifted;
  for (const plan::DraftChange& change : changes) {
    for (const manifest::Drift& drift : change.drift) {
      if (drift.reverted && drift.field.edit == manifest::Edit::change)
        drifted.emplace(key_of(change.identity), &drift.field);
    }
  }
  if (drifted.empty()) return false;

  Rendering rendering;
  try {
    rendering = explore_chart(situation, cluster, situation.inputs, {}, {.remembered = remembered});
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return false;  // it cannot be upgraded as the cluster is, and the stored manifest is the way to mend that
  }
  return !rendering.lookups.empty() &&
         std::ranges::any_of(rendering.objects.manifests, [&](const manifest::Object& object) {
           const auto [first, last] = drifted.equal_range(object.key);
           return std::any_of(first, last, [&](const auto& entry) {
             const Value revealed = reveal(object.value);
             const Value* now = find_pointer(revealed, pointer_of(entry.second->path));
             return now != nullptr && manifest::same_content(*now, entry.second->after);
           });
         });
}

}  // namespace chartplan::planner
