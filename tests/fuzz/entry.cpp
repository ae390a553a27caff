#include <cstdint>

#include "core/base/budget.h"
#include "tests/fuzz/target.h"

// The limits are low, so that an input that runs away ends soon, and on this thread's stack.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chartplan;
  constexpr std::size_t bytes = 100'000;
  const Budget budget({.nesting = 150,
                       .steps = 15'000,
                       .string_bytes = bytes,
                       .collection_items = 5'000,
                       .output_bytes = bytes,
                       .alias_bytes = bytes,
                       .archive_bytes = bytes,
                       .branch_runs = 8});
  fuzz::attempt([&] { fuzz::try_input({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
