// What a metaschema asks of a keyword's argument. Checking that directly is far quicker than applying the metaschema.
#pragma once

#include <string_view>

#include "core/chart/schema/keywords.h"

namespace chartplan::chart::schema {

// What the argument should be, for an error message; empty if it is fine. Schemas inside it are not looked at.
std::string_view unmet_shape(Shape shape, const Value& argument, Draft draft);

}  // namespace chartplan::chart::schema
