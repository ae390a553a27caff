#include "core/template/arguments.h"

#include "core/base/strings.h"
#include "core/value/hole.h"

namespace chartplan::tmpl {
namespace {

struct ParamType {
  std::string_view name;
  Kind kind;
  IntType int_type = IntType::int_;
};

constexpr ParamType type_of(Param param) {
  switch (param) {
    case Param::boolean: return {"bool", Kind::boolean};
    case Param::int_: return {"int", Kind::integer};
    case Param::int64: return {"int64", Kind::integer, IntType::int64};
    case Param::uint32: return {"uint32", Kind::integer, IntType::uint32};
    case Param::float64: return {"float64", Kind::floating};
    case Param::string: return {"string", Kind::string};
    case Param::list: return {"[]interface {}", Kind::list};
    case Param::map: return {"map[string]interface {}", Kind::map};
    case Param::object: return {"a struct", Kind::object};
    case Param::any: break;
  }
  return {"interface {}", Kind::unknown};
}

bool holds_anything(const GoType* collection) { return collection == nullptr || collection->element == Kind::nil; }

bool fits(const Value& value, const ParamType& type) {
  const Kind kind = eventual_kind(value);
  if (value.is_unknown()) {
    return kind == Kind::unknown || kind == type.kind || (kind == Kind::floating && type.kind == Kind::integer);
  }
  if (kind != type.kind) return false;
  if (kind == Kind::integer) return value.int_type() == type.int_type;
  if (kind == Kind::list) return holds_anything(value.revealed().list().type());
  return kind != Kind::map || holds_anything(value.revealed().map().type());
}

std::string_view name_of_type(const Value& value) {
  if (value.is_unknown()) return "an unknown that was declared with another type";
  return value.is_nil() ? "interface {}" : type_name(value);
}

}  // namespace

void check_argument_count(std::string_view name, std::size_t params, bool is_variadic, std::size_t given) {
  const std::size_t wanted = is_variadic ? params - 1 : params;
  if (is_variadic ? given >= wanted : given == wanted) return;
  fail(concat("wrong number of args for ", name, ": want ", is_variadic ? "at least " : "", wanted, " got ", given));
}

void fit_argument(Value& value, Param param) {
  if (param == Param::any) {
    if (value.is_held_nil()) value = Value().sensitive_if(value.is_sensitive());
    return;
  }
  const ParamType type = type_of(param);
  if (fits(value, type)) {
    if (value.is_map() && value.view() != nullptr) value = value.viewed_as(nullptr);  // Go converts it
    return;
  }
  if (!value.is_nil() || value.is_held_nil()) {
    fail(concat("wrong type for value; expected ", type.name, "; got ", name_of_type(value)));
  }
  if (param == Param::map) {
    value = make<Map>(std::vector<Map::Entry>(), nullptr, /*is_nil=*/true);
  } else if (param == Param::list) {
    value = make<List>(std::vector<Value>(), nullptr, /*is_nil=*/true);
  } else {
    fail(concat("invalid value; expected ", type.name));
  }
}

Value constant_argument(const Operand& constant, Param param) {
  const auto& [value, as_int, as_float] = *constant.constant;
  const ParamType type = type_of(param);
  if (param == Param::any && value.is_nil()) fail("the number overflows int; put it in quotes");
  if (param == Param::any || (value.kind() == type.kind && !value.is_int())) return value;
  if (type.kind == Kind::floating && as_float) return Value::of_float(*as_float);
  if (param == Param::uint32 && as_int >= 0) return Value::of_int(static_cast<std::uint32_t>(*as_int), type.int_type);
  if (type.kind == Kind::integer && param != Param::uint32 && as_int) return Value::of_int(*as_int, type.int_type);
  fail(concat("expected ", type.name, "; found ", trim_space(constant.spelling)));
}

}  // namespace chartplan::tmpl
