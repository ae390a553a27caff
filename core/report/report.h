// A plan for people to read. Secrets are masked, and text from a chart, from values or from a cluster stays text:
// it cannot become markup, and its control characters are shown as escapes.
#pragma once

#include <string>
#include "core/plan/plan.h"

namespace chartplan::report {

// With ANSI colours if `colour` is set.
std::string text_report(const plan::Plan& plan, bool colour = false);

// GitHub-flavoured, for a comment on a pull request.
std::string markdown_report(const plan::Plan& plan);

// A fragment with no scripts and no outside resources, for a notebook.
std::string html_report(const plan::Plan& plan);

}  // namespace chartplan::report
