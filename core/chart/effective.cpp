#include "core/chart/effective.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/chart/guess.h"
#include "core/chart/values/coalesce.h"
#include "core/chart/values/dependencies.h"
#include "core/chart/values/imports.h"
#include "core/chart/values/secret_marker.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

void check_file_sizes(const Chart& chart, const HelmVersion& helm) {
  if (helm.takes_large_files || chart.large_file.empty()) return;
  throw Error(
      ErrorCode::limit,
      concat("Helm ", helm.version, " loads no chart file of over 5 MiB; make it smaller, or list it in .helmignore"),
      {.file = chart.large_file});
}

void check_installable(const Chart& chart, const HelmVersion& helm) {
  check_file_sizes(chart, helm);
  for (const auto& fetched : chart.subcharts) check_file_sizes(*fetched, helm);
  const Metadata& metadata = chart.metadata;
  const auto refusal = [&](const auto&... fault) {
    return Error(ErrorCode::chart, concat(fault...), {.file = metadata.name + "/Chart.yaml"});
  };
  if (helm.checks_chart_api_version && metadata.api_version != "v1" && metadata.api_version != "v2") {
    throw refusal("Helm ", helm.version, " installs charts of apiVersion v1 and v2, not ",
                  go_quote(metadata.api_version));
  }
  if (metadata.is_library()) throw refusal("a library chart cannot be installed; use a chart that depends on it");
  if (!metadata.dependencies) return;
  std::vector<std::string_view> missing;
  for (const Dependency& dependency : *metadata.dependencies) {
    spend_steps(chart.subcharts.size());
    const auto has_name = [&](const auto& subchart) { return subchart->metadata.name == dependency.name; };
    if (std::ranges::none_of(chart.subcharts, has_name)) missing.push_back(dependency.name);
  }
  if (!missing.empty()) {
    throw refusal("dependencies are missing in charts/: ", join(missing, ", "),
                  "; `helm dependency build` puts them there")
        .advising(Remedy::fetch_dependencies);
  }
}

// Done before values are imported or handed down, so that the marks travel with them.
void mark_defaults(Node& node, SecretMarker& marker, std::vector<std::string>& table) {
  const Nesting nesting;
  node.defaults = marker.apply(node.defaults, table);
  for (Node* child : node.children) {
    table.push_back(child->name);
    mark_defaults(*child, marker, table);
    table.pop_back();
  }
}

std::string path_of(const Node& node) {
  const Nesting nesting;
  return node.parent == nullptr ? node.name : concat(path_of(*node.parent), "/charts/", node.name);
}

Member member_of(const Node& node) {
  const Nesting nesting;
  node.charge_copy();
  Member member{node.chart, node.chart->metadata, path_of(node)};
  member.metadata.name = node.name;
  member.metadata.dependencies.reset();
  if (node.requirements->is_listed) {
    auto& dependencies = member.metadata.dependencies.emplace();
    for (const Dependency* dependency : node.requirements->items) dependencies.push_back(*dependency);
  }
  for (const Node* child : node.children) member.subcharts.push_back(member_of(*child));
  return member;
}

void find_violations(const Member& member, const Value& values, const schema::Options& options, std::string& violations,
                     Notices& warnings) {
  const Nesting nesting;
  if (!member.chart->schema.is_nil()) {
    try {
      const schema::Report report = schema::validate(member.chart->schema.string(), values, options);
      if (!report.violations.empty()) append(violations, member.metadata.name, ":\n", report.violations);
      warnings.insert(warnings.end(), report.warnings.begin(), report.warnings.end());
    } catch (const Error& error) {
      throw error.at({.file = member.path + "/values.schema.json"});
    }
  }
  for (const Member& subchart : member.subcharts) {
    find_violations(subchart, values[subchart.metadata.name], options, violations, warnings);
  }
}

bool is_crd_file(std::string_view path) {
  if (!path.starts_with("crds/")) return false;
  const std::string lower = ascii_lower(path);
  return lower.ends_with(".yaml") || lower.ends_with(".yml") || lower.ends_with(".json");
}

}  // namespace

Effective settle(const Chart& chart, const Value& user_values, const Secrecy& secrecy, const HelmVersion& helm,
                 const Decide& decide) {
  check_installable(chart, helm);
  Tree tree(chart, helm);
  for (const Notice& warning : chart.warnings) tree.warn(warning);
  if (chart.metadata.deprecated) {
    tree.warn({NoticeCode::deprecated_chart, concat("the chart ", chart.metadata.name, " is deprecated"),
               chart.metadata.name});
  }
  select_subcharts(tree, user_values, decide);

  SecretMarker marker(secrecy);
  std::vector<std::string> table;
  mark_defaults(tree.root(), marker, table);
  import_values(tree, tree.root());
  const Value given = marker.apply(user_values);
  Value values =
      marker.apply(coalesce(tree.root(), secrecy.guess ? mark_guessed_secrets(given) : given, Nulls::remove, helm));
  for (const std::string& path : marker.unused_paths()) {
    tree.warn({NoticeCode::unused_mark,
               concat("`", path, "` is marked as sensitive, but there is no such value; check its spelling"), path});
  }
  for (const std::string& pattern : marker.unused_keys()) {
    const char* advice = contains(pattern, ".") ? "a pattern is for one key, so mark a path as a path"
                                                : "check its spelling, and give each pattern by itself";
    tree.warn({NoticeCode::unused_key_pattern, concat("no key matches the sensitive pattern `", pattern, "`; ", advice),
               pattern});
  }
  return {member_of(tree.root()), std::move(values), tree.take_warnings()};
}

Outline outline_of(const Chart& chart, const Value& user_values, const HelmVersion& helm, const Decide& decide) {
  check_installable(chart, helm);
  Tree tree(chart, helm);
  select_subcharts(tree, user_values, decide);
  import_values(tree, tree.root());
  return {member_of(tree.root()), tree.root().defaults};
}

void check_schemas(Effective& effective, const schema::Options& options) {
  std::string violations;
  find_violations(effective.root, effective.values, options, violations, effective.warnings);
  if (violations.empty()) return;
  throw Error(ErrorCode::schema, concat("the values do not fit values.schema.json in\n", trim_space(violations)));
}

std::vector<CrdFile> crds_of(const Member& member) {
  const Nesting nesting;
  std::vector<CrdFile> crds;
  for (std::size_t index = 0; index < member.chart->files.size(); ++index) {
    const std::string& path = member.chart->files[index].path;
    if (is_crd_file(path)) crds.push_back({concat(member.path, '/', path), member.chart, index});
  }
  for (const Member& subchart : member.subcharts) std::ranges::move(crds_of(subchart), std::back_inserter(crds));
  return crds;
}

bool is_in_range(std::string_view version, std::string_view constraint, const HelmVersion& helm) {
  const auto parsed = semver::parse_version(version);
  const auto range = semver::Constraint::parse(constraint);
  return parsed && range && range->allows(*parsed, helm.shares_prereleases);
}

}  // namespace chartplan::chart
