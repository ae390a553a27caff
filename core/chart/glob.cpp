#include "core/chart/glob.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/utf8.h"

namespace chartplan::chart {

class Glob::Parser {
 public:
  Parser(std::string_view pattern, Syntax syntax) : rest_(pattern), syntax_(syntax) {}

  bool is_malformed() const { return is_malformed_; }

  Sequence sequence(bool is_choice) {
    const Nesting nesting;
    Sequence parts;
    while (!rest_.empty() && !(is_choice && (rest_[0] == ',' || rest_[0] == '}'))) {
      if (syntax_ == Syntax::files && take_prefix(rest_, "**")) {
        parts.push_back({Part::Kind::run});
      } else if (take_prefix(rest_, "*")) {
        parts.push_back(within_name(Part::Kind::run));
      } else if (take_prefix(rest_, "?")) {
        parts.push_back(within_name(Part::Kind::one));
      } else if (take_prefix(rest_, "[")) {
        parts.push_back(syntax_ == Syntax::files ? range_or_list() : ranges());
      } else if (syntax_ == Syntax::files && take_prefix(rest_, "{")) {
        parts.push_back(choice());
      } else {
        add_literal(parts);
      }
    }
    return parts;
  }

 private:
  Part within_name(Part::Kind kind) const {
    Part part{kind};
    if (syntax_ != Syntax::key) part.ranges = {{'/', '/'}};
    return part;
  }

  void add_literal(Sequence& parts) {
    if (take_prefix(rest_, "\\") && rest_.empty()) {
      is_malformed_ |= syntax_ != Syntax::files;
      return;
    }
    if (parts.empty() || parts.back().kind != Part::Kind::literal) parts.push_back({Part::Kind::literal});
    parts.back().literal += take_bytes(rest_, 1);
  }

  char32_t rune() {
    is_malformed_ |= rest_.empty();
    if (rest_.empty()) return 0;
    const utf8::Rune first = utf8::first(rest_);
    rest_.remove_prefix(first.size);
    return first.code;
  }

  char32_t member() {
    is_malformed_ |= rest_.starts_with(']') || (syntax_ != Syntax::files && rest_.starts_with('-'));
    take_prefix(rest_, "\\");
    return rune();
  }

  Part ranges() {
    Part part{.kind = Part::Kind::one, .is_negated = take_prefix(rest_, "^")};
    while (!is_malformed_ && (part.ranges.empty() || !take_prefix(rest_, "]"))) {
      const char32_t low = member();
      part.ranges.emplace_back(low, take_prefix(rest_, "-") ? member() : low);
    }
    return part;
  }

  Part range_or_list() {
    Part part{.kind = Part::Kind::one, .is_negated = take_prefix(rest_, "!")};
    if (!rest_.empty() && rest_.substr(utf8::first(rest_).size).starts_with('-')) {
      const char32_t low = rune();
      take_prefix(rest_, "-");
      part.ranges.emplace_back(low, rune());
      is_malformed_ |= part.ranges[0].second < low || !take_prefix(rest_, "]");
      return part;
    }
    while (!is_malformed_ && (part.ranges.empty() || !take_prefix(rest_, "]"))) {
      const char32_t code = member();
      part.ranges.emplace_back(code, code);
    }
    return part;
  }

  // The closing brace may be missing at the end of the pattern.
  Part choice() {
    Part part{Part::Kind::choice};
    part.choices.push_back(sequence(true));
    while (take_prefix(rest_, ",")) part.choices.push_back(sequence(true));
    take_prefix(rest_, "}");
    return part;
  }

  std::string_view rest_;
  Syntax syntax_;
  bool is_malformed_ = false;
};

std::optional<Glob> Glob::parse(std::string_view pattern, Syntax syntax) {
  check_collection_size(pattern.size());
  Parser parser(pattern, syntax);
  Glob glob;
  glob.parts_ = parser.sequence(false);
  if (parser.is_malformed()) return std::nullopt;
  // Helm tests the two ends of "a/**/b" one at a time, so that pattern matches "a/b".
  const Sequence& parts = glob.parts_;
  glob.ends_may_overlap_ = syntax == Syntax::files && parts.size() == 3 && parts[0].kind == Part::Kind::literal &&
                           parts[1].kind == Part::Kind::run && parts[1].ranges.empty() &&
                           parts[2].kind == Part::Kind::literal;
  return glob;
}

bool Glob::matches(std::string_view text) const {
  if (parts_.empty()) return text.empty();
  if (!text.starts_with(parts_.front().literal) || !text.ends_with(parts_.back().literal)) return false;
  if (ends_may_overlap_) return true;
  Positions start(text.size() + 1);
  start[0] = true;
  return advance(parts_, std::move(start), text).back();
}

Glob::Positions Glob::advance(const Sequence& parts, Positions from, std::string_view text) {
  const Nesting nesting;
  spend_steps(parts.size() * (1 + text.size() / 16));
  for (const Part& part : parts) from = part.advance(from, text);
  return from;
}

bool Glob::Part::takes(char32_t code) const {
  const auto holds = [&](const auto& range) { return range.first <= code && code <= range.second; };
  return std::ranges::any_of(ranges, holds) != is_negated;
}

Glob::Positions Glob::Part::advance(const Positions& from, std::string_view text) const {
  Positions to = kind == Kind::run ? from : Positions(from.size());
  if (kind == Kind::choice) {
    for (const Sequence& choice : choices) {
      const Positions reached = Glob::advance(choice, from, text);
      for (std::size_t at = 0; at < to.size(); ++at) to[at] = to[at] || reached[at];
    }
    return to;
  }
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!(kind == Kind::run ? to[at] : from[at])) continue;
    if (kind == Kind::literal) {
      if (text.substr(at).starts_with(literal)) to[at + literal.size()] = true;
    } else if (const utf8::Rune rune = utf8::first(text.substr(at)); takes(rune.code)) {
      to[at + rune.size] = true;
    }
  }
  return to;
}

}  // namespace chartplan::chart
