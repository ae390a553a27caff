#include "core/plan/secrets/rewrite.h"

#include "core/base/budget.h"
#include "core/manifest/path.h"
#include "core/value/marks.h"

namespace chartplan::plan {
namespace {

class Rewriter {
 public:
  Rewriter(const Pointers& pointers, const Rewrite& change) : pointers_(pointers), change_(change) {}

  Value visit(const Value& value) {
    if (pointers_.contains(pointer_)) return change_(pointer_, value);
    if (!(value.is_list() || value.is_map()) || !leads_to_a_pointer()) return value;
    const Nesting nesting;
    if (value.is_list()) {
      std::vector<Value> items;
      for (const Value& item : value.list()) items.push_back(visit_child(std::to_string(items.size()), item));
      return Value::of_list(std::move(items));
    }
    std::vector<Value::Entry> entries;
    for (const auto& [key, child] : value.map()) entries.push_back({key, visit_child(key.string(), child)});
    return Value::of_map(std::move(entries));
  }

 private:
  bool leads_to_a_pointer() const {
    const std::string prefix = pointer_ + '/';
    const auto next = pointers_.lower_bound(prefix);
    return next != pointers_.end() && next->starts_with(prefix);
  }

  Value visit_child(std::string_view key, const Value& child) {
    const std::size_t size = pointer_.size();
    manifest::append_to_pointer(pointer_, key);
    Value result = visit(child);
    pointer_.resize(size);
    return result;
  }

  const Pointers& pointers_;
  const Rewrite& change_;
  std::string pointer_;
};

}  // namespace

Value rewrite(const Value& root, const Pointers& pointers, const Rewrite& change) {
  return Rewriter(pointers, change).visit(root);
}

Value mark_sensitive_at(const Value& root, const Pointers& pointers) {
  return rewrite(root, pointers, [](const std::string&, const Value& old) { return mark_sensitive(old); });
}

Pointers pointers_to_secrets(const Value& root) {
  Pointers pointers;
  for (manifest::MarkedField& field : manifest::marked_fields(root)) {
    if (field.marks.secrets) pointers.insert(std::move(field.pointer));
  }
  return pointers;
}

}  // namespace chartplan::plan
