// A quick reader for the YAML that nearly all values files and manifests keep to. It declines anchors of collections,
// tags, flow collections that span lines, anything else that is unusual, and every fault: libyaml then reads the text.
// What it does read, it reads exactly as libyaml would.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::yaml {

// A manifest is sealed, and keeps its large integers.
enum class Content : bool { values, manifest };

// One document. What is nested deeper than `built_depth` is checked, and may be given as nil.
std::optional<Value> read_everyday(std::string_view text, Content content = Content::values,
                                   std::size_t built_depth = SIZE_MAX);

// Any number, with a bare `---` line before each but perhaps the first.
using EverydayRead = std::optional<Value> (*)(std::string_view text);
std::optional<std::vector<Value>> read_all_everyday(
    std::string_view text, EverydayRead read_one = [](std::string_view one) { return read_everyday(one); });

}  // namespace chartplan::yaml
