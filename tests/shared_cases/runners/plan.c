/* plan CHART REQUEST: prints the plan that the C ABI gives. */
#include <chartplan.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  char source[1024];
  snprintf(source, sizeof source, "{\"path\": \"%s\"}", argv[1]); /* No case's path needs escaping. */

  chartplan_context* context = NULL;
  chartplan_chart* chart = NULL;
  chartplan_result* plan = NULL;
  chartplan_error* error = chartplan_context_new(NULL, &context);
  if (!error) error = chartplan_chart_load(context, source, NULL, &chart);
  if (!error) error = chartplan_plan(context, &(chartplan_release){.request = argv[2], .chart = chart}, NULL, &plan);
  if (error) {
    fprintf(stderr, "%s\n", chartplan_error_message(error));
    return EXIT_FAILURE;
  }
  puts(chartplan_result_json(plan));
  return EXIT_SUCCESS;
}
