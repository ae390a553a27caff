#include <stdio.h>
#include <string.h>

#include "check.h"

void read_small_cluster(void* user_data, const char* path, const char* accept, chartplan_reply* reply) {
  static const char* const bodies[][2] = {
      {"/version", JSON({"gitVersion": "v1.33.7", "major": "1", "minor": "33"})},
       {"/api", JSON({"kind": "APIVersions", "versions": ["v1"]})},
        {"/apis", JSON({"kind": "APIGroupList", "groups": []})},
         {"/api/v1",
          JSON({"kind": "APIResourceList", "resources": [
                         {"name": "configmaps", "kind": "ConfigMap", "namespaced": true},
                         {"name": "secrets", "kind": "Secret", "namespaced": true}]})},
               {"/api/v1/namespaces/apps/secrets",
                JSON({"kind": "SecretList", "apiVersion": "v1", "metadata": {}, "items": []})},
                     {"/api/v1/namespaces/apps",
                      JSON({"kind": "Namespace", "apiVersion": "v1", "metadata": {"name": "apps"}})},
                      {"/api/v1/namespaces/apps/configmaps/found",
                       JSON({"kind": "ConfigMap", "apiVersion": "v1", "metadata": {"name": "found"}, "data": {"k": "from the host"}})},
                      };
  const char* not_found = JSON({"kind": "Status", "reason": "NotFound", "code": 404});
  const size_t length = strcspn(path, "?");
  (void)user_data;
  if (strstr(accept, "application/json") == NULL) return;
  for (size_t i = 0; i < COUNT(bodies); ++i) {
    if (strlen(bodies[i][0]) == length && strncmp(bodies[i][0], path, length) == 0) {
      chartplan_reply_set(reply, 200, bodies[i][1], strlen(bodies[i][1]));
      return;
    }
  }
  chartplan_reply_set(reply, 404, not_found, strlen(not_found));
}

static void the_host_can_do_the_reads(void) {
  chartplan_cluster* cluster = NULL;
  CHECK_OK(chartplan_cluster_open_reader(context, JSON({"namespace": "apps"}), read_small_cluster, NULL, &cluster));
  const chartplan_release release = {
      .request = JSON({"name": "web"}),
                      .chart = chart_with("\"" CONFIG_MAP "  a: {{ .Capabilities.KubeVersion }}\\n"
                                          "  b: {{ (lookup `v1` `ConfigMap` .Release.Namespace `found`).data.k }}\""),
                      .cluster = cluster};
  CHECK_HAS(chartplan_result_json(result_of(chartplan_plan, release)), JSON({"a":"v1.33.7","b":"from the host"}));
  chartplan_cluster_free(cluster);
}

enum Fault { fault_fails, fault_is_silent, fault_is_forbidden, fault_has_no_body };

static void read_with_fault(void* fault, const char* path, const char* accept, chartplan_reply* reply) {
  (void)path;
  (void)accept;
  switch (*(const enum Fault*)fault) {
    case fault_fails: chartplan_reply_fail(reply, "the tunnel is down"); break;
    case fault_is_silent: break;
    case fault_is_forbidden: chartplan_reply_set(reply, 403, NULL, 0); break;
    case fault_has_no_body: chartplan_reply_set(reply, 200, NULL, 9); break;
  }
}

static void a_read_that_fails_is_never_an_empty_cluster(void) {
  static const struct {
    enum Fault fault;
    const char* code;
    const char* message;
  } cases[] = {
      {fault_fails, "unreachable", "the tunnel is down"},
      {fault_is_silent, "unreachable", "gave no reply"},
      {fault_is_forbidden, "forbidden", ""},
      {fault_has_no_body, "invalid_request", "body: must not be NULL"},
  };
  enum Fault fault = fault_fails;
  chartplan_cluster* cluster = NULL;
  CHECK_OK(chartplan_cluster_open_reader(context, NULL, read_with_fault, &fault, &cluster));
  const chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(ABC_TEMPLATE),
                                                     .cluster = cluster};
  for (size_t i = 0; i < COUNT(cases); ++i) {
    fault = cases[i].fault;
    CHECK_FAILS(error_of(chartplan_plan, release), cases[i].code, cases[i].message);
  }
  chartplan_cluster_free(cluster);
}

/* With no user data, it has no way to the server. */
static void deny_dry_run(void* count, const char* method, const char* path, const char* content_type, const char* body,
                         size_t size, chartplan_reply* reply) {
  const char* denial =
      "{\"kind\": \"Status\", \"code\": 400, \"message\": \"admission webhook \\\"w\\\" denied the request: not "
      "today\"}";
  CHECK_EQUAL(method, "PATCH");
  CHECK_HAS(path, "/api/v1/namespaces/apps/configmaps/demo?dryRun=All&");
  CHECK_EQUAL(content_type, "application/apply-patch+yaml");
  CHECK_HAS(body, "\"ConfigMap\"");
  CHECK(strlen(body) == size);
  if (count == NULL) {
    chartplan_reply_fail(reply, "the tunnel is down");
  } else {
    ++*(int*)count;
    chartplan_reply_set(reply, 400, denial, strlen(denial));
  }
}

static chartplan_cluster* small_cluster_with(chartplan_dry_run_fn dry_run, void* user_data) {
  chartplan_options* options = NULL;
  chartplan_context* derived = NULL;
  chartplan_cluster* cluster = NULL;
  CHECK_OK(chartplan_options_new(&options));
  chartplan_options_set_dry_run(options, dry_run, user_data);
  CHECK_OK(chartplan_context_with_options(context, options, &derived));
  CHECK_OK(chartplan_cluster_open_reader(derived, "{\"namespace\": \"apps\"}", read_small_cluster, NULL, &cluster));
  chartplan_context_free(derived);
  chartplan_options_free(options);
  return cluster;
}

static chartplan_release checked_release(const chartplan_cluster* cluster, const char* server_check) {
  static char request[128];
  snprintf(request, sizeof request, "{\"name\": \"web\", \"server_check\": \"%s\"}", server_check);
  return (chartplan_release){.request = request, .chart = chart_with(ABC_TEMPLATE), .cluster = cluster};
}

static void the_host_can_do_the_dry_runs(void) {
  int count = 0;
  chartplan_cluster* cluster = small_cluster_with(deny_dry_run, &count);
  CHECK_LACKS(chartplan_result_json(result_of(chartplan_plan, checked_release(cluster, "off"))), "not today");
  CHECK(count == 0);
  const chartplan_release release = checked_release(cluster, "auto");
  CHECK_HAS(chartplan_result_json(result_of(chartplan_plan, release)), "not today");
  CHECK(count == 1);

  chartplan_result* resolution = NULL;
  chartplan_error* error = chartplan_resolve(context, &release, NULL, NULL, &resolution);
  CHECK_EQUAL(chartplan_error_field(error), "blockers");
  CHECK_FAILS(error, "refused", "not today");
  chartplan_cluster_free(cluster);
}

static void the_model_stands_in_for_a_dry_run_unless_one_is_required(void) {
  static const struct {
    chartplan_dry_run_fn dry_run;
    const char* code;
    const char* message;
  } cases[] = {
      {NULL, "invalid_request", "opened for reading only"},
      {deny_dry_run, "bad_reply", "the tunnel is down"},
  };
  for (size_t i = 0; i < COUNT(cases); ++i) {
    chartplan_cluster* cluster = small_cluster_with(cases[i].dry_run, NULL);
    const char* plan = chartplan_result_json(result_of(chartplan_plan, checked_release(cluster, "auto")));
    CHECK_HAS(plan, "\"checked_by\":\"model\"");
    CHECK_HAS(plan, "\"code\":\"not_checked\"");
    CHECK_FAILS(error_of(chartplan_plan, checked_release(cluster, "required")), cases[i].code, cases[i].message);
    chartplan_cluster_free(cluster);
  }
}

static void add_a_key(void* key, const char* manifests, size_t size, chartplan_reply* reply) {
  char output[1024];
  const int length = snprintf(output, sizeof output, "%.*s\n%s: true\n", (int)size, manifests, (const char*)key);
  chartplan_reply_set(reply, 0, output, (size_t)length);
}

static void the_plan_shows_what_the_post_renderer_made(void) {
  char key[] = "immutable";
  const chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(ABC_TEMPLATE),
                                                     .post_render = add_a_key, .post_render_data = key};
  CHECK_HAS(chartplan_result_json(result_of(chartplan_plan, release)), JSON("immutable":true));
}

static void cancel_and_fail(void* cancellation, const char* manifests, size_t size, chartplan_reply* reply) {
  (void)manifests;
  (void)size;
  CHECK(!chartplan_reply_is_cancelled(reply));
  chartplan_cancel(cancellation);
  CHECK(chartplan_reply_is_cancelled(reply) == (cancellation != NULL));
  chartplan_reply_fail(reply, "gave up");
}

static void a_callback_sees_cancellation_which_outranks_its_failure(void) {
  chartplan_release release = {.request = JSON({"name": "web"}), .chart = chart_with(ABC_TEMPLATE),
                                               .post_render = cancel_and_fail};
  CHECK_FAILS(error_of(chartplan_plan, release), "manifest", "the post-renderer failed: gave up");

  chartplan_cancellation* cancellation = NULL;
  chartplan_result* result = NULL;
  CHECK_OK(chartplan_cancellation_new(&cancellation));
  release.post_render_data = cancellation;
  CHECK_FAILS(chartplan_plan(context, &release, &(chartplan_control){.cancellation = cancellation}, &result),
              "cancelled", "");
  chartplan_cancellation_free(cancellation);
}

void run_callback_tests(void) {
  RUN(the_host_can_do_the_reads);
  RUN(a_read_that_fails_is_never_an_empty_cluster);
  RUN(the_host_can_do_the_dry_runs);
  RUN(the_model_stands_in_for_a_dry_run_unless_one_is_required);
  RUN(the_plan_shows_what_the_post_renderer_made);
  RUN(a_callback_sees_cancellation_which_outranks_its_failure);
}
