// The clusters of a set, by kube context.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/release/cluster.h"
#include "core/remote/cluster/connection.h"
#include "core/set/options.h"
#include "core/set/release_set.h"

namespace chartplan::set {

struct Site {
  remote::Connection* connection = nullptr;  // null if there is no cluster, or if it is not known yet
  std::unique_ptr<release::Cluster> view;    // as it was when the call began
  std::string cluster;                       // the same for all contexts that lead to one

  std::string namespace_of(const Target& target) const;
};
using Sites = std::map<std::string, Site>;

// It asks each server what it serves, so that one which cannot be reached fails the call once, and at once.
Sites open_sites(const ReleaseSet& set, const Connect& connect);

}  // namespace chartplan::set
