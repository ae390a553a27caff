// A cluster in memory, with as much of Helm as it takes to install into it.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/release/cluster.h"
#include "core/render/inputs.h"

namespace chartplan::testing {

class MemoryCluster final : public release::Cluster {
 public:
  MemoryCluster();

  const release::Discovery& discovery() override;
  std::vector<release::Revision> history(std::string_view namespace_name, std::string_view release_name) override;
  release::Record record(std::string_view namespace_name, std::string_view release_name, int revision) override;
  std::vector<Value> get(std::span<const release::Address> addresses) override;
  Value list(const release::Address& address) override;

  void serve(const std::string& api_version, const std::string& kind, bool is_namespaced = true);
  void put(std::string_view yaml);  // into the namespace "apps"

  // As `helm upgrade --install`, with no lookups. The objects are written only if the status is `deployed`.
  void install(render::Inputs inputs, release::Status status = release::Status::deployed);

  std::map<std::string, Value> objects;  // by "Kind/name"
  std::vector<release::Record> records;
  std::function<void()> before_read = [] {};

 private:
  Value store(const Value& object);

  release::Discovery discovery_;
};

}  // namespace chartplan::testing
