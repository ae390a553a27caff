#include "capi/boundary/call.h"

namespace chartplan::capi {

chartplan_context with_control(const chartplan_context* context, const chartplan_control* control) {
  chartplan_context controlled = *required(context, "context");
  if (control == nullptr) return controlled;
  if (control->cancellation != nullptr) chartplan_options_set_cancellation(&controlled.options, control->cancellation);
  if (control->progress != nullptr) {
    chartplan_options_set_progress(&controlled.options, control->progress, control->progress_data);
  }
  return controlled;
}

Batch batch_of(const chartplan_context& context) {
  return {.limits = context.limits, .cancellation = context.options.cancellation.get(), .threads = context.threads};
}

}  // namespace chartplan::capi
