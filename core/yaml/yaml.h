// YAML and JSON in Helm's dialect. Everything here works on plain values; marked.h adds holes and secrets.
// Faults are thrown as `yaml`, with the line where it is known, and with Helm's wording where templates can see it:
// an Error's message is the text that fromYaml or fromJson shows. Writers take no holes or secrets.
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

// As read() and read_all(), for manifests: an integer that a float64 would round is an int64, as it is for Kubernetes.
// Never write to what they give, which may be sealed and shared.
Value read_manifest(std::string_view text);
std::vector<Value> read_manifests(std::string_view text);

// Whether an unquoted scalar is read as a string, and not as nil, a boolean or a number.
bool reads_as_string(std::string_view plain_scalar);

// As toYaml and toYamlPretty write, with the final line break.
std::string write(const Value& value);
std::string write_pretty(const Value& value);

// As Go's encoding/json.
enum class JsonNumbers : std::uint8_t {
  floats,
  keep_integers,        // as Kubernetes does: a number with no point or exponent is an int64, if it fits one
  keep_large_integers,  // only those that a float64 would round
};
Value read_json(std::string_view text, JsonNumbers numbers = JsonNumbers::floats);
struct JsonStyle {
  bool indent = false;  // by two spaces
  bool escape_html = true;
};
std::string write_json(const Value& value, JsonStyle style = {});

}  // namespace chartplan::yaml
