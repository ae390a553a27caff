/* tests/e2e/awkward_inputs.py has many more inputs, which it tries at the default limits. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "check.h"

static const char* const plain_request = "{\"name\": \"web\", \"set\": [\"a=1\"], \"sensitive_paths\": [\"a\"]}";

/* AddressSanitizer cannot follow an exception through more than 64 MB of stack. */
#ifdef CHARTPLAN_SANITIZED
static const char* const deepest = "{\"limits\": {\"nesting\": 1000}}";
#else
static const char* const deepest = "{}";
#endif

static void on_a_small_stack(void* (*work)(void*)) {
  pthread_attr_t small_stack;
  pthread_t thread;
  pthread_attr_init(&small_stack);
  CHECK(pthread_attr_setstacksize(&small_stack, 32768) == 0);
  CHECK(pthread_create(&thread, &small_stack, work, NULL) == 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&small_stack);
}

/* Each takes a different way down the library's own stack. */
static void* recurse_without_end(void* unused) {
  static const char* const templates[] = {
      "\"{{ define `t` }}{{ template `t` . }}{{ end }}{{ template `t` . }}\"",
      "\"{{ $_ := set .Values `t` `{{ tpl .Values.t . }}` }}{{ tpl .Values.t . }}\"",
      "\"{{ $m := dict }}{{ $_ := set $m `m` $m }}{{ toString $m }}\"",
  };
  chartplan_context* deep = NULL;
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_context_new(deepest, &deep));
  for (size_t i = 0; i < COUNT(templates); ++i) {
    const chartplan_release release = {.request = plain_request, .chart = chart_with(templates[i])};
    CHECK_FAILS(chartplan_render(deep, &release, NULL, &result), "limit", "`nesting`");
    CHECK_FAILS(chartplan_plan(deep, &release, NULL, &result), "limit", "`nesting`");
  }
  chartplan_context_free(deep);
  return unused;
}

static void endless_recursion_is_an_error_on_a_small_stack(void) { on_a_small_stack(recurse_without_end); }

static void* load_and_free_nested_subcharts(void* unused) {
  enum { depth = 600, bytes_per_file = 100 + depth * sizeof "charts/a/" };
  char* const source = malloc((size_t)depth * bytes_per_file);
  char* end = source + sprintf(source, "{\"files\": [");
  for (int level = 0; level < depth; ++level) {
    end += sprintf(end, "%s{\"text\": \"{apiVersion: v2, name: a, version: 1.0.0}\", \"path\": \"", level ? "," : "");
    for (int parent = 0; parent < level; ++parent) end += sprintf(end, "charts/a/");
    end += sprintf(end, "Chart.yaml\"}");
  }
  sprintf(end, "]}");
  chartplan_chart* chart = NULL;
  CHECK_OK(chartplan_chart_load(context, source, NULL, &chart));
  chartplan_chart_free(chart);
  free(source);
  return unused;
}

static void a_deep_chart_is_freed_on_a_small_stack(void) { on_a_small_stack(load_and_free_nested_subcharts); }

static void* pass_each_limit(void* unused) {
  static const char* const cases[][2] = {
      {"nesting", "\"{{ $m := dict }}{{ range 9999 }}{{ $m = list $m }}{{ end }}{{ toYaml $m }}\""},
      {"steps", "\"{{ range 2000000000 }}{{ end }}\""},
      {"string_bytes", "\"{{ repeat 10000000000 `a` }}\""},
      {"collection_items", "\"{{ until 2000000000 }}\""},
      {"output_bytes", "\"# {{ repeat 9999 `a` }}\""},
      {"memory_bytes", "\"{{ $l := list }}{{ range 9999 }}{{ $l = list $l }}{{ end }}\""},
      {"alias_bytes", "\"a: &a {{ repeat 999 `a` }}\\nb: [{{ repeat 99 `*a,` }}]\""},
  };
  const chartplan_release modest = {.request = plain_request, .chart = chart_with(ABC_TEMPLATE)};
  for (size_t i = 0; i < COUNT(cases); ++i) {
    char options[64];
    snprintf(options, sizeof options, "{\"limits\": {\"%s\": 9000}}", cases[i][0]);
    const chartplan_release greedy = {.request = plain_request, .chart = chart_with(cases[i][1])};
    chartplan_context* strict = NULL;
    chartplan_result* result = NULL;
    CHECK_OK(chartplan_context_new(options, &strict));
    CHECK_FAILS(chartplan_plan(strict, &greedy, NULL, &result), "limit", cases[i][0]);
    CHECK_OK(chartplan_plan(strict, &modest, NULL, &result));
    CHECK_EQUAL(chartplan_result_json(result), planned(modest.chart, plain_request));
    chartplan_result_free(result);
    chartplan_context_free(strict);
  }
  return unused;
}

static void a_limit_ends_one_call_and_leaves_the_context_usable(void) { on_a_small_stack(pass_each_limit); }

static void a_template_cannot_read_the_environment_the_network_or_other_files(void) {
  chartplan_release release = {.request = plain_request, .chart = chart_with("\"{{ env `PATH` }}\"")};
  CHECK_FAILS(error_of(chartplan_render, release), "template_syntax", "env");
  release.chart = chart_with("\"{{ expandenv `$PATH` }}\"");
  CHECK_FAILS(error_of(chartplan_render, release), "template_syntax", "expandenv");
  const chartplan_chart* prying = chart_with(
      "\"a: <{{ getHostByName `localhost` }}{{ .Files.Get `CMakeLists.txt` }}{{ .Files.Get `../CMakeLists.txt` }}"
      "{{ range $name, $_ := .Files.Glob `**` }}{{ $name }}{{ end }}>\"");
  CHECK_HAS(rendered(prying, plain_request), "a: <>");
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

static void what_a_function_takes_for_a_moment_counts_until_it_is_freed(void) {
  chartplan_context* strict = NULL;
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_context_new(JSON({"limits": {"memory_bytes": 10000000}}), &strict));
  chartplan_release release = {.request = plain_request,
                               .chart = chart_with(JSON("# {{ repeat 4000000 `x` | upper | len }}"))};
  CHECK_FAILS(chartplan_render(strict, &release, NULL, &result), "limit", "`memory_bytes`");
  release.chart = chart_with(
      "\"{{ range 1000 }}{{ $text := repeat 20000 `x` | upper }}"
      "{{ $_ := list (regexReplaceAll `X+` $text `y`) (toToml (dict `a` $text)) (sortAlpha (list $text `a`)) }}"
      "{{ end }}\"");
  CHECK_OK(chartplan_render(strict, &release, NULL, &result));
  chartplan_result_free(result);
  chartplan_context_free(strict);
}

void run_limit_tests(void) {
#ifndef CHARTPLAN_SANITIZED
  RUN(running_out_of_memory_is_an_error);
#endif
  RUN(what_a_function_takes_for_a_moment_counts_until_it_is_freed);
  RUN(endless_recursion_is_an_error_on_a_small_stack);
  RUN(a_deep_chart_is_freed_on_a_small_stack);
  RUN(a_limit_ends_one_call_and_leaves_the_context_usable);
  RUN(a_template_cannot_read_the_environment_the_network_or_other_files);
}
