/* chartplan tells what a Helm release will change, and then holds the apply to that. This is its whole interface.
 *
 * Requests   Options go in, and answers come out, as JSON. docs/requests.md has the rules, and every field is in
 *            request.schema.json. What JSON cannot hold, such as a callback, is set in a chartplan_options. Later
 *            versions add fields, setters and functions; the types and functions below never change.
 *
 * Errors     A function that can fail returns a chartplan_error, or NULL if it succeeded. On failure, what it would
 *            have made is set to NULL, and every handle stays usable. No exception or abort leaves the library.
 *            A pointer may be NULL only where its comment says so; any other NULL is an `invalid_request` error.
 *            Functions that cannot fail take a NULL handle for an empty one.
 *
 * Ownership  The caller owns each handle and error that it is given, and frees it with the matching _free function,
 *            in any order, once no call is using it. The library keeps no pointer to an argument after a call returns,
 *            but for the callbacks and user data of options and of chartplan_cluster_open_reader().
 *
 * Strings    A `const char*` with no size is UTF-8 and ends with a NUL. A string that a function returns is never NULL,
 *            and lives as long as the handle that it came from. One that a callback gets lives until that returns.
 *
 * Threads    Any handle but a reply, and options that are being set, may be used from many threads at once. A call
 *            does its work on a thread of the library's own and waits for it, so it needs little of the caller's stack.
 *            Callbacks run on those threads. They may call the library, and must return normally. No thread outlives
 *            its call, and the library installs no signal handler and prints nothing.
 *
 * Secrets    Plans, reports and errors hold none. The results of chartplan_render(), chartplan_resolve(),
 *            chartplan_set_describe() and chartplan_set_render() do. What chartplan_apply() passes on of Helm's
 *            output is masked.
 */
#ifndef CHARTPLAN_H
#define CHARTPLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define CHARTPLAN_API __attribute__((visibility("default")))
#else
#define CHARTPLAN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The newest version of requests that this header's library reads. */
#define CHARTPLAN_FORMAT_VERSION "1.0"

typedef struct chartplan_error chartplan_error;
typedef struct chartplan_result chartplan_result;
typedef struct chartplan_context chartplan_context;           /* limits and options; never changed */
typedef struct chartplan_options chartplan_options;           /* callbacks and handles for a context */
typedef struct chartplan_cancellation chartplan_cancellation; /* stops the calls that were given it */
typedef struct chartplan_chart chartplan_chart;               /* loaded once, and never changed */
typedef struct chartplan_cluster chartplan_cluster;           /* credentials, connections and discovery */
typedef struct chartplan_set chartplan_set;                   /* releases, read once and never changed */
typedef struct chartplan_reply chartplan_reply;               /* where a callback leaves its answer */

/* The library's version, such as "0.1.0". */
CHARTPLAN_API const char* chartplan_version(void);
/* What the library supports: Helm versions, formats, the fields of each request, and features. */
CHARTPLAN_API chartplan_error* chartplan_describe(chartplan_result** result);

/* ---- Errors ---- */

/* A stable name such as "template_syntax". Later versions may add names. */
CHARTPLAN_API const char* chartplan_error_code(const chartplan_error* error);
/* For people, with the location in it. It may hold control characters from a chart: escape them for a terminal. */
CHARTPLAN_API const char* chartplan_error_message(const chartplan_error* error);
/* The location: a place in a file, or a field of an object or a request. Parts that do not apply are "" or 0. */
CHARTPLAN_API const char* chartplan_error_file(const chartplan_error* error);
CHARTPLAN_API int chartplan_error_line(const chartplan_error* error);
CHARTPLAN_API int chartplan_error_column(const chartplan_error* error);
CHARTPLAN_API const char* chartplan_error_object(const chartplan_error* error);
CHARTPLAN_API const char* chartplan_error_field(const chartplan_error* error);
CHARTPLAN_API void chartplan_error_free(chartplan_error* error);

/* ---- Results ---- */

/* A JSON object with a `format_version`. */
CHARTPLAN_API const char* chartplan_result_json(const chartplan_result* result);
/* The bytes that the call made, if it makes any, followed by a NUL that `size` does not count. `size` may be NULL. */
CHARTPLAN_API const char* chartplan_result_output(const chartplan_result* result, size_t* size);
/* Whether the plan, resolution or diff has anything to apply. */
CHARTPLAN_API bool chartplan_result_has_changes(const chartplan_result* result);
CHARTPLAN_API void chartplan_result_free(chartplan_result* result);

/* ---- Contexts and their options ---- */

/* `options` is JSON, and may be NULL. */
CHARTPLAN_API chartplan_error* chartplan_context_new(const char* options, chartplan_context** context);
CHARTPLAN_API void chartplan_context_free(chartplan_context* context);

CHARTPLAN_API chartplan_error* chartplan_cancellation_new(chartplan_cancellation** cancellation);
/* Running and later calls with this cancellation end with the error `cancelled`. Safe in a signal handler. */
CHARTPLAN_API void chartplan_cancel(chartplan_cancellation* cancellation);
CHARTPLAN_API void chartplan_cancellation_free(chartplan_cancellation* cancellation);

/* `done` of `total` units of a `stage` are finished; `total` is 0 if it is not known. One call never runs it twice at
 * once. */
typedef void (*chartplan_progress_fn)(void* user_data, const char* stage, const char* subject, uint64_t done,
                                      uint64_t total);

/* New options have nothing set. A setter takes NULL to unset. */
CHARTPLAN_API chartplan_error* chartplan_options_new(chartplan_options** options);
CHARTPLAN_API void chartplan_options_set_cancellation(chartplan_options* options,
                                                      const chartplan_cancellation* cancellation);
CHARTPLAN_API void chartplan_options_set_progress(chartplan_options* options, chartplan_progress_fn progress,
                                                  void* user_data);
CHARTPLAN_API void chartplan_options_free(chartplan_options* options);

/* A context with the limits of `context`, and with a copy of these options in place of its own. That is how options
 * reach every function. It costs one allocation, so it can be made for a single call. */
CHARTPLAN_API chartplan_error* chartplan_context_with_options(const chartplan_context* context,
                                                              const chartplan_options* options,
                                                              chartplan_context** derived);

/* A short way to set these two options for one call. What is NULL, or all if the pointer is, stays the context's. */
typedef struct chartplan_control {
  const chartplan_cancellation* cancellation;
  chartplan_progress_fn progress;
  void* progress_data;
} chartplan_control;

/* ---- Replies ---- */

/* A callback calls one of these two before it returns. Both copy. `status` is HTTP's; a post-renderer gives 0. */
CHARTPLAN_API void chartplan_reply_set(chartplan_reply* reply, int status, const void* body, size_t size);
/* The message goes into the call's error as it is, so keep credentials and manifests out of it. */
CHARTPLAN_API void chartplan_reply_fail(chartplan_reply* reply, const char* message);
/* Whether the call that waits for this reply was cancelled. Any thread may ask, until the callback returns. */
CHARTPLAN_API bool chartplan_reply_is_cancelled(const chartplan_reply* reply);

/* ---- Charts ---- */

/* From where `source` says: {"path": "charts/web"}. */
CHARTPLAN_API chartplan_error* chartplan_chart_load(const chartplan_context* context, const char* source,
                                                    const chartplan_control* control, chartplan_chart** chart);
/* From the bytes of a .tgz file. */
CHARTPLAN_API chartplan_error* chartplan_chart_load_archive(const chartplan_context* context, const void* archive,
                                                            size_t size, const chartplan_control* control,
                                                            chartplan_chart** chart);
/* Its Chart.yaml, digest and origin. */
CHARTPLAN_API chartplan_error* chartplan_chart_describe(const chartplan_context* context, const chartplan_chart* chart,
                                                        chartplan_result** result);
CHARTPLAN_API void chartplan_chart_free(chartplan_chart* chart);

/* ---- Clusters, which only chartplan_apply() changes ---- */

/* From a kubeconfig, from explicit credentials, or {"unknown": true}. It asks the server nothing yet. */
CHARTPLAN_API chartplan_error* chartplan_cluster_open(const chartplan_context* context, const char* settings,
                                                      chartplan_cluster** cluster);

/* Does one GET of the API server, such as "/api/v1/namespaces/apps/secrets?limit=500", with that Accept header.
 * Any HTTP status is a reply; fail only if none came. Called from many threads at once. */
typedef void (*chartplan_read_fn)(void* user_data, const char* path, const char* accept, chartplan_reply* reply);

/* The host does the reads, with its own credentials. `settings` and `user_data` may be NULL. */
CHARTPLAN_API chartplan_error* chartplan_cluster_open_reader(const chartplan_context* context, const char* settings,
                                                             chartplan_read_fn read, void* user_data,
                                                             chartplan_cluster** cluster);

/* Sends one POST, PUT or PATCH to the API server, with that Content-Type, and accepts JSON. The path already has
 * dryRun=All in its query, so the server keeps nothing: send it as it is. The body holds secrets. The rest is as for a
 * read. */
typedef void (*chartplan_dry_run_fn)(void* user_data, const char* method, const char* path, const char* content_type,
                                     const char* body, size_t size, chartplan_reply* reply);

/* For the server check. Only chartplan_cluster_open_reader() heeds it, and the cluster keeps it from then on. A reader
 * that was opened without one is sent no dry run. */
CHARTPLAN_API void chartplan_options_set_dry_run(chartplan_options* options, chartplan_dry_run_fn dry_run,
                                                 void* user_data);

/* The same for a POST, PUT, PATCH or DELETE that the server is to keep. The body may be empty, or not be text. */
typedef chartplan_dry_run_fn chartplan_write_fn;

/* For an apply on a reader, which heeds it as it does the dry runs. Helm's own requests then go through the two
 * callbacks, and nothing but chartplan_apply() calls this one. */
CHARTPLAN_API void chartplan_options_set_write(chartplan_options* options, chartplan_write_fn write, void* user_data);

CHARTPLAN_API void chartplan_cluster_free(chartplan_cluster* cluster);

/* ---- Releases ---- */

/* Replies with the YAML documents to install in place of these, which hold secrets. May be called more than once. */
typedef void (*chartplan_post_render_fn)(void* user_data, const char* manifests, size_t size, chartplan_reply* reply);

typedef struct chartplan_release {
  const char* request;                  /* {"name": "web", "values": [...]} */
  const chartplan_chart* chart;         /* may be NULL for an uninstall or a rollback */
  const chartplan_cluster* cluster;     /* NULL to work offline */
  chartplan_post_render_fn post_render; /* may be NULL */
  void* post_render_data;
} chartplan_release;

/* The output is what `helm template` prints. It takes no cluster, no post-renderer and no unknown value. */
CHARTPLAN_API chartplan_error* chartplan_render(const chartplan_context* context, const chartplan_release* release,
                                                const chartplan_control* control, chartplan_result** result);

/* The JSON is the plan, which is safe to store and to show. */
CHARTPLAN_API chartplan_error* chartplan_plan(const chartplan_context* context, const chartplan_release* release,
                                              const chartplan_control* control, chartplan_result** result);

/* Plans `count` releases on all cores, and sets either results[i] or errors[i] for each. If it returns an error of its
 * own, it planned nothing. With a count of 0, the three arrays may be NULL. */
CHARTPLAN_API chartplan_error* chartplan_plan_many(const chartplan_context* context, const chartplan_release* releases,
                                                   size_t count, const chartplan_control* control,
                                                   chartplan_result** results, chartplan_error** errors);

/* The JSON is the plan of `head` as an upgrade of what `base` would have installed: what a pull request changes.
 * Neither has a cluster or a previous state, and either may have unknown and sensitive values. */
CHARTPLAN_API chartplan_error* chartplan_compare(const chartplan_context* context, const chartplan_release* base,
                                                 const chartplan_release* head, chartplan_result** result);

/* For a release whose inputs are all known. The output is the frozen chart, a .tgz file for Helm to install. The error
 * is `refused` if that would not be what `plan` showed, or, with the field "blockers" and no object, if the apply is
 * certain to fail. `plan` may be NULL, to take whatever a plan made now shows. */
CHARTPLAN_API chartplan_error* chartplan_resolve(const chartplan_context* context, const chartplan_release* release,
                                                 const char* plan, const chartplan_control* control,
                                                 chartplan_result** result);

/* Strikes the `secrets` of a resolution from what an installer of the host's own printed. The output is that text. */
CHARTPLAN_API chartplan_error* chartplan_mask(const chartplan_context* context, const char* request,
                                              chartplan_result** result);

/* Resolves, and then has Helm install, upgrade, roll back or uninstall the release, on its cluster. The JSON has the
 * final `plan`, the `revision` and the masked `notes`. The errors are those of chartplan_resolve(), after which nothing
 * has changed, and `helm`. A cancellation asks Helm to stop, and waits for it. Progress has the stages "resolve" and
 * "helm". */
CHARTPLAN_API chartplan_error* chartplan_apply(const chartplan_context* context, const chartplan_release* release,
                                               const char* plan, chartplan_result** result);

typedef void (*chartplan_text_fn)(void* user_data, const char* text);

/* An apply gives it the final plan as JSON, before Helm starts. To cancel from there leaves everything as it was. */
CHARTPLAN_API void chartplan_options_set_final_plan(chartplan_options* options, chartplan_text_fn final_plan,
                                                    void* user_data);
/* An apply gives it each line that Helm prints, as it comes: masked, and with no line break. It may hold control
 * characters. */
CHARTPLAN_API void chartplan_options_set_output(chartplan_options* options, chartplan_text_fn output, void* user_data);

/* What differs between two revisions of a release, as Helm stored them. The JSON has the format of a plan. */
CHARTPLAN_API chartplan_error* chartplan_diff_revisions(const chartplan_context* context,
                                                        const chartplan_cluster* cluster, const char* request,
                                                        chartplan_result** result);

/* Where one field of the release comes from. `object` is such as "Deployment/web", and `field` such as "spec.replicas"
 * or a JSON Pointer. The request is that of a plan. The output has the JSON as text, and both are safe to show. */
CHARTPLAN_API chartplan_error* chartplan_explain(const chartplan_context* context, const chartplan_release* release,
                                                 const char* object, const char* field, chartplan_result** result);

/* The output is a stored plan or diff as text, Markdown or HTML. `options` may be NULL, for plain text. */
CHARTPLAN_API chartplan_error* chartplan_format(const chartplan_context* context, const char* plan, const char* options,
                                                chartplan_result** result);

/* The same for `count` plans: one report that starts with a line for each. `titles` tell apart plans of one release,
 * such as for two clusters. That array may be NULL, and so may any of its items, and `plans` if the count is 0. The
 * result has changes if any plan has. */
CHARTPLAN_API chartplan_error* chartplan_format_many(const chartplan_context* context, const char* const* plans,
                                                     const char* const* titles, size_t count, const char* options,
                                                     chartplan_result** result);

/* The JSON has those `notices` of a stored plan that the request names: {"fail_on": ["volume_deleted", "blocked"]}.
 * With the same field in a release's request, chartplan_resolve() is `refused` for them, with the field "fail_on". */
CHARTPLAN_API chartplan_error* chartplan_gate(const chartplan_context* context, const char* plan, const char* request,
                                              chartplan_result** result);

/* The output is a saved plan's bytes as the string that the functions above take. They are read as a values file is:
 * UTF-8, or UTF-16 with a byte order mark. `name` is for errors. */
CHARTPLAN_API chartplan_error* chartplan_decode_text(const chartplan_context* context, const char* name,
                                                     const char* bytes, size_t size, chartplan_result** result);

/* ---- Release sets ---- */

/* Reads a helmfile: {"file": "helmfile.yaml", "environment": "production"}. `request` may be NULL. It reads files and
 * environment variables and runs sops, but fetches no chart and asks no cluster. */
CHARTPLAN_API chartplan_error* chartplan_set_load_helmfile(const chartplan_context* context, const char* request,
                                                           chartplan_set** set);
/* The JSON has its `releases`, each with its values, secrets included. The output has them as YAML. */
CHARTPLAN_API chartplan_error* chartplan_set_describe(const chartplan_context* context, const chartplan_set* set,
                                                      chartplan_result** result);
CHARTPLAN_API void chartplan_set_free(chartplan_set* set);

/* The functions below load each chart once and work on all cores. `request` may be NULL. Progress counts releases, and
 * its subject is the id of the one that has just ended. If any release fails, so does the call. */

/* The output is what `helmfile template` prints, secrets included. */
CHARTPLAN_API chartplan_error* chartplan_set_render(const chartplan_context* context, const chartplan_set* set,
                                                    const char* request, chartplan_result** result);

typedef struct chartplan_set_cluster {
  const char* kube_context; /* NULL or "" for the releases that name none */
  const chartplan_cluster* cluster;
} chartplan_set_cluster;

/* The JSON is the set's plan, which chartplan_format() and chartplan_gate() take too. Each release is planned against
 * its cluster as the releases before it will leave it. A kube context that is not among the `count` clusters is opened
 * by the request's `cluster_settings`. With neither, it works offline. `clusters` may be NULL if the count is 0. */
CHARTPLAN_API chartplan_error* chartplan_set_plan(const chartplan_context* context, const chartplan_set* set,
                                                  const char* request, const chartplan_set_cluster* clusters,
                                                  size_t count, chartplan_result** result);

/* The JSON is the plan of `head` as if `base` had been applied, with no cluster: what a pull request changes. */
CHARTPLAN_API chartplan_error* chartplan_set_compare(const chartplan_context* context, const chartplan_set* base,
                                                     const chartplan_set* head, const char* request,
                                                     chartplan_result** result);

/* Checks every release as chartplan_resolve() does, gives the set's plan to the option `final_plan`, and then applies
 * each release in its turn. An error after that says which were applied, and the same call goes on from there. `plan`
 * may be NULL. The JSON has the final `plan`, and `releases` with the `revision` and the masked `notes` of each. */
CHARTPLAN_API chartplan_error* chartplan_set_apply(const chartplan_context* context, const chartplan_set* set,
                                                   const char* request, const chartplan_set_cluster* clusters,
                                                   size_t count, const char* plan, chartplan_result** result);

/* ---- Manifests, with no chart ---- */

/* The form in which spellings that Kubernetes does not tell apart are the same. The output has it as YAML. */
CHARTPLAN_API chartplan_error* chartplan_canonicalize(const chartplan_context* context, const char* request,
                                                      const chartplan_control* control, chartplan_result** result);

/* What differs between two sets of manifests, field by field. The JSON has the format of a plan. */
CHARTPLAN_API chartplan_error* chartplan_diff(const chartplan_context* context, const char* request,
                                              const chartplan_control* control, chartplan_result** result);

#ifdef __cplusplus
}
#endif

#endif /* CHARTPLAN_H */
