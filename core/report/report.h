// A plan for people to read. Secrets are masked, and text from a chart, from values or from a cluster stays text:
// it cannot become markup, and its control characters are shown as escapes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include "core/plan/plan.h"
#include "core/report/wording.h"

namespace chartplan::report {

enum class Detail : std::uint8_t {
  summary,  // the first screen
  normal,   // that, and then the changes, folded
  full,     // nothing is folded, and nothing is cut to fit
};

struct Style {
  Detail detail = Detail::normal;
  bool colour = false;  // text has ANSI colours
  bool page = false;    // HTML is a whole document, and not a fragment for a notebook
  Interface interface = Interface::command;
};

// One of several plans in a report. The title tells it from others of the same release, and may be empty.
struct TitledPlan {
  plan::Plan plan;
  std::string title = {};
  bool is_of_set = false;
};

// What holds for several plans together.
struct Remarks {
  Notices warnings;
  std::vector<std::string> hooks;  // a line for each program that their apply runs
};

std::string text_report(const plan::Plan& plan, const Style& style = {});
std::string text_report(std::span<const TitledPlan> plans, const Style& style = {}, const Remarks& remarks = {});

// GitHub-flavoured. Unless the detail is `full`, it fits one comment on a pull request.
std::string markdown_report(const plan::Plan& plan, const Style& style = {});
std::string markdown_report(std::span<const TitledPlan> plans, const Style& style = {}, const Remarks& remarks = {});

// With no scripts and no outside resources.
std::string html_report(const plan::Plan& plan, const Style& style = {});
std::string html_report(std::span<const TitledPlan> plans, const Style& style = {}, const Remarks& remarks = {});

}  // namespace chartplan::report
