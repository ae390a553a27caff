#include "capi/request/marks.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/pointer.h"
#include "core/value/text.h"

namespace chartplan::capi {
namespace {

void append_set_key(std::string& path, std::string_view key) {
  if (!path.empty()) path += '.';
  for (const char c : key) {
    if (contains(".,=[\\", {&c, 1})) path += '\\';
    path += c;
  }
}

Value concatenated(const Value& parts, const Field& pointer) {
  const auto is_string = [](const Value& part) { return eventual_kind(part) == Kind::string; };
  if (!parts.is_list() || !std::ranges::all_of(parts.items(), is_string))
    pointer.refuse("must point to a list of strings, since it has `concat`");
  StringBuilder text;
  for (const Value& part : parts.items()) text.append_string(part);
  return text.finish();
}

// Walks a value once, however many marks there are.
class Marker {
 public:
  explicit Marker(std::string path) : path_(std::move(path)) {}

  void add(Fields& object) {
    const Field pointer = object["pointer"];
    const Mark mark = read_mark(object);
    const bool is_concat = object["concat"].boolean();
    object.refuse_others();
    if (!mark.unknown && !mark.is_sensitive && !is_concat)
      object.object().refuse("needs `unknown`, `sensitive` or `concat`");
    Pending& all = pending_.try_emplace(pointer.required().bytes(), Pending{pointer, {}}).first->second;
    if (mark.unknown) all.mark.unknown = mark.unknown;
    all.mark.is_sensitive |= mark.is_sensitive;
    all.is_concat |= is_concat;
  }

  Value put_all_on(const Value& root) {
    Value marked = visit(root);
    if (!pending_.empty()) pending_.begin()->second.pointer.refuse("is not a JSON Pointer to a part of `value`");
    return marked;
  }

 private:
  struct Pending {
    Field pointer;
    Mark mark;
    bool is_concat = false;
  };

  Value visit(const Value& value) {
    const Nesting nesting;
    const auto next = pending_.lower_bound(pointer_);
    if (next == pending_.end() || !next->first.starts_with(pointer_)) return value;
    Value marked = value.is_map() ? visit_map(value.map()) : value.is_list() ? visit_list(value.list()) : value;
    const auto here = pending_.extract(pointer_);
    if (!here) return marked;
    const auto& [pointer, mark, is_concat] = here.mapped();
    return mark.put_on(is_concat ? concatenated(marked, pointer) : marked, path_);
  }

  Value visit_map(const Map& map) {
    const std::pair sizes(pointer_.size(), path_.size());
    std::vector<Value::Entry> entries;
    for (const auto& [key, value] : map) {
      append_to_pointer(pointer_, key.string());
      append_set_key(path_, key.string());
      entries.push_back({key, visit(value)});
      step_back(sizes);
    }
    return Value::of_map(std::move(entries));
  }

  Value visit_list(const List& list) {
    const std::pair sizes(pointer_.size(), path_.size());
    std::vector<Value> items;
    for (const Value& item : list) {
      append(pointer_, '/', items.size());
      append(path_, '[', items.size(), ']');
      items.push_back(visit(item));
      step_back(sizes);
    }
    return Value::of_list(std::move(items));
  }

  void step_back(std::pair<std::size_t, std::size_t> sizes) {
    pointer_.resize(sizes.first);
    path_.resize(sizes.second);
  }

  std::map<std::string, Pending> pending_;  // by pointer
  std::string pointer_;
  std::string path_;
};

}  // namespace

Value Mark::put_on(const Value& value, const std::string& path) const {
  if (!unknown) return is_sensitive ? mark_sensitive(value) : value;
  const Value hole = make_unknown({.kind = Source::Kind::input, .name = path}, *unknown);
  return is_sensitive || has_secrets(value) ? mark_sensitive(hole) : hole;
}

Mark read_mark(Fields& object) {
  Mark mark{.is_sensitive = object["sensitive"].boolean()};
  const Field type = object["type"];
  if (object["unknown"].boolean()) {
    mark.unknown = type.choice<UnknownType>({{"string", UnknownType::string},
                                             {"string-or-empty", UnknownType::string_or_empty},
                                             {"bool", UnknownType::boolean},
                                             {"number", UnknownType::number},
                                             {"list", UnknownType::list},
                                             {"map", UnknownType::map},
                                             {"any", UnknownType::any}});
  } else if (type.is_set()) {
    type.refuse("goes only with `unknown`");
  }
  return mark;
}

Value read_marked_value(Fields& object, const std::string& path, bool null_is_given) {
  const Field value = object["value"];
  const Field marks = object["marks"];
  if (!value.is_set() && !null_is_given && !marks.items().empty()) marks.refuse("goes only with `value`");
  Marker marker(path);
  for (const Field& item : marks.items()) {
    Fields mark(item.required());
    marker.add(mark);
  }
  return marker.put_all_on(value.value());
}

}  // namespace chartplan::capi
