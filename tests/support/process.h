// Runs other programs. None outlives its handle or the test program, and none can block a test for ever.
#pragma once

#include <chrono>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace chartplan::testing {

struct Command {
  std::vector<std::string> arguments;                   // the first is the program: a path, or a name on PATH
  std::map<std::string, std::string> environment = {};  // all that the program sees, besides the test's PATH
  std::string input = {};
  std::string directory = {};  // the test's own, if empty
  std::chrono::milliseconds timeout = std::chrono::minutes(2);
};

struct Outcome {
  int status = 0;  // as a shell gives it: 128 and the number of a fatal signal, or 127 if the program did not start
  std::string out;
  std::string err;
  bool timed_out = false;
};

// A program running in the background. Destruction kills it, with the processes that it started.
class Process {
 public:
  explicit Process(const Command& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool is_running();
  void send_signal(int signal);

  // What it has written so far.
  std::string out() const;
  std::string err() const;

  // Kills the program if it has not ended within the command's timeout, counted from this call.
  Outcome wait();

 private:
  struct Close {
    void operator()(std::FILE* file) const;
  };
  using File = std::unique_ptr<std::FILE, Close>;

  static File temporary_file(const std::string& content);
  void reap(int options);
  void kill();

  File out_;
  File err_;
  std::chrono::milliseconds timeout_;
  int pid_ = 0;
  std::optional<int> status_;
};

Outcome run(const Command& command);

}  // namespace chartplan::testing
