#include "core/planner/desired.h"

#include <exception>

#include "core/base/budget.h"
#include "core/planner/edits.h"

namespace chartplan::planner {
namespace {

memory::Past past_of(const installed::Revision* revision) {
  if (revision == nullptr) return {};
  memory::Past past{&revision->objects, Value::of_list({revision->values, revision->chart.values})};
  if (revision->memory) past.draws = revision->memory->draws;
  return past;
}

memory::Recollection recollection_of(const Situation& situation) {
  const memory::Past newest = past_of(situation.history.newest.get());
  const memory::Past deployed = past_of(situation.history.deployed.get());
  if (situation.request.redraw) return memory::Recollection(deployed);
  return {newest, deployed, situation.request.rotate, edits_of(situation)};
}

std::set<memory::Place> fields_taken_over(const std::vector<plan::DraftChange>& changes) {
  std::set<memory::Place> places;
  for (const plan::DraftChange& change : changes) {
    if (change.live != plan::Presence::adopted) continue;
    const Value object = reveal(change.after);
    for (const manifest::FieldChange& field : change.fields) {
      if (field.edit != manifest::Edit::change) continue;
      places.insert({memory::landing_key(change.identity), false, memory::field_at(object, pointer_of(field.path))});
    }
  }
  return places;
}

}  // namespace

Desired::Desired(const Situation& situation, release::ClusterReads& cluster, Missing missing)
    : situation_(situation),
      cluster_(cluster),
      missing_(missing),
      recollection_(recollection_of(situation)),
      own_{.hidden = recollection_.objects_with_rotated_values(), .fill_in = situation.basis == plan::Basis::state} {
  if (missing == Missing::generate && situation.request.rotate.empty() && render_if_it_draws_nothing()) return;
  explore_until_settled();
  finish();
}

// Most charts draw nothing, and one execution is then all that an apply needs.
bool Desired::render_if_it_draws_nothing() {
  struct Draws : std::exception {};
  try {
    rendering_ = render_known(situation_, cluster_, own_,
                              {.stand_in = [](const auto&, const auto&) -> Value { throw Draws(); }});
    return true;
  } catch (const Draws&) {
    return false;
  }
}

void Desired::explore_until_settled() {
  const auto explore = [&](render::Draws draws) {
    return explore_chart(situation_, cluster_, situation_.inputs, own_, std::move(draws));
  };
  const auto learn = [&] {
    return recollection_.learn(present(), [&](render::Draws draws) { return explore(std::move(draws)).objects; });
  };
  const std::size_t steps_before = Budget::steps_spent();
  rendering_ = explore(recollection_.draws(Missing::leave_hole));
  const std::size_t first_steps = Budget::steps_spent() - steps_before;
  bool is_stale = learn();
  if (is_stale || missing_ == Missing::generate) refund_steps(first_steps);  // another render takes its place
  for (; is_stale; is_stale = learn()) rendering_ = explore(recollection_.draws(Missing::leave_hole));
}

void Desired::finish() {
  if (missing_ == Missing::generate) {
    rendering_ = render_known(situation_, cluster_, own_, recollection_.draws(Missing::generate));
  } else if (situation_.request.post_renderer) {
    rendering_ = post_rendered(situation_, cluster_, own_, std::move(rendering_));
  }
}

bool Desired::refresh() {
  if (!recollection_.refresh()) return false;
  explore_until_settled();
  finish();
  return true;
}

std::vector<plan::Generated> Desired::announce(const std::vector<plan::DraftChange>& changes) const {
  return recollection_.announce(present(), fields_taken_over(changes));
}

}  // namespace chartplan::planner
