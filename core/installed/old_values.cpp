#include "core/installed/old_values.h"

#include "core/chart/chart.h"
#include "core/chart/values/merge.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"

namespace chartplan::installed {
namespace {

// A null stays, so that the same request gives the same values again after it was applied.
Value laid_over(const Value& given, const Value& old) {
  Value merged = deep_copy(given);
  chart::fill_values(merged.map(), old.map(), chart::Nulls::stay);
  return merged;
}

bool gives_nothing(const Value& values) { return values.is_map() && values.map().empty() && !has_holes(values); }

}  // namespace

Value marked_values(const Revision& revision) {
  if (!revision.memory) return mark_sensitive(revision.values);
  const std::vector<std::string>& pointers = revision.memory->sensitive_values;
  return mark_sensitive_at(revision.values, {pointers.begin(), pointers.end()});
}

std::shared_ptr<const chart::Chart> with_defaults(const chart::Chart& chart, const Value& defaults) {
  auto copy = std::make_shared<chart::Chart>(chart);
  copy->defaults = defaults;
  copy->has_several_default_documents = false;
  return copy;
}

bool reuses_for_want_of_values(OldValues policy, const Value& given) {
  return policy == OldValues::reuse_if_none_given && gives_nothing(given);
}

void carry_unknown_values(OldValues policy, render::Inputs& inputs) {
  if (policy != OldValues::reuse && policy != OldValues::reset_then_reuse) return;
  const Value old = make_unknown({Source::Kind::cluster, "the release's values"}, UnknownType::map);
  inputs.values = deep_copy(inputs.values);
  chart::fill_from_unknown(inputs.values.map(), old);
}

bool carry_old_values(OldValues policy, const Revision& deployed, render::Inputs& inputs) {
  if (policy == OldValues::reset) return false;
  if (policy == OldValues::reuse_if_none_given && !gives_nothing(inputs.values)) return false;
  if (policy == OldValues::reuse) inputs.chart = with_defaults(*inputs.chart, deployed.chart.values);
  inputs.values = laid_over(inputs.values, marked_values(deployed));
  return !gives_nothing(deployed.values);
}

}  // namespace chartplan::installed
