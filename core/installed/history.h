// What is installed already, in one form, whether a cluster, a previous state or plain manifests said so.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/installed/revision.h"
#include "core/manifest/scopes.h"
#include "core/release/cluster.h"
#include "core/render/inputs.h"

namespace chartplan::installed {

struct History {
  // Both are null if nothing is installed, and they differ only if the newest revision did not succeed.
  std::shared_ptr<const Revision> newest;
  std::shared_ptr<const Revision> deployed;  // what Helm upgrades from

  int newest_number = 0;  // set for an uninstalled release whose history was kept, too
  int deployed_number = 0;
  release::Status status = release::Status::unknown;  // of the newest
  std::string record_uid;                             // of the newest

  // The other revisions since the last success, newest first. Any part of each may have reached the cluster.
  std::vector<std::shared_ptr<const Revision>> failed;

  std::shared_ptr<const Revision> wanted;  // what a rollback brings back
};

// `inputs` name the release, and their marks hold for the old side too. They have no chart for an uninstall.
History history_in_cluster(release::Cluster& cluster, const render::Inputs& inputs, const manifest::Scopes& scopes);
// Helm rolls back from the newest revision, whatever became of that, so it counts as the deployed one. `from` and `to`
// are those of a planner::Rollback. Throws `not_found` if either is not kept.
History history_for_rollback(release::Cluster& cluster, const render::Inputs& inputs, const manifest::Scopes& scopes,
                             int from, int to);
History history_in_state(std::string_view json, const render::Inputs& inputs, const manifest::Scopes& scopes);
History history_in_manifests(std::string_view yaml, const render::Inputs& inputs, const manifest::Scopes& scopes);

}  // namespace chartplan::installed
