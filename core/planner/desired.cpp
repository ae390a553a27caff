#include "core/planner/desired.h"

#include <algorithm>

namespace chartplan::planner {
namespace {

memory::Past past_of(const installed::Revision* revision) {
  if (revision == nullptr) return {};
  if (!revision->memory) return {&revision->objects};
  return {&revision->objects, revision->memory->draws};
}

std::set<memory::Landing> adopted_fields(const std::vector<plan::DraftChange>& changes) {
  std::set<memory::Landing> fields;
  for (const plan::DraftChange& change : changes) {
    if (change.live != plan::Presence::adopted) continue;
    for (const manifest::FieldChange& field : change.fields) {
      if (field.edit == manifest::Edit::change)
        fields.insert({memory::landing_key(change.identity), pointer_of(field.path)});
    }
  }
  return fields;
}

}  // namespace

memory::Recollection recollect(const Situation& situation) {
  const installed::History& history = situation.history;
  return {past_of(history.newest.get()), past_of(history.deployed.get()), situation.request.rotate};
}

Desired::Desired(const Situation& situation, release::ClusterReads& cluster, Missing missing)
    : situation_(situation),
      cluster_(cluster),
      missing_(missing),
      recollection_(recollect(situation)),
      own_{.hidden = recollection_.objects_with_rotated_values(), .fill_in = situation.basis == plan::Basis::state},
      rendering_(render()),
      landings_(trace_draws()) {
  if (recollection_.follow(present())) rendering_ = render();
}

bool Desired::refresh() {
  if (!recollection_.refresh(present())) return false;
  rendering_ = render();
  return true;
}

std::vector<plan::Generated> Desired::announce(const std::vector<plan::DraftChange>& changes) const {
  return recollection_.announce(present(), adopted_fields(changes));
}

Rendering Desired::render() const {
  return render_desired(situation_, cluster_, own_, {.missing = missing_, .remembered = recollection_.table()});
}

memory::Landings Desired::trace_draws() const {
  if (rendering_.draws.empty()) return {};
  const bool are_all_holes =
      std::ranges::all_of(rendering_.draws, [](const auto& draw) { return draw.second.is_nil(); });
  if (are_all_holes && !situation_.request.post_renderer) return {rendering_.objects, rendering_.draws};
  const Rendering with_holes = explore_chart(situation_, cluster_, situation_.inputs, own_, {});
  return {with_holes.objects, with_holes.draws};
}

}  // namespace chartplan::planner
