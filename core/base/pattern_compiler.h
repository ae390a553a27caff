// Compiles regular expressions within the limits. RE2 is another library, so inside a host nothing counts its memory.
// What it will take is therefore estimated.
#pragma once

#include <re2/re2.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace chartplan {

class CompiledPattern {
 public:
  // From Go's syntax. Each thread keeps what it compiled last, until that may have grown to half of `memory_bytes`.
  static std::shared_ptr<CompiledPattern> of(std::string_view expression);

  // RE2 keeps the program, and the states that its searches find, within the allowance.
  CompiledPattern(const std::string& expression, std::size_t tree_bytes, std::size_t allowance);

  // It may hold a complaint instead of a program.
  const RE2& re2() const { return re2_; }
  bool is_too_large() const { return re2_.error_code() == RE2::ErrorPatternTooLarge; }
  std::size_t instructions() const { return re2_.ok() ? static_cast<std::size_t>(re2_.ProgramSize()) : 0; }

  // Before each search. `groups` is how many it has to locate, the whole match among them.
  void spend_on_search(std::string_view text, std::size_t groups);

 private:
  RE2 re2_;
  std::size_t tree_bytes_;
  std::size_t allowance_;
  std::size_t state_bytes_ = 0;  // the most that the searches so far can have left
};

}  // namespace chartplan
