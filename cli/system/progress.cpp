#include "cli/system/progress.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <utility>

#include "cli/system/environment.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

std::atomic<bool> is_line_drawn = false;

// Wrapping is off meanwhile, since only the last row of a wrapped line could be erased.
void draw_line(const std::string& text) {
  is_line_drawn = true;
  std::fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h", escape_controls(text).c_str());
}

}  // namespace

ProgressLine::ProgressLine() : is_on_terminal_(isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb") {}

void ProgressLine::erase() {
  if (is_line_drawn.exchange(false)) std::fputs("\r\033[K", stderr);
}

void ProgressLine::watch(chartplan_options& options) { chartplan_options_set_progress(&options, show, this); }

void ProgressLine::show(void* self, const char* stage, const char* subject, std::uint64_t done,
                        std::uint64_t total) noexcept {
  using namespace std::string_view_literals;
  auto& line = *static_cast<ProgressLine*>(self);
  if (stage == "wait"sv) line.show_wait(subject, done);
  if (stage == "index"sv || stage == "download"sv) line.show_download(subject, done, total);
}

void ProgressLine::show_wait(const std::string& subject, std::uint64_t seconds) {
  constexpr std::uint64_t worth_a_log = 5;
  const std::string text = "Waiting for " + subject + " (" + std::to_string(seconds) + " s)";
  if (is_on_terminal_) {
    draw_line(text);
  } else if (seconds >= worth_a_log && std::exchange(logged_, subject) != subject) {
    print_note(text);
  }
}

void ProgressLine::show_download(const std::string& subject, std::uint64_t done, std::uint64_t total) {
  constexpr std::chrono::milliseconds pause(100);
  const auto now = std::chrono::steady_clock::now();
  if (!is_on_terminal_ || (done > 0 && done != total && now - shown_at_ < pause)) return;
  shown_at_ = now;
  const auto kilobytes = [](std::uint64_t bytes) { return std::to_string((bytes + 999) / 1000); };
  draw_line("Downloading " + kilobytes(done) + (total == 0 ? "" : " of " + kilobytes(total)) + " kB: " + subject);
}

}  // namespace chartplan::cli
