#include "core/value/lines.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

class Ruler {
 public:
  void pass(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      if (bytes[at] == '\n') {
        on_first_line_ = false;
        indent_ = 0;
      } else if (bytes[at] == ' ' || bytes[at] == '\r') {
        indent_ = std::min(indent_ + 1, Lines::none);
      } else {
        const std::string_view rest = bytes.substr(at);
        if (rest.starts_with('#')) indent_ = Lines::none;  // a comment may stand in any column
        add_text(rest.starts_with("- ") || rest.starts_with("-\n"));
        if (is_blank_) lines_.starts_document = lines_.starts_document && rest.starts_with("---");
        settle();
      }
    }
  }

  void pass(const Hole* hole) {
    const Lines inner =
        hole != nullptr && hole->taints().lines ? *hole->taints().lines : Lines{Lines::none, Lines::none};
    if (inner.touches_line) add_text(inner.starts_item);
    if (is_blank_) lines_.starts_document = lines_.starts_document && inner.starts_document;
    lines_.depth = std::min(lines_.depth, inner.depth);
    if (hole == nullptr || hole->is_non_empty()) settle();
    indent_ = std::min(indent_, inner.last_indent);
  }

  Lines finish() {
    lines_.last_indent = indent_;
    return lines_;
  }

 private:
  void add_text(bool is_item) {
    if (indent_ != Lines::none) lines_.depth = std::min(lines_.depth, line_depth(indent_, is_item));
    if (!on_first_line_) return;
    lines_.touches_line = true;
    lines_.starts_item = lines_.starts_item && is_item;
  }

  // The line has text for certain, so its depth is settled.
  void settle() {
    indent_ = Lines::none;
    on_first_line_ = false;
    is_blank_ = false;
  }

  Lines lines_{.depth = Lines::none, .touches_line = false, .starts_item = true, .starts_document = true};
  int indent_ = Lines::none;  // of a line that started here and is blank so far
  bool on_first_line_ = true;
  bool is_blank_ = true;
};

bool spells_structure(std::string_view bytes) {
  return contains(bytes, "\n") || contains(bytes, ": ") || bytes.starts_with("- ");
}

}  // namespace

Lines Lines::indented(int spaces) const {
  Lines moved = *this;
  moved.depth = std::min(depth + line_depth(spaces, false), none);
  moved.last_indent = std::min(last_indent + spaces, none);
  moved.starts_document = starts_document && spaces == 0;
  return moved;
}

Lines lines_of(const Text& text) {
  Ruler ruler;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    ruler.pass(std::string_view(text.bytes).substr(done, gap.at - done));
    ruler.pass(gap.hole.get());
    done = gap.at;
  }
  ruler.pass(std::string_view(text.bytes).substr(done));
  return ruler.finish();
}

Lines either(const Lines& a, const Lines& b) {
  return {.depth = std::min(a.depth, b.depth),
          .last_indent = std::min(a.last_indent, b.last_indent),
          .touches_line = a.touches_line || b.touches_line,
          .starts_item = (a.starts_item || !a.touches_line) && (b.starts_item || !b.touches_line),
          .starts_document = a.starts_document && b.starts_document};
}

bool has_structure(const Value& value) {
  if (value.is_sensitive()) return has_structure(value.revealed().value());
  const Nesting nesting;
  switch (value.kind()) {
    case Kind::string:
    case Kind::bytes: return spells_structure(value.string());
    case Kind::unknown: return value.hole().taints().lines.has_value();
    case Kind::marked:
      return spells_structure(value.marked().reveal().bytes) ||
             std::ranges::any_of(value.marked().reveal().gaps,
                                 [](const auto& gap) { return gap.hole->taints().lines.has_value(); });
    case Kind::list: return std::ranges::any_of(value.list(), has_structure);
    case Kind::map: return std::ranges::any_of(value.map(), has_structure, &Map::Entry::value);
    default: return false;
  }
}

}  // namespace chartplan
