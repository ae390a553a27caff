#include "core/value/go_type.h"

#include <algorithm>

#include "core/value/named_integer.h"

namespace chartplan {
namespace {

// The type of a secret is not secret.
const GoType* named_type(const Value& value) {
  switch (value.kind()) {
    case Kind::list: return value.revealed().list().type();
    case Kind::map: return value.view() != nullptr ? value.view() : value.revealed().map().type();
    case Kind::object: return &value.revealed().object().type();
    default: return nullptr;
  }
}

std::string_view int_name(IntType type) {
  switch (type) {
    case IntType::int64: return "int64";
    case IntType::uint8: return "uint8";
    case IntType::uint32: return "uint32";
    case IntType::uint64: return "uint64";
    case IntType::int_: break;
  }
  return "int";
}

}  // namespace

constinit const GoType string_list_type{"[]string", Kind::string};
constinit const GoType int_list_type{"[]int", Kind::integer};
constinit const GoType string_map_type{"map[string]string", Kind::string};

const Value* GoObject::find(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found != fields_.end() ? &found->value : nullptr;
}

Value GoObject::to_json() const { return Value(Ref<const GoObject>(this)); }

std::string_view type_name(const Value& value) {
  if (const GoType* type = named_type(value)) return type->name;
  switch (value.kind()) {
    case Kind::nil: return "<nil>";
    case Kind::bytes: return "[]uint8";
    case Kind::list: return "[]interface {}";
    case Kind::map: return "map[string]interface {}";
    default: return kind_name(value);
  }
}

std::string_view kind_name(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean: return "bool";
    case Kind::integer: return int_name(value.int_type());
    case Kind::floating: return "float64";
    case Kind::string:
    case Kind::marked: return "string";
    case Kind::bytes:
    case Kind::list: return "slice";
    case Kind::map: return "map";
    case Kind::object:
      if (underlying(value.revealed().value()).is_int()) return type_name(value) == "time.Duration" ? "int64" : "int";
      return value.revealed().object().is_pointer() ? "ptr" : "struct";
    case Kind::nil:
    case Kind::unknown: break;
  }
  return "invalid";
}

const Method* find_method(const Value& value, std::string_view name) {
  const GoType* type = named_type(value);
  if (type == nullptr) return nullptr;
  const auto found = std::ranges::find(type->methods, name, &Method::name);
  return found != type->methods.end() ? &*found : nullptr;
}

}  // namespace chartplan
