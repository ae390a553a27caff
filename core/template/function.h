// What the executor knows of a template function, and what a function may ask of the render that calls it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/helm_version.h"
#include "core/value/go_type.h"
#include "core/value/value.h"

namespace chartplan::tmpl {

class Execution;
struct Function;

struct Instant {
  std::int64_t seconds = 0;  // since 1970, UTC
  std::int32_t nanoseconds = 0;
};

// One call of a function. The arguments already have the types of its parameters.
struct Call {
  const Function& function;
  std::span<const Value> arguments;
  Execution& execution;

  const HelmVersion& helm() const;

  // The only way to the clock, but for functions that draw. In a plan, the call's result becomes a hole instead.
  Instant now() const;

  // The only way to change a map that the template can already see, so that a branch can be undone.
  void write(Map& map, std::string_view key, Value value) const;
  void erase(Map& map, std::string_view key) const;
};

// How far into its arguments a function reads. Marks that it cannot meet pass through it untouched.
enum class Reads : std::uint8_t {
  everything,
  keys,     // the length of a list and the keys of a map, but not their elements
  surface,  // an argument's type, or single entries of it
  nothing,  // or it minds the marks itself
};

struct Function {
  std::string_view name;
  std::span<const Param> params;
  bool is_variadic = false;              // the last parameter repeats
  Kind result = Kind::unknown;           // where it is always the same
  Value (*body)(const Call&) = nullptr;  // sees plain values only, as far as it reads

  Reads reads = Reads::everything;
  bool draws = false;  // the result is generated: a plan leaves a hole, and a release remembers it

  // Tried first if it would read a hole or a secret. It gives nothing to leave the call to the default rule: unknown
  // in, unknown out; sensitive in, sensitive out.
  std::optional<Value> (*precise)(const Call&) = nullptr;
};

using FunctionTable = std::unordered_map<std::string_view, Function>;

// Ends the render with `template_execution`. The executor adds the place and the function's name.
[[noreturn]] void fail(std::string message);

// As `if` decides. The value must be known, or a list or map.
bool is_true(const Value& value);

}  // namespace chartplan::tmpl
