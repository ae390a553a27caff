// What a report says, apart from its format. The text, Markdown and HTML reports each lay out the same outline.
//
// Members called `prose` are our own words. All other text may come from a chart, from values or from a cluster, so a
// format must escape it. None of it holds a control character or a line break.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "core/plan/plan.h"
#include "core/report/report.h"

namespace chartplan::report {

enum class Symbol : std::uint8_t { none, add, remove, change, alert };

constexpr char character_of(Symbol symbol) {
  switch (symbol) {
    case Symbol::add: return '+';
    case Symbol::remove: return '-';
    case Symbol::change: return '~';
    case Symbol::alert: return '!';
    case Symbol::none: break;
  }
  return ' ';
}

struct Line {
  Symbol symbol = Symbol::none;
  std::string text;     // with its indentation
  std::string comment;  // may be all that the line has
};

// In a comment, before the codes of the risks that a line or an object brings.
constexpr std::string_view risk_label = "RISK: ";

// A comment in three parts, so that a format can make the middle one stand out. That is empty if it names no risk.
inline std::array<std::string_view, 3> around_risks(std::string_view comment) {
  const std::size_t start = std::min(comment.find(risk_label), comment.size());
  const std::size_t end = std::min(comment.find(';', start), comment.size());
  return {comment.substr(0, start), comment.substr(start, end - start), comment.substr(end)};
}

inline bool has_text(const Line& line) { return line.text.find_first_not_of(' ') != std::string::npos; }

// What follows the text of a line.
inline std::string trailer_of(const Line& line) {
  return line.comment.empty() ? "" : (has_text(line) ? "  # " : "# ") + line.comment;
}

inline void add_comment(std::string& comments, std::string_view comment) {
  if (!comment.empty()) comments.append(comments.empty() ? "" : "; ").append(comment);
}

// How much a part of a report matters, the most first. Where there is no room for all, the last are cut.
enum class Weight : std::uint8_t {
  verdict,
  blocker,
  risk,
  overview,    // the rest of the first screen
  notice,      // what the first screen had no room for
  grave,       // a deletion, a conflict, or an object with a risk other than a restart
  change,      // an update
  addition,    // a new object
  background,  // hooks, shared changes, generated values and assumptions
  unapplied,
};

// The first screen is measured for a terminal of this width, of which its sign and the colon take a little.
constexpr std::size_t widest_point = 140;
constexpr std::size_t margin_of_point = 6;

// One statement, as in "! exposed: Service apps/web becomes a LoadBalancer". Either part may be empty.
struct Point {
  Symbol symbol = Symbol::none;
  std::string prose;
  std::string text;

  bool operator==(const Point&) const = default;
};

inline std::string lead_of(const Point& point) {
  const char sign = point.symbol == Symbol::none ? '*' : character_of(point.symbol);
  return std::string{' ', ' ', sign, ' '} + (point.prose.empty() ? "" : point.prose + ": ");
}

// One object, as in "~ Deployment apps/web will be updated", and the lines under that.
struct Entry {
  Symbol symbol = Symbol::none;
  std::string subject;
  std::string prose;
  std::string comment;
  std::vector<Line> lines;
  Weight weight = Weight::change;
};

struct Section {
  std::string prose;  // its title
  Weight weight = Weight::change;
  std::vector<Point> points;
  std::vector<Entry> entries;
};

struct Outline {
  std::optional<Entry> release;  // with no lines; a comparison of bare manifests has none
  std::string summary_prose;
  std::vector<Section> screen;  // the rest of the first screen, in points; no section is empty
  std::vector<Section> details;
  std::string folding_prose;  // how to see more, if there is more
};

Outline outline_of(const plan::Plan& plan, Detail detail, const Wording& wording);

// As in "will be upgraded".
std::string verdict_of(const plan::Plan& plan);

// As in "web 1.0.0 -> 1.1.0", or empty if there is no chart.
std::string chart_text(const plan::ChartSummary& chart);

}  // namespace chartplan::report
