#include <algorithm>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/report/first_screen.h"
#include "core/report/outline.h"
#include "core/report/overview.h"
#include "core/report/phrases.h"
#include "core/report/report.h"

namespace chartplan::report {
namespace {

class TextWriter {
 public:
  explicit TextWriter(const Style& style) : colour_(style.colour), wraps_(style.detail != Detail::full) {}

  std::string finish() && { return std::move(out_); }

  void write(const Outline& outline) {
    const std::size_t start = out_.size();
    if (outline.release) {
      write_line({{bold, concat(outline.release->subject, ' ', outline.release->prose)}});
      if (!outline.release->comment.empty()) write_line({{faint, outline.release->comment}});
    }
    write_line({{bold, outline.summary_prose}});
    for (const Section& section : outline.screen) write_section(section);
    for (const Section& section : outline.details) write_section(section);

    // A terminal shows the end of a long report.
    const auto lines = static_cast<std::size_t>(std::ranges::count(std::string_view(out_).substr(start), '\n'));
    const bool is_long = lines > screen_lines;
    if (is_long || !outline.folding_prose.empty()) out_ += '\n';
    if (!outline.folding_prose.empty()) write_line({{faint, outline.folding_prose}});
    if (is_long) write_line({{bold, outline.summary_prose}});
  }

  void write(const Overview& overview, Detail detail) {
    write_line({{bold, overview.summary_prose}});
    std::size_t column = 0;
    for (const Overview::Row& row : overview.rows) column = std::max(column, utf8::count(row.subject));
    column = std::min(column, widest_line / 3);
    for (const Overview::Row& row : overview.rows) {
      std::string facts = row.counts_prose;
      add_comment(facts, row.chart.empty() ? "" : "chart " + row.chart);
      add_comment(facts, row.risks_prose.empty() ? "" : "risks: " + row.risks_prose);
      write_line({{colour_of(row.symbol), concat("  ", character_of(row.symbol), ' ')},
                  {bold, row.subject},
                  {"", concat(std::string(column - std::min(column, utf8::count(row.subject)) + 1, ' '), row.prose)},
                  {faint, facts.empty() ? "" : "  # " + facts}});
    }
    for (const Section& section : overview.sections) write_section(section);
    for (const Overview::Row& row : overview.rows) {
      if (!row.has_report) continue;
      out_ += '\n';
      write_line({{faint, std::string(rule_width, '=')}});
      write(outline_of(row, detail));
    }
  }

 private:
  static constexpr std::size_t widest_line = 200;
  static constexpr std::size_t widest_sentence = 280;  // a terminal wraps it, and a search of a log finds it whole
  static constexpr std::size_t rule_width = 80;
  static constexpr std::string_view bold = "1";
  static constexpr std::string_view faint = "2";

  struct Span {
    std::string_view style;
    std::string text;
  };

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

  void paint_comment(std::string_view comment) {
    const auto [before, risks, after] = around_risks(comment);
    paint(faint, before);
    paint(colour_of(Symbol::alert), risks);
    paint(faint, after);
  }

  // A line that is too wide goes on after the margin and an ellipsis, so that foreign text never starts a line.
  void write_line(std::initializer_list<Span> spans, std::string_view margin = "    ",
                  std::size_t width = widest_sentence) {
    std::string text;
    for (const Span& span : spans) text += span.text;
    const Span* span = spans.begin();
    std::size_t done = 0;  // of that span
    std::string lead;
    for (std::string_view part : wrapped(text, wraps_ ? width : any_width)) {
      out_ += std::exchange(lead, concat(margin, ellipsis));
      while (!part.empty()) {
        for (; done == span->text.size(); ++span) done = 0;
        const std::size_t size = std::min(part.size(), span->text.size() - done);
        if (span->style == faint) {
          paint_comment(part.substr(0, size));
        } else {
          paint(span->style, part.substr(0, size));
        }
        part.remove_prefix(size);
        done += size;
      }
      out_ += '\n';
    }
  }

  void write_section(const Section& section) {
    out_ += '\n';
    write_line({{bold, section.prose}});
    for (const Point& point : section.points) {
      const std::string_view colour = colour_of(point.symbol);
      write_line({{colour, lead_of(point)}, {point.prose.empty() ? colour : "", point.text}});
    }
    bool follows_lines = true;
    for (const Entry& entry : section.entries) {
      if (follows_lines || !entry.lines.empty()) out_ += '\n';
      write_entry(entry);
      follows_lines = !entry.lines.empty();
    }
  }

  void write_entry(const Entry& entry) {
    const std::string lead = concat("  ", character_of(entry.symbol), ' ');
    const std::string trailer = entry.comment.empty() ? "" : "  # " + entry.comment;
    const bool fits = has_room(concat(lead, entry.subject, ' ', entry.prose, trailer));
    write_line({{colour_of(entry.symbol), lead},
                {bold, entry.subject},
                {"", ' ' + entry.prose},
                {faint, fits ? trailer : ""}});
    if (!fits && !trailer.empty()) write_line({{faint, "  " + trailer}}, "    # ", widest_line);
    for (const Line& line : entry.lines) write_entry_line(line);
  }

  void write_entry_line(const Line& line) {
    const std::string margin = concat("      ", character_of(line.symbol), ' ');
    if (has_room(margin + line.text + trailer_of(line))) {
      write_line({{colour_of(line.symbol), margin + line.text}, {faint, trailer_of(line)}});
      return;
    }
    if (has_text(line)) write_line({{colour_of(line.symbol), margin + line.text}}, margin + "    ", widest_line);
    if (!line.comment.empty()) write_line({{faint, "        # " + line.comment}}, "        # ", widest_line);
  }

  bool has_room(std::string_view line) const { return !wraps_ || line.size() <= widest_line; }

  bool colour_;
  bool wraps_;
  std::string out_;
};

}  // namespace

std::string text_report(const plan::Plan& plan, const Style& style) {
  TextWriter writer(style);
  writer.write(outline_of(plan, style.detail, {style.interface}));
  return std::move(writer).finish();
}

std::string text_report(std::span<const TitledPlan> plans, const Style& style, const Remarks& remarks) {
  TextWriter writer(style);
  writer.write(overview_of(plans, remarks, style.interface), style.detail);
  return std::move(writer).finish();
}

}  // namespace chartplan::report
