#include "capi/boundary/reply.h"

#include <exception>
#include <optional>
#include <utility>

#include "capi/boundary/call.h"
#include "core/base/strings.h"

// The host may answer from any thread, so the reply takes with it what it needs of the waiting thread's budget.
struct chartplan_reply {
  std::string subject;
  chartplan::ErrorCode failure_code;
  std::size_t size_limit = chartplan::Budget::limits().reply_bytes;
  const chartplan::Cancellation* cancellation = chartplan::Budget::cancellation();

  std::optional<chartplan::remote::HostReply> answer;
  std::exception_ptr failure;
};

namespace chartplan::capi {
namespace {

// An exception must not pass through the callback's frames, so it is kept until the callback has returned.
template <typename Answer>
void record_answer(chartplan_reply* reply, const Answer& answer) noexcept {
  if (reply == nullptr) return;
  try {
    reply->answer = answer();
  } catch (...) {
    reply->failure = std::current_exception();
  }
}

remote::HostReply take_answer(chartplan_reply& reply) {
  check_cancelled();
  if (reply.failure) std::rethrow_exception(reply.failure);
  if (!reply.answer) throw Error(reply.failure_code, concat(reply.subject, " gave no reply"));
  return std::move(*reply.answer);
}

}  // namespace

remote::HostTransport host_transport(chartplan_read_fn read, void* user_data) {
  return [read, user_data](const std::string& path, const std::string& accept) {
    chartplan_reply reply{.subject = "the program's cluster reader", .failure_code = ErrorCode::unreachable};
    read(user_data, path.c_str(), accept.c_str(), &reply);
    return take_answer(reply);
  };
}

remote::HostWriteTransport host_write_transport(chartplan_write_fn write, void* user_data, const char* name) {
  return [write, user_data, name](const remote::HostWrite& request) {
    chartplan_reply reply{.subject = concat("the program's ", name), .failure_code = ErrorCode::unreachable};
    write(user_data, request.method.c_str(), request.path_and_query.c_str(), request.content_type.c_str(),
          request.body.c_str(), request.body.size(), &reply);
    return take_answer(reply);
  };
}

planner::PostRenderer host_post_renderer(chartplan_post_render_fn post_render, void* user_data) {
  return [post_render, user_data](std::string_view manifests) {
    chartplan_reply reply{.subject = "the post-renderer", .failure_code = ErrorCode::manifest};
    const std::string terminated(manifests);
    post_render(user_data, terminated.c_str(), terminated.size(), &reply);
    return take_answer(reply).body;
  };
}

}  // namespace chartplan::capi

void chartplan_reply_set(chartplan_reply* reply, int status, const void* body, size_t size) {
  using namespace chartplan;
  capi::record_answer(reply, [&]() -> remote::HostReply {
    if (size == 0) return {.status = status};
    if (size > reply->size_limit) {
      throw Error(ErrorCode::limit, concat(reply->subject, " gave more than the limit `reply_bytes`"));
    }
    return {.status = status, .body = std::string(static_cast<const char*>(capi::required(body, "body")), size)};
  });
}

void chartplan_reply_fail(chartplan_reply* reply, const char* message) {
  using namespace chartplan;
  capi::record_answer(reply, [&]() -> remote::HostReply {
    throw Error(reply->failure_code, concat(reply->subject, " failed: ", capi::required(message, "message")));
  });
}

bool chartplan_reply_is_cancelled(const chartplan_reply* reply) {
  return reply != nullptr && reply->cancellation != nullptr && reply->cancellation->load();
}
