// Choosing by emptiness, and insisting on a value.
#include <algorithm>

#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

bool is_empty(const Value& value) { return !tmpl::is_true(value); }
bool all_set(Rest<> values) { return std::ranges::all_of(values, tmpl::is_true); }
bool any_set(Rest<> values) { return std::ranges::any_of(values, tmpl::is_true); }

Value or_default(const Value& fallback, Rest<> given) {
  return given.empty() || is_empty(given[0]) ? fallback : given[0];
}

Value coalesce(Rest<> values) {
  const auto found = std::ranges::find_if(values, tmpl::is_true);
  return found != values.end() ? *found : Value();
}

Value ternary(const Value& if_true, const Value& if_false, bool condition) { return condition ? if_true : if_false; }

std::string fail_with(std::string_view message) { fail(std::string(message)); }

// Zero, false and empty collections pass.
Value required(std::string_view message, const Value& value) {
  if (value.is_nil() || (value.is_string() && value.string().empty())) fail_with(message);
  return value;
}

// As in Helm without --enable-dns. A chart never reaches the network.
std::string_view host_by_name(std::string_view /*name*/) { return ""; }

}  // namespace

void define_defaults(FunctionTable& table) {
  define<is_empty>(table, "empty", "not");
  define<all_set>(table, "all");
  define<any_set>(table, "any");
  define<or_default>(table, "default");
  define<coalesce>(table, "coalesce");
  define<ternary>(table, "ternary");
  define<fail_with>(table, "fail");
  define<required>(table, "required");
  define<host_by_name>(table, "getHostByName");
}

}  // namespace chartplan::functions
