// Lays YAML out on the page as go-yaml does: indentation, quotes, escapes and folding.
// libyaml's emitter cannot indent lists as toYamlPretty does, and differs from toYaml on some characters.
#pragma once

#include <string>
#include <string_view>

#include "core/yaml/style.h"

namespace chartplan::yaml {

class Emitter {
 public:
  // Moves to `indent` on a new line, or on this one if it holds only markers so far.
  void start_line(std::size_t indent);

  void marker(char sign);  // of a list item, or of the halves of an entry whose key is not simple
  void colon();            // after a simple key
  void word(std::string_view text);

  // Further lines of the scalar start at `indent`.
  void scalar(std::string_view text, Style style, std::size_t indent, bool may_fold);

  std::string finish() &&;

 private:
  void flow_scalar(std::string_view text, bool is_quoted, std::size_t indent, bool may_fold);
  void double_quoted(std::string_view text, std::size_t indent, bool may_fold);
  void literal(std::string_view text, std::size_t indent);
  void escape(char32_t code);

  void put(std::string_view text);
  void put_break(std::string_view text);

  std::string out_;
  std::size_t column_ = 0;  // in characters
  bool after_space_ = true;
  bool in_indentation_ = true;
};

}  // namespace chartplan::yaml
