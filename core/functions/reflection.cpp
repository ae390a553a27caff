// What a template can learn of a value's Go type.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/reflection.h"

namespace chartplan::functions {
namespace {

bool type_is(std::string_view name, const Value& value) { return name == type_name(value); }
bool kind_is(std::string_view name, const Value& value) { return name == kind_name(value); }

bool type_is_like(std::string_view name, const Value& value) {
  return type_is(name, value) || type_is(concat('*', name), value);
}

Value copy_deeply(const Value& value) {
  if (value.is_nil()) fail("reflect: call of reflect.Value.Type on zero Value");
  return deep_copy(value);
}

// No value that a chart can reach is a function.
Value call_value(const Value& callee, Rest<> /*arguments*/) {
  fail(callee.is_nil() ? "call of nil" : concat("non-function of type ", type_name(callee)));
}

template <typename Collection, typename Equal>
bool equal_collections(const Collection& a, const Collection& b, Equal equal) {
  const Nesting nesting;
  return &a == &b || (a.type() == b.type() && a.is_nil() == b.is_nil() && std::ranges::equal(a, b, equal));
}

}  // namespace

bool deep_equal(const Value& a, const Value& b) {
  spend_steps();
  if (a.kind() != b.kind()) return false;
  switch (a.kind()) {
    case Kind::floating: return a.floating() == b.floating();
    case Kind::list: return equal_collections(a.list(), b.list(), deep_equal);
    case Kind::map:
      return equal_collections(a.map(), b.map(), [](const Map::Entry& x, const Map::Entry& y) {
        return x.key.string() == y.key.string() && deep_equal(x.value, y.value);
      });
    default: return identical(a, b);
  }
}

void define_reflection(FunctionTable& table) {
  define<type_name>(table, "typeOf");
  define<kind_name>(table, "kindOf");
  define<type_is>(table, "typeIs");
  define<type_is_like>(table, "typeIsLike");
  define<kind_is>(table, "kindIs");
  define<deep_equal>(table, "deepEqual");
  define<copy_deeply>(table, "deepCopy", "mustDeepCopy");
  define<call_value>(table, "call");
}

}  // namespace chartplan::functions
