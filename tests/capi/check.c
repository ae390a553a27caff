#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

chartplan_context* context;

static int failures;
static chartplan_result* kept_results[64];
static size_t kept_result_count;
static chartplan_chart* kept_charts[16];
static size_t kept_chart_count;

void check_true(bool condition, const char* spelling, const char* file, int line) {
  if (condition) return;
  ++failures;
  printf("%s:%d: failed: %s\n", file, line, spelling);
}

void check_text(const char* text, const char* expected, enum Match match, const char* file, int line) {
  static const char* const verbs[] = {"be", "hold", "lack"};
  const bool is_found = match == match_whole ? strcmp(text, expected) == 0 : strstr(text, expected) != NULL;
  if (is_found != (match == match_absent)) return;
  ++failures;
  printf("%s:%d: expected\n  %.2000s\nto %s\n  %s\n", file, line, text, verbs[match], expected);
}

void check_error(chartplan_error* error, const char* code, const char* part, const char* file, int line) {
  const char* message = chartplan_error_message(error);
  check_text(chartplan_error_code(error), code, match_whole, file, line);
  check_text(message, part, *code == '\0' ? match_whole : match_part, file, line);
  check_text(message, SECRET, match_absent, file, line);
  chartplan_error_free(error);
}

void run_test(void (*test)(void), const char* name) {
  const int failures_before = failures;
  test();
  while (kept_result_count > 0) chartplan_result_free(kept_results[--kept_result_count]);
  while (kept_chart_count > 0) chartplan_chart_free(kept_charts[--kept_chart_count]);
  printf("%s %s\n", failures == failures_before ? "ok    " : "FAILED", name);
  fflush(stdout);
}

chartplan_chart* chart_with(const char* template_json) {
  char source[2048];
  snprintf(source, sizeof source,
           JSON({"files": [{"path": "Chart.yaml", "text": "{apiVersion: v2, name: demo, version: 1.0.0}"},
                           {"path": "templates/t.yaml", "text": %s}]}),
                 template_json);
  if (kept_chart_count == COUNT(kept_charts)) abort();
  CHECK_OK(chartplan_chart_load(context, source, NULL, &kept_charts[kept_chart_count]));
  return kept_charts[kept_chart_count++];
}

const chartplan_result* result_of(ReleaseFunction function, chartplan_release release) {
  if (kept_result_count == COUNT(kept_results)) abort();
  CHECK_OK(function(context, &release, NULL, &kept_results[kept_result_count]));
  return kept_results[kept_result_count++];
}

const char* rendered(const chartplan_chart* chart, const char* request) {
  const chartplan_release release = {.request = request, .chart = chart};
  return chartplan_result_output(result_of(chartplan_render, release), NULL);
}

const char* planned(const chartplan_chart* chart, const char* request) {
  const chartplan_release release = {.request = request, .chart = chart};
  return chartplan_result_json(result_of(chartplan_plan, release));
}

chartplan_error* error_of(ReleaseFunction function, chartplan_release release) {
  chartplan_result* result = NULL;
  chartplan_error* error = function(context, &release, NULL, &result);
  CHECK(result == NULL);
  chartplan_result_free(result);
  return error;
}

int main(void) {
  CHECK_OK(chartplan_context_new(NULL, &context));
  run_convention_tests();
  run_request_tests();
  run_values_tests();
  run_plan_tests();
  run_callback_tests();
  run_options_tests();
  run_set_tests();
  run_limit_tests();
  run_thread_tests();
  chartplan_context_free(context);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
