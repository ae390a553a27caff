/* Plans a release of examples/charts/shop before its database exists, and applies that plan once it does.
 *
 * It changes the cluster of your kubeconfig's current context, with the helm on PATH.
 * From the project's root:  cc examples/c/apply.c $(pkg-config --cflags --libs chartplan) -o apply && ./apply
 */
#include <chartplan.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUEST(host)                                                  \
  "{\"name\": \"shop\", \"server_check\": \"auto\", \"set_values\": [" \
  "  {\"path\": \"database.host\", " host                              \
  "},"                                                                 \
  "  {\"path\": \"database.password\", \"text\": \"correct-horse\", \"sensitive\": true}]}"

static void print_line(void* stream, const char* line) { fprintf(stream, "%s\n", line); }

int main(void) {
  chartplan_context* limits = NULL;
  chartplan_options* options = NULL;
  chartplan_context* context = NULL;
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  chartplan_result* plan = NULL;
  chartplan_result* report = NULL;
  chartplan_result* applied = NULL;

  chartplan_error* error = chartplan_context_new(NULL, &limits);
  if (!error) error = chartplan_options_new(&options);
  chartplan_options_set_output(options, print_line, stdout);
  if (!error) error = chartplan_context_with_options(limits, options, &context);
  if (!error) error = chartplan_chart_load(context, "{\"path\": \"examples/charts/shop\"}", NULL, &chart);
  if (!error) error = chartplan_cluster_open(context, "{\"default_kubeconfig\": true}", &cluster);

  chartplan_release shop = {.request = REQUEST("\"unknown\": true"), .chart = chart, .cluster = cluster};
  if (!error) error = chartplan_plan(context, &shop, NULL, &plan);
  if (!error) error = chartplan_format(context, chartplan_result_json(plan), NULL, &report);
  fputs(chartplan_result_output(report, NULL), stdout);

  shop.request = REQUEST("\"text\": \"db.internal\"");
  if (!error) error = chartplan_apply(context, &shop, chartplan_result_json(plan), &applied);

  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (error) fprintf(stderr, "%s: %s\n", chartplan_error_code(error), chartplan_error_message(error));

  chartplan_error_free(error);
  chartplan_result_free(applied);
  chartplan_result_free(report);
  chartplan_result_free(plan);
  chartplan_cluster_free(cluster);
  chartplan_chart_free(chart);
  chartplan_context_free(context);
  chartplan_options_free(options);
  chartplan_context_free(limits);
  return status;
}
