// Which helmfile to read, and how. docs/requests.md has the meaning of each option.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/chart/user_values.h"
#include "core/helmfile/files.h"
#include "core/value/value.h"

namespace chartplan::helmfile {

enum class UnselectedNeeds : std::uint8_t { skip, include, refuse };

struct Options {
  // What is empty of these four comes from helmfile's environment variable for it.
  std::string file;
  std::string environment;
  std::string namespace_name;
  std::string kube_context;

  std::optional<std::string> content;
  std::string directory;
  std::string chart;

  std::vector<std::string> selectors;
  UnselectedNeeds unselected_needs = UnselectedNeeds::skip;
  bool allow_no_matching_release = false;
  bool skip_values = false;

  // State values. Later members win over earlier ones.
  std::vector<std::string> values_files;
  std::vector<chart::ValuesDocument> values;
  std::vector<std::string> set_string;
  std::vector<std::string> set;
  std::vector<chart::Placement> placements;
  std::vector<std::string> sensitive_paths;

  std::map<std::string, Value, std::less<>> variables;  // strings, with any marks
  std::vector<std::string> sensitive_variables;
  bool guess_secrets = false;

  bool allow_exec = false;
  bool unknown_secrets = false;
  std::string sops = "sops";

  const Files* files = &files_on_disk();
};

}  // namespace chartplan::helmfile
