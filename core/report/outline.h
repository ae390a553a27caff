// What a report says, apart from its format. The text, Markdown and HTML reports each lay out the same outline.
//
// Members called `prose` are our own words. All other text may come from a chart, from values or from a cluster, so a
// format must escape it. None of it holds a control character or a line break.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "core/plan/plan.h"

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

inline bool has_text(const Line& line) { return line.text.find_first_not_of(' ') != std::string::npos; }

// What follows the text of a line.
inline std::string trailer_of(const Line& line) {
  return line.comment.empty() ? "" : (has_text(line) ? "  # " : "# ") + line.comment;
}

// One object, as in "~ Deployment apps/web will be updated", and the lines under that.
struct Entry {
  Symbol symbol = Symbol::none;
  std::string subject;
  std::string prose;
  std::string comment;
  std::vector<Line> lines;
};

struct Section {
  std::string prose;  // its title
  Symbol symbol = Symbol::none;
  std::vector<std::string> sentences;
  std::vector<Entry> entries;
};

struct Outline {
  std::optional<Entry> release;   // with no lines; a comparison of bare manifests has none
  std::vector<Section> sections;  // none is empty
  std::string summary_prose;
};

Outline outline_of(const plan::Plan& plan);

}  // namespace chartplan::report
