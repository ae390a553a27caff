// Gives the parts that a large manifest repeats one allocation. A definition's schema may spell out a pod's a dozen
// times, and a smaller tree is quicker to make, to walk and to free. Only what is sealed can be shared so.
// Only core/yaml includes this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/base/arena.h"
#include "core/value/value.h"

namespace chartplan::yaml {

class Repeats {
 public:
  static constexpr std::size_t least_text_bytes = 16U << 10U;  // a shorter text repeats too little

  explicit Repeats(std::size_t text_bytes);

  // Each gives an equal value that it remembers, or else a new one. A list or map among the members must be one
  // that this gave, and that is in no other yet.
  Value string(std::string_view text);
  Value take_list(std::span<Value> items);
  Value take_map(std::span<Value::Entry> entries);

 private:
  template <typename Matches, typename Make>
  Value find_or_make(std::uint64_t hash, Matches matches, Make make);
  std::uint64_t take_hash_of(const Value& member);

  struct Slot {
    std::uint64_t hash = 0;
    Value value;
  };

  arena::Vector<Slot> slots_;  // a new value takes the place of an old one, so no text can make a search long
  arena::Vector<std::uint64_t> loose_collections_;  // the hashes of those that are in no other yet
};

}  // namespace chartplan::yaml
