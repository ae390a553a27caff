// Chart.yaml, with Helm's fields and checks.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/value/value.h"

namespace chartplan::chart {

struct Maintainer {
  std::string name;
  std::string email;
  std::string url;
};

struct Dependency {
  std::string name;
  std::string version;  // a constraint
  std::string repository;
  std::string condition;
  std::vector<std::string> tags;
  bool enabled = false;
  std::vector<Value> import_values;
  std::string alias;
};

struct Metadata {
  std::string name;
  std::string home;
  std::vector<std::string> sources;
  std::string version;
  std::string description;
  std::vector<std::string> keywords;
  std::vector<Maintainer> maintainers;
  std::string icon;
  std::string api_version;
  std::string condition;
  std::string tags;
  std::string app_version;
  bool deprecated = false;
  std::map<std::string, std::string> annotations;
  std::string kube_version;
  std::optional<std::vector<Dependency>> dependencies;  // Helm tells an empty list from none
  std::string type;

  bool is_library() const { return type == "library"; }
};

// Reads the fields that a parsed Chart.yaml or requirements.yaml has, and leaves the others alone. Throws `chart`.
void read_metadata(const Value& document, Metadata& metadata);

// Throws `chart` if Helm would not load a chart with this metadata.
void check_metadata(const Metadata& metadata);

// As Chart.yaml has it, without the empty fields.
Value to_document(const Metadata& metadata);

}  // namespace chartplan::chart
