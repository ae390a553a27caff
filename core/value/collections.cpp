#include <iterator>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/value/value.h"

namespace chartplan {
namespace {

constinit thread_local std::uint64_t maps_made = 0;

void charge_items(std::size_t items) {
  check_collection_size(items);
  spend_steps(4 + (items / 8));
}

}  // namespace

List::List(std::vector<Value> items, const GoType* type, bool is_nil) : List(std::span(items), type, is_nil) {}

List::List(std::span<Value> items, const GoType* type, bool is_nil)
    : is_nil_(is_nil && items.empty()),
      type_(type),
      items_(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end())) {
  charge_items(size());
}

Map::Map(std::vector<Entry> entries, const GoType* type, bool is_nil) : Map(std::span(entries), type, is_nil) {}

Map::Map(std::span<Entry> entries, const GoType* type, bool is_nil)
    : is_nil_(is_nil && entries.empty()), type_(type), serial_(maps_made++), entries_(entries) {
  charge_items(size());
}

Map::Map(const Map& other)
    : Shared(other),
      is_nil_(other.is_nil_),
      has_secret_keys_(other.has_secret_keys_),
      type_(other.type_),
      serial_(maps_made++),
      entries_(other.entries_),
      unlisted_(other.unlisted_) {
  charge_items(size());
}

Ref<Map> Map::with_entries(std::vector<Entry> entries) const {
  auto copy = make<Map>(std::move(entries), type_, is_nil_);
  copy->take_key_marks_of(*this);
  return copy;
}

void Map::check_writable() const {
  if (is_sealed_) throw Error(ErrorCode::internal, "a sealed map was written to");
}

void Map::take_key_marks_of(const Map& other) {
  check_writable();
  has_secret_keys_ = other.has_secret_keys_;
  unlisted_ = other.unlisted_;
}

void Map::set_unlisted(Value hole) {
  check_writable();
  unlisted_ = std::move(hole);
}

void Map::mark_secret_keys() {
  check_writable();
  has_secret_keys_ = true;
}

std::uint64_t Map::next_serial() { return maps_made; }

void Map::set(std::string_view key, Value value) {
  check_writable();
  entries_.set(key, std::move(value));
  is_nil_ = false;
}

void Map::erase(std::string_view key) {
  check_writable();
  entries_.erase(key);
}

void Map::clear() {
  check_writable();
  entries_.clear();
  unlisted_ = {};
}

}  // namespace chartplan
