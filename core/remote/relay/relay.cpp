#include "core/remote/relay/relay.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {
namespace {

constexpr std::string_view json_type = "application/json";

// A host gives a reply whole, and a watch never ends by itself. So the server is asked to end it after a second, and
// the client then watches on from where it was.
std::string with_short_watch(const std::string& path_and_query) {
  const std::size_t mark = path_and_query.find('?');
  if (mark == std::string::npos) return path_and_query;
  std::vector<std::string_view> parameters = split(std::string_view(path_and_query).substr(mark + 1), "&");
  if (std::ranges::count(parameters, "watch=true") == 0) return path_and_query;
  std::erase_if(parameters, [](std::string_view parameter) { return parameter.starts_with("timeout"); });
  return concat(path_and_query.substr(0, mark + 1), join(parameters, "&"), "&timeoutSeconds=1");
}

// In the form that the client shows as the server's own message.
LocalReply gateway_failure(std::string_view message) {
  constexpr int bad_gateway = 502;
  const Value status = Value::of_map({{"apiVersion", "v1"},
                                      {"kind", "Status"},
                                      {"status", "Failure"},
                                      {"code", Value::of_int(bad_gateway)},
                                      {"message", message}});
  return {bad_gateway, std::string(json_type), yaml::write_json(status)};
}

LocalReply forward(const HostTransport& read, const HostWriteTransport& write, const LocalRequest& request) {
  // A host's reply does not say its type, so only one is asked for. All but the OpenAPI schema come as JSON.
  const bool is_json = request.accept.empty() || contains(request.accept, json_type);
  try {
    HostReply reply =
        request.method == "GET"
            ? read(with_short_watch(request.path_and_query), is_json ? std::string(json_type) : request.accept)
            : write({request.method, request.path_and_query, request.content_type, request.body});
    return {reply.status, std::string(is_json ? json_type : "application/octet-stream"), std::move(reply.body)};
  } catch (const Error& error) {
    return gateway_failure(error.what());
  }
}

}  // namespace

Relay::Relay(HostTransport read, HostWriteTransport write)
    : server_([read = std::move(read), write = std::move(write)](const LocalRequest& request) {
        return forward(read, write, request);
      }) {}

Access Relay::access() const {
  Access access;
  access.server = server_.url();
  access.proxy_url = server_.proxy_url();
  return access;
}

}  // namespace chartplan::remote
