#include "core/explain/explain.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/explain/dependencies.h"
#include "core/explain/target.h"
#include "core/explain/writers.h"
#include "core/manifest/content.h"
#include "core/planner/planner.h"
#include "core/planner/why/causes.h"
#include "core/value/rewrite.h"

namespace chartplan::explain {
namespace {

using chart::Origin;

const chart::Chart* subchart_named(const chart::Chart& parent, std::string_view name) {
  if (const auto& dependencies = parent.metadata.dependencies) {
    const auto aliased = std::ranges::find(*dependencies, name, &chart::Dependency::alias);
    if (aliased != dependencies->end()) name = aliased->name;
  }
  const auto found = std::ranges::find_if(parent.subcharts, [&](const auto& it) { return it->metadata.name == name; });
  return found != parent.subcharts.end() ? found->get() : nullptr;
}

// A parent's default wins over its subchart's.
Origin default_origin(const chart::Chart& root, chart::Path path) {
  std::string folder = root.metadata.name;
  for (const chart::Chart* chart = &root; chart != nullptr && !path.empty(); path.erase(path.begin())) {
    if (reveal_at(chart->defaults, chart::pointer_of(path)) != nullptr) {
      const int line = chart->values_file.is_nil() ? 0 : chart::line_in_values(chart->values_file.string(), path);
      return {Origin::Kind::default_, folder + "/values.yaml", line};
    }
    append(folder, "/charts/", path.front().key);
    chart = subchart_named(*chart, path.front().key);
  }
  return {Origin::Kind::default_};  // imported
}

std::vector<Dependency> with_origins(const std::vector<DependencySearch::Found>& found,
                                     const planner::Situation& situation) {
  const render::Inputs& inputs = situation.inputs;
  const chart::ValueSources none;
  const chart::UserOrigins given(inputs.sources ? *inputs.sources : none, *inputs.helm);
  const auto origin_of = [&](const DependencySearch::Found& it) -> Origin {
    const std::string pointer = chart::pointer_of(it.path);
    if (reveal_at(situation.request.inputs.values, pointer) != nullptr)
      return given.find(it.path).value_or(Origin{Origin::Kind::flag});
    if (reveal_at(inputs.values, pointer) != nullptr)
      return {Origin::Kind::release, concat("revision ", situation.history.deployed_number)};
    return it.value.is_nil() ? Origin() : default_origin(*inputs.chart, it.path);
  };
  std::vector<Dependency> dependencies;
  for (const DependencySearch::Found& it : found)
    dependencies.push_back({chart::spell(it.path), redact(it.value), origin_of(it), it.is_switch});
  return dependencies;
}

std::vector<Source> causes_in(const plan::Draft& draft, const Target& target) {
  std::set<Source> causes;
  const auto add = [&](const plan::DraftChange& change) {
    if (!is_same_handle(change.after, target.object->value)) return;
    causes.insert(change.because.begin(), change.because.end());
    for (const manifest::FieldChange& field : change.fields) {
      if (overlaps(field.path, target.path)) causes.insert(field.because.begin(), field.because.end());
    }
  };
  std::ranges::for_each(draft.changes, add);
  std::ranges::for_each(draft.hooks, add, &plan::DraftHook::change);
  return redact(std::vector(causes.begin(), causes.end()));
}

}  // namespace

Explanation explain(const planner::Request& request, std::string_view object, std::string_view field) {
  if (!request.needs_chart())
    throw Error(ErrorCode::invalid_request, "an uninstall or a rollback renders nothing to explain");
  planner::Request as_written = request;
  as_written.post_renderer = {};
  as_written.server_check = planner::ServerCheck::off;
  const planner::Situation situation = survey(as_written);
  release::ClusterReads cluster(cluster_of(as_written));
  planner::Proposal proposal = propose_by_rendering(situation, cluster, planner::Missing::leave_hole);
  const planner::Rendering& desired = proposal.desired;
  const Target target = find_target(desired.objects, object, field);
  add_causes(situation, cluster, desired, proposal.draft);

  Explanation explanation{.object = describe(target.object->identity),
                          .path = target.path,
                          .value = redact(target.value),
                          .because = causes_in(proposal.draft, target)};
  const bool is_template =
      std::ranges::none_of(desired.objects.crds, [&](const auto& crd) { return &crd == target.object; });
  if (is_template) {
    std::vector<DependencySearch::Found> found;
    explanation.is_complete = false;
    planner::aside([&] {
      DependencySearch(target, situation, cluster, desired).run(found);
      explanation.is_complete = true;
    });
    explanation.values = with_origins(found, situation);
    planner::aside([&] { explanation.written_by = writers_of(target, situation, cluster, desired); });
  }
  if (explanation.written_by.empty()) explanation.written_by = {{target.object->source}};
  return explanation;
}

}  // namespace chartplan::explain
