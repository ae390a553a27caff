#include "core/remote/cluster/paging.h"

#include <algorithm>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/remote/http/url.h"

namespace chartplan::remote {
namespace {

constexpr int page_size = 500;

// An empty list may have null for its items.
void check_page(const ApiClient& api, const ApiRequest& request, const ApiReply& reply) {
  const Value& page = reply.document;
  const bool is_list = reply.status == 200 && page["kind"].string_or().ends_with("List") &&
                       page.map().contains("items") && (page["items"].is_list() || page["items"].is_nil());
  if (!is_list || !std::ranges::all_of(page["items"].items(), &Value::is_map)) throw api.failure(request, reply);
}

ApiRequest page_request(ApiRequest request, std::string_view token) {
  append(request.path, contains(request.path, "?") ? '&' : '?', "limit=", page_size);
  if (!token.empty()) append(request.path, "&continue=", http::percent_encode(token));
  return request;
}

}  // namespace

Value read_collection(ApiClient& api, const ApiRequest& request) {
  std::vector<Value> items;
  std::set<std::string> tokens;
  std::string token;
  std::size_t bytes = 0;
  while (true) {
    ApiReply reply = api.get(page_request(request, token));
    // The snapshot that the pages came from has expired. Another could too, so take the whole list in one reply.
    if (reply.status == 410 && !token.empty()) {
      items.clear();
      reply = api.get(request);
    }
    check_page(api, request, reply);
    bytes += reply.bytes;
    if (const std::size_t limit = Budget::limits().reply_bytes; bytes > limit) {
      throw Error(ErrorCode::limit, concat(request.subject, " is too large (the limit `reply_bytes` is ", limit, ')'));
    }
    const std::span<const Value> page = reply.document["items"].items();
    items.insert(items.end(), page.begin(), page.end());
    token = reply.document["metadata"]["continue"].string_or();
    if (token.empty()) {
      reply.document.map().set("items", Value::of_list(std::move(items)));
      return reply.document;
    }
    if (!tokens.insert(token).second) {
      throw Error(ErrorCode::bad_reply, concat("cannot read ", request.subject, ": its pages go round in a circle"));
    }
  }
}

}  // namespace chartplan::remote
