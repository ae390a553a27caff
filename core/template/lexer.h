// Cuts a template into text and the tokens of its actions. Trim markers and comments end here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace chartplan::tmpl {

struct Token {
  enum class Kind : std::uint8_t {
    end_of_file,
    text,
    open,   // {{
    close,  // }}
    word,   // a keyword or the name of a function
    field,  // .name
    dot,
    variable,
    string,
    character,
    number,
    declare,  // :=
    assign,   // =
    comma,
    pipe,
    left_paren,
    right_paren,
  };

  Kind kind = Kind::end_of_file;
  bool follows_space = false;
  std::string_view text;
};

// The line and column of a position in `source`.
Location locate(const std::string& path, std::string_view source, const char* position);

class Lexer {
 public:
  Lexer(const std::string& path, std::string_view source) : path_(&path), source_(source) {}

  Token next();

  [[noreturn]] void reject(const char* position, std::string message) const;

 private:
  Token next_outside_action();
  Token next_inside_action();
  bool skip_comment();
  bool take_close();
  std::size_t end_of_name(std::size_t from) const;
  std::size_t end_of_number() const;
  std::size_t end_of_quoted() const;
  std::string_view after(std::size_t place) const { return {source_.data() + place, source_.size() - place}; }
  std::string_view rest() const { return after(at_); }

  const std::string* path_;
  std::string_view source_;
  std::size_t at_ = 0;
  const char* action_ = nullptr;  // where the open action starts
};

}  // namespace chartplan::tmpl
