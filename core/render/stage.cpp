#include "core/render/stage.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/chart/effective.h"
#include "core/chart/file_path.h"
#include "core/render/objects/objects.h"
#include "core/value/go_type.h"

namespace chartplan::render {
namespace {

// Only the root's constraint counts. With an unknown cluster the check waits for a later render.
void check_kube_version(const chart::Metadata& metadata, const Value& capabilities, const HelmVersion& helm) {
  const Value& kube_version = capabilities.object().fields().front().value;
  const Value version = find_method(kube_version, "String")->body(kube_version, {});
  if (metadata.kube_version.empty() || !version.is_string()) return;
  if (chart::is_in_range(version.string(), metadata.kube_version, helm)) return;
  throw Error(
      ErrorCode::chart,
      concat("the chart requires kubeVersion ", metadata.kube_version, ", and Kubernetes is ", version.string()),
      {.file = metadata.name + "/Chart.yaml"})
      .advising(Remedy::kube_version);
}

// What the charts of one render share.
struct Staging {
  const HelmVersion& helm;
  Value release;
  Value capabilities;
  std::vector<TemplateFile> files = {};

  // Returns the chart's dot.
  Value add(const chart::Member& member, const Value& values, bool is_root) {
    const Nesting nesting;
    const Value subcharts = Value::of_map();
    for (const chart::Member& subchart : member.subcharts) {
      const std::string& name = subchart.metadata.name;
      subcharts.map().set(name, add(subchart, values[name], false));
    }
    Value dot = Value::of_map({
        {"Capabilities", capabilities},
        {"Chart", make_chart_object(member.metadata, is_root, helm)},
        {"Files", make_files_object(member.chart->files, helm)},
        {"Release", release},
        {"Subcharts", subcharts},
        {"Values", with_values_methods(values, helm)},
    });
    add_templates(member, with_values_methods(dot, helm));
    return dot;
  }

  void add_templates(const chart::Member& member, const Value& dot) {
    check_collection_size(files.size() + member.chart->templates.size());
    for (const chart::File& file : member.chart->templates) {
      const bool is_partial = chart::base_name(file.path).starts_with('_');
      if (member.metadata.is_library() && !is_partial) continue;
      files.push_back({concat(member.path, '/', file.path), file.content, dot, is_partial,
                       file.path.ends_with("NOTES.txt"), member.path + "/templates", member.chart});
    }
  }
};

// The deepest first, so that a parent's definitions replace those of its subcharts. Of equal paths, the last stays.
void put_in_helm_order(std::vector<TemplateFile>& files) {
  std::map<std::pair<std::ptrdiff_t, std::string_view>, TemplateFile*, std::greater<>> order;
  for (TemplateFile& file : files) order[{std::ranges::count(file.path, '/'), file.path}] = &file;
  std::vector<TemplateFile> ordered;
  ordered.reserve(order.size());
  for (const auto& [rank, file] : order) ordered.push_back(std::move(*file));
  files = std::move(ordered);
}

}  // namespace

Stage prepare(const Inputs& inputs, const Decide& decide) {
  const HelmVersion& helm = *inputs.helm;
  Staging staging{helm, make_release_object(inputs.release), make_capabilities_object(inputs.capabilities, helm)};
  chart::Effective effective = chart::settle(*inputs.chart, inputs.values, inputs.secrecy, helm, decide);
  if (!inputs.skip_schema_validation)
    chart::check_schemas(effective, chart::schema::options_for(helm, inputs.fetch_schema));
  check_kube_version(effective.root.metadata, staging.capabilities, helm);

  Stage stage{.warnings = std::move(effective.warnings),
              .notes_path = effective.root.path + "/templates/NOTES.txt",
              .values = effective.values};
  staging.add(effective.root, stage.values, true);
  stage.files = std::move(staging.files);
  put_in_helm_order(stage.files);
  stage.crds = chart::crds_of(effective.root);
  return stage;
}

void enter(const TemplateFile& file) {
  const Value about = Value::of_map({{"BasePath", file.base_path}, {"Name", file.path}});
  file.dot.map().set("Template", about.viewed_as(file.dot.view()));
}

}  // namespace chartplan::render
