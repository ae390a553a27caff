// How the user says which cluster to read, and as whom. There are four ways, and with none it is an error:
//
//   a kubeconfig    by its paths, its content, or where kubectl would look; `overrides` are laid over it
//   `overrides`     alone, with at least a server
//   `in_cluster`    the service account of the pod that we run in
//   `transport`     the host program does the reads itself
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

// One GET of the API server, such as "/api/v1/namespaces/apps/secrets?limit=500" with that Accept header. It may be
// called from many threads at once, and throws an Error if no reply came.
struct HostReply {
  int status = 0;
  std::string body;
};
using HostTransport = std::function<HostReply(const std::string& path_and_query, const std::string& accept)>;

// One write, which the host must send as it is. The same holds as for a GET.
struct HostWrite {
  std::string method;
  std::string path_and_query;
  std::string content_type;
  std::string body;
};
using HostWriteTransport = std::function<HostReply(const HostWrite& request)>;

// Where Helm keeps its records, as HELM_DRIVER says.
enum class Storage : std::uint8_t { secrets, config_maps };

// Takes HELM_DRIVER's spellings. Throws `invalid_request` for a driver that does not store in the cluster.
Storage storage_named(std::string_view driver);

struct ClusterSettings {
  std::vector<std::string> kubeconfig_paths;      // merged in order; each must exist
  std::optional<std::string> kubeconfig_content;  // relative paths in it start at the working directory
  bool default_kubeconfig = false;                // if neither is given, read $KUBECONFIG, or else ~/.kube/config
  std::string context;                            // empty for the kubeconfig's current one
  Access overrides;
  bool in_cluster = false;
  HostTransport transport;
  HostWriteTransport dry_run_transport;  // beside `transport`; a host that gives none is sent no dry run
  HostWriteTransport write_transport;    // beside it too, for Helm in an apply; a plan never calls it

  Storage storage = Storage::secrets;
  std::chrono::milliseconds timeout = std::chrono::seconds(30);  // how long the server may stay silent
};

// What the settings come to, with the files that they name read and merged. Throws `kubeconfig`.
Access access_for(const ClusterSettings& settings);

}  // namespace chartplan::remote
