// Starting other programs, and handing them secrets that touch neither a command line nor a disk.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.h"

namespace chartplan::remote {

// Owns a file descriptor, which no child inherits unless it is handed to it.
class Descriptor {
 public:
  // Takes the result of a system call, and throws `file` with errno if that failed.
  explicit Descriptor(int number);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

// A file with no name on any disk, gone with the last process that has it open. Unlike a pipe, it cannot fill up or
// break, and it can be read twice.
class MemoryFile {
 public:
  explicit MemoryFile(const char* name, std::string_view content = {});

  int number() const { return file_.number(); }

  // What was written since the last call.
  std::string read_new();

 private:
  Descriptor file_;
  off_t read_up_to_ = 0;
};

struct Invocation {
  std::vector<std::string> arguments;                                 // the first is a path, or a name on PATH
  std::vector<std::pair<std::string, std::string>> environment = {};  // laid over ours
  std::map<int, int> files = {};                                      // ours, by their numbers in the child
  std::string folder = {};                                            // in which it runs; empty for ours
};

// A running program. Destruction kills it, but it outlives a host that is killed.
class Process {
 public:
  // Throws `fault` if it cannot start. The error names the program, and none of its arguments.
  Process(Invocation invocation, ErrorCode fault);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void send(int signal) const;

  // It does not wait.
  bool has_ended();

  // Once it has ended: as a shell gives it. A host that ignores SIGCHLD, or reaps every child, leaves us none.
  std::optional<int> status() const { return status_; }

 private:
  pid_t id_ = 0;  // 0 once it has ended
  std::optional<int> status_;
};

}  // namespace chartplan::remote
