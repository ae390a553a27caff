#include "core/apply/mask.h"

#include <algorithm>
#include <vector>

namespace chartplan::apply {
namespace {

// Shorter ones, such as "1" or "true", would strike out much that is no secret.
constexpr std::size_t shortest_secret = 5;
constexpr std::size_t shortest_skeleton = 3;

// By JSON or by Go's %q.
bool may_be_escaped(char c) {
  return c < ' ' || c > '~' || std::string_view("\"\\<>&").find(c) != std::string_view::npos;
}

// Of an escape, after its backslashes.
std::size_t escape_size(char letter) {
  if (letter == 'x') return 3;
  if (letter == 'u') return 5;
  return std::string_view("abfnrtv").find(letter) != std::string_view::npos ? 1 : 0;
}

// A text without its escapes and without what they stand for. It is the same however often the text was quoted.
struct Skeleton {
  explicit Skeleton(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\\' && at + 1 < text.size()) {
        at += escape_size(text[at + 1]);
      } else if (!may_be_escaped(text[at])) {
        bytes += text[at];
        offsets.push_back(at);
      }
    }
  }

  std::string bytes;
  std::vector<std::size_t> offsets;  // of each byte, in the text
};

void each_copy(std::string_view text, std::string_view piece, const auto& visit) {
  for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece, at + piece.size())) {
    visit(at, at + piece.size() - 1);
  }
}

}  // namespace

void Mask::add(std::string_view secret) {
  if (secret.size() < shortest_secret) return;
  pieces_.emplace(secret);
  if (Skeleton skeleton(secret); skeleton.bytes.size() >= shortest_skeleton) {
    skeletons_.insert(std::move(skeleton.bytes));
  }
  // A secret that is broken into lines keeps these runs.
  while (!secret.empty()) {
    const auto run = static_cast<std::size_t>(std::ranges::find_if(secret, may_be_escaped) - secret.begin());
    if (run >= shortest_secret) pieces_.emplace(secret.substr(0, run));
    secret.remove_prefix(std::min(run + 1, secret.size()));
  }
}

std::string Mask::strike_from(std::string_view text) const {
  std::vector<bool> is_secret(text.size());
  const auto strike = [&](std::size_t first, std::size_t last) {
    std::fill_n(is_secret.begin() + static_cast<std::ptrdiff_t>(first), last - first + 1, true);
  };
  for (const std::string& piece : pieces_) each_copy(text, piece, strike);
  const Skeleton bare(text);
  for (const std::string& skeleton : skeletons_) {
    each_copy(bare.bytes, skeleton,
              [&](std::size_t first, std::size_t last) { strike(bare.offsets[first], bare.offsets[last]); });
  }

  std::string masked;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_secret[at]) {
      masked += text[at];
    } else if (at == 0 || !is_secret[at - 1]) {
      masked += "(sensitive)";
    }
  }
  return masked;
}

}  // namespace chartplan::apply
