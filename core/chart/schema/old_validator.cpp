#include "core/chart/schema/old_validator.h"

#include <algorithm>
#include <initializer_list>

namespace chartplan::chart::schema {

std::optional<Draft> old_draft_of(const Value& schema) {
  const std::string_view url = schema["$schema"].string_or();
  return url.starts_with("http://json-schema.org/draft-") ? draft_at(url) : std::nullopt;
}

bool old_validator_skips(const Value& schema, std::string_view keyword) {
  const auto is_among = [keyword](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, keyword) > 0;
  };
  if (schema["$ref"].is_string()) return !is_among({"$ref", "definitions", "description", "title"});
  if (is_among({"$comment", "$schema", "contentEncoding", "contentMediaType", "examples", "readOnly", "writeOnly"})) {
    return true;
  }
  const Value& argument = schema[keyword];
  if (keyword == "$id") return argument.is_string();
  return argument.is_list() && argument.items().empty() &&
         is_among({"allOf", "anyOf", "enum", "items", "oneOf", "required", "type"});
}

}  // namespace chartplan::chart::schema
