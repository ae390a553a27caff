// Choices for seeded tests. They are the same on every run and machine, unless --gtest_random_seed=N asks for others.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string_view>

namespace chartplan::testing {

class Dice {
 public:
  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t end) { return bits() % end; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }

  template <typename Choices>
  auto pick(const Choices& choices) {
    return std::data(choices)[below(std::size(choices))];
  }
  std::string_view pick(std::initializer_list<std::string_view> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

}  // namespace chartplan::testing
