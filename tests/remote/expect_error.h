// Checks an error of core/remote. Tests put the word "hunter2" into every credential, and no error may repeat it.
#pragma once

#include <string_view>

#include "core/base/strings.h"
#include "tests/support/errors.h"

namespace chartplan::testing {

template <typename Action>
void expect_error(ErrorCode code, std::string_view words, Action action) {
  const Error error = error_of(action);
  EXPECT_EQ(name_of(error.code()), name_of(code)) << error.what();
  EXPECT_TRUE(contains(error.what(), words)) << error.what() << "\nlacks: " << words;
  EXPECT_FALSE(contains(error.what(), "hunter2")) << error.what();
}

}  // namespace chartplan::testing
