#include "capi/boundary/call.h"
#include "capi/plan.h"
#include "capi/request/release.h"
#include "core/resolve/base_and_head.h"

namespace chartplan::capi {
namespace {

planner::Request read_side(const chartplan_release* side, std::string_view name) {
  return read_plan_request(*required(side, name), nullptr);
}

}  // namespace
}  // namespace chartplan::capi

chartplan_error* chartplan_compare(const chartplan_context* context, const chartplan_release* base,
                                   const chartplan_release* head, chartplan_result** result) {
  namespace capi = chartplan::capi;
  return capi::call(context, nullptr, result, "result", [&] {
    chartplan::planner::Request old_side = capi::read_side(base, "base");
    return capi::result_of(chartplan::resolve::compare_with_base(std::move(old_side), capi::read_side(head, "head")));
  });
}
