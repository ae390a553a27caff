// The threads that work on a set, and the host that hears from them.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/batch.h"
#include "core/base/error.h"

namespace chartplan::set {

// Neither may throw, and neither is given a secret. They are never called twice at once.
struct Listener {
  std::function<void(std::string_view stage, std::string_view subject, std::uint64_t done, std::uint64_t total)>
      progress;
  std::function<void(std::string_view line)> output;  // of Helm and of hooks
};

class Crew {
 public:
  using Task = std::function<void(std::size_t number)>;
  using Failures = std::vector<std::exception_ptr>;  // one for each task, which is null unless that failed

  Crew(Batch batch, Listener listener) : batch_(batch), listener_(std::move(listener)) {}

  // Runs a task for each of the releases with these ids, as run_batch() does, on that many threads or else on the
  // batch's. Each that ends is progress of `stage`, unless that is empty.
  Failures attempt(std::string_view stage, std::span<const std::string> ids, const Task& task, std::size_t threads = 0);

  // The same, followed by throw_failures().
  void run(std::string_view stage, std::span<const std::string> ids, const Task& task);

  void tell_progress(std::string_view stage, std::string_view subject, std::uint64_t done, std::uint64_t total);
  void tell_output(std::string_view id, std::string_view line);

 private:
  Batch batch_;
  Listener listener_;
  std::mutex listening_;
};

// The same error, which says that it is of that release.
Error in_release(std::string_view id, const Error& error);

// If there are any: one error with the code and the place of the first, which tells of the next few too.
void throw_failures(std::span<const std::string> ids, const Crew::Failures& failures);

}  // namespace chartplan::set
