// Catches the Error that a piece of code is expected to throw.
#pragma once

#include <gtest/gtest.h>

#include "core/base/error.h"

namespace chartplan::testing {

template <typename Action>
Error error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was thrown";
  return {ErrorCode::internal, ""};
}

}  // namespace chartplan::testing
