#include "core/manifest/guessed_secrets.h"

#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/diff.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

Value mark_found(const Value& scalar, const SecretSearch& secrets) {
  if (scalar.is_sensitive()) return scalar;
  if (eventual_kind(scalar) == Kind::string) return mark_ranges(scalar, secrets.find(shown_text(scalar).bytes));
  return scalar.is_number() && secrets.finds_any(reveal_scalar(scalar).value_or("")) ? mark_sensitive(scalar) : scalar;
}

std::vector<std::string> masked_lines(const Value& string) {
  const std::string shown = display(string);
  std::vector<std::string> lines;
  for (const std::string_view line : split(shown, "\n")) {
    if (contains(line, sensitive_label)) lines.emplace_back(line);
  }
  return lines;
}

Value mark_all_found(const Value& value, const SecretSearch& secrets) {
  const auto mark = [&](auto /*place*/, const Value& child) { return mark_all_found(child, secrets); };
  if (is_public_map(value)) return rewrite_entries(value, mark);
  return is_public_list(value) ? rewrite_items(value, mark) : mark_found(value, secrets);
}

}  // namespace

Value mark_texts_like(const Value& object, const Value& next, const SecretSearch& secrets) {
  if (is_public_map(object) && is_public_map(next)) {
    return rewrite_entries(
        object, [&](std::string_view key, const Value& child) { return mark_texts_like(child, next[key], secrets); });
  }
  if (is_public_list(object) && is_public_list(next)) {
    return rewrite_items(object, [&](std::size_t index, const Value& item) {
      return index < next.items().size() ? mark_texts_like(item, next.items()[index], secrets) : item;
    });
  }
  if (!object.is_plain() || !object.is_string() || !is_secret_in_part(next)) return object;
  const Value marked = mark_found(object, secrets.except_public_in(next));
  return masked_lines(marked) == masked_lines(next) ? marked : object;
}

Value mark_texts(const Value& object, const Value& next, const SecretSearch& secrets) {
  if (!is_public_map(object)) return object;
  const SecretSearch hidden = secrets.except_public_in(next);
  return rewrite_entries(object, [&](std::string_view key, const Value& child) {
    if (key == "apiVersion" || key == "kind") return child;
    if (key != "metadata" || !is_public_map(child)) return mark_all_found(child, hidden);
    return rewrite_entries(child, [&](std::string_view name, const Value& field) {
      return name == "name" || name == "namespace" ? field : mark_all_found(field, hidden);
    });
  });
}

}  // namespace chartplan::manifest
