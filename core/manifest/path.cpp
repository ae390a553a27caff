#include "core/manifest/path.h"

#include <algorithm>
#include <charconv>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"

namespace chartplan::manifest {
namespace {

bool is_bare_key(std::string_view key) {
  return !key.empty() && std::ranges::all_of(key, [](char c) { return is_alnum(c) || c == '_' || c == '-'; });
}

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

void collect_marked(const Value& value, const Trail* trail, std::vector<MarkedField>& found) {
  if (!value.is_plain()) {
    found.push_back({pointer_along(trail), value, marks_of(value)});
    return;
  }
  if (!is_collection(value)) return;
  const Nesting nesting;
  const auto visit = [&](const Value& child, const Trail& step) {
    if (!child.is_plain() || is_collection(child)) collect_marked(child, &step, found);
  };
  if (value.is_map()) {
    for (const Value::Entry& entry : value.map()) visit(entry.value, {trail, &entry.key, 0});
  }
  for (std::size_t index = 0; index < value.items().size(); ++index)
    visit(value.items()[index], {trail, nullptr, index});
}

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

std::string pointer_of(const Path& path) {
  std::string pointer;
  for (const Step& step : path) append_to_pointer(pointer, step.index ? std::to_string(*step.index) : step.key);
  return pointer;
}

std::string describe(const Path& path) {
  std::string text;
  for (const Step& step : path) {
    if (step.index && step.key.empty()) {
      append(text, '[', *step.index, ']');
    } else if (step.index) {
      append(text, '[', step.key, '=', step.label, ']');
    } else if (is_bare_key(step.key)) {
      append(text, text.empty() ? "" : ".", step.key);
    } else {
      append(text, "[\"", step.key, "\"]");
    }
  }
  return text;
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

const Value* find_pointer(const Value& root, std::string_view pointer) {
  const Value* value = &root;
  for (const std::string& part : split_pointer(pointer)) {
    value = find_child(*value, part);
    if (value == nullptr) break;
  }
  return value;
}

std::vector<MarkedField> marked_fields(const Value& object) {
  std::vector<MarkedField> found;
  collect_marked(object, nullptr, found);
  return found;
}

Value redact(const Value& value) {
  if (value.is_unknown() || value.is_sensitive()) return {};
  const auto redact_child = [](auto /*place*/, const Value& child) { return redact(child); };
  if (value.is_map()) return rewrite_entries(value, redact_child);
  if (value.is_list()) return rewrite_items(value, redact_child);
  return value.is_plain() ? value : display(value);
}

}  // namespace chartplan::manifest
