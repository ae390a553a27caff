// The rules of .helmignore.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/chart/glob.h"

namespace chartplan::chart {

class IgnoreRules {
 public:
  // Throws `chart`, naming the file and the line of a rule that Helm rejects.
  IgnoreRules(std::string_view text, const std::string& file);

  bool ignores(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    Glob pattern;
    bool is_negated;
    bool is_for_folders;
    bool is_for_whole_path;
  };

  // False if the rule is malformed.
  bool add(std::string_view rule);

  std::vector<Rule> rules_;
};

}  // namespace chartplan::chart
