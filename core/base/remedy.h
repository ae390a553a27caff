// The options that would mend what an error or a notice tells of. A message never names one, since each interface has
// its own words for it: it carries a remedy, and core/report/wording.h makes a sentence of that for whoever prints it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace chartplan {

enum class Remedy : std::uint8_t {
  none,

  // Of notices. A stored plan has these by name.
  create_namespace,
  force_render,
  helm_program,
  helm_version_auto,
  reset_values,
  rotate,  // its subject is the label of a draw
  show_old_values,
  take_ownership,

  // Of errors.
  allow_exec,
  allow_hooks,
  allow_outside_links,
  apply_as_release,
  apply_as_set,
  choose_cluster,
  choose_helmfile,
  choose_keyring,
  devel,
  fetch_dependencies,
  fetch_schemas,
  ignore_blockers,
  include_needs,
  kube_version,
  pass_credentials,
  plain_http,
  plan_again,
  raise_limit,  // its subject is the limit's name
  read_helm_settings,
  rotate_all,
  save_as_json,
  stop_guessing,
  unknown_secrets,

  // Of reports.
  detail_normal,
  detail_full,
};

std::vector<Remedy> remedies_of_notices();
// Empty unless it is a remedy of notices.
std::string_view name_of(Remedy remedy);
// `none` for a name that only a later version knows.
Remedy remedy_named(std::string_view name);

}  // namespace chartplan
