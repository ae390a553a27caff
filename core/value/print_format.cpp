// Reads a format and deals the arguments out to its verbs. As in Go, a mistake is reported inside the result.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/go_type.h"
#include "core/value/print.h"
#include "core/value/print_verb.h"

namespace chartplan {
namespace {

using printing::Verb;

constexpr std::int64_t largest_width = 1'000'000;

// Go gives up on the whole text if the number is absurd.
std::optional<std::size_t> take_format_number(std::string_view& text) {
  std::optional<std::size_t> number;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    if (number > largest_width) {
      text = {};
      return std::nullopt;
    }
    number = number.value_or(0) * 10 + static_cast<std::size_t>(text[0] - '0');
  }
  return number;
}

class Formatter {
 public:
  Formatter(std::string_view format, std::span<const Value> arguments) : rest_(format), arguments_(arguments) {}

  std::string run() && {
    while (!rest_.empty()) {
      const std::string_view literal = rest_.substr(0, rest_.find('%'));
      out_ += literal;
      rest_.remove_prefix(literal.size());
      if (take('%')) directive();
    }
    if (!is_reordered_ && next_ < arguments_.size()) report_extra();
    return std::move(out_);
  }

 private:
  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void directive() {
    Verb verb;
    has_bad_index_ = false;
    read_flags(verb);
    read_index();
    read_width(verb);
    if (rest_.size() > 1 && take('.')) read_precision(verb);
    if (!follows_index_) read_index();
    if (rest_.empty()) return append(out_, "%!(NOVERB)");

    const utf8::Rune letter = utf8::first(rest_);
    rest_.remove_prefix(letter.size);
    verb.letter = letter.code;
    if (verb.letter == '%') return append(out_, '%');
    if (has_bad_index_ || next_ >= arguments_.size()) {
      out_ += "%!";
      utf8::append(out_, verb.letter);
      return append(out_, has_bad_index_ ? "(BADINDEX)" : "(MISSING)");
    }
    if (verb.letter == 'v' || verb.letter == 'w') {
      verb.go_syntax = std::exchange(verb.sharp, false);
      verb.field_names = std::exchange(verb.plus, false);
    }
    printing::print_argument(out_, verb, arguments_[next_++]);
  }

  void read_flags(Verb& verb) {
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      switch (rest_[0]) {
        case '#': verb.sharp = true; break;
        case '0': verb.zero = true; break;
        case '+': verb.plus = true; break;
        case '-': verb.minus = true; break;
        case ' ': verb.space = true; break;
        default: return;
      }
    }
  }

  // [n] chooses the next argument, counting from 1.
  void read_index() {
    follows_index_ = false;
    if (!take('[')) return;
    is_reordered_ = true;
    std::optional<std::size_t> index;
    if (const std::size_t close = rest_.find(']'); close != std::string_view::npos && rest_.size() > 1) {
      std::string_view inside = rest_.substr(0, close);
      index = take_format_number(inside);
      follows_index_ = index && inside.empty();
      rest_.remove_prefix(close + 1);
    } else {
      spend_steps(rest_.size() / 64);
    }
    if (follows_index_ && *index >= 1 && *index <= arguments_.size()) {
      next_ = *index - 1;
    } else {
      has_bad_index_ = true;
    }
  }

  void read_width(Verb& verb) {
    if (take('*')) {
      const auto width = take_star_argument();
      if (!width) return append(out_, "%!(BADWIDTH)");
      verb.minus = verb.minus || *width < 0;
      verb.width = static_cast<std::size_t>(std::abs(*width));
    } else if (const auto width = take_format_number(rest_)) {
      verb.width = *width;
      has_bad_index_ = has_bad_index_ || follows_index_;
    }
  }

  void read_precision(Verb& verb) {
    has_bad_index_ = has_bad_index_ || follows_index_;
    read_index();
    if (!take('*')) {
      verb.precision = take_format_number(rest_).value_or(0);
    } else if (const std::int64_t precision = take_star_argument().value_or(-1); precision >= 0) {
      verb.precision = precision;
    } else {
      out_ += "%!(BADPREC)";
    }
  }

  std::optional<std::int64_t> take_star_argument() {
    follows_index_ = false;
    if (next_ >= arguments_.size()) return std::nullopt;
    const Value& number = arguments_[next_++];
    if (!number.is_int() || number.integer() > largest_width || number.integer() < -largest_width) return std::nullopt;
    return number.integer();
  }

  void report_extra() {
    std::string_view separator = "%!(EXTRA ";
    for (const Value& extra : arguments_.subspan(next_)) {
      append(out_, std::exchange(separator, ", "), type_name(extra));
      if (extra.is_nil()) continue;
      out_ += '=';
      printing::print_argument(out_, {}, extra);
    }
    out_ += ')';
  }

  std::string_view rest_;
  std::span<const Value> arguments_;
  std::string out_;
  std::size_t next_ = 0;
  bool is_reordered_ = false;
  bool follows_index_ = false;
  bool has_bad_index_ = false;
};

}  // namespace

std::string print_formatted(std::string_view format, std::span<const Value> arguments) {
  return Formatter(format, arguments).run();
}

}  // namespace chartplan
