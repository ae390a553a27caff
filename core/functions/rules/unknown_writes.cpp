#include "core/functions/rules/unknown_writes.h"

#include <vector>

#include "core/template/execution.h"
#include "core/template/fields.h"

namespace chartplan::functions {
namespace {

Value blend(const tmpl::Call& call, const Value& old, std::span<const Value> inputs) {
  std::vector all(inputs.begin(), inputs.end());
  all.push_back(old);
  return call.execution.fresh_hole(all).maybe_absent().value();
}

}  // namespace

void write_perhaps(const tmpl::Call& call, Map& map, std::string_view key, std::span<const Value> inputs) {
  call.write(map, key, blend(call, tmpl::entry_of(Ref(&map), key), inputs));
}

void add_unlisted_keys(const tmpl::Call& call, Map& map, std::span<const Value> inputs) {
  call.execution.journal().apply({&map, Value(), blend(call, map.unlisted(), inputs)});
}

void write_anywhere(const tmpl::Call& call, Map& map, std::span<const Value> inputs) {
  for (const auto& entry : std::vector(map.begin(), map.end())) write_perhaps(call, map, entry.key.string(), inputs);
  add_unlisted_keys(call, map, inputs);
}

}  // namespace chartplan::functions
