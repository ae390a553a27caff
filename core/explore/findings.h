// What one path through a template file, or through a whole chart, renders; and the join of two such paths.
#pragma once

#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/explore/explore.h"
#include "core/value/hole.h"

namespace chartplan::explore {

// A stretch of a file's text that may be any objects at all.
struct Unlisted {
  std::string source;
  Value hole;
};

struct Findings {
  std::vector<Object> objects;
  std::vector<Unlisted> unlisted;
};

// Reads a file's text, which may hold holes of any shape. Throws if it is no valid manifest whatever they hold.
Findings read_findings(const std::string& source, const Value& text, const HelmVersion& helm, Notices& warnings);

// Object by object and field by field. An object that only one side has becomes conditional.
Findings join_findings(const Ref<const Hole>& condition, Findings if_true, Findings if_false);

// Charts often define one object in two files, under opposite conditions. Joins such objects, so that each is listed
// once.
void join_alternatives(std::vector<Object>& objects, std::string_view default_namespace);

}  // namespace chartplan::explore
