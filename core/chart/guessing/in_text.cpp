#include "core/chart/guessing/in_text.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/guessing/hints.h"

namespace chartplan::chart {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr char action_filler = '\x01';
// Of a value that shares its line. It bounds the work for a line of many settings.
constexpr std::size_t longest_inline_value = 4096;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
constexpr bool is_key_character(char c) { return is_alnum(c) || c == '_' || c == '-' || c == '.'; }

// Of the same length, so that ranges hold for both.
std::string without_actions(std::string_view text) {
  std::string filled(text);
  for (std::size_t open = text.find("{{"); open != npos; open = text.find("{{", open)) {
    const std::size_t close = text.find("}}", open);
    if (close == npos) break;
    filled.replace(open, close + 2 - open, close + 2 - open, action_filler);
    open = close + 2;
  }
  return filled;
}

std::size_t indentation_of(std::string_view line) { return line.find_first_not_of(" \t\r"); }

// After the opening quote. If it is not closed, the string takes the rest.
std::string_view up_to_quote(std::string_view text, char quote) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const bool escapes = quote == '"' ? text[end] == '\\' : text.substr(end).starts_with("''");
    if (!escapes && text[end] == quote) break;
    if (escapes) ++end;
  }
  return text.substr(0, end);
}

bool starts_another_setting(std::string_view text) {
  take_while(text, is_blank, 1);
  if (text.starts_with("--")) return true;
  const auto is_of_key = [](char c) { return is_key_character(c) || c == ' '; };  // as in "User Id=sa"
  return !take_while(text, is_of_key, 64).empty() && text.starts_with('=');
}

// An unquoted value. One that has a line to itself may hold spaces, and in YAML it may hold anything.
std::string_view bare_value(std::string_view text, bool has_own_line, bool is_yaml) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    if (is_blank(c) && (!has_own_line || text.substr(end + 1).starts_with('#'))) break;
    const bool may_separate = is_blank(c) || c == ';' || c == '&' || c == ',';
    if (may_separate && !(has_own_line && is_yaml) && starts_another_setting(text.substr(end + 1))) break;
  }
  text = trim_trailing_space(text.substr(0, end));
  return has_own_line ? text : text.substr(0, text.find_last_not_of(",;}\"'") + 1);
}

class TextScanner {
 public:
  explicit TextScanner(std::string_view text) : text_(without_actions(text)) {}

  std::vector<ByteRange> scan() && {
    find_private_keys();
    find_url_passwords();
    for (rest_ = text_; !rest_.empty();) find_settings(take_line());
    return std::move(found_);
  }

 private:
  std::string_view take_line() {
    const std::string_view line = take_bytes(rest_, rest_.find('\n'));
    take_prefix(rest_, "\n");
    return line;
  }

  bool add(std::string_view part) {
    if (part.empty() || part.find(action_filler) != npos) return false;
    found_.push_back({static_cast<std::size_t>(part.data() - text_.data()), part.size()});
    return true;
  }

  void find_private_keys() {
    constexpr std::string_view dashes = "-----";
    constexpr std::string_view begin = "-----BEGIN ";
    for (std::string_view text = text_; contains(text, begin);) {
      text.remove_prefix(text.find(begin) + begin.size());
      const std::string_view label = take_bytes(text, text.find(dashes));
      take_prefix(text, dashes);
      if (contains(label, "PRIVATE KEY")) add(trim_space(take_bytes(text, text.find("-----END "))));
    }
  }

  void find_url_passwords() {
    for (std::string_view text = text_; contains(text, "://");) {
      text.remove_prefix(text.find("://") + 3);
      take_while(text, [](char c) { return !contains(":/ \t\n\"", {&c, 1}); });
      if (!take_prefix(text, ":")) continue;
      std::string_view after = text.substr(0, longest_inline_value);
      after = after.substr(0, std::min(after.find_first_of(" \t\n\""), after.find("://")));
      const std::string_view before_path = after.substr(0, after.find_first_of("/?#"));
      if (std::ranges::all_of(before_path, is_digit)) continue;  // a port
      // People do not always escape a slash in a password.
      const std::size_t end = contains(before_path, "@") ? before_path.rfind('@') : after.find('@');
      if (end != npos && !is_reference(after.substr(0, end))) add(after.substr(0, end));
    }
  }

  void find_settings(std::string_view line) {
    const std::size_t indentation = indentation_of(line);
    std::string_view rest = trim_space(line);
    take_prefix(rest, "- ");
    take_prefix(rest, "export ");
    for (bool starts_line = true; !rest.empty(); starts_line = false) {
      if (const std::string_view key = take_while(rest, is_key_character); !key.empty()) {
        read_setting(key, starts_line, indentation, rest);
      } else {
        rest.remove_prefix(1);
      }
    }
  }

  // `rest` is what follows the key on its line. A secret is taken from it, and any other value is left to be searched.
  void read_setting(std::string_view key, bool starts_line, std::size_t indentation, std::string_view& rest) {
    std::string_view text = rest;
    const bool is_quoted_key = !take_while(text, is_quote, 1).empty();
    const bool is_spaced = !take_while(text, is_blank).empty();
    const bool has_colon =
        take_prefix(text, ": ") || take_prefix(text, ":\t") || (is_quoted_key && take_prefix(text, ":"));
    const bool is_assigned = has_colon || take_prefix(text, "=>") || take_prefix(text, "=");
    // As in `--password x`, and in `requirepass x` on a line of its own.
    const bool is_operand = !is_assigned && is_spaced && !is_quoted_key && !text.starts_with('-') &&
                            (key.starts_with("--") || (starts_line && !contains(text, " ")));
    if (!is_assigned && !is_operand) return;
    if (has_colon || is_spaced) take_while(text, is_blank);
    if (text.empty() || contains("={[ ", text.substr(0, 1))) return;

    const Hint hint = key == "value" ? std::exchange(hint_of_name_, Hint::none) : hint_of(key);
    if (key != "name" && (hint <= Hint::none || (is_operand && hint != Hint::sure))) return;
    if (has_colon && starts_line && is_block_header(text)) {
      if (hint == Hint::sure) add_if_secret(hint, take_block(indentation));
      return;
    }
    const bool has_own_line = starts_line && !key.starts_with("--");
    if (!has_own_line) text = text.substr(0, longest_inline_value);
    const std::string_view value =
        is_quote(text[0]) ? up_to_quote(text.substr(1), text[0]) : bare_value(text, has_own_line, has_colon);
    if (key == "name") hint_of_name_ = hint_of(value);
    if (add_if_secret(hint, value)) rest.remove_prefix(static_cast<std::size_t>(value.end() - rest.begin()));
  }

  static bool is_block_header(std::string_view text) { return text.find_first_not_of("|>+-") == npos; }

  // The lines of a YAML block scalar.
  std::string_view take_block(std::size_t indentation) {
    const std::string_view start = rest_;
    while (!rest_.empty() && indentation_of(rest_.substr(0, rest_.find('\n'))) > indentation) take_line();
    return trim_space(start.substr(0, start.size() - rest_.size()));
  }

  // Of an address, only the password is a secret, and the other searches find that.
  bool add_if_secret(Hint hint, std::string_view value) {
    const bool is_address = contains(value, "://") || (hint == Hint::address && contains(value, "="));
    return !is_address && is_secret_under(hint, value) && add(value);
  }

  const std::string text_;
  std::string_view rest_;
  Hint hint_of_name_ = Hint::none;  // of the last `name`, for the `value` that follows it
  std::vector<ByteRange> found_;
};

}  // namespace

std::vector<ByteRange> guess_in_text(std::string_view text) {
  return text.find_first_of(":= \t") == npos ? std::vector<ByteRange>() : TextScanner(text).scan();
}

}  // namespace chartplan::chart
