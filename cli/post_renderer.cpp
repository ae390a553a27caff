#include "cli/post_renderer.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "cli/command.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

// Unlike a pipe, it cannot fill up while we wait, and unlike a file, it leaves no secret on a disk.
Descriptor memory_file(const char* name) { return {memfd_create(name, MFD_CLOEXEC), name}; }

pid_t start_filter(PostRenderer command, const Descriptor& input, const Descriptor& output) {
  std::vector<char*> words{command.program.data()};
  for (std::string& argument : command.arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  pid_t child = 0;
  const int reason = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = reason;
  if (reason != 0) fail_with_errno(command.program);
  return child;
}

int wait_for_filter(pid_t child, const chartplan_reply* reply) {
  int status = 0;
  while (true) {
    const pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended < 0) fail_with_errno("waiting for it");
    if (ended == child) return status;
    if (chartplan_reply_is_cancelled(reply)) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

std::string filter(const PostRenderer& command, std::string_view manifests, const chartplan_reply* reply) {
  const Descriptor input = memory_file("its input");
  const Descriptor output = memory_file("its output");
  write_all(input.number(), manifests, input.name());
  lseek(input.number(), 0, SEEK_SET);

  const int status = wait_for_filter(start_filter(command, input, output), reply);
  if (!WIFEXITED(status)) throw Failure(command.program + " was ended by signal " + std::to_string(WTERMSIG(status)));
  if (status != 0) throw Failure(command.program + " exited with status " + std::to_string(WEXITSTATUS(status)));
  lseek(output.number(), 0, SEEK_SET);
  return read_all(output.number(), output.name());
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
