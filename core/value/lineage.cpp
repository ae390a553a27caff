#include "core/value/lineage.h"

#include <bit>
#include <functional>

#include "core/base/budget.h"
#include "core/value/go_type.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

Lineage mix(Lineage seed, std::uint64_t word) {
  seed = (std::rotl(seed, 23) ^ word) * 0x9E3779B97F4A7C15U + 1;
  return (seed ^ seed >> 32U) * 0xD6E8FEB86659FD93U;
}

}  // namespace

Lineage lineage_of_text(std::string_view bytes, Lineage seed) {
  return mix(seed, std::hash<std::string_view>()(bytes));
}

Lineage lineage_of(const Value& value, Lineage seed) {
  const Nesting nesting;
  if (value.is_sensitive()) return lineage_of(value.revealed().value(), mix(seed, 1));
  seed = mix(seed, static_cast<std::uint64_t>(value.kind()) * 2);
  switch (value.kind()) {
    case Kind::nil: return seed;
    case Kind::boolean: return mix(seed, value.boolean() ? 1 : 0);
    case Kind::integer: return mix(mix(seed, value.integer()), static_cast<std::uint64_t>(value.int_type()));
    case Kind::floating: return mix(seed, std::bit_cast<std::uint64_t>(value.floating()));
    case Kind::string:
    case Kind::bytes: return lineage_of_text(value.string(), seed);
    case Kind::unknown: return mix(seed, value.hole().id());
    case Kind::marked:
      for (const auto& gap : value.marked().reveal().gaps) seed = mix(mix(seed, gap.at), gap.hole->id());
      return lineage_of_text(value.marked().reveal().bytes, seed);
    case Kind::list:
      for (const Value& item : value.list()) seed = lineage_of(item, seed);
      return mix(seed, value.list().size());
    case Kind::map:
      for (const auto& [key, child] : value.map()) seed = lineage_of(child, lineage_of(key, seed));
      return lineage_of(value.map().unlisted(), mix(seed, value.map().size()));
    case Kind::object: break;
  }
  for (const auto& field : value.object().fields()) seed = lineage_of(field.value, seed);
  return lineage_of_text(value.object().to_string().value_or(""), seed);
}

}  // namespace chartplan
