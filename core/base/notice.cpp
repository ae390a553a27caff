#include "core/base/notice.h"

namespace chartplan {

std::string_view name_of(NoticeCode code) {
  switch (code) {
    case NoticeCode::render:
    case NoticeCode::deprecated_chart:
    case NoticeCode::link_leaves_chart:
    case NoticeCode::mislabelled_chart:
    case NoticeCode::unlocked_dependencies:
    case NoticeCode::unread_defaults:
    case NoticeCode::unknown_schema:
    case NoticeCode::unusable_condition:
    case NoticeCode::unusable_import:
    case NoticeCode::unused_mark:
    case NoticeCode::unused_key_pattern:
    case NoticeCode::dropped_hook:
    case NoticeCode::number_with_exponent:
    case NoticeCode::too_many_branches:
    case NoticeCode::unplanned_objects: return "render";
    case NoticeCode::lookup_offline: return "lookup_offline";
    case NoticeCode::post_renderer: return "post_renderer";
    case NoticeCode::post_renderer_waits: return "post_renderer_waits";
    case NoticeCode::stray_unknown: return "stray_unknown";
    case NoticeCode::values_reused: return "values_reused";
    case NoticeCode::not_recorded: return "not_recorded";
    case NoticeCode::made_outside: return "made_outside";
    case NoticeCode::failed_revision: return "failed_revision";
    case NoticeCode::pending_revision: return "pending_revision";
    case NoticeCode::leftover_object: return "leftover_object";
    case NoticeCode::leftover_field: return "leftover_field";
    case NoticeCode::foreign_object: return "foreign_object";
    case NoticeCode::duplicate_object: return "duplicate_object";
    case NoticeCode::immutable_field: return "immutable_field";
    case NoticeCode::clashing_field: return "clashing_field";
    case NoticeCode::kind_not_served: return "kind_not_served";
    case NoticeCode::crds_not_applied: return "crds_not_applied";
    case NoticeCode::rotation_not_applied: return "rotation_not_applied";
    case NoticeCode::certificate_expiring: return "certificate_expiring";
    case NoticeCode::write_refused: return "write_refused";
    case NoticeCode::write_forbidden: return "write_forbidden";
    case NoticeCode::may_fail: return "may_fail";
    case NoticeCode::old_kind_not_served: return "old_kind_not_served";
    case NoticeCode::namespace_missing: return "namespace_missing";
    case NoticeCode::record_too_large: return "record_too_large";
    case NoticeCode::helmfile: return "helmfile";
    case NoticeCode::never_converges: return "never_converges";
    case NoticeCode::not_applied: return "not_applied";
    case NoticeCode::not_checked: return "not_checked";
    case NoticeCode::depends_on_cluster: return "depends_on_cluster";
    case NoticeCode::unused_value: return "unused_value";
    case NoticeCode::release_left: return "release_left";
    case NoticeCode::hook_not_run: return "hook_not_run";
    case NoticeCode::nearest_helm: return "nearest_helm";
    case NoticeCode::other_helm: return "other_helm";
    case NoticeCode::volume_deleted: return "volume_deleted";
    case NoticeCode::namespace_deleted: return "namespace_deleted";
    case NoticeCode::crd_deleted: return "crd_deleted";
    case NoticeCode::secret_regenerated: return "secret_regenerated";
    case NoticeCode::value_lost: return "value_lost";
    case NoticeCode::exposed: return "exposed";
    case NoticeCode::rbac_widened: return "rbac_widened";
    case NoticeCode::privileges_widened: return "privileges_widened";
    case NoticeCode::renamed: return "renamed";
    case NoticeCode::scaled_to_zero: return "scaled_to_zero";
    case NoticeCode::drift_overwritten: return "drift_overwritten";
    case NoticeCode::image_major_version: return "image_major_version";
    case NoticeCode::restart: return "restart";
    case NoticeCode::other: break;
  }
  return "other";
}

NoticeCode notice_code_named(std::string_view name) {
  auto code = NoticeCode::render;
  while (code != NoticeCode::other && name_of(code) != name) code = static_cast<NoticeCode>(static_cast<int>(code) + 1);
  return code;
}

}  // namespace chartplan
