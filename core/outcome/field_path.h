// From the name that a verdict gives a field to a path that is safe to show.
#pragma once

#include <string_view>

#include "core/manifest/path.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// Takes the field of a cause or of a conflict. The path goes as far as the object has that field and may be shown: it
// ends at a collection that is sensitive or unknown.
manifest::Path path_to(std::string_view field, const Value& object);

}  // namespace chartplan::outcome
