// helm-diff's flags and variables for what is printed. Each of its commands has them. What they leave out still counts
// for the exit status, or helmfile would skip an upgrade because its secrets were not to be shown.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/flags/output.h"
#include "cli/library.h"

namespace re2 {
class RE2;
}

namespace chartplan::cli::helm_diff {

class Display {
 public:
  void add_to(Flags& flags);

  // For the `ignore_hooks` of a request.
  std::string ignored_hooks() const { return includes_tests_ ? "none" : "tests"; }

  // Prints the plan, and returns the exit status.
  int show(const Library& library, const Result& result) const;

 private:
  Json without_suppressed(Json plan) const;
  std::string without_suppressed_lines(std::string_view report) const;
  std::string report_of(const Library& library, const Json& plan, const std::string& format) const;
  std::string chosen_format() const;
  std::string chosen_detail() const;
  bool is_coloured() const;

  OutputFlags exit_;  // only for the exit status
  std::string format_;
  std::string detail_;
  std::optional<int> context_;
  std::optional<bool> colour_;
  bool no_colour_ = false;
  bool includes_tests_ = false;
  bool wants_secrets_ = false;
  std::vector<std::string> suppressed_kinds_;
  std::vector<std::shared_ptr<const re2::RE2>> suppressed_lines_;
};

}  // namespace chartplan::cli::helm_diff
