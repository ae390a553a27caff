// Colours are inline, since notebooks drop style sheets, and read on light and dark backgrounds alike. The style sheet
// of a page lays it out, and has stronger colours for each.
#include "core/base/digest.h"
#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/outline.h"
#include "core/report/overview.h"
#include "core/report/report.h"

namespace chartplan::report {
namespace {

constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light dark; --rule: #8884; --shade: #8881; --green: #116329; --red: #c21f2b; --amber: #845300; }
@media (prefers-color-scheme: dark) { :root { --green: #5fd07a; --red: #ff8077; --amber: #e3b341; } }
body { max-width: 88rem; margin: 0 auto; padding: 1rem 1.25rem 4rem; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
code, pre { font: 13px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
h3 { margin: .5rem 0 0; font-size: 1.5rem; line-height: 1.25; }
h4 { margin: 1rem 0 .25rem; }
p { margin: .35rem 0; }
ul { margin: 0; padding: 0; list-style: none; }
li { padding-left: 1.1rem; text-indent: -1.1rem; }
a { color: inherit; text-decoration-color: #8888; }
summary { cursor: pointer; }
pre { margin: .35rem 0 .75rem; padding: .5rem .75rem; border-radius: 6px; background: var(--shade); white-space: pre-wrap; }
pre > span { display: block; padding-left: 6ch; text-indent: -6ch; }
[id] { scroll-margin-top: 5rem; }
table { margin-top: 1rem; border-collapse: collapse; overflow-wrap: break-word; }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
td:nth-child(2), td:nth-child(4) { white-space: nowrap; }
.table { overflow-x: auto; }
.grave { margin: 1rem 0; padding: .1rem .9rem .7rem; border-left: 4px solid #e5484d; border-radius: 0 6px 6px 0; background: #e5484d14; }
.grave h4 { margin-top: .5rem; }
.parts { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0 2rem; margin-top: 1.5rem; }
nav { max-height: 14rem; overflow-y: auto; margin-bottom: 1rem; font-size: 13px; }
nav h4 { margin-top: .5rem; font-size: 15px; }
nav li { padding: 0; text-indent: 0; }
nav li li { margin: .15rem 0; padding-left: 1.5rem; text-indent: -1rem; line-height: 1.25; }
nav li li a { text-decoration: none; }
nav > ul > li { margin-top: .4rem; }
.section, .plan { padding: .5rem 0; border-top: 1px solid var(--rule); }
.section > div, .plan > div { padding: .5rem 0 0 .75rem; }
.plan:first-of-type { margin-top: 1.5rem; }
@media (min-width: 64rem) {
  .parts { grid-template-columns: 22rem minmax(0, 1fr); }
  nav { position: sticky; top: 0; align-self: start; max-height: 100vh; }
}
)css";

std::string_view html_style_of(Symbol symbol) {
  switch (symbol) {
    case Symbol::add: return "color:var(--green,#1f9246)";
    case Symbol::remove: return "color:var(--red,#e5484d)";
    case Symbol::change: return "color:var(--amber,#b07800)";
    case Symbol::alert: return "color:var(--red,#e5484d);font-weight:bold";
    case Symbol::none: break;
  }
  return "";
}

std::string styled(std::string_view style, std::string_view text) {
  if (style.empty() || text.empty()) return escape_html(text);
  return concat("<span style=\"", style, "\">", escape_html(text), "</span>");
}

std::string faded(std::string_view text) { return styled("opacity:0.7", text); }

std::string comment_html(std::string_view comment) {
  const auto [before, risks, after] = around_risks(comment);
  return concat(faded(before), styled(html_style_of(Symbol::alert), risks), faded(after));
}

std::string signed_text(Symbol symbol, std::string_view text) {
  return styled(html_style_of(symbol), concat(character_of(symbol), ' ', text));
}

class HtmlWriter {
 public:
  // The ids of two reports in one notebook must differ, so they start with a digest of what tells them apart.
  HtmlWriter(const Style& style, std::string_view identity)
      : style_(style), id_prefix_(concat("cp", sha256_hex(identity).substr(0, 8), '-')) {}

  void write(const Outline& outline) {
    if (const auto& release = outline.release) {
      append(out_, "<h3>", escape_html(release->subject), ' ', release->prose, "</h3>\n");
    }
    write_body(outline);
  }

  void write(const Overview& overview) {
    append(out_, "<h3>", overview.summary_prose, "</h3>\n<div class=\"table\"><table>\n",
           "<tr><th>Release</th><th>Verdict</th><th>Chart</th><th>Objects</th><th>Risks</th></tr>\n");
    std::vector<std::string> ids;
    for (const Overview::Row& row : overview.rows) {
      ids.push_back(next_id());
      const std::string name = concat("<code>", signed_text(row.symbol, row.subject), "</code>");
      append(out_, "<tr><td>", row.has_report ? link_to(ids.back(), name) : name, "</td><td>", row.prose, "</td><td>",
             escape_html(row.chart), "</td><td>", row.counts_prose, "</td><td>", row.risks_prose, "</td></tr>\n");
    }
    out_ += "</table></div>\n";
    write_screen(overview.sections);
    for (std::size_t at = 0; at < ids.size(); ++at) {
      if (!overview.rows[at].has_report) continue;
      const Outline outline = outline_of(overview.rows[at], style_.detail);
      append(out_, "<details class=\"plan\"><summary><strong>", escape_html(outline.release->subject), "</strong> ",
             outline.release->prose, "</summary><div id=\"", ids[at], "\">\n");
      write_body(outline);
      out_ += "</div></details>\n";
    }
  }

  std::string finish(std::string_view title) const {
    // The last two classes keep MathJax from reading dollar signs as formulas.
    std::string fragment = concat("<div class=\"chartplan tex2jax_ignore mathjax_ignore\">\n", out_, "</div>\n");
    if (!style_.page) return fragment;
    return concat("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
                  escape_html(title), "</title>\n<style>", style_sheet, "</style>\n</head>\n<body>\n", fragment,
                  "</body>\n</html>\n");
  }

 private:
  std::string next_id() { return concat(id_prefix_, ++ids_); }
  static std::string link_to(std::string_view id, std::string_view html) {
    return concat("<a href=\"#", id, "\">", html, "</a>");
  }

  void write_body(const Outline& outline) {
    if (outline.release) append(out_, "<p>", faded(outline.release->comment), "</p>\n");
    append(out_, "<p><strong>", outline.summary_prose, "</strong></p>\n");
    write_screen(outline.screen);
    if (!outline.details.empty()) {
      std::string index;
      std::string sections;
      for (const Section& section : outline.details) add_section(section, index, sections);
      append(out_, "<div class=\"parts\">\n<nav><h4>Index</h4><ul>\n", index, "</ul></nav>\n<div>\n", sections,
             "</div>\n</div>\n");
    }
    if (!outline.folding_prose.empty()) append(out_, "<p>", faded(outline.folding_prose), "</p>\n");
  }

  void write_screen(const std::vector<Section>& sections) {
    for (const Section& section : sections) {
      append(out_, section.weight <= Weight::risk ? "<div class=\"grave\">" : "<div>", "<h4>", section.prose, "</h4>\n",
             list_of(section.points), "</div>\n");
    }
  }

  static std::string list_of(const std::vector<Point>& points) {
    std::string list;
    for (const Point& point : points) {
      const char sign = point.symbol == Symbol::none ? '*' : character_of(point.symbol);
      append(
          list, "<li><code>", styled(html_style_of(point.symbol), concat(sign, ' ', point.prose)), "</code>",
          point.prose.empty() ? concat("<code>", escape_html(point.text), "</code>") : ": " + escape_html(point.text),
          "</li>\n");
    }
    return points.empty() ? "" : concat("<ul>\n", list, "</ul>\n");
  }

  // Each id is inside its closed section, since a browser opens what hides the target of a link.
  void add_section(const Section& section, std::string& index, std::string& html) {
    const std::string id = next_id();
    const std::string title =
        concat("<strong>", section.prose, "</strong> ",
               faded(concat('(', section.entries.empty() ? section.points.size() : section.entries.size(), ')')));
    append(index, "<li>", link_to(id, title), section.entries.empty() ? "" : "<ul>\n");
    append(html, "<details class=\"section\"><summary>", title, "</summary><div id=\"", id, "\">\n",
           list_of(section.points));
    for (const Entry& entry : section.entries) {
      const std::string entry_id = next_id();
      const Symbol symbol =
          entry.weight == Weight::grave && entry.symbol != Symbol::remove ? Symbol::alert : entry.symbol;
      append(index, "<li>",
             link_to(entry_id, concat("<code>", styled(html_style_of(symbol), concat(character_of(entry.symbol))),
                                      "</code> ", escape_html(entry.subject))),
             "</li>\n");
      html += html_of(entry, entry_id);
    }
    append(index, section.entries.empty() ? "" : "</ul>", "</li>\n");
    html += "</div></details>\n";
  }

  static std::string html_of(const Entry& entry, std::string_view id) {
    const std::string heading = concat("<code>", signed_text(entry.symbol, entry.subject), "</code> ", entry.prose,
                                       " <code>", comment_html(entry.comment), "</code>");
    if (entry.lines.empty()) return concat("<p id=\"", id, "\">", heading, "</p>\n");
    std::string html = concat("<details", entry.weight <= Weight::change ? " open" : "", "><summary>", heading,
                              "</summary><pre id=\"", id, "\">");
    for (const Line& line : entry.lines) {
      append(html, "<span>", signed_text(line.symbol, line.text), comment_html(trailer_of(line)), "\n</span>");
    }
    return html + "</pre></details>\n";
  }

  Style style_;
  std::string id_prefix_;
  std::size_t ids_ = 0;
  std::string out_;
};

}  // namespace

std::string html_report(const plan::Plan& plan, const Style& style) {
  const Outline outline = outline_of(plan, style.detail, {style.interface});
  const std::string title =
      outline.release ? concat(outline.release->subject, ' ', outline.release->prose) : outline.summary_prose;
  HtmlWriter writer(style, concat(title, outline.summary_prose, plan.chart.digest));
  writer.write(outline);
  return writer.finish(title);
}

std::string html_report(std::span<const TitledPlan> plans, const Style& style, const Remarks& remarks) {
  const Overview overview = overview_of(plans, remarks, style.interface);
  std::string identity;
  for (const Overview::Row& row : overview.rows) append(identity, row.subject, row.counts_prose);
  HtmlWriter writer(style, identity);
  writer.write(overview);
  return writer.finish(overview.summary_prose);
}

}  // namespace chartplan::report
