#include "cli/post_renderer.h"

#include <unistd.h>

#include <csignal>

#include "cli/system/child.h"

namespace chartplan::cli {
namespace {

std::string filter(const PostRenderer& command, std::string_view manifests, const chartplan_reply* reply) {
  const MemoryFile input("its input", manifests);
  MemoryFile output("its output");
  Invocation invocation{.words = command.arguments, .files = {{STDIN_FILENO, &input}, {STDOUT_FILENO, &output}}};
  invocation.words.insert(invocation.words.begin(), command.program);
  Child child(std::move(invocation));
  while (!child.has_ended()) {
    if (chartplan_reply_is_cancelled(reply)) child.send(SIGKILL);
  }
  child.check_success();
  return output.read_new();
}

}  // namespace

void run_post_renderer(void* post_renderer, const char* manifests, std::size_t size, chartplan_reply* reply) {
  try {
    const std::string output = filter(*static_cast<const PostRenderer*>(post_renderer), {manifests, size}, reply);
    chartplan_reply_set(reply, 0, output.data(), output.size());
  } catch (const std::exception& failure) {
    chartplan_reply_fail(reply, failure.what());
  }
}

}  // namespace chartplan::cli
