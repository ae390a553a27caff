#include "core/outcome/model/decoding.h"

#include <cmath>

#include "core/base/encoding.h"
#include "core/base/flat_map.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/list_items.h"
#include "core/manifest/ownership.h"
#include "core/manifest/quantity.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/model/walk.h"
#include "core/value/marks.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;

// What the value should be, or "" if it is fine.
std::string_view expected_instead(const Value& value, const Schema& schema) {
  const bool is_string = eventual_kind(value) == Kind::string;
  const bool is_whole = value.is_number() && value.number() == std::trunc(value.number());
  if (schema.type == Schema::Type::quantity) {
    const std::optional<std::string> text = text_of(value);
    const bool fits = text ? manifest::Quantity::parse(trim_space(*text)).has_value() : is_string;
    return fits ? "" : "a quantity, such as 500m or 1Gi";
  }
  // A decoder of bytes also takes a list of numbers.
  if (schema.type == Schema::Type::bytes) {
    const std::optional<std::string> text = text_of(value);
    return value.is_list() || (is_string && (!text || from_base64(*text))) ? "" : "base64";
  }
  switch (schema.shape) {
    case Schema::Shape::string: return is_string ? "" : "a string; quote it";
    case Schema::Shape::integer: return is_whole ? "" : "a whole number";
    case Schema::Shape::boolean: return value.is_bool() ? "" : "true or false";
    case Schema::Shape::integer_or_string: return is_whole || is_string ? "" : "a whole number or a string";
    case Schema::Shape::list: return value.is_list() ? "" : "a list";
    case Schema::Shape::map: return value.is_map() ? "" : "a map";
    case Schema::Shape::any: break;
  }
  return "";
}

bool has_wrong_type(const Value& value, const Schema& schema) {
  // What is written around a hole may yet be read as another type.
  if (value.is_nil() || (!manifest::is_collection(value) && has_holes(value))) return false;
  return !expected_instead(value, schema).empty();
}

bool is_undeclared(const Value& value, const Schema& schema) {
  return schema.type == Schema::Type::undeclared && !value.is_unknown();
}

}  // namespace

std::vector<release::Cause> type_faults(const Place& place, const Schema& schema) {
  std::vector<release::Cause> faults;
  const auto visit = [&](const Place& part, const Schema& type) {
    if (!has_wrong_type(part.value, type)) return true;
    faults.push_back(part.cause(concat("must be ", expected_instead(part.value, type))));
    return false;
  };
  walk(place, schema, visit, has_wrong_type);
  return faults;
}

std::vector<release::Cause> unknown_fields(const Place& place, const Schema& schema) {
  std::vector<release::Cause> faults;
  const auto visit = [&](const Place& part, const Schema& type) {
    if (is_undeclared(part.value, type)) faults.push_back(part.cause("is not a field of this kind"));
    return true;
  };
  walk(place, schema, visit, is_undeclared);
  return faults;
}

std::vector<release::Cause> repeated_keys(const Place& place, const Schema& schema) {
  std::vector<release::Cause> faults;
  walk(place, schema, [&](const Place& part, const Schema& type) {
    if (!type.is_merged() || part.value.items().size() < 2) return true;
    FlatSet<std::string> seen;
    for (std::size_t index = 0; index < part.value.items().size(); ++index) {
      const Place item = part.item(index);
      const Value keyed = with_default_keys(item.value, type);
      if (manifest::reveal_key(keyed, type.key_names()) &&
          !seen.add(manifest::element_of_item(keyed, type.key_names()))) {
        faults.push_back(
            item.cause(concat("has the same ", type.key_names().empty() ? "value" : join(type.key_names(), " and "),
                              " as an earlier item")));
      }
    }
    return true;
  });
  return faults;
}

}  // namespace chartplan::outcome
