#include "core/render/render.h"

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/release.h"
#include "capi/request/schema_tables.h"
#include "core/base/strings.h"
#include "core/release/stored_json.h"
#include "core/remote/kubeconfig/kubeconfig.h"
#include "core/render/listing.h"
#include "core/value/marks.h"

namespace chartplan::capi {
namespace {

[[noreturn]] void refuse_for_render(std::string field) {
  throw Error(ErrorCode::invalid_request, "can be planned, but not rendered", {.field = std::move(field)});
}

Value revealed_content(const Value& text, std::vector<Value::Entry> fields = {}) {
  return content_of(reveal(text).string_or(), std::move(fields));
}

Value rendered_documents(const std::vector<render::Document>& manifests) {
  return release::list_of(manifests, [](const render::Document& manifest) {
    return revealed_content(manifest.text, {{"source", manifest.source}});
  });
}

// As in Helm, a kubeconfig that cannot be read stops no render.
void take_context_namespace(const std::string& path, const std::string& context, render::Inputs& inputs) {
  try {
    const auto kubeconfig =
        remote::load_kubeconfig(path.empty() ? remote::default_kubeconfig_paths() : std::vector{path});
    if (std::string name = remote::namespace_of_context(kubeconfig, context); !name.empty())
      inputs.release.namespace_name = std::move(name);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kubeconfig) throw;
    inputs.warnings.push_back({NoticeCode::render, concat("the namespace is default, since ", error.what())});
  }
}

chartplan_result render_release(const chartplan_release& release) {
  required(release.chart, "release.chart");
  if (release.cluster != nullptr) refuse_for_render("release.cluster");
  if (release.post_render != nullptr) refuse_for_render("release.post_render");

  Fields request = Fields::of_request(release.request, "request", schema::render);
  const render::ListingOptions options{.include_crds = request["include_crds"].boolean(),
                                       .no_hooks = request["no_hooks"].boolean(),
                                       .skip_tests = request["skip_tests"].boolean(),
                                       .show_only = request["show_only"].strings()};
  const bool list_documents = request["list_documents"].boolean();
  const bool list_files = request["list_files"].boolean();
  const bool asks_context = request["context_namespace"].boolean() && request["namespace"].string().empty();
  const std::string kubeconfig = request["kubeconfig"].string();
  const std::string context = request["kube_context"].string();
  render::Inputs inputs = read_inputs(request, release);
  if (asks_context) take_context_namespace(kubeconfig, context, inputs);
  if (const std::vector<Source> unknowns = sources_of(inputs.values); !unknowns.empty()) {
    throw Error(ErrorCode::invalid_request, "is unknown, so the release can be planned, but not rendered",
                {.object = "the values", .field = unknowns.front().name});
  }

  render::Draws draws;
  const render::Output output = render::render(inputs, draws, render::Depth::head);
  Notices warnings = inputs.warnings;
  warnings.insert(warnings.end(), output.warnings.begin(), output.warnings.end());

  std::vector<Value::Entry> fields{
      {"notes", revealed_content(output.notes)},
      {"warnings", release::list_of(warnings, [](const Notice& it) { return it.message; })}};
  if (list_documents) {
    fields.push_back({"manifests", rendered_documents(output.manifests)});
    fields.push_back({"hooks", rendered_documents(output.hooks)});
    fields.push_back({"crds", rendered_documents(output.crds)});
  }
  if (list_files) {
    fields.push_back(
        {"files", release::list_of(render::listing_files(output, options), [](const render::ListedFile& file) {
           return content_of(file.text, {{"path", file.path}});
         })});
  }
  return {.json = result_json(std::move(fields)), .output = render::listing(output, options, *inputs.helm)};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_render(const chartplan_context* context, const chartplan_release* release,
                                  const chartplan_control* control, chartplan_result** result) {
  return capi::call(context, control, result, "result",
                    [&] { return capi::render_release(*capi::required(release, "release")); });
}
