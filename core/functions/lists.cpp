// Lists. Each function makes a new one, and only those that filter look at the elements.
#include <algorithm>
#include <unordered_set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/reflection.h"

namespace chartplan::functions {
namespace {

const GoType chunks_type{"[][]interface {}", Kind::list};

// `action` completes Sprig's complaint about any other type.
Value list_to(std::string_view action, const Value& value) {
  Value list = as_list(value);
  if (list.is_nil()) fail(concat("Cannot ", action, " type ", value.is_nil() ? "nil" : kind_name(value)));
  return list;
}

Ref<List> copy_of(std::span<const Value> items, const GoType* type = nullptr) {
  return make<List>(std::vector(items.begin(), items.end()), type);
}

Ref<List> joined_lists(std::span<const Value> front, std::span<const Value> back) {
  std::vector<Value> items;
  items.reserve(front.size() + back.size());
  items.insert(items.end(), front.begin(), front.end());
  items.insert(items.end(), back.begin(), back.end());
  return make<List>(std::move(items));
}

Ref<List> nil_list() { return make<List>(std::vector<Value>(), nullptr, true); }

template <typename Keep>
Ref<List> filtered(const Value& list, Keep keep) {
  std::vector<Value> kept;
  for (const Value& item : list.list()) {
    if (keep(item)) kept.push_back(item);
  }
  return make<List>(std::move(kept));
}

bool is_among(std::span<const Value> items, const Value& wanted) {
  return std::ranges::any_of(items, [&](const Value& item) { return deep_equal(item, wanted); });
}

Ref<List> list_of(Rest<> items) { return copy_of(items); }

Ref<List> push(const Value& list, const Value& item) {
  return joined_lists(list_to("push on", list).items(), {&item, 1});
}

Ref<List> prepend(const Value& list, const Value& item) {
  return joined_lists({&item, 1}, list_to("prepend on", list).items());
}

Ref<List> concat_lists(Rest<> lists) {
  std::vector<Value> items;
  for (const Value& argument : lists) {
    const Value list = list_to("concat", argument);
    check_collection_size(items.size() + list.list().size());
    items.insert(items.end(), list.list().begin(), list.list().end());
  }
  return items.empty() ? nil_list() : make<List>(std::move(items));
}

Value first_item(const Value& argument) {
  const Value list = list_to("find first on", argument);
  return list.items().empty() ? Value() : list.items().front();
}

Value last_item(const Value& argument) {
  const Value list = list_to("find last on", argument);
  return list.items().empty() ? Value() : list.items().back();
}

Ref<List> all_but_first(const Value& argument) {
  const Value list = list_to("find rest on", argument);
  return list.items().empty() ? nil_list() : copy_of(list.items().subspan(1));
}

Ref<List> all_but_last(const Value& argument) {
  const Value list = list_to("find initial on", argument);
  return list.items().empty() ? nil_list() : copy_of(list.items().first(list.items().size() - 1));
}

Ref<List> reversed(const Value& argument) {
  const Value list = list_to("find reverse on", argument);
  return make<List>(std::vector(list.items().rbegin(), list.items().rend()));
}

// Keeps the type of the list. An empty list gives nil, whatever the bounds.
Value slice(const Value& argument, Rest<> bounds) {
  const Value list = list_to("slice", argument);
  const auto items = list.items();
  if (items.empty()) return {};
  const auto start = static_cast<std::size_t>(bounds.empty() ? 0 : to_int64(bounds[0]));
  const auto end = bounds.size() < 2 ? items.size() : static_cast<std::size_t>(to_int64(bounds[1]));
  if (start > end || end > items.size()) fail("reflect.Value.Slice: slice index out of bounds");
  if (!argument.is_list()) return Value::of_bytes(argument.string().substr(start, end - start));
  return copy_of(items.subspan(start, end - start), list.list().type());
}

Ref<List> chunk(std::int64_t size, const Value& argument) {
  const Value list = list_to("chunk", argument);
  std::span<const Value> items = list.items();
  // Sprig counts the chunks by a division, which comes to one or none for some negative sizes.
  if (size < -1 && items.size() == 1) size = 1;
  if (size < 0 && items.size() > 1 && std::ssize(items) - 1 + size <= 0) return copy_of({}, &chunks_type);
  if (size <= 0) fail("the size of a chunk must be positive");
  std::vector<Value> chunks;
  while (!items.empty()) {
    const std::size_t taken = std::min(items.size(), static_cast<std::size_t>(size));
    chunks.emplace_back(copy_of(items.first(taken)));
    items = items.subspan(taken);
  }
  return make<List>(std::move(chunks), &chunks_type);
}

Ref<List> compact(const Value& list) { return filtered(list_to("compact on", list), tmpl::is_true); }

Ref<List> without(const Value& list, Rest<> unwanted) {
  return filtered(list_to("find without on", list), [&](const Value& item) { return !is_among(unwanted, item); });
}

Ref<List> uniq(const Value& list) {
  std::unordered_set<std::string_view> strings;
  std::vector<Value> others;
  return filtered(list_to("find uniq on", list), [&](const Value& item) {
    if (item.is_string()) return strings.insert(item.string()).second;
    if (is_among(others, item)) return false;
    others.push_back(item);
    return true;
  });
}

bool has_item(const Value& wanted, const Value& list) {
  return !list.is_nil() && is_among(list_to("find has on", list).items(), wanted);
}

}  // namespace

void define_lists(FunctionTable& table) {
  define<list_of>(table, "list", "tuple");
  define<push>(table, "append", "push", "mustAppend", "mustPush");
  define<prepend>(table, "prepend", "mustPrepend");
  define<concat_lists>(table, "concat");
  define<first_item>(table, "first", "mustFirst");
  define<last_item>(table, "last", "mustLast");
  define<all_but_first>(table, "rest", "mustRest");
  define<all_but_last>(table, "initial", "mustInitial");
  define<reversed>(table, "reverse", "mustReverse");
  define<slice>(table, "slice", "mustSlice");
  define<chunk>(table, "chunk", "mustChunk");
  define<compact>(table, "compact", "mustCompact");
  define<without>(table, "without", "mustWithout");
  define<uniq>(table, "uniq", "mustUniq");
  define<has_item>(table, "has", "mustHas");
}

}  // namespace chartplan::functions
