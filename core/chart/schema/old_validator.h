// How the validator that Helm had up to 3.18.4 reads a schema, where that is not as draft 7 says.
#pragma once

#include <optional>
#include <string_view>

#include "core/chart/schema/keywords.h"

namespace chartplan::chart::schema {

// Nothing unless `$schema` names draft 4, 6 or 7, and does so by HTTP.
std::optional<Draft> old_draft_of(const Value& schema);

// Whether it neither checks nor applies this keyword of the schema.
bool old_validator_skips(const Value& schema, std::string_view keyword);

}  // namespace chartplan::chart::schema
