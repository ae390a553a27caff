#include "core/planner/plain_helm.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/installed/old_values.h"
#include "core/manifest/agreement.h"
#include "core/manifest/content.h"
#include "core/manifest/diff.h"
#include "core/manifest/pairing.h"
#include "core/render/settled.h"
#include "core/value/rewrite.h"

namespace chartplan::planner {
namespace {

bool has_same_files(const std::vector<chart::File>& files, const std::vector<release::StoredFile>& stored) {
  using ByName = std::map<std::string_view, std::string_view>;
  ByName ours;
  ByName theirs;
  for (const chart::File& file : files) ours.emplace(file.path, file.content.string());
  for (const release::StoredFile& file : stored) theirs.emplace(file.name, file.data);
  return ours == theirs;
}

// Helm rewrites the dependencies before it stores a chart.
Value without_dependencies(const Value& metadata) { return manifest::without_entry(metadata, "dependencies"); }

// Helm also merges the subcharts' defaults into those that it stores, which can lose or revive a null.
Value without_nulls(const Value& value) {
  if (!value.is_map()) return value;
  return rewrite_entries(value, [](std::string_view, const Value& child) {
    return child.is_nil() ? std::nullopt : std::optional(without_nulls(child));
  });
}

bool contradicts(const manifest::ObjectPair& pair) {
  if (pair.after == nullptr) return true;
  if (pair.before == nullptr) return !pair.after->conditional;
  return std::ranges::any_of(
      manifest::diff(pair.before->reveal(), pair.after->value), [](const manifest::FieldChange& field) {
        return !has_holes(field.after) ||
               (field.edit == manifest::Edit::change && manifest::find_disagreement(field.after, field.before));
      });
}

}  // namespace

bool has_same_chart_and_values(const Situation& situation, const installed::Revision& revision) {
  const chart::Chart& chart = *situation.inputs.chart;
  const release::StoredChart& stored = revision.chart;
  if (!manifest::same_content(without_dependencies(chart::to_document(chart.metadata)),
                              without_dependencies(stored.metadata)) ||
      !has_same_files(chart.templates, stored.templates) || !has_same_files(chart.files, stored.files)) {
    return false;
  }
  render::Inputs then = situation.inputs;
  then.chart = installed::with_defaults(chart, stored.values);
  then.values = revision.values;
  return manifest::same_content(without_nulls(reveal(render::effective_values(then))),
                                without_nulls(reveal(render::effective_values(situation.inputs))));
}

bool has_large_number(const Value& values) {
  constexpr double least_with_exponent = 1e6;
  if (values.is_number()) return std::abs(values.number()) >= least_with_exponent;
  const Nesting nesting;
  return values.is_map() ? std::ranges::any_of(values.map(), has_large_number, &Value::Entry::value)
                         : std::ranges::any_of(values.items(), has_large_number);
}

std::set<std::string> contradicting_templates(const manifest::StoredObjects& stored,
                                              const manifest::Objects& rendered) {
  std::set<std::string> sources;
  for (const auto& pairs :
       {pair_objects(stored.manifests, rendered.manifests), pair_objects(stored.hooks, rendered.hooks)}) {
    for (const manifest::ObjectPair& pair : pairs) {
      if (contradicts(pair)) sources.insert(pair.after != nullptr ? pair.after->source : pair.before->source());
    }
  }
  return sources;
}

}  // namespace chartplan::planner
