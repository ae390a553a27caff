#include "core/remote/cluster/api_client.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/remote/cluster/json_reply.h"
#include "core/remote/http/url.h"

namespace chartplan::remote {
namespace {

// Only the message of a Status is shown. Any other body may be a page of a proxy's, with our headers echoed in it.
std::string complaint_in(const Value& status, std::string_view secret) {
  constexpr std::size_t longest = 500;
  const std::string_view message = status["message"].string_or();
  std::string text = secret.empty() ? std::string(message) : replace_all(message, secret, "(sensitive)");
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, ' ');
  return text.size() > longest ? concat(text.substr(0, longest), "...") : text;
}

ApiReply read_reply(const ApiRequest& request, int status, std::string_view body, std::string_view secret) {
  ApiReply reply{.status = status, .bytes = body.size(), .document = read_json_or_nil(body)};
  if (status != 200 && reply.document["kind"].string_or() == "Status") {
    reply.is_absent = status == 404;
    if (!request.is_sensitive) reply.complaint = complaint_in(reply.document, secret);
  }
  return reply;
}

ApiReply read_dry_run_reply(int status, std::string_view body, std::string_view secret) {
  const bool may_echo = status >= 300 && !secret.empty();
  return {.status = status,
          .bytes = body.size(),
          .document = may_echo ? read_json_or_nil(replace_all(body, secret, "(sensitive)")) : read_json_or_nil(body)};
}

void check_size(const HostReply& reply, std::string_view subject) {
  if (const std::size_t limit = Budget::limits().reply_bytes; reply.body.size() > limit) {
    throw Error(ErrorCode::limit, concat(subject, " is too large (the limit `reply_bytes` is ", limit, ')'));
  }
}

}  // namespace

ApiClient::ApiClient(const Access& access, const ClusterSettings& settings)
    : host_(settings.transport),
      host_dry_runs_(settings.dry_run_transport),
      proxy_url_(access.proxy_url),
      timeout_(settings.timeout),
      credentials_(access) {
  if (host_) return;
  const auto url = http::parse_url(contains(access.server, "://") ? access.server : concat("https://", access.server));
  if (!url || (url->scheme != "https" && url->scheme != "http") || contains(url->target, "?")) {
    throw Error(ErrorCode::kubeconfig, "the cluster's server must be a URL such as https://host:6443");
  }
  base_url_ = url->text();
  while (base_url_.ends_with('/')) base_url_.pop_back();
  printed_name_ = url->origin();
  is_encrypted_ = url->scheme == "https";
}

template <typename Send>
std::vector<ApiReply> ApiClient::with_proof(Send send) {
  if (!is_encrypted_) return send(Proof{});  // as kubectl, send no credential in the clear

  const Proof proof = credentials_.current();
  std::vector<ApiReply> replies = send(proof);
  const bool is_rejected = std::ranges::any_of(replies, [](const ApiReply& reply) { return reply.status == 401; });
  return is_rejected && credentials_.reject(proof) ? send(credentials_.current()) : replies;
}

http::Request ApiClient::request_to(std::string_view path, std::string_view accept, const Proof& proof) const {
  http::Request request{.url = concat(base_url_, path),
                        .headers = proof.headers,
                        .tls = proof.tls,
                        .proxy_url = proxy_url_,
                        .accepts_gzip = true,
                        .shares_connection = is_encrypted_,
                        .patience = http::Patience::with_silence(timeout_)};
  request.headers.emplace_back("Accept", accept);
  return request;
}

std::vector<ApiReply> ApiClient::get_all(std::span<const ApiRequest> requests) {
  if (requests.empty()) return {};
  if (host_) return get_from_host(requests);
  return with_proof([&](const Proof& proof) { return get_from_server(requests, proof); });
}

std::vector<ApiReply> ApiClient::get_from_host(std::span<const ApiRequest> requests) const {
  std::vector<ApiReply> replies;
  for (const ApiRequest& request : requests) {
    check_cancelled();
    const HostReply reply = host_(request.path, request.accept);
    check_size(reply, request.subject);
    replies.push_back(read_reply(request, reply.status, reply.body, {}));
    if (reply.status == 404 && reply.body.empty()) replies.back().is_absent = true;
  }
  return replies;
}

std::vector<ApiReply> ApiClient::get_from_server(std::span<const ApiRequest> requests, const Proof& proof) {
  std::vector<http::Request> outgoing;
  for (const ApiRequest& request : requests) {
    http::Request& next = outgoing.emplace_back(request_to(request.path, request.accept, proof));
    next.subject = request.subject;
    if (!request.etag.empty()) next.headers.emplace_back("If-None-Match", request.etag);
    if (request.is_optional) next.patience.attempts = 2;
  }
  std::vector<ApiReply> replies;
  for (const http::Response& response : http_.send_all(outgoing)) {
    replies.push_back(read_reply(requests[replies.size()], response.status, response.body, proof.secret));
    replies.back().etag = response.header("etag");
  }
  return replies;
}

std::vector<ApiReply> ApiClient::try_all(std::span<const DryRun> dry_runs) {
  if (dry_runs.empty()) return {};
  if (host_) return try_on_host(dry_runs);
  return with_proof([&](const Proof& proof) { return try_on_server(dry_runs, proof); });
}

std::vector<ApiReply> ApiClient::try_on_host(std::span<const DryRun> dry_runs) const {
  std::vector<ApiReply> replies;
  for (const DryRun& dry_run : dry_runs) {
    check_cancelled();
    const HostReply reply = host_dry_runs_({.method = std::string(dry_run.method()),
                                            .path_and_query = dry_run.path_and_query(),
                                            .content_type = std::string(dry_run.content_type()),
                                            .body = dry_run.body()});
    check_size(reply, "the reply to a dry run");
    replies.push_back(read_dry_run_reply(reply.status, reply.body, {}));
  }
  return replies;
}

std::vector<ApiReply> ApiClient::try_on_server(std::span<const DryRun> dry_runs, const Proof& proof) {
  // The server gives up on a slow webhook before we give up on the server, which would cost the whole batch.
  const std::string deadline = concat("&timeout=", (timeout_ * 3 / 4).count(), "ms");
  std::vector<http::Request> outgoing;
  for (const DryRun& dry_run : dry_runs) {
    http::Request& next =
        outgoing.emplace_back(request_to(dry_run.path_and_query() + deadline, "application/json", proof));
    next.headers.emplace_back("Content-Type", dry_run.content_type());
    next.subject = "the verdict on a dry run";
    next.body = dry_run.body();
    next.body_method = dry_run.method();
    next.patience.attempts = 2;  // a 500 is most often a verdict, or a webhook that is down
  }
  std::vector<ApiReply> replies;
  for (const http::Response& response : http_.send_all(outgoing)) {
    replies.push_back(read_dry_run_reply(response.status, response.body, proof.secret));
  }
  return replies;
}

Error ApiClient::failure(const ApiRequest& request, const ApiReply& reply) const {
  const auto error = [&](ErrorCode code, std::string_view what, std::string_view advice = "") {
    return Error(code, concat("cannot read ", request.subject, ": ", printed_name_, ' ', what,
                              reply.complaint.empty() ? "" : ": ", reply.complaint, advice));
  };
  switch (reply.status) {
    case 200: return error(ErrorCode::bad_reply, "sent something else in its place; is it a Kubernetes API server?");
    case 401:
      return error(ErrorCode::unauthorized, is_encrypted_ || host_
                                                ? "does not accept the credentials (401); log in again, or use others"
                                                : "wants credentials (401), which need https");
    case 403: return error(ErrorCode::forbidden, "forbids it (403)", "; use credentials that may read it");
    case 404:
      return error(ErrorCode::bad_reply, reply.is_absent ? "answered 404 about something else"
                                                         : "answered 404; is it a Kubernetes API server?");
    default: return error(ErrorCode::bad_reply, concat("answered ", reply.status));
  }
}

}  // namespace chartplan::remote
