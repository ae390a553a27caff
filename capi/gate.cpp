#include "core/risk/gate.h"
#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/plan.h"
#include "capi/request/fields.h"
#include "capi/request/schema_tables.h"
#include "core/plan/json.h"
#include "core/release/stored_json.h"

namespace chartplan::capi {
namespace {

chartplan_result gate_plan(const char* plan_json, const char* request_json, report::Interface interface) {
  Fields request = Fields::of_request(request_json, "request", schema::gate);
  const risk::Gate gate(request["fail_on"].strings());
  request.refuse_others();

  const auto result_with = [](const Notices& notices, bool has_changes) -> chartplan_result {
    return {.json = result_json({{"notices", release::list_of(notices, plan::write_notice)}}),
            .has_changes = has_changes};
  };
  if (const auto of_set = read_stored_set_plan(plan_json))
    return result_with(report::Wording{.interface = interface, .is_of_set = true}.advised(stops_in(*of_set, gate)),
                       of_set->has_changes());
  const plan::Plan plan = read_stored_plan(plan_json);
  return result_with(report::Wording{interface}.advised(gate.stops(plan)), plan.has_changes());
}

}  // namespace
}  // namespace chartplan::capi

chartplan_error* chartplan_gate(const chartplan_context* context, const char* plan, const char* request,
                                chartplan_result** result) {
  namespace capi = chartplan::capi;
  return capi::call(context, nullptr, result, "result",
                    [&] { return capi::gate_plan(plan, request, context->wording.interface); });
}
