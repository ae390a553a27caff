// Where state values come from: lists of maps and files, encrypted files, and the caller.
#pragma once

#include <string>
#include <vector>

#include "core/helmfile/environment.h"
#include "core/helmfile/node.h"
#include "core/helmfile/reading.h"

namespace chartplan::helmfile {

// The files that `pattern` names, from `folder`. With none, the `missingFileHandler` says whether that is an error.
std::vector<std::string> find_files(Reading& reading, const std::string& folder, const std::string& pattern,
                                    const Place& place, const Node& handler);

// The `values` of `owner`, which is a state, an environment or an entry of `helmfiles`. Templates see `context`.
Value load_values(Reading& reading, const Node& values, const std::string& folder, const Environment& context,
                  const Node& handler = {}, bool first_wins = false);

// The `values` of an entry of `environments`, with its `secrets` over them.
Value load_environment(Reading& reading, const Node& state, const std::string& folder, const Environment& context);

// What the options give. The files are in `folder`.
Environment load_overrides(Reading& reading, const std::string& folder);
bool has_overrides(const Options& options);

}  // namespace chartplan::helmfile
