#include "core/template/trace.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/lexer.h"

namespace chartplan::tmpl {
namespace {

// A hole gets as many letters as a StringBuilder counts for it, so that its sizes are offsets into the result.
std::string with_holes_filled(const Text& text) {
  std::string filled;
  std::size_t done = 0;
  for (const Text::Gap& gap : text.gaps) {
    filled.append(text.bytes, done, gap.at - done).append(sizeof(Hole), 'x');
    done = gap.at;
  }
  return filled.append(text.bytes, done);
}

const char* source_position(const Node& node) {
  if (node.kind == Node::Kind::text) return node.text.data();
  return node.kind == Node::Kind::template_ ? node.place.data()
                                            : node.pipeline->commands.front().front().spelling.data();
}

}  // namespace

void Trace::open(const StringBuilder& out) { open_.push_back({&out}); }

void Trace::close(const StringBuilder& out, const Value& text) {
  while (open_.back().builder != &out) open_.pop_back();  // a side of a branch failed inside these
  Output output = std::move(open_.back());
  open_.pop_back();
  output.text = with_holes_filled(chartplan::reveal_text(text));
  if (open_.empty()) {
    whole_ = std::move(output);
  } else {
    open_.back().unclaimed.push_back(std::move(output));
  }
}

void Trace::wrote(const StringBuilder& out, std::size_t start, const Node& node, const File& file) {
  // The sides of a branch on an unknown write elsewhere. Their joined text counts as the branch's.
  Output& output = open_.back();
  if (output.builder != &out || out.size() == start || file.path.empty()) return;
  spend_steps(16);
  const Line line{file.path, locate(file.path, file.source.string(), source_position(node)).line};
  output.spans.push_back({start, out.size(), node.kind, line, std::exchange(output.unclaimed, {})});
}

std::vector<Line> Trace::writers_at(int line, int column) const {
  std::size_t offset = 0;
  for (; line > 1 && offset < whole_.text.size(); --line)
    offset = std::min(whole_.text.find('\n', offset), whole_.text.size()) + 1;
  return writers_at(whole_, offset + static_cast<std::size_t>(column - 1));
}

std::vector<Line> Trace::writers_at(const Output& output, std::size_t offset) {
  const Nesting nesting;
  std::vector<Line> lines;
  for (const Span& span : output.spans) {
    if (offset < span.start || offset >= span.end || (!lines.empty() && span.kind != Node::Kind::template_)) continue;
    Line line = span.line;
    if (span.kind == Node::Kind::text)
      line.number += static_cast<int>(std::ranges::count(output.text.substr(span.start, offset - span.start), '\n'));
    if (span.kind == Node::Kind::action) lines = writers_inside(span, output.text, offset);
    lines.insert(lines.begin(), std::move(line));
  }
  return lines;
}

std::vector<Line> Trace::writers_inside(const Span& span, std::string_view text, std::size_t offset) {
  const std::size_t start = std::max(text.rfind('\n', offset) + 1, span.start);
  if (start > offset) return {};
  const std::string_view piece = trim_space(text.substr(start, std::min(text.find('\n', offset), span.end) - start));
  if (piece.empty() || text.data() + offset < piece.data()) return {};
  const auto column = static_cast<std::size_t>(text.data() + offset - piece.data());

  std::vector<Line> found;
  for (const Output& included : span.included) {
    for (const std::string_view line : split(included.text, "\n")) {
      if (trim_space(line) != piece) continue;
      std::vector<Line> lines =
          writers_at(included, static_cast<std::size_t>(trim_space(line).data() - included.text.data()) + column);
      if (!found.empty() && lines != found) return {};
      found = std::move(lines);
    }
  }
  return found;
}

}  // namespace chartplan::tmpl
