// What is installed already, in one form, whether a cluster, a previous state or plain manifests said so.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/manifest/scopes.h"
#include "core/plan/objects.h"
#include "core/plan/request.h"
#include "core/release/memory.h"
#include "core/release/record.h"

namespace chartplan::plan {

struct Revision {
  release::Contents contents;
  Objects objects;
  std::optional<release::Memory> memory;
  Value values = Value::of_map();  // the user's, unmarked
  release::StoredChart chart;
  release::ApplyMethod apply_method = release::ApplyMethod::client_side;

  // Those that memory does not vouch for are sensitive.
  Value marked_values() const;
};

struct Baseline {
  // Both are null if nothing is installed, and they differ only if the newest revision did not succeed.
  std::shared_ptr<const Revision> newest;
  std::shared_ptr<const Revision> deployed;  // what Helm upgrades from

  int newest_number = 0;  // set for an uninstalled release whose history was kept, too
  int deployed_number = 0;
  release::Status status = release::Status::unknown;  // of the newest

  // The other revisions since the last success, newest first. Any part of each may have reached the cluster.
  std::vector<std::shared_ptr<const Revision>> failed;
};

Baseline read_baseline(const Request& request, const manifest::Scopes& scopes);

}  // namespace chartplan::plan
