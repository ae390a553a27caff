// Pods that get more power over their node, or lose a restraint.
#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

#include "core/base/strings.h"
#include "core/risk/grants.h"
#include "core/risk/pods.h"

namespace chartplan::risk {
namespace {

void grant_if(const Field& field, std::string_view setting, std::string_view label, Grants& grants) {
  if (field.may_be(setting)) grants.push_back({{just(label)}, std::string(label), field.path(), field.is_hidden()});
}

// A container's setting wins over its pod's.
Field setting_of(const Field& pod, const Field& container, std::string_view name) {
  return container["securityContext"][name].or_else(pod["spec"]["securityContext"][name]);
}

std::multimap<std::string, Field> mounts_by_volume(const Field& pod) {
  std::multimap<std::string, Field> mounts;
  for (const Field& container : containers_of(pod)) {
    for (const Field& mount : container["volumeMounts"].items()) {
      if (const Field name = mount["name"]; !name.is_hidden()) mounts.emplace(name.text(), mount);
    }
  }
  return mounts;
}

void add_host_paths(const Field& pod, Grants& powers) {
  std::optional<std::multimap<std::string, Field>> mounts;
  for (const Field& volume : pod["spec"]["volumes"].items()) {
    const Field path = volume["hostPath"]["path"];
    if (path.is_absent()) continue;
    const bool is_doubtful = volume["hostPath"].is_hidden();
    const std::string label = is_doubtful ? "a host path" : concat("host path ", path.text());
    powers.push_back({{just("path"), paths_under(path)}, label, path.path(), is_doubtful});
    if (is_doubtful) continue;
    if (!mounts) mounts = mounts_by_volume(pod);
    const auto [first, last] = mounts->equal_range(volume["name"].text());
    for (auto mount = first; mount != last; ++mount) {
      const Field read_only = mount->second["readOnly"];
      if (read_only.is("true")) continue;
      powers.push_back({{just("write"), paths_under(path)},
                        concat("writing to ", label),
                        read_only.path(),
                        read_only.is_hidden(),
                        true});
    }
  }
}

// Of the pod as a whole, so that it does not matter which of its containers has one.
Grants powers_of(const Field& pod) {
  Grants powers;
  for (const Field& container : containers_of(pod)) {
    const Field context = container["securityContext"];
    grant_if(context["privileged"], "true", "privileged", powers);
    grant_if(setting_of(pod, container, "runAsUser"), "0", "user 0", powers);
    grant_if(context["procMount"], "Unmasked", "unmasked /proc", powers);
    grant_if(setting_of(pod, container, "seccompProfile")["type"], "Unconfined", "seccomp Unconfined", powers);
    grant_if(setting_of(pod, container, "appArmorProfile")["type"], "Unconfined", "AppArmor Unconfined", powers);
    const Field added = context["capabilities"]["add"];
    for (const Field& capability : added.items()) {
      const std::string name = replace_all(capability.text(), "CAP_", "");
      const Extent extent = name == "ALL" ? Extent() : Extent{just(name).prefix, capability.is_hidden()};
      powers.push_back({{just("capability"), extent}, concat("capability ", name), added.path(), added.is_hidden()});
    }
  }
  for (const std::string_view name : {"hostNetwork", "hostPID", "hostIPC"})
    grant_if(pod["spec"][name], "true", name, powers);
  add_host_paths(pod, powers);
  return powers;
}

// Each is labelled by what its loss means. Their absence is the default, so it is no news in a new container.
Grants restraints_of(const Field& pod, const Field& container) {
  Grants restraints;
  const Field context = container["securityContext"];
  if (context["privileged"].is("true")) return restraints;  // which voids them all
  restraints.push_back(
      {{just("unprivileged")}, "privileged", context["privileged"].path(), context["privileged"].is_hidden()});
  grant_if(context["allowPrivilegeEscalation"], "false", "privilege escalation", restraints);
  grant_if(context["readOnlyRootFilesystem"], "true", "a writable root file system", restraints);
  constexpr std::string_view as_root = "freedom to run as root";
  grant_if(setting_of(pod, container, "runAsNonRoot"), "true", as_root, restraints);
  if (const Field user = setting_of(pod, container, "runAsUser"); !user.is_absent() && !user.is("0")) {
    restraints.push_back({{just(as_root)}, std::string(as_root), user.path(), user.is_hidden()});
  }
  for (const std::string_view profile : {"RuntimeDefault", "Localhost"}) {
    grant_if(setting_of(pod, container, "seccompProfile")["type"], profile, "no seccomp profile", restraints);
  }
  const Field dropped = context["capabilities"]["drop"];
  for (const Field& capability : dropped.items()) {
    const bool is_all = ascii_lower(capability.text()) == "all";
    restraints.push_back({{just("drop"), is_all ? Extent() : just(capability)},
                          is_all ? "the default capabilities" : concat("capability ", capability.text()),
                          dropped.path(),
                          dropped.is_hidden()});
  }
  return restraints;
}

// What a namespace lets its pods be. With no label, that is anything.
Grants admitted_by(const Field& name_space) {
  const Field level = name_space["metadata"]["labels"]["pod-security.kubernetes.io/enforce"];
  Extent extent{.is_hidden = level.is_hidden()};
  if (level.is("baseline")) extent.prefix = "baseline";
  if (level.is("restricted")) extent.prefix = "baseline restricted";
  return {{{extent}, concat("the level ", level.is_absent() ? "privileged" : level.text()), level.path()}};
}

}  // namespace

void note_privileges(const Transition& object, Notices& risks) {
  if (object.will_be.is_absent() || !object.touches({})) return;
  Grants gained;
  if (object.is("", "Namespace") && object.stays()) {
    gained = gains(object, admitted_by(object.was), admitted_by(object.will_be));
  } else if (const Field pod = pod_of(object, object.will_be); !pod.is_absent()) {
    const Field old_pod = pod_of(object, object.former());
    gained = gains(object, powers_of(old_pod), powers_of(pod));
    const ContainersByName old_containers(old_pod);
    for (const Field& container : containers_of(pod)) {
      const Field old = old_containers.namesake_of(container);
      if (old.is_absent()) continue;
      Grants lost = gains(object, restraints_of(pod, container), restraints_of(old_pod, old));
      if (container["securityContext"]["privileged"].is("true") && !lost.empty()) lost.resize(1);  // that says it all
      std::ranges::move(lost, std::back_inserter(gained));
    }
  }
  constexpr Verb verb{"gives pods more privileges", "may give pods more privileges"};
  note_gains(NoticeCode::privileges_widened, object, gained, verb, verb, risks);
}

}  // namespace chartplan::risk
