#include "cli/system/child.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "cli/command.h"

namespace chartplan::cli {
namespace {

std::vector<std::string> environment_with(const std::map<std::string, std::string>& variables) {
  std::vector<std::string> lines;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string line = *entry;
    if (!variables.contains(line.substr(0, line.find('=')))) lines.push_back(line);
  }
  for (const auto& [name, value] : variables) lines.emplace_back(name).append("=").append(value);
  return lines;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

MemoryFile::MemoryFile(const std::string& name, std::string_view content)
    : file_(memfd_create(name.c_str(), MFD_CLOEXEC), name) {
  write_all(number(), content, name);
  lseek(number(), 0, SEEK_SET);
}

std::string MemoryFile::path() const { return "/dev/fd/" + std::to_string(number()); }

// It leaves the file's own position alone, which a child may be writing at.
std::string MemoryFile::read_new() {
  std::string bytes;
  std::array<char, 16384> block;
  while (const ssize_t size = pread(number(), block.data(), block.size(), read_up_to_)) {
    if (size < 0) fail_with_errno(file_.name());
    bytes.append(block.data(), size);
    read_up_to_ += size;
  }
  return bytes;
}

Child::Child(Invocation invocation) : program_(invocation.words.at(0)) {
  std::vector<std::string> environment = environment_with(invocation.variables);
  const std::vector<char*> words = pointers_to(invocation.words);
  const std::vector<char*> variables = pointers_to(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [number, file] : invocation.files)
    posix_spawn_file_actions_adddup2(&actions, file->number(), number);
  const int reason = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), variables.data());
  posix_spawn_file_actions_destroy(&actions);
  errno = reason;
  if (reason != 0) fail_with_errno(program_ + " cannot be started");
}

void Child::send(int signal) const {
  if (!status_) kill(id_, signal);
}

bool Child::has_ended() {
  if (status_) return true;
  int status = 0;
  const pid_t ended = waitpid(id_, &status, WNOHANG);
  if (ended < 0) fail_with_errno("waiting for " + program_);
  if (ended == id_) {
    status_ = status;
  } else {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return status_.has_value();
}

void Child::check_success() const {
  const int status = status_.value();
  if (!WIFEXITED(status)) throw Failure(program_ + " was ended by signal " + std::to_string(WTERMSIG(status)));
  if (status != 0) throw Failure(program_ + " exited with status " + std::to_string(WEXITSTATUS(status)));
}

}  // namespace chartplan::cli
