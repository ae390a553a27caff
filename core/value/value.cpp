#include "core/value/value.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>

#include "core/base/budget.h"
#include "core/value/go_type.h"
#include "core/value/hole.h"
#include "core/value/short_string.h"
#include "core/value/text.h"

namespace chartplan {

static_assert(sizeof(Value) == 16);

void Value::LongString::destroy() const noexcept {
  arena::deallocate(const_cast<LongString*>(this), sizeof(LongString) + size);
}

Value::Value(Kind kind, std::string_view bytes) {
  if (bytes.size() <= cell_.payload.size()) {
    cell_ = std::bit_cast<Cell>(ShortString(bytes).with_tag(static_cast<std::uint8_t>(kind)));
    return;
  }
  LongString* const string = LongString::make(bytes.size());
  bytes.copy(reinterpret_cast<char*>(string + 1), bytes.size());
  hold(kind, string);
}

Value::LongString* Value::LongString::make(std::size_t bytes) {
  check_string_size(bytes);
  spend_steps(bytes / 256);
  return ::new (arena::allocate(sizeof(LongString) + bytes)) LongString(bytes);
}

Value Value::of_bytes(std::size_t size, const std::function<void(char*)>& fill) {
  Value value = of_bytes("");
  if (size <= value.cell_.payload.size()) {
    fill(value.cell_.payload.data());
    value.cell_.detail = static_cast<std::uint8_t>(size);
    return value;
  }
  LongString* const string = LongString::make(size);
  value.hold(Kind::bytes, string);
  fill(reinterpret_cast<char*>(string + 1));
  return value;
}

Value Value::bytes_as_string() const {
  Value copy = *this;
  copy.cell_.tag = (cell_.tag & ~kind_bits) | static_cast<std::uint8_t>(Kind::string);
  return copy;
}

Value::Value(const Ref<List>& list) { share(Kind::list, list.get()); }
Value::Value(const Ref<Map>& map) { share(Kind::map, map.get()); }
Value::Value(const Ref<const GoObject>& object) { share(Kind::object, object.get()); }
Value::Value(const Ref<const Hole>& hole) { share(Kind::unknown, hole.get()); }
Value::Value(const Ref<const Marked>& marked) { share(Kind::marked, marked.get()); }

void Value::share(Kind kind, const Shared* object) {
  object->retain();
  std::memcpy(cell_.payload.data(), static_cast<const void*>(&object), sizeof(std::int64_t));
  cell_.tag = static_cast<std::uint8_t>(kind) | shared_bit;
}

// As the first owner of a new object.
void Value::hold(Kind kind, const Shared* object) {
  object->retain_first();
  std::memcpy(cell_.payload.data(), static_cast<const void*>(&object), sizeof(std::int64_t));
  cell_.tag = static_cast<std::uint8_t>(kind) | shared_bit;
}

Value Value::of_int(std::int64_t number, IntType type) {
  Value value(Kind::integer, number);
  value.cell_.detail = static_cast<std::uint8_t>(type);
  return value;
}

Value Value::of_float(double number) { return {Kind::floating, std::bit_cast<std::int64_t>(number)}; }
Value Value::of_list(std::vector<Value> items, const GoType* type) { return make<List>(std::move(items), type); }
Value Value::of_map(std::vector<Entry> entries, const GoType* type) { return make<Map>(std::move(entries), type); }
Value Value::of_map() { return make<Map>(); }

Value Value::take_list(std::span<Value> items, bool is_sealed) {
  auto* const list = new List(items, nullptr, false);
  list->is_sealed_ = is_sealed;
  Value value;
  value.hold(Kind::list, list);
  return value;
}

Value Value::take_map(std::span<Entry> entries, bool is_sealed) {
  auto* const map = new Map(entries, nullptr, false);
  map->is_sealed_ = is_sealed;
  Value value;
  value.hold(Kind::map, map);
  return value;
}

const Hole& Value::hole() const { return *static_cast<const Hole*>(load<Shared*>()); }

Value Value::sensitive_if(bool condition) const {
  Value copy = *this;
  if (condition) copy.cell_.tag |= sensitive_bit;
  return copy;
}

Value Value::child(std::string_view key) const { return revealed()[key].sensitive_if(is_sensitive()); }

// An exception could pass for the error that a test expects.
void Value::refuse_reading() const {
  std::fputs("chartplan: a sensitive value was read without revealed()\n", stderr);
  std::abort();
}

const GoObject& Value::Revealed::object() const { return *static_cast<const GoObject*>(value_->load<Shared*>()); }
const Marked& Value::Revealed::marked() const { return *static_cast<const Marked*>(value_->load<Shared*>()); }

const Value& Value::Revealed::operator[](std::string_view key) const {
  static const Value nil;
  const Value* found = value_->is_map() ? map().find(key) : nullptr;
  return found != nullptr ? *found : nil;
}

Value Value::Revealed::value() const {
  Value copy = *value_;
  copy.cell_.tag &= kind_bits | shared_bit;
  return copy;
}

Value Value::viewed_as(const GoType* type) const {
  Value handle = *this;
  handle.cell_.detail = type != nullptr ? 1 : 0;
  if (type != nullptr) revealed().map().view_ = type;
  return handle;
}

Value deep_copy(const Value& value) {
  if (!value.is_list() && !value.is_map()) return value;
  if (value.is_sensitive()) return deep_copy(value.revealed().value()).with_sensitive();
  const Nesting nesting;
  if (value.is_list()) {
    const List& list = value.list();
    if (std::ranges::none_of(list, [](const Value& item) { return item.is_list() || item.is_map(); })) return value;
    std::vector<Value> items;
    items.reserve(list.size());
    for (const Value& item : list) items.push_back(deep_copy(item));
    return Value::of_list(std::move(items), list.type());
  }
  const auto copy = make<Map>(value.map());
  for (const auto& [key, child] : value.map()) {
    if (child.is_list() || child.is_map()) copy->set(key.string(), deep_copy(child));
  }
  return Value(copy).viewed_as(value.view());
}

bool identical(const Value& a, const Value& b) {
  if (a.kind() != b.kind() || a.is_sensitive() != b.is_sensitive()) return false;
  if (a.is_sensitive()) return identical(a.revealed().value(), b.revealed().value());
  switch (a.kind()) {
    case Kind::nil: return true;
    case Kind::boolean: return a.boolean() == b.boolean();
    case Kind::integer: return a.integer() == b.integer() && a.int_type() == b.int_type();
    case Kind::floating: return std::bit_cast<std::int64_t>(a.floating()) == std::bit_cast<std::int64_t>(b.floating());
    case Kind::string:
    case Kind::bytes: return a.string() == b.string();
    case Kind::unknown: return a.hole().is_identical_to(b.hole());
    case Kind::marked: return a.marked().reveal() == b.marked().reveal() && a.marked().shown() == b.marked().shown();
    case Kind::list:
    case Kind::map:
    case Kind::object: break;
  }
  const Nesting nesting;
  if (a.is_list()) return &a.list() == &b.list() || std::ranges::equal(a.list(), b.list(), identical);
  if (a.is_object()) {
    const GoObject& x = a.object();
    const GoObject& y = b.object();
    return &x.type() == &y.type() && x.to_string() == y.to_string() &&
           std::ranges::equal(x.fields(), y.fields(), identical, &GoObject::Field::value, &GoObject::Field::value);
  }
  const auto same_entry = [](const Map::Entry& x, const Map::Entry& y) {
    return x.key.string() == y.key.string() && identical(x.value, y.value);
  };
  return &a.map() == &b.map() ||
         (a.map().has_secret_keys() == b.map().has_secret_keys() && identical(a.map().unlisted(), b.map().unlisted()) &&
          std::ranges::equal(a.map(), b.map(), same_entry));
}

}  // namespace chartplan
