// A YAML or JSON text: read, typed and written again. The quick reader must agree with libyaml, or decline.
#include "core/yaml/yaml.h"

#include "core/base/strings.h"
#include "core/yaml/everyday/everyday.h"
#include "tests/fuzz/target.h"

namespace chartplan::fuzz {
namespace {

// The quick reader declines a text with a carriage return, so libyaml reads that.
template <typename Read>
void require_agreement(std::string_view input, const Value& quick, Read read) {
  std::optional<Value> thorough;
  const std::string refusal = attempt([&] { thorough = read(concat("\r\n", input)); });
  require(thorough ? identical(quick, *thorough) : contains(refusal, "the limit `"), "the two readers agree");
}

}  // namespace

void try_input(std::string_view input) {
  if (const auto document = yaml::read_everyday(input)) require_agreement(input, *document, yaml::read);
  if (const auto documents = yaml::read_all_everyday(input)) {
    require_agreement(input, Value::of_list(*documents),
                      [](std::string_view text) { return Value::of_list(yaml::read_all(text)); });
  }
  attempt([&] { yaml::write_json(yaml::read_json(input, yaml::JsonNumbers::keep_integers)); });
  for (const Value& document : yaml::read_all(input)) {
    yaml::write(document);
    yaml::write_pretty(document);
  }
}

}  // namespace chartplan::fuzz
