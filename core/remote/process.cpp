#include "core/remote/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/base/strings.h"

namespace chartplan::remote {
namespace {

[[noreturn]] void fail_with_errno() {
  throw Error(ErrorCode::file, concat("cannot pass data to another program: ", std::generic_category().message(errno)));
}

std::vector<std::string> environment_of(const Invocation& invocation) {
  std::vector<std::string> lines;
  for (char** line = environ; line != nullptr && *line != nullptr; ++line) lines.emplace_back(*line);
  for (const auto& [name, value] : invocation.environment) {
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

// Zero, or the errno.
int spawn(pid_t& id, Invocation& invocation) {
  std::vector<std::string> environment = environment_of(invocation);
  const std::vector<char*> argv = null_terminated(invocation.arguments);
  const std::vector<char*> envp = null_terminated(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [theirs, ours] : invocation.files) posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  if (!invocation.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
  // The host may have blocked signals on this thread, and the child could then not be stopped.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int failure = posix_spawnp(&id, argv[0], &actions, &attributes, argv.data(), envp.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) fail_with_errno();
}

Descriptor::~Descriptor() { close(number_); }

MemoryFile::MemoryFile(const char* name, std::string_view content) : file_(memfd_create(name, MFD_CLOEXEC)) {
  if (fchmod(number(), S_IRUSR | S_IWUSR) != 0) fail_with_errno();
  for (off_t at = 0; !content.empty();) {
    const ssize_t size = pwrite(number(), content.data(), content.size(), at);
    if (size < 0) fail_with_errno();
    content.remove_prefix(static_cast<std::size_t>(size));
    at += size;
  }
}

// It leaves the file's own position alone, which a child may be writing at.
std::string MemoryFile::read_new() {
  std::string bytes;
  std::array<char, 16384> block{};
  while (const ssize_t size = pread(number(), block.data(), block.size(), read_up_to_)) {
    if (size < 0) fail_with_errno();
    bytes.append(block.data(), static_cast<std::size_t>(size));
    read_up_to_ += size;
  }
  return bytes;
}

Process::Process(Invocation invocation, ErrorCode fault) {
  if (const int failure = spawn(id_, invocation); failure != 0) {
    throw Error(fault, concat('`', invocation.arguments.at(0),
                              "` cannot be started: ", std::generic_category().message(failure)));
  }
}

Process::~Process() {
  if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const {
  if (id_ > 0) kill(id_, signal);
}

bool Process::has_ended() {
  if (id_ == 0) return true;
  int status = 0;
  const pid_t ended = waitpid(id_, &status, WNOHANG);
  if (ended == 0) return false;
  if (ended > 0) status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  id_ = 0;
  return true;
}

}  // namespace chartplan::remote
