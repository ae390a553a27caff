#include "core/base/budget.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

constinit thread_local Budget::Account account;

[[noreturn]] void refuse(std::string_view what, std::string_view limit, std::size_t size) {
  throw Error(ErrorCode::limit, concat(what, " (the limit `", limit, "` is ", size, ")"));
}

}  // namespace

Budget::Budget(const Limits& limits, const Cancellation* cancellation) : outer_(account) {
  account = {.limits = limits, .cancellation = cancellation, .depth = outer_.depth, .is_metered = true};
}

Budget::~Budget() { account = outer_; }

const Limits& Budget::limits() { return account.limits; }
const Cancellation* Budget::cancellation() { return account.cancellation; }
std::size_t Budget::steps_spent() { return account.steps; }

void check_cancelled() {
  if (account.cancellation != nullptr && account.cancellation->load(std::memory_order_relaxed)) {
    throw Error(ErrorCode::cancelled, "cancelled");
  }
}

void spend_steps(std::size_t steps) {
  account.steps += steps;
  if (account.steps > account.limits.steps && account.is_metered) {
    refuse("too much work; look for a loop that runs away", "steps", account.limits.steps);
  }
  check_cancelled();
}

void refund_steps(std::size_t steps) { account.steps -= steps; }

void check_string_size(std::size_t bytes) {
  if (bytes > account.limits.string_bytes) refuse("a string is too long", "string_bytes", account.limits.string_bytes);
}

void check_collection_size(std::size_t items) {
  if (items > account.limits.collection_items) {
    refuse("a list or map is too large", "collection_items", account.limits.collection_items);
  }
}

void charge_memory(std::size_t bytes) {
  const std::int64_t total = account.memory + static_cast<std::int64_t>(bytes);
  if (total > static_cast<std::int64_t>(account.limits.memory_bytes) && account.is_metered) {
    refuse("the values take too much memory", "memory_bytes", account.limits.memory_bytes);
  }
  account.memory = total;
}

void refund_memory(std::size_t bytes) noexcept { account.memory -= static_cast<std::int64_t>(bytes); }

SeparateSteps::SeparateSteps() : outer_(std::exchange(account.steps, 0)) {}

SeparateSteps::~SeparateSteps() { account.steps = outer_; }

Nesting::Nesting() {
  spend_steps();
  if (account.depth >= account.limits.nesting) {
    refuse("nested too deeply; look for a template or a value that contains itself", "nesting", account.limits.nesting);
  }
  ++account.depth;
}

Nesting::~Nesting() { --account.depth; }

}  // namespace chartplan
