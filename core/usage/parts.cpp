#include "core/usage/parts.h"

#include <ranges>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"
#include "core/render/engine.h"

namespace chartplan::usage {
namespace {

void note_switches(const chart::Dependency& dependency, Place& parent, Place& root) {
  for (const std::string_view condition : split(dependency.condition, ",")) {
    if (trim_space(condition).empty()) continue;
    parent.at(trim_space(condition));
    if (trim_space(condition).starts_with("global.")) root.at(trim_space(condition));
  }
  for (const std::string& tag : dependency.tags) {
    for (Place* values : {&parent, &root}) values->child("tags").child(tag);
  }
}

void note_imports(const chart::Dependency& dependency, Place& subchart) {
  for (const Value& import : dependency.import_values) {
    const std::string table =
        import.is_string() ? concat("exports.", import.string()) : std::string(import["child"].string_or());
    subchart.at(table).read_whole();
  }
}

}  // namespace

Parts::Parts(const chart::Chart& root, const HelmVersion& helm, Place& values) : helm_(helm) {
  values.chart = &root;
  parts_.push_back({&root, root.metadata.name, root.metadata.name, &values});
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to it
  for (std::size_t i = 0; i < parts_.size(); ++i) add_subcharts(parts_[i]);
}

void Parts::add_subcharts(Part& parent) {
  const auto add = [&](const chart::Chart& subchart, const std::string& name) -> Place& {
    spend_steps(64);
    Place& values = parent.values->child(name);
    values.chart = &subchart;
    parent.subcharts.push_back(
        &parts_.emplace_back(Part{&subchart, name, concat(parent.path, "/charts/", name), &values}));
    return values;
  };
  const auto& listed = parent.chart->metadata.dependencies;
  for (const auto& subchart : parent.chart->subcharts) {
    bool is_listed = false;
    for (const chart::Dependency& dependency : listed ? std::span(*listed) : std::span<const chart::Dependency>()) {
      if (dependency.name != subchart->metadata.name) continue;
      is_listed = true;
      note_switches(dependency, *parent.values, *parts_.front().values);
      note_imports(dependency, add(*subchart, dependency.alias.empty() ? dependency.name : dependency.alias));
    }
    if (!is_listed) add(*subchart, subchart->metadata.name);
  }
}

const Parts::Parsed& Parts::parsed(const Part& part) {
  const auto [found, is_new] = parsed_.try_emplace(&part);
  Parsed& parsed = found->second;
  if (!is_new) return parsed;
  for (const chart::File& file : part.chart->templates | std::views::reverse) {
    const bool is_partial = chart::base_name(file.path).starts_with('_');
    if (part.chart->metadata.is_library() && !is_partial) continue;
    try {
      auto tree = render::parse_template(*part.chart, concat(part.path, '/', file.path), file.content, helm_);
      if (!is_partial) parsed.files.push_back(tree.get());
      parsed.library.add(std::move(tree));
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      part.values->is_read_whole = true;
    }
  }
  return parsed;
}

// A parent's definition replaces a subchart's.
const tmpl::Template* Parts::find(std::string_view name) {
  for (const Part& part : parts_) {
    spend_steps();
    if (const tmpl::Template* found = parsed(part).library.find(name)) return found;
  }
  return of_texts_.find(name);
}

}  // namespace chartplan::usage
