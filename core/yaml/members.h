// Where a reader's members wait until their collection is whole, which then takes a single allocation.
// Only core/yaml includes this.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "core/base/budget.h"
#include "core/value/value.h"

namespace chartplan::yaml {

enum class Sealing : bool { none, sealed };  // see Map::is_sealed()

class Members {
 public:
  explicit Members(Sealing sealing = Sealing::none) : is_sealed_(sealing == Sealing::sealed) {}

  // Each gives the mark that the others take.
  std::size_t open_list() const { return items_.size(); }
  std::size_t open_map() const { return entries_.size(); }

  void add_item(std::size_t mark, Value&& item) { add(items_, mark, std::move(item)); }
  void add_entry(std::size_t mark, Value::Entry&& entry) { add(entries_, mark, std::move(entry)); }

  Value close_list(std::size_t mark) {
    Value list = Value::take_list(std::span(items_).subspan(mark), is_sealed_);
    items_.resize(mark);
    return list;
  }

  Value close_map(std::size_t mark) {
    Value map = Value::take_map(std::span(entries_).subspan(mark), is_sealed_);
    entries_.resize(mark);
    return map;
  }

 private:
  template <typename Member>
  static void add(arena::Vector<Member>& stack, std::size_t mark, std::type_identity_t<Member>&& member) {
    check_collection_size(stack.size() - mark + 1);
    stack.push_back(std::move(member));
  }

  bool is_sealed_;
  arena::Vector<Value> items_;
  arena::Vector<Value::Entry> entries_;
};

}  // namespace chartplan::yaml
