#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

struct BadRequest {
  const char* json;
  const char* field;
  const char* problem;
};

/* Wherever a value is at fault, it is SECRET, which no error may repeat. */
static const struct BadRequest bad_requests[] = {
    {"", "request", "ends too early"},
    {"null", "request", "is required"},
    {JSON(["hunter2"]), "request", "must be an object"},
     {JSON({} hunter2), "request", "is not valid JSON"},
      {JSON({"name": "web", "set": ["a", hunter2]}), "set[1]", "is not valid JSON"},
       {"{\"name\": \"hunter2", "name", "ends too early"},
       {"{\"values\": [{\"text\": \"hunter2\xFF\"}]}", "values[0].text", "is not valid UTF-8"},
       {"{\"name\": \"hunter2\\uD800\"}", "name", "is not valid JSON"},
       {JSON({"name": "web", "name": "hunter2"}), "name", "is given twice"},
        {JSON({}), "name", "is required"},
         {JSON({"nmae": "hunter2"}), "nmae", "is not a field"},
          {JSON({"name": ["hunter2"]}), "name", "must be a string"}, {"{\"name\": \"hunter2\\u0000\"}", "name", "NUL"},
           {JSON({"format_version": "1.1", "new_field": 1}), "format_version", "is newer than 1.0"},
            {JSON({"format_version": "10.0"}), "format_version", "is newer than 1.0"},
             {JSON({"format_version": "hunter2"}), "format_version", "must be a version"},
              {JSON({"format_version": 1}), "format_version", "must be a string"},
               {JSON({"name": "web", "helm_version": 2}), "helm_version", "must be one of: 4, 4.2.0, 3, 3.19.0"},
                {JSON({"name": "web", "helm_version": "5.0.0"}), "helm_version", "must be one of"},
                 {JSON({"name": "web", "helm_version": "hunter2"}), "helm_version", "must be one of"},
                  {JSON({"name": "web", "helm_version": true}), "helm_version", "must be one of"},
                   {JSON({"name": "web", "helm_version": 3.5}), "helm_version", "must be one of: 4, 4.2.0, 3, 3.19.0"},
                    {JSON({"name": "web", "no_hooks": "hunter2"}), "no_hooks", "true or false"},
                     {JSON({"name": "web", "set": "a=hunter2"}), "set", "must be a list"},
                      {JSON({"name": "web", "set": [null]}), "set[0]", "is required"},
                       {JSON({"name": "web", "old_values": "hunter2"}), "old_values", "must be one of"},
                        {JSON({"name": "web", "show_only": []}), "show_only", "is not a field"},
                         {JSON({"name": "web", "ignore": [{"knd": "hunter2"}]}), "ignore[0].knd", "is not a field"},
                             {JSON({"name": "web", "previous_state": {}}), "previous_state", "needs `text`"},
                              {JSON({"name": "web", "previous_state": {}, "previous_manifests": {}}), "previous_state",
                                   "only one of"},
                                  {JSON({"name": "web", "values": ["hunter2"]}), "values[0]", "must be an object"},
                                   {JSON({"name": "web", "values": [{}]}), "values[0]", "exactly one of"},
                                       {JSON({"name": "web", "values": [{"text": "", "value": {}}]}), "values[0]",
                                            "exactly one of"},
                                           {JSON({"name": "web", "values": [{"text": "", "base64": ""}]}), "values[0]",
                                                "only one of"},
                                               {JSON({"name": "web", "values": [{"base64": "hunter2"}]}),
                                                      "values[0].base64", "is not padded base64"},
                                                     {JSON({"name": "web", "values": [{"value": "hunter2"}]}),
                                                            "values[0].value", "must be an object"},
                                                           {JSON({"name": "web", "values": [{"text": "", "sensitve": true}]}),
                                                                  "values[0].sensitve", "is not a field"},
                                                                 {JSON({"name": "web", "values": [{"text": "", "marks": [{"pointer": "", "sensitive": true}]}]}),
                                                                                  "values[0].marks",
                                                                                  "goes only with `value`"},
                                                                        {JSON({"name": "web", "values": [{"value": {"a": 1}, "marks": [{"pointer": "/hunter2", "sensitive": true}]}]}),
                                                                                         "values[0].marks[0].pointer",
                                                                                         "is not a JSON Pointer to a "
                                                                                         "part"},
                                                                               {JSON({"name": "web", "values": [{"value": {"a": 1}, "marks": [{"pointer": "/a"}]}]}),
                                                                                              "values[0].marks[0]",
                                                                                              "needs `unknown`, "
                                                                                              "`sensitive` or "
                                                                                              "`concat`"},
                                                                                    {JSON({"name": "web", "set_values": [{"value": "hunter2"}]}),
                                                                                         "set_values[0].path",
                                                                                         "is required"},
                                                                                        {JSON({"name": "web", "set_values": [{"path": "a"}]}),
                                                                                             "set_values[0]",
                                                                                             "exactly one of"},
                                                                                            {JSON({"name": "web", "set_values": [{"path": "a", "unknown": true, "type": "hunter2"}]}),
                                                                                                 "set_values[0].type",
                                                                                                 "must be one of: "
                                                                                                 "string, "
                                                                                                 "string-or-empty"},
                                                                                                {JSON({"name": "web", "set_values": [{"path": "a", "value": 1, "type": "map"}]}),
                                                                                                     "set_values[0]."
                                                                                                     "type",
                                                                                                     "goes only with "
                                                                                                     "`unknown`"},
};

static void a_bad_request_names_its_field_and_repeats_no_value(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  for (const struct BadRequest* bad = bad_requests; bad < bad_requests + COUNT(bad_requests); ++bad) {
    chartplan_error* error = error_of(chartplan_plan, (chartplan_release){.request = bad->json, .chart = chart});
    CHECK_EQUAL(chartplan_error_field(error), bad->field);
    CHECK_FAILS(error, "invalid_request", bad->problem);
  }
}

static void every_other_kind_of_request_is_as_strict(void) {
  chartplan_context* other = NULL;
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  chartplan_result* result = NULL;
  const char* const invalid = "invalid_request";
  CHECK_FAILS(chartplan_context_new(JSON({"limits": {"step": 1}}), &other), invalid, "limits.step: is not a field");
  CHECK_FAILS(chartplan_context_new(JSON({"limits": {"steps": 0}}), &other), invalid, "limits.steps: must be");
  CHECK_FAILS(chartplan_context_new(JSON({"limits": {"nesting": 1e9}}), &other), invalid, "to 200000");
  CHECK_FAILS(chartplan_context_new(JSON({"format_version": "2.0"}), &other), invalid, "is newer");
  CHECK_FAILS(chartplan_chart_load(context, "{}", NULL, &chart), invalid, "source: needs exactly one of");
  CHECK_FAILS(chartplan_chart_load(context, JSON({"files": [{"path": "a"}]}), NULL, &chart), invalid, "files[0]");
  CHECK_FAILS(chartplan_cluster_open(context, JSON({"tokn": "hunter2"}), &cluster), invalid, "tokn");
  CHECK_FAILS(chartplan_cluster_open(context, JSON({"unknown": true, "token": "hunter2"}), &cluster), invalid, "token");
  CHECK_FAILS(chartplan_cluster_open(context, JSON({"exec": {"command": "x", "env": {"A": ["hunter2"]}}}), &cluster),
                                                   invalid, "exec.env.A: must be a string");
  CHECK_FAILS(chartplan_format(context, "{}", JSON({"format": "hunter2"}), &result), invalid, "format: must be one of");
  CHECK_FAILS(chartplan_format(context, "hunter2", NULL, &result), invalid, "plan");
  CHECK_FAILS(chartplan_format(context, "\"\xFF\"", NULL, &result), invalid, "plan: is not valid UTF-8");
  CHECK_FAILS(chartplan_canonicalize(context, "{}", NULL, &result), invalid, "manifests: is required");
  CHECK_FAILS(chartplan_diff(context, JSON({"before": {"text": ""}}), NULL, &result), invalid, "after: is required");
}

static void a_cluster_is_never_guessed(void) {
  chartplan_cluster* cluster = NULL;
  CHECK_FAILS(chartplan_cluster_open(context, "{}", &cluster), "kubeconfig", "");
}

static void null_is_the_same_as_absent(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  CHECK_EQUAL(planned(chart, JSON({"format_version": "1.0", "name": "web", "namespace": null, "values": null})),
                      planned(chart, JSON({"name": "web"})));
}

static void each_name_of_a_helm_version_keeps_its_meaning(void) {
  static const char* const names[][2] = {{"3", "3.19.0"}, {"\"3\"", "3.19.0"}, {"\"3.19.0\"", "3.19.0"},
                                         {"4", "4.2.0"},  {"\"4\"", "4.2.0"},  {"\"4.2.0\"", "4.2.0"}};
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  for (size_t i = 0; i < COUNT(names); ++i) {
    char request[64];
    char member[64];
    snprintf(request, sizeof request, "{\"name\": \"web\", \"helm_version\": %s}", names[i][0]);
    snprintf(member, sizeof member, "\"helm_version\":\"%s\"", names[i][1]);
    CHECK_HAS(planned(chart, request), member);
  }
}

#define WITH_SETTING(members) "{\"name\": \"web\", \"set_values\": [{\"path\": \"a\", " members "}]}"
#define NULL_MARKED(mark) "\"value\": null, \"marks\": [{\"pointer\": \"\", \"" mark "\": true}]"

static void the_null_of_a_setting_takes_marks(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  CHECK_EQUAL(planned(chart, WITH_SETTING(NULL_MARKED("unknown"))), planned(chart, WITH_SETTING("\"unknown\": true")));
  CHECK_EQUAL(planned(chart, WITH_SETTING(NULL_MARKED("sensitive"))),
              planned(chart, WITH_SETTING("\"value\": null, \"sensitive\": true")));

  const char* beside_content = WITH_SETTING("\"text\": \"hunter2\", " NULL_MARKED("sensitive"));
  CHECK_FAILS(error_of(chartplan_plan, (chartplan_release){.request = beside_content, .chart = chart}),
              "invalid_request", "set_values[0].marks: goes only with `value`");
}

static void endless_nesting_is_refused(void) {
  const size_t depth = 1000000;
  char* json = calloc(depth + 1, 1);
  memset(json, '[', depth);
  CHECK_FAILS(error_of(chartplan_plan, (chartplan_release){.request = json}), "limit", "`nesting`");
  free(json);
}

void run_request_tests(void) {
  RUN(a_bad_request_names_its_field_and_repeats_no_value);
  RUN(every_other_kind_of_request_is_as_strict);
  RUN(a_cluster_is_never_guessed);
  RUN(null_is_the_same_as_absent);
  RUN(each_name_of_a_helm_version_keeps_its_meaning);
  RUN(the_null_of_a_setting_takes_marks);
  RUN(endless_nesting_is_refused);
}
