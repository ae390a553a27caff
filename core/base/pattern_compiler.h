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
  // From Go's syntax. Each thread keeps what it has compiled, and forgets it all once that passes half of
  // `memory_bytes`.
  static std::shared_ptr<CompiledPattern> of(std::string_view expression);

  // After each release, so that what the next one spends does not depend on which thread takes it.
  static void forget_all() noexcept;

  // RE2 keeps the program, and the automata that its searches build, within the allowance. A search whose automaton
  // does not fit is slower.
  CompiledPattern(const std::string& expression, std::size_t allowance);

  // It may hold a complaint instead of a program.
  const RE2& re2() const { return re2_; }
  bool is_too_large() const { return re2_.error_code() == RE2::ErrorPatternTooLarge; }
  std::size_t instructions() const { return re2_.ok() ? static_cast<std::size_t>(re2_.ProgramSize()) : 0; }

  // Before each search. `groups` is how many it has to locate, the whole match among them.
  void spend_on_search(std::string_view text, std::size_t groups);

 private:
  RE2 re2_;
  bool has_located_ = false;
};

}  // namespace chartplan
