// Go's named types, as far as a template can see them: their names, fields and methods.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan {

// The Go type of a parameter. The executor rejects an argument of another type, as Go does.
enum class Param : std::uint8_t { any, boolean, int_, int64, uint32, float64, string, list, map, object };

struct Method {
  std::string_view name;
  std::vector<Param> params;
  Value (*body)(const Value& self, std::span<const Value> arguments);  // the arguments are plain
};

struct GoType {
  std::string_view name;     // as %T prints it
  Kind element = Kind::nil;  // of a typed list or map: a missing key gives its zero value; nil for interface{}
  std::vector<Method> methods = {};
};

extern const GoType string_list_type;  // []string
extern const GoType int_list_type;     // []int
extern const GoType string_map_type;   // map[string]string

// A struct, or a pointer to one if its type's name starts with '*'. It never changes.
class GoObject : public Shared {
 public:
  struct Field {
    std::string_view name;  // a literal
    Value value;
  };

  explicit GoObject(const GoType& type, std::vector<Field> fields = {}) : type_(&type), fields_(std::move(fields)) {}

  const GoType& type() const { return *type_; }
  bool is_pointer() const { return type_->name.starts_with('*'); }
  std::span<const Field> fields() const { return fields_; }  // the exported ones, in order
  const Value* find(std::string_view name) const;

  // What its String method gives, if it has one. Printing uses it.
  virtual std::optional<std::string> to_string() const { return std::nullopt; }

  // What encoding/json makes of it: a string, or an object whose fields are written in their order under their names.
  virtual Value to_json() const;

 private:
  const GoType* type_;
  std::vector<Field> fields_;
};

template <typename T = GoObject, typename... Arguments>
Value make_object(Arguments&&... arguments) {
  return Value(Ref<const GoObject>(new T(std::forward<Arguments>(arguments)...)));
}

// As Go's %T, and as reflect.Kind. The value must not be unknown.
std::string_view type_name(const Value& value);
std::string_view kind_name(const Value& value);

const Method* find_method(const Value& value, std::string_view name);

}  // namespace chartplan
