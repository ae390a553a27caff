// A YAML or JSON text: read, typed and written again. The quick reader must agree with libyaml, or decline.
#include "core/yaml/yaml.h"

#include "core/base/strings.h"
#include "core/yaml/everyday/everyday.h"
#include "tests/fuzz/target.h"

void chartplan::fuzz::try_input(std::string_view input) {
  if (const std::optional<Value> quick = yaml::read_everyday(input)) {
    // The quick reader declines a text with a carriage return.
    std::optional<Value> thorough;
    const std::string refusal = attempt([&] { thorough = yaml::read(concat("\r\n", input)); });
    require(thorough ? identical(*quick, *thorough) : contains(refusal, "the limit `"), "the two readers agree");
  }
  attempt([&] { yaml::write_json(yaml::read_json(input, yaml::JsonNumbers::keep_integers)); });
  for (const Value& document : yaml::read_all(input)) {
    yaml::write(document);
    yaml::write_pretty(document);
  }
}
