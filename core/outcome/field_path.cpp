#include "core/outcome/field_path.h"

#include <optional>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::outcome {
namespace {

bool skip(std::string_view& text, std::string_view lead) {
  if (!text.starts_with(lead)) return false;
  text.remove_prefix(lead.size());
  return true;
}

// What follows `.key` or `[key]`. A key may itself hold dots, so only the object can tell where it ends.
std::optional<std::string_view> after_key(std::string_view field, std::string_view key) {
  if (skip(field, concat('[', key, ']'))) return field;
  if (skip(field, concat('.', key)) && (field.empty() || field.front() == '.' || field.front() == '[')) return field;
  return std::nullopt;
}

// What follows `[0]`, `[="value"]` or `[port=80,protocol="TCP"]`. A key that the item leaves to its default matches.
std::optional<std::string_view> after_item(std::string_view field, std::size_t index, const Value& item) {
  if (skip(field, concat('[', index, ']'))) return field;
  if (!skip(field, "[")) return std::nullopt;
  bool has_match = false;
  do {
    const std::string_view name = field.substr(0, field.find('='));
    if (!skip(field, concat(name, '='))) return std::nullopt;
    const Value& key = name.empty() ? item : item[name];
    if (key.is_nil()) {
      field.remove_prefix(std::min(field.find_first_of(",]"), field.size()));
    } else if (has_holes(key) || !skip(field, yaml::write_json(reveal(key), {.escape_html = false}))) {
      return std::nullopt;
    }
    has_match = has_match || !key.is_nil();
  } while (skip(field, ","));
  return has_match && skip(field, "]") ? std::optional(field) : std::nullopt;
}

struct Descent {
  manifest::Step step;
  const Value* value;
  const manifest::Schema* schema;
  std::string_view rest;
};

std::optional<Descent> descend(std::string_view field, const Value& value, const manifest::Schema& schema) {
  if (!value.is_plain()) return std::nullopt;
  for (std::size_t index = 0; index < value.items().size(); ++index) {
    const Value& item = value.items()[index];
    if (const auto rest = after_item(field, index, item)) {
      return Descent{manifest::step_to_item(index, item, schema.key_names()), &item, &schema.item(), *rest};
    }
  }
  std::optional<Descent> longest;  // keys are sorted, so a longer match comes later
  for (const auto& [key, child] : entries_of(value)) {
    if (const auto rest = after_key(field, key.string())) {
      longest = {{.key = std::string(key.string())}, &child, &schema.field(key.string()), *rest};
    }
  }
  return longest;
}

}  // namespace

manifest::Path path_to(std::string_view field, const Value& object) {
  const std::string whole = concat(field.starts_with('.') ? "" : ".", field);
  manifest::Path path;
  for (auto at = descend(whole, object, manifest::schema_of(object)); at;
       at = descend(at->rest, *at->value, *at->schema)) {
    path.push_back(at->step);
  }
  return path;
}

}  // namespace chartplan::outcome
