#include "core/risk/pods.h"

namespace chartplan::risk {

bool rolls_pods(const Transition& object) {
  return object.is("apps", "Deployment") || object.is("apps", "StatefulSet") || object.is("apps", "DaemonSet") ||
         object.is("argoproj.io", "Rollout");
}

Field pod_of(const Transition& object, const Field& side) {
  if (object.is("", "Pod")) return side;
  if (object.is("batch", "CronJob")) return side["spec"]["jobTemplate"]["spec"]["template"];
  const bool has_template = rolls_pods(object) || object.is("apps", "ReplicaSet") ||
                            object.is("", "ReplicationController") || object.is("batch", "Job");
  return has_template ? side["spec"]["template"] : Field();
}

std::vector<Field> containers_of(const Field& pod) {
  std::vector<Field> containers = pod["spec"]["containers"].items();
  for (Field& container : pod["spec"]["initContainers"].items()) containers.push_back(std::move(container));
  return containers;
}

ContainersByName::ContainersByName(const Field& pod) {
  for (const Field& container : containers_of(pod)) {
    if (container.is_hidden()) {
      hidden_ = container;
      return;
    }
    named_.emplace(container["name"].text(), container);
  }
}

Field ContainersByName::namesake_of(const Field& container) const {
  const auto found = named_.find(container["name"].text());
  return found != named_.end() ? found->second : hidden_;
}

}  // namespace chartplan::risk
