// What every fuzzer shares. Each file in targets/ is one program, which defines try_input().
//
// Any input may be refused with an Error. A fault is a crash, a sanitizer's report, a leak, a hang, any other
// exception, the code `internal`, or a broken require(). No target may reach the network, or a file that its input
// names.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace chartplan::fuzz {

void try_input(std::string_view input);

inline void require(bool condition, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

// Gives the message of a refusal, or "" if there was none.
template <typename Action>
std::string attempt(Action action) {
  try {
    action();
    return "";
  } catch (const Error& error) {
    require(error.code() != ErrorCode::internal, error.what());
    return error.what();
  }
}

}  // namespace chartplan::fuzz
