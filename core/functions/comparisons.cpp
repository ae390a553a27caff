// Go's comparisons. They convert nothing, so an integer and a float cannot be compared.
#include <algorithm>
#include <compare>

#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/value/marks.h"
#include "core/value/named_integer.h"

namespace chartplan::functions {
namespace {

bool is_basic(const Value& value) { return value.is_bool() || value.is_number() || value.is_string(); }

bool is_nil_reference(const Value& value) {
  return (value.is_list() && value.list().is_nil()) || (value.is_map() && value.map().is_nil());
}

[[noreturn]] void fail_incompatible(const Value& a, const Value& b) {
  fail(concat("incompatible types for comparison: ", type_name(a), " and ", type_name(b)));
}

bool has_named_integer(const Value& a, const Value& b) {
  return (a.is_object() && underlying(a).is_int()) || (b.is_object() && underlying(b).is_int());
}

std::partial_ordering order_of(const Value& a, const Value& b) {
  if (has_named_integer(a, b)) return order_of(underlying(a), underlying(b));
  if (!is_basic(a) || !is_basic(b) || (a.is_bool() && b.is_bool())) fail("invalid type for comparison");
  if (a.kind() != b.kind()) fail_incompatible(a, b);
  if (a.is_string()) return a.string() <=> b.string();
  if (a.is_float()) return a.floating() <=> b.floating();
  const auto widened = [](const Value& n) {
    return std::pair(n.int_type() == IntType::uint64 && n.integer() < 0, n.integer());
  };
  return widened(a) <=> widened(b);
}

bool are_equal(const Value& a, const Value& b) {
  if (a.is_nil() || b.is_nil()) return a.kind() == b.kind() || is_nil_reference(a) || is_nil_reference(b);
  if (has_named_integer(a, b)) return order_of(a, b) == 0;
  if (is_basic(a) || is_basic(b)) {
    if (a.kind() != b.kind()) fail_incompatible(a, b);
    return a.is_bool() ? a.boolean() == b.boolean() : order_of(a, b) == 0;
  }
  if (kind_name(a) != kind_name(b)) {
    fail(concat("non-comparable types ", display(a), ": ", type_name(a), ", ", type_name(b), ": ", display(b)));
  }
  if (is_nil_reference(a) || is_nil_reference(b)) return is_nil_reference(a) == is_nil_reference(b);
  if (!b.is_object()) fail(concat("non-comparable type ", display(b), ": ", type_name(b)));
  return a.object().is_pointer() ? &a.object() == &b.object() : identical(a, b);
}

bool eq(const Value& value, Rest<> candidates) {
  if (candidates.empty()) fail("missing argument for comparison");
  return std::ranges::any_of(candidates, [&](const Value& candidate) { return are_equal(value, candidate); });
}

bool ne(const Value& a, const Value& b) { return !are_equal(a, b); }
bool lt(const Value& a, const Value& b) { return order_of(a, b) < 0; }
bool le(const Value& a, const Value& b) { return order_of(a, b) <= 0; }

// Negations, so NaN is greater than everything.
bool gt(const Value& a, const Value& b) { return !le(a, b); }
bool ge(const Value& a, const Value& b) { return !lt(a, b); }

}  // namespace

void define_comparisons(FunctionTable& table) {
  define<eq>(table, "eq");
  define<ne>(table, "ne");
  define<lt>(table, "lt");
  define<le>(table, "le");
  define<gt>(table, "gt");
  define<ge>(table, "ge");
}

}  // namespace chartplan::functions
