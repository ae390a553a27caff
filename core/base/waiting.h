// Tells the host what a call is waiting for, once that has kept silent for long enough to wonder. As with a Budget, one
// listener is in force on a thread, so the deepest loop can report without being handed anything.
#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace chartplan {

class WaitListener {
 public:
  using Listen = std::function<void(const std::string& subject, std::chrono::seconds silence)>;

  explicit WaitListener(Listen listen);
  WaitListener(const WaitListener&) = delete;
  WaitListener& operator=(const WaitListener&) = delete;
  ~WaitListener();

  // For each round of a loop that waits. The listener hears of it once a second at most. `subject` is safe to show.
  static void report(std::chrono::steady_clock::time_point last_heard, const std::string& subject);

 private:
  Listen listen_;
  WaitListener* outer_;
  std::chrono::steady_clock::time_point told_at_;
};

}  // namespace chartplan
