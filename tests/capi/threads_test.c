#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "check.h"

enum { batch_size = 40, failing_release = 7 };

struct Progress {
  uint64_t calls;
  bool was_reported[batch_size];
};

static void count_progress(void* user_data, const char* stage, const char* subject, uint64_t done, uint64_t total) {
  struct Progress* progress = user_data;
  CHECK_EQUAL(stage, "plan");
  CHECK(done == ++progress->calls && total == batch_size);
  progress->was_reported[strtoul(subject, NULL, 10) % batch_size] = true;
}

static void a_batch_gives_the_plans_of_single_calls_and_survives_an_error(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  char requests[batch_size][64];
  chartplan_release releases[batch_size];
  for (int i = 0; i < batch_size; ++i) {
    snprintf(requests[i], sizeof requests[i], JSON({"name": "web", "set": ["a=%d"]}), i);
    releases[i] = (chartplan_release){.request = i == failing_release ? "{}" : requests[i], .chart = chart};
  }

  chartplan_context* threaded = NULL;
  chartplan_result* results[batch_size];
  chartplan_error* errors[batch_size];
  struct Progress progress = {0};
  const chartplan_control control = {.progress = count_progress, .progress_data = &progress};
  CHECK_OK(chartplan_context_new(JSON({"threads": 4}), &threaded));
  CHECK_OK(chartplan_plan_many(threaded, releases, batch_size, &control, results, errors));
  chartplan_context_free(threaded);

  for (int i = 0; i < batch_size; ++i) {
    CHECK(progress.was_reported[i]);
    if (i == failing_release) {
      CHECK(results[i] == NULL);
      CHECK_FAILS(errors[i], "invalid_request", "name: is required");
    } else {
      CHECK_OK(errors[i]);
      CHECK_EQUAL(chartplan_result_json(results[i]), planned(chart, requests[i]));
    }
    chartplan_result_free(results[i]);
  }
  CHECK_OK(chartplan_plan_many(context, NULL, 0, NULL, NULL, NULL));
}

static void* cancel_soon(void* cancellation) {
  nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
  chartplan_cancel(cancellation);
  return NULL;
}

static void another_thread_can_cancel_an_endless_render(void) {
  const chartplan_release release = {.request = JSON({"name": "web"}),
                                                     .chart = chart_with(JSON("{{ range 9000000000000 }}{{ end }}"))};
  chartplan_context* patient = NULL;
  chartplan_cancellation* cancellation = NULL;
  CHECK_OK(chartplan_context_new(JSON({"limits": {"steps": 1e15}}), &patient));
  CHECK_OK(chartplan_cancellation_new(&cancellation));
  const chartplan_control control = {.cancellation = cancellation};

  pthread_t canceller;
  chartplan_result* result = NULL;
  CHECK(pthread_create(&canceller, NULL, cancel_soon, cancellation) == 0);
  CHECK_FAILS(chartplan_render(patient, &release, &control, &result), "cancelled", "");
  pthread_join(canceller, NULL);

  chartplan_error* error = NULL;
  CHECK_OK(chartplan_plan_many(patient, &release, 1, &control, &result, &error));
  CHECK_FAILS(error, "cancelled", "");
  chartplan_cancellation_free(cancellation);
  chartplan_context_free(patient);
}

enum { planner_count = 6, plans_each = 4 };

struct Planner {
  chartplan_release release;
  pthread_t thread;
  chartplan_result* results[plans_each];
  chartplan_error* errors[plans_each];
};

static void* plan_repeatedly(void* argument) {
  struct Planner* planner = argument;
  for (int i = 0; i < plans_each; ++i) {
    planner->errors[i] = chartplan_plan(context, &planner->release, NULL, &planner->results[i]);
  }
  return NULL;
}

/* The threads start before any plan has been made, so they race to discover the cluster too. */
static void threads_that_share_every_handle_get_the_same_plan(void) {
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  CHECK_OK(chartplan_chart_load(context, "{\"path\": \"tests/capi/shared_chart\"}", NULL, &chart));
  CHECK_OK(chartplan_cluster_open_reader(context, "{\"namespace\": \"apps\"}", read_small_cluster, NULL, &cluster));
  const char* request = JSON({"name": "web", "set_values": [{"path": "host", "unknown": true}]});
  const chartplan_release release = {.request = request, .chart = chart, .cluster = cluster};

  struct Planner planners[planner_count];
  for (int i = 0; i < planner_count; ++i) {
    planners[i].release = release;
    CHECK(pthread_create(&planners[i].thread, NULL, plan_repeatedly, &planners[i]) == 0);
  }
  for (int i = 0; i < planner_count; ++i) pthread_join(planners[i].thread, NULL);

  const char* expected = chartplan_result_json(result_of(chartplan_plan, release));
  CHECK_HAS(expected, "from the host");
  for (int i = 0; i < planner_count; ++i) {
    for (int j = 0; j < plans_each; ++j) {
      CHECK_OK(planners[i].errors[j]);
      CHECK_EQUAL(chartplan_result_json(planners[i].results[j]), expected);
      chartplan_result_free(planners[i].results[j]);
    }
  }
  chartplan_cluster_free(cluster);
  chartplan_chart_free(chart);
}

void run_thread_tests(void) {
  RUN(threads_that_share_every_handle_get_the_same_plan);
  RUN(a_batch_gives_the_plans_of_single_calls_and_survives_an_error);
  RUN(another_thread_can_cancel_an_endless_render);
}
