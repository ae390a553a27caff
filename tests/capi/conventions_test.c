#include <string.h>

#include "check.h"

#define CHECK_REFUSES_NULL(call, name) CHECK_FAILS(call, "invalid_request", name ": must not be NULL")

static void null_arguments_are_errors_that_name_them(void) {
  chartplan_context* derived = NULL;
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  chartplan_result* result = NULL;
  chartplan_error* error = NULL;
  const chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(ABC_TEMPLATE)};
  const chartplan_release no_request = {.chart = release.chart};
  const chartplan_release no_chart = {.request = release.request};

  CHECK_REFUSES_NULL(chartplan_context_new(NULL, NULL), "context");
  CHECK_REFUSES_NULL(chartplan_context_new("{}", NULL), "context");
  CHECK_REFUSES_NULL(chartplan_cancellation_new(NULL), "cancellation");
  CHECK_REFUSES_NULL(chartplan_describe(NULL), "result");
  CHECK_REFUSES_NULL(chartplan_options_new(NULL), "options");
  CHECK_REFUSES_NULL(chartplan_context_with_options(NULL, NULL, &derived), "context");
  CHECK_REFUSES_NULL(chartplan_context_with_options(context, NULL, &derived), "options");
  CHECK_REFUSES_NULL(chartplan_context_with_options(context, NULL, NULL), "derived");
  CHECK_REFUSES_NULL(chartplan_chart_load(NULL, "{}", NULL, &chart), "context");
  CHECK_REFUSES_NULL(chartplan_chart_load(context, NULL, NULL, &chart), "source");
  CHECK_REFUSES_NULL(chartplan_chart_load(context, "{}", NULL, NULL), "chart");
  CHECK_REFUSES_NULL(chartplan_chart_load_archive(context, NULL, 9, NULL, &chart), "archive");
  CHECK_REFUSES_NULL(chartplan_chart_describe(context, NULL, &result), "chart");
  CHECK_REFUSES_NULL(chartplan_cluster_open(context, NULL, &cluster), "settings");
  CHECK_REFUSES_NULL(chartplan_cluster_open_reader(context, NULL, NULL, NULL, &cluster), "read");
  CHECK_REFUSES_NULL(chartplan_render(context, NULL, NULL, &result), "release");
  CHECK_REFUSES_NULL(chartplan_render(context, &no_request, NULL, &result), "request");
  CHECK_REFUSES_NULL(chartplan_render(context, &no_chart, NULL, &result), "release.chart");
  CHECK_REFUSES_NULL(chartplan_render(context, &release, NULL, NULL), "result");
  CHECK_REFUSES_NULL(chartplan_plan(context, NULL, NULL, &result), "release");
  CHECK_REFUSES_NULL(chartplan_plan(context, &no_chart, NULL, &result), "release.chart");
  CHECK_REFUSES_NULL(chartplan_plan_many(NULL, &release, 1, NULL, &result, &error), "context");
  CHECK_REFUSES_NULL(chartplan_plan_many(context, NULL, 1, NULL, &result, &error), "releases");
  CHECK_REFUSES_NULL(chartplan_plan_many(context, &release, 1, NULL, NULL, &error), "results");
  CHECK_REFUSES_NULL(chartplan_plan_many(context, &release, 1, NULL, &result, NULL), "errors");
  CHECK_REFUSES_NULL(chartplan_resolve(context, NULL, NULL, NULL, &result), "release");
  CHECK_REFUSES_NULL(chartplan_format(context, NULL, NULL, &result), "plan");
  CHECK_REFUSES_NULL(chartplan_canonicalize(context, NULL, NULL, &result), "request");
  CHECK_REFUSES_NULL(chartplan_diff(context, NULL, NULL, &result), "request");
}

static void a_null_handle_is_an_empty_one(void) {
  size_t size = 9;
  CHECK_EQUAL(chartplan_result_output(NULL, &size), "");
  CHECK(size == 0);
  CHECK_EQUAL(chartplan_result_json(NULL), "");
  CHECK(!chartplan_result_has_changes(NULL));
  CHECK_EQUAL(chartplan_error_file(NULL), "");
  CHECK_EQUAL(chartplan_error_object(NULL), "");
  CHECK_EQUAL(chartplan_error_field(NULL), "");
  CHECK(chartplan_error_line(NULL) == 0 && chartplan_error_column(NULL) == 0);
  CHECK(!chartplan_reply_is_cancelled(NULL));
  chartplan_reply_set(NULL, 200, "", 0);
  chartplan_reply_fail(NULL, "");
  chartplan_cancel(NULL);
  chartplan_options_set_cancellation(NULL, NULL);
  chartplan_options_set_progress(NULL, NULL, NULL);
  chartplan_options_free(NULL);
  chartplan_context_free(NULL);
  chartplan_cancellation_free(NULL);
  chartplan_chart_free(NULL);
  chartplan_cluster_free(NULL);
}

static void a_failure_clears_what_it_would_have_made(void) {
  chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  CHECK_FAILS(chartplan_chart_load_archive(context, "not gzip", 8, NULL, &chart), "chart", "archive");
  CHECK(chart == NULL);
}

static void an_error_has_a_code_and_a_place(void) {
  const chartplan_release release = {.request = JSON({"name": "web"}),
                                                     .chart = chart_with(JSON("a: 1\nb: {{ fail `no` }}"))};
  chartplan_error* error = error_of(chartplan_render, release);
  CHECK_EQUAL(chartplan_error_file(error), "demo/templates/t.yaml");
  CHECK(chartplan_error_line(error) == 2 && chartplan_error_column(error) > 0);
  CHECK_FAILS(error, "template_execution", "demo/templates/t.yaml:2:");
}

static void an_error_is_utf8_whatever_the_chart_says(void) {
  const chartplan_release release = {.request = JSON({"name": "web"}),
                                                     .chart = chart_with(JSON("{{ fail (b64dec `Yf9iAGM=`) }}"))};
  CHECK_FAILS(error_of(chartplan_render, release), "template_execution", "a\uFFFDb\uFFFDc");
}

static void a_chart_describes_itself(void) {
  chartplan_chart* chart = NULL;
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_chart_load(context, JSON({"path": "examples/charts/shop"}), NULL, &chart));
  CHECK_OK(chartplan_chart_describe(context, chart, &result));
  chartplan_chart_free(chart);
  CHECK_HAS(chartplan_result_json(result), JSON("name":"shop"));
  CHECK_HAS(chartplan_result_json(result), JSON("reference":"examples/charts/shop"));
  CHECK_HAS(chartplan_result_json(result), "{\"digest\":\"sha256:");
  CHECK_HAS(chartplan_result_json(result), JSON("format_version":"1.0"));
  chartplan_result_free(result);
  CHECK(strchr(chartplan_version(), '.') != NULL);
}

void run_convention_tests(void) {
  RUN(null_arguments_are_errors_that_name_them);
  RUN(a_null_handle_is_an_empty_one);
  RUN(a_failure_clears_what_it_would_have_made);
  RUN(an_error_has_a_code_and_a_place);
  RUN(an_error_is_utf8_whatever_the_chart_says);
  RUN(a_chart_describes_itself);
}
