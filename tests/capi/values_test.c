#include "check.h"

static void structured_values_and_documents_merge_in_order(void) {
  const char* request =
      JSON({"name": "web",
                              "values": [{"text": "m: {a: 1, b: 1}"}, {"value": {"m": {"b": 2, "c": 2}}},
                                         {"text": "m: {c: 3, d: 3}"}],
                              "set": ["m.d=4,m.e=4"], "set_values": [{"path": "m.e", "value": [5]}]});
  CHECK_HAS(rendered(chart_with(ECHO_TEMPLATE), request), JSON({"m":{"a":1,"b":2,"c":3,"d":4,"e":[5]}}));
}

static void a_setting_is_never_parsed(void) {
  const char* request =
      JSON({"name": "web", "set_values": [{"path": "a\\.b", "text": "{1,2},other=1"},
                                                            {"path": "n", "value": null}]});
  CHECK_HAS(rendered(chart_with(ECHO_TEMPLATE), request), JSON({"a.b":"{1,2},other=1","n":null}));
}

static void a_document_may_be_any_bytes(void) {
  const char* utf16_with_bom = JSON({"name": "web", "values": [{"base64": "//5hADoAIAAxAAoA"}]});
  CHECK_HAS(rendered(chart_with(ECHO_TEMPLATE), utf16_with_bom), JSON({"a":1}));
}

static void a_value_that_looks_like_a_mark_is_a_value(void) {
  const char* request = JSON({"name": "web", "values": [{"value": {"unknown": true, "x": {"sensitive": true}}}]});
  const char* plan = planned(chart_with(ECHO_TEMPLATE), request);
  CHECK_HAS(plan, JSON("unknown":[]));
  CHECK_HAS(plan, JSON("sensitive":[]));
}

static void marks_go_where_their_pointers_say(void) {
  const char* request = JSON({"name": "web", "values": [{"value": {"a": null, "b": "hunter2", "c": "plain"},
                              "marks": [{"pointer": "/a", "unknown": true}, {"pointer": "/b", "sensitive": true}]}]});
  const char* plan = planned(chart_with(ABC_TEMPLATE), request);
  CHECK_HAS(plan, JSON("unknown":["/data/a"]));
  CHECK_HAS(plan, JSON("sensitive":["/data/b"]));
  CHECK_HAS(plan, JSON("c":"plain"));
  CHECK_LACKS(plan, SECRET);
}

static void an_unknown_is_named_by_its_path_in_the_values(void) {
  const char* request = JSON({"name": "web", "values": [{"value": {"a.b/c": [0, {"d": null}]},
                              "marks": [{"pointer": "/a.b~1c/1/d", "unknown": true}]}]});
  const chartplan_release release = {.request = request, .chart = chart_with(ABC_TEMPLATE)};
  CHECK_FAILS(error_of(chartplan_render, release), "invalid_request", "a\\.b/c[1].d: is unknown");
}

static void every_way_to_mark_a_secret_masks_it(void) {
  static const char* const requests[] = {
      JSON({"name": "web", "values": [{"text": "a: hunter2", "sensitive": true}]}),
            JSON({"name": "web", "values": [{"value": {"a": "hunter2"}, "sensitive": true}]}),
                  JSON({"name": "web", "values": [{"value": {"a": "hunter2"}, "marks": [{"pointer": "", "sensitive": true}]}]}),
                        JSON({"name": "web", "set_values": [{"path": "a", "text": "hunter2", "sensitive": true}]}),
                              JSON({"name": "web", "set_values": [{"path": "a", "value": ["hunter2"],
                                           "marks": [{"pointer": "/0", "sensitive": true}]}]}),
                                                  JSON({"name": "web", "set": ["a=hunter2"], "sensitive_paths": ["a"]}),
                                                        JSON({"name": "web", "set": ["a=hunter2"], "sensitive_keys": ["A*"]}),
                                                        };
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  for (size_t i = 0; i < COUNT(requests); ++i) {
    CHECK_HAS(rendered(chart, requests[i]), SECRET);
    CHECK_LACKS(planned(chart, requests[i]), SECRET);
  }
}

static void an_unknown_document_makes_the_plan_incomplete(void) {
  const chartplan_chart* chart = chart_with(ABC_TEMPLATE);
  const char* by_field = JSON({"name": "web", "values": [{"unknown": true}]});
  const char* by_mark = JSON({"name": "web", "values": [{"value": {}, "marks": [{"pointer": "", "unknown": true}]}]});
  CHECK_HAS(planned(chart, by_field), JSON("complete":false));
  CHECK_EQUAL(planned(chart, by_mark), planned(chart, by_field));
  CHECK_FAILS(error_of(chartplan_render, (chartplan_release){.request = by_field, .chart = chart}), "invalid_request",
              "values[0]: is unknown");
}

static void a_document_that_cannot_be_read_is_named(void) {
  chartplan_release release = {.request = JSON({"name": "web", "values": [{"file": "absent.yaml"}]}),
                                                .chart = chart_with(ABC_TEMPLATE)};
  CHECK_FAILS(error_of(chartplan_plan, release), "file", "absent.yaml");
  release.request = JSON({"name": "web", "values": [{"text": "a: 1"}, {"text": "a: [hunter2", "sensitive": true}]});
  CHECK_FAILS(error_of(chartplan_plan, release), "values", "values[1]");
}

void run_values_tests(void) {
  RUN(structured_values_and_documents_merge_in_order);
  RUN(a_setting_is_never_parsed);
  RUN(a_document_may_be_any_bytes);
  RUN(a_value_that_looks_like_a_mark_is_a_value);
  RUN(marks_go_where_their_pointers_say);
  RUN(an_unknown_is_named_by_its_path_in_the_values);
  RUN(every_way_to_mark_a_secret_masks_it);
  RUN(an_unknown_document_makes_the_plan_incomplete);
  RUN(a_document_that_cannot_be_read_is_named);
}
