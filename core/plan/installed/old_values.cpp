#include "core/plan/installed/old_values.h"

#include "core/chart/chart.h"
#include "core/chart/values/merge.h"
#include "core/value/marks.h"

namespace chartplan::plan {
namespace {

// A null stays, so that the same request gives the same values again after it was applied.
Value laid_over(const Value& given, const Value& old) {
  Value merged = deep_copy(given);
  chart::fill_values(merged.map(), old.map(), chart::Nulls::stay);
  return merged;
}

bool gives_nothing(const Value& values) { return values.is_map() && values.map().empty() && !has_holes(values); }

}  // namespace

std::shared_ptr<const chart::Chart> with_defaults(const chart::Chart& chart, const Value& defaults) {
  auto copy = std::make_shared<chart::Chart>(chart);
  copy->defaults = defaults;
  copy->has_several_default_documents = false;
  return copy;
}

bool reuses_for_want_of_values(const Request& request) {
  return !request.uninstall && request.old_values == OldValues::reuse_if_none_given &&
         gives_nothing(request.inputs.values);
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
  inputs.values = laid_over(inputs.values, deployed.marked_values());
  return !gives_nothing(deployed.values);
}

}  // namespace chartplan::plan
