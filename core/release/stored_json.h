// Reads the versioned JSON formats that outlive a call: plans, memory and state.
// An error names the document and the member, and never repeats content, which may be secret.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/release/formats.h"
#include "core/value/go_type.h"
#include "core/value/value.h"

namespace chartplan::release {

class StoredJson {
 public:
  static StoredJson open(std::string_view json, const Format& format);

  // A member that is missing is null, which only value() and is_null() accept.
  StoredJson operator[](std::string_view key) const;

  const Value& value() const { return value_; }
  bool is_null() const { return value_.is_nil(); }
  std::string text() const;
  int integer() const;
  bool flag() const;
  const Value& map() const;
  std::vector<StoredJson> items() const;
  std::vector<std::string> texts() const;

  template <typename Read>
  auto each(Read read) const {
    std::vector<std::invoke_result_t<Read, const StoredJson&>> all;
    for (const StoredJson& item : items()) all.push_back(read(item));
    return all;
  }

  [[noreturn]] void reject(std::string_view expected) const;

 private:
  StoredJson(Value value, std::string pointer, const Format& format);

  Value value_;
  std::string pointer_;
  Format format_;
};

// The list of what `write` makes of each item.
template <typename Items, typename Write>
Value list_of(const Items& items, Write write) {
  std::vector<Value> list;
  list.reserve(items.size());
  for (const auto& item : items) list.emplace_back(write(item));
  return Value::of_list(std::move(list));
}

Value list_of(const std::vector<std::string>& texts);

// As list_of(), but only for write_stored(), which makes each item in its turn and drops it again. So a long list never
// stands whole in memory. `items` must last until then.
template <typename Item>
Value lazy_list_of(const std::vector<Item>& items, Value (*write)(const Item&)) {
  static const GoType lazy{"lazy"};
  struct Lazy final : GoObject {
    Lazy(const Item& of, Value (*by)(const Item&)) : GoObject(lazy), item(of), write(by) {}
    Value to_json() const override { return write(item); }
    const Item& item;
    Value (*write)(const Item&);
  };
  return list_of(items, [&](const Item& item) { return make_object<Lazy>(item, write); });
}

std::string write_stored(const Value& document);

}  // namespace chartplan::release
