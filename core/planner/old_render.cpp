#include "core/planner/old_render.h"

#include <algorithm>
#include <memory>
#include <set>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/chart/chart.h"
#include "core/chart/file_path.h"
#include "core/explore/explore.h"
#include "core/installed/late_marks.h"
#include "core/manifest/content.h"
#include "core/manifest/diff.h"
#include "core/manifest/pairing.h"
#include "core/planner/lookups.h"
#include "core/render/settled.h"
#include "core/value/pointer.h"
#include "core/value/secret_texts.h"

namespace chartplan::planner {
namespace {

bool has_mask_to_lift(const manifest::ObjectPair& pair) {
  if (pair.before == nullptr) return false;
  if (pair.after == nullptr) return true;
  const Value& next = pair.after->value;
  if (!next.is_map() || manifest::same_content(pair.before->reveal(), next)) return false;
  return std::ranges::any_of(manifest::diff(pair.before->marked(next), next), [](const manifest::FieldChange& field) {
    return has_secrets(field.before) && !field.after.is_sensitive();
  });
}

// As after a sensitive document that is not known yet, which may turn out to mark any value.
bool may_have_more_secrets(const Value& values) {
  if (!manifest::is_public_map(values)) return false;
  const Nesting nesting;
  return has_secrets(values.map().unlisted()) ||
         std::ranges::any_of(values.map(), may_have_more_secrets, &Value::Entry::value);
}

// A subchart's own templates may fail on the old values, and the root needs only its definitions.
std::shared_ptr<const chart::Chart> only_definitions_of(const chart::Chart& subchart) {
  const Nesting nesting;
  const auto copy = std::make_shared<chart::Chart>(subchart);
  std::erase_if(copy->templates, [](const chart::File& file) { return !chart::base_name(file.path).starts_with('_'); });
  for (auto& inner : copy->subcharts) inner = only_definitions_of(*inner);
  return copy;
}

manifest::Objects render_again(const Situation& situation, const installed::Revision& revision, const Value& values) {
  ForgottenLookups lookups;
  render::Inputs then = situation.inputs;
  then.values = values;
  // A request can mark only the values that it still has, so one that does not guess has said nothing of the others.
  then.secrecy.guess = then.secrecy.guess || !situation.request.show_old_values;
  then.release.revision = revision.number;
  then.release.is_upgrade = then.release.revision > 1;
  then.skip_schema_validation = true;
  then.lookup = &lookups;

  for (const bool whole_subcharts : {true, false}) {
    try {
      const auto chart = chart_of(revision.chart, situation.inputs.chart.get());
      if (!whole_subcharts && chart->subcharts.empty()) break;
      for (auto& subchart : chart->subcharts) subchart = whole_subcharts ? subchart : only_definitions_of(*subchart);
      then.chart = chart;
      render::Draws draws{.missing = render::Draws::Missing::leave_hole};
      const explore::Exploration found = explore::explore(then, draws);
      return manifest::canonical_objects(found.objects, found.crds, situation.namespace_name(), situation.scopes);
    } catch (const Error& error) {
      if (error.is_fatal()) throw;  // any other only means that this render vouches for nothing
    }
  }
  return {};
}

void add_witnesses(std::vector<manifest::StoredObject>& stored, const std::vector<manifest::Object>& rendered,
                   const manifest::Witness& none) {
  std::vector<manifest::Witness> witnesses(stored.size(), none);
  for (const manifest::ObjectPair& pair : pair_objects(stored, rendered)) {
    if (pair.before != nullptr && pair.after != nullptr)
      witnesses[static_cast<std::size_t>(pair.before - stored.data())].object = pair.after->value;
  }
  for (std::size_t i = 0; i < stored.size(); ++i) stored[i].add_witness(std::move(witnesses[i]));
}

}  // namespace

std::shared_ptr<chart::Chart> chart_of(const release::StoredChart& stored, const chart::Chart* present) {
  auto chart = std::make_shared<chart::Chart>();
  chart::read_metadata(manifest::without_entry(stored.metadata, "dependencies"), chart->metadata);
  chart->metadata.kube_version.clear();
  chart->defaults = stored.values;
  for (const auto& [name, data] : stored.templates) chart->templates.push_back({name, data});
  for (const auto& [name, data] : stored.files) chart->files.push_back({name, Value::of_bytes(data)});
  if (present != nullptr) {
    chart->metadata.dependencies = present->metadata.dependencies;
    chart->subcharts = present->subcharts;
  }
  return chart;
}

std::optional<manifest::StoredObjects> with_witnesses(const Situation& situation, const installed::Revision& revision,
                                                      const manifest::Objects& desired) {
  const bool has_chart = situation.basis == plan::Basis::cluster;
  if (revision.memory || (!has_chart && !situation.request.show_old_values)) return std::nullopt;
  if (std::ranges::none_of(pair_objects(revision.objects.manifests, desired.manifests), has_mask_to_lift) &&
      std::ranges::none_of(pair_objects(revision.objects.hooks, desired.hooks), has_mask_to_lift)) {
    return std::nullopt;
  }

  const render::Inputs& inputs = situation.inputs;
  const Pointers marked = installed::marked_pointers(inputs, revision.values, revision.chart.values);
  const Value values = may_have_more_secrets(inputs.values) ? mark_sensitive(revision.values)
                                                            : mark_sensitive_at(revision.values, marked);
  const manifest::Objects rendered = has_chart ? render_again(situation, revision, values) : manifest::Objects();

  const auto secrets = std::make_shared<std::set<std::string>>();
  reveal_secret_texts(values, *secrets);
  reveal_secret_texts(mark_sensitive_at(revision.chart.values, marked), *secrets);
  reveal_secret_texts(inputs.chart ? render::effective_values(inputs) : inputs.values, *secrets);

  manifest::StoredObjects objects = revision.objects;
  const manifest::Witness none{.secret_texts = secrets, .shows_unproven = situation.request.show_old_values};
  add_witnesses(objects.manifests, rendered.manifests, none);
  add_witnesses(objects.hooks, rendered.hooks, none);
  return objects;
}

}  // namespace chartplan::planner
