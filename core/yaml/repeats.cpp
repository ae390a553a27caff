#include "core/yaml/repeats.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace chartplan::yaml {
namespace {

constexpr std::size_t text_bytes_per_slot = 64;
constexpr std::size_t most_slots = 4096;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 26);
}

std::uint64_t word_at(const void* bytes, std::size_t at) {
  std::uint64_t word = 0;
  std::memcpy(&word, static_cast<const char*>(bytes) + at, sizeof word);
  return word;
}

// Its ends and its middle tell nearly any two apart.
std::uint64_t hash_of_long(std::string_view text) {
  const std::size_t last = text.size() - sizeof(std::uint64_t);
  std::uint64_t hash = text.size();
  for (const std::size_t at : {std::size_t{0}, last / 2, last}) hash = mixed(hash, word_at(text.data(), at));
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

// No address goes into a hash, or what is shared would differ from run to run, and the steps of a plan with it.
inline std::uint64_t Repeats::take_hash_of(const Value& member) {
  if (member.is_list() || member.is_map()) {
    const std::uint64_t hash = loose_collections_.back();
    loose_collections_.pop_back();
    return hash;
  }
  if (member.string_or().size() > Value::longest_inner_string) return hash_of_long(member.string());
  return mixed(word_at(&member, 0), std::rotl(word_at(&member, sizeof(std::uint64_t)), 32));
}

Value Repeats::string(std::string_view text) {
  if (text.size() <= Value::longest_inner_string) return text;
  return find_or_make(
      hash_of_long(text), [&](const Value& old) { return old.string_or() == text; }, [&] { return Value(text); });
}

// Equal members were given one handle before, so a collection is told by their bits.
Value Repeats::take_list(std::span<Value> items) {
  std::uint64_t hash = 1;
  for (const Value& item : items) hash = mixed(hash, take_hash_of(item));
  loose_collections_.push_back(hash);
  return find_or_make(
      hash,
      [&](const Value& old) { return old.is_list() && std::ranges::equal(old.list(), items, &Value::has_bits_of); },
      [&] { return Value::take_list(items, /*is_sealed=*/true); });
}

Value Repeats::take_map(std::span<Value::Entry> entries) {
  std::uint64_t hash = 2;
  for (const auto& [key, value] : entries) hash = mixed(mixed(hash, take_hash_of(key)), take_hash_of(value));
  loose_collections_.push_back(hash);
  const auto is_same = [](const Value::Entry& a, const Value::Entry& b) {
    return a.key.has_bits_of(b.key) && a.value.has_bits_of(b.value);
  };
  return find_or_make(
      hash, [&](const Value& old) { return old.is_map() && std::ranges::equal(old.map(), entries, is_same); },
      [&] { return Value::take_map(entries, /*is_sealed=*/true); });
}

}  // namespace chartplan::yaml
