// Reads each thing from the cluster once, so that all the renders behind one plan see the same cluster.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/manifest/identity.h"
#include "core/release/cluster.h"
#include "core/value/value.h"

namespace chartplan::release {

// Of the object at that address.
manifest::ObjectKey key_at(const Address& address);

// Unlike a key, it tells the versions of an API apart, since each gives another answer.
struct AddressOrder {
  bool operator()(const Address& a, const Address& b) const {
    return std::tie(a.api_version, a.kind, a.namespace_name, a.name) <
           std::tie(b.api_version, b.kind, b.namespace_name, b.name);
  }
};

class ClusterReads {
 public:
  // With no cluster, everything is absent.
  explicit ClusterReads(Cluster* cluster) : cluster_(cluster) {}

  bool has_cluster() const { return cluster_ != nullptr; }
  Cluster& cluster() const { return *cluster_; }  // there must be one

  // The list if the name is empty, and nil if there is no such thing. Never write to it.
  const Value& read(const Address& address);

  // In parallel. The identities must be known. No error repeats a sensitive one.
  std::vector<Value> read_all(const std::vector<manifest::Identity>& identities);

  // Without the namespace, if the kind has none.
  Address normalized(Address address);

 private:
  Cluster* cluster_;
  const Discovery* discovery_ = nullptr;  // once it has been asked for
  std::map<Address, Value, AddressOrder> answers_;
};

}  // namespace chartplan::release
