// Values for templates to work on: some of each kind, an unknown of each type, and a secret.
#pragma once

#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"
#include "tests/fuzz/target.h"

namespace chartplan::fuzz {

constexpr std::string_view secret = "hunter2-Zq";

// The plain ones have the names of tests/functions/dot.yaml, whose cases are seeds.
inline Value marked_values() {
  Value values = yaml::read_json(R"({"text": "hello world", "blank": "", "whole": 3, "half": 2.5, "true": true,
    "null": null, "letters": ["a", "b"], "mixed": [1, "two", null, [3], {"four": 4}], "map": {"a": 1, "inner": {}}})");
  const auto add = [&](const char* name, UnknownType type) {
    values.map().set(name, make_unknown({Source::Kind::input, name}, type));
  };
  add("s", UnknownType::string);
  add("e", UnknownType::string_or_empty);
  add("b", UnknownType::boolean);
  add("n", UnknownType::number);
  add("l", UnknownType::list);
  add("m", UnknownType::map);
  add("a", UnknownType::any);
  values.map().set("p", mark_sensitive(secret));
  return values;
}

// libFuzzer learns the strings that it sees compared, so an input may spell the secret itself.
inline void require_discretion(std::string_view input, std::string_view shown) {
  require(!contains(shown, secret) || contains(input, secret.substr(1, 4)), "no secret is shown");
}

}  // namespace chartplan::fuzz
