// Foreign text goes only into code spans, code blocks and <code> elements, where neither markup nor mentions act.
#include <algorithm>

#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/outline.h"
#include "core/report/report.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t comment_bytes = 64'000;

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

// A part of the report, with a shorter form to use if there is no room.
struct Passage {
  std::string full;
  std::string brief;
  bool is_essential = false;
};

Passage passage_of(const Entry& entry) {
  if (entry.lines.empty()) {
    const std::string comment = entry.comment.empty() ? "" : concat(" (<code>", escape_html(entry.comment), "</code>)");
    return {concat("\n<p>", heading_of(entry), comment, "</p>\n"), concat("\n<p>", heading_of(entry), "</p>\n")};
  }
  // Whole new objects are long, so they start folded.
  return {concat("\n<details", entry.symbol == Symbol::add ? "" : " open", "><summary>", heading_of(entry),
                 "</summary>\n\n", code_block(entry), "\n</details>\n"),
          concat("\n<p>", heading_of(entry), " (", count_of(entry.lines.size(), "line"), " left out)</p>\n")};
}

std::vector<Passage> passages_of(const Outline& outline) {
  std::vector<Passage> passages;
  const auto add_whole = [&](const std::string& text, bool is_essential) {
    passages.push_back({text, text, is_essential});
  };
  if (const auto& release = outline.release) {
    add_whole(
        concat("### ", code_span(release->subject), ' ', release->prose, "\n\n", code_span(release->comment), "\n\n"),
        true);
  }
  add_whole(concat("**", outline.summary_prose, "**\n"), true);
  for (const Section& section : outline.sections) {
    add_whole(concat("\n#### ", section.prose, section.sentences.empty() ? "\n" : "\n\n"), true);
    for (const std::string& sentence : section.sentences) {
      add_whole(concat("- ", code_span(sentence), '\n'), section.symbol == Symbol::alert);
    }
    for (const Entry& entry : section.entries) passages.push_back(passage_of(entry));
  }
  return passages;
}

// Makes the passages fit a comment. The longest bodies go first, and then whole entries, from the end.
bool shorten(std::vector<Passage>& passages) {
  std::size_t size = 0;
  std::vector<Passage*> by_length;
  for (Passage& passage : passages) {
    size += passage.full.size();
    by_length.push_back(&passage);
  }
  if (size <= comment_bytes) return false;
  const auto replace = [&](Passage& passage, const std::string& text) {
    if (size <= comment_bytes || passage.is_essential) return;
    size = size - passage.full.size() + text.size();
    passage.full = text;
  };
  std::ranges::stable_sort(by_length, std::greater(), [](const Passage* passage) { return passage->full.size(); });
  for (Passage* passage : by_length) replace(*passage, passage->brief);
  for (auto passage = passages.rbegin(); passage != passages.rend(); ++passage) replace(*passage, "");
  return true;
}

}  // namespace

std::string markdown_report(const plan::Plan& plan) {
  std::vector<Passage> passages = passages_of(outline_of(plan));
  const bool is_shortened = shorten(passages);
  std::string out;
  for (const Passage& passage : passages) out += passage.full;
  if (is_shortened)
    out += "\n**Parts of this plan are left out to fit a comment. The text and JSON plans have them.**\n";
  return out;
}

}  // namespace chartplan::report
