#include "cli/system/progress.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <utility>

#include "cli/system/environment.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

std::atomic<bool> is_line_drawn = false;

constexpr std::array<std::pair<std::string_view, const char*>, 6> set_stages{{{"load", "Loaded"},
                                                                              {"render", "Rendered"},
                                                                              {"plan", "Planned"},
                                                                              {"replan", "Planned again"},
                                                                              {"check", "Checked"},
                                                                              {"apply", "Applied"}}};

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
  for (const auto& [name, verb] : set_stages) {
    if (stage == name) line.show_count(verb, subject, done, total);
  }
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

void ProgressLine::show_count(const std::string& verb, const std::string& id, std::uint64_t done, std::uint64_t total) {
  constexpr std::chrono::seconds worth_a_log(5);
  const std::string text = verb + " " + std::to_string(done) + " of " + std::to_string(total) + " releases: " + id;
  const auto now = std::chrono::steady_clock::now();
  if (is_on_terminal_) {
    draw_line(text);
  } else if (now - counted_at_ >= worth_a_log) {
    counted_at_ = now;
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
