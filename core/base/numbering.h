// Numbers distinct keys from 0, in the order in which they first come. What goes with a key then fits in a vector.
//
// Its table is one small array. The nodes of a std::unordered_map are scattered, so with tens of thousands of keys
// each lookup would wait for memory several times.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace chartplan {

template <typename Key>
class Numbering {
 public:
  // It must be given no more distinct keys than that.
  explicit Numbering(std::size_t most_keys) : slots_(std::bit_ceil(most_keys + (most_keys / 4) + 1)) {}

  // For a new key, that is the size() before.
  std::size_t number_of(Key key) {
    const std::uint64_t hash = std::hash<Key>()(key) * 0x9E3779B97F4A7C15U;
    const auto tag = static_cast<std::uint32_t>(hash);
    for (std::size_t at = hash >> 32U;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.number == vacant) {
        slot = {tag, static_cast<std::uint32_t>(keys_.size())};
        keys_.push_back(std::move(key));
        return slot.number;
      }
      if (slot.tag == tag && keys_[slot.number] == key) return slot.number;
    }
  }

  // Whether the key is new.
  bool add(Key key) {
    const std::size_t before = size();
    return number_of(std::move(key)) == before;
  }

  std::size_t size() const { return keys_.size(); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t number = vacant;
  };

  std::vector<Slot> slots_;
  std::vector<Key> keys_;
};

}  // namespace chartplan
