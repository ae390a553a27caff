// Where a reader's members wait until their collection is whole, which then takes a single allocation.
// Only core/yaml includes this.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/budget.h"
#include "core/value/value.h"
#include "core/yaml/repeats.h"

namespace chartplan::yaml {

class Members {
 public:
  Members() = default;

  // For a text of that size. See Map::is_sealed().
  static Members sealing(std::size_t text_bytes) {
    Members members;
    members.is_sealed_ = true;
    if (text_bytes >= Repeats::least_text_bytes) members.repeats_.emplace(text_bytes);
    return members;
  }

  Value string(std::string_view text) { return repeats_ ? repeats_->string(text) : Value(text); }

  // Each gives the mark that the others take.
  std::size_t open_list() const { return items_.size(); }
  std::size_t open_map() const { return entries_.size(); }

  void add_item(std::size_t mark, Value&& item) { add(items_, mark, std::move(item)); }
  void add_entry(std::size_t mark, Value::Entry&& entry) { add(entries_, mark, std::move(entry)); }

  Value close_list(std::size_t mark) {
    const std::span items = std::span(items_).subspan(mark);
    Value list = repeats_ ? repeats_->take_list(items) : Value::take_list(items, is_sealed_);
    items_.resize(mark);
    return list;
  }

  Value close_map(std::size_t mark) {
    const std::span entries = std::span(entries_).subspan(mark);
    Value map = repeats_ ? repeats_->take_map(entries) : Value::take_map(entries, is_sealed_);
    entries_.resize(mark);
    return map;
  }

 private:
  template <typename Member>
  static void add(arena::Vector<Member>& stack, std::size_t mark, std::type_identity_t<Member>&& member) {
    check_collection_size(stack.size() - mark + 1);
    stack.push_back(std::move(member));
  }

  bool is_sealed_ = false;
  std::optional<Repeats> repeats_;
  arena::Vector<Value> items_;
  arena::Vector<Value::Entry> entries_;
};

}  // namespace chartplan::yaml
