/* What the tests of the C ABI share. They are plain C99, and link the shared library as any C program would. */
#ifndef CHARTPLAN_TESTS_CAPI_CHECK_H
#define CHARTPLAN_TESTS_CAPI_CHECK_H

#include <chartplan.h>

/* JSON without the backslashes. */
#define JSON(...) #__VA_ARGS__

#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(text, expected) check_text((text), (expected), match_whole, __FILE__, __LINE__)
#define CHECK_HAS(text, part) check_text((text), (part), match_part, __FILE__, __LINE__)
#define CHECK_LACKS(text, part) check_text((text), (part), match_absent, __FILE__, __LINE__)

/* These two free the error. A failure must have that code, and that part in its message, and must not hold SECRET. */
#define CHECK_OK(call) check_error((call), "", "", __FILE__, __LINE__)
#define CHECK_FAILS(call, code, part) check_error((call), (code), (part), __FILE__, __LINE__)
#define SECRET "hunter2"

#define RUN(test) run_test(test, #test)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum Match { match_whole, match_part, match_absent };
void check_true(bool condition, const char* spelling, const char* file, int line);
void check_text(const char* text, const char* expected, enum Match match, const char* file, int line);
void check_error(chartplan_error* error, const char* code, const char* part, const char* file, int line);
void run_test(void (*test)(void), const char* name);

/* With the default limits. */
extern chartplan_context* context;

/* The chart "demo" with one template, templates/t.yaml, whose text is given as a JSON string. */
chartplan_chart* chart_with(const char* template_json);

/* A ConfigMap that holds all the values as JSON, and one that holds each of `a`, `b` and `c` by itself. */
#define CONFIG_MAP "apiVersion: v1\\nkind: ConfigMap\\nmetadata: {name: demo}\\ndata:\\n"
#define ECHO_TEMPLATE "\"" CONFIG_MAP "  values: '{{ toJson .Values }}'\""
#define ABC_TEMPLATE "\"" CONFIG_MAP "  a: '{{ .Values.a }}'\\n  b: '{{ .Values.b }}'\\n  c: '{{ .Values.c }}'\""

/* The result of a call that has to succeed. It lasts until the test ends. */
typedef chartplan_error* (*ReleaseFunction)(const chartplan_context*, const chartplan_release*,
                                            const chartplan_control*, chartplan_result**);
const chartplan_result* result_of(ReleaseFunction function, chartplan_release release);
const char* rendered(const chartplan_chart* chart, const char* request);
const char* planned(const chartplan_chart* chart, const char* request);

/* The error of a call that has to fail. */
chartplan_error* error_of(ReleaseFunction function, chartplan_release release);

/* A cluster with no release, and one ConfigMap for `lookup` to find. */
void read_small_cluster(void* user_data, const char* path, const char* accept, chartplan_reply* reply);

void run_convention_tests(void);
void run_request_tests(void);
void run_values_tests(void);
void run_plan_tests(void);
void run_callback_tests(void);
void run_options_tests(void);
void run_set_tests(void);
void run_limit_tests(void);
void run_thread_tests(void);

#endif
