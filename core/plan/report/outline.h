// What a report says, apart from its format. The text, Markdown and HTML reports each lay out the same outline.
//
// Members called `prose` are our own words. All other text may come from a chart, from values or from a cluster, so a
// format must escape it. None of it holds a control character or a line break.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace chartplan::plan {

struct Plan;

namespace report {

enum class Mark : std::uint8_t { none, add, remove, change, alert };

constexpr char symbol_of(Mark mark) {
  switch (mark) {
    case Mark::add: return '+';
    case Mark::remove: return '-';
    case Mark::change: return '~';
    case Mark::alert: return '!';
    case Mark::none: break;
  }
  return ' ';
}

struct Line {
  Mark mark = Mark::none;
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
  Mark mark = Mark::none;
  std::string subject;
  std::string prose;
  std::string comment;
  std::vector<Line> lines;
};

struct Section {
  std::string prose;  // its title
  Mark mark = Mark::none;
  std::vector<std::string> sentences;
  std::vector<Entry> entries;
};

struct Outline {
  std::optional<Entry> release;   // with no lines; a comparison of bare manifests has none
  std::vector<Section> sections;  // none is empty
  std::string summary_prose;
};

Outline outline_of(const Plan& plan);

}  // namespace report
}  // namespace chartplan::plan
