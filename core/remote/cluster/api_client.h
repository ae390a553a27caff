// GETs and dry runs of one API server, by our HTTP client or by the host's transport, and what their failures mean.
// There is no way to send it anything else.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/remote/cluster/credentials.h"
#include "core/remote/cluster/dry_run.h"
#include "core/remote/cluster/settings.h"
#include "core/remote/http/client.h"
#include "core/value/value.h"

namespace chartplan::remote {

struct ApiRequest {
  std::string path;     // with its query
  std::string subject;  // what is being read, for errors: "Secret apps/db"
  std::string accept = "application/json";
  std::string etag;           // of the copy that we have, so that the server may answer 304
  bool is_sensitive = false;  // the path holds a secret, which the server's messages would repeat
  bool is_optional = false;   // a failure will be tolerated, so it is not worth many attempts
};

struct ApiReply {
  int status = 0;
  std::string etag;
  std::size_t bytes = 0;
  Value document;  // nil if the body is not JSON

  bool is_absent = false;  // the API server itself says that there is no such thing, and not a proxy before it
  std::string complaint;   // the server's message with a failure, safe to print
};

class ApiClient {
 public:
  ApiClient(const Access& access, const ClusterSettings& settings);

  // Any status is a result.
  std::vector<ApiReply> get_all(std::span<const ApiRequest> requests);
  ApiReply get(const ApiRequest& request) { return std::move(get_all({&request, 1}).front()); }

  bool is_the_hosts() const { return static_cast<bool>(host_); }
  bool takes_dry_runs() const { return !host_ || host_dry_runs_; }
  // The message of a Status comes whole, less our own credential.
  std::vector<ApiReply> try_all(std::span<const DryRun> dry_runs);

  // For a reply that is not what was asked for, whatever its status.
  Error failure(const ApiRequest& request, const ApiReply& reply) const;

 private:
  std::vector<ApiReply> get_from_host(std::span<const ApiRequest> requests) const;
  std::vector<ApiReply> get_from_server(std::span<const ApiRequest> requests, const Proof& proof);
  std::vector<ApiReply> try_on_host(std::span<const DryRun> dry_runs) const;
  std::vector<ApiReply> try_on_server(std::span<const DryRun> dry_runs, const Proof& proof);

  template <typename Send>
  std::vector<ApiReply> with_proof(Send send);
  http::Request request_to(std::string_view path, std::string_view accept, const Proof& proof) const;

  HostTransport host_;
  HostWriteTransport host_dry_runs_;
  std::string base_url_;
  std::string printed_name_ = "the cluster";
  bool is_encrypted_ = false;
  std::string proxy_url_;
  std::chrono::milliseconds timeout_;
  Credentials credentials_;
  http::Client http_;
};

}  // namespace chartplan::remote
