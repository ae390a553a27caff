#include "core/explain/writers.h"

#include <algorithm>
#include <optional>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/render/engine.h"
#include "core/value/pointer.h"
#include "core/yaml/layout.h"
#include "core/yaml/yaml.h"

namespace chartplan::explain {
namespace {

struct WrittenObject {
  std::size_t document;
  std::string pointer;  // not empty for an item of a List
  Value value;
};

std::optional<WrittenObject> find_written(const std::vector<Value>& documents, const manifest::Identity& wanted) {
  std::vector<WrittenObject> objects;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    objects.push_back({i, "", documents[i]});
    const std::span<const Value> items = documents[i]["items"].items();
    for (std::size_t j = 0; j < items.size(); ++j) objects.push_back({i, concat("/items/", j), items[j]});
  }
  std::erase_if(objects, [&](const WrittenObject& it) {
    const Value& metadata = it.value["metadata"];
    const auto differs = [](const Value& written, const Value& known) {
      return !has_holes(known) && manifest::reveal_scalar(written) != manifest::reveal_scalar(known);
    };
    const bool has_namespace =
        !metadata["namespace"].string_or().empty() && !manifest::reveal_string(wanted.namespace_).empty();
    return differs(it.value["kind"], wanted.kind) || differs(metadata["name"], wanted.name) ||
           (has_namespace && differs(metadata["namespace"], wanted.namespace_));
  });
  return objects.size() == 1 ? std::optional(objects.front()) : std::nullopt;
}

// Canonical form moves a Secret's stringData into its data, and may drop or move items of a list.
std::optional<std::string> pointer_as_written(const WrittenObject& object, const Target& target) {
  manifest::Path path = target.path;
  const Value& text_data = object.value["stringData"];
  if (path.front().key == "data" && text_data.is_map() &&
      (path.size() == 1 ? object.value["data"].is_nil() : text_data.map().contains(path[1].key))) {
    path.front().key = "stringData";
  }
  const Value* written = &object.value;
  const Value* canonical = &target.object->value;
  std::string pointer = object.pointer;
  for (std::size_t i = 0; i < path.size(); ++i) {
    manifest::Step& step = path[i];
    if (step.index) {
      const std::span<const Value> items = written->items();
      const auto has_label = [&](const Value& item) { return manifest::reveal_scalar(item[step.key]) == step.label; };
      if (!step.key.empty() && std::ranges::count_if(items, has_label) == 1) {
        step.index = static_cast<std::size_t>(std::ranges::find_if(items, has_label) - items.begin());
      } else if (items.size() != canonical->items().size()) {
        return std::nullopt;
      }
    }
    written = find_pointer(*written, manifest::pointer_of({step}));
    canonical = find_pointer(*canonical, manifest::pointer_of({target.path[i]}));
    if (written == nullptr) return std::nullopt;
    pointer += manifest::pointer_of({step});
  }
  return pointer;
}

std::vector<tmpl::Line> writers_in(const tmpl::Trace& trace, const Target& target) {
  const std::string& text = trace.reveal_text();
  const std::optional<WrittenObject> object = find_written(yaml::read_all(text), target.object->identity);
  const std::optional<std::string> pointer = object ? pointer_as_written(*object, target) : std::nullopt;
  if (!object || !pointer) return {};
  const yaml::Layout layout = yaml::layouts_of(text).at(object->document);
  const auto found = layout.find(*pointer);
  if (found == layout.end()) return {};
  const yaml::Position at = manifest::is_collection(target.value) ? found->second.key : found->second.start;
  return trace.writers_at(at.line, at.column);
}

}  // namespace

std::vector<tmpl::Line> writers_of(const Target& target, const planner::Situation& situation,
                                   release::ClusterReads& cluster, const planner::Rendering& desired) {
  planner::Lookups lookups(situation, cluster, desired.own);
  render::Inputs inputs = situation.inputs;
  inputs.lookup = &lookups;
  render::Draws draws{.missing = render::Draws::Missing::leave_hole,
                      .remembered = desired.draws.remembered,
                      .twins = desired.draws.twins};
  const render::Stage stage = render::prepare(inputs, [](const Value&) { return true; });
  render::Engine engine(inputs, stage, draws);
  tmpl::Trace trace;
  try {
    for (const render::TemplateFile& file : stage.files) {
      const bool is_wanted = file.path == target.object->source;
      if (is_wanted) engine.trace_into(trace);
      if (!file.is_partial) engine.run(file);
      if (is_wanted) return writers_in(trace, target);
    }
  } catch (const tmpl::NeedsDecision&) {  // NOLINT(bugprone-empty-catch): no one execution has the field
  }
  return {};
}

}  // namespace chartplan::explain
