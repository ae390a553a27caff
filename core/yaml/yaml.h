// YAML and JSON in Helm's dialect. Everything here works on plain values; marked.h adds holes and secrets.
// Faults are thrown as `yaml`, with the line where it is known, and with Helm's wording where templates can see it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::yaml {

// The first document, or nil if there is none. Every number is a float64, and every key a string.
Value read(std::string_view text);

// Every document, empty ones as nil.
std::vector<Value> read_all(std::string_view text);

// As toYaml and toYamlPretty write, with the final line break.
std::string write(const Value& value);
std::string write_pretty(const Value& value);

// As Go's encoding/json. Every number is read as a float64. Writing ignores the sensitive mark of a value.
Value read_json(std::string_view text);
struct JsonStyle {
  bool indent = false;  // by two spaces
  bool escape_html = true;
};
std::string write_json(const Value& value, JsonStyle style = {});

}  // namespace chartplan::yaml
