#include "core/value/marks.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/value/go_type.h"
#include "core/value/hole.h"
#include "core/value/print.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

Kind kind_of(UnknownType type) {
  switch (type) {
    case UnknownType::string:
    case UnknownType::string_or_empty: return Kind::string;
    case UnknownType::boolean: return Kind::boolean;
    case UnknownType::number: return Kind::floating;
    case UnknownType::list: return Kind::list;
    case UnknownType::map: return Kind::map;
    case UnknownType::any: break;
  }
  return Kind::unknown;
}

Value as_declared(NewHole hole, UnknownType type) {
  if (type == UnknownType::any) hole.maybe_absent();
  return hole.non_empty(type == UnknownType::string).within_scalar().detached().value();
}

void find_marks(const Value& value, Marks& marks) {
  marks.secrets |= value.is_sensitive();
  if (value.kind() < Kind::list || value.is_surely_unmarked()) return;
  if (value.is_sensitive()) return find_marks(value.revealed().value(), marks);
  if (value.is_unknown() || value.kind() == Kind::marked) {
    marks.secrets |= value.kind() == Kind::marked && value.marked().shown();
    for_each_hole(value, [&](const Hole& hole) { marks = {true, marks.secrets || hole.taints().sensitive}; });
    return;
  }
  const Nesting nesting;
  if (value.is_list()) {
    for (const Value& item : value.list()) find_marks(item, marks);
  } else if (value.is_map()) {
    for (const auto& entry : value.map()) find_marks(entry.value, marks);
    find_marks(value.map().unlisted(), marks);
    marks.secrets |= value.map().has_secret_keys();
  } else {
    for (const auto& field : value.object().fields()) find_marks(field.value, marks);
  }
}

// A copy of a list or map with `change` applied to each child.
Value map_children(const Value& value, Value (*change)(const Value&)) {
  const Nesting nesting;
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.list()) items.push_back(change(item));
    return make<List>(std::move(items), value.list().type(), value.list().is_nil());
  }
  std::vector<Map::Entry> entries;
  for (const auto& [key, child] : value.map()) entries.push_back({key, change(child)});
  const auto copy = value.map().with_entries(std::move(entries));
  if (!value.map().unlisted().is_nil()) copy->set_unlisted(change(value.map().unlisted()));
  return copy;
}

Value with_labels(const Value& value) {
  if (value.is_unknown()) return unknown_label;
  if (value.is_sensitive() || (value.is_map() && value.map().has_secret_keys())) return sensitive_label;
  if (value.is_list() || value.is_map()) return map_children(value, with_labels);
  if (value.is_object() && marks_of(value).any()) return has_holes(value) ? unknown_label : sensitive_label;
  if (value.kind() != Kind::marked) return value;
  const Text text = shown_text(value);
  std::string out;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    out.append(text.bytes, done, gap.at - done).append(gap.hole ? unknown_label : sensitive_label);
    done = gap.at;
  }
  return out.append(text.bytes, done);
}

}  // namespace

Value make_unknown(Source source, UnknownType type) {
  return as_declared(NewHole::waiting_for({&source, 1}, kind_of(type)), type);
}

Value derive_unknown(std::string_view operation, std::span<const Value> inputs, UnknownType type) {
  return as_declared(NewHole::derived(operation, inputs, kind_of(type)), type);
}

Kind eventual_kind(const Value& value) {
  if (value.is_unknown()) return value.hole().kind();
  return value.kind() == Kind::marked ? Kind::string : value.kind();
}

Marks marks_of(const Value& value) {
  Marks marks;
  find_marks(value, marks);
  return marks;
}

std::vector<Source> sources_of(const Value& value) {
  return NewHole::derived("", {&value, 1}, Kind::boolean).finish()->sources();
}

Value mark_sensitive(const Value& value) {
  if (value.is_unknown()) return NewHole::copy_of(value.hole()).sensitive().value();
  if (value.is_nil() || value.is_sensitive()) return value;  // a null only removes a default
  if (value.is_map() && value.map().has_secret_keys()) return value.with_sensitive();
  return value.is_list() || value.is_map() ? map_children(value, mark_sensitive) : value.with_sensitive();
}

Value reveal(const Value& value) {
  if (value.is_sensitive()) return reveal(value.revealed().value());
  if (value.is_unknown()) return NewHole::copy_of(value.hole()).revealed().value();
  if (value.kind() == Kind::marked) {
    Text text = value.marked().reveal();
    for (auto& gap : text.gaps) gap.hole = NewHole::copy_of(*gap.hole).revealed().finish();
    return make_string(std::move(text));
  }
  if (!value.is_list() && !value.is_map()) return value;
  Value copy = map_children(value, reveal);
  if (copy.is_map()) copy.map().reveal_keys();
  return copy;
}

std::string display(const Value& value) { return print_value(with_labels(value)); }

}  // namespace chartplan
