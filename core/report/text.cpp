#include "core/base/strings.h"
#include "core/report/outline.h"
#include "core/report/report.h"

namespace chartplan::report {
namespace {

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  std::string write(const Outline& outline) && {
    if (outline.release) {
      write_title(concat(outline.release->subject, ' ', outline.release->prose));
      paint(faint, outline.release->comment);
      out_ += '\n';
    }
    for (const Section& section : outline.sections) write_section(section);
    write_title(outline.summary_prose);
    return std::move(out_);
  }

 private:
  static constexpr std::string_view bold = "1";
  static constexpr std::string_view faint = "2";

  static std::string_view colour_of(Symbol symbol) {
    switch (symbol) {
      case Symbol::add: return "32";
      case Symbol::remove: return "31";
      case Symbol::change: return "33";
      case Symbol::alert: return "1;31";
      case Symbol::none: break;
    }
    return "";
  }

  void paint(std::string_view style, std::string_view text) {
    if (colour_ && !style.empty() && !text.empty()) {
      append(out_, "\x1b[", style, 'm', text, "\x1b[0m");
    } else {
      out_ += text;
    }
  }

  void write_title(std::string_view title) {
    if (!out_.empty()) out_ += '\n';
    paint(bold, title);
    out_ += '\n';
  }

  void write_section(const Section& section) {
    write_title(section.prose);
    for (const std::string& sentence : section.sentences) {
      out_ += "  * ";
      paint(colour_of(section.symbol), sentence);
      out_ += '\n';
    }
    bool follows_lines = true;
    for (const Entry& entry : section.entries) {
      if (follows_lines || !entry.lines.empty()) out_ += '\n';
      write_entry(entry);
      follows_lines = !entry.lines.empty();
    }
  }

  void write_entry(const Entry& entry) {
    paint(colour_of(entry.symbol), concat("  ", character_of(entry.symbol), ' '));
    paint(bold, entry.subject);
    append(out_, ' ', entry.prose);
    if (!entry.comment.empty()) paint(faint, "  # " + entry.comment);
    out_ += '\n';
    for (const Line& line : entry.lines) {
      paint(colour_of(line.symbol), concat("      ", character_of(line.symbol), ' ', line.text));
      paint(faint, trailer_of(line));
      out_ += '\n';
    }
  }

  bool colour_;
  std::string out_;
};

}  // namespace

std::string text_report(const plan::Plan& plan, bool colour) { return TextWriter(colour).write(outline_of(plan)); }

}  // namespace chartplan::report
