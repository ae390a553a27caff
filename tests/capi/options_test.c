#include "check.h"

static const char* const web = "{\"name\": \"web\"}";

/* A context whose calls are all cancelled. The cancellation and the options are freed before it is used. */
static chartplan_context* cancelled_context(void) {
  chartplan_cancellation* cancellation = NULL;
  chartplan_options* options = NULL;
  chartplan_context* derived = NULL;
  CHECK_OK(chartplan_cancellation_new(&cancellation));
  CHECK_OK(chartplan_options_new(&options));
  chartplan_options_set_cancellation(options, cancellation);
  CHECK_OK(chartplan_context_with_options(context, options, &derived));
  chartplan_options_free(options);
  chartplan_cancel(cancellation);
  chartplan_cancellation_free(cancellation);
  return derived;
}

static void options_reach_every_function(void) {
  const chartplan_release release = {.request = web, .chart = chart_with(ABC_TEMPLATE)};
  const char* plan = planned(release.chart, web);
  chartplan_context* cancelled = cancelled_context();
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  chartplan_result* result = NULL;
  chartplan_error* error = NULL;

  CHECK_FAILS(chartplan_chart_load(cancelled, "{}", NULL, &chart), "cancelled", "");
  CHECK_FAILS(chartplan_chart_load_archive(cancelled, "", 0, NULL, &chart), "cancelled", "");
  CHECK_FAILS(chartplan_chart_describe(cancelled, release.chart, &result), "cancelled", "");
  CHECK_FAILS(chartplan_cluster_open(cancelled, "{\"unknown\": true}", &cluster), "cancelled", "");
  CHECK_FAILS(chartplan_cluster_open_reader(cancelled, NULL, read_small_cluster, NULL, &cluster), "cancelled", "");
  CHECK_FAILS(chartplan_render(cancelled, &release, NULL, &result), "cancelled", "");
  CHECK_FAILS(chartplan_plan(cancelled, &release, NULL, &result), "cancelled", "");
  CHECK_FAILS(chartplan_resolve(cancelled, &release, plan, NULL, &result), "cancelled", "");
  CHECK_FAILS(chartplan_format(cancelled, plan, NULL, &result), "cancelled", "");
  CHECK_FAILS(chartplan_canonicalize(cancelled, "{}", NULL, &result), "cancelled", "");
  CHECK_FAILS(chartplan_diff(cancelled, "{}", NULL, &result), "cancelled", "");
  CHECK_OK(chartplan_plan_many(cancelled, &release, 1, NULL, &result, &error));
  CHECK_FAILS(error, "cancelled", "");
  chartplan_context_free(cancelled);

  CHECK_EQUAL(planned(release.chart, web), plan);
}

static void count_calls(void* calls, const char* stage, const char* subject, uint64_t done, uint64_t total) {
  CHECK_EQUAL(stage, "plan");
  CHECK_EQUAL(subject, "0");
  CHECK(done == 1 && total == 1);
  ++*(int*)calls;
}

/* The error of the one release of a batch. */
static chartplan_error* plan_in_batch(const chartplan_context* within, const chartplan_control* control) {
  const chartplan_release release = {.request = web, .chart = chart_with(ABC_TEMPLATE)};
  chartplan_result* result = NULL;
  chartplan_error* error = NULL;
  CHECK_OK(chartplan_plan_many(within, &release, 1, control, &result, &error));
  chartplan_result_free(result);
  return error;
}

static void a_control_replaces_only_the_options_that_it_sets(void) {
  int by_options = 0;
  int by_control = 0;
  chartplan_options* options = NULL;
  chartplan_context* watched = NULL;
  CHECK_OK(chartplan_options_new(&options));
  chartplan_options_set_progress(options, count_calls, &by_options);
  CHECK_OK(chartplan_context_with_options(context, options, &watched));
  chartplan_options_set_progress(options, NULL, NULL); /* the context has a copy */
  chartplan_options_free(options);

  const chartplan_control reporting = {.progress = count_calls, .progress_data = &by_control};
  CHECK_OK(plan_in_batch(watched, NULL));
  CHECK_OK(plan_in_batch(watched, &(chartplan_control){0}));
  CHECK(by_options == 2);
  CHECK_OK(plan_in_batch(watched, &reporting));
  CHECK(by_options == 2 && by_control == 1);
  chartplan_context_free(watched);

  chartplan_context* cancelled = cancelled_context();
  chartplan_cancellation* other = NULL;
  CHECK_OK(chartplan_cancellation_new(&other));
  CHECK_FAILS(plan_in_batch(cancelled, &reporting), "cancelled", "");
  CHECK_OK(plan_in_batch(cancelled, &(chartplan_control){.cancellation = other}));
  chartplan_cancellation_free(other);
  chartplan_context_free(cancelled);
}

static void a_derived_context_keeps_the_limits_and_not_the_options(void) {
  chartplan_options* none = NULL;
  chartplan_context* derived = NULL;
  CHECK_OK(chartplan_options_new(&none));

  chartplan_context* base = cancelled_context();
  CHECK_OK(chartplan_context_with_options(base, none, &derived));
  chartplan_context_free(base);
  CHECK_OK(plan_in_batch(derived, NULL));
  chartplan_context_free(derived);

  CHECK_OK(chartplan_context_new("{\"limits\": {\"steps\": 1}}", &base));
  CHECK_OK(chartplan_context_with_options(base, none, &derived));
  chartplan_context_free(base);
  CHECK_FAILS(plan_in_batch(derived, NULL), "limit", "`steps`");
  chartplan_context_free(derived);
  chartplan_options_free(none);
}

static void the_library_says_what_it_supports(void) {
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_describe(&result));
  const char* json = chartplan_result_json(result);
  CHECK_HAS(json, chartplan_version());
  CHECK_HAS(json, "{\"aliases\":[\"4\"],\"applies_server_side\":true,\"is_default\":true,\"version\":\"4.2.0\"}");
  CHECK_HAS(json, "{\"aliases\":[\"3\"],\"applies_server_side\":false,\"is_default\":false,\"version\":\"3.19.0\"}");
  CHECK_HAS(json, "\"request\":\"" CHARTPLAN_FORMAT_VERSION "\"");
  CHECK_HAS(json, "\"report_formats\":[\"text\",\"markdown\",\"html\"");
  CHECK_HAS(json, "\"take_ownership\":{}");
  CHECK_HAS(json, "\"cluster_reader\"");
  CHECK_HAS(json, "\"dry_run\"");
  chartplan_result_free(result);
}

void run_options_tests(void) {
  RUN(options_reach_every_function);
  RUN(a_control_replaces_only_the_options_that_it_sets);
  RUN(a_derived_context_keeps_the_limits_and_not_the_options);
  RUN(the_library_says_what_it_supports);
}
