// Writes objects for tests as YAML, in which <<text>> inside a string is a secret and %%name%% is an unknown input.
#pragma once

#include <string>
#include <string_view>

#include "core/base/strings.h"
#include "core/manifest/canonical.h"
#include "core/manifest/content.h"
#include "core/manifest/diff.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {

inline Value with_marks(const Value& value) {
  const auto mark_child = [](auto /*place*/, const Value& child) { return with_marks(child); };
  if (value.is_map()) return rewrite_entries(value, mark_child);
  if (value.is_list()) return rewrite_items(value, mark_child);
  if (!value.is_string()) return value;
  StringBuilder text;
  for (std::string_view rest = value.string();;) {
    const std::size_t start = std::min(rest.find("<<"), rest.find("%%"));
    text.append(rest.substr(0, start));
    if (start == std::string_view::npos) return text.finish();
    const bool is_secret = rest[start] == '<';
    const std::size_t end = rest.find(is_secret ? ">>" : "%%", start + 2);
    const std::string inside(rest.substr(start + 2, end - start - 2));
    text.append_string(is_secret ? Value(inside).with_sensitive()
                                 : make_unknown({Source::Kind::input, inside}, UnknownType::string));
    rest.remove_prefix(end + 2);
  }
}

inline Value marked_yaml(std::string_view text) { return with_marks(yaml::read(text)); }

// A canonical object named x in the namespace apps. `type` is as in "apps/v1 Deployment", and `body` is what stands
// between the braces of a flow map.
inline Value object_of(std::string_view type, std::string_view body) {
  const auto parts = split(type, " ");
  const Value object = marked_yaml(concat("{apiVersion: ", parts[0], ", kind: ", parts[1], ", ", body, "}"));
  if (object["metadata"].is_map() && !object["metadata"].map().contains("name"))
    object["metadata"].map().set("name", "x");
  if (object["metadata"].is_nil()) object.map().set("metadata", marked_yaml("name: x"));
  return manifest::canonical(object, "apps", {});
}

constexpr std::string_view deployment = "apps/v1 Deployment";
constexpr std::string_view config_map_type = "v1 ConfigMap";
constexpr std::string_view secret = "v1 Secret";
constexpr std::string_view service = "v1 Service";
constexpr std::string_view widget_type = "example.com/v1 Widget";

// The body of a workload whose pod, or whose only container, has these fields.
inline std::string in_pod(std::string_view fields) { return concat("spec: {template: {spec: {", fields, "}}}"); }
inline std::string in_container(std::string_view fields) {
  return in_pod(concat("containers: [{name: c, ", fields, "}]"));
}

// "+path new", "-path old" or "~path old -> new", less the part of the path that in_pod() or in_container() adds.
inline std::string summary_of(const manifest::FieldChange& change) {
  const std::string path =
      replace_all(replace_all(describe(change.path), "spec.template.spec.", ""), "containers[name=c].", "");
  if (change.edit == manifest::Edit::add) return concat('+', path, ' ', display(change.after));
  if (change.edit == manifest::Edit::remove) return concat('-', path, ' ', display(change.before));
  return concat('~', path, ' ', display(change.before), " -> ", display(change.after));
}

inline std::string summary_of(const std::vector<manifest::FieldChange>& changes) {
  std::vector<std::string> lines;
  for (const auto& change : changes) lines.push_back(summary_of(change));
  return join(lines, "; ");
}

}  // namespace chartplan::testing
