#include <algorithm>

#include "core/base/budget.h"
#include "core/value/value.h"

namespace chartplan {
namespace {

constinit thread_local std::uint64_t maps_made = 0;

// Below this size, comparing lengths in a row beats a binary search.
constexpr std::size_t small_map = 16;

std::string_view key_of(const Map::Entry& entry) { return entry.key.string(); }

void charge_items(std::size_t header, std::size_t items, std::size_t item_size) {
  check_collection_size(items);
  spend_steps(4 + items / 8);
  charge_memory(header + items * item_size);
}

void sort_keeping_last(std::vector<Map::Entry>& entries) {
  if (std::ranges::adjacent_find(entries, std::greater_equal(), key_of) == entries.end()) return;
  // Sorting pointers moves each entry only once. Of equal keys, the later entry comes first.
  using Place = std::pair<std::string_view, Map::Entry*>;
  std::vector<Place> places;
  places.reserve(entries.size());
  for (Map::Entry& entry : entries) places.emplace_back(key_of(entry), &entry);
  std::ranges::sort(places, [](const Place& a, const Place& b) {
    const int order = a.first.compare(b.first);
    return order != 0 ? order < 0 : a.second > b.second;
  });
  places.erase(std::ranges::unique(places, {}, &Place::first).begin(), places.end());
  std::vector<Map::Entry> sorted;
  sorted.reserve(places.size());
  for (const Place& place : places) sorted.push_back(std::move(*place.second));
  entries = std::move(sorted);
}

// A Value holds no pointer to itself, so entries can move as bytes, which is many times faster than assigning each.
void move_last_to(std::vector<Map::Entry>& entries, std::size_t index) {
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(entries).subspan(index));
  std::array<std::byte, sizeof(Map::Entry)> last{};
  std::ranges::copy(bytes.last(last.size()), last.begin());
  std::memmove(bytes.data() + last.size(), bytes.data(), bytes.size() - last.size());
  std::ranges::copy(last, bytes.begin());
}

}  // namespace

List::List(std::vector<Value> items, const GoType* type, bool is_nil)
    : is_nil_(is_nil && items.empty()), type_(type), items_(std::move(items)) {
  charge_items(sizeof(List), size(), sizeof(Value));
}

List::~List() { refund_memory(sizeof(List) + size() * sizeof(Value)); }

Map::Map(std::vector<Entry> entries, const GoType* type, bool is_nil)
    : is_nil_(is_nil && entries.empty()), type_(type), serial_(maps_made++), entries_(std::move(entries)) {
  sort_keeping_last(entries_);
  charge_items(sizeof(Map), size(), sizeof(Entry));
}

Map::Map(const Map& other)
    : Shared(other),
      is_nil_(other.is_nil_),
      has_secret_keys_(other.has_secret_keys_),
      type_(other.type_),
      serial_(maps_made++),
      entries_(other.entries_),
      unlisted_(other.unlisted_) {
  charge_items(sizeof(Map), size(), sizeof(Entry));
}

Map::~Map() { refund_memory(sizeof(Map) + size() * sizeof(Entry)); }

Ref<Map> Map::with_entries(std::vector<Entry> entries) const {
  auto copy = make<Map>(std::move(entries), type_, is_nil_);
  copy->take_key_marks_of(*this);
  return copy;
}

void Map::take_key_marks_of(const Map& other) {
  has_secret_keys_ = other.has_secret_keys_;
  unlisted_ = other.unlisted_;
}

std::uint64_t Map::next_serial() { return maps_made; }

const Value* Map::find(std::string_view key) const {
  const auto found = size() <= small_map ? std::ranges::find(entries_, key, key_of)
                                         : std::ranges::lower_bound(entries_, key, {}, key_of);
  return found != entries_.end() && key_of(*found) == key ? &found->value : nullptr;
}

void Map::set(std::string_view key, Value value) {
  const auto place = std::ranges::lower_bound(entries_, key, {}, key_of);
  if (place != entries_.end() && key_of(*place) == key) {
    place->value = std::move(value);
    return;
  }
  check_collection_size(size() + 1);
  spend_steps(static_cast<std::size_t>(entries_.end() - place) / 16);
  charge_memory(sizeof(Entry));
  const auto index = static_cast<std::size_t>(place - entries_.begin());
  entries_.push_back({Value(key), std::move(value)});
  move_last_to(entries_, index);
  is_nil_ = false;
}

void Map::erase(std::string_view key) {
  const auto place = std::ranges::lower_bound(entries_, key, {}, key_of);
  if (place == entries_.end() || key_of(*place) != key) return;
  spend_steps(static_cast<std::size_t>(entries_.end() - place) / 4);
  refund_memory(sizeof(Entry));
  entries_.erase(place);
}

void Map::clear() {
  refund_memory(size() * sizeof(Entry));
  entries_.clear();
  unlisted_ = {};
}

}  // namespace chartplan
