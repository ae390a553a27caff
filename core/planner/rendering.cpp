#include "core/planner/rendering.h"

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/explore/explore.h"
#include "core/manifest/content.h"
#include "core/planner/post_render.h"
#include "core/render/render.h"

namespace chartplan::planner {
namespace {

void warn_of_lookups(const Situation& situation, Rendering& rendering) {
  if (rendering.lookups.empty() || situation.basis == plan::Basis::cluster ||
      situation.basis == plan::Basis::unknown_cluster)
    return;
  rendering.warnings.push_back(
      {NoticeCode::lookup_offline,
       situation.basis == plan::Basis::state
           ? "The chart calls lookup, which without a cluster finds only the release's own objects."
           : "The chart calls lookup, which finds nothing without a cluster. With one, the plan may differ."});
}

std::vector<release::Document> documents_of(const std::vector<render::Document>& manifests) {
  std::vector<release::Document> documents;
  documents.reserve(manifests.size());
  for (const render::Document& manifest : manifests) {
    const Value text = reveal(manifest.text);
    // Exploring found that nothing needs it, but one execution joins the sides of a branch less finely.
    if (has_holes(text)) {
      throw Error(ErrorCode::release, "the chart branches on a generated value that could not be recovered",
                  {.file = manifest.source})
          .advising(Remedy::rotate_all);
    }
    documents.push_back({manifest.source, std::string(text.string())});
  }
  return documents;
}

}  // namespace

Rendering render_known(const Situation& situation, release::ClusterReads& cluster, const OwnObjects& own,
                       render::Draws draws) {
  Lookups lookups(situation, cluster, own);
  render::Inputs inputs = situation.inputs;
  inputs.lookup = &lookups;
  render::ClusterUse use;
  inputs.cluster_use = &use;
  draws.missing = render::Draws::Missing::generate;
  const render::Output output = render::render(inputs, draws);

  Rendering rendering{.notes = output.notes,
                      .warnings = output.warnings,
                      .draws = std::move(draws),
                      .lookups = lookups.asked(),
                      .own = own,
                      .cluster_use = std::move(use)};
  rendering.contents = {documents_of(output.manifests), documents_of(output.hooks), documents_of(output.crds),
                        manifest::reveal_string(output.notes)};
  std::vector<manifest::Object> objects;
  for (const auto* group : {&output.manifests, &output.hooks}) {
    for (const render::Document& it : *group) {
      objects.push_back({.source = it.source, .value = it.object, .is_hook = group == &output.hooks});
    }
  }
  warn_of_lookups(situation, rendering);
  if (situation.request.post_renderer) objects = post_render(situation, objects, rendering);
  rendering.objects = manifest::canonical_objects(objects, parse_objects(rendering.contents.crds, ErrorCode::chart),
                                                  situation.namespace_name(), situation.scopes);
  return rendering;
}

Rendering explore_chart(const Situation& situation, release::ClusterReads& cluster, render::Inputs inputs,
                        OwnObjects own, render::Draws draws) {
  Lookups lookups(situation, cluster, own);
  inputs.lookup = &lookups;
  render::ClusterUse use;
  inputs.cluster_use = &use;
  draws.missing = render::Draws::Missing::leave_hole;
  explore::Exploration found = explore::explore(inputs, draws);

  Rendering rendering{
      .objects = manifest::canonical_objects(found.objects, found.crds, situation.namespace_name(), situation.scopes),
      .notes = found.notes.is_nil() ? "" : found.notes,
      .complete = found.complete,
      .assumptions = std::move(found.assumptions),
      .warnings = std::move(found.warnings),
      .draws = std::move(draws),
      .lookups = lookups.asked(),
      .own = std::move(own),
      .cluster_use = std::move(use),
      .texts = std::move(found.texts)};
  warn_of_lookups(situation, rendering);
  return rendering;
}

Rendering post_rendered(const Situation& situation, release::ClusterReads& cluster, const OwnObjects& own,
                        Rendering explored) {
  const bool is_known = situation.basis != plan::Basis::unknown_cluster && !has_holes(situation.inputs.values) &&
                        explored.draws.holes.empty();
  if (!is_known) {
    wait_for_post_renderer(situation, explored);
    return explored;
  }
  Rendering known = render_known(situation, cluster, own, std::move(explored.draws));
  known.warnings = std::move(explored.warnings);  // exploring finds more to say
  return known;
}

}  // namespace chartplan::planner
