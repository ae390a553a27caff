#include "core/planner/edits.h"

#include "core/base/budget.h"
#include "core/chart/chart.h"
#include "core/manifest/content.h"

namespace chartplan::planner {
namespace {

void add_texts(const Value& value, memory::Edits& edits) {
  const Nesting nesting;
  if (const auto text = manifest::reveal_scalar(value); text && !text->empty()) edits.texts.insert(*text);
  for (const Value& item : value.items()) add_texts(item, edits);
  if (!value.is_map()) return;
  for (const auto& [key, child] : value.map()) {
    add_texts(key, edits);
    add_texts(child, edits);
  }
}

void add_edits(const Value& before, const Value& after, memory::Edits& edits) {
  if (manifest::same_content(before, after)) return;
  const Nesting nesting;
  if ((!before.is_map() && !before.is_nil()) || (!after.is_map() && !after.is_nil())) {
    edits.has_other_values = true;
    add_texts(before, edits);
    add_texts(after, edits);
    return;
  }
  for (const Value* side : {&before, &after}) {
    if (side->is_nil()) continue;
    for (const Value::Entry& entry : side->map()) {
      const std::string_view key = entry.key.string();
      // By these, every chart that `helm create` began renames all its objects.
      if (key == "nameOverride" || key == "fullnameOverride" || (side == &after && !before[key].is_nil())) continue;
      if (before[key].is_nil() != after[key].is_nil()) edits.texts.emplace(key);
      add_edits(before[key], after[key], edits);
    }
  }
}

}  // namespace

memory::Edits edits_of(const Situation& situation) {
  const installed::Revision* deployed = situation.history.deployed.get();
  if (deployed == nullptr || !deployed->memory || deployed->memory->draws.empty()) return {};
  memory::Edits edits{.has_other_chart =
                          deployed->chart.metadata["version"].string_or() != situation.inputs.chart->metadata.version};
  add_edits(deployed->values, reveal(situation.inputs.values), edits);
  return edits;
}

}  // namespace chartplan::planner
