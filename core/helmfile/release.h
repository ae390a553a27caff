// A state's releases, each with what it inherits, and with the templates in its fields rendered.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/helmfile/state.h"

namespace chartplan::helmfile {

struct Release {
  Node fields;  // those that follow here are not read from it

  std::string name;
  std::string namespace_name;
  std::string kube_context;  // without the environment's, which is no part of its id
  std::string chart;
  std::string version;
  std::map<std::string, Value> labels;
  std::vector<std::string> needs;  // as full ids, in the order of fields["needs"]

  std::string id() const;
  bool is_installed() const { return fields["installed"].flag().value_or(true); }

  // Its own field if that is set, and otherwise that of `helmDefaults`.
  const Node& setting(const State& state, std::string_view name_of_field) const;
};

// They change what later releases inherit, as in helmfile, so ask only once for a state.
std::vector<Release> releases_of(Reading& reading, const State& state);

// What the release's values files see as their dot.
Value dot_for(const State& state, const Release& release);

Value label_map_of(const Release& release);

}  // namespace chartplan::helmfile
