#include "core/remote/program.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/waiting.h"

namespace chartplan::remote {
namespace {

std::vector<std::string> environment_of(const Program& program) {
  std::vector<std::string> lines;
  for (char** line = environ; line != nullptr && *line != nullptr; ++line) lines.emplace_back(*line);
  for (const auto& [name, value] : program.environment) {
    const std::string prefix = concat(name, '=');
    std::erase_if(lines, [&](const std::string& line) { return line.starts_with(prefix); });
    lines.push_back(prefix + value);
  }
  return lines;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

// A running program and the pipe from its standard output. Destruction kills it.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (input_ >= 0) close(input_);
    if (output_ >= 0) close(output_);
    if (pid_ > 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  }

  // Zero, or the errno.
  int start(const Program& program) {
    std::vector<std::string> arguments = program.arguments;
    std::vector<std::string> environment = environment_of(program);
    const std::vector<char*> argv = null_terminated(arguments);
    const std::vector<char*> envp = null_terminated(environment);

    // A file and not a pipe, so that writing to it neither blocks nor raises a signal.
    input_ = memfd_create("input", MFD_CLOEXEC);
    if (input_ < 0 || pwrite(input_, program.input.data(), program.input.size(), 0) < 0) return errno;
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
    output_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!program.reads_terminal) posix_spawn_file_actions_adddup2(&actions, input_, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int failure = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), envp.data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return failure;
  }

  // Waits briefly for output. False if none came.
  bool read_into(std::string& out, int milliseconds) {
    pollfd wanted{.fd = output_, .events = POLLIN};
    if (poll(&wanted, 1, output_ < 0 ? 1 : milliseconds) <= 0) return false;
    std::array<char, 4096> block{};
    const ssize_t count = read(output_, block.data(), block.size());
    if (count == 0) close(std::exchange(output_, -1));
    if (count > 0) out.append(block.data(), static_cast<std::size_t>(count));
    return count > 0;
  }

  // A host that ignores SIGCHLD, or reaps every child, leaves us no status. The output must then speak for itself.
  std::optional<int> status() {
    int status = 0;
    if (waitpid(pid_, &status, WNOHANG) == 0) return std::nullopt;
    pid_ = 0;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }

 private:
  pid_t pid_ = 0;
  int input_ = -1;
  int output_ = -1;
};

}  // namespace

std::string run_program(const Program& program, ErrorCode fault) {
  const auto failure = [&](std::string_view how) {
    return Error(fault, concat('`', program.arguments.at(0), "` ", how));
  };
  Child child;
  if (const int error = child.start(program); error != 0) {
    throw failure(concat("cannot be started: ", std::generic_category().message(error)));
  }

  // The end of the program counts, not that of its output: a browser that it opened may keep the pipe open.
  constexpr std::size_t most_output = 1U << 20U;
  const auto started = std::chrono::steady_clock::now();
  const auto deadline = started + program.timeout;
  const std::string awaited = concat("credentials from `", program.arguments.at(0), '`');
  std::string output;
  std::optional<int> status;
  while (child.read_into(output, status ? 0 : 20) || !status) {
    check_cancelled();
    if (!program.reads_terminal) WaitListener::report(started, awaited);  // which would write over its prompt
    if (output.size() > most_output) throw failure("printed more than 1 MiB");
    if (std::chrono::steady_clock::now() > deadline)
      throw failure(concat("did not finish in ", program.timeout.count(), " s"));
    if (!status) status = child.status();
  }
  const bool is_harmless = !program.harmless_complaint.empty() && trim_space(output) == program.harmless_complaint;
  if (*status != 0 && !is_harmless) throw failure(concat("ended with status ", *status));
  return output;
}

}  // namespace chartplan::remote
