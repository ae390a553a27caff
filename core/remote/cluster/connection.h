// The way to one cluster. It keeps what is worth keeping between plans: credentials, open sockets and discovery.
// It changes nothing, may be used from many threads at once, and puts no credential into an error.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/release/cluster.h"
#include "core/remote/cluster/settings.h"

namespace chartplan::remote {

class ApiClient;
class DiscoveryCache;
class Relay;

// What can be told of one revision without reading its record.
struct LabelledRevision {
  std::string namespace_name;
  std::string release_name;
  int number = 0;
  release::Status status = release::Status::unknown;
  std::string label;  // the value of the one that was asked for
};

class Connection {
 public:
  // Reads the configuration, but asks the server nothing yet. Throws `kubeconfig`.
  explicit Connection(const ClusterSettings& settings);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // That of the kubeconfig's context or of the pod, or else "default".
  const std::string& default_namespace() const { return default_namespace_; }

  // For a program that is to reach the same cluster. It holds the credentials, and is unset if the host does the reads.
  const std::optional<Access>& access() const { return access_; }
  // For such a program where it does. Throws `invalid_request` if the host gave no way to write.
  std::unique_ptr<Relay> relay() const;
  Storage storage() const { return storage_; }

  // Take one for each plan, or for each batch of plans: a view checks once that discovery is still current, and so
  // sees the kinds that an earlier apply added. It must not outlive the connection.
  std::unique_ptr<release::Cluster> view();

  // The revisions whose records have that label, oldest first. An empty namespace stands for all.
  std::vector<LabelledRevision> revisions_labelled(std::string_view key, std::string_view namespace_name);

 private:
  std::string default_namespace_;
  Storage storage_;
  std::optional<Access> access_;
  HostTransport host_reads_;
  HostWriteTransport host_writes_;
  std::unique_ptr<ApiClient> api_;
  std::unique_ptr<DiscoveryCache> discovery_;
};

}  // namespace chartplan::remote
