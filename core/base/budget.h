// Limits and cancellation. One Budget is in force on a thread for the length of a call into the library, so the deepest
// helper can check it without being handed anything. Where none is in force, the default limits apply.
// Every check throws an Error with the code `limit` or `cancelled`.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace chartplan {

struct Limits {
  std::size_t nesting = 12'000;              // of values, expressions and template calls together
  std::size_t steps = 20'000'000;            // actions, loop rounds and visited values in one call
  std::size_t string_bytes = 64U << 20U;     // one string
  std::size_t collection_items = 2'000'000;  // one list or map
  std::size_t output_bytes = 128U << 20U;    // all that one render prints
  std::size_t memory_bytes = 512U << 20U;    // what one call has in use at one time
  std::size_t alias_bytes = 64U << 20U;      // what the aliases of one YAML document expand to
  std::size_t archive_bytes = 100U << 20U;   // a chart unpacked, with the archives inside it
  std::size_t reply_bytes = 256U << 20U;     // one reply of a server
  std::size_t branch_runs = 64;              // executions of one template file, before a plan widens
};

// May be set from any thread, and from a signal handler.
using Cancellation = std::atomic<bool>;

// A thread's terms, and what it has spent. The checks are inline, since every action and every value makes one.
struct Account {
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  struct Terms {
    Limits limits;
    const Cancellation* cancellation = nullptr;
    bool is_metered = false;  // steps and memory add up, so they are limited only within a Budget
    std::int64_t most_in_use = std::numeric_limits<std::int64_t>::max();
    std::int64_t most_mapped = std::numeric_limits<std::int64_t>::max();
  };

  std::size_t steps = 0;
  std::size_t audit_after = never;  // that many steps
  std::size_t depth = 0;
  std::int64_t in_use = 0;  // bytes. A thread may free what another took, so only a difference means anything.
  std::int64_t mapped = 0;  // with the free blocks between those
  bool has_mapped_too_much = false;
  Terms terms;

  // Throws if the call is cancelled, or over its steps or its memory.
  void audit();
  [[noreturn]] void refuse(std::size_t Limits::* limit) const;
};

inline constinit thread_local Account account;

class Budget {
 public:
  // One inside another has all its limits to itself.
  explicit Budget(const Limits& limits, const Cancellation* cancellation = nullptr);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  // For starting a Budget of the same terms on another thread.
  static const Limits& limits() { return account.terms.limits; }
  static const Cancellation* cancellation() { return account.terms.cancellation; }

  // The same, but with only the memory that is left.
  static Limits limits_left();

  // Lets the Budget that is in force hold that much more from now on, though limits() says what it did.
  static void allow_memory(std::size_t bytes);

  static std::size_t steps_spent() { return account.steps; }

 private:
  Account::Terms outer_terms_;
  std::size_t outer_steps_;
};

inline bool is_cancelled() {
  const Cancellation* cancellation = account.terms.cancellation;
  return cancellation != nullptr && cancellation->load(std::memory_order_relaxed);
}

void check_cancelled();

// It also notices cancellation, and memory over the limit.
inline void spend_steps(std::size_t steps = 1) {
  account.steps += steps;
  if (account.steps >= account.audit_after || is_cancelled()) account.audit();
}

// Of work that is thrown away.
inline void refund_steps(std::size_t steps) { account.steps -= steps; }

inline void check_string_size(std::size_t bytes) {
  if (bytes > Budget::limits().string_bytes) account.refuse(&Limits::string_bytes);
}

inline void check_collection_size(std::size_t items) {
  if (items > Budget::limits().collection_items) account.refuse(&Limits::collection_items);
}

// For allocators. They also serve code that cannot fail, so they leave the refusal of a small block to the next step.
inline void note_allocated(std::size_t bytes) noexcept {
  account.in_use += static_cast<std::int64_t>(bytes);
  if (account.in_use > account.terms.most_in_use) account.audit_after = 0;
}
inline void note_freed(std::size_t bytes) noexcept { account.in_use -= static_cast<std::int64_t>(bytes); }
void note_mapped(std::int64_t bytes) noexcept;

// Before a large block is taken, and before another library is handed something large: its memory is not counted.
void check_room_for(std::size_t bytes);

// While one lives, work has the whole limit of steps to itself, and counts for nothing afterwards.
class SeparateSteps {
 public:
  SeparateSteps() : outer_(std::exchange(account.steps, 0)) {}
  SeparateSteps(const SeparateSteps&) = delete;
  SeparateSteps& operator=(const SeparateSteps&) = delete;
  ~SeparateSteps() { account.steps = outer_; }

 private:
  std::size_t outer_;
};

// Put one in every function that recurses on its input. It costs a step too, which bounds walks of shared values.
class Nesting {
 public:
  Nesting() {
    spend_steps();
    if (account.depth >= Budget::limits().nesting) account.refuse(&Limits::nesting);
    ++account.depth;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --account.depth; }
};

}  // namespace chartplan
