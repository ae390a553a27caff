#include "core/chart/origins.h"

#include <ranges>

#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/yaml/layout.h"

namespace chartplan::chart {
namespace {

std::vector<yaml::Layout> layouts_in(std::string_view text) {
  return yaml::layouts_of(decode_text(text, ErrorCode::values, ""));
}

// Setting one item of a list gives nulls for those before it, which leave an earlier source's items alone.
bool gives(const Value& values, const Path& path) {
  const Value* found = reveal_at(values, pointer_of(path));
  return found != nullptr && !(found->is_nil() && path.back().index);
}

}  // namespace

UserOrigins::UserOrigins(const ValueSources& sources, const HelmVersion& helm) {
  for (const ValuesDocument& document : sources.documents) {
    if (document.is_unknown) continue;
    layers_.push_back(
        {{Origin::Kind::file, document.name}, merge_user_values({.documents = {document}}, helm), &document.text});
  }
  using Expressions = std::vector<std::string> ValueSources::*;
  const auto add = [&](const char* flag, Expressions given, Expressions read_as) {
    ValueSources alone;
    alone.*read_as = sources.*given;
    layers_.push_back({{Origin::Kind::flag, flag}, merge_user_values(alone, helm)});
  };
  add("--set-json", &ValueSources::set_json, &ValueSources::set_json);
  add("--set", &ValueSources::set, &ValueSources::set);
  add("--set-string", &ValueSources::set_string, &ValueSources::set_string);
  add("--set-file", &ValueSources::set_file, &ValueSources::set_string);  // a pipe cannot be read twice
  add("--set-literal", &ValueSources::set_literal, &ValueSources::set_literal);
  for (const Placement& placement : sources.placements) {
    const Marks marks = marks_of(placement.value);
    const char* flag = marks.holes ? "--unknown" : marks.secrets ? "--set-sensitive" : "set_values";
    layers_.push_back({{Origin::Kind::flag, flag}, merge_user_values({.placements = {placement}}, helm)});
  }
}

std::optional<Origin> UserOrigins::find(const Path& path) const {
  for (const Layer& layer : layers_ | std::views::reverse) {
    if (!gives(layer.values, path)) continue;
    Origin origin = layer.origin;
    // The lines of a file tell how long the secrets in it are.
    if (layer.text != nullptr && !has_secrets(layer.values)) origin.line = line_in_values(*layer.text, path);
    return origin;
  }
  return std::nullopt;
}

int line_in_values(std::string_view text, const Path& path) {
  const std::vector<yaml::Layout> layouts = layouts_in(text);
  for (Path around = path; !around.empty(); around.pop_back()) {
    for (const yaml::Layout& layout : layouts | std::views::reverse) {
      if (const auto found = layout.find(pointer_of(around)); found != layout.end()) return found->second.key.line;
    }
  }
  return 0;
}

Pointers anchors_in_use(const ValueSources& sources) {
  Pointers pointers;
  for (const ValuesDocument& document : sources.documents) {
    if (!contains(document.text, "&")) continue;
    for (const yaml::Layout& layout : layouts_in(document.text)) {
      for (const auto& [pointer, written] : layout) {
        if (written.is_aliased) pointers.insert(pointer);
      }
    }
  }
  return pointers;
}

}  // namespace chartplan::chart
