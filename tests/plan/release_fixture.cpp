#include "tests/plan/release_fixture.h"

#include "core/chart/load.h"
#include "core/manifest/path.h"
#include "core/plan/json/plan_names.h"
#include "core/plan/report/report.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {
namespace {

std::string outline_field(std::string_view prefix, const manifest::FieldChange& field) {
  const auto side = [](const Value& value) { return value.is_nil() ? "-" : display(value); };
  return concat("\n  ", prefix, manifest::describe(field.path), ": ", side(field.before), " > ", side(field.after),
                field.immutable ? " (immutable)" : "");
}

std::string outline_change(const plan::Change& change) {
  std::string text;
  if (change.matters() || !change.drift.empty()) {
    append(text, '\n', change.conditional ? "maybe " : "",
           change.left_behind ? "leave" : plan::spelling_of(change.action), ' ', display(change.identity.kind), '/',
           display(change.identity.name));
  }
  for (const manifest::FieldChange& field : change.fields) text += outline_field("", field);
  for (const manifest::Drift& drift : change.drift)
    text += outline_field(drift.reverted ? "drift " : "stays ", drift.field);
  for (const manifest::Conflict& conflict : change.conflicts) append(text, "\n  conflict with ", conflict.manager);
  return text;
}

}  // namespace

std::string config_map(std::string_view name, std::string_view data) {
  return concat("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ", name, "\ndata:\n  ", data, '\n');
}

std::string outline(const plan::Plan& plan) {
  std::string text(plan::spelling_of(plan.release.operation));
  for (const plan::Change& change : plan.changes) text += outline_change(change);
  for (const plan::Hook& hook : plan.hooks) {
    if (hook.runs) append(text, "\nrun ", display(hook.change.identity.name));
  }
  return text;
}

std::string codes_of(const std::vector<plan::Notice>& notices) {
  std::vector<std::string> codes;
  codes.reserve(notices.size());
  for (const plan::Notice& notice : notices) codes.push_back(notice.code);
  return join(codes, " ");
}

std::string fates_of(const plan::Plan& plan) {
  std::vector<std::string> fates;
  fates.reserve(plan.generated.size());
  for (const plan::Generated& it : plan.generated) {
    fates.push_back(concat(plan::spelling_of(it.fate), ' ', split(it.label, " ").front()));
  }
  return join(fates, ", ");
}

std::string all_output(const plan::Plan& plan) {
  return concat(plan::write_plan(plan), plan::text_report(plan), plan::markdown_report(plan), plan::html_report(plan));
}

void ReleaseFixture::set(const std::string& path, const Value& value) {
  std::erase_if(values.placements, [&](const chart::Placement& it) { return it.path == path; });
  values.placements.push_back({path, value});
}

void ReleaseFixture::set_unknown(const std::string& path, UnknownType type) {
  set(path, make_unknown({Source::Kind::input, path}, type));
}

plan::Request ReleaseFixture::request() const {
  std::vector<chart::MemoryFile> chart_files;
  if (!files.contains("Chart.yaml"))
    chart_files.push_back({"Chart.yaml", "apiVersion: v2\nname: demo\nversion: 1.0.0\n"});
  for (const auto& [path, content] : files) chart_files.push_back({path, content});
  plan::Request request = options;
  request.inputs.chart = chart::load_files(chart_files);
  request.inputs.values = chart::merge_user_values(values, *request.inputs.helm);
  request.inputs.secrecy = values.secrecy;
  request.inputs.release = {.name = "web", .namespace_name = "apps"};
  return request;
}

plan::Plan ReleaseFixture::planned() const {
  const plan::Plan fresh = plan::plan(request());
  plan::Plan stored = plan::read_plan(plan::write_plan(fresh));
  EXPECT_EQ(all_output(stored), all_output(fresh));
  return stored;
}

plan::Resolution ReleaseFixture::apply(const plan::Plan& plan, release::Status status) {
  const plan::Request asked = request();
  plan::Resolution resolution = plan::resolve(asked, &plan);
  if (resolution.chart.files.empty()) return resolution;
  if (std::holds_alternative<plan::LiveCluster>(asked.against)) {
    render::Inputs inputs = asked.inputs;
    inputs.chart = chart::load_archive(resolution.chart.archive(), "frozen.tgz");
    inputs.values = yaml::read(resolution.values);
    cluster.install(inputs, status);
  } else {
    options.against = plan::PreviousState{resolution.state};
  }
  return resolution;
}

std::string ReleaseFixture::refusal_of(const plan::Plan& plan) const {
  const Error error = error_of([&] { plan::resolve(request(), &plan); });
  EXPECT_EQ(error.code(), ErrorCode::refused) << error.what();
  return error.what();
}

std::string ReleaseFixture::live(const std::string& object, std::string_view pointer) const {
  const Value* value = manifest::find_pointer(cluster.objects.at(object), pointer);
  return value != nullptr ? display(*value) : "";
}

void ReleaseFixture::edit(const std::string& object, std::string_view parent, std::string_view key,
                          const Value& value) const {
  manifest::find_pointer(cluster.objects.at(object), parent)->map().set(key, value);
}

}  // namespace chartplan::testing
