#include "cli/apply/mask.h"

#include <algorithm>
#include <array>
#include <vector>

namespace chartplan::cli {
namespace {

// Shorter ones, such as "1" or "true", would strike out much that is no secret.
constexpr std::size_t shortest_secret = 5;

// However it is quoted or broken into lines, a secret keeps the runs between these.
bool may_be_escaped(char c) {
  return c < ' ' || c > '~' || std::string_view("\"\\<>&").find(c) != std::string_view::npos;
}

struct Quoting {
  std::string_view named;     // the characters that have an escape of their own
  std::string_view names;     // what follows the backslash for each
  std::string_view numbered;  // those that are written as a number, besides the other controls
  std::string_view number_lead;
};

// Go's %q, JSON, and the JSON of Go's encoder.
constexpr std::array<Quoting, 3> quotings{{{"\"\\\a\b\f\n\r\t\v", "\"\\abfnrtv", "\x7f", "\\x"},
                                           {"\"\\\b\f\n\r\t", "\"\\bfnrt", "", "\\u00"},
                                           {"\"\\\b\f\n\r\t", "\"\\bfnrt", "<>&", "\\u00"}}};

std::string escaped_by(const Quoting& quoting, std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (const std::size_t at = quoting.named.find(c); at != std::string_view::npos) {
      escaped.append({'\\', quoting.names[at]});
    } else if (byte < ' ' || quoting.numbered.find(c) != std::string_view::npos) {
      escaped.append(quoting.number_lead).append({digits[byte / 16], digits[byte % 16]});
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

void Mask::add(std::string_view secret) {
  if (secret.size() < shortest_secret) return;
  pieces_.emplace(secret);
  for (const Quoting& inner : quotings) {
    const std::string& once = *pieces_.insert(escaped_by(inner, secret)).first;
    for (const Quoting& outer : quotings) pieces_.insert(escaped_by(outer, once));
  }
  while (!secret.empty()) {
    const auto run = static_cast<std::size_t>(std::ranges::find_if(secret, may_be_escaped) - secret.begin());
    if (run >= shortest_secret) pieces_.emplace(secret.substr(0, run));
    secret.remove_prefix(std::min(run + 1, secret.size()));
  }
}

std::string Mask::apply(std::string_view line) const {
  std::vector<bool> is_secret(line.size());
  for (const std::string& piece : pieces_) {
    for (std::size_t at = line.find(piece); at != std::string_view::npos; at = line.find(piece, at + piece.size())) {
      std::fill_n(is_secret.begin() + static_cast<std::ptrdiff_t>(at), piece.size(), true);
    }
  }
  std::string masked;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!is_secret[at]) {
      masked += line[at];
    } else if (at == 0 || !is_secret[at - 1]) {
      masked += "(sensitive)";
    }
  }
  return masked;
}

}  // namespace chartplan::cli
