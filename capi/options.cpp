#include "capi/boundary/call.h"

namespace capi = chartplan::capi;

chartplan_error* chartplan_options_new(chartplan_options** options) { return capi::make_default(options, "options"); }

void chartplan_options_set_cancellation(chartplan_options* options, const chartplan_cancellation* cancellation) {
  if (options != nullptr) options->cancellation = cancellation == nullptr ? nullptr : cancellation->is_cancelled;
}

void chartplan_options_set_progress(chartplan_options* options, chartplan_progress_fn progress, void* user_data) {
  if (options != nullptr) options->progress = {.function = progress, .user_data = user_data};
}

void chartplan_options_set_dry_run(chartplan_options* options, chartplan_dry_run_fn dry_run, void* user_data) {
  if (options != nullptr) options->dry_run = {.function = dry_run, .user_data = user_data};
}

void chartplan_options_set_write(chartplan_options* options, chartplan_write_fn write, void* user_data) {
  if (options != nullptr) options->write = {.function = write, .user_data = user_data};
}

void chartplan_options_set_final_plan(chartplan_options* options, chartplan_text_fn final_plan, void* user_data) {
  if (options != nullptr) options->final_plan = {.function = final_plan, .user_data = user_data};
}

void chartplan_options_set_output(chartplan_options* options, chartplan_text_fn output, void* user_data) {
  if (options != nullptr) options->output = {.function = output, .user_data = user_data};
}

void chartplan_options_free(chartplan_options* options) { delete options; }

chartplan_error* chartplan_context_with_options(const chartplan_context* context, const chartplan_options* options,
                                                chartplan_context** derived) {
  return capi::guarded([&] {
    *capi::required(derived, "derived") = nullptr;
    auto copy = std::make_unique<chartplan_context>(*capi::required(context, "context"));
    copy->options = *capi::required(options, "options");
    *derived = copy.release();
  });
}
