#include "check.h"

static void render_lists_documents_and_files_on_request(void) {
  chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(ABC_TEMPLATE)};
  CHECK_LACKS(chartplan_result_json(result_of(chartplan_render, release)), "ConfigMap");
  release.request = JSON({"name": "web", "list_documents": true, "list_files": true});
  const char* json = chartplan_result_json(result_of(chartplan_render, release));
  CHECK_HAS(json, "\"manifests\":[{\"source\":\"demo/templates/t.yaml\",\"text\":\"apiVersion: v1\\n");
  CHECK_HAS(json, "\"files\":[{\"path\":\"demo/templates/t.yaml\",\"text\":\"---\\n# Source: ");
}

static void resolve_holds_the_inputs_to_the_plan(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  const char* plan = planned(chart, JSON({"name": "web", "set": ["b=1"], "set_values": [{"path": "a", "unknown": true}]}));
  chartplan_release release = {.request = JSON({"name": "web", "set": ["a=hunter2,b=2"]}), .chart = chart};
  chartplan_result* result = NULL;
  chartplan_error* refusal = chartplan_resolve(context, &release, plan, NULL, &result);
  CHECK_HAS(chartplan_error_object(refusal), "ConfigMap");
  CHECK_HAS(chartplan_error_field(refusal), "b");
  CHECK_FAILS(refusal, "refused", "");

  release.request = JSON({"name": "web", "set": ["a=hunter2,b=1"]});
  CHECK_OK(chartplan_resolve(context, &release, plan, NULL, &result));
  CHECK(chartplan_result_has_changes(result));
  CHECK_HAS(chartplan_result_json(result), JSON("state":));

  size_t size = 0;
  const char* archive = chartplan_result_output(result, &size);
  chartplan_chart* frozen = NULL;
  CHECK_OK(chartplan_chart_load_archive(context, archive, size, NULL, &frozen));
  CHECK_HAS(rendered(frozen, JSON({"name": "web"})), "a: 'hunter2'");
  chartplan_chart_free(frozen);
  chartplan_result_free(result);
}

static void a_field_is_explained_as_json_and_as_text(void) {
  chartplan_release release = {.request = JSON({"name": "web", "set": ["a=1,b=2"]}), .chart = chart_with(ABC_TEMPLATE)};
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_explain(context, &release, "ConfigMap/demo", "data.b", &result));
  CHECK_HAS(chartplan_result_json(result), "\"written_by\":[{\"file\":\"demo/templates/t.yaml\",\"line\":6}]");
  CHECK_HAS(chartplan_result_output(result, NULL), "b = 2  set\n");
  chartplan_result_free(result);
  CHECK_FAILS(chartplan_explain(context, &release, "ConfigMap", "data.d", &result), "invalid_request", "a, b, c");
  CHECK_FAILS(chartplan_explain(context, &release, NULL, "data", &result), "invalid_request", "object");
  CHECK_FAILS(chartplan_explain(context, &release, "ConfigMap", "\xff", &result), "invalid_request", "UTF-8");
}

static void a_stored_plan_is_printed_in_each_format(void) {
  static const struct {
    const char* options;
    const char* present;
    const char* absent;
  } formats[] = {
      {NULL, "<b>", "\x1B["},
      {JSON({"format": "text", "color": true}), "\x1B[", "```"}, {JSON({"format": "markdown"}), "```", "\x1B["},
                                                               {JSON({"format": "html"}), "&lt;b&gt;", "<b>x"},
                                                              };
  const char* plan = planned(chart_with(ABC_TEMPLATE), JSON({"name": "web", "set": ["a=<b>x"]}));
  for (size_t i = 0; i < COUNT(formats); ++i) {
    chartplan_result* report = NULL;
    CHECK_OK(chartplan_format(context, plan, formats[i].options, &report));
    CHECK_HAS(chartplan_result_output(report, NULL), formats[i].present);
    CHECK_LACKS(chartplan_result_output(report, NULL), formats[i].absent);
    chartplan_result_free(report);
  }
}

static void many_plans_make_one_report_in_the_detail_asked_for(void) {
  const char* plan = planned(chart_with(ABC_TEMPLATE), JSON({"name": "web", "set": ["a=content"]}));
  const char* plans[] = {plan, plan, "{}"};
  const char* titles[] = {"staging", NULL};
  chartplan_result* report = NULL;
  CHECK_OK(chartplan_format_many(context, plans, titles, 2, NULL, &report));
  CHECK(chartplan_result_has_changes(report));
  CHECK_HAS(chartplan_result_output(report, NULL), "2 plans: 2 with changes.");
  CHECK_HAS(chartplan_result_output(report, NULL), "web (staging) will be installed");
  CHECK_HAS(chartplan_result_output(report, NULL), "a: content");
  chartplan_result_free(report);

  CHECK_OK(chartplan_format_many(context, plans, NULL, 2, JSON({"detail": "summary"}), &report));
  CHECK_LACKS(chartplan_result_output(report, NULL), "a: content");
  chartplan_result_free(report);

  CHECK_OK(chartplan_format_many(context, NULL, NULL, 0, NULL, &report));
  CHECK(!chartplan_result_has_changes(report));
  chartplan_result_free(report);

  CHECK_FAILS(chartplan_format_many(context, plans, NULL, 3, NULL, &report), "invalid_request", "plans[2]");
  CHECK_FAILS(chartplan_format_many(context, NULL, NULL, 1, NULL, &report), "invalid_request", "plans");
  CHECK_FAILS(chartplan_format(context, plan, JSON({"detail": "all"}), &report), "invalid_request", "detail");
}

static void a_cluster_that_is_not_known_yet_is_no_error(void) {
  chartplan_cluster* cluster = NULL;
  CHECK_OK(chartplan_cluster_open(context, JSON({"unknown": true}), &cluster));
  const chartplan_release release = {
      .request = JSON({"name": "web"}),
                      .chart =
                          chart_with("\"" CONFIG_MAP "  a: '{{ .Release.Revision }}'\\n  b: '{{ .Release.Name }}'\""),
                      .cluster = cluster};
  CHECK_HAS(chartplan_result_json(result_of(chartplan_plan, release)), JSON("unknown":["/data/a"]));
  CHECK_FAILS(error_of(chartplan_render, release), "invalid_request", "release.cluster");
  chartplan_cluster_free(cluster);
}

static void canonical_secrets_are_masked_unless_asked_for(void) {
#define MANIFESTS \
  JSON("manifests": {"text": "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: hunter2}}"})
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_canonicalize(context, "{" MANIFESTS ", \"namespace\": \"apps\"}", NULL, &result));
  CHECK_EQUAL(chartplan_result_output(result, NULL),
              "---\napiVersion: v1\ndata:\n  k: null\nkind: Secret\nmetadata:\n  name: s\n  namespace: apps\n");
  CHECK_HAS(chartplan_result_json(result), JSON("sensitive":["/data/k"]));
  chartplan_result_free(result);
  CHECK_OK(chartplan_canonicalize(context, "{" MANIFESTS ", \"reveal_secrets\": true}", NULL, &result));
  CHECK_HAS(chartplan_result_json(result), JSON("data":{"k":"aHVudGVyMg=="}));
  chartplan_result_free(result);
}

static void a_diff_is_a_plan_with_no_chart(void) {
#define SIDES \
  JSON("before": {"text": "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: old}}"}, \
       "after": {"text": "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: new}}"})
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_diff(context, "{" SIDES "}", NULL, &result));
  CHECK(chartplan_result_has_changes(result));
  CHECK_HAS(chartplan_result_json(result), JSON("action":"update"));
  chartplan_result_free(result);
  CHECK_OK(chartplan_diff(context, "{" SIDES ", \"ignore\": [{\"path\": \"/data/k\"}]}", NULL, &result));
  CHECK(!chartplan_result_has_changes(result));
  chartplan_result_free(result);
}

static void a_gate_names_notices_and_stops_resolve(void) {
  const chartplan_chart* chart =
      chart_with(JSON("apiVersion: v1\nkind: Service\nmetadata: {name: s}\nspec: {type: NodePort}"));
  const char* plan = planned(chart, JSON({"name": "web"}));
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_gate(context, plan, JSON({"fail_on": ["any-risk"]}), &result));
  CHECK_HAS(chartplan_result_json(result), "\"notices\":[{\"code\":\"exposed\"");
  chartplan_result_free(result);
  CHECK_FAILS(chartplan_gate(context, plan, JSON({"fail_on": [ "hunter2" ]}), &result), "invalid_request", "nearest");

  const chartplan_release release = {.request = JSON({"name": "web", "fail_on": ["exposed"]}), .chart = chart};
  chartplan_error* refusal = chartplan_resolve(context, &release, plan, NULL, &result);
  CHECK_EQUAL(chartplan_error_field(refusal), "fail_on");
  CHECK_FAILS(refusal, "refused", "NodePort");
}

static void a_head_is_compared_with_its_base(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  const chartplan_release base = {.request = JSON({"name": "web", "set": ["a=old"]}), .chart = chart};
  chartplan_release head = {.request = JSON({"name": "web", "set": ["a=new"]}), .chart = chart};
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_compare(context, &base, &head, &result));
  CHECK_HAS(chartplan_result_json(result), JSON("before":"old"));
  chartplan_result_free(result);
  CHECK_OK(chartplan_compare(context, &head, &head, &result));
  CHECK(!chartplan_result_has_changes(result));
  chartplan_result_free(result);

  CHECK_FAILS(chartplan_compare(context, NULL, &head, &result), "invalid_request", "base");
  head.request = JSON({"name": "other"});
  CHECK_FAILS(chartplan_compare(context, &base, &head, &result), "invalid_request", "the same name");
}

void run_plan_tests(void) {
  RUN(a_head_is_compared_with_its_base);
  RUN(a_gate_names_notices_and_stops_resolve);
  RUN(render_lists_documents_and_files_on_request);
  RUN(resolve_holds_the_inputs_to_the_plan);
  RUN(a_field_is_explained_as_json_and_as_text);
  RUN(a_stored_plan_is_printed_in_each_format);
  RUN(many_plans_make_one_report_in_the_detail_asked_for);
  RUN(a_cluster_that_is_not_known_yet_is_no_error);
  RUN(canonical_secrets_are_masked_unless_asked_for);
  RUN(a_diff_is_a_plan_with_no_chart);
}
