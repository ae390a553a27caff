// One line on standard error that follows a download. It is erased at the end, and shown only on a terminal.
#pragma once

#include <chartplan.h>

#include <chrono>
#include <cstdint>

namespace chartplan::cli {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // Has calls with these options report to this line.
  void watch(chartplan_options& options);

 private:
  static void show(void* self, const char* stage, const char* subject, std::uint64_t done,
                   std::uint64_t total) noexcept;

  bool is_shown_ = false;
  std::chrono::steady_clock::time_point shown_at_;
};

}  // namespace chartplan::cli
