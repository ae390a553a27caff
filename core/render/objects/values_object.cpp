// The methods of .Values, which the dot and .Template have too. They hide keys of the same names.
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/tables.h"
#include "core/render/objects/objects.h"
#include "core/render/objects/package_type.h"
#include "core/value/marks.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"

namespace chartplan::render {
namespace {

Value values_yaml(const Value& self, std::span<const Value> /*arguments*/) {
  const Marks marks = marks_of(self);
  if (marks.holes) return derive_unknown("YAML", {&self, 1}, UnknownType::string);
  return marks.secrets ? mark_sensitive(yaml::write(reveal(self))) : Value(yaml::write(self));
}

Value values_table(const Value& self, std::span<const Value> arguments) {
  Value table = chart::entry_at(self, arguments[0].string()).value_or(Value());
  if (table.is_map()) return table.viewed_as(self.view());
  if (chart::may_become(table, Kind::map)) return table;
  throw Error(ErrorCode::template_execution, concat(go_quote(arguments[0].string()), " is not a table"));
}

Value values_path_value(const Value& self, std::span<const Value> arguments) {
  const auto value = chart::entry_at(self, arguments[0].string());
  if (value && !value->is_map() && !arguments[0].string().empty()) return *value;
  throw Error(ErrorCode::template_execution, concat(go_quote(arguments[0].string()), " is not a value"));
}

Value values_as_map(const Value& self, std::span<const Value> /*arguments*/) { return self.viewed_as(nullptr); }

}  // namespace

Value with_values_methods(const Value& map, const HelmVersion& helm) {
  static const PackageType type({"PACKAGE.Values",
                                 Kind::nil,
                                 {
                                     {"AsMap", {}, values_as_map},
                                     {"PathValue", {Param::string}, values_path_value},
                                     {"Table", {Param::string}, values_table},
                                     {"YAML", {}, values_yaml},
                                 }});
  return map.viewed_as(&type.in(helm));
}

}  // namespace chartplan::render
