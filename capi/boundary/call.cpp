#include "capi/boundary/call.h"

#include "core/base/utf8.h"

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

WaitListener::Listen listener_of(const chartplan_context& context) {
  return [progress = context.options.progress](const std::string& subject, std::chrono::seconds silence) {
    if (progress)
      progress("wait", utf8::is_valid(subject) ? subject.c_str() : "", static_cast<std::uint64_t>(silence.count()), 0U);
  };
}

Batch batch_of(const chartplan_context& context) {
  return {.limits = context.limits, .cancellation = context.options.cancellation.get(), .threads = context.threads};
}

}  // namespace chartplan::capi
