// Where one field of a release comes from: the values that it depends on, who set each, and the line that wrote it.
// Like a plan, an explanation is safe to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/chart/origins.h"
#include "core/planner/request.h"
#include "core/template/trace.h"
#include "core/value/redacted.h"

namespace chartplan::explain {

struct Dependency {
  std::string name;  // its path as a key of --set
  Redacted value;
  chart::Origin origin;
  bool is_switch = false;  // it decides whether the field is there at all
};

struct Explanation {
  std::string object;  // "Deployment apps/web"
  manifest::Path path;
  Redacted value;
  std::vector<Dependency> values;
  bool is_complete = true;             // false if a limit ended the search for them
  std::vector<tmpl::Line> written_by;  // the object's file first; its line is 0 if that cannot be told
  std::vector<Source> because;         // as in the plan, if the field changes
};

// `object` is "Kind/name" or "Kind/namespace/name", or a kind of which there is one object. `field` is a JSON Pointer,
// or a path as a report prints it. Throws `invalid_request` if the chart renders no such field. No post-renderer is
// run.
Explanation explain(const planner::Request& request, std::string_view object, std::string_view field);

// The members of its JSON.
std::vector<Value::Entry> members_of(const Explanation& explanation);

std::string text_of(const Explanation& explanation);

}  // namespace chartplan::explain
