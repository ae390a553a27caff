// The requests about a release set, as what core/set takes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "capi/handles.h"
#include "capi/request/fields.h"
#include "core/set/options.h"

namespace chartplan::capi {

// The fields that all of them share. Read the others first: this refuses those that are left.
void read_set_options(Fields& request, set::Options& options);

// The request of a plan, an apply or a comparison, with the clusters that came with it.
class SetRequest {
 public:
  SetRequest(const char* json, std::span<const chartplan_set_cluster> clusters);
  SetRequest(const SetRequest&) = delete;
  SetRequest& operator=(const SetRequest&) = delete;

  set::Options& options() { return options_; }

  // Empty if there is no cluster. It lasts as long as this does.
  set::Connect connect();

 private:
  remote::Connection* connection_for(const std::string& kube_context);

  set::Options options_;
  std::map<std::string, remote::Connection*> given_;  // null for one that is not known yet
  std::optional<remote::ClusterSettings> settings_;
  std::vector<std::unique_ptr<remote::Connection>> opened_;
};

}  // namespace chartplan::capi
