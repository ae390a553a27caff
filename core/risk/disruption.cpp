// Pods that are replaced, or that all stop.
#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/outcome/model/defaults.h"
#include "core/risk/checks.h"
#include "core/risk/pods.h"

namespace chartplan::risk {
namespace {

// What keeps a controller from bringing its pods up to date.
enum class Hold : std::uint8_t { none, possible, certain };

Hold hold_if(bool is_certain, bool is_possible) {
  if (is_certain) return Hold::certain;
  return is_possible ? Hold::possible : Hold::none;
}

Hold hold_on(const Field& workload) {
  const Field spec = workload["spec"];
  const Field strategy = spec["updateStrategy"];
  const auto replicas = spec["replicas"].number_or(1);
  const auto partition = strategy["rollingUpdate"]["partition"].number_or(0);
  const bool holds_all = replicas && partition && *partition >= *replicas;  // as it does where there are none
  return hold_if(spec["paused"].is("true") || strategy["type"].is("OnDelete") || holds_all,
                 spec["paused"].is_hidden() || strategy["type"].is_hidden() || !replicas || !partition);
}

// To spell out a default, or to stop doing so, leaves the stored template as it is.
bool is_stored_alike(const Transition& workload) {
  const auto stored = [](const Field& side) {
    return Value(outcome::with_defaults(redact(side.value()).plain())["spec"]["template"]);
  };
  return manifest::same_content(stored(workload.was), stored(workload.will_be));
}

void note_restart(const Transition& workload, Notices& risks) {
  const auto had = workload.was["spec"]["replicas"].number_or(1);
  const Hold hold = hold_on(workload.will_be);
  if (had == 0 || hold == Hold::certain) return;

  const manifest::Path pods{{.key = "spec"}, {.key = "template"}};
  std::vector<plan::FieldChange> edits = workload.edits;
  std::erase_if(edits, [&](const plan::FieldChange& it) { return !overlaps(it.path, pods); });
  const auto may_be_a_default = [](const plan::FieldChange& it) {
    return it.edit != manifest::Edit::change && !marks_of(it.before).any() && !marks_of(it.after).any();
  };
  if (edits.empty() || (std::ranges::all_of(edits, may_be_a_default) && is_stored_alike(workload))) {
    // The pods may be older than the template.
    if (hold == Hold::none && hold_on(workload.was) == Hold::certain) {
      risks.push_back(risk_of(NoticeCode::restart, workload, {}, false,
                              {.may = "may restart its pods, as its updates are no longer held back"}));
    }
    return;
  }
  // A new field with an unknown inside is there all the same.
  const auto sure = std::ranges::find_if(edits, [](const plan::FieldChange& it) {
    return !has_holes(it.after) || (it.edit == manifest::Edit::add && !it.after.is_unknown());
  });
  const Field spec = workload.will_be["spec"];
  std::string_view which = " its pods";
  if (spec["strategy"]["type"].is("Recreate")) which = " its pods, all at once";
  if (spec["updateStrategy"]["rollingUpdate"]["partition"].number_or(0) > 0) which = " some of its pods";
  risks.push_back(risk_of(NoticeCode::restart, workload, (sure != edits.end() ? *sure : edits.front()).path,
                          sure != edits.end() && hold == Hold::none && had, {"restarts", "may restart"}, which));
}

void note_scale(const Transition& workload, Notices& risks) {
  const Field had = workload.former()["spec"]["replicas"];
  const Field replicas = workload.will_be["spec"]["replicas"];
  if (!replicas.may_be("0") || had.is("0") || !workload.touches(replicas.path())) return;
  risks.push_back(risk_of(NoticeCode::scaled_to_zero, workload, replicas.path(), !replicas.is_hidden(),
                          {"is", "may be"},
                          concat(" scaled to zero", had.is_absent() || had.is_hidden() ? "" : " from " + had.text())));
}

}  // namespace

void note_disruption(const Transition& object, Notices& risks) {
  if (object.former().is_absent() || object.will_be.is_absent()) return;
  // Custom resources that run pods, such as an operator's databases, have `replicas` too.
  const bool is_scaled = !object.former()["spec"]["replicas"].is_absent() || rolls_pods(object);
  if (is_scaled && !object.is("apps", "DaemonSet")) note_scale(object, risks);
  if (rolls_pods(object) && object.stays()) note_restart(object, risks);
}

}  // namespace chartplan::risk
