// The flags of every `chartplan helmfile` command: which helmfile is read, and how.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/flags/request_fields.h"
#include "cli/library.h"

namespace chartplan::cli {

class HelmfileFlags {
 public:
  bool guess_secrets = true;
  bool skip_values = false;  // for an uninstall, which then needs none of the releases' variables and keys

  void add_to(Flags& flags);

  // Relative paths, that of --file too, are from `directory` if there is one.
  Set load(const Library& library, const std::string& directory = "") const;
  // The same helmfile in another checkout, or else the one that `path` names.
  Set load_base(const Library& library, const std::string& path) const;

 private:
  void add_state_values_to(Flags& flags);
  void add_marks_to(Flags& flags);

  std::string file_;
  RequestFields fields_;
  bool skip_needs_ = true;
  bool include_needs_ = false;
  bool is_inert_ = false;
  std::vector<std::string> sensitive_files_;
  std::vector<std::pair<std::string, std::string>> unknown_values_;  // paths and their types
  std::vector<std::string> unknown_variables_;
};

}  // namespace chartplan::cli
