#include "core/set/requests.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/strings.h"
#include "core/chart/values/path.h"
#include "core/value/pointer.h"

namespace chartplan::set {
namespace {

template <typename Item>
void add_all(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

chart::ValueSources joined(chart::ValueSources own, const chart::ValueSources& common) {
  add_all(own.documents, common.documents);
  add_all(own.set_json, common.set_json);
  add_all(own.set, common.set);
  add_all(own.set_string, common.set_string);
  add_all(own.set_file, common.set_file);
  add_all(own.set_literal, common.set_literal);
  add_all(own.placements, common.placements);
  add_all(own.secrecy.paths, common.secrecy.paths);
  add_all(own.secrecy.keys, common.secrecy.keys);
  own.secrecy.guess |= common.secrecy.guess;
  return own;
}

// A marked value can only be given as a placement, and those are applied last. It must not win for that alone.
void yield_to_sets(std::vector<chart::Placement>& own, const chart::ValueSources& common, const HelmVersion& helm) {
  if (own.empty() || common.set.empty()) return;
  const Value given = chart::merge_user_values({.set = common.set}, helm);
  std::erase_if(own, [&](const chart::Placement& it) {
    return marks_of(it.value).any() && find_pointer(given, chart::pointer_of(chart::parse_path(it.path))) != nullptr;
  });
}

release::HelmOptions overridden(release::HelmOptions own, const release::HelmOptions& common) {
  using Helm = release::HelmOptions;
  const auto take = [&](auto... members) {
    const Helm unset;
    ((own.*members = common.*members != unset.*members ? common.*members : own.*members), ...);
  };
  take(&Helm::wait, &Helm::wait_strategy, &Helm::wait_for_jobs, &Helm::timeout, &Helm::rollback_on_failure,
       &Helm::cleanup_on_fail, &Helm::force_conflicts, &Helm::disable_openapi_validation, &Helm::history_max,
       &Helm::description, &Helm::keep_history, &Helm::cascade, &Helm::qps, &Helm::burst_limit, &Helm::program);
  add_all(own.labels, common.labels);
  return own;
}

planner::Request request_for(const Release& release, const Options& options, const release::HelmOptions& helm,
                             const std::string& default_namespace) {
  const Target& target = release.target;
  planner::Request request = options.common;
  request.inputs.release.name = target.name;
  request.inputs.release.namespace_name = target.namespace_name.empty() ? default_namespace : target.namespace_name;
  request.no_hooks |= release.flags.no_hooks;
  request.field_manager = "helm";
  request.helm_options = overridden(helm, request.helm_options);
  return request;
}

}  // namespace

planner::Request install_request(const Release& release, const Options& options, Charts& charts,
                                 const std::string& default_namespace) {
  const Flags& flags = release.flags;
  planner::Request request = request_for(release, options, flags.options, default_namespace);
  request.create_namespace |= flags.create_namespace;
  request.force_replace |= flags.force_replace;
  request.take_ownership |= flags.take_ownership;
  request.skip_crds |= flags.skip_crds;
  if (!request.server_side) request.server_side = flags.server_side;
  request.old_values =
      options.reuse_values.value_or(flags.reuse_values) ? planner::OldValues::reuse : planner::OldValues::reset;

  const remote::charts::Loaded loaded = charts.take(release);
  request.origin = {.reference = loaded.reference,
                    .digest = loaded.digest,
                    .signer = {loaded.signer.name, loaded.signer.fingerprint}};
  render::Inputs& inputs = request.inputs;
  inputs.chart = loaded.chart;
  inputs.skip_schema_validation |= flags.skip_schema_validation;
  if (inputs.capabilities.kube_version.empty()) inputs.capabilities.kube_version = flags.kube_version;
  add_all(inputs.capabilities.api_versions, flags.api_versions);
  chart::ValueSources own = options.is_for_plan && release.planned_values ? *release.planned_values : release.values;
  yield_to_sets(own.placements, options.values, *inputs.helm);
  inputs.sources = std::make_shared<const chart::ValueSources>(joined(std::move(own), options.values));
  inputs.values = chart::merge_user_values(*inputs.sources, *inputs.helm);
  inputs.secrecy = inputs.sources->secrecy;
  return request;
}

planner::Request uninstall_request(const Release& release, const Options& options,
                                   const std::string& default_namespace) {
  planner::Request request = request_for(release, options, release.flags.uninstall_options, default_namespace);
  request.uninstall = true;
  request.inputs.secrecy = joined({.secrecy = release.values.secrecy}, options.values).secrecy;
  return request;
}

void excuse_common_marks(const std::vector<Notices*>& warnings, const Options& options) {
  const auto excuse = [&](NoticeCode code, const std::string& mark) {
    const auto is_of_it = [&](const Notice& it) { return it.code == code && it.subject == mark; };
    if (std::ranges::all_of(warnings, [&](const Notices* its) { return std::ranges::any_of(*its, is_of_it); })) return;
    for (Notices* its : warnings) std::erase_if(*its, is_of_it);
  };
  for (const std::string& path : options.values.secrecy.paths) excuse(NoticeCode::unused_mark, path);
  for (const std::string& pattern : options.values.secrecy.keys) excuse(NoticeCode::unused_key_pattern, pattern);
}

void require_known_values(const planner::Request& request, std::string_view deed) {
  const std::vector<Source> unknowns = sources_of(request.inputs.values);
  if (unknowns.empty()) return;
  throw Error(ErrorCode::invalid_request,
              concat(unknowns.front().name, " is unknown, so the releases can be planned, but not ", deed));
}

}  // namespace chartplan::set
