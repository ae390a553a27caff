// A schema, then a line of "---" and the values in JSON. The schema is tried on unknown and secret values too.
#include "core/chart/schema/schema.h"

#include "tests/fuzz/marked_values.h"

void chartplan::fuzz::try_input(std::string_view input) {
  static const Value marked = marked_values();
  const std::vector<std::string_view> parts = split(input, "\n---\n");
  require_discretion(input, chart::schema::validate(parts.front(), marked).violations);
  chart::schema::validate(parts.front(), yaml::read_json(parts.back()));
}
