// Running other programs, and handing them secrets that touch neither a command line nor a disk.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/system/files.h"

namespace chartplan::cli {

// A file with no name on any disk, gone with the last process that has it open. Unlike a pipe, it cannot fill up or
// break, and it can be read twice.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& name, std::string_view content = {});

  int number() const { return file_.number(); }

  // Good in this process, and in a child that inherits the file.
  std::string path() const;

  // What was written since the last call.
  std::string read_new();

 private:
  Descriptor file_;
  off_t read_up_to_ = 0;
};

struct Invocation {
  std::vector<std::string> words;                     // the first is a path, or a name on PATH
  std::map<std::string, std::string> variables = {};  // laid over our environment
  std::map<int, const MemoryFile*> files = {};        // by their descriptors in the child
};

// A running program. It is left to finish if we are killed.
class Child {
 public:
  explicit Child(Invocation invocation);

  void send(int signal) const;

  // Waits a moment if it has not.
  bool has_ended();

  // Once it has ended: throws unless it succeeded.
  void check_success() const;

 private:
  std::string program_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace chartplan::cli
