#include "core/base/pattern_compiler.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "core/base/budget.h"
#include "core/base/numbers.h"
#include "core/base/pattern_syntax.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

constexpr std::size_t least_allowance = 256U << 10U;
constexpr std::size_t usual_allowance = 8U << 20U;  // RE2's own
// A class is one instruction to Go. To RE2, which matches bytes, \p{L} is over a thousand, and a count multiplies that.
constexpr std::size_t large_allowance = 32U << 20U;
constexpr std::size_t largest_program = 2'500'000;

// The allowance covers neither the syntax tree nor the compiler's own work. These are the most that was measured.
constexpr std::size_t tree_bytes_for_byte = 200;
constexpr std::size_t tree_bytes_for_property = 32U << 10U;
constexpr std::size_t tree_bytes_for_repeat = 150;
constexpr std::size_t kept_bytes_for_instruction = 16;
constexpr std::size_t compiling_bytes_for_instruction = 140;

// From just after the brace of {n}, {n,} or {n,m}. RE2 writes the repeats out, and refuses more than 1,000.
std::size_t take_count(std::string_view& rest) {
  std::int64_t count = parse_int(take_while(rest, is_digit)).value_or(0);
  if (take_prefix(rest, ",")) count = parse_int(take_while(rest, is_digit)).value_or(count);
  return count <= 1000 ? static_cast<std::size_t>(count) : 0;
}

std::size_t tree_bytes_of(std::string_view rest) {
  std::size_t bytes = rest.size() * tree_bytes_for_byte;
  while (!rest.empty()) {
    if (take_prefix(rest, "\\p") || take_prefix(rest, "\\P")) {
      bytes += tree_bytes_for_property;
    } else if (take_prefix(rest, "{")) {
      bytes += take_count(rest) * tree_bytes_for_repeat;
    } else if (!take_prefix(rest, "\\x{")) {
      take_bytes(rest, rest[0] == '\\' ? 2 : 1);
    }
  }
  return bytes;
}

RE2::Options options_within(std::size_t allowance) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(static_cast<std::int64_t>(allowance));
  return options;
}

// An allowance is split among three automata: one tells whether there is a match, and two locate it.
std::size_t automaton_bytes_of(const RE2& compiled) {
  return static_cast<std::size_t>(compiled.options().max_mem()) / 3;
}

// The compiler gives up once the program passes its allowance, so a smaller one keeps it within the memory left.
std::shared_ptr<CompiledPattern> compile_pattern(std::string_view expression, std::size_t tree_bytes,
                                                 std::size_t allowance) {
  spend_steps(64 + expression.size());
  check_room_for(tree_bytes);
  const std::string translated = in_re2_syntax(expression);
  const std::size_t left = std::max(Budget::limits_left().memory_bytes, tree_bytes) - tree_bytes;
  const std::size_t affordable =
      std::max(least_allowance, left / (compiling_bytes_for_instruction / kept_bytes_for_instruction));
  for (;; allowance = allowance < usual_allowance ? usual_allowance : large_allowance) {
    spend_steps(tree_bytes / 64);
    auto compiled = std::make_shared<CompiledPattern>(translated, std::min(allowance, affordable));
    if (compiled->is_too_large() && affordable < allowance) account.refuse(&Limits::memory_bytes);
    if (!compiled->is_too_large() || allowance == large_allowance) {
      spend_steps(4 * (compiled->is_too_large() ? largest_program : compiled->instructions()));
      return compiled;
    }
    spend_steps(allowance / kept_bytes_for_instruction);
  }
}

struct KeptPatterns {
  std::map<std::string, std::shared_ptr<CompiledPattern>, std::less<>> by_expression;
  std::size_t most_bytes = 0;  // that they can grow to
};

thread_local KeptPatterns kept_patterns;

}  // namespace

std::shared_ptr<CompiledPattern> CompiledPattern::of(std::string_view expression) {
  spend_steps(1 + expression.size() / 16);
  auto& [kept, most_bytes] = kept_patterns;
  const std::size_t room = Budget::limits().memory_bytes / 2;
  if (most_bytes > room) forget_all();
  if (const auto found = kept.find(expression); found != kept.end()) return found->second;

  // Later patterns get less, so that hundreds can be kept.
  const std::size_t allowance = std::clamp((room - most_bytes) / 32, least_allowance, usual_allowance);
  const std::size_t tree_bytes = tree_bytes_of(expression);
  auto compiled = compile_pattern(expression, tree_bytes, allowance);
  most_bytes +=
      tree_bytes + (compiled->instructions() * kept_bytes_for_instruction) + automaton_bytes_of(compiled->re2_);
  kept.emplace(expression, compiled);
  return compiled;
}

void CompiledPattern::forget_all() noexcept { kept_patterns = {}; }

CompiledPattern::CompiledPattern(const std::string& expression, std::size_t allowance)
    : re2_(expression, options_within(allowance)) {}

void CompiledPattern::spend_on_search(std::string_view text, std::size_t groups) {
  spend_steps((1 + text.size() / 64) * (1 + instructions() / 64));
  if (groups > 0 && !std::exchange(has_located_, true)) kept_patterns.most_bytes += 2 * automaton_bytes_of(re2_);
  // RE2 may be at every instruction at once, and keeps the groups for each.
  if (groups > 1) check_room_for(groups * sizeof(re2::StringPiece) * instructions());
}

}  // namespace chartplan
