#include "core/chart/values/document.h"

#include <array>

#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/fields.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {
namespace {

// The reader's wording, but for the messages that quote the text.
std::string_view discreet(std::string_view message) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> replacements{{
      {"unknown anchor", "an alias has no anchor; quote a string that starts with *"},
      {"contains itself", "an alias stands inside its own anchor"},
      {"cannot decode", "a value does not fit its tag; quote a string that starts with !"},
      {"map key", "a key is null, a list or a map; quote a string that starts with {"},
      {"unsupported", "a number is infinite or not a number"},
  }};
  for (const auto& [part, replacement] : replacements) {
    if (contains(message, part)) return replacement;
  }
  take_prefix(message, "error converting YAML to JSON: ");
  take_prefix(message, "yaml: ");
  if (take_prefix(message, "line ")) message.remove_prefix(message.find(' ') + 1);  // the location has it
  return message;
}

// The line break in the text's own encoding.
std::string_view line_break_of(std::string_view text) {
  if (text.starts_with("\xFF\xFE")) return {"\n\0", 2};
  if (text.starts_with("\xFE\xFF")) return {"\0\n", 2};
  return "\n";
}

std::vector<Value> read_documents(std::string_view text, const HelmVersion& helm) {
  // It shows in a block scalar that ends the file.
  const std::string_view line_break = line_break_of(text);
  if (helm.reads_values_by_line && !text.ends_with(line_break)) return yaml::read_all(concat(text, line_break));
  return yaml::read_all(text);
}

}  // namespace

std::vector<Value> read_values(std::string_view text, const std::string& name, const HelmVersion& helm) {
  std::vector<Value> documents;
  try {
    documents = read_documents(text, helm);
  } catch (const Error& error) {
    throw Error(error.is_fatal() ? error.code() : ErrorCode::values, std::string(discreet(error.message())),
                {name, error.location().line});
  }
  for (Value& document : documents) {
    if (document.is_nil()) document = Value::of_map();
    check_is_map(document, name);
  }
  return documents;
}

void check_is_map(const Value& document, const std::string& name) {
  if (document.is_map()) return;
  throw Error(ErrorCode::values, concat("values must be a map of keys, not ", describe_kind(document)), {name});
}

}  // namespace chartplan::chart
