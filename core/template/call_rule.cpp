#include "core/template/call_rule.h"

#include <algorithm>
#include <charconv>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/execution.h"
#include "core/value/truth.h"

namespace chartplan::tmpl {
namespace {

// Thrown through a body that reads the clock while it is a hole.
struct ClockIsUnknown : std::exception {};

Marks marks_read(const Value& argument, Reads reads) {
  if (argument.is_plain() && argument.kind() < Kind::list) return {};
  if (reads == Reads::everything || argument.kind() >= Kind::unknown) return marks_of(argument);
  if (!argument.is_map()) return {.secrets = argument.is_sensitive()};
  const Map& map = argument.revealed().map();
  return {.holes = reads == Reads::keys ? has_unknown_keys(map) : !map.unlisted().is_nil(),
          .secrets = argument.is_sensitive() || map.has_secret_keys()};
}

Marks marks_read(std::span<const Value> arguments, Reads reads) {
  Marks all;
  if (reads == Reads::nothing) return all;
  for (const Value& argument : arguments) {
    const Marks marks = marks_read(argument, reads);
    all = {all.holes || marks.holes, all.secrets || marks.secrets};
  }
  return all;
}

// A map that is only looked into must stay the same map, since the result may be part of it.
std::vector<Value> revealed(std::span<const Value> arguments, Reads reads) {
  std::vector<Value> plain;
  for (const Value& argument : arguments) {
    const bool is_read_whole = reads == Reads::everything || argument.kind() == Kind::marked;
    plain.push_back(is_read_whole ? reveal(argument) : argument.revealed().value());
  }
  return plain;
}

Value apply_default_rule(const Call& call, Marks marks) {
  if (marks.holes) return unknown_result(call).value();
  if (!marks.secrets) return call.function.body(call);
  return run_body(call, revealed(call.arguments, call.function.reads), /*may_be_secret=*/true).with_sensitive();
}

// Enough for a plain pass over each string. A function that is slower than that spends more itself.
void spend_on_arguments(const Call& call) {
  std::size_t bytes = 0;
  for (const Value& argument : call.arguments) {
    if (argument.is_string()) bytes += argument.revealed().string().size();
    if (argument.kind() == Kind::marked) bytes += argument.revealed().marked().reveal().bytes.size();
  }
  const Reads reads = call.function.reads;
  spend_steps(1 + (reads == Reads::nothing ? 0 : bytes / (reads == Reads::everything ? 16 : 256)));
}

}  // namespace

Value apply_function(const Call& call) {
  spend_on_arguments(call);
  if (call.function.draws) return call.execution.host().draw(call);
  const Marks marks = marks_read(call.arguments, call.function.reads);
  try {
    if (call.function.precise != nullptr && (marks.any() || call.function.reads == Reads::nothing)) {
      if (auto result = call.function.precise(call)) return std::move(*result);
    }
    return apply_default_rule(call, marks);
  } catch (const ClockIsUnknown&) {
    constexpr std::size_t steps_per_throw = 200;
    spend_steps(steps_per_throw);
    std::vector inputs(call.arguments.begin(), call.arguments.end());
    inputs.push_back(call.execution.host().clock());
    // A time that is printed stays in its scalar, even if its layout has a colon and a space.
    return NewHole::derived(call.function.name, inputs, call.function.result)
        .within_scalar()
        .non_empty(call.arguments.empty())
        .value();
  }
}

Value apply_method(const Method& method, const Value& self, std::span<const Value> arguments) {
  std::vector inputs{self};
  inputs.insert(inputs.end(), arguments.begin(), arguments.end());
  Marks marks = marks_read(arguments, Reads::everything);
  // AsMap and Table hand on parts of the values untouched. Every other method may read all of its receiver.
  const bool only_selects = method.name == "AsMap" || method.name == "Table";
  const Reads reads = only_selects ? Reads::surface : Reads::everything;
  if (!marks.holes) marks = marks_read(inputs, reads);
  if (marks.holes) return NewHole::derived(method.name, inputs).value();
  if (!marks.secrets) return method.body(self, arguments);
  const auto plain = revealed(inputs, reads);
  return discreetly([&] { return method.body(plain[0], std::span(plain).subspan(1)); }).with_sensitive();
}

NewHole unknown_result(const Call& call) {
  return NewHole::derived(call.function.name, call.arguments, call.function.result);
}

Value run_body(const Call& call, std::span<const Value> arguments, bool may_be_secret) {
  const auto body = [&] { return call.function.body({call.function, arguments, call.execution}); };
  return may_be_secret ? discreetly(body) : body();
}

Value discreetly(const std::function<Value()>& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::limit || error.code() == ErrorCode::cancelled) throw;
    throw Error(error.code(), "it fails on a sensitive argument (the details would repeat it)");
  }
}

const HelmVersion& Call::helm() const { return execution.host().helm(); }

Value encode_instant(Instant instant) { return concat(instant.seconds, ' ', instant.nanoseconds); }

Instant Call::now() const {
  const Value clock = execution.host().clock();
  if (clock.is_unknown()) throw ClockIsUnknown();
  const std::string_view text = clock.string_or();
  const char* end = text.data() + text.size();
  Instant instant;
  const char* space = std::from_chars(text.data(), end, instant.seconds).ptr;
  if (space == end || std::from_chars(space + 1, end, instant.nanoseconds).ec != std::errc()) {
    throw Error(ErrorCode::release, "the time in the release's memory cannot be read");
  }
  return instant;
}

void Call::write(Map& map, std::string_view key, Value value) const {
  execution.journal().apply({&map, key, std::move(value)});
}

void Call::erase(Map& map, std::string_view key) const { execution.journal().apply({&map, key, std::nullopt}); }

void fail(std::string message) { throw Error(ErrorCode::template_execution, std::move(message)); }

bool is_true(const Value& value) { return known_truth(value).value_or(true); }

}  // namespace chartplan::tmpl
