#include "core/plan/notices.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/manifest/content.h"
#include "core/plan/installed/old_values.h"
#include "core/plan/secrets/late_marks.h"

namespace chartplan::plan {
namespace {

using manifest::describe;
using manifest::public_string;
using release::Status;

void note_revision(const Situation& situation, Plan& plan) {
  const ReleaseSummary& summary = plan.release;
  const std::string newest = concat("Revision ", summary.revision);
  const bool is_busy = release::is_pending(summary.status) || summary.status == Status::uninstalling;
  if (is_busy) {
    // Uninstalling is one of the ways out.
    (situation.request.uninstall ? plan.warnings : plan.blockers)
        .push_back({"pending_revision", concat(newest, " is ", release::name_of(summary.status),
                                               ". Wait for that operation, or, if it was cut short, roll the release "
                                               "back or uninstall it.")});
  } else if (summary.status == Status::failed) {
    plan.warnings.push_back({"failed_revision", concat(newest, ", the newest, failed.")});
  }
  if (summary.made_outside && summary.operation == Operation::upgrade) {
    plan.warnings.push_back(
        {"made_outside", concat(newest,
                                " was made by plain Helm, so no generated value is remembered "
                                "from it, and an old value shows only where the chart proves it public.")});
  }
}

void note_values(const Situation& situation, Plan& plan) {
  if (situation.basis == Basis::unknown_cluster && reuses_for_want_of_values(situation.request)) {
    plan.assumptions.push_back({"the release has no values that Helm would reuse, since none are given", {}});
  }
  if (situation.carries_old_values && reuses_for_want_of_values(situation.request)) {
    plan.warnings.push_back({"values_reused", concat("No values were given, so, as in Helm, those of revision ",
                                                     plan.release.deployed_revision,
                                                     " are used. Reset the values to get the chart's defaults.")});
  }
  if (plan.has_changes() || !plan.release.rendered || situation.basis == Basis::manifests ||
      situation.request.uninstall)
    return;
  const bool same_values = manifest::same_content(situation.inputs.values, situation.baseline.deployed->values);
  if (!same_values || plan.chart.version != plan.chart.deployed_version) {
    plan.warnings.push_back({"not_recorded", concat("The ", same_values ? "chart's version differs" : "values differ",
                                                    " from the release's, but no object changes",
                                                    plan.ignore.empty() ? "" : " beyond what is ignored",
                                                    ". Force the apply to make a revision all the same.")});
  }
}

std::set<Source> awaited_sources(const Objects& desired, const Plan& plan) {
  std::set<Source> sources;
  const auto add = [&](const std::vector<Source>& more) { sources.insert(more.begin(), more.end()); };
  add(sources_of(plan.notes));
  for (const auto* group : {&desired.manifests, &desired.hooks, &desired.crds}) {
    for (const Object& object : *group) {
      add(object.waits_for);
      add(sources_of(object.value));
    }
  }
  return sources;
}

// A misspelt unknown leaves the real input at its default, which the plan then shows as known.
void note_stray_unknowns(const Situation& situation, const Objects& desired, Plan& plan) {
  const render::Inputs& inputs = situation.request.inputs;
  if (!plan.complete || situation.request.uninstall || !has_holes(inputs.values)) return;
  const Value defaults = chart::defaults_of(*inputs.chart, *inputs.helm);
  const std::set<Source> awaited = awaited_sources(desired, plan);
  for (const manifest::MarkedField& field : manifest::marked_fields(inputs.values)) {
    const Value* parent = manifest::find_pointer(defaults, field.pointer.substr(0, field.pointer.rfind('/')));
    const bool is_stranger = parent != nullptr && parent->is_map() && !parent->map().empty() &&
                             manifest::find_pointer(defaults, field.pointer) == nullptr;
    for (const Source& source : is_stranger ? sources_of(field.value) : std::vector<Source>()) {
      if (awaited.contains(source)) continue;
      plan.warnings.push_back({"stray_unknown", concat("Nothing in the plan waits for ", source.name,
                                                       ", and the chart has no default for it. Check its spelling.")});
    }
  }
}

// A mark on a value that is being removed is no misspelling.
void excuse_old_marks(const Situation& situation, Plan& plan) {
  if (!situation.baseline.deployed) return;
  for (const std::string& path : paths_found_in(*situation.baseline.deployed, situation.request)) {
    const std::string opening = concat('`', path, "` is marked as sensitive, but");
    std::erase_if(plan.warnings, [&](const Notice& notice) { return notice.message.starts_with(opening); });
  }
}

void note_post_renderer(const Situation& situation, Plan& plan) {
  if (!situation.request.post_renderer || !plan.has_changes() || !plan.complete) return;
  plan.warnings.push_back({"post_renderer",
                           "Secrets cannot be followed through a post-renderer. A value is masked only if it is in "
                           "a Secret, stands where a secret stood, or holds the text of one."});
}

void note_change(const Change& change, Plan& plan) {
  if (change.presence == Presence::foreign) {
    (change.conditional ? plan.warnings : plan.blockers)
        .push_back({"foreign_object", concat(describe(change.identity),
                                             " exists and does not belong to this release. "
                                             "Delete it, or take ownership of it.")});
  }
  const auto field = std::ranges::find(change.fields, true, &manifest::FieldChange::immutable);
  if (field != change.fields.end() && change.action == Action::update) {
    plan.warnings.push_back({"immutable_field", concat(describe(change.identity), ": ", describe(field->path),
                                                       " cannot be changed, so the apply fails if it differs, unless "
                                                       "the object is deleted first.")});
  }
}

void note_clashes(const Change& change, Plan& plan) {
  for (const manifest::Drift& drift : change.drift) {
    if (!drift.clashes || !plan.has_changes()) continue;
    plan.warnings.push_back({"clashing_field", concat(describe(change.identity), ": ", describe(drift.field.path),
                                                      " took the place of a field that the apply writes, and cannot "
                                                      "stand beside it. The apply fails unless it is removed first.")});
  }
}

void note_duplicates(Plan& plan) {
  std::set<std::string> seen;
  for (const Change& change : plan.changes) {
    const manifest::Identity& id = change.identity;
    const bool is_public =
        !public_string(id.name).empty() && id.namespace_.is_plain() && id.kind.is_plain() && id.api_version.is_plain();
    if (!is_public || change.after.is_nil() || change.conditional) continue;
    if (!seen.insert(manifest::key_of(id).value_or("")).second) {
      plan.warnings.push_back({"duplicate_object", concat(describe(id), " is rendered more than once.")});
    }
  }
}

void note_rotations(Plan& plan) {
  for (const Hook& hook : plan.hooks) {
    const manifest::Identity& id = hook.change.identity;
    const auto is_here = [&](const release::Landing& landing) {
      return landing.in_hook && landing.kind == display(id.kind) && landing.name == display(id.name);
    };
    const auto is_rotated_here = [&](const Generated& generated) {
      return generated.fate == Generated::Fate::rotate && std::ranges::any_of(generated.landings, is_here);
    };
    if (hook.runs || std::ranges::none_of(plan.generated, is_rotated_here)) continue;
    plan.warnings.push_back({"rotation_not_applied", concat(describe(id),
                                                            " is a hook that this apply does not run, so "
                                                            "it keeps the old value in the cluster.")});
  }
}

void note_crds(Plan& plan) {
  std::vector<std::string> names;
  for (const Crd& crd : plan.crds) {
    if (!crd.applied && crd.change.matters()) names.push_back(display(crd.change.identity.name));
  }
  if (names.empty()) return;
  plan.warnings.push_back({"crds_not_applied", concat("Helm will not apply these changes in crds/: ", join(names, ", "),
                                                      ". Apply them yourself first.")});
}

// Only those that the apply itself installs.
manifest::Scopes defined_kinds(const Situation& situation, const Objects& desired, bool installs_crds) {
  manifest::Scopes scopes = situation.scopes;
  for (const auto* group : {&desired.manifests, &desired.hooks, &desired.crds}) {
    if (group == &desired.crds && !installs_crds) continue;
    for (const Object& object : *group) scopes.add_definition(object.value);
  }
  return scopes;
}

void note_kinds(const Situation& situation, const Objects& desired, Plan& plan) {
  const bool installs_crds = situation.cluster == nullptr || std::ranges::any_of(plan.crds, &Crd::applied);
  const manifest::Scopes defined = defined_kinds(situation, desired, installs_crds);
  std::set<std::string> seen;
  for (const Object& object : desired.manifests) {
    const std::string_view api_version = public_string(object.identity.api_version);
    const std::string_view kind = public_string(object.identity.kind);
    const std::string name = concat(kind, " (", api_version, ")");
    if (api_version.empty() || kind.empty() || !seen.insert(name).second) continue;
    const std::string_view group = manifest::group_of(api_version);
    const bool is_defined = defined.is_namespaced(group, kind).has_value();
    if (situation.cluster == nullptr) {
      if (!is_defined) plan.assumptions.push_back({concat("objects of the kind ", name, " live in a namespace"), {}});
      continue;
    }
    const bool is_brought = is_defined && !situation.scopes.is_namespaced(group, kind).has_value();
    if (!is_brought && situation.cluster->discovery().find(api_version, kind) == nullptr) {
      plan.warnings.push_back(
          {"kind_not_served",
           concat("The cluster does not serve ", name, ". The apply fails unless its definition is installed first.")});
    }
  }
}

}  // namespace

void add_notices(const Situation& situation, const Objects& desired, Plan& plan) {
  excuse_old_marks(situation, plan);
  note_revision(situation, plan);
  note_values(situation, plan);
  note_stray_unknowns(situation, desired, plan);
  note_post_renderer(situation, plan);
  for (const Change& change : plan.changes) {
    note_change(change, plan);
    note_clashes(change, plan);
  }
  note_duplicates(plan);
  note_rotations(plan);
  note_crds(plan);
  note_kinds(situation, desired, plan);
}

}  // namespace chartplan::plan
