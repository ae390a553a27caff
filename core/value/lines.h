// How a hole that may span lines is indented. That is enough to tell which YAML collection it can change.
#pragma once

namespace chartplan {

class Value;
struct Text;

// Orders lines by how deep they are in a YAML tree. A list item is deeper than a key in the same column, since a list
// may stand level with the key that holds it.
constexpr int line_depth(int indent, bool is_item) { return indent * 2 + (is_item ? 1 : 0); }

// The default values describe any text at all.
struct Lines {
  static constexpr int none = 1 << 29;

  int depth = 0;                 // the least of the lines that start inside it
  int last_indent = 0;           // of a last line that is still blank, and so indents whatever follows
  bool touches_line = true;      // it may add text to the line on which it starts
  bool starts_item = false;      // that text is a list item
  bool starts_document = false;  // it is blank, or opens with `---`

  bool operator==(const Lines&) const = default;

  Lines indented(int spaces) const;
};

Lines lines_of(const Text& text);
Lines either(const Lines& a, const Lines& b);

// Whether a string in the value may be more than one YAML scalar, so that what is computed from it may be too.
bool has_structure(const Value& value);

}  // namespace chartplan
