// A template, executed by itself on known, unknown and secret values.
#include "tests/fuzz/marked_values.h"
#include "tests/support/evaluate.h"

void chartplan::fuzz::try_input(std::string_view input) {
  static const Value values = marked_values();
  std::string output;
  require_discretion(input, attempt([&] { output = testing::evaluate(input, values); }));
  require_discretion(input, output);
}
