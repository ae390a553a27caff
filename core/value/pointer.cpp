#include "core/value/pointer.h"

#include <charconv>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

const Value* find_child(const Value& parent, std::string_view part) {
  if (parent.is_map()) return parent.map().find(part);
  std::size_t index = 0;
  const auto [end, fault] = std::from_chars(part.data(), part.data() + part.size(), index);
  const bool is_index = fault == std::errc() && end == part.data() + part.size();
  return is_index && index < parent.items().size() ? &parent.items()[index] : nullptr;
}

// The way from a value back up to the root. Most objects have no marks, so a pointer is spelled out only when needed.
struct Trail {
  const Trail* parent;
  const Value* key;  // null for a list item
  std::size_t index;
};

std::string pointer_along(const Trail* trail) {
  std::vector<const Trail*> steps;
  for (; trail != nullptr; trail = trail->parent) steps.push_back(trail);
  std::string pointer;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const Trail& at = **step;
    append_to_pointer(pointer, at.key != nullptr ? std::string(at.key->string()) : std::to_string(at.index));
  }
  return pointer;
}

bool has_children(const Value& value) { return value.is_map() || value.is_list(); }

void collect_marked(const Value& value, const Trail* trail, std::vector<MarkedField>& found) {
  if (!value.is_plain() || (value.is_map() && value.map().has_secret_keys())) {
    found.push_back({pointer_along(trail), value, marks_of(value)});
    return;
  }
  if (!has_children(value) || value.is_surely_unmarked()) return;
  const Nesting nesting;
  const auto visit = [&](const Value& child, const Trail& step) {
    if (!child.is_plain() || has_children(child)) collect_marked(child, &step, found);
  };
  if (value.is_map()) {
    for (const Value::Entry& entry : value.map()) visit(entry.value, {trail, &entry.key, 0});
  }
  for (std::size_t index = 0; index < value.items().size(); ++index)
    visit(value.items()[index], {trail, nullptr, index});
}

class Rewriter {
 public:
  Rewriter(const Pointers& pointers, const Rewrite& change) : pointers_(pointers), change_(change) {}

  Value visit(const Value& value) {
    if (pointers_.contains(pointer_)) return change_(pointer_, value);
    if (!has_children(value) || !leads_to_a_pointer()) return value;
    if (value.is_sensitive()) return visit(value.revealed().value()).with_sensitive();
    const Nesting nesting;
    if (value.is_list()) {
      std::vector<Value> items;
      for (const Value& item : value.list()) items.push_back(visit_child(std::to_string(items.size()), item));
      return Value::of_list(std::move(items));
    }
    std::vector<Value::Entry> entries;
    for (const auto& [key, child] : value.map()) entries.push_back({key, visit_child(key.string(), child)});
    return value.map().with_entries(std::move(entries));
  }

 private:
  bool leads_to_a_pointer() const {
    const std::string prefix = pointer_ + '/';
    const auto next = pointers_.lower_bound(prefix);
    return next != pointers_.end() && next->starts_with(prefix);
  }

  Value visit_child(std::string_view key, const Value& child) {
    const std::size_t size = pointer_.size();
    append_to_pointer(pointer_, key);
    Value result = visit(child);
    pointer_.resize(size);
    return result;
  }

  const Pointers& pointers_;
  const Rewrite& change_;
  std::string pointer_;
};

}  // namespace

void append_to_pointer(std::string& pointer, std::string_view key) {
  pointer += '/';
  for (const char c : key) {
    if (c == '~' || c == '/') {
      pointer += c == '~' ? "~0" : "~1";
    } else {
      pointer += c;
    }
  }
}

std::vector<std::string> split_pointer(std::string_view pointer) {
  const auto refuse = [&](std::string_view reason) {
    return Error(ErrorCode::invalid_request, concat('"', pointer, "\" is not a JSON Pointer: ", reason));
  };
  if (!pointer.empty() && pointer[0] != '/') throw refuse("it must start with a slash, as in /spec/replicas");
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < pointer.size(); ++at) {
    if (pointer[at] == '/') {
      parts.emplace_back();
    } else if (pointer[at] != '~') {
      parts.back() += pointer[at];
    } else if (const auto code = pointer.substr(++at, 1); code == "0" || code == "1") {
      parts.back() += code == "0" ? '~' : '/';
    } else {
      throw refuse("write ~0 for a tilde and ~1 for a slash");
    }
  }
  return parts;
}

bool is_within(std::string_view inner, std::string_view outer) {
  return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

const Value* find_pointer(const Value& root, std::string_view pointer) {
  const Value* value = &root;
  for (const std::string& part : split_pointer(pointer)) {
    value = find_child(*value, part);
    if (value == nullptr) break;
  }
  return value;
}

const Value* reveal_at(const Value& root, std::string_view pointer) {
  const Value* value = &root;
  for (const std::string& part : split_pointer(pointer)) {
    value = find_child(value->revealed().value(), part);  // the collection, and so the child, outlives that handle
    if (value == nullptr) break;
  }
  return value;
}

bool has_secrets_at(const Value& root, std::string_view pointer) {
  const Value* value = &root;
  for (const std::string& part : split_pointer(pointer)) {
    if (value->is_sensitive()) return true;
    value = find_child(*value, part);
    if (value == nullptr) return false;
  }
  return has_secrets(*value);
}

std::vector<MarkedField> marked_fields(const Value& object) {
  std::vector<MarkedField> found;
  collect_marked(object, nullptr, found);
  return found;
}

Value rewrite(const Value& root, const Pointers& pointers, const Rewrite& change) {
  return Rewriter(pointers, change).visit(root);
}

Value mark_sensitive_at(const Value& root, const Pointers& pointers) {
  return rewrite(root, pointers, [](const std::string&, const Value& old) { return mark_sensitive(old); });
}

Pointers pointers_to_secrets(const Value& root) {
  Pointers pointers;
  for (MarkedField& field : marked_fields(root)) {
    if (field.marks.secrets) pointers.insert(std::move(field.pointer));
  }
  return pointers;
}

}  // namespace chartplan
