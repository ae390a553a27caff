#include "core/set/crew.h"

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/waiting.h"

namespace chartplan::set {

Crew::Failures Crew::attempt(std::string_view stage, std::span<const std::string> ids, const Task& task,
                             std::size_t threads) {
  Batch batch = batch_;
  if (threads > 0) batch.threads = threads;
  const auto tell_wait = [this](const std::string& subject, std::chrono::seconds silence) {
    tell_progress("wait", subject, static_cast<std::uint64_t>(silence.count()), 0);
  };
  Failures failures(ids.size());
  run_batch(
      batch, ids.size(),
      [&](std::size_t number) {
        const WaitListener listener(tell_wait);
        task(number);
      },
      [&](const FinishedTask& finished) {
        failures[finished.number] = finished.failure;
        if (!stage.empty()) tell_progress(stage, ids[finished.number], finished.done, ids.size());
      });
  return failures;
}

void Crew::run(std::string_view stage, std::span<const std::string> ids, const Task& task) {
  const Failures failures = attempt(stage, ids, task);
  check_cancelled();
  throw_failures(ids, failures);
}

void Crew::tell_progress(std::string_view stage, std::string_view subject, std::uint64_t done, std::uint64_t total) {
  const std::scoped_lock lock(listening_);
  if (listener_.progress) listener_.progress(stage, subject, done, total);
}

void Crew::tell_output(std::string_view id, std::string_view line) {
  const std::scoped_lock lock(listening_);
  if (listener_.output) listener_.output(id.empty() ? std::string(line) : concat(id, ": ", line));
}

Error in_release(std::string_view id, const Error& error) { return error.within(concat("release ", id)); }

void throw_failures(std::span<const std::string> ids, const Crew::Failures& failures) {
  constexpr std::size_t most_told = 5;
  std::vector<Error> errors;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    try {
      if (failures[i]) std::rethrow_exception(failures[i]);
    } catch (const Error& error) {
      errors.push_back(in_release(ids[i], error));
    }
  }
  if (errors.empty()) return;
  if (const std::size_t count = errors.size(); count > most_told) {
    errors.erase(errors.begin() + most_told, errors.end());
    errors.emplace_back(errors.front().code(), concat("and ", count - most_told, " more"));
  }
  throw errors.front().with_others({errors.begin() + 1, errors.end()});
}

}  // namespace chartplan::set
