#include "core/remote/program.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/waiting.h"
#include "core/remote/process.h"

namespace chartplan::remote {
namespace {

class Pipe {
 public:
  Pipe() : Pipe(open_ends()) {}

  int write_end() const { return write_end_.number(); }

  // Waits briefly. False if nothing came.
  bool read_into(std::string& out, int milliseconds) const {
    pollfd wanted{.fd = read_end_.number(), .events = POLLIN};
    if (poll(&wanted, 1, milliseconds) <= 0) return false;
    std::array<char, 4096> block{};
    const ssize_t count = read(read_end_.number(), block.data(), block.size());
    if (count > 0) out.append(block.data(), static_cast<std::size_t>(count));
    return count > 0;
  }

 private:
  static std::array<int, 2> open_ends() {
    std::array<int, 2> ends{};
    return pipe2(ends.data(), O_CLOEXEC) == 0 ? ends : std::array{-1, -1};
  }
  explicit Pipe(std::array<int, 2> ends) : read_end_(ends[0]), write_end_(ends[1]) {}

  Descriptor read_end_;
  Descriptor write_end_;
};

Error failure_of(const Program& program, ErrorCode fault, std::string_view how) {
  return {fault, concat('`', program.arguments.at(0), "` ", how)};
}

}  // namespace

Ending try_program(const Program& program, ErrorCode fault) {
  const auto failure = [&](std::string_view how) { return failure_of(program, fault, how); };
  const MemoryFile input("input", program.input);
  const Pipe pipe;
  Invocation invocation{program.arguments, program.environment, {{STDOUT_FILENO, pipe.write_end()}}, program.folder};
  if (!program.reads_terminal) invocation.files[STDIN_FILENO] = input.number();
  const MemoryFile complaints("complaints");
  if (program.is_quiet) invocation.files[STDERR_FILENO] = complaints.number();
  Process process(std::move(invocation), fault);

  // The end of the program counts, not that of its output: a browser that it opened may keep the pipe open.
  const auto started = std::chrono::steady_clock::now();
  const auto deadline = started + program.timeout;
  const std::string awaited = concat(program.gives, " from `", program.arguments.at(0), '`');
  std::string output;
  bool has_ended = false;
  while (pipe.read_into(output, has_ended ? 0 : 2) || !has_ended) {
    check_cancelled();
    if (!program.reads_terminal) WaitListener::report(started, awaited);  // which would write over its prompt
    if (output.size() > program.most_output)
      throw failure(concat("printed more than ", program.most_output >> 20U, " MiB"));
    if (std::chrono::steady_clock::now() > deadline)
      throw failure(concat("did not finish in ", program.timeout.count(), " s"));
    has_ended = process.has_ended();
  }
  return {process.status().value_or(0), std::move(output)};  // with no status, the output must speak for itself
}

std::string run_program(const Program& program, ErrorCode fault) {
  auto [status, output] = try_program(program, fault);
  const bool is_harmless = !program.harmless_complaint.empty() && trim_space(output) == program.harmless_complaint;
  if (status != 0 && !is_harmless) throw failure_of(program, fault, concat("ended with status ", status));
  return std::move(output);
}

}  // namespace chartplan::remote
