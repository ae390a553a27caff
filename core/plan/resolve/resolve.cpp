#include "core/plan/resolve/resolve.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/plan/changes/live.h"
#include "core/plan/draft.h"
#include "core/plan/installed/fingerprint.h"
#include "core/plan/resolve/breach.h"
#include "core/plan/resolve/exposure.h"
#include "core/plan/secrets/late_marks.h"
#include "core/plan/secrets/rewrite.h"
#include "core/plan/secrets/secret_texts.h"
#include "core/plan/secrets/shown.h"
#include "core/release/state.h"

namespace chartplan::plan {
namespace {

void check_known(const Request& request) {
  if (std::holds_alternative<UnknownCluster>(request.against)) {
    throw Error(ErrorCode::invalid_request, "cannot resolve while the cluster is not known");
  }
  std::vector<std::string> names;
  for (Source& source : sources_of(request.inputs.values)) names.push_back(std::move(source.name));
  if (!names.empty()) {
    throw Error(ErrorCode::invalid_request, concat("cannot resolve while inputs are unknown: ", join(names, ", ")));
  }
}

Draft draft_as_planned(Situation& situation, const Plan* planned) {
  constexpr auto generate = render::Draws::Missing::generate;
  if (planned == nullptr) return draft(situation, generate);
  if (auto stale = find_stale(*planned, heading(situation))) throw std::move(*stale);
  if (auto exposure = find_unmarked_input(*planned, situation.inputs.values)) throw std::move(*exposure);

  Draft result = draft(situation, generate);
  std::optional<Error> breach = find_breach(*planned, result.plan);
  // The unknowns turned out to be what the release already has, but the plan promised what only a render gives.
  if (breach && planned->release.rendered && !result.plan.release.rendered && !situation.request.uninstall) {
    result = draft_by_rendering(situation, generate);
    breach = find_breach(*planned, result.plan);
  }
  if (breach) throw std::move(*breach);
  return result;
}

release::Memory memory_of(Situation& situation, const Draft& draft) {
  const render::Inputs& inputs = situation.inputs;
  const Pointers secrets = marked_pointers(inputs, inputs.values, chart::defaults_of(*inputs.chart, *inputs.helm));
  release::Memory memory{.draws = draft.draws,
                         .fingerprint = take_fingerprint(situation, draft.desired.lookups, draft.desired.objects),
                         .sensitive_fields = sensitive_fields_of(draft.desired.objects),
                         .sensitive_values = {secrets.begin(), secrets.end()}};
  memory.fingerprint.post_renderer_input = draft.desired.post_renderer_input;
  return memory;
}

release::State next_state(Situation& situation, const Draft& draft) {
  const render::Inputs& inputs = situation.inputs;
  return {.name = inputs.release.name,
          .namespace_name = inputs.release.namespace_name,
          .revision = situation.baseline.newest_number + 1,
          .chart_version = inputs.chart->metadata.version,
          .defaults = chart::defaults_of(*inputs.chart, *inputs.helm),
          .values = inputs.values,
          .contents = draft.desired.contents,
          .memory = release::write_memory(memory_of(situation, draft))};
}

// Marks add up, so that a later request without them still finds the old side masked.
release::Memory with_new_marks(const Situation& situation, const Revision& deployed, release::Memory memory,
                               const Objects& desired) {
  Pointers secrets = marked_pointers(situation.inputs, deployed.values, deployed.chart.values);
  secrets.insert(memory.sensitive_values.begin(), memory.sensitive_values.end());
  memory.sensitive_values.assign(secrets.begin(), secrets.end());
  memory.sensitive_fields = sensitive_fields_of(marked_by(deployed.objects, desired));
  return memory;
}

// With nothing to do, the release stays as it is, ignored differences and all.
release::State standing_state(Situation& situation, const Draft& draft) {
  const Revision& deployed = *situation.baseline.deployed;
  if (!deployed.memory) {
    release::State state = next_state(situation, draft);
    state.revision = std::max(situation.baseline.newest_number, 1);
    return state;
  }
  return {
      .name = situation.inputs.release.name,
      .namespace_name = situation.namespace_name(),
      .revision = situation.baseline.newest_number,
      .chart_version = draft.plan.chart.deployed_version,
      .defaults = deployed.chart.values,
      .values = deployed.values,
      .contents = deployed.contents,
      .memory = release::write_memory(with_new_marks(situation, deployed, *deployed.memory, draft.desired.objects))};
}

// The server may quote an object that it rejects, with the live fields that the apply leaves in it.
void add_live_secret_texts(Situation& situation, const std::vector<Change>& changes, std::set<std::string>& texts) {
  for (const Change& change : changes) {
    add_secret_texts(change.before, texts);
    for (const manifest::FieldChange& field : change.fields) add_secret_texts(field.before, texts);
    for (const manifest::Drift& drift : change.drift) add_secret_texts(drift.field.after, texts);
  }
  for (const auto& revision : situation.baseline.failed) {
    for (const Object& object : revision->objects.manifests) add_secret_texts(object.masked(), texts);
  }
  std::vector<Change> secrets;
  std::ranges::copy_if(changes, std::back_inserter(secrets),
                       [](const Change& change) { return reveal_string(change.identity.kind) == "Secret"; });
  for (const std::optional<Value>& live : read_live(situation, secrets)) {
    if (live) add_secret_texts(mark_sensitive((*live)["data"]), texts);
  }
}

std::vector<std::string> secrets_of(Situation& situation, const Draft& draft) {
  std::set<std::string> texts;
  add_live_secret_texts(situation, draft.plan.changes, texts);
  add_secret_texts(situation.inputs.values, texts);
  for (const release::RememberedDraw& draw : draft.draws) {
    if (!render::DrawId{.function = draw.function}.is_clock()) add_secret_texts(mark_sensitive(draw.value), texts);
  }
  for (const Change& change : draft.plan.changes) add_secret_texts(change.after, texts);
  for (const Hook& hook : draft.plan.hooks) add_secret_texts(hook.change.after, texts);
  return {texts.begin(), texts.end()};
}

void add_frozen_chart(const Situation& situation, const release::State& state, Resolution& resolution) {
  release::Contents contents = state.contents;
  if (situation.request.skip_crds) contents.crds.clear();
  const Value metadata = chart::to_document(situation.inputs.chart->metadata);
  resolution.chart = release::freeze(metadata, state.defaults, contents, state.memory);
  resolution.values = release::values_file(state.values);
}

}  // namespace

Resolution resolve(const Request& request, const Plan* planned) {
  check_known(request);
  Situation situation(request);
  Draft result = draft_as_planned(situation, planned);
  if (!result.plan.blockers.empty()) {
    throw Error(ErrorCode::refused, concat("Helm cannot apply this. ", result.plan.blockers.front().message));
  }

  Resolution resolution;
  if (!request.uninstall) {
    const bool has_changes = result.plan.has_changes();
    release::State state = has_changes ? next_state(situation, result) : standing_state(situation, result);
    if (situation.cluster != nullptr) state.contents.crds = crd_files(situation.inputs);  // no record has them
    if (has_changes) add_frozen_chart(situation, state, resolution);
    resolution.secrets = secrets_of(situation, result);
    resolution.state = release::write_state(state);
    resolution.contents = std::move(state.contents);
    resolution.memory = std::move(state.memory);
  }
  resolution.plan = std::move(result.plan);
  scrub(resolution.plan);
  return resolution;
}

}  // namespace chartplan::plan
