// Limits and cancellation. One Budget is in force on a thread for the length of a call into the library, so the deepest
// helper can check it without being handed anything. Where none is in force, the default limits apply.
// Every check throws an Error with the code `limit` or `cancelled`.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace chartplan {

struct Limits {
  std::size_t nesting = 12'000;              // of values, expressions and template calls together
  std::size_t steps = 20'000'000;            // actions, loop rounds and visited values in one call
  std::size_t string_bytes = 64U << 20U;     // one string
  std::size_t collection_items = 2'000'000;  // one list or map
  std::size_t output_bytes = 128U << 20U;    // all that one render prints
  std::size_t memory_bytes = 512U << 20U;    // values alive at one time
  std::size_t alias_bytes = 64U << 20U;      // what the aliases of one YAML document expand to
  std::size_t archive_bytes = 100U << 20U;   // a chart unpacked, with the archives inside it
  std::size_t reply_bytes = 256U << 20U;     // one reply of a server
  std::size_t branch_runs = 64;              // executions of one template file, before a plan widens
};

// May be set from any thread, and from a signal handler.
using Cancellation = std::atomic<bool>;

class Budget {
 public:
  explicit Budget(const Limits& limits, const Cancellation* cancellation = nullptr);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  // For starting a Budget of the same terms on another thread.
  static const Limits& limits();
  static const Cancellation* cancellation();

  static std::size_t steps_spent();

  struct Account {
    Limits limits;
    const Cancellation* cancellation = nullptr;
    std::size_t steps = 0;
    std::size_t depth = 0;
    std::int64_t memory = 0;
    bool is_metered = false;  // steps and memory add up, so they are limited only within a Budget
  };

 private:
  Account outer_;
};

void check_cancelled();
void spend_steps(std::size_t steps = 1);  // also notices cancellation
void refund_steps(std::size_t steps);     // of work that is thrown away
void check_string_size(std::size_t bytes);
void check_collection_size(std::size_t items);

// Called by the value types as they grow and die.
void charge_memory(std::size_t bytes);
void refund_memory(std::size_t bytes) noexcept;

// While one lives, work has the whole limit of steps to itself, and counts for nothing afterwards.
class SeparateSteps {
 public:
  SeparateSteps();
  SeparateSteps(const SeparateSteps&) = delete;
  SeparateSteps& operator=(const SeparateSteps&) = delete;
  ~SeparateSteps();

 private:
  std::size_t outer_;
};

// Put one in every function that recurses on its input. It costs a step too, which bounds walks of shared values.
class Nesting {
 public:
  Nesting();
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting();
};

}  // namespace chartplan
