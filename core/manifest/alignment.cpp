#include "core/manifest/alignment.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/flat_map.h"

namespace chartplan::manifest {
namespace {

using Tokens = std::span<const std::uint64_t>;

// These keep one alignment within some tens of milliseconds and 16 MB.
constexpr std::size_t most_edits = 2'000;
constexpr std::size_t most_comparisons = 20'000'000;

// The elements that occur on the other side too. Leaving out the rest makes a rewritten text cheap.
struct Candidates {
  Candidates(Tokens side, Tokens other) {
    FlatSet<std::uint64_t> present;
    for (const std::uint64_t token : other) present.add(token);
    for (std::size_t index = 0; index < side.size(); ++index) {
      if (!present.contains(side[index])) continue;
      tokens.push_back(side[index]);
      indexes.push_back(index);
    }
  }

  std::vector<std::uint64_t> tokens;
  std::vector<std::size_t> indexes;
};

// Myers's greedy search for the shortest edit script. rounds_[edits][removals] is how far into `a` one can get with so
// many edits, of which so many are removals.
class EditSearch {
 public:
  EditSearch(Tokens a, Tokens b) : a_(a), b_(b) {}

  // The equal elements on the shortest way, last first. None if the search is given up.
  std::vector<Pair> matches() {
    for (std::size_t edits = 0; edits <= most_edits && comparisons_ <= most_comparisons; ++edits) {
      check_cancelled();
      rounds_.emplace_back();
      for (std::size_t removals = 0; removals <= edits; ++removals) {
        const std::size_t x = slide(start(edits, removals), edits, removals);
        rounds_.back().push_back(x);
        if (x >= a_.size() && index_in_b(x, edits, removals) >= b_.size()) return trace_back(edits, removals);
      }
    }
    return {};
  }

 private:
  static std::size_t index_in_b(std::size_t x, std::size_t edits, std::size_t removals) {
    return (x - removals) + (edits - removals);
  }

  bool ends_in_removal(std::size_t edits, std::size_t removals) const {
    return removals == edits || (removals > 0 && rounds_[edits - 1][removals - 1] >= rounds_[edits - 1][removals]);
  }

  std::size_t start(std::size_t edits, std::size_t removals) const {
    if (edits == 0) return 0;
    return ends_in_removal(edits, removals) ? rounds_[edits - 1][removals - 1] + 1 : rounds_[edits - 1][removals];
  }

  std::size_t slide(std::size_t x, std::size_t edits, std::size_t removals) {
    for (std::size_t y = index_in_b(x, edits, removals); x < a_.size() && y < b_.size() && a_[x] == b_[y]; ++x, ++y) {
      ++comparisons_;
    }
    return x;
  }

  std::vector<Pair> trace_back(std::size_t edits, std::size_t removals) const {
    std::vector<Pair> found;
    for (;; --edits) {
      for (std::size_t x = rounds_[edits][removals]; x > start(edits, removals); --x) {
        found.push_back({x - 1, index_in_b(x - 1, edits, removals)});
      }
      if (edits == 0) return found;
      if (ends_in_removal(edits, removals)) --removals;
    }
  }

  Tokens a_;
  Tokens b_;
  std::vector<std::vector<std::size_t>> rounds_;
  std::size_t comparisons_ = 0;
};

}  // namespace

std::vector<Pair> align(Tokens before, Tokens after) {
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter && before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) ++tail;

  std::vector<Pair> pairs;
  Pair next{0, 0};
  const auto advance_to = [&](std::size_t x, std::size_t y) {
    while (next.before < x) pairs.push_back({.before = next.before++});
    while (next.after < y) pairs.push_back({.after = next.after++});
  };
  const auto pair_next = [&](std::size_t count) {
    for (; count > 0; --count) pairs.push_back({next.before++, next.after++});
  };

  pair_next(head);
  const Tokens old_middle = before.subspan(head, before.size() - head - tail);
  const Tokens new_middle = after.subspan(head, after.size() - head - tail);
  const Candidates a(old_middle, new_middle);
  const Candidates b(new_middle, old_middle);
  const std::vector<Pair> matches = EditSearch(a.tokens, b.tokens).matches();
  for (auto match = matches.rbegin(); match != matches.rend(); ++match) {
    advance_to(head + a.indexes[match->before], head + b.indexes[match->after]);
    pair_next(1);
  }
  advance_to(before.size() - tail, after.size() - tail);
  pair_next(tail);
  return pairs;
}

}  // namespace chartplan::manifest
