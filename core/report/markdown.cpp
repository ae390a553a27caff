// Foreign text goes only into code spans, code blocks and <code> elements, where neither markup nor mentions act.
#include <algorithm>

#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/fitting.h"
#include "core/report/outline.h"
#include "core/report/overview.h"
#include "core/report/phrases.h"
#include "core/report/report.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

// GitHub refuses a comment of more than 65,536 characters. The rest is for the last lines, and for what a bot adds.
constexpr std::size_t comment_bytes = 64'000;
constexpr std::size_t widest_brief = 300;
constexpr std::size_t most_open_lines = 40;

// More backticks than the text has in a row, so that it cannot close them.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  const std::string_view pad = fence.size() > 1 || text.empty() ? " " : "";
  return concat(fence, pad, text, pad, fence);
}

// GitHub colours a changed line of a diff if it starts with "!".
std::string code_block(const Entry& entry) {
  std::string code = entry.comment.empty() ? "" : concat("# ", entry.comment, '\n');
  for (const Line& line : entry.lines) {
    append(code, line.symbol == Symbol::change ? '!' : character_of(line.symbol), ' ', line.text, trailer_of(line),
           '\n');
  }
  const std::string fence = fence_for(code, 3);
  return concat(fence, "diff\n", code, fence, '\n');
}

std::string heading_of(const Entry& entry) {
  return concat("<code>", character_of(entry.symbol), ' ', escape_html(entry.subject), "</code> ", entry.prose);
}

std::string in_code(std::string_view text) {
  return text.empty() ? "" : concat("<code>", escape_html(text), "</code>");
}

std::string item_of(const Point& point, std::size_t width) {
  const bool has_sign = point.prose.empty() && point.symbol != Symbol::none;
  const std::string sign = has_sign ? concat(character_of(point.symbol), ' ') : "";
  return concat("- ", point.prose.empty() ? "" : concat("**", point.prose, "**: "),
                code_span(sign + clipped(point.text, width)), '\n');
}

class MarkdownWriter {
 public:
  explicit MarkdownWriter(Detail detail) : detail_(detail) {}

  void write(const Outline& outline) {
    std::string heading;
    if (const auto& release = outline.release) {
      heading = concat("### ", code_span(within_title(release->subject)), ' ', release->prose, "\n\n");
    }
    passages_.add(Passages::top, Weight::verdict, heading + summary_of(outline));
    write_sections(Passages::top, outline);
    folding_prose_ = outline.folding_prose;
  }

  void write(const Overview& overview) {
    passages_.add(Passages::top, Weight::verdict, concat("### ", overview.summary_prose, '\n'));
    const Passages::Id table = passages_.add_frame(
        Passages::top,
        "\n<table>\n<tr><th>Release</th><th>Verdict</th><th>Chart</th><th>Objects</th><th>Risks</th></tr>\n",
        "</table>\n");
    for (const Overview::Row& row : overview.rows) {
      passages_.add(table, weight_of(row),
                    concat("<tr><td>", in_code(within_title(row.subject)), "</td><td>",
                           row.symbol == Symbol::alert ? concat("<b>", row.prose, "</b>") : row.prose, "</td><td>",
                           in_code(within_title(row.chart)), "</td><td>", row.counts_prose, "</td><td>",
                           row.risks_prose, "</td></tr>\n"));
    }
    write_sections(Passages::top, {.screen = overview.sections});
    for (const Overview::Row& row : overview.rows) {
      if (!row.has_report) continue;
      const Outline outline = outline_of(row, detail_);
      const Passages::Id frame =
          passages_.add_frame(Passages::top,
                              concat("\n<details", row.weight == Weight::blocker ? " open" : "", "><summary>",
                                     in_code(within_title(outline.release->subject)), ' ', outline.release->prose,
                                     "</summary>\n\n", summary_of(outline)),
                              "\n</details>\n");
      write_sections(frame, outline);
      if (!outline.folding_prose.empty()) folding_prose_ = outline.folding_prose;
    }
  }

  std::string finish() const {
    Passages::Fitted fitted = passages_.within(detail_ == Detail::full ? any_width : comment_bytes);
    if (fitted.shortened + fitted.left_out > 0) {
      append(fitted.text, "\n**Parts are left out to fit a comment: ", fitted.shortened, " in part and ",
             fitted.left_out, " in whole. The text and HTML reports have them.**\n");
    }
    if (!folding_prose_.empty()) append(fitted.text, "\n<sub>", folding_prose_, "</sub>\n");
    return std::move(fitted.text);
  }

 private:
  // No name is so long that the verdict has to go.
  std::string within_title(std::string_view text) const {
    return clipped(text, detail_ == Detail::full ? any_width : widest_brief);
  }

  std::string summary_of(const Outline& outline) const {
    const bool has_facts = outline.release && !outline.release->comment.empty();
    return concat(has_facts ? code_span(within_title(outline.release->comment)) + "\n\n" : "", "**",
                  outline.summary_prose, "**\n");
  }

  void write_sections(Passages::Id parent, const Outline& outline) {
    for (const std::vector<Section>* sections : {&outline.screen, &outline.details}) {
      for (const Section& section : *sections) {
        const Passages::Id frame =
            passages_.add_frame(parent, concat("\n#### ", section.prose, section.points.empty() ? "\n" : "\n\n"));
        for (const Point& point : section.points) {
          passages_.add(frame, weight_of(point, section), item_of(point, any_width), item_of(point, widest_brief));
        }
        for (const Entry& entry : section.entries) write_entry(frame, entry);
      }
    }
  }

  // A row tells of a release in few bytes, so it weighs more than what its report would tell.
  static Weight weight_of(const Overview::Row& row) {
    if (row.weight <= Weight::risk) return Weight::verdict;
    return row.weight == Weight::overview ? Weight::risk : row.weight;
  }

  // Nearly every upgrade restarts pods, which must not crowd out the rest.
  static Weight weight_of(const Point& point, const Section& section) {
    return point.prose == name_of(NoticeCode::restart) ? Weight::overview : section.weight;
  }

  void write_entry(Passages::Id frame, const Entry& entry) {
    if (entry.lines.empty()) {
      const std::string comment = entry.comment.empty() ? "" : concat(" (", in_code(entry.comment), ')');
      passages_.add(frame, entry.weight, concat("\n<p>", heading_of(entry), comment, "</p>\n"));
      return;
    }
    const bool is_open = entry.weight <= Weight::change && entry.lines.size() <= most_open_lines;
    passages_.add(frame, entry.weight,
                  concat("\n<details", is_open ? " open" : "", "><summary>", heading_of(entry), "</summary>\n\n",
                         code_block(entry), "\n</details>\n"),
                  concat("\n<p>", heading_of(entry), " (", count_of(entry.lines.size(), "line"), " left out)</p>\n"));
  }

  Detail detail_;
  Passages passages_;
  std::string folding_prose_;
};

}  // namespace

std::string markdown_report(const plan::Plan& plan, const Style& style) {
  MarkdownWriter writer(style.detail);
  writer.write(outline_of(plan, style.detail, {style.interface}));
  return writer.finish();
}

std::string markdown_report(std::span<const TitledPlan> plans, const Style& style, const Remarks& remarks) {
  MarkdownWriter writer(style.detail);
  writer.write(overview_of(plans, remarks, style.interface));
  return writer.finish();
}

}  // namespace chartplan::report
