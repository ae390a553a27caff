// JSON or YAML inside a string, such as a dashboard or a configuration file in a ConfigMap, read for its structure.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/plan/plan.h"

namespace chartplan::report {

// Unset unless the text is a JSON object or array.
std::optional<Value> read_embedded_json(std::string_view text);

struct EmbeddedChange {
  bool is_json = false;
  Value after;
  std::vector<plan::FieldChange> fields;  // none if only the layout or the order of keys differs
};

// Unset unless both texts are maps or lists in one language. The program that reads a YAML file may not read it as
// Helm does, so it is also unset if a word changes that the fields do not show: a comment, or 1.10 for 1.1.
std::optional<EmbeddedChange> compare_embedded(std::string_view before, std::string_view after);

}  // namespace chartplan::report
