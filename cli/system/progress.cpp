#include "cli/system/progress.h"

#include <unistd.h>

#include <cstdio>

#include "cli/system/environment.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {

ProgressLine::~ProgressLine() {
  if (is_shown_) std::fputs("\r\033[K", stderr);
}

void ProgressLine::watch(chartplan_options& options) {
  if (isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb") {
    chartplan_options_set_progress(&options, show, this);
  }
}

void ProgressLine::show(void* self, const char* /*stage*/, const char* subject, std::uint64_t done,
                        std::uint64_t total) noexcept {
  constexpr std::chrono::milliseconds pause(100);
  auto& line = *static_cast<ProgressLine*>(self);
  const auto now = std::chrono::steady_clock::now();
  if (done > 0 && done != total && now - line.shown_at_ < pause) return;
  line.is_shown_ = true;
  line.shown_at_ = now;

  const auto kilobytes = [](std::uint64_t bytes) { return std::to_string((bytes + 999) / 1000); };
  const std::string amount = kilobytes(done) + (total == 0 ? "" : " of " + kilobytes(total));
  // Wrapping is off meanwhile, since only the last row of a wrapped line could be erased.
  std::fprintf(stderr, "\r\033[K\033[?7lDownloading %s kB: %s\033[?7h", amount.c_str(),
               escape_controls(subject).c_str());
}

}  // namespace chartplan::cli
