// The everyday reader's place in a text.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/scan.h"

namespace chartplan::yaml {

class Cursor {
 public:
  explicit Cursor(std::string_view text) : later_lines_(text), text_end_(text.data() + text.size()) {}

  std::string_view rest;  // of this line, without its break

  // From the same place to the end of the text. A search that stops at a line break is quicker in this than in `rest`.
  std::string_view ahead() const { return at_end() ? rest : std::string_view(rest.data(), text_end_); }

  bool at_end() const { return line_start_ == nullptr; }
  bool has_break() const { return has_break_; }
  std::ptrdiff_t column() const { return at_end() ? -1 : rest.data() - line_start_; }

  // Jumps to the end, so that every loop stops by itself.
  void decline() {
    has_declined_ = true;
    later_lines_ = {};
    next_line();
  }
  bool has_declined() const { return has_declined_; }

  void next_line() {
    line_start_ = later_lines_.empty() ? nullptr : later_lines_.data();
    rest = take_bytes(later_lines_, later_lines_.find('\n'));
    has_break_ = !later_lines_.empty();
    later_lines_.remove_prefix(has_break_ ? 1 : 0);
    if (rest.size() >= 3 && (rest[0] == '-' || rest[0] == '.') && rest[1] == rest[0] && rest[2] == rest[0]) decline();
  }

  std::size_t skip_spaces() {
    if (!rest.starts_with(' ')) return 0;
    return take_bytes(rest, find_byte(ahead(), [](auto byte) { return byte != ' '; })).size();
  }

  // Goes to the first character of the next line that is not blank, and counts the blank ones.
  std::size_t next_text() {
    for (std::size_t blank_lines = 0;; ++blank_lines) {
      next_line();
      skip_spaces();
      if (at_end() || !rest.empty()) return blank_lines;
    }
  }

  // Goes past spaces and comments, and tells whether that has left the line.
  bool skip_to_token() {
    skip_spaces();
    if (!rest.empty() && !rest.starts_with('#')) return false;
    next_text();
    while (rest.starts_with('#')) next_text();
    return true;
  }

  // After a value, which has to be the last thing on its line.
  void finish_line() {
    if (!skip_to_token()) decline();
  }

 private:
  std::string_view later_lines_;
  const char* text_end_;
  const char* line_start_ = nullptr;
  bool has_break_ = false;
  bool has_declined_ = false;
};

}  // namespace chartplan::yaml
