// The order in which a set's releases are installed. They are uninstalled in its reverse.
#pragma once

#include <cstddef>
#include <vector>

#include "core/set/release_set.h"

namespace chartplan::set {

// Indexes into `releases`. No release of a layer needs another of the same layer, or of a later one.
using Layer = std::vector<std::size_t>;

// Stage by stage, and each release as early as its needs allow. A layer keeps the order of the list.
// Throws `invalid_request` if two releases have one id, if needs form a cycle, or if one is of a later stage.
std::vector<Layer> layers_of(const std::vector<Release>& releases);

struct Turn {
  const Release* release;
  bool is_uninstall;
  std::size_t layer;  // releases that share one may be applied at once
};

// What an apply does, in order. Within a stage, the uninstalls come first. To destroy is to uninstall every release.
std::vector<Turn> turns_of(const std::vector<Release>& releases, bool destroy);

}  // namespace chartplan::set
