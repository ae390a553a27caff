#include "core/outcome/field_path.h"

#include <optional>
#include <string>
#include <vector>

#include "core/base/budget.h"
#include "core/base/numbers.h"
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

// What follows `[="value"]` or `[port=80,protocol="TCP"]`. A key that the item leaves to its default matches.
std::optional<std::string_view> after_item(std::string_view field, const Value& item) {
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

// By `[0]`, or by the item's keys.
std::optional<Descent> descend_to_item(std::string_view field, std::span<const Value> items,
                                       const manifest::Schema& schema) {
  const auto to = [&](std::size_t index, std::string_view rest) {
    return Descent{manifest::step_to_item(index, items[index], schema.key_names()), &items[index], &schema.item(),
                   rest};
  };
  if (!field.starts_with('[')) return std::nullopt;
  std::string_view rest = field;
  if (const auto index = parse_uint(field.substr(1, field.find(']') - 1), 10);
      index && skip(rest, concat('[', *index, ']')))
    return *index < items.size() ? std::optional(to(*index, rest)) : std::nullopt;
  for (std::size_t index = 0; index < items.size(); ++index) {
    spend_steps();
    if (const auto after = after_item(field, items[index])) return to(index, *after);
  }
  return std::nullopt;
}

// By `.key` or `[key]`. A key may itself hold dots, so only the object can tell where it ends: the longest wins.
std::optional<Descent> descend_to_entry(std::string_view field, const Map& map, const manifest::Schema& schema) {
  const bool is_bracketed = field.starts_with('[');
  if (!is_bracketed && !field.starts_with('.')) return std::nullopt;
  for (std::size_t end = field.size(); end > 0; --end) {
    std::string_view rest = field.substr(end);
    if (is_bracketed ? !skip(rest, "]") : !rest.empty() && rest[0] != '.' && rest[0] != '[') continue;
    const std::string_view key = field.substr(1, end - 1);
    if (const Value* child = map.find(key)) return Descent{{.key = std::string(key)}, child, &schema.field(key), rest};
  }
  return std::nullopt;
}

std::optional<Descent> descend(std::string_view field, const Value& value, const manifest::Schema& schema) {
  if (!value.is_plain()) return std::nullopt;
  return value.is_map() ? descend_to_entry(field, value.map(), schema) : descend_to_item(field, value.items(), schema);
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
