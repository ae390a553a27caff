// The keywords of each draft, and the arguments that the draft's metaschema allows them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::chart::schema {

enum class Draft : std::uint8_t { v4, v6, v7, v2019, v2020 };

// The draft whose metaschema is at this URL.
std::optional<Draft> draft_at(std::string_view url);

// In the order in which Helm reports them.
enum class Keyword : std::uint8_t {
  // If one of these four fails, the rest of its schema is not tried.
  type,
  const_,
  enum_,
  format,

  ref,

  min_properties,
  max_properties,
  required,
  dependencies,
  properties,
  pattern_properties,
  additional_properties,
  property_names,
  dependent_schemas,
  dependent_required,

  min_items,
  max_items,
  unique_items,
  prefix_items,
  items,
  additional_items,
  contains,

  min_length,
  max_length,
  pattern,

  minimum,
  maximum,
  exclusive_minimum,
  exclusive_maximum,
  multiple_of,

  recursive_ref,
  dynamic_ref,
  not_,
  all_of,
  any_of,
  one_of,
  if_,
  then,
  else_,

  unevaluated_properties,
  unevaluated_items,

  none,  // it says nothing about values, or is read along with another keyword
};

// The kind of value that a keyword is about; `floating` for any number, and `unknown` for every kind.
Kind subject_of(Keyword keyword);

enum class Shape : std::uint8_t {
  anything,
  boolean,
  number,
  positive_number,
  count,
  string,
  regex,
  uri,
  uri_reference,
  base_uri,
  anchor,
  list,
  choices,
  types,
  names,
  names_by_name,
  flags_by_uri,
  // The rest hold schemas.
  schema,
  schema_or_boolean,  // for draft 4, which has no boolean schemas
  schemas,
  schema_or_schemas,
  schemas_by_name,
  schemas_or_names_by_name,
};

struct KeywordSpec {
  std::string_view name;
  Shape shape;
  Keyword keyword = Keyword::none;
  Draft first = Draft::v4;
  Draft last = Draft::v2020;
};

// Null if the draft has no such keyword.
const KeywordSpec* find_keyword(std::string_view name, Draft draft);

}  // namespace chartplan::chart::schema
