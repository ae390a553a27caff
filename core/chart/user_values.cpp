#include "core/chart/user_values.h"

#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/document.h"
#include "core/chart/values/merge.h"
#include "core/chart/values/path.h"
#include "core/chart/values/secret_marker.h"
#include "core/chart/values/set_expression.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

void add_document(Value& values, const ValuesDocument& document, const HelmVersion& helm) {
  if (document.is_unknown) {
    const Value hole = make_unknown({Source::Kind::input, document.name}, UnknownType::map);
    const std::array layers{values, document.is_sensitive ? mark_sensitive(hole) : hole};
    values = opened(derive_unknown("override", layers, UnknownType::map));
    return;
  }
  const std::vector<Value> maps =
      document.parsed.is_nil() ? read_values(document.text, document.name, helm) : std::vector{document.parsed};
  for (const Value& map : maps) {
    check_is_map(map, document.name);
    override_values(values.map(), (document.is_sensitive ? mark_sensitive(map) : map).map());
  }
}

void naming_source(const std::string& source, const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::values) throw;
    throw Error(ErrorCode::values, concat(source, ": ", error.message()));
  }
}

// Only the text before the first `=` is certain not to be a value.
std::string name_of_expression(std::string_view flag, std::size_t index, std::string_view expression) {
  const std::size_t key_end = expression.find_first_of("={");
  if (key_end == std::string_view::npos || expression[key_end] != '=') return concat(flag, " number ", index + 1);
  return concat(flag, ' ', expression.substr(0, key_end), "=...");
}

}  // namespace

Value merge_user_values(const ValueSources& sources, const HelmVersion& helm) {
  Value values = Value::of_map();
  for (const ValuesDocument& document : sources.documents) add_document(values, document, helm);

  const auto set_each = [&](const std::vector<std::string>& expressions, SetForm form, std::string_view flag) {
    for (std::size_t i = 0; i < expressions.size(); ++i) {
      naming_source(name_of_expression(flag, i, expressions[i]),
                    [&] { apply_set(values.map(), expressions[i], form, helm); });
    }
  };
  set_each(sources.set_json, SetForm::json, "--set-json");
  set_each(sources.set, SetForm::typed, "--set");
  set_each(sources.set_string, SetForm::string, "--set-string");
  set_each(sources.set_file, SetForm::file, "--set-file");
  set_each(sources.set_literal, SetForm::literal, "--set-literal");

  for (const Placement& placement : sources.placements) {
    const Assignment assignment{parse_path(placement.path), placement.value};
    naming_source(concat("the value for ", go_quote(placement.path)), [&] { assign(values.map(), assignment); });
  }
  return SecretMarker(sources.secrecy).apply(values);
}

}  // namespace chartplan::chart
