#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "core/base/file.h"
#include "core/base/strings.h"

namespace chartplan::testing {
namespace {

[[noreturn]] void fail_call(const char* name) { throw std::system_error(errno, std::generic_category(), name); }

std::vector<std::string> environment_of(const Command& command) {
  auto variables = command.environment;
  if (const char* path = std::getenv("PATH")) variables.emplace("PATH", path);
  std::vector<std::string> lines;
  lines.reserve(variables.size());
  for (const auto& [name, value] : variables) lines.push_back(concat(name, '=', value));
  return lines;
}

std::vector<char*> c_array(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Opening the file again gives an offset of our own, and leaves the writer's alone.
std::string content_of(std::FILE* file) { return read_file(concat("/proc/self/fd/", fileno(file))); }

}  // namespace

void Process::Close::operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }

// Files stand in for pipes, so that neither side can block the other.
Process::File Process::temporary_file(const std::string& content) {
  File file(std::tmpfile());
  if (!file || fcntl(fileno(file.get()), F_SETFD, FD_CLOEXEC) != 0) fail_call("tmpfile");
  if (pwrite(fileno(file.get()), content.data(), content.size(), 0) != std::ssize(content)) fail_call("pwrite");
  return file;
}

Process::Process(const Command& command)
    : out_(temporary_file("")), err_(temporary_file("")), timeout_(command.timeout) {
  const File in = temporary_file(command.input);
  const std::array streams{fileno(in.get()), fileno(out_.get()), fileno(err_.get())};
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> argv = c_array(arguments);
  const std::vector<char*> envp = c_array(environment);

  pid_ = fork();
  if (pid_ < 0) fail_call("fork");
  setpgid(pid_, pid_);  // on both sides, so that the group exists whichever runs first
  if (pid_ > 0) return;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < std::ssize(streams); ++stream) dup2(streams[stream], stream);
  if (command.directory.empty() || chdir(command.directory.c_str()) == 0) execvpe(argv[0], argv.data(), envp.data());
  _exit(127);
}

Process::~Process() { kill(); }

void Process::reap(int options) {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, options) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
}

// Helm ignores SIGTERM while it renders.
void Process::kill() {
  if (!status_) ::kill(-pid_, SIGKILL);
  reap(0);
}

bool Process::is_running() {
  reap(WNOHANG);
  return !status_;
}

void Process::send_signal(int signal) {
  if (is_running()) ::kill(pid_, signal);
}

std::string Process::out() const { return content_of(out_.get()); }
std::string Process::err() const { return content_of(err_.get()); }

Outcome Process::wait() {
  const auto deadline = std::chrono::steady_clock::now() + timeout_;
  while (is_running() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  const bool timed_out = is_running();
  kill();
  return {.status = status_.value_or(-1), .out = out(), .err = err(), .timed_out = timed_out};
}

Outcome run(const Command& command) { return Process(command).wait(); }

}  // namespace chartplan::testing
