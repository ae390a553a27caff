#include "cli/system/terminal.h"

#include <unistd.h>
#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

#include "cli/system/environment.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

// Removes the first character and returns its code, or one byte and returns -1 if the text is not UTF-8 there.
std::int32_t take_character(std::string_view& text) {
  std::int32_t code = -1;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? code : -1;
}

// Format characters count as controls, since some of them reverse the text that follows.
bool is_harmless(std::int32_t code) {
  if (code == '\n' || code == '\t') return true;
  return code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC &&
         utf8proc_category(code) != UTF8PROC_CATEGORY_CF;
}

void print_message(std::string_view label, std::string_view message) {
  std::string line = std::string(label) + escape_controls(message);
  if (!line.ends_with('\n')) line += '\n';
  std::fputs(line.c_str(), stderr);
}

}  // namespace

std::string escape_controls(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view before = text;
    const bool harmless = is_harmless(take_character(text));
    for (const char byte : before.substr(0, before.size() - text.size())) {
      std::array<char, sizeof "\\xff"> spelling{byte};
      if (!harmless) std::snprintf(spelling.data(), spelling.size(), "\\x%02x", static_cast<unsigned char>(byte));
      escaped += spelling.data();
    }
  }
  return escaped;
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "standard output"); }

void print_error(std::string_view message) { print_message("Error: ", message); }
void print_warning(std::string_view message) { print_message("Warning: ", message); }
void print_note(std::string_view message) { print_message("", message); }

bool terminal_wants_colour() {
  return isatty(STDOUT_FILENO) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) < 0) return false;
  }
  return true;
}

}  // namespace chartplan::cli
