#include "core/base/waiting.h"

#include <utility>

namespace chartplan {
namespace {

thread_local WaitListener* current_listener = nullptr;

}  // namespace

WaitListener::WaitListener(Listen listen) : listen_(std::move(listen)), outer_(std::exchange(current_listener, this)) {}

WaitListener::~WaitListener() { current_listener = outer_; }

void WaitListener::report(std::chrono::steady_clock::time_point last_heard, const std::string& subject) {
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  if (current_listener == nullptr || now - last_heard < 2s || now - current_listener->told_at_ < 1s) return;
  current_listener->told_at_ = now;
  current_listener->listen_(subject, std::chrono::floor<std::chrono::seconds>(now - last_heard));
}

}  // namespace chartplan
