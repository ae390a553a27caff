// Which template files asked what of the cluster in a render. A file counts for all that it includes.
#pragma once

#include <set>
#include <string>

namespace chartplan::render {

using FileSet = std::set<std::string, std::less<>>;

struct ClusterUse {
  FileSet lookup;
  FileSet capabilities;
  FileSet revision;
  FileSet is_upgrade;
};

}  // namespace chartplan::render
