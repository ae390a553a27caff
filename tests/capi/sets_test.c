#include "check.h"

#define SHOP_RELEASE(name) \
  "- {name: " name ", chart: examples/charts/shop, values: [{database: {host: db, password: " SECRET "}}]}\\n"

static chartplan_set* set_of(const char* request) {
  chartplan_set* set = NULL;
  CHECK_OK(chartplan_set_load_helmfile(context, request, &set));
  return set;
}

static const char* const one_shop = "{\"guess_secrets\": true, \"content\": \"releases:\\n" SHOP_RELEASE("one") "\"}";
static const char* const two_shops =
    "{\"guess_secrets\": true, \"content\": \"releases:\\n" SHOP_RELEASE("one") SHOP_RELEASE("two") "\"}";

static void a_set_has_one_plan_one_report_and_one_gate(void) {
  chartplan_set* base = set_of(two_shops);
  chartplan_set* head = set_of(one_shop);
  chartplan_result* plan = NULL;
  chartplan_result* result = NULL;

  CHECK_OK(chartplan_set_render(context, base, NULL, &result));
  CHECK_HAS(chartplan_result_output(result, NULL), "name: two");
  chartplan_result_free(result);

  CHECK_OK(chartplan_set_plan(context, base, NULL, NULL, 0, &plan));
  CHECK(chartplan_result_has_changes(plan));
  CHECK_LACKS(chartplan_result_json(plan), SECRET);
  CHECK_OK(chartplan_format(context, chartplan_result_json(plan), NULL, &result));
  CHECK_HAS(chartplan_result_output(result, NULL), "2 plans: 2 with changes");
  chartplan_result_free(result);
  chartplan_result_free(plan);

  CHECK_OK(chartplan_set_compare(context, base, head, NULL, &plan));
  CHECK(!chartplan_result_has_changes(plan));
  CHECK_OK(chartplan_gate(context, chartplan_result_json(plan), JSON({"fail_on" : ["release_left"]}), &result));
  CHECK_HAS(chartplan_result_json(result), "default/two");
  chartplan_result_free(result);
  chartplan_result_free(plan);
  chartplan_set_free(base);
  chartplan_set_free(head);
}

static void the_arguments_of_a_set_are_checked(void) {
  chartplan_set* set = set_of(one_shop);
  chartplan_cluster* unknown = NULL;
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_cluster_open(context, JSON({"unknown" : true}), &unknown));
  const chartplan_set_cluster twice[] = {{NULL, unknown}, {"", unknown}};
  const chartplan_set_cluster none = {"far", NULL};

  CHECK_FAILS(chartplan_set_plan(context, NULL, NULL, NULL, 0, &result), "invalid_request", "set");
  CHECK_FAILS(chartplan_set_plan(context, set, NULL, NULL, 1, &result), "invalid_request", "clusters");
  CHECK_FAILS(chartplan_set_plan(context, set, NULL, &none, 1, &result), "invalid_request", "clusters[0].cluster");
  CHECK_FAILS(chartplan_set_plan(context, set, NULL, twice, 2, &result), "invalid_request", "clusters[1]");
  CHECK_FAILS(chartplan_set_compare(context, NULL, set, NULL, &result), "invalid_request", "base");
  CHECK_FAILS(chartplan_set_apply(context, set, NULL, NULL, 0, NULL, &result), "invalid_request", "needs a cluster");
  CHECK_FAILS(chartplan_set_apply(context, set, NULL, twice, 1, NULL, &result), "invalid_request", "that is known");
  CHECK_FAILS(chartplan_set_apply(context, set, NULL, twice, 1, "{", &result), "invalid_request", "not valid JSON");
  CHECK(result == NULL);
  chartplan_cluster_free(unknown);
  chartplan_set_free(set);
}

void run_set_tests(void) {
  RUN(a_set_has_one_plan_one_report_and_one_gate);
  RUN(the_arguments_of_a_set_are_checked);
}
