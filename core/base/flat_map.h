// A hash map that only grows. Its entries never move, and are walked in the order in which they came.
//
// Its table is one small array. The nodes of a std::unordered_map are scattered, so with tens of thousands of keys
// each lookup would wait for memory several times.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <variant>

#include "core/base/arena.h"

namespace chartplan {

// For a key of several parts.
std::size_t hash_of_texts(std::initializer_list<std::string_view> texts);

// Random, and the same throughout a process. Without it, a chart could choose keys that crowd into one part of a table.
std::uint64_t hash_seed();

template <typename Key, typename Mapped, typename Hash = std::hash<Key>>
class FlatMap {
 public:
  // What the key has. That is `initial` only if the key is new.
  Mapped& add(Key key, Mapped initial = {}) {
    if (size() >= slots_.size() - (slots_.size() / 4)) grow();
    const std::uint32_t tag = tag_of(key);
    Slot& slot = slots_[place_of(key, tag)];
    if (slot.number != vacant) return entries_[slot.number].second;
    Mapped& added = entries_.emplace_back(std::move(key), std::move(initial)).second;
    slot = {tag, static_cast<std::uint32_t>(size() - 1)};
    return added;
  }
  Mapped& operator[](Key key) { return add(std::move(key)); }

  // Null if the key is not there.
  const Mapped* find(const Key& key) const {
    const std::uint32_t number = slots_.empty() ? vacant : slots_[place_of(key, tag_of(key))].number;
    return number != vacant ? &entries_[number].second : nullptr;
  }
  bool contains(const Key& key) const { return find(key) != nullptr; }
  const Mapped& at(const Key& key) const {
    const Mapped* found = find(key);
    if (found == nullptr) throw std::out_of_range("FlatMap::at");
    return *found;
  }

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }

 private:
  using Entry = std::pair<const Key, Mapped>;

  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t number = vacant;  // of the entry
  };

  // The hash of an integer is that integer, so it is stirred.
  std::uint32_t tag_of(const Key& key) const {
    return static_cast<std::uint32_t>(((Hash()(key) ^ seed_) * 0x9E3779B97F4A7C15U) >> 32U);
  }

  // The first slot for this tag that is vacant, or that `is_sought`.
  std::size_t probe(std::uint32_t tag, const auto& is_sought) const {
    std::size_t place = (std::uint64_t{tag} * slots_.size()) >> 32U;
    while (slots_[place].number != vacant && !is_sought(slots_[place])) place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  std::size_t place_of(const Key& key, std::uint32_t tag) const {
    return probe(tag, [&](Slot slot) { return slot.tag == tag && entries_[slot.number].first == key; });
  }

  void grow() {
    for (const Slot old : std::exchange(slots_, arena::Vector<Slot>(std::max<std::size_t>(16, 2 * slots_.size())))) {
      if (old.number != vacant) slots_[probe(old.tag, [](Slot) { return false; })] = old;
    }
  }

  std::uint64_t seed_ = hash_seed();
  arena::Vector<Slot> slots_;
  std::deque<Entry, arena::Allocator<Entry>> entries_;
};

template <typename Key>
class FlatSet {
 public:
  // Whether the key is new.
  bool add(Key key) {
    const std::size_t before = keys_.size();
    keys_.add(std::move(key));
    return keys_.size() > before;
  }
  bool contains(const Key& key) const { return keys_.contains(key); }

 private:
  FlatMap<Key, std::monostate> keys_;
};

}  // namespace chartplan
