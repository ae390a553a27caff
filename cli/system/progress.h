// Says on standard error what takes time: a download, the releases of a set, or a server that keeps silent. On a
// terminal that is one line, which is erased at the end. Elsewhere, as in a pipeline's log, only a long silence gets a
// line.
#pragma once

#include <chartplan.h>

#include <chrono>
#include <cstdint>
#include <string>

namespace chartplan::cli {

class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // Has calls with these options report to this line.
  void watch(chartplan_options& options);

  // Once a call has ended.
  static void erase();

 private:
  static void show(void* self, const char* stage, const char* subject, std::uint64_t done,
                   std::uint64_t total) noexcept;
  void show_wait(const std::string& subject, std::uint64_t seconds);
  void show_count(const std::string& verb, const std::string& id, std::uint64_t done, std::uint64_t total);
  void show_download(const std::string& subject, std::uint64_t done, std::uint64_t total);

  bool is_on_terminal_;
  std::chrono::steady_clock::time_point shown_at_;
  std::chrono::steady_clock::time_point counted_at_ = std::chrono::steady_clock::now();
  std::string logged_;  // the subject of the last line that stays
};

}  // namespace chartplan::cli
