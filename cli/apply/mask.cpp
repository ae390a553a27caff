#include "cli/apply/mask.h"

#include <algorithm>
#include <vector>

namespace chartplan::cli {
namespace {

// Shorter ones, such as "1" or "true", would strike out much that is no secret.
constexpr std::size_t shortest_secret = 5;

// Quoted by JSON or by Go, once or twice over, a secret keeps the runs between these.
bool may_be_escaped(char c) {
  return c < ' ' || c > '~' || std::string_view("\"\\<>&").find(c) != std::string_view::npos;
}

}  // namespace

void Mask::add(std::string_view secret) {
  if (secret.size() >= shortest_secret) pieces_.emplace(secret);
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
