#include "core/template/lexer.h"

#include <algorithm>

#include "core/base/scan.h"
#include "core/base/search.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/print.h"

namespace chartplan::tmpl {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

constexpr bool ends_name(char c) {
  return is_blank(c) || c == '.' || c == ',' || c == '|' || c == ':' || c == '(' || c == ')';
}

bool opens_with_trim(std::string_view text) { return text.size() > 3 && text[2] == '-' && is_blank(text[3]); }

std::string quote_first(std::string_view text) { return go_quote(text.substr(0, utf8::first(text).size)); }

}  // namespace

Location locate(const std::string& path, std::string_view source, const char* position) {
  const std::string_view before(source.data(), position);
  return {.file = path,
          .line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
          .column = static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1};
}

void Lexer::reject(const char* position, std::string message) const {
  throw Error(ErrorCode::template_syntax, std::move(message), locate(*path_, source_, position));
}

Token Lexer::next() { return action_ != nullptr ? next_inside_action() : next_outside_action(); }

Token Lexer::next_outside_action() {
  while (at_ < source_.size()) {
    if (std::string_view text = rest().substr(0, find_rare(rest(), "{{")); !text.empty()) {
      at_ += text.size();
      if (opens_with_trim(rest())) {
        while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
      }
      if (!text.empty()) return {.kind = Token::Kind::text, .text = text};
    }
    const std::string_view open = rest().substr(0, 2);
    at_ += opens_with_trim(rest()) ? 4 : 2;
    if (skip_comment()) continue;
    action_ = open.data();
    return {.kind = Token::Kind::open, .text = open};
  }
  return {.kind = Token::Kind::end_of_file, .text = rest()};
}

bool Lexer::skip_comment() {
  if (!rest().starts_with("/*")) return false;
  const auto end = find_rare(source_, "*/", at_ + 2);
  if (end == npos) reject(rest().data(), "unclosed comment");
  at_ = end + 2;
  if (!take_close()) reject(rest().data(), "comment ends before closing delimiter");
  return true;
}

bool Lexer::take_close() {
  if (rest().starts_with("}}")) {
    at_ += 2;
  } else if (!rest().empty() && is_blank(source_[at_]) && rest().substr(1).starts_with("-}}")) {
    at_ += 4;
    while (at_ < source_.size() && is_blank(source_[at_])) ++at_;
  } else {
    return false;
  }
  action_ = nullptr;
  return true;
}

Token Lexer::next_inside_action() {
  const std::size_t start = at_;
  for (;; ++at_) {
    if (at_ == source_.size()) reject(action_, "unclosed action");
    const std::string_view here = rest();
    const bool may_trim = is_blank(here[0]) && here.size() > 1 && here[1] == '-';
    if ((here[0] == '}' || may_trim) && take_close())
      return {.kind = Token::Kind::close, .text = {here.data() + (may_trim ? 2 : 0), 2}};
    if (!is_blank(here[0])) break;
  }
  const auto take = [&](Token::Kind kind, std::size_t end) {
    const Token token{.kind = kind, .follows_space = at_ > start, .text = {source_.data() + at_, end - at_}};
    at_ = end;
    return token;
  };
  switch (const char first = source_[at_]) {
    case '|': return take(Token::Kind::pipe, at_ + 1);
    case '(': return take(Token::Kind::left_paren, at_ + 1);
    case ')': return take(Token::Kind::right_paren, at_ + 1);
    case ',': return take(Token::Kind::comma, at_ + 1);
    case '=': return take(Token::Kind::assign, at_ + 1);
    case ':':
      if (!rest().starts_with(":=")) reject(rest().data(), "expected :=");
      return take(Token::Kind::declare, at_ + 2);
    case '"':
    case '`': return take(Token::Kind::string, end_of_quoted());
    case '\'': return take(Token::Kind::character, end_of_quoted());
    case '$': return take(Token::Kind::variable, end_of_name(at_ + 1));
    case '.': {
      if (rest().size() > 1 && is_digit(rest()[1])) return take(Token::Kind::number, end_of_number());
      const std::size_t end = end_of_name(at_ + 1);
      return take(end == at_ + 1 ? Token::Kind::dot : Token::Kind::field, end);
    }
    default:
      if (is_digit(first) || first == '+' || first == '-') return take(Token::Kind::number, end_of_number());
      return take(Token::Kind::word, end_of_name(at_));
  }
}

std::size_t Lexer::end_of_name(std::size_t from) const {
  const auto may_end_name = [](auto byte) {
    const decltype(byte) lower = byte | ' ';
    return ((lower < 'a') | (lower > 'z')) & ((byte < '0') | (byte > '9')) & (byte != '_');
  };
  while ((from += find_byte(after(from), may_end_name)) < source_.size()) {
    const std::string_view next = after(from);
    if (ends_name(next[0]) || next.starts_with("}}")) break;
    const auto rune = utf8::first(next);
    if (!utf8::is_letter(rune.code) && !utf8::is_digit(rune.code)) {
      reject(next.data(), concat("bad character ", quote_first(next), " in action"));
    }
    from += rune.size;
  }
  return from;
}

// Takes all that could belong to a number. The parser checks the spelling.
std::size_t Lexer::end_of_number() const {
  std::size_t end = at_ + 1;
  for (; end < source_.size(); ++end) {
    const char c = source_[end];
    const bool signs_exponent = (c == '+' || c == '-') && std::string_view("eEpP").find(source_[end - 1]) != npos;
    if (!is_alnum(c) && c != '_' && c != '.' && !signs_exponent) break;
  }
  return end;
}

std::size_t Lexer::end_of_quoted() const {
  const char quote = source_[at_];
  if (const std::size_t end = quote == '`' ? source_.find('`', at_ + 1) : npos; end != npos) return end + 1;
  for (std::size_t end = at_ + 1; quote != '`' && end < source_.size(); ++end) {
    end += find_any<'"', '\'', '\\', '\n'>(after(end));
    if (end == source_.size()) break;
    if (source_[end] == quote) return end + 1;
    if (source_[end] == '\\' && end + 1 < source_.size()) ++end;
    if (source_[end] == '\n') break;
  }
  reject(rest().data(), quote == '\'' ? "unterminated character constant" : "unterminated quoted string");
}

}  // namespace chartplan::tmpl
