#include "core/base/pattern_compiler.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "core/base/budget.h"
#include "core/base/numbers.h"
#include "core/base/pattern_syntax.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

// RE2 keeps a program, and the states that its searches find, within an allowance. A class is one instruction to Go. To
// RE2, which matches bytes, \p{L} is over a thousand, and a count multiplies that.
constexpr std::size_t least_allowance = 256U << 10U;
constexpr std::size_t most_allowance = 32U << 20U;
constexpr std::size_t largest_program = 2'500'000;

// The allowance covers neither the syntax tree nor the compiler's own work. These are the most that was measured.
constexpr std::size_t tree_bytes_for_byte = 200;
constexpr std::size_t tree_bytes_for_property = 32U << 10U;
constexpr std::size_t tree_bytes_for_repeat = 150;
constexpr std::size_t allowances_while_compiling = 11;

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

struct Compiled {
  std::shared_ptr<const RE2> program;
  std::size_t most_bytes;
};

// With the least allowance that does, so that many patterns can be kept.
Compiled compile_pattern(std::string_view expression) {
  spend_steps(64 + expression.size());
  const std::size_t tree_bytes = tree_bytes_of(expression);
  check_room_for(tree_bytes);
  const std::string translated = in_re2_syntax(expression);
  RE2::Options options(RE2::Quiet);
  for (std::size_t allowance = std::clamp(tree_bytes / 16, least_allowance, most_allowance);;) {
    if (allowance > least_allowance) check_room_for(tree_bytes + allowances_while_compiling * allowance);
    spend_steps(tree_bytes / 64);
    options.set_max_mem(static_cast<std::int64_t>(allowance));
    auto program = std::make_shared<const RE2>(translated, options);
    const bool is_too_large = program->error_code() == RE2::ErrorPatternTooLarge;
    if (!is_too_large || allowance == most_allowance) {
      spend_steps(4 * (is_too_large ? largest_program : program_size(*program)));
      return {std::move(program), tree_bytes + allowance};
    }
    spend_steps(allowance / 64);
    allowance = std::min(2 * allowance, most_allowance);
  }
}

class KeptPatterns {
 public:
  std::shared_ptr<const RE2> get(std::string_view expression) {
    spend_steps(1 + expression.size() / 16);
    if (const auto found = kept_.find(expression); found != kept_.end()) return found->second;
    auto [program, bytes] = compile_pattern(expression);
    const std::size_t room = Budget::limits().memory_bytes / 8;
    if (bytes > room) return program;
    if (bytes_ + bytes > room) *this = {};
    bytes_ += bytes;
    kept_.emplace(expression, program);
    return program;
  }

 private:
  std::map<std::string, std::shared_ptr<const RE2>, std::less<>> kept_;
  std::size_t bytes_ = 0;  // the most that they can grow to
};

}  // namespace

std::shared_ptr<const RE2> compiled_pattern(std::string_view expression) {
  thread_local KeptPatterns kept;
  return kept.get(expression);
}

std::size_t program_size(const RE2& compiled) {
  return compiled.ok() ? static_cast<std::size_t>(compiled.ProgramSize()) : 0;
}

}  // namespace chartplan
