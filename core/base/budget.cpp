#include "core/base/budget.h"

#include <algorithm>
#include <array>
#include <exception>
#include <string_view>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

struct Refusal {
  std::size_t Limits::* limit;
  std::string_view name;
  std::string_view what;
};

constexpr auto refusals = std::to_array<Refusal>({
    {&Limits::steps, "steps", "too much work; look for a loop that runs away"},
    {&Limits::nesting, "nesting", "nested too deeply; look for a template or a value that contains itself"},
    {&Limits::string_bytes, "string_bytes", "a string is too long"},
    {&Limits::collection_items, "collection_items", "a list or map is too large"},
    {&Limits::memory_bytes, "memory_bytes", "too much memory is needed"},
});

// What any call needs, whatever the chart, is not the chart's to answer for.
constexpr std::int64_t working_memory = 256 << 10;

// Memory is mapped 8 MB at a time, and what is free between blocks in use may fit nothing.
constexpr std::int64_t mapped_ahead = 24 << 20;

std::int64_t as_signed(std::size_t bytes) { return static_cast<std::int64_t>(std::min(bytes, Account::never / 4)); }

}  // namespace

void Account::audit() {
  if (terms.is_metered && steps > terms.limits.steps) refuse(&Limits::steps);
  check_cancelled();
  if (std::exchange(has_mapped_too_much, false) || in_use > terms.most_in_use) refuse(&Limits::memory_bytes);
  audit_after = terms.is_metered ? terms.limits.steps : never;
}

void Account::refuse(std::size_t Limits::* limit) const {
  const Refusal& refusal = *std::ranges::find(refusals, limit, &Refusal::limit);
  throw Error(ErrorCode::limit, concat(refusal.what, " (the limit `", refusal.name, "` is ", terms.limits.*limit, ")"));
}

Budget::Budget(const Limits& limits, const Cancellation* cancellation)
    : outer_terms_(account.terms), outer_steps_(std::exchange(account.steps, 0)) {
  const std::int64_t memory = as_signed(limits.memory_bytes) + working_memory;
  account.terms = {.limits = limits,
                   .cancellation = cancellation,
                   .is_metered = true,
                   .most_in_use = account.in_use + memory,
                   .most_mapped = account.mapped + memory + mapped_ahead};
  account.audit_after = 0;
}

Budget::~Budget() {
  account.terms = outer_terms_;
  account.steps = outer_steps_;
  account.audit_after = 0;
  account.has_mapped_too_much = false;
}

Limits Budget::limits_left() {
  Limits left = limits();
  if (account.terms.is_metered)
    left.memory_bytes = static_cast<std::size_t>(
        std::max<std::int64_t>(account.terms.most_in_use - account.in_use - working_memory, 0));
  return left;
}

void Budget::allow_memory(std::size_t bytes) {
  Account::Terms& terms = account.terms;
  terms.most_in_use = std::max(terms.most_in_use, account.in_use + as_signed(bytes));
  terms.most_mapped = std::max(terms.most_mapped, account.mapped + as_signed(bytes) + mapped_ahead);
}

void check_cancelled() {
  if (is_cancelled()) throw Error(ErrorCode::cancelled, "cancelled");
}

void note_mapped(std::int64_t bytes) noexcept {
  account.mapped += bytes;
  if (bytes < 0 || account.mapped <= account.terms.most_mapped) return;
  account.has_mapped_too_much = true;
  account.audit_after = 0;
}

void check_room_for(std::size_t bytes) {
  if (!account.terms.is_metered || std::uncaught_exceptions() > 0) return;
  if (account.in_use + as_signed(bytes) > account.terms.most_in_use) account.refuse(&Limits::memory_bytes);
}

}  // namespace chartplan
