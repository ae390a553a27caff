// Helm's toToml, mustToToml and fromToml. Without "must", the text of an error takes the place of the result.
#include "core/base/error.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/toml/toml.h"

namespace chartplan::functions {
namespace {

void refuse_nil_toml(const Value& value) {
  if (value.is_nil()) fail("reflect: call of reflect.Value.Type on zero Value");
}

std::string must_to_toml(const Call& call, const Value& value) {
  refuse_nil_toml(value);
  return write_toml(value, call.helm());
}

std::string to_toml(const Call& call, const Value& value) {
  refuse_nil_toml(value);
  try {
    return write_toml(value, call.helm());
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return error.message();
  }
}

Value from_toml(std::string_view text) {
  try {
    return read_toml(text);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return Value::of_map({{"Error", error.message()}});
  }
}

}  // namespace

void define_toml(FunctionTable& table) {
  define<to_toml>(table, "toToml");
  define<must_to_toml>(table, "mustToToml");
  define<from_toml>(table, "fromToml");
  table["fromToml"].result = Kind::map;
}

}  // namespace chartplan::functions
