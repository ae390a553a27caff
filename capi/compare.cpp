#include "capi/boundary/call.h"
#include "capi/plan.h"
#include "capi/request/release.h"
#include "core/explain/misspelt_unknowns.h"
#include "core/resolve/base_and_head.h"

namespace chartplan::capi {
namespace {

planner::Request read_side(const chartplan_release* side, std::string_view name) {
  return read_plan_request(*required(side, name), nullptr);
}

chartplan_result compare_sides(const chartplan_release* base, const chartplan_release* head) {
  planner::Request old_side = read_side(base, "base");
  const planner::Request new_side = read_side(head, "head");
  try {
    return result_of(resolve::compare_with_base(std::move(old_side), new_side));
  } catch (const Error& error) {
    throw explain::with_misspelt_unknowns(error, new_side.inputs);
  }
}

}  // namespace
}  // namespace chartplan::capi

chartplan_error* chartplan_compare(const chartplan_context* context, const chartplan_release* base,
                                   const chartplan_release* head, chartplan_result** result) {
  namespace capi = chartplan::capi;
  return capi::call(context, nullptr, result, "result", [&] { return capi::compare_sides(base, head); });
}
