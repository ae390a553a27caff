// A state is one helmfile once it is loaded: part by part, each with its bases and its environment.
#pragma once

#include <optional>
#include <string>

#include "core/helmfile/environment.h"
#include "core/helmfile/node.h"
#include "core/helmfile/reading.h"

namespace chartplan::helmfile {

struct State {
  std::string file;
  std::string folder;
  const Files* files;
  Node fields;
  Value environment_object;  // the .Environment of its releases
  Value values;              // the .Values of its releases. What one template writes there, the later ones see.

  // From the options or its own fields. They beat those of every release, unless they are empty.
  std::string namespace_name = {};
  std::string kube_context = {};
  std::string chart = {};
};

// `overrides` are the state values from the caller, or from the helmfile that names this one. It gives nothing for a
// helmfile that is not for this environment.
std::optional<State> load_state(Reading& reading, const Passage& whole, const std::optional<Environment>& overrides);

}  // namespace chartplan::helmfile
