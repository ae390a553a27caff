// JSON as Go's encoding/json reads it, with its error texts.
#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/print.h"
#include "core/yaml/events.h"
#include "core/yaml/members.h"
#include "core/yaml/numbers.h"
#include "core/yaml/scalars.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

std::string quoted_byte(char byte) {
  if (byte == '\'') return R"('\'')";
  if (byte == '"') return R"('"')";
  std::string character;
  utf8::append(character, static_cast<unsigned char>(byte));
  std::string quoted = go_quote(character);
  quoted.front() = quoted.back() = '\'';
  return quoted;
}

// How many bytes at the start of a string's rest stand for themselves.
std::size_t literal_run(std::string_view text) {
  return find_byte(text, [](auto byte) { return (byte < 0x20) | (byte > 0x7F) | (byte == '"') | (byte == '\\'); });
}

class JsonReader {
 public:
  JsonReader(std::string_view text, JsonNumbers numbers)
      : numbers_(numbers), begin_(text.data()), at_(begin_), end_(begin_ + text.size()) {}

  Value read() {
    Value root = value(0);
    skip_space();
    if (at_ != end_) fail("after top-level value");
    if (overflow_) throw Error(*overflow_);
    return root;
  }

 private:
  Value value(std::size_t depth) {
    switch (next_token()) {
      case '"': return string();
      case '{': return object(depth + 1);
      case '[': return array(depth + 1);
      case 't': return literal("true", true);
      case 'f': return literal("false", false);
      case 'n': return literal("null", {});
      default: return number();
    }
  }

  Value object(std::size_t depth) {
    const Nesting nesting;
    const std::size_t mark = members_.open_map();
    for (bool more = open(depth, '}'); more; more = separator('}', "after object key:value pair")) {
      if (next_token() != '"') fail("looking for beginning of object key string");
      Value key = string();
      if (next_token() != ':') fail("after object key");
      ++at_;
      members_.add_entry(mark, {std::move(key), value(depth)});
    }
    return members_.close_map(mark);
  }

  Value array(std::size_t depth) {
    const Nesting nesting;
    const std::size_t mark = members_.open_list();
    for (bool more = open(depth, ']'); more; more = separator(']', "after array element")) {
      members_.add_item(mark, value(depth));
    }
    return members_.close_list(mark);
  }

  // These two tell whether a member follows.
  bool open(std::size_t depth, char close) {
    if (depth > max_depth) fail("exceeded max depth");
    ++at_;
    next_token();
    return !take(close);
  }
  bool separator(char close, std::string_view context) {
    next_token();
    if (take(',')) return true;
    if (!take(close)) fail(context);
    return false;
  }

  Value literal(std::string_view word, Value meaning) {
    for (const char c : word) {
      if (!take(c)) fail(concat("in literal ", word, " (expecting '", c, "')"));
    }
    return meaning;
  }

  Value number() {
    const char* start = at_;
    const bool is_negative = take('-');
    if (!take('0')) digits(is_negative ? "in numeric literal" : "looking for beginning of value");
    if (take('.')) digits("after decimal point in numeric literal");
    if (take('e') || take('E')) {
      if (!take('+')) take('-');
      digits("in exponent of numeric literal");
    }
    if (numbers_ != JsonNumbers::floats) {
      std::int64_t integer = 0;
      const auto parsed = std::from_chars(start, at_, integer);
      Value whole = Value::of_int64(integer);
      const bool is_kept = numbers_ == JsonNumbers::keep_integers || is_large_integer(whole);
      if (parsed.ec == std::errc() && parsed.ptr == at_ && is_kept) return whole;
    }
    const std::string_view text(start, at_);
    if (const auto number = parse_decimal(text)) return Value::of_float(*number);
    // Go checks the syntax of the whole text first.
    if (!overflow_) overflow_ = error(concat("json: cannot unmarshal number ", text, " into Go value of type float64"));
    return {};
  }

  void digits(std::string_view context) {
    if (!is_digit(peek())) fail(context);
    while (is_digit(peek())) ++at_;
  }

  Value string() {
    const char* start = ++at_;
    at_ += literal_run({at_, end_});
    if (take('"')) return std::string_view(start, at_ - 1);

    std::string& text = unescaped_.assign(start, at_);
    while (!take('"')) {
      if (at_ == end_) fail_at_end();
      if (const std::size_t run = literal_run({at_, end_}); run > 0) {
        text.append(std::exchange(at_, at_ + run), run);
      } else if (take('\\')) {
        utf8::append(text, escape());
      } else {
        const utf8::Rune rune = utf8::first({at_, end_});
        if (rune.code < 0x20) fail("in string literal");
        utf8::append(text, rune.code);
        at_ += rune.size;
      }
    }
    return text;
  }

  char32_t escape() {
    if (take('u')) return unicode_escape();
    const std::size_t found = std::string_view(R"("\/bfnrt)").find(peek());
    if (found == std::string_view::npos) fail("in string escape code");
    ++at_;
    return static_cast<char32_t>(std::string_view("\"\\/\b\f\n\r\t")[found]);
  }

  char32_t unicode_escape() {
    const char32_t first = code_unit();
    if (first < 0xD800 || first > 0xDFFF) return first;
    const char* after_first = at_;
    if (first < 0xDC00 && take('\\') && take('u')) {
      const char32_t second = code_unit();
      if (second >= 0xDC00 && second <= 0xDFFF) return 0x10000 + ((first - 0xD800) << 10U) + (second - 0xDC00);
    }
    at_ = after_first;
    return utf8::replacement;
  }

  char32_t code_unit() {
    const char* start = at_;
    std::uint16_t unit = 0;
    at_ = std::from_chars(at_, at_ + std::min<std::ptrdiff_t>(4, end_ - at_), unit, 16).ptr;
    if (at_ - start != 4) fail(R"(in \u hexadecimal character escape)");
    return unit;
  }

  // Go ends the text with a space, which shows in the error for an unfinished token.
  char peek() const { return at_ != end_ ? *at_ : ' '; }

  bool take(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }

  void skip_space() {
    while (at_ != end_ && (*at_ == ' ' || *at_ == '\n' || *at_ == '\t' || *at_ == '\r')) ++at_;
  }

  char next_token() {
    skip_space();
    if (at_ == end_) fail_at_end();
    return *at_;
  }

  Error error(std::string message) const {
    const std::string_view before(begin_, at_);
    const auto line = static_cast<int>(std::ranges::count(before, '\n') + 1);
    const auto column = static_cast<int>(before.size() - before.rfind('\n'));
    return {ErrorCode::yaml, std::move(message), {.line = line, .column = column}};
  }

  [[noreturn]] void fail(std::string_view context) const {
    throw error(concat("invalid character ", quoted_byte(peek()), " ", context));
  }
  [[noreturn]] void fail_at_end() const { throw error("unexpected end of JSON input"); }

  JsonNumbers numbers_;
  const char* begin_;
  const char* at_;
  const char* end_;
  std::optional<Error> overflow_;
  Members members_;
  std::string unescaped_;
};

}  // namespace

Value read_json(std::string_view text, JsonNumbers numbers) {
  spend_steps(text.size() / 16);
  return JsonReader(text, numbers).read();
}

}  // namespace chartplan::yaml
