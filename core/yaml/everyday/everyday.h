// A quick reader for the YAML that nearly all values files and manifests keep to. It declines anchors, tags, flow
// collections that span lines, anything else that is unusual, and every fault: libyaml then reads the text. What it
// does read, it reads exactly as libyaml would.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::yaml {

// One document.
std::optional<Value> read_everyday(std::string_view text);

// Any number, with a bare `---` line before each but perhaps the first.
std::optional<std::vector<Value>> read_all_everyday(std::string_view text);

}  // namespace chartplan::yaml
