#include "core/report/long_text.h"

#include <algorithm>
#include <functional>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/manifest/alignment.h"
#include "core/report/phrases.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

constexpr std::size_t widest_whole_line = 140;
constexpr std::size_t longest_single_line = 600;
constexpr std::size_t widest_part = 170;
constexpr std::size_t context_bytes = 32;

// Each is looked for at the start of a word. A word too many costs a line, and one too few hides something.
constexpr std::string_view security_words =
    "0.0.0.0 access acl admin allow anonym apikey auth bind capabilit cert chmod chown cidr cipher command cors "
    "credential csrf curl deny encrypt exec expose firewall grant hostipc hostnetwork hostpath hostpid hostport image: "
    "insecure jwt ldap listen loadbalancer login mtls nodeport oauth oidc passw permi polic privat privileg protect "
    "public rbac requirepass role root runas saml sanitiz sasl script secret secur ssh ssl sso sudo tls token trust "
    "unauth unsafe unsigned verif wget whitelist";

// Runs of letters and digits, and single characters.
std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, is_alnum) - text.begin());
    pieces.push_back(text.substr(0, word > 0 ? std::min(word, context_bytes) : utf8::first(text).size));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

std::vector<std::uint64_t> hashes_of(const std::vector<std::string_view>& pieces) {
  std::vector<std::uint64_t> hashes;
  for (const std::string_view piece : pieces) hashes.push_back(std::hash<std::string_view>()(piece));
  return hashes;
}

class Narrower {
 public:
  void add_same(std::string_view text) { same_ += text; }

  void add_different(std::string_view before, std::string_view after) {
    end_stretch(context_bytes);
    has_differed_ = true;
    result_.before += before;
    result_.after += after;
  }

  Narrowed finish() && {
    end_stretch(0);
    if (folded_ > 0) result_.comment = count_of(folded_, "unchanged character") + " folded";
    return std::move(result_);
  }

 private:
  void end_stretch(std::size_t kept_at_end) {
    const std::string_view head = head_of(same_, context_bytes / (has_differed_ ? 1 : 2));
    const std::string_view tail = tail_of(same_, kept_at_end);
    if (same_.size() > head.size() + tail.size() + context_bytes / 2) {
      folded_ += utf8::count(same_) - utf8::count(head) - utf8::count(tail);
      same_ = concat(head, ellipsis, tail);
    }
    result_.before += same_;
    result_.after += same_;
    same_.clear();
  }

  Narrowed result_;
  std::string same_;
  std::size_t folded_ = 0;
  bool has_differed_ = false;
};

std::size_t indent_of(const Line& line) { return std::min(line.text.find_first_not_of(' '), line.text.size()); }

void narrow_pair(Line& removed, Line& added) {
  const std::size_t indent = std::min(indent_of(removed), indent_of(added));
  const Narrowed narrowed = narrow(removed.text.substr(indent), added.text.substr(indent));
  removed.text = removed.text.substr(0, indent) + narrowed.before;
  added.text = added.text.substr(0, indent) + narrowed.after;
  add_comment(added.comment, narrowed.comment);
}

std::vector<Line> with_long_lines_split(std::span<Line> lines) {
  std::vector<Line> split_lines;
  for (Line& line : lines) {
    if (line.text.size() <= longest_single_line) {
      split_lines.push_back(std::move(line));
      continue;
    }
    const std::size_t indent = indent_of(line);
    std::string margin = indentation(indent);
    for (const std::string_view part : wrapped(std::string_view(line.text).substr(indent), widest_part)) {
      split_lines.push_back({line.symbol, concat(margin, part), std::exchange(line.comment, "")});
      margin = concat(indentation(indent), ellipsis);
    }
  }
  return split_lines;
}

std::vector<bool> lines_on_security(const std::vector<Line>& lines) {
  std::vector<bool> marked(lines.size());
  struct Heading {
    std::size_t line;
    bool is_on_security;
  };
  std::vector<Heading> headings;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!has_text(lines[at])) continue;
    while (!headings.empty() && indent_of(lines[headings.back().line]) >= indent_of(lines[at])) headings.pop_back();
    const bool is_on_security =
        (!headings.empty() && headings.back().is_on_security) || speaks_of_security(lines[at].text);
    headings.push_back({at, is_on_security});
    if (!is_on_security) continue;
    for (const Heading& heading : headings) marked[heading.line] = true;
    // One side of a change says little without the other.
    if (lines[at].symbol == Symbol::add && at > 0 && lines[at - 1].symbol == Symbol::remove) marked[at - 1] = true;
    if (lines[at].symbol == Symbol::remove && at + 1 < lines.size() && lines[at + 1].symbol == Symbol::add) {
      marked[at + 1] = true;
    }
  }
  return marked;
}

// At `most` lines or a little before: not under a heading, and not between the two sides of a change.
std::size_t place_to_cut(const std::vector<Line>& lines, std::size_t most) {
  for (std::size_t count = most; count > most / 2; --count) {
    const Line& last = lines[count - 1];
    const bool is_heading = indent_of(lines[count]) > indent_of(last);
    if (!is_heading && last.symbol != Symbol::none &&
        (last.symbol != Symbol::remove || lines[count].symbol != Symbol::add))
      return count;
  }
  return most;
}

}  // namespace

Narrowed narrow(std::string_view before, std::string_view after) {
  if (std::max(before.size(), after.size()) <= widest_whole_line) return {std::string(before), std::string(after)};
  const std::vector<std::string_view> old_pieces = pieces_of(before);
  const std::vector<std::string_view> new_pieces = pieces_of(after);
  Narrower narrower;
  for (const manifest::Pair& pair : manifest::align(hashes_of(old_pieces), hashes_of(new_pieces))) {
    const std::string_view old_piece = pair.before == manifest::Pair::none ? "" : old_pieces[pair.before];
    const std::string_view new_piece = pair.after == manifest::Pair::none ? "" : new_pieces[pair.after];
    if (old_piece == new_piece) {
      narrower.add_same(old_piece);
    } else {
      narrower.add_different(old_piece, new_piece);
    }
  }
  return std::move(narrower).finish();
}

void narrow_lines(std::vector<Line>& lines, std::size_t first) {
  const auto end_of_run = [&](std::size_t at, Symbol symbol) {
    while (at < lines.size() && lines[at].symbol == symbol) ++at;
    return at;
  };
  for (std::size_t at = first; at < lines.size();) {
    if (lines[at].symbol == Symbol::none) lines[at].text = clipped(lines[at].text, widest_whole_line);
    const std::size_t added = end_of_run(at, Symbol::remove);
    const std::size_t end = end_of_run(added, Symbol::add);
    if (end - added == added - at) {
      for (std::size_t offset = 0; at + offset < added; ++offset)
        narrow_pair(lines[at + offset], lines[added + offset]);
    }
    at = std::max(end, at + 1);
  }
}

bool fold_excess(std::vector<Line>& lines, std::size_t first, Allowance allowance) {
  std::vector<Line> all = with_long_lines_split(std::span(lines).subspan(first));
  lines.resize(first);
  const bool is_long = all.size() > allowance.whole;
  std::vector<bool> stays = is_long ? lines_on_security(all) : std::vector<bool>(all.size(), true);
  if (is_long) std::fill_n(stays.begin(), place_to_cut(all, allowance.kept), true);
  const auto folded = static_cast<std::size_t>(std::count(stays.begin(), stays.end(), false));
  const std::string margin = all.empty() ? "" : indentation(indent_of(all[0]));
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (stays[at]) lines.push_back(std::move(all[at]));
  }
  if (folded > 0) lines.push_back({Symbol::none, margin, concat(folded, " of ", all.size(), " lines folded")});
  return folded > 0;
}

bool speaks_of_security(std::string_view text) {
  static const std::vector<std::string_view> words = split(security_words, " ");
  const std::string lower = ascii_lower(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool starts_word = at == 0 || !is_alnum(text[at - 1]) || text[at] != lower[at];
    const auto is_here = [&](std::string_view word) { return std::string_view(lower).substr(at).starts_with(word); };
    if (starts_word && is_alnum(text[at]) && std::ranges::any_of(words, is_here)) return true;
  }
  return false;
}

}  // namespace chartplan::report
