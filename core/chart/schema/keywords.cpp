#include "core/chart/schema/keywords.h"

#include <algorithm>
#include <array>

#include "core/base/scan.h"

namespace chartplan::chart::schema {
namespace {

constexpr auto keyword_specs = [] {
  using enum Draft;
  using K = Keyword;
  using S = Shape;
  return std::to_array<KeywordSpec>({
      {"$anchor", S::anchor, K::none, v2019},
      {"$comment", S::string, K::none, v7},
      {"$defs", S::schemas_by_name, K::none, v2019},
      {"$dynamicAnchor", S::anchor, K::none, v2020},
      {"$dynamicRef", S::uri_reference, K::dynamic_ref, v2020},
      {"$id", S::uri_reference, K::none, v6, v7},
      {"$id", S::base_uri, K::none, v2019},
      {"$recursiveAnchor", S::boolean, K::none, v2019, v2019},
      {"$recursiveAnchor", S::anchor, K::none, v2020},
      {"$recursiveRef", S::uri_reference, K::recursive_ref, v2019},
      {"$ref", S::string, K::ref, v4, v4},
      {"$ref", S::uri_reference, K::ref, v6},
      {"$schema", S::uri},
      {"$vocabulary", S::flags_by_uri, K::none, v2019},
      {"additionalItems", S::schema_or_boolean, K::additional_items, v4, v2019},
      {"additionalProperties", S::schema_or_boolean, K::additional_properties},
      {"allOf", S::schemas, K::all_of},
      {"anyOf", S::schemas, K::any_of},
      {"const", S::anything, K::const_, v6},
      {"contains", S::schema, K::contains, v6},
      {"contentEncoding", S::string, K::none, v7},
      {"contentMediaType", S::string, K::none, v7},
      {"contentSchema", S::schema, K::none, v2019},
      {"definitions", S::schemas_by_name},
      {"dependencies", S::schemas_or_names_by_name, K::dependencies},
      {"dependentRequired", S::names_by_name, K::dependent_required, v2019},
      {"dependentSchemas", S::schemas_by_name, K::dependent_schemas, v2019},
      {"deprecated", S::boolean, K::none, v2019},
      {"description", S::string},
      {"else", S::schema, K::else_, v7},
      {"enum", S::choices, K::enum_, v4, v7},
      {"enum", S::list, K::enum_, v2019},
      {"examples", S::list, K::none, v7},
      {"exclusiveMaximum", S::boolean, K::none, v4, v4},
      {"exclusiveMaximum", S::number, K::exclusive_maximum, v6},
      {"exclusiveMinimum", S::boolean, K::none, v4, v4},
      {"exclusiveMinimum", S::number, K::exclusive_minimum, v6},
      {"format", S::string, K::format, v4, v7},
      {"format", S::string, K::none, v2019},
      {"id", S::string, K::none, v4, v4},
      {"if", S::schema, K::if_, v7},
      {"items", S::schema_or_schemas, K::items, v4, v2019},
      {"items", S::schema, K::items, v2020},
      {"maxContains", S::count, K::none, v2019},
      {"maxItems", S::count, K::max_items},
      {"maxLength", S::count, K::max_length},
      {"maxProperties", S::count, K::max_properties},
      {"maximum", S::number, K::maximum},
      {"minContains", S::count, K::none, v2019},
      {"minItems", S::count, K::min_items},
      {"minLength", S::count, K::min_length},
      {"minProperties", S::count, K::min_properties},
      {"minimum", S::number, K::minimum},
      {"multipleOf", S::positive_number, K::multiple_of},
      {"not", S::schema, K::not_},
      {"oneOf", S::schemas, K::one_of},
      {"pattern", S::regex, K::pattern},
      {"patternProperties", S::schemas_by_name, K::pattern_properties},
      {"prefixItems", S::schemas, K::prefix_items, v2020},
      {"properties", S::schemas_by_name, K::properties},
      {"propertyNames", S::schema, K::property_names, v6},
      {"readOnly", S::boolean, K::none, v7},
      {"required", S::names, K::required},
      {"then", S::schema, K::then, v7},
      {"title", S::string},
      {"type", S::types, K::type},
      {"unevaluatedItems", S::schema, K::unevaluated_items, v2019},
      {"unevaluatedProperties", S::schema, K::unevaluated_properties, v2019},
      {"uniqueItems", S::boolean, K::unique_items},
      {"writeOnly", S::boolean, K::none, v7},
  });
}();
static_assert(std::ranges::is_sorted(keyword_specs, {}, &KeywordSpec::name));

}  // namespace

std::optional<Draft> draft_at(std::string_view url) {
  if (url.ends_with('#')) url.remove_suffix(1);
  if (!take_prefix(url, "http://")) take_prefix(url, "https://");
  if (!take_prefix(url, "json-schema.org/")) return std::nullopt;
  if (url == "schema" || url == "draft/2020-12/schema") return Draft::v2020;
  if (url == "draft/2019-09/schema") return Draft::v2019;
  if (url == "draft-07/schema") return Draft::v7;
  if (url == "draft-06/schema") return Draft::v6;
  if (url == "draft-04/schema") return Draft::v4;
  return std::nullopt;
}

Kind subject_of(Keyword keyword) {
  const auto is_within = [keyword](Keyword first, Keyword last) { return keyword >= first && keyword <= last; };
  using enum Keyword;
  if (is_within(min_properties, dependent_required) || keyword == unevaluated_properties) return Kind::map;
  if (is_within(min_items, contains) || keyword == unevaluated_items) return Kind::list;
  if (is_within(min_length, pattern) || keyword == format) return Kind::string;
  if (is_within(minimum, multiple_of)) return Kind::floating;
  return Kind::unknown;
}

const KeywordSpec* find_keyword(std::string_view name, Draft draft) {
  for (const KeywordSpec& spec : std::ranges::equal_range(keyword_specs, name, {}, &KeywordSpec::name)) {
    if (draft >= spec.first && draft <= spec.last) return &spec;
  }
  return nullptr;
}

}  // namespace chartplan::chart::schema
