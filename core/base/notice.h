// Something to tell the user that ends nothing: a warning, a risk, or a reason not to apply.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan {

// docs/plan-format.md says what each means.
enum class NoticeCode : std::uint8_t {
  // From loading and rendering a chart. A stored plan has all of these as `render`.
  render,
  deprecated_chart,
  link_leaves_chart,
  mislabelled_chart,
  unlocked_dependencies,
  unread_defaults,
  unknown_schema,
  unusable_condition,
  unusable_import,
  unused_mark,
  unused_key_pattern,
  dropped_hook,
  number_with_exponent,
  too_many_branches,
  unplanned_objects,

  // From planning.
  lookup_offline,
  post_renderer,
  post_renderer_waits,
  stray_unknown,
  values_reused,
  not_recorded,
  made_outside,
  failed_revision,
  pending_revision,
  leftover_object,
  leftover_field,
  foreign_object,
  duplicate_object,
  immutable_field,
  clashing_field,
  kind_not_served,
  crds_not_applied,
  rotation_not_applied,
  certificate_expiring,
  write_refused,
  write_forbidden,
  may_fail,
  old_kind_not_served,
  namespace_missing,
  record_too_large,
  helmfile,
  never_converges,
  not_applied,
  not_checked,
  depends_on_cluster,
  unused_value,
  nearest_helm,
  other_helm,

  // Of a release set as a whole.
  release_left,
  hook_not_run,

  // Risks, the gravest first. A plan lists them in this order.
  volume_deleted,
  namespace_deleted,
  crd_deleted,
  secret_regenerated,
  value_lost,
  exposed,
  rbac_widened,
  privileges_widened,
  renamed,
  scaled_to_zero,
  drift_overwritten,
  image_major_version,
  restart,

  other,  // read from a plan that a later version made
};

std::string_view name_of(NoticeCode code);
NoticeCode notice_code_named(std::string_view name);

enum class Remedy : std::uint8_t;  // in core/base/remedy.h

// All of it is safe to show. Code tells notices apart by `code` and `subject`, and never reads `message`.
struct Notice {
  NoticeCode code;
  std::string message;
  std::string subject = {};  // the object, file, path or chart that it is about, where there is one
  std::string pointer = {};  // to the field of that object, where there is one
  Remedy remedy = {};        // which a report adds to the message, with the subject

  auto operator<=>(const Notice&) const = default;
};
using Notices = std::vector<Notice>;

}  // namespace chartplan
