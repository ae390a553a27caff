// What a report of many plans says before any one of them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/report/outline.h"
#include "core/report/report.h"

namespace chartplan::report {

struct Overview {
  struct Row {
    const plan::Plan* plan;
    Wording wording;
    Symbol symbol = Symbol::none;
    Weight weight = Weight::overview;
    std::string subject;  // the release, and the plan's title
    std::string title;
    std::string prose;  // its verdict
    std::string chart;
    std::string counts_prose;  // "+2 ~5 -1"
    std::string risks_prose;   // their codes
    bool has_report = false;   // false if the row says it all
  };

  std::string summary_prose;
  std::vector<Row> rows;  // the blocked first, then those with risks, then those with changes, and else as given
  std::vector<Section> sections;  // in points; none is empty
};

// It refers to the plans, and lasts no longer.
Overview overview_of(std::span<const TitledPlan> plans, const Remarks& remarks, Interface interface);

// The plan's own outline, with its title in the heading.
Outline outline_of(const Overview::Row& row, Detail detail);

}  // namespace chartplan::report
