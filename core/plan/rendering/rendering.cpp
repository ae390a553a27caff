#include "core/plan/rendering/rendering.h"

#include <algorithm>

#include "core/plan/rendering/post_render.h"
#include "core/render/render.h"

namespace chartplan::plan {
namespace {

void add_warnings(const Situation& situation, const std::vector<std::string>& from_render, Rendering& rendering) {
  for (const std::string& message : from_render) rendering.warnings.push_back({"render", message});
  if (rendering.lookups.empty() || situation.basis == Basis::cluster || situation.basis == Basis::unknown_cluster)
    return;
  rendering.warnings.push_back(
      {"lookup_offline",
       situation.basis == Basis::state
           ? "The chart calls lookup, which without a cluster finds only the release's own objects."
           : "The chart calls lookup, which finds nothing without a cluster. With one, the plan may differ."});
}

std::vector<release::Document> documents_of(const std::vector<render::Manifest>& manifests) {
  std::vector<release::Document> documents;
  documents.reserve(manifests.size());
  for (const render::Manifest& manifest : manifests) {
    const Value text = reveal(manifest.text);
    documents.push_back({manifest.source, std::string(text.string())});
  }
  return documents;
}

Rendering render_known(Situation& situation, const OwnObjects& own, render::Draws draws) {
  Lookups lookups(situation, own);
  render::Inputs inputs = situation.inputs;
  inputs.lookup = &lookups;
  draws.missing = render::Draws::Missing::generate;
  const render::Output output = render::render(inputs, draws);

  Rendering rendering{.notes = output.notes, .draws = std::move(draws.used), .lookups = lookups.asked()};
  rendering.contents = {documents_of(output.manifests), documents_of(output.hooks), documents_of(output.crds),
                        reveal_string(output.notes)};
  std::vector<Rendered> documents;
  for (const auto* group : {&output.manifests, &output.hooks}) {
    for (const render::Manifest& it : *group) {
      documents.push_back({.source = it.source, .object = it.object, .is_hook = group == &output.hooks});
    }
  }
  add_warnings(situation, output.warnings, rendering);
  if (situation.request.post_renderer) documents = post_render(situation, documents, rendering);
  rendering.objects = make_objects(documents, parse_documents(rendering.contents.crds, ErrorCode::chart),
                                   situation.namespace_name(), situation.scopes);
  return rendering;
}

}  // namespace

Rendering explore_chart(Situation& situation, render::Inputs inputs, OwnObjects own, render::DrawTable remembered) {
  Lookups lookups(situation, std::move(own));
  inputs.lookup = &lookups;
  render::Draws draws{.missing = render::Draws::Missing::leave_hole, .remembered = std::move(remembered)};
  Exploration found = explore(inputs, draws);

  Rendering rendering{.objects = make_objects(found.objects, found.crds, situation.namespace_name(), situation.scopes),
                      .notes = found.notes.is_nil() ? "" : found.notes,
                      .complete = found.complete,
                      .assumptions = std::move(found.assumptions),
                      .draws = std::move(draws.used),
                      .lookups = lookups.asked()};
  add_warnings(situation, found.warnings, rendering);
  return rendering;
}

Rendering render_desired(Situation& situation, const OwnObjects& own, const render::Draws& draws) {
  if (draws.missing == render::Draws::Missing::generate) return render_known(situation, own, draws);
  Rendering rendering = explore_chart(situation, situation.inputs, own, draws.remembered);
  if (!situation.request.post_renderer) return rendering;

  const bool is_known = situation.basis != Basis::unknown_cluster && !has_holes(situation.inputs.values) &&
                        std::ranges::none_of(rendering.draws, [](const auto& draw) { return draw.second.is_nil(); });
  if (!is_known) {
    wait_for_post_renderer(situation, rendering);
    return rendering;
  }
  Rendering known = render_known(situation, own, draws);
  known.warnings = std::move(rendering.warnings);  // exploring finds more to say
  return known;
}

}  // namespace chartplan::plan
