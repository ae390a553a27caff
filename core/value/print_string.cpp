// Strings under a verb: padded, cut, quoted or in hex.
#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/print.h"
#include "core/value/print_verb.h"

namespace chartplan {
namespace printing {
namespace {

void append_code(std::string& out, char letter, char32_t code, unsigned digits) {
  append(out, '\\', letter);
  while (digits-- > 0) out += "0123456789abcdef"[(code >> (4 * digits)) & 0xFU];
}

void append_escape(std::string& out, char32_t code) {
  if (code >= '\a' && code <= '\r') {
    append(out, '\\', "abtnvfr"[code - '\a']);
  } else if (code < 0x80) {
    append_code(out, 'x', code, 2);
  } else if (code < 0x10000) {
    append_code(out, 'u', code, 4);
  } else {
    append_code(out, 'U', code, 8);
  }
}

bool fits_backquotes(std::string_view text) {
  const auto needs_escape = [](unsigned char c) { return (c < ' ' && c != '\t') || c == '`' || c == 0x7F; };
  for (const char c : text) {
    if (needs_escape(static_cast<unsigned char>(c))) return false;
  }
  return utf8::is_valid(text) && !contains(text, "\uFEFF");
}

std::string_view cut_to_precision(const Verb& verb, std::string_view text) {
  if (!verb.precision) return text;
  std::size_t size = 0;
  for (std::size_t runes = 0; runes < *verb.precision && size < text.size(); ++runes) {
    size += utf8::first(text.substr(size)).size;
  }
  return text.substr(0, size);
}

std::string hex_bytes(const Verb& verb, std::string_view bytes) {
  bytes = bytes.substr(0, verb.precision.value_or(bytes.size()));
  std::string hex;
  const std::size_t group = verb.space ? 1 : bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += group) {
    append(hex, at > 0 ? " " : "", verb.sharp ? "0x" : "", to_hex(bytes.substr(at, group)));
    check_string_size(hex.size());
  }
  if (verb.letter == 'X') make_upper(hex);
  return hex;
}

}  // namespace

void make_upper(std::string& ascii) {
  for (char& c : ascii) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
}

std::string quoted(std::string_view text, char quote, bool ascii_only) {
  spend_steps(text.size() / 8);
  std::string out;
  out.reserve(text.size() + 2);
  out += quote;
  while (!text.empty()) {
    const char c = text[0];
    std::size_t size = 1;
    if (c >= ' ' && c <= '~') {
      if (c == quote || c == '\\') out += '\\';
      out += c;
    } else if (const utf8::Rune rune = utf8::first(text); rune.is_invalid()) {
      append_code(out, 'x', static_cast<unsigned char>(c), 2);
    } else {
      size = rune.size;
      if (!ascii_only && utf8::is_print(rune.code)) {
        out += text.substr(0, size);
      } else {
        append_escape(out, rune.code);
      }
    }
    text.remove_prefix(size);
  }
  out += quote;
  return out;
}

void print_padded(std::string& out, const Verb& verb, std::string_view text) {
  const std::size_t runes = verb.width == 0 ? 0 : utf8::count(text);
  const std::size_t padding = verb.width > runes ? verb.width - runes : 0;
  check_string_size(out.size() + text.size() + padding);
  if (!verb.minus) out.append(padding, verb.zero ? '0' : ' ');
  out += text;
  if (verb.minus) out.append(padding, ' ');
}

void print_spaced(std::string& out, Verb verb, std::string_view text) {
  verb.zero = false;
  print_padded(out, verb, text);
}

bool print_string(std::string& out, const Verb& verb, std::string_view text) {
  if (!verb.is_one_of("svqxX")) return false;
  if (verb.is_one_of("xX")) {
    print_padded(out, verb, hex_bytes(verb, text));
    return true;
  }
  text = cut_to_precision(verb, text);
  if (verb.letter != 'q' && !verb.go_syntax) {
    print_padded(out, verb, text);
  } else if (verb.sharp && fits_backquotes(text)) {
    print_padded(out, verb, concat('`', text, '`'));
  } else {
    print_padded(out, verb, quoted(text, '"', verb.plus));
  }
  return true;
}

}  // namespace printing

std::string go_quote(std::string_view text) { return printing::quoted(text, '"', false); }

}  // namespace chartplan
