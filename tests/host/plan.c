/* The least that a host can be: host CONTEXT SOURCE REQUEST, each in JSON, makes that plan and says if it failed. */
#include <chartplan.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char** arguments) {
  if (count != 4) return EXIT_FAILURE;
  chartplan_context* context = NULL;
  chartplan_chart* chart = NULL;
  chartplan_result* plan = NULL;

  chartplan_error* error = chartplan_context_new(arguments[1], &context);
  if (!error) error = chartplan_chart_load(context, arguments[2], NULL, &chart);
  if (!error) {
    error = chartplan_plan(context, &(chartplan_release){.request = arguments[3], .chart = chart}, NULL, &plan);
  }
  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (error) fprintf(stderr, "%s\n", chartplan_error_message(error));

  chartplan_error_free(error);
  chartplan_result_free(plan);
  chartplan_chart_free(chart);
  chartplan_context_free(context);
  return status;
}
