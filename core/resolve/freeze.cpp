#include "core/resolve/freeze.h"

#include <set>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/load.h"
#include "core/render/render.h"
#include "core/render/settled.h"

namespace chartplan::resolve {
namespace {

using release::Document;

// Each document's source and text, as a later plan would read them from Helm's record.
std::multiset<std::pair<std::string, std::string>> as_stored(const std::vector<Document>& documents,
                                                             const HelmVersion& helm) {
  std::multiset<std::pair<std::string, std::string>> stored;
  for (const auto& [source, text] : release::split_documents(release::join_documents(documents))) {
    stored.emplace(source, helm.trims_documents ? trim_space(text) : text);
  }
  return stored;
}

bool are_the_same(const std::vector<render::Document>& rendered, const std::vector<Document>& wanted,
                  const HelmVersion& helm) {
  std::vector<Document> documents;
  for (const render::Document& it : rendered) documents.push_back({it.source, std::string(it.text.string())});
  return as_stored(documents, helm) == as_stored(wanted, helm);
}

bool renders_to(const release::FrozenChart& frozen, const release::Contents& contents, render::Inputs inputs) {
  const SeparateSteps steps;
  try {
    inputs.chart = chart::load_archive(frozen.archive(), "the frozen chart");
    inputs.values = reveal(inputs.values);
    inputs.secrecy = {};
    render::Draws none;
    const render::Output output = render::render(inputs, none);
    return are_the_same(output.manifests, contents.manifests, *inputs.helm) &&
           are_the_same(output.hooks, contents.hooks, *inputs.helm) && output.crds.size() == contents.crds.size();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
    return false;
  }
}

}  // namespace

release::FrozenChart frozen_chart_for(const planner::Situation& situation, const release::State& state) {
  const render::Inputs& inputs = situation.inputs;
  release::Freezing freezing{render::outlined(inputs).root.metadata, state.defaults, state.contents, state.memory};
  freezing.keeps_space_before_separators = inputs.helm->keeps_space_before_separators;
  if (situation.request.skip_crds) freezing.contents.crds.clear();
  if (situation.request.runs_helm && situation.basis == plan::Basis::cluster) {
    freezing.expected = {inputs.release.is_upgrade, inputs.release.revision};
  }
  release::FrozenChart chart = freeze(freezing, release::Layout::like_the_chart);
  return renders_to(chart, freezing.contents, inputs) ? chart : freeze(freezing, release::Layout::flat);
}

}  // namespace chartplan::resolve
