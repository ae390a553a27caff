#include "core/resolve/next_state.h"

#include <algorithm>

#include "core/chart/chart.h"
#include "core/installed/late_marks.h"
#include "core/manifest/pairing.h"
#include "core/planner/fingerprint.h"
#include "core/render/settled.h"

namespace chartplan::resolve {
namespace {

memory::Memory memory_of(const planner::Situation& situation, release::ClusterReads& cluster,
                         const planner::Proposal& proposal, const Value& defaults) {
  const render::Inputs& inputs = situation.inputs;
  const Pointers secrets = installed::marked_pointers(inputs, inputs.values, defaults);
  memory::Memory memory{
      .draws = proposal.draws,
      .fingerprint = take_fingerprint(situation, cluster, proposal.desired.lookups, proposal.desired.objects),
      .sensitive_fields = record_secrets(proposal.desired.objects),
      .sensitive_values = {secrets.begin(), secrets.end()},
      .has_guessed_secrets = inputs.secrecy.guess,
      .chart_digest = situation.chart_digest(),
      .rendered_as = std::string(inputs.helm->version),
      .unread_values = proposal.unread_values};
  memory.fingerprint.post_renderer_input = proposal.desired.post_renderer_input;
  return memory;
}

release::State next_state(const planner::Situation& situation, release::ClusterReads& cluster,
                          const planner::Proposal& proposal) {
  const render::Inputs& inputs = situation.inputs;
  const Value defaults = reveal(render::outlined(inputs).defaults);
  return {.name = inputs.release.name,
          .namespace_name = inputs.release.namespace_name,
          .revision = situation.history.newest_number + 1,
          .chart_version = inputs.chart->metadata.version,
          .defaults = defaults,
          .values = inputs.values,
          .contents = proposal.desired.contents,
          .memory = memory::write_memory(memory_of(situation, cluster, proposal, defaults))};
}

// Marks add up, so that a later request without them still finds the old side masked.
memory::Memory with_new_marks(const planner::Situation& situation, const installed::Revision& deployed,
                              memory::Memory memory, const manifest::Objects& desired) {
  Pointers secrets = installed::marked_pointers(situation.inputs, deployed.values, deployed.chart.values);
  secrets.insert(memory.sensitive_values.begin(), memory.sensitive_values.end());
  memory.sensitive_values.assign(secrets.begin(), secrets.end());
  memory.sensitive_fields = record_secrets(marked_by(deployed.objects, desired));
  memory.has_guessed_secrets |= situation.inputs.secrecy.guess;
  return memory;
}

// With nothing to do, the release stays as it is, ignored differences and all.
release::State standing_state(const planner::Situation& situation, release::ClusterReads& cluster,
                              const planner::Proposal& proposal) {
  const installed::Revision& deployed = *situation.history.deployed;
  if (!deployed.memory) {
    release::State state = next_state(situation, cluster, proposal);
    state.revision = std::max(situation.history.newest_number, 1);
    return state;
  }
  return {
      .name = situation.inputs.release.name,
      .namespace_name = situation.namespace_name(),
      .revision = situation.history.newest_number,
      .chart_version = proposal.draft.chart.deployed_version,
      .defaults = deployed.chart.values,
      .values = deployed.values,
      .contents = deployed.contents,
      .memory = memory::write_memory(with_new_marks(situation, deployed, *deployed.memory, proposal.desired.objects))};
}

}  // namespace

release::State state_after(const planner::Situation& situation, release::ClusterReads& cluster,
                           const planner::Proposal& proposal) {
  release::State state = (proposal.draft.has_changes() ? next_state : standing_state)(situation, cluster, proposal);
  if (cluster.has_cluster()) {  // no record has them
    state.contents.crds.clear();
    for (const chart::CrdFile& file : render::crd_files(situation.inputs))
      state.contents.crds.push_back({file.path, std::string(file.text())});
  }
  return state;
}

}  // namespace chartplan::resolve
