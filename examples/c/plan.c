/* Plans a release of examples/charts/shop whose database does not exist yet, and prints the plan for people.
 *
 * From the project's root:  cc examples/c/plan.c $(pkg-config --cflags --libs chartplan) -o plan && ./plan
 */
#include <chartplan.h>
#include <stdio.h>
#include <stdlib.h>

static const char source[] = "{\"path\": \"examples/charts/shop\"}";

static const char request[] =
    "{\"format_version\": \"1.0\", \"name\": \"shop\", \"namespace\": \"apps\", \"set_values\": ["
    "  {\"path\": \"database.host\", \"unknown\": true},"
    "  {\"path\": \"database.password\", \"text\": \"correct-horse\", \"sensitive\": true}]}";

int main(void) {
  chartplan_context* context = NULL;
  chartplan_chart* chart = NULL;
  chartplan_result* plan = NULL;
  chartplan_result* report = NULL;

  chartplan_error* error = chartplan_context_new(NULL, &context);
  if (!error) error = chartplan_chart_load(context, source, NULL, &chart);
  if (!error) error = chartplan_plan(context, &(chartplan_release){.request = request, .chart = chart}, NULL, &plan);
  if (!error) error = chartplan_format(context, chartplan_result_json(plan), NULL, &report);

  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (error) {
    fprintf(stderr, "%s: %s\n", chartplan_error_code(error), chartplan_error_message(error));
  } else {
    fputs(chartplan_result_output(report, NULL), stdout);
  }

  chartplan_error_free(error);
  chartplan_result_free(report);
  chartplan_result_free(plan);
  chartplan_chart_free(chart);
  chartplan_context_free(context);
  return status;
}
