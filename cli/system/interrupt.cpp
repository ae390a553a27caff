#include "cli/system/interrupt.h"

#include <atomic>
#include <csignal>

#include "cli/command.h"
#include "cli/library.h"

namespace chartplan::cli {
namespace {

// A handler can reach only globals. The cancellation is never freed, since a signal may come at any time.
std::atomic<chartplan_cancellation*> signal_cancellation = nullptr;
std::atomic<bool> is_interrupted = false;

void on_signal(int /*number*/) {
  is_interrupted = true;
  chartplan_cancel(signal_cancellation);
}

}  // namespace

chartplan_cancellation* interrupt_cancellation() {
  if (signal_cancellation != nullptr) return signal_cancellation;
  chartplan_cancellation* cancellation = nullptr;
  check(chartplan_cancellation_new(&cancellation));
  signal_cancellation = cancellation;

  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  return cancellation;
}

void check_interrupted() {
  if (is_interrupted) throw Failure("cancelled");
}

}  // namespace chartplan::cli
