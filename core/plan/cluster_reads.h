// Reads each thing from the cluster once, so that all the renders behind one plan see the same cluster.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/manifest/identity.h"
#include "core/release/cluster.h"
#include "core/value/value.h"

namespace chartplan::plan {

class ClusterReads {
 public:
  // With no cluster, everything is absent.
  explicit ClusterReads(release::Cluster* cluster) : cluster_(cluster) {}

  // The list if the name is empty, and nil if there is no such thing. Never write to it.
  const Value& read(const release::Address& address);

  // In parallel. The identities must be known. No error repeats a sensitive one.
  std::vector<Value> read_all(const std::vector<manifest::Identity>& identities);

  // Without the namespace, if the kind has none.
  release::Address normalized(release::Address address) const;

 private:
  release::Cluster* cluster_;
  std::map<std::string, Value> answers_;
};

// For ordering and matching.
std::string key_of(const release::Address& address);

}  // namespace chartplan::plan
