// Lines, each an argument of --set or of a relative. --set-file differs only in that it opens what it has parsed.
#include "core/base/strings.h"
#include "core/chart/values/set_expression.h"
#include "core/yaml/yaml.h"
#include "tests/fuzz/target.h"

void chartplan::fuzz::try_input(std::string_view input) {
  using enum chart::SetForm;
  const HelmVersion& helm = helm_versions()[input.size() % helm_versions().size()];
  for (const chart::SetForm form : {json, typed, string, literal}) {
    const Value values = Value::of_map();
    for (const std::string_view line : split(input, "\n")) {
      attempt([&] { chart::apply_set(values.map(), line, form, helm); });
    }
    yaml::write_json(values);
  }
}
