#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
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

static void* recurse_without_end(void* unused) {
  static const char* const templates[] = {
      JSON("{{ define `t` }}{{ template `t` . }}{{ end }}{{ template `t` . }}"),
           JSON("{{ $_ := set .Values `t` `{{ tpl .Values.t . }}` }}{{ tpl .Values.t . }}"),
                JSON("{{ $m := dict }}{{ $_ := set $m `m` $m }}{{ toString $m }}{{ $_ := unset $m `m` }}"),
           };
  for (size_t i = 0; i < COUNT(templates); ++i) {
    const chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(templates[i])};
    CHECK_FAILS(error_of(chartplan_render, release), "limit", "`nesting`");
    CHECK_FAILS(error_of(chartplan_plan, release), "limit", "`nesting`");
  }
  return unused;
}

static void endless_recursion_is_an_error_on_a_small_stack(void) {
  pthread_attr_t small_stack;
  pthread_t thread;
  pthread_attr_init(&small_stack);
  CHECK(pthread_attr_setstacksize(&small_stack, 32768) == 0);
  CHECK(pthread_create(&thread, &small_stack, recurse_without_end, NULL) == 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&small_stack);
}

/* Sanitizers reserve terabytes of address space, so a cap means nothing under them. */
#ifndef CHARTPLAN_SANITIZED
static void running_out_of_memory_is_an_error(void) {
  chartplan_context* generous = NULL;
  CHECK_OK(chartplan_context_new(JSON({"limits": {"string_bytes": 1e12, "memory_bytes": 1e12, "steps": 1e12}}), &generous));
  const chartplan_release greedy = {.request = JSON({"name": "web"}),
                                                    .chart = chart_with(JSON("{{ repeat 4000000000 `x` | len }}"))};
  struct rlimit original;
  CHECK(getrlimit(RLIMIT_AS, &original) == 0);
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){.rlim_cur = 1UL << 30U, .rlim_max = original.rlim_max}) == 0);
  chartplan_result* result = NULL;
  CHECK_FAILS(chartplan_render(generous, &greedy, NULL, &result), "limit", "out of memory");
  CHECK_HAS(rendered(chart_with(ABC_TEMPLATE), greedy.request), "kind: ConfigMap");
  CHECK(setrlimit(RLIMIT_AS, &original) == 0);
  chartplan_context_free(generous);
}
#endif

void run_thread_tests(void) {
#ifndef CHARTPLAN_SANITIZED
  RUN(running_out_of_memory_is_an_error);
#endif
  RUN(a_batch_gives_the_plans_of_single_calls_and_survives_an_error);
  RUN(another_thread_can_cancel_an_endless_render);
  RUN(endless_recursion_is_an_error_on_a_small_stack);
}
