#include "core/yaml/repeats.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace chartplan::yaml {
namespace {

constexpr std::size_t text_bytes_per_slot = 64;
constexpr std::size_t most_slots = 4096;

// Of whole words only.
std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t hash = 0) {
  for (std::size_t at = 0; at + sizeof hash <= bytes.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 26);
  }
  return hash;
}

}  // namespace

Repeats::Repeats(std::size_t text_bytes)
    : slots_(std::bit_ceil(std::min(text_bytes / text_bytes_per_slot, most_slots))) {}

template <typename Matches, typename Make>
Value Repeats::find_or_make(std::uint64_t hash, Matches matches, Make make) {
  Slot& slot = slots_[hash & (slots_.size() - 1)];
  if (slot.hash != hash || !matches(slot.value)) slot = {hash, make()};
  return slot.value;
}

Value Repeats::string(std::string_view text) {
  if (text.size() <= sizeof(Value) - 2) return text;  // it is inside its handle
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  const std::size_t telling = std::min<std::size_t>(bytes.size(), 32);
  return find_or_make(
      hash_of(bytes.first(telling), hash_of(bytes.last(telling), text.size())),
      [&](const Value& old) { return old.string_or() == text; }, [&] { return Value(text); });
}

// Equal members were given one handle before, so a collection is told by their bits.
Value Repeats::take_list(std::span<Value> items) {
  return find_or_make(
      hash_of(std::as_bytes(items), 1),
      [&](const Value& old) { return old.is_list() && std::ranges::equal(old.list(), items, &Value::has_bits_of); },
      [&] { return Value::take_list(items, /*is_sealed=*/true); });
}

Value Repeats::take_map(std::span<Value::Entry> entries) {
  const auto is_same = [](const Value::Entry& a, const Value::Entry& b) {
    return a.key.has_bits_of(b.key) && a.value.has_bits_of(b.value);
  };
  return find_or_make(
      hash_of(std::as_bytes(entries)),
      [&](const Value& old) { return old.is_map() && std::ranges::equal(old.map(), entries, is_same); },
      [&] { return Value::take_map(entries, /*is_sealed=*/true); });
}

}  // namespace chartplan::yaml
