#include "core/render/render.h"

#include <algorithm>
#include <map>

#include "core/render/cutting.h"
#include "core/render/documents.h"
#include "core/render/engine.h"
#include "core/render/stage.h"

namespace chartplan::render {
namespace {

void add_documents(Output& output, const std::string& source, const Value& text, const HelmVersion& helm) {
  for (Document& document : cut_into_documents(source, text, helm)) {
    const Role role = role_of(document.object);
    if (role == Role::dropped) {
      output.warnings.push_back(dropped_hook_warning(source));
      continue;
    }
    auto& group = role == Role::manifest ? output.manifests : output.hooks;
    group.push_back(std::move(document));
  }
}

void sort_by_kind(std::vector<Document>& manifests, const HelmVersion& helm) {
  const auto by_kind = [&](const std::string& a, const std::string& b) { return installs_before(a, b, helm); };
  std::multimap<std::string, Document, decltype(by_kind)> sorted(by_kind);  // equals keep their order
  for (Document& manifest : manifests) {
    std::string kind = kind_of(manifest.object);
    sorted.emplace(std::move(kind), std::move(manifest));
  }
  std::ranges::transform(sorted, manifests.begin(), [](auto& entry) { return std::move(entry.second); });
}

}  // namespace

Output render(const Inputs& inputs, Draws& draws) {
  const Stage stage = prepare(inputs);
  Output output{.notes = "", .warnings = stage.warnings};
  Engine engine(inputs, stage, draws);
  std::map<std::string, Value> texts;
  for (const TemplateFile& file : stage.files) {
    if (file.is_partial) continue;
    Value text = engine.run(file);
    if (file.path == stage.notes_path) output.notes = text;
    if (!file.is_notes) texts.emplace(file.path, std::move(text));
  }
  for (const auto& [source, text] : texts) add_documents(output, source, text, *inputs.helm);
  sort_by_kind(output.manifests, *inputs.helm);
  sort_by_kind(output.hooks, *inputs.helm);
  for (const chart::CrdFile& crd : stage.crds) output.crds.push_back({crd.path, crd.text()});
  return output;
}

}  // namespace chartplan::render
