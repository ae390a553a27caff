#include "core/yaml/emitter.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::yaml {
namespace {

// A scalar is folded at its first space past this column.
constexpr std::size_t page_width = 80;

std::string_view take_character(std::string_view& text) { return take_bytes(text, utf8::first(text).size); }

// A run of characters that need no special care, or else one character.
template <typename Predicate>
std::string_view take_piece(std::string_view& text, Predicate is_ordinary) {
  const std::string_view run = take_while(text, [&](char c) { return c >= ' ' && c <= '~' && is_ordinary(c); });
  return run.empty() ? take_character(text) : run;
}

std::string literal_header(std::string_view text) {
  std::string header = text[0] == ' ' || is_line_break(utf8::first(text).code) ? "|2" : "|";
  const utf8::Rune last = utf8::last(text);
  if (!is_line_break(last.code)) return header + '-';
  text.remove_suffix(last.size);
  return text.empty() || is_line_break(utf8::last(text).code) ? header + '+' : header;
}

}  // namespace

void Emitter::start_line(std::size_t indent) {
  check_string_size(out_.size() + indent);
  if (!in_indentation_ || column_ > indent || (column_ == indent && !after_space_)) put_break("\n");
  out_.append(indent - column_, ' ');
  column_ = indent;
  after_space_ = true;
}

void Emitter::marker(char sign) {
  put({&sign, 1});
  in_indentation_ = true;
  after_space_ = false;
}

void Emitter::colon() {
  put(":");
  after_space_ = false;
}

void Emitter::word(std::string_view text) {
  if (!after_space_) put(" ");
  put(text);
  after_space_ = false;
}

void Emitter::scalar(std::string_view text, Style style, std::size_t indent, bool may_fold) {
  switch (style) {
    case Style::plain: flow_scalar(text, false, indent, may_fold); break;
    case Style::single_quoted: flow_scalar(text, true, indent, may_fold); break;
    case Style::double_quoted: double_quoted(text, indent, may_fold); break;
    case Style::literal: literal(text, indent); break;
  }
}

std::string Emitter::finish() && {
  start_line(0);
  return std::move(out_);
}

void Emitter::flow_scalar(std::string_view text, bool is_quoted, std::size_t indent, bool may_fold) {
  word(is_quoted ? "'" : "");
  bool may_fold_here = false;
  bool after_break = false;
  while (!text.empty()) {
    const std::string_view piece = take_piece(text, [](char c) { return c != ' ' && c != '\''; });
    if (piece == " " && may_fold_here && column_ > page_width && !text.empty() && text[0] != ' ') {
      start_line(indent);
    } else if (is_line_break(utf8::first(piece).code)) {
      put_break(piece);
      after_break = true;
    } else {
      if (std::exchange(after_break, false)) start_line(indent);
      put(is_quoted && piece == "'" ? "''" : piece);
    }
    may_fold_here = may_fold && piece != " ";
  }
  if (is_quoted) put("'");
  after_space_ = false;
}

void Emitter::double_quoted(std::string_view text, std::size_t indent, bool may_fold) {
  word("\"");
  // go-yaml means to escape a byte order mark, but looks for one only at the start of the string.
  const bool escapes_all = text.starts_with("\uFEFF");
  bool may_fold_here = false;
  while (!text.empty()) {
    const char32_t code = utf8::first(text).code;
    const std::string_view character = take_character(text);
    if (escapes_all || !is_printable(code) || is_line_break(code) || code == '"' || code == '\\') {
      escape(code);
    } else if (code == ' ' && may_fold_here && column_ > page_width && !text.empty()) {
      start_line(indent);
      put(text[0] == ' ' ? "\\" : "");
    } else {
      put(character);
    }
    may_fold_here = may_fold && code != ' ';
  }
  put("\"");
  after_space_ = false;
}

void Emitter::literal(std::string_view text, std::size_t indent) {
  word(literal_header(text));
  put_break("\n");
  after_space_ = true;
  while (!text.empty()) {
    const std::string_view piece = take_piece(text, [](char) { return true; });
    if (is_line_break(utf8::first(piece).code)) {
      put_break(piece);
    } else {
      if (column_ == 0) start_line(indent);
      put(piece);
    }
  }
}

void Emitter::escape(char32_t code) {
  using std::string_view_literals::operator""sv;
  check_string_size(out_.size());
  const std::size_t named = U"\0\a\b\t\n\v\f\r\x1B\"\\\x85\xA0\u2028\u2029"sv.find(code);
  put("\\");
  if (named != std::u32string_view::npos) {
    put(R"(0abtnvfre"\N_LP)"sv.substr(named, 1));
    return;
  }
  const unsigned size_class = (code > 0xFF ? 1U : 0U) + (code > 0xFFFF ? 1U : 0U);
  put("xuU"sv.substr(size_class, 1));
  for (unsigned bits = 8U << size_class; bits > 0; bits -= 4) {
    put("0123456789ABCDEF"sv.substr((code >> (bits - 4)) & 0xFU, 1));
  }
}

void Emitter::put(std::string_view text) {
  out_ += text;
  for (const char c : text) column_ += (static_cast<unsigned char>(c) & 0xC0U) != 0x80U ? 1 : 0;
  in_indentation_ = false;
}

void Emitter::put_break(std::string_view text) {
  out_ += text;
  column_ = 0;
  in_indentation_ = true;
}

}  // namespace chartplan::yaml
