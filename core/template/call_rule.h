// What happens around every function, so that its body sees plain values only: unknown in, unknown out; sensitive in,
// sensitive out. A function opts in to something finer with Function::precise.
#pragma once

#include <functional>
#include <span>

#include "core/template/function.h"
#include "core/value/hole.h"

namespace chartplan::tmpl {

Value apply_function(const Call& call);
Value apply_method(const Method& method, const Value& self, std::span<const Value> arguments);

// For precise rules.

// The default rule's result when an argument is unknown, to refine.
NewHole unknown_result(const Call& call);

// The body's result for other arguments. If `may_be_secret`, an error does not say what the body said.
Value run_body(const Call& call, std::span<const Value> arguments, bool may_be_secret);

// Keeps what an error says to itself.
Value discreetly(const std::function<Value()>& action);

}  // namespace chartplan::tmpl
