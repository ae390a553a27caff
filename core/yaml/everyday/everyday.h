// A quick reader for the YAML that nearly all values files and manifests keep to. It declines anchors, tags, flow
// collections that span lines, anything else that is unusual, and every fault: libyaml then reads the text. What it
// does read, it reads exactly as libyaml would.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/value/value.h"
#include "core/yaml/members.h"

namespace chartplan::yaml {

// One document. What is nested deeper than `built_depth` is checked, and may be given as nil.
std::optional<Value> read_everyday(std::string_view text, Sealing sealing = Sealing::none,
                                   std::size_t built_depth = SIZE_MAX);

// Any number, with a bare `---` line before each but perhaps the first.
using EverydayRead = std::optional<Value> (*)(std::string_view text);
std::optional<std::vector<Value>> read_all_everyday(
    std::string_view text, EverydayRead read_one = [](std::string_view one) { return read_everyday(one); });

}  // namespace chartplan::yaml
