#include "core/outcome/field_path.h"

#include <algorithm>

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

const Value& key_of(const Value& item, std::string_view name) { return name.empty() ? item : item.revealed()[name]; }

std::string json_of(const Value& key) { return yaml::write_json(reveal(key), {.escape_html = false}); }

// What follows `[="value"]` or `[port=80,protocol="TCP"]`. A key that the item leaves to its default matches.
std::optional<std::string_view> after_item(std::string_view field, const Value& item) {
  if (!skip(field, "[")) return std::nullopt;
  bool has_match = false;
  do {
    const std::string_view name = field.substr(0, field.find('='));
    if (!skip(field, concat(name, '='))) return std::nullopt;
    const Value& key = key_of(item, name);
    if (key.is_nil()) {
      field.remove_prefix(std::min(field.find_first_of(",]"), field.size()));
    } else if (has_holes(key) || !skip(field, json_of(key))) {
      return std::nullopt;
    }
    has_match = has_match || !key.is_nil();
  } while (skip(field, ","));
  return has_match && skip(field, "]") ? std::optional(field) : std::nullopt;
}

}  // namespace

struct FieldPaths::Descent {
  manifest::Step step;
  const Value* value;
  const manifest::Schema* schema;
  std::string_view rest;
};

// The items that may have the first key that stands in the brackets. Its text may itself hold a comma or a bracket.
std::set<std::size_t> FieldPaths::candidates(std::string_view field, const List& items) {
  const std::size_t equals = field.find('=');
  if (equals == std::string_view::npos) return {};
  const std::string_view name = field.substr(1, equals - 1);
  const auto [list, is_new] = lists_.try_emplace({&items, std::string(name)});
  for (std::size_t index = 0; is_new && index < items.size(); ++index) {
    spend_steps();
    const Value& key = key_of(items[index], name);
    if (!has_holes(key)) list->second.emplace(key.is_nil() ? "" : json_of(key), index);
  }
  std::set<std::size_t> found;
  for (std::size_t end = equals + 1; end != std::string_view::npos; end = field.find_first_of(",]", end + 1)) {
    const auto [first, last] = list->second.equal_range(field.substr(equals + 1, end - equals - 1));
    std::for_each(first, last, [&](const auto& item) { found.insert(item.second); });
  }
  spend_steps(found.size());
  return found;
}

// By `[0]`, or by the item's keys.
auto FieldPaths::descend_to_item(std::string_view field, const List& items, const manifest::Schema& schema)
    -> std::optional<Descent> {
  const auto to = [&](std::size_t index, std::string_view rest) {
    return Descent{manifest::step_to_item(index, items[index], schema.key_names()), &items[index], &schema.item(),
                   rest};
  };
  if (!field.starts_with('[')) return std::nullopt;
  std::string_view rest = field;
  if (const auto index = parse_uint(field.substr(1, field.find(']') - 1), 10);
      index && skip(rest, concat('[', *index, ']')))
    return *index < items.size() ? std::optional(to(*index, rest)) : std::nullopt;
  for (const std::size_t index : candidates(field, items)) {
    if (const auto after = after_item(field, items[index])) return to(index, *after);
  }
  return std::nullopt;
}

// By `.key` or `[key]`. A key may itself hold dots, so only the object can tell where it ends: the longest wins.
auto FieldPaths::descend_to_entry(std::string_view field, const Map& map, const manifest::Schema& schema)
    -> std::optional<Descent> {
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

auto FieldPaths::descend(std::string_view field, const Value& value, const manifest::Schema& schema)
    -> std::optional<Descent> {
  if (!value.is_plain() || !manifest::is_collection(value)) return std::nullopt;
  return value.is_map() ? descend_to_entry(field, value.map(), schema) : descend_to_item(field, value.list(), schema);
}

manifest::Path FieldPaths::to(std::string_view field) {
  const std::string whole = concat(field.starts_with('.') ? "" : ".", field);
  manifest::Path path;
  for (auto at = descend(whole, object_, manifest::schema_of(object_)); at;
       at = descend(at->rest, *at->value, *at->schema)) {
    path.push_back(at->step);
  }
  return path;
}

}  // namespace chartplan::outcome
