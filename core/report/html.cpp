// Styles are inline, since notebooks drop style sheets, and the colours read on light and dark backgrounds alike.
#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/outline.h"
#include "core/report/report.h"

namespace chartplan::report {
namespace {

std::string_view html_style_of(Symbol symbol) {
  switch (symbol) {
    case Symbol::add: return "color:#2e9e4f";
    case Symbol::remove: return "color:#e5484d";
    case Symbol::change: return "color:#b8860b";
    case Symbol::alert: return "color:#e5484d;font-weight:bold";
    case Symbol::none: break;
  }
  return "";
}

std::string styled(std::string_view style, std::string_view text) {
  if (style.empty() || text.empty()) return escape_html(text);
  return concat("<span style=\"", style, "\">", escape_html(text), "</span>");
}

std::string faded(std::string_view text) { return styled("opacity:0.65", text); }

void append_html(std::string& out, const Entry& entry) {
  const std::string heading =
      concat("<code>", styled(html_style_of(entry.symbol), concat(character_of(entry.symbol), ' ', entry.subject)),
             "</code> ", entry.prose, " <code>", faded(entry.comment), "</code>");
  if (entry.lines.empty()) {
    append(out, "<p>", heading, "</p>\n");
    return;
  }
  append(out, "<details", entry.symbol == Symbol::add ? "" : " open", "><summary>", heading, "</summary><pre>");
  for (const Line& line : entry.lines) {
    append(out, styled(html_style_of(line.symbol), concat(character_of(line.symbol), ' ', line.text)),
           faded(trailer_of(line)), '\n');
  }
  out += "</pre></details>\n";
}

void append_html(std::string& out, const Section& section) {
  append(out, "<h4>", section.prose, "</h4>\n");
  if (!section.sentences.empty()) {
    out += "<ul>\n";
    for (const std::string& sentence : section.sentences) {
      append(out, "<li>", styled(html_style_of(section.symbol), sentence), "</li>\n");
    }
    out += "</ul>\n";
  }
  for (const Entry& entry : section.entries) append_html(out, entry);
}

}  // namespace

std::string html_report(const plan::Plan& plan) {
  const Outline outline = outline_of(plan);
  // The last two classes keep MathJax from reading dollar signs as formulas.
  std::string out = "<div class=\"chartplan tex2jax_ignore mathjax_ignore\">\n";
  if (const auto& release = outline.release) {
    append(out, "<h3>", escape_html(release->subject), ' ', release->prose, "</h3>\n<p>", faded(release->comment),
           "</p>\n");
  }
  append(out, "<p><strong>", outline.summary_prose, "</strong></p>\n");
  for (const Section& section : outline.sections) append_html(out, section);
  return out + "</div>\n";
}

}  // namespace chartplan::report
