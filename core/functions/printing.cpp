// Functions that print their arguments, bare, quoted or escaped.
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

// A space goes between two arguments only if neither is a string.
std::string print_all(Rest<> arguments) {
  std::string out;
  bool follows_string = true;
  for (const Value& argument : arguments) {
    if (!follows_string && !argument.is_string()) out += ' ';
    print_value(out, argument);
    check_string_size(out.size());
    follows_string = argument.is_string();
  }
  return out;
}

std::string print_line(Rest<> arguments) {
  std::string out;
  for (const Value& argument : arguments) {
    print_value(out, argument);
    out += ' ';
    check_string_size(out.size());
  }
  if (!out.empty()) out.pop_back();
  return out + '\n';
}

std::string print_format(std::string_view format, Rest<> arguments) { return print_formatted(format, arguments); }

void print_bare(std::string& out, const Value& value) { print_value(out, value); }
void print_quoted(std::string& out, const Value& value) { out += go_quote(to_string(value)); }
void print_single_quoted(std::string& out, const Value& value) { append(out, '\'', print_value(value), '\''); }

// Nil is left out.
template <void (*print)(std::string&, const Value&)>
std::string print_words(Rest<> arguments) {
  std::string out;
  std::string_view separator;
  for (const Value& argument : arguments) {
    if (argument.is_nil()) continue;
    out += std::exchange(separator, " ");
    print(out, argument);
    check_string_size(out.size());
  }
  return out;
}

void append_code(std::string& out, std::string_view format, char32_t code) {
  const Value number = Value::of_int(code);
  out += print_formatted(format, {&number, 1});
}

void escape_for_html(std::string& out, std::string_view bytes, char32_t code) {
  switch (code) {
    case 0: utf8::append(out, utf8::replacement); break;
    case '"': out += "&#34;"; break;
    case '\'': out += "&#39;"; break;
    case '&': out += "&amp;"; break;
    case '<': out += "&lt;"; break;
    case '>': out += "&gt;"; break;
    default: out += bytes;
  }
}

void escape_for_js(std::string& out, std::string_view bytes, char32_t code) {
  if (contains("\\'\"", bytes)) {
    append(out, '\\', bytes);
  } else if (code < ' ' || contains("<>&=", bytes) || (code >= 0x80 && !utf8::is_print(code))) {
    append_code(out, "\\u%04X", code);
  } else {
    out += bytes;
  }
}

void escape_for_query(std::string& out, std::string_view bytes, char32_t code) {
  if (code == ' ') {
    out += '+';
  } else if (is_alnum(bytes[0]) || contains("-_.~", bytes)) {
    out += bytes;
  } else {
    for (const char byte : bytes) append_code(out, "%%%02X", static_cast<unsigned char>(byte));
  }
}

template <void (*escape)(std::string&, std::string_view, char32_t)>
std::string print_escaped(Rest<> arguments) {
  std::vector<Value> printable;
  for (const Value& argument : arguments) printable.push_back(argument.is_nil() ? "<no value>" : argument);
  const std::string text = print_all({printable});
  spend_steps(text.size() / 4);
  std::string out;
  for (std::string_view rest = text; !rest.empty();) {
    const utf8::Rune rune = utf8::first(rest);
    escape(out, rest.substr(0, rune.size), rune.code);
    check_string_size(out.size());
    rest.remove_prefix(rune.size);
  }
  return out;
}

}  // namespace

void define_printing(FunctionTable& table) {
  define<print_all>(table, "print");
  define<print_line>(table, "println");
  define<print_format>(table, "printf");
  define<print_words<print_bare>>(table, "cat");
  define<print_words<print_quoted>>(table, "quote");
  define<print_words<print_single_quoted>>(table, "squote");
  define<print_escaped<escape_for_html>>(table, "html");
  define<print_escaped<escape_for_js>>(table, "js");
  define<print_escaped<escape_for_query>>(table, "urlquery");
}

}  // namespace chartplan::functions
