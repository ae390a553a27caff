#include "core/chart/guessing/hints.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::chart {
namespace {

using Choices = std::initializer_list<std::string_view>;

constexpr std::size_t shortest_random = 16;

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }

bool is_among(std::string_view word, Choices choices) { return std::ranges::find(choices, word) != choices.end(); }

bool starts_with_any(std::string_view text, Choices choices) {
  return std::ranges::any_of(choices, [&](std::string_view it) { return text.starts_with(it); });
}

bool ends_with_any(std::string_view text, Choices choices) {
  return std::ranges::any_of(choices, [&](std::string_view it) { return text.ends_with(it); });
}

bool consists_of(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) { return is_alnum(c) || punctuation.find(c) != punctuation.npos; });
}

// "tokenTTL" and "TOKEN_TTL_2" both give "token", then "ttl", and then nothing.
std::string_view take_word(std::string_view& key) {
  take_while(key, [](char c) { return !is_alpha(c); });
  std::size_t size = 0;
  while (size < key.size() && is_capital(key[size])) ++size;
  if (size > 1 && size < key.size() && is_small(key[size])) return take_bytes(key, size - 1);  // the K of "APIKey"
  while (size < key.size() && is_small(key[size])) ++size;
  return take_bytes(key, size);
}

class Key {
 public:
  explicit Key(std::string_view key) {
    std::size_t end = 0;
    for (std::string_view word = take_word(key); !word.empty(); word = take_word(key)) {
      const std::size_t start = letters_.size();
      for (const char letter : word) letters_ += is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
      // At the end, these say how the value is written, and not what it is.
      if (start > 0 && is_among(from(start), {"value", "hash", "base", "b", "pem", "plain", "json"})) continue;
      if (start == 0) first_word_size_ = word.size();
      last_word_start_ = start;
      end = letters_.size();
    }
    letters_.resize(end);
  }

  bool empty() const { return letters_.empty(); }
  bool mentions(std::string_view part) const { return contains(letters_, part); }
  bool first_word_is(Choices choices) const { return is_among(from(0).substr(0, first_word_size_), choices); }
  bool last_word_is(Choices choices) const { return is_among(from(last_word_start_), choices); }

  // By letters, since PGPASSWORD and accesskeysecret have no separators.
  bool ends_with(Choices endings) const { return ends_with_any(letters_, endings); }
  bool ends_with(Choices qualifiers, std::string_view noun) const {
    const std::string_view letters = letters_;
    return letters.ends_with(noun) && ends_with_any(letters.substr(0, letters.size() - noun.size()), qualifiers);
  }

 private:
  std::string_view from(std::size_t start) const { return std::string_view(letters_).substr(start); }

  std::string letters_;  // in lower case
  std::size_t first_word_size_ = 0;
  std::size_t last_word_start_ = 0;
};

bool only_describes(const Key& key) {
  return key.mentions("existing") || key.mentions("publickey") || key.first_word_is({"max", "min", "num"}) ||
         key.last_word_is({"dir",    "file",   "filename",  "format", "host", "id",       "kind",     "mode",
                           "name",   "names",  "namespace", "path",   "port", "provider", "pub",      "ref",
                           "region", "source", "ttl",       "type",   "url",  "user",     "username", "version"});
}

// In charts, most keys that end in "secret" hold the name of a Secret.
Hint hint_of_secret(const Key& key) {
  if (key.ends_with({"client", "consumer", "cookie", "hmac", "jwt", "shared", "signing", "accesskey"}, "secret")) {
    return Hint::sure;
  }
  const bool names_one =
      key.ends_with({"account",     "ca",   "cert",     "certificate", "certificates", "certs",  "conf",    "config",
                     "credentials", "env",  "external", "from",        "identity",     "initdb", "license", "password",
                     "passwords",   "pull", "scripts",  "ssl",         "tls",          "user",   "users",   "vars"},
                    "secret");
  return names_one ? Hint::faint : Hint::doubtful;
}

// And most that end in "key" hold the key of a Secret's entry, or of a label.
Hint hint_of_key(const Key& key) {
  if (key.ends_with({"access", "account", "api", "app", "application", "cipher", "csrf", "xsrf", "encryption", "fernet",
                     "license", "master", "private", "signing"},
                    "key")) {
    return Hint::sure;
  }
  const bool names_one = key.ends_with({"password", "token", "user", "username", "id", "key"}, "secretkey");
  return key.ends_with({"secretkey"}) && !names_one ? Hint::doubtful : Hint::faint;
}

bool is_word(std::string_view word) {
  if (word.size() <= 3 || std::ranges::all_of(word, is_digit)) return true;
  if (is_digit(word.back())) word.remove_suffix(1);
  return std::ranges::all_of(word, is_capital) || (is_alpha(word[0]) && std::ranges::all_of(word.substr(1), is_small));
}

// Several words, as in "db-credentials", "tls.key" or "ADMIN_PASSWORD".
bool is_made_of_words(std::string_view text) {
  if (!consists_of(text, "-_./:") || consists_of(text, "")) return false;
  for (; !text.empty(); take_bytes(text, 1)) {
    if (!is_word(take_while(text, is_alnum))) return false;
  }
  return true;
}

bool looks_random(std::string_view text) {
  if (starts_with_any(text, {"Bearer ", "Basic "})) return true;
  return text.size() >= shortest_random && consists_of(text, "+/=_-") && std::ranges::count_if(text, is_digit) > 1 &&
         std::ranges::any_of(text, is_alpha) && !is_made_of_words(text);
}

bool encloses(std::string_view text, std::string_view open, std::string_view close) {
  return contains(text, open) && contains(text.substr(text.find(open)), close);
}

bool is_variable(std::string_view text) {
  return take_prefix(text, "$") && (is_made_of_words(text) || std::ranges::all_of(text, is_capital));
}

// Base64 may start with a slash too.
bool is_file_path(std::string_view text) {
  return starts_with_any(text, {"/", "./", "../", "~/"}) && consists_of(text, "-_./~") && !looks_random(text);
}

bool is_boolean_or_null(std::string_view text) {
  return is_among(ascii_lower(text), {"", "true", "false", "yes", "no", "on", "off", "enabled", "disabled", "0", "1",
                                      "null", "none", "~"});
}

}  // namespace

Hint hint_of(std::string_view text) {
  const Key key(text);
  if (key.empty()) return Hint::none;
  if (only_describes(key)) return Hint::against;
  if (key.ends_with(
          {"password", "passwords", "passwd", "passphrase", "token", "apikeys", "requirepass", "masterauth"}) ||
      (key.last_word_is({"pass", "pwd", "pw"}) && !key.ends_with({"proxy", "cgi", "wsgi", "grpc"}, "pass"))) {
    return Hint::sure;
  }
  if (key.ends_with({"dsn", "connectionstring"})) return Hint::address;
  if (key.ends_with({"key"})) return hint_of_key(key);
  // An annotation such as example.com/auth-secret names one.
  if (key.ends_with({"secret"})) return contains(text, "/") ? Hint::faint : hint_of_secret(key);
  if (key.ends_with({"credential", "credentials"}) || key.last_word_is({"salt"})) return Hint::doubtful;
  return key.last_word_is({"auth", "authorization", "secrets", "tokens"}) ? Hint::faint : Hint::none;
}

Hint hint_for_entries_of(std::string_view text) {
  const Key key(text);
  if (key.empty()) return Hint::none;
  if (key.mentions("existing") || key.last_word_is({"ref", "refs"}) || key.ends_with({"secretkeys", "keymapping"})) {
    return Hint::against;
  }
  if (key.ends_with({"passwords", "apikeys", "stringdata"})) return Hint::sure;
  return key.ends_with({"secrets", "tokens", "credentials", "secretenv", "envsecret", "secretdata"}) ? Hint::doubtful
                                                                                                     : Hint::none;
}

bool is_reference(std::string_view value) {
  return encloses(value, "{{", "}}") || encloses(value, "${", "}") || encloses(value, "$(", ")") ||
         is_variable(value) || is_file_path(value) ||
         starts_with_any(value, {"${", "$__", "<path:", "ref+", "vault:", "file:", "env:", "arn:", "os.environ"});
}

bool is_secret_under(Hint hint, std::string_view value) {
  value = trim_space(value);
  if (hint <= Hint::none || is_boolean_or_null(value) || is_reference(value)) return false;
  if (hint == Hint::faint) return looks_random(value);
  if (hint == Hint::doubtful) return !is_made_of_words(value) && !contains(value, "\n") && !contains(value, "://");
  return true;
}

}  // namespace chartplan::chart
