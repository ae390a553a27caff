// The values that a user gives, from every source, merged with Helm's precedence.
// Faults are thrown as `values`. They name the source and the place, and never repeat a value.
#pragma once

#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/chart/secrecy.h"
#include "core/value/value.h"

namespace chartplan::chart {

// YAML or JSON, in UTF-8 or UTF-16. Several YAML documents are merged in order.
struct ValuesDocument {
  std::string name;  // for errors, and as the Source of an unknown document
  std::string text;
  bool is_sensitive = false;
  bool is_unknown = false;  // it may set anything, so only what comes after it stays known
  Value parsed = {};        // if not nil, it stands for the text: a map, with holes and secrets at any depth
};

// A value that is put at a path as it is, and never parsed: an unknown from make_unknown(), a secret from
// mark_sensitive(), or any other.
struct Placement {
  std::string path;  // as a key of --set: a.b[0].c, with a backslash before a dot that is part of a key
  Value value;
};

// Later members win over earlier ones, and so do later items of one member.
struct ValueSources {
  std::vector<ValuesDocument> documents;
  std::vector<std::string> set_json;
  std::vector<std::string> set;
  std::vector<std::string> set_string;
  std::vector<std::string> set_file;  // reads the files that it names
  std::vector<std::string> set_literal;
  std::vector<Placement> placements;

  // Give it to render::Inputs too, which marks the chart's defaults with it.
  Secrecy secrecy;
};

// A map. After an unknown document it has unlisted keys.
Value merge_user_values(const ValueSources& sources, const HelmVersion& helm);

}  // namespace chartplan::chart
