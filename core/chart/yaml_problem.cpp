#include "core/chart/yaml_problem.h"

#include <array>

#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::chart {

std::string yaml_problem(const Error& error) {
  if (error.code() != ErrorCode::yaml) return error.message();
  std::string_view message = error.message();
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> replacements{{
      {"unknown anchor", "an alias has no anchor; quote a string that starts with *"},
      {"contains itself", "an alias stands inside its own anchor"},
      {"cannot decode", "a value does not fit its tag; quote a string that starts with !"},
      {"map key", "a key is null, a list or a map; quote a string that starts with {"},
      {"unsupported", "a number is infinite or not a number"},
      {"cannot start any token", "a tab indents the line, or an unquoted string starts with `, @ or %"},
      {"mapping values are not allowed",
       "a key cannot stand here; check the indentation and the plain space after each colon, or quote the string"},
  }};
  for (const auto& [part, replacement] : replacements) {
    if (contains(message, part)) return std::string(replacement);
  }
  take_prefix(message, "error converting YAML to JSON: ");
  take_prefix(message, "yaml: ");
  if (take_prefix(message, "line ")) message.remove_prefix(message.find(' ') + 1);  // the location has it
  return std::string(message);
}

}  // namespace chartplan::chart
