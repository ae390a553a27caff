#include "core/render/render.h"

#include <algorithm>
#include <map>

#include "core/base/assistant.h"
#include "core/render/cutting.h"
#include "core/render/documents.h"
#include "core/render/engine.h"
#include "core/render/lookahead.h"
#include "core/render/stage.h"
#include "core/yaml/manifest_cache.h"

namespace chartplan::render {
namespace {

struct Printed {
  const std::string* source;
  Value text;
  std::vector<Document> documents = {};
};

void cut_each(std::vector<Printed>& files, const HelmVersion& helm, Depth depth) {
  std::size_t bytes = 0;
  for (const Printed& file : files) bytes += file.text.revealed().string_or().size();
  share_tasks(files.size(), yaml::bytes_to_share(bytes), [&](std::size_t number) {
    files[number].documents = cut_into_documents(*files[number].source, files[number].text, helm, depth);
  });
}

void add_documents(Output& output, std::vector<Document> documents) {
  for (Document& document : documents) {
    const Role role = role_of(document.object);
    if (role == Role::dropped) {
      output.warnings.push_back(dropped_hook_warning(document.source));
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

Output render(const Inputs& inputs, Draws& draws, Depth depth) {
  const Lookahead lookahead(inputs);
  const Stage stage = prepare(inputs);
  Output output{.notes = "", .warnings = stage.warnings};
  Engine engine(inputs, stage, draws);
  std::vector<Printed> printed;
  for (const TemplateFile& file : stage.files) {
    if (file.is_partial) continue;
    Value text = engine.run(file);
    if (file.path == stage.notes_path) output.notes = text;
    if (!file.is_notes) printed.push_back({&file.path, std::move(text)});
  }
  std::ranges::sort(printed, {}, [](const Printed& file) { return std::string_view(*file.source); });
  cut_each(printed, *inputs.helm, depth);
  for (Printed& file : printed) add_documents(output, std::move(file.documents));
  sort_by_kind(output.manifests, *inputs.helm);
  sort_by_kind(output.hooks, *inputs.helm);
  for (const chart::CrdFile& crd : stage.crds)
    output.crds.push_back({crd.path, crd.chart->files[crd.index].content.bytes_as_string()});
  return output;
}

}  // namespace chartplan::render
